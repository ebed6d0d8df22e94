//! `cut`: the fewest land cells whose loss leaves other than one patch, or the cheapest that part two places.

use landbridge::verify::{Claim, Proof, Verdict, prove_cut};
use landbridge::{Cell, Layer, Message, Place, Setting, message, plain};
use landbridge_view::words::{at, counted, grouped};
use landbridge_view::{Overlay, Question as Lesson, Scene};
use serde::{Deserialize, Serialize};

use super::asking::{Ask, Asking};
use super::claims::{Checked, ClaimedCell, Claims, Verify, to_cells, with_cells};
use super::report::Report;
use crate::places::Located;
use crate::prepare::Unused;
use crate::report::{
    Account, Marks, Object, Survey, Table, Terms, has_names, lettered, no_land, number, sentence, some_of, with_ends,
};
use crate::{Length, Naming, Question, Result, Study, Where};

/// Which land cells, at most two, leave the land other than one patch?
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Cut {}

/// Which land cells are the cheapest to remove to part two places? This is a minimum cut.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct CutBetween {
    /// The places.
    pub between: [Where; 2],
    /// The cells within this Manhattan distance of a place are spared.
    pub buffer: Length,
}

#[derive(Deserialize)]
struct Claimed {
    cost: Option<f64>,
    cells: Vec<ClaimedCell>,
}

impl Ask for Cut {
    fn command(&self) -> &'static str {
        "cut"
    }

    fn unused(&self) -> Vec<Unused> {
        [&Unused::MOVES[..], &[Unused::Costs]].concat()
    }

    fn lesson(&self) -> Result<Lesson> {
        Ok(Lesson::Cut)
    }

    fn ask(&self, asking: &mut Asking) -> Result<Box<dyn Report>> {
        asking.refuse_knights_moves(self.command())?;
        let solve = if asking.is_plain() { plain::cut } else { landbridge::cut };
        Ok(Box::new(Found::new(solve(asking.terrain, &asking.control)?, None)))
    }
}

impl Verify for Cut {
    fn verify(&self, asking: &Asking, claims: &Claims) -> Result<Checked> {
        let Claimed { cost, cells } = claims.read()?;
        let proof = match with_cells(cells, |cells| asking.check(&Claim::Cut { cost, cells }))? {
            Verdict::Valid => Proof::Proven,
            Verdict::Invalid(reason) => Proof::Refuted(reason),
        };
        Ok(Checked::of_best(proof, &["cost", "cells"]))
    }
}

impl Ask for CutBetween {
    fn command(&self) -> &'static str {
        "cut"
    }

    fn places(&self) -> Vec<&Where> {
        self.between.iter().collect()
    }

    fn unused(&self) -> Vec<Unused> {
        [&Unused::MOVES[..], &[Unused::MinPatch]].concat()
    }

    fn lesson(&self) -> Result<Lesson> {
        Ok(Lesson::CutBetween)
    }

    fn ask(&self, asking: &mut Asking) -> Result<Box<dyn Report>> {
        let ends = asking.both(self.between.each_ref())?;
        asking.refuse_knights_moves(self.command())?;
        let [a, b] = ends.each_ref().map(|end| &end.place);
        let buffer = self.buffer.whole_cells(asking.map, "buffer")?;
        let solve = if asking.is_plain() { plain::cut_between } else { landbridge::cut_between };
        let cut = solve(asking.terrain, a, b, buffer, &asking.control)?;
        if landbridge::cut_leaks(asking.terrain, a, b, &cut, &asking.control)? {
            asking.notes.push(message!(
                "land still joins the places at a corner, where a diagonal step could pass; ",
                Setting::new("neighbours").is(8),
                " cuts there too"
            ));
        }
        Ok(Box::new(Found::new(cut, Some(Between { ends, buffer }))))
    }
}

impl Verify for CutBetween {
    fn verify(&self, asking: &Asking, claims: &Claims) -> Result<Checked> {
        let Claimed { cost, cells } = claims.read()?;
        let ends = asking.both(self.between.each_ref())?;
        let between = ends.each_ref().map(|end| &end.place);
        let buffer = self.buffer.whole_cells(asking.map, "buffer")?;
        let proof = match to_cells(cells) {
            Ok(cells) => prove_cut(asking.terrain, between, buffer, cost, &cells, &asking.control)?,
            Err(reason) => Proof::Refuted(reason),
        };
        Ok(Checked::of_best(proof, &["cost", "cells"]))
    }
}

struct Found {
    cost: Option<f64>,
    cells: Vec<Cell>,
    touching: Option<[Cell; 2]>,
    between: Option<Between>,
}

struct Between {
    ends: [Located; 2],
    buffer: usize,
}

impl Found {
    fn new(cut: landbridge::Cut, between: Option<Between>) -> Self {
        Self { cost: cut.cost, touching: cut.touching.map(Into::into), cells: cut.cells, between }
    }

    fn listed(&self) -> String {
        some_of(self.cells.iter().copied().map(at), " ")
    }

    fn splitting(&self) -> String {
        match self.cells.len() {
            0 => "cost 0: the land is not one patch as it is".into(),
            cost => format!("cost {cost}: without {} the land is not one patch", self.listed()),
        }
    }

    fn parting(&self, Between { ends, buffer }: &Between, study: &Study) -> String {
        if let Some(end) = ends.iter().find(|end| end.is_all_barrier(study.terrain())) {
            return format!("cost 0: {} is a barrier, so there is nothing to part", end.name);
        }
        let places = if *buffer > 0 { "the places, with their buffers," } else { "the places" };
        let brush = study.terrain().moves().brush;
        let width = counted(brush.width(), "cell");
        match (self.cost, self.touching) {
            (Some(_), _) if self.cells.is_empty() => "cost 0: the places are already apart".into(),
            (Some(cost), _) => {
                let removed = counted(self.cells.len(), "cell");
                let apart = if brush.is_wide() { format!(" by {width}") } else { String::new() };
                format!("parts the places{apart} for {}, by removing {removed}: {}", grouped(cost), self.listed())
            }
            (None, Some([a, b])) if a == b => format!("no cut: {places} share cell {a}"),
            (None, Some([a, b])) if brush.is_wide() => {
                format!("no cut: {places} are less than {width} apart, at {a} and {b}")
            }
            (None, Some([a, b])) => format!("no cut: {places} touch at {a} and {b}"),
            (None, None) => "no cut parts the places".into(),
        }
    }
}

impl Report for Found {
    fn question(&self, naming: Naming) -> Question {
        let Some(Between { ends, buffer }) = &self.between else { return Question::Cut(Cut {}) };
        Question::CutBetween(CutBetween {
            between: ends.each_ref().map(|end| end.saved(naming)),
            buffer: Length::Cells(*buffer as f64),
        })
    }

    fn places(&self) -> &[Located] {
        self.between.as_ref().map_or(&[], |between| &between.ends)
    }

    fn is_solved(&self) -> bool {
        self.cost.is_some()
    }

    fn cost(&self) -> Option<f64> {
        self.cost
    }

    fn json(&self) -> Object<'_> {
        let touching = self.touching.as_ref().map(|cells| &cells[..]);
        Object::new().with("cost", self.cost).with("cells", &self.cells[..]).with("touching", touching)
    }

    fn summary(&self, study: &Study) -> Vec<Message> {
        match &self.between {
            Some(between) => vec![self.parting(between, study).into()],
            None => [self.splitting().into()].into_iter().chain(no_land(study)).collect(),
        }
    }

    fn figures(&self, terms: &Terms) -> Vec<(&'static str, String)> {
        let Some(cost) = self.cost else { return vec![("result", "no cut".into())] };
        let cost = self.between.as_ref().filter(|_| terms.is_priced).map(|_| ("cost", terms.cost(cost)));
        cost.into_iter().chain([("to remove", terms.cells(self.cells.len()))]).collect()
    }

    fn account(&self, terms: &Terms) -> Account {
        let (land, cells) = (terms.land, terms.cells(self.cells.len()));
        let Some(between) = &self.between else {
            let asked = format!("How few cells can be taken from the {land} so that it is no longer one patch?");
            let found = match self.cells.len() {
                0 => "None: it is not one patch as it is.".into(),
                _ => format!("Taking {cells} does it."),
            };
            return Account::new("The smallest cut", asked).found(found, "The search is exact.");
        };
        let wide = terms.width().map(|width| format!(", by a break {width}")).unwrap_or_default();
        let asked = format!(
            "Which cells of {land} are the cheapest to remove{wide}, so as to part {}?",
            Terms::ends(&between.ends, "from")
        );
        let account = Account::new("The cheapest cut", asked);
        match self.cost {
            None => account.failed(sentence(self.parting(between, terms.study))),
            Some(_) if self.cells.is_empty() => account.found(format!("None: no {land} joins them as it is."), ""),
            Some(cost) => {
                let cost = if terms.is_priced { format!(", for {}", terms.cost(cost)) } else { String::new() };
                account.found(format!("Removing {cells} parts them{cost}."), "The search is exact: no cut costs less.")
            }
        }
    }

    fn pays_by_cells(&self) -> bool {
        true
    }

    fn shows_patches(&self) -> bool {
        !has_names(self.places())
    }

    fn table<'a>(&'a self, study: &'a Study) -> Result<Table<'a>> {
        let price = move |cell| if self.between.is_some() { study.terrain().removal_cost(cell) } else { 1.0 };
        let priced = self.cells.iter().map(move |&cell| (cell, number(price(cell))));
        Ok(with_ends(Survey::of(study).points("cost", self.cells.len(), priced), self.places()))
    }

    fn features<'a>(&'a self, study: &'a Study) -> Result<Table<'a>> {
        let cells = Place::from_cells(self.cells.iter().copied());
        Ok(with_ends(Survey::of(study).one_area("cost", self.cost, &cells), self.places()))
    }

    fn page_table(&self, study: &Study) -> Result<Option<landbridge_view::Table>> {
        Ok(Some(self.table(study)?.for_page("Cells to remove", Some("cost"), &["row", "col", "cost"])))
    }

    fn grid<'a>(&'a self, study: &'a Study) -> Box<dyn Layer + 'a> {
        Box::new(Marks::ones(study.map.shape(), &self.cells))
    }

    fn draw<'a>(&'a self, scene: &mut Scene<'a>) {
        scene.overlay = Overlay::Cut(&self.cells);
        scene.places = self.between.as_ref().map(|between| lettered(&between.ends)).unwrap_or_default();
    }
}
