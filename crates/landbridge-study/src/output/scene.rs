//! An answer as a scene for pictures and pages.

use landbridge::Cell;
use landbridge_io::Georef;
use landbridge_view::words::{grouped, number};
use landbridge_view::{Overlay, Row, Scene, Table};
use serde_json::Value;

use super::grids;
use super::parts::{Form, Part, Parts};
use super::summary::gap;
use crate::{Answer, Map, Result, Solution, Study};

impl Map<'_> {
    /// The raster's values as they are, with some figures beside them.
    pub fn scene(&self, command: &str, figures: Vec<(String, String)>) -> Scene<'_> {
        let mut scene = Scene::new(self.values(), None);
        (scene.title, scene.command, scene.figures) = (self.name().into(), command.into(), figures);
        scene.transform = self.georef().map(Georef::transform);
        scene
    }
}

impl Study<'_> {
    /// Calls `draw` with the answer on its map.
    pub(super) fn with_picture<R>(&self, answer: &Answer, draw: impl FnOnce(Scene) -> R) -> Result<R> {
        let cells = &grids::cells(answer);
        let is_surface = matches!(answer.solution, Solution::Distance(_) | Solution::Corridor(_));
        let surface = is_surface.then(|| grids::layer(answer, self.map.shape())).transpose()?;
        let mut scene = self.map.scene("", Vec::new());
        scene.terrain = Some(&self.terrain);
        scene.overlay = match (&answer.solution, surface.as_deref()) {
            (Solution::Distance(_), Some(layer)) => Overlay::Surface { name: "cost to reach", layer },
            (_, Some(layer)) => Overlay::Surface { name: "cost above the best path", layer },
            (Solution::Patches(patches), _) => Overlay::Patches(patches),
            (Solution::Bridge(_), _) => Overlay::Bridge(cells),
            (Solution::Cut(_), _) => Overlay::Cut(cells),
            (Solution::Pinch(pinches, _), _) => Overlay::Ranked { cells, cut_off: &pinches.cut_off },
            _ => Overlay::Route(cells),
        };
        let numbered = matches!(answer.solution, Solution::Bridge(_) | Solution::Distance(_));
        let label = |at: usize| if numbered { (at + 1).to_string() } else { ["A", "B"][at].into() };
        scene.places =
            answer.question.places().into_iter().enumerate().map(|(at, located)| (label(at), &located.place)).collect();
        Ok(draw(scene))
    }

    /// The same, with the text that a page shows around it.
    pub(crate) fn with_scene<R>(&self, answer: &Answer, command: &str, draw: impl FnOnce(&Scene) -> R) -> Result<R> {
        self.with_picture(answer, |mut scene| {
            scene.title = format!("{}: {}", answer.question.command(), self.map.name());
            scene.command = command.into();
            scene.figures = figures(answer).into_iter().map(|(label, value)| (label.into(), value)).collect();
            scene.table = self.table(answer);
            draw(&scene)
        })
    }

    fn table(&self, answer: &Answer) -> Option<Table> {
        let rank_by = match &answer.solution {
            Solution::Patches(_) => "cells",
            Solution::Bridge(_) | Solution::Cut(_) | Solution::Routes(_) => "cost",
            Solution::Pinch(pinches, _) => {
                let row = |neck: landbridge::Neck| {
                    Row::new(
                        vec![neck.cell.to_string(), number(neck.cut_off.into()), number(neck.cells.len() as f64)],
                        neck.cells,
                    )
                };
                return Some(Table::new(
                    "Pinch cells",
                    &["cell", "cuts off", "cells in neck"],
                    pinches.necks().into_iter().map(row),
                ));
            }
            Solution::Route(_) | Solution::Distance(_) | Solution::Corridor(_) => return None,
        };
        let Parts { title, columns, count, each } = self.parts(answer);
        let rank_at = columns.iter().position(|&column| column == rank_by)?;
        let rank = |part: &Part| part.values[rank_at].as_f64().unwrap_or(0.0);
        let keep_first = |parts: &mut Vec<Part>| {
            parts.sort_by(|a, b| rank(b).total_cmp(&rank(a)));
            parts.truncate(Table::MAX_ROWS);
        };
        let mut first = Vec::new();
        for part in each {
            first.push(part);
            if first.len() == 4 * Table::MAX_ROWS {
                keep_first(&mut first);
            }
        }
        keep_first(&mut first);
        let is_cut = matches!(answer.solution, Solution::Cut(_));
        let shown =
            |column: &str| !["x", "y", "area_m2"].contains(&column) && (is_cut || !["row", "col"].contains(&column));
        let row = |Part { values, form }| {
            let text = |(_, value): (_, Value)| {
                value.as_f64().map(number).or(value.as_str().map(Into::into)).unwrap_or("none".into())
            };
            let texts = columns.iter().zip(values).filter(|(column, _)| shown(column)).map(text).collect();
            let ends =
                |run: landbridge::Run| [run.start, run.end - 1].map(|col| Cell::new(run.row as usize, col as usize));
            match form {
                Form::Point(cell) => Row::new(texts, [cell]),
                Form::Line(cells) => Row::new(texts, cells.iter().copied()),
                Form::Area(runs) => Row::new(texts, runs.into_iter().flat_map(ends)),
            }
        };
        let headings: Vec<_> = columns.iter().copied().filter(|column| shown(column)).collect();
        let mut table = Table::new(title, &headings, first.into_iter().map(row));
        table.total = count;
        Some(table)
    }
}

fn figures(answer: &Answer) -> Vec<(&'static str, String)> {
    let (count, cost) = (|count: usize| grouped(count as f64), |cost: Option<f64>| cost.map_or("none".into(), grouped));
    let mut figures = match &answer.solution {
        Solution::Patches(patches) => {
            vec![("patches", count(patches.count())), ("land cells", count(patches.land_cells()))]
        }
        Solution::Bridge(bridge) => vec![
            ("cost", grouped(bridge.cost)),
            ("lower bound", grouped(bridge.lower_bound)),
            ("gap", gap(bridge)),
            ("cells", count(bridge.cells.len())),
            ("patches", count(bridge.patches)),
            ("groups", count(bridge.groups.len())),
        ],
        Solution::Route(route) => {
            vec![("cost", cost(route.cost)), ("cells", count(route.path.len())), ("jumps", count(route.jumps))]
        }
        Solution::Routes(routes) => vec![("routes", count(routes.len()))],
        Solution::Cut(cut) => vec![("cost", cost(cut.cost)), ("cells", count(cut.cells.len()))],
        Solution::Pinch(pinches, all) => {
            vec![("pinch cells", count(*all)), ("most cut off", cost(pinches.cut_off.first().map(|&most| most.into())))]
        }
        Solution::Distance(surface) => vec![("cells reached", count(surface.reached)), ("dearest", cost(surface.max))],
        Solution::Corridor(corridor) => {
            vec![("best cost", cost(corridor.cost)), ("corridor cells", count(corridor.cells))]
        }
    };
    figures.extend((!answer.slips.is_empty()).then(|| ("diagonal slips", count(answer.slips.len()))));
    figures
}
