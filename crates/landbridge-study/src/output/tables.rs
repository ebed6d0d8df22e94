//! An answer as a CSV table, and as GeoJSON features.

use std::io::Write;

use landbridge::{Control, Mask, Place};
use landbridge_io::{FeatureWriter, write_csv};
use serde_json::{Value, json};

use super::json::number;
use super::parts::{Form, Part, Parts, Survey};
use crate::{Answer, Result, Solution, Study};

/// Parts written between looks at the control.
const BATCH: usize = 1024;

impl Study<'_> {
    pub(super) fn write_table(&self, out: impl Write, answer: &Answer, control: &Control) -> Result<()> {
        let Parts { mut columns, count, each, .. } = self.parts(answer);
        let lists_cells = matches!(answer.solution, Solution::Bridge(_));
        columns.extend(lists_cells.then_some("cell_list"));
        let going = |(done, _): &(usize, Part)| done % BATCH != 0 || control.advance("writing", *done, count).is_ok();
        let rows = each.enumerate().take_while(going).map(|(_, Part { mut values, form })| {
            if let (true, Form::Area(runs)) = (lists_cells, form) {
                values.push(
                    Vec::from_iter(runs.iter().flat_map(|run| run.cells()).map(|cell| cell.to_string()))
                        .join(" ")
                        .into(),
                );
            }
            values
        });
        write_csv(out, &columns, rows)?;
        Ok(control.advance("writing", count, count)?)
    }

    pub(super) fn write_features(&self, out: impl Write, answer: &Answer, control: &Control) -> Result<()> {
        let (mut features, shape) = (FeatureWriter::new(out, self.map.georef(), control)?, self.map.shape());
        let mut whole = |key: &str, figure: Option<f64>, place: Place| {
            let [cells, area] = Survey::of(self).size(place.runs());
            features.area(&place, &json!({key: number(figure), "cells": cells, "area_m2": area}))
        };
        let reached = |costs: &[f64]| Place::from(&Mask::from_fn(shape, |cell| costs[shape.index(cell)].is_finite()));
        match &answer.solution {
            Solution::Cut(cut) => whole("cost", cut.cost, Place::from_cells(cut.cells.iter().copied()))?,
            Solution::Distance(surface) => whole("max", surface.max, reached(&surface.cost))?,
            Solution::Corridor(corridor) => whole("cost", corridor.cost, reached(&corridor.extra))?,
            Solution::Route(route) => {
                let length = Survey::of(self).length(route);
                features
                    .line(&route.path, &json!({"cost": number(route.cost), "length": length, "jumps": route.jumps}))?;
            }
            _ => {
                let Parts { columns, count, each, .. } = self.parts(answer);
                for (done, Part { values, form }) in each.enumerate() {
                    control.advance("writing", done, count)?;
                    let properties = &Value::from_iter(columns.iter().copied().zip(values));
                    match form {
                        Form::Point(cell) => features.point(cell, properties),
                        Form::Line(cells) => features.line(cells, properties),
                        Form::Area(runs) => features.area(&Place::from_runs(runs), properties),
                    }?;
                }
            }
        }
        features.finish().map(drop)
    }
}
