//! Drafts against a plain twin that keeps a kind and a cost for each cell.

use fastrand::Rng;

use super::*;
use crate::Grid;
use crate::testing::random_shape;

const NODATA: f64 = 99.0;
const COSTS: [f64; 8] = [0.0, 1.0, 2.0, 50.0, 300.0, 0.1, 2.5, -1.0];

#[derive(Debug, Clone, Copy, PartialEq)]
struct Spot {
    kind: Kind,
    /// `None` where it is not known: a barrier's, once water has been burnt over a hole.
    cost: Option<f64>,
    is_missing: bool,
}

/// The numbers in the narrowest type that holds them, or in `f64`.
fn grid_of(rng: &mut Rng, shape: Shape, numbers: &[f64]) -> Grid<'static> {
    let all = |cast: fn(f64) -> f64| numbers.iter().all(|&number| cast(number) == number);
    let values: crate::Values = match rng.u8(..4) {
        0 if all(|number| (number as i8).into()) => Vec::from_iter(numbers.iter().map(|&it| it as i8)).into(),
        1 if all(|number| (number as i16).into()) => Vec::from_iter(numbers.iter().map(|&it| it as i16)).into(),
        2 if all(|number| (number as f32).into()) => Vec::from_iter(numbers.iter().map(|&it| it as f32)).into(),
        _ => numbers.to_vec().into(),
    };
    Grid::new(shape.rows(), shape.cols(), values).unwrap().with_nodata(Some(NODATA))
}

fn drawn_from(rng: &mut Rng, shape: Shape, choices: &[f64]) -> Vec<f64> {
    let some = &choices[..rng.usize(1..=choices.len())];
    (0..shape.size()).map(|_| if rng.u8(..6) == 0 { NODATA } else { some[rng.usize(..some.len())] }).collect()
}

fn priced(given: f64, is_conductance: bool) -> Option<f64> {
    let is_hole = given == NODATA || given == -1.0 || is_conductance && given == 0.0;
    (!is_hole).then_some(if is_conductance { 1.0 / given } else { given })
}

#[test]
fn edits_match_a_cell_by_cell_twin() {
    let (rng, control) = (&mut Rng::with_seed(7), Control::default());
    for round in 0..1500 {
        let shape = if round % 50 == 0 { Shape::new(5, 131).unwrap() } else { random_shape(rng, 9) };
        // 2 is land, 3 a portal and 4 a barrier.
        let (values, depths) =
            (drawn_from(rng, shape, &[2.0, 0.0, 5.0, 4.0, 3.0, -1.0]), drawn_from(rng, shape, &COSTS));
        let (grid, depth_grid) = (grid_of(rng, shape, &values), grid_of(rng, shape, &depths));
        let table = [(0.0, Some(0.0)), (5.0, Some(0.25)), (2.0, Some(8.0))];
        let (source, is_conductance, is_flooded) = (rng.u8(..4), rng.bool(), rng.bool());
        let except = Mask::from_fn(shape, |_| rng.u8(..4) == 0);

        let mut twin = Vec::from_iter(shape.cells().zip(values.iter().zip(&depths)).map(|(cell, (&value, &depth))| {
            let is_missing = value == NODATA && (!is_flooded || except.contains(cell));
            let given = match source {
                0 => 1.0,
                1 => depth,
                2 => {
                    if value == NODATA {
                        1.0
                    } else {
                        value
                    }
                }
                _ => table.iter().find(|row| row.0 == value).map_or(1.0, |row| row.1.unwrap()),
            };
            let cost = priced(given, is_conductance);
            let kind = match value {
                2.0 => Kind::Land,
                _ if is_missing || value == 4.0 || value == -1.0 || cost.is_none() => Kind::Barrier,
                3.0 => Kind::Portal,
                _ => Kind::Water,
            };
            Spot { kind, cost: cost.or(Some(1.0)), is_missing }
        }));

        let set = |text: &str| text.parse().unwrap();
        let mut rules = Terrain::builder(&grid).land(set("2")).portals(set("3")).barrier(set("4"));
        rules = match source {
            0 => rules,
            1 => rules.costs(&depth_grid),
            2 => rules.costs_from_values(),
            _ => rules.cost_table(table),
        };
        rules = if is_conductance { rules.conductances() } else { rules };
        rules = if is_flooded { rules.missing_as_water(Some(except)) } else { rules };
        let mut draft = rules.draft(&control).unwrap();

        let mut was_repriced = vec![false; shape.size()];
        for _ in 0..rng.usize(..5) {
            let share = rng.f64() * 1.2;
            let cells = Mask::from_fn(shape, |_| rng.f64() < share);
            let tolls = drawn_from(rng, shape, &COSTS);
            let toll_grid = grid_of(rng, shape, &tolls);
            let burns = [Burn::Land, Burn::Barrier, Burn::Water(COSTS[rng.usize(..8)]), Burn::Costs(&toll_grid)];
            let burn = burns[rng.usize(..4)];
            for index in cells.cells().map(|cell| shape.index(cell)) {
                let spot = &mut twin[index];
                let given = match burn {
                    _ if spot.is_missing => continue,
                    Burn::Land => {
                        spot.cost = spot.cost.filter(|_| !(was_repriced[index] && spot.kind == Kind::Barrier));
                        spot.kind = Kind::Land;
                        continue;
                    }
                    Burn::Barrier => -1.0,
                    Burn::Water(given) => given,
                    Burn::Costs(_) if tolls[index] == NODATA => continue,
                    Burn::Costs(_) => tolls[index],
                };
                match priced(given, is_conductance) {
                    Some(cost) => (spot.kind, spot.cost, was_repriced[index]) = (Kind::Water, Some(cost), true),
                    None => spot.kind = Kind::Barrier,
                }
            }
            draft.burn(cells, burn, &control).unwrap();
        }

        if rng.u8(..3) == 0 {
            let depth = f64::from(rng.u8(..7)) / 2.0;
            let is_edge = |spot: &Spot| matches!(spot.kind, Kind::Water | Kind::Barrier) && !spot.is_missing;
            let edges = Vec::from_iter(shape.cells().filter(|&cell| is_edge(&twin[shape.index(cell)])));
            for (cell, spot) in shape.cells().zip(&mut twin).filter(|(_, spot)| spot.kind == Kind::Land) {
                let apart =
                    |edge: &Cell| (edge.row.abs_diff(cell.row) as f64).hypot(edge.col.abs_diff(cell.col) as f64);
                if edges.iter().any(|edge| apart(edge) <= depth) {
                    spot.kind = Kind::Water;
                }
            }
            draft.keep_cores(depth, &Spacing::default(), &control).unwrap();
        }

        assert_eq!(draft.has_water(), twin.iter().any(|spot| spot.kind == Kind::Water));
        let terrain = draft.finish().unwrap();
        let range = terrain.cost_range();
        let bytes = terrain.as_bytes();
        let layers = [Some(&terrain as &dyn Layer), bytes.as_deref()];
        for (cell, spot) in shape.cells().zip(&twin) {
            assert_eq!(terrain.kind(cell), spot.kind, "round {round}, cell {cell}");
            if let Some(cost) = spot.cost.filter(|_| spot.kind != Kind::Barrier) {
                assert_eq!(terrain.removal_cost(cell), cost, "round {round}, cell {cell}");
                assert!((range.least..=range.most).contains(&cost) && (!range.whole || cost.fract() == 0.0));
            }
            for layer in layers.into_iter().flatten() {
                let shown = layer.read(cell.row..shape.rows()).unwrap().value((0, cell.col).into());
                assert_eq!(shown.unwrap_or(f64::INFINITY), terrain.cost(cell));
            }
        }
    }
}

#[test]
fn one_burnt_cost_takes_a_byte_a_cell_until_the_classes_run_out() {
    let (shape, control) = (Shape::new(16, 16).unwrap(), Control::default());
    let corner = Mask::from_cells(shape, [(0, 0).into()]);
    for (classes, is_narrow) in [(255, true), (256, false)] {
        let grid = Grid::new(16, 16, Vec::from_iter((0..256).map(|index| (index % classes) as u8))).unwrap();
        let mut draft = Terrain::builder(&grid).costs_from_values().draft(&control).unwrap();
        draft.burn(corner.clone(), Burn::Water(0.3), &control).unwrap();
        let terrain = draft.finish().unwrap();
        assert_eq!(matches!(terrain.costs, Costs::Classes { .. }), is_narrow);
        assert_eq!([terrain.cost((0, 0).into()), terrain.cost((1, 1).into())], [0.3, 17.0]);
    }
}

#[test]
fn a_negative_cost_or_another_shape_is_not_burnt() {
    let (grid, control) = (Grid::from_rows(&[[0, 0]]).unwrap(), Control::default());
    let mut draft = Terrain::builder(&grid).draft(&control).unwrap();
    let mut refusal = |cells, burn| draft.burn(cells, burn, &control).unwrap_err().to_string();
    assert!(refusal(Mask::new(grid.shape()), Burn::Water(-7.0)).starts_with("-7 is no cost"));
    assert!(refusal(Mask::new(Shape::new(2, 2).unwrap()), Burn::Land).contains("2 rows"));
}

#[test]
fn masks_mean_what_their_values_would() {
    let (rng, control) = (&mut Rng::with_seed(11), Control::default());
    let choices = [0.0, 1.0, 2.0, 3.0, 5.0, -1.0];
    for _ in 0..1500 {
        let shape = random_shape(rng, 9);
        let values = drawn_from(rng, shape, &choices);
        let grid = grid_of(rng, shape, &values);
        let [land, barrier] = [(); 2].map(|()| [choices[rng.usize(..6)], choices[rng.usize(..6)]]);
        let (source, has_portals, has_land) = (rng.u8(..3), rng.bool(), rng.bool());
        let table = Vec::from_iter([0.0, 1.0, 2.0, 5.0].map(|value| (value, rng.bool().then_some(value + 2.0))));
        let rules = || {
            let rules = Terrain::builder(&grid);
            let rules = if has_portals { rules.portals("3".parse().unwrap()) } else { rules };
            match source {
                0 => rules,
                1 => rules.costs_from_values(),
                _ => rules.cost_table(table.iter().copied()),
            }
        };
        let set = |[one, other]: [f64; 2]| format!("{one},{other}").parse().unwrap();
        let mask = |named: [f64; 2]| Mask::from_fn(shape, |cell| named.contains(&values[shape.index(cell)]));
        let (mut by_values, mut by_masks) = (rules().barrier(set(barrier)), rules().barrier_cells(mask(barrier)));
        if has_land {
            (by_values, by_masks) = (by_values.land(set(land)), by_masks.land_cells(mask(land)));
        }
        let spots = |rules: TerrainBuilder| {
            let terrain = rules.build(&control).ok()?;
            let removal = |cell| (terrain.kind(cell) == Kind::Land).then(|| terrain.removal_cost(cell));
            Some(Vec::from_iter(shape.cells().map(|cell| (terrain.kind(cell), terrain.cost(cell), removal(cell)))))
        };
        assert_eq!(spots(by_masks), spots(by_values), "{values:?} {land:?} {barrier:?} {source}");
    }
}
