//! A bridge's links or corridors, as the rows of tables, vector files and pages.

use std::str::FromStr;

use landbridge::{Link, Place, Setting, Stage};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Found;
use crate::report::{Survey, Table, has_names, names_of, number};
use crate::{Error, Result, Study, refuse};

/// What a row of a bridge's table is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", try_from = "String")]
pub enum Rows {
    /// A connected stretch of new cells.
    Links,
    /// A whole connection, over any stepping stones.
    Corridors,
}

impl FromStr for Rows {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.trim().to_lowercase().as_str() {
            "links" => Ok(Self::Links),
            "corridors" => Ok(Self::Corridors),
            _ => refuse!(Setting::new("rows"), " is corridors or links, not {text:?}"),
        }
    }
}

impl TryFrom<String> for Rows {
    type Error = Error;

    fn try_from(text: String) -> Result<Self> {
        text.parse()
    }
}

impl Found {
    pub(super) fn rows<'a>(&'a self, study: &'a Study) -> Table<'a> {
        match self.row_kind() {
            Rows::Links => self.links(study),
            Rows::Corridors => self.corridors(study),
        }
    }

    /// A page is for people, so it lists whole corridors unless links were asked for.
    pub(super) fn page_rows(&self, study: &Study) -> landbridge_view::Table {
        let joined = if has_names(&self.at) { "names" } else { "patches" };
        if self.asked.rows == Some(Rows::Links) {
            return self.links(study).for_page("Links", Some("cost"), &["link", joined, "cost", "cells"]);
        }
        let table = self.corridors(study);
        if self.bridge.schedule.is_none() {
            return table.for_page("Corridors", Some("cost"), &["corridor", joined, "cost", "length", "area_m2"]);
        }
        let has_hectares = Survey::of(study).cell_area(study.map.shape()).is_some();
        let connected = if has_hectares { "connected_area_m2" } else { "connected_area" };
        let shown = ["stage", joined, "cost", "cost_so_far", connected];
        table.for_page("Corridors, in the order to build them", None, &shown)
    }

    fn links<'a>(&'a self, study: &'a Study) -> Table<'a> {
        let links = &self.bridge.links;
        let table = self.areas(study, &["link", "patches", "cost"], links, |_, _| Vec::new());
        let mut table = table.with_column("cell_list", links.iter().map(|link| spaced(&link.cells).into()));
        table.columns.last_mut().into_iter().for_each(|column| column.repeats_geometry = true);
        table
    }

    fn corridors<'a>(&'a self, study: &'a Study) -> Table<'a> {
        let stages = self.bridge.schedule.as_ref().map(|schedule| &schedule.stages);
        let mut columns = vec!["corridor", "patches", "cost", "length", "stage"];
        if stages.is_some() {
            columns.extend(["cost_so_far", "connected_area", "connected_area_m2", "gain", "gain_per_cost"]);
        }
        let survey = Survey::of(study);
        let cell_area = survey.cell_area(study.map.shape());
        let more = move |index: usize, corridor: &Link| {
            let length = survey.length_along(&corridor.cells, study.terrain.moves());
            let mut values = vec![number(length), stages.map(|_| index + 1).into()];
            if let Some(&Stage { cost, connected_area, gain, .. }) = stages.map(|stages| &stages[index]) {
                let square_metres = cell_area.map(|area| area * connected_area);
                values.extend([number(cost), number(connected_area), number(square_metres)]);
                values.extend([gain, gain / corridor.cost].map(number));
            }
            values
        };
        self.areas(study, &columns, self.bridge.corridors(), more)
    }

    /// A row for each part: its number, patches and cost, `more` values, its size and position, and any names.
    fn areas<'a>(
        &'a self,
        study: &Study,
        columns: &[&'static str],
        parts: &'a [Link],
        more: impl Fn(usize, &Link) -> Vec<Value> + 'a,
    ) -> Table<'a> {
        let area = move |(index, part): (usize, &Link)| {
            let mut values = vec![(index + 1).into(), spaced(&part.patches).into(), number(part.cost)];
            values.extend(more(index, part));
            (values, Place::from_cells(part.cells.iter().copied()).runs().to_vec())
        };
        let table = Survey::of(study).areas(columns, parts.iter().enumerate().map(area));
        let names = |part: &Link| names_of(part.patches.iter().map(|&place| &self.at[place - 1]));
        if has_names(&self.at) { table.with_column("names", parts.iter().map(names)) } else { table }
    }
}

fn spaced(items: &[impl ToString]) -> String {
    Vec::from_iter(items.iter().map(ToString::to_string)).join(" ")
}
