//! What a question's module provides, and what it is given to work with.

use std::path::Path;

use landbridge::verify::{Claim, Verdict, verify};
use landbridge::{Control, Message, Neighbours, Place, Route, Setting, Shape, Terrain, message};
use landbridge_view::Question as Lesson;

use super::report::Report;
use crate::places::{Gazetteer, Located};
use crate::prepare::Unused;
use crate::{Map, Method, Result, Study, Where, refuse};

/// A question's arguments.
pub(crate) trait Ask {
    /// The command's name.
    fn command(&self) -> &'static str;

    /// Its places, but for the cells of a list of pairs.
    fn places(&self) -> Vec<&Where> {
        Vec::new()
    }

    /// A raster that it reads beside the map's.
    fn raster(&self) -> Option<&Path> {
        None
    }

    /// The shared options that it accepts, and has no use for.
    fn unused(&self) -> Vec<Unused>;

    /// The least memory that answering takes for each cell, beside the terrain. Solvers reserve what depends on the data.
    fn bytes_a_cell(&self) -> u64 {
        0
    }

    /// See [`Question::uses_routers`](super::Question::uses_routers).
    fn uses_routers(&self) -> bool {
        false
    }

    /// How `explain` tells its run.
    fn lesson(&self) -> Result<Lesson> {
        refuse!("explain follows one bridge, cut or route")
    }

    /// Solves it.
    fn ask(&self, asking: &mut Asking) -> Result<Box<dyn Report>>;
}

pub(crate) type FindRoute<'a> = &'a dyn Fn(&Place, &Place, &Control) -> landbridge::Result<Route>;

/// One run of a question.
pub(crate) struct Asking<'a> {
    pub map: &'a Map<'a>,
    pub terrain: &'a Terrain<'a>,
    pub places: Gazetteer<'a>,
    /// For the solver. It may have a listener.
    pub control: Control<'a>,
    pub method: Method,
    /// Routes with memory that earlier questions left, where there is any.
    pub router: Option<FindRoute<'a>>,
    /// What the user should hear of, beside the answer.
    pub notes: Vec<Message>,
}

impl<'a> Asking<'a> {
    pub fn new(study: &'a Study, control: &Control<'a>) -> Self {
        let control = control.typed_errors().holding(study.bytes);
        let places = Gazetteer::new(study, control);
        Self {
            map: study.map,
            terrain: study.terrain(),
            places,
            control,
            method: Method::Fast,
            router: None,
            notes: Vec::new(),
        }
    }

    pub fn shape(&self) -> Shape {
        self.terrain.shape()
    }

    pub fn is_plain(&self) -> bool {
        self.method == Method::Plain
    }

    pub fn both(&self, [first, second]: [&Where; 2]) -> Result<[Located; 2]> {
        Ok([self.places.one(first)?, self.places.one(second)?])
    }

    /// For a question about paths, since `#` is so often meant as a wall.
    pub fn note_drawn_walls(&mut self) {
        if self.map.has_drawn_land() {
            let maze = Setting::new("maze");
            self.notes.push(message!("# is read as land, which is free to cross; if it is a wall, give ", maze));
        }
    }

    /// For a question that follows no path.
    pub fn refuse_knights_moves(&self, command: &str) -> Result<()> {
        if self.terrain.moves().neighbours == Neighbours::Sixteen {
            refuse!("16 neighbours are for route, distance and corridor; {command} takes 4 or 8");
        }
        Ok(())
    }

    pub fn check(&self, claim: &Claim) -> Result<Verdict> {
        Ok(verify(self.terrain, claim, &self.control)?)
    }
}

pub(super) fn cells_of(located: &[Located]) -> Vec<Place> {
    located.iter().map(|located| located.place.clone()).collect()
}
