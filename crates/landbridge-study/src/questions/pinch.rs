//! `pinch`: the articulation points (cut vertices) of the land, worst first.

use landbridge::verify::{Verdict, verify_pinches};
use landbridge::{Layer, Message, Neck, PinchOptions, Pinches, Setting, message};
use landbridge_view::words::counted;
use landbridge_view::{Overlay, Scene};
use serde::{Deserialize, Serialize};

use super::asking::{Ask, Asking};
use super::claims::{Checked, ClaimedCell, Claims, Verify, with_cells};
use super::report::Report;
use crate::prepare::Unused;
use crate::report::{Account, Entry, List, Marks, Object, SHOWN, Survey, Table, Terms, count, no_land, pair};
use crate::{Naming, Question, Result, Study, refuse};

/// Which land cells each split their patch if they alone are lost?
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Pinch {
    /// Whether to find what each cuts off.
    pub impact: bool,
    /// Lists only so many of the worst.
    pub top: Option<usize>,
    /// Lists only those that cut off so many cells.
    pub min_cut_off: Option<u32>,
}

#[derive(Deserialize)]
struct Claimed {
    count: usize,
    pinches: Vec<Listed<ClaimedCell>>,
}

#[derive(Serialize, Deserialize)]
struct Listed<C> {
    cell: C,
    cut_off: Option<u32>,
}

impl Ask for Pinch {
    fn command(&self) -> &'static str {
        "pinch"
    }

    fn unused(&self) -> Vec<Unused> {
        [&Unused::MOVES[..], &[Unused::Costs]].concat()
    }

    fn ask(&self, asking: &mut Asking) -> Result<Box<dyn Report>> {
        asking.refuse_knights_moves(self.command())?;
        if !self.impact && (self.top.is_some() || self.min_cut_off.is_some()) {
            let [top, least, impact] = ["top", "min_cut_off", "impact"].map(Setting::new);
            refuse!(top, " and ", least, " rank cells by what they cut off, which ", impact.is(false), " leaves out");
        }
        let options = PinchOptions::default().with_impact(self.impact);
        let mut listed = landbridge::pinch(asking.terrain, &options, &asking.control)?;
        let count = listed.cells.len();
        let bad_enough = self.min_cut_off.map_or(count, |least| listed.cut_off.partition_point(|&lost| lost >= least));
        let kept = bad_enough.min(self.top.unwrap_or(count));
        listed.cells.truncate(kept);
        listed.cut_off.truncate(kept);
        Ok(Box::new(Found { asked: self.clone(), listed, count }))
    }
}

impl Verify for Pinch {
    fn verify(&self, asking: &Asking, claims: &Claims) -> Result<Checked> {
        let Claimed { count, pinches } = claims.read()?;
        let verdict = with_cells(pinches.iter().map(|pinch| pinch.cell), |cells| {
            let pinches = Vec::from_iter(cells.iter().zip(&pinches).map(|(&cell, pinch)| (cell, pinch.cut_off)));
            if let Some((cell, _)) = pinches.iter().find(|(_, cut_off)| self.impact && cut_off.is_none()) {
                return Ok(Verdict::Invalid(format!("it does not say what {cell} cuts off")));
            }
            let listed = (self.min_cut_off.unwrap_or(0), self.top.unwrap_or(usize::MAX));
            Ok(verify_pinches(asking.terrain, count, &pinches, listed, &asking.control)?)
        })?;
        Ok(Checked::new(verdict, &["count", "pinches"]))
    }
}

struct Found {
    asked: Pinch,
    /// The cells that pass `top` and `min_cut_off`.
    listed: Pinches,
    /// How many there are in all.
    count: usize,
}

impl Found {
    fn cut_off(&self, rank: usize) -> Option<u32> {
        self.listed.cut_off.get(rank).copied()
    }
}

impl Report for Found {
    fn question(&self, _: Naming) -> Question {
        Question::Pinch(self.asked.clone())
    }

    fn is_solved(&self) -> bool {
        true
    }

    fn json(&self) -> Object<'_> {
        let ranked = self.listed.cells.iter().enumerate();
        let pinches = ranked.map(|(rank, &cell)| Listed { cell: pair(cell), cut_off: self.cut_off(rank) });
        Object::new().with("count", self.count).with_any("pinches", List(pinches))
    }

    fn arrays(&self) -> Object<'_> {
        let cut_off = self.asked.impact.then_some(Entry::Counts(&self.listed.cut_off));
        Object::new().with("cells", &self.listed.cells[..]).with("cut_off", cut_off)
    }

    fn summary(&self, study: &Study) -> Vec<Message> {
        let necks = self.listed.necks();
        let shown = if self.asked.top.is_some() { necks.len() } else { SHOWN };
        let mut lines = vec![counted(self.count, "pinch cell").into()];
        lines.extend(necks.iter().take(shown).filter(|neck| neck.cut_off > 0).map(describe));
        if necks.len() > shown {
            let more = count(necks.len() - shown);
            let [top, json, output] = ["top", "json", "output"].map(Setting::new);
            lines.push(message!("  and {more} more necks; see ", top, ", ", json, " or ", output));
        }
        lines.extend(no_land(study));
        lines
    }

    fn figures(&self, terms: &Terms) -> Vec<(&'static str, String)> {
        let most = self.cut_off(0).map(|cells| ("most cut off", terms.area(cells.into())));
        [("pinch cells", count(self.count))].into_iter().chain(most).collect()
    }

    fn account(&self, terms: &Terms) -> Account {
        let asked = format!("Which cells of {} would each split their patch, if that one cell were lost?", terms.land);
        let worst = self.listed.cells.first().zip(self.cut_off(0)).map(|(cell, cells)| {
            format!(
                " The worst, in row {}, column {}, would cut off {}.",
                cell.row,
                cell.col,
                terms.cells(cells as usize)
            )
        });
        let shown = self.listed.cells.len();
        let shown =
            if shown < self.count { format!(", of which the map shows {}", count(shown)) } else { String::new() };
        let found =
            format!("The search found {}{shown}.{}", counted(self.count, "pinch cell"), worst.unwrap_or_default());
        Account::new("Pinch cells", asked)
            .found(found, "It is exact, and misses none. Pinch cells that touch are listed as one neck.")
    }

    fn table<'a>(&'a self, study: &'a Study) -> Result<Table<'a>> {
        let cells = self.listed.cells.iter().enumerate().map(|(rank, &cell)| (cell, self.cut_off(rank).into()));
        Ok(Survey::of(study).points("cut_off", self.listed.cells.len(), cells))
    }

    /// A row for each neck, which gives its worst cell.
    fn page_table(&self, study: &Study) -> Result<Option<landbridge_view::Table>> {
        let necks = self.listed.necks();
        let worst = necks.iter().map(|neck| (neck.cell, self.asked.impact.then_some(neck.cut_off).into()));
        let table = Survey::of(study).points("cut_off", necks.len(), worst);
        let table = table.with_column("cells_in_neck", necks.iter().map(|neck| neck.cells.len().into()));
        Ok(Some(table.for_page("Pinch cells", None, &["row", "col", "cut_off", "cells_in_neck"])))
    }

    fn grid<'a>(&'a self, study: &'a Study) -> Box<dyn Layer + 'a> {
        let Pinches { cells, cut_off, .. } = &self.listed;
        if cut_off.is_empty() {
            return Box::new(Marks::ones(study.map.shape(), cells));
        }
        Box::new(Marks::new(study.map.shape(), cells.iter().copied().zip(cut_off.iter().copied())))
    }

    fn draw<'a>(&'a self, scene: &mut Scene<'a>) {
        scene.overlay = Overlay::Ranked { cells: &self.listed.cells, cut_off: &self.listed.cut_off };
    }
}

fn describe(neck: &Neck) -> Message {
    let among = match neck.cells.len() {
        1 => String::new(),
        cells => format!(", in a neck of {}", counted(cells, "cell")),
    };
    format!("  cell {} cuts off {}{among}", neck.cell, counted(neck.cut_off as usize, "cell")).into()
}
