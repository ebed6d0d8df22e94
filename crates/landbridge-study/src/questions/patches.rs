//! `patches`: the connected components of the land.

use landbridge::verify::Claim;
use landbridge::{Layer, Message};
use landbridge_view::words::counted;
use landbridge_view::{Overlay, Scene};
use serde::{Deserialize, Serialize, Serializer};

use super::asking::{Ask, Asking};
use super::claims::{Checked, Claims, Verify};
use super::report::Report;
use crate::prepare::Unused;
use crate::report::{Account, Borrowed, Object, Survey, Table, Terms, count, no_land};
use crate::{Naming, Question, Result, Study};

/// Which land cells are connected?
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Patches {}

#[derive(Deserialize)]
struct Claimed {
    patches: usize,
    land_cells: usize,
}

impl Ask for Patches {
    fn command(&self) -> &'static str {
        "patches"
    }

    fn unused(&self) -> Vec<Unused> {
        [&Unused::MOVES[..], &[Unused::Costs]].concat()
    }

    fn ask(&self, asking: &mut Asking) -> Result<Box<dyn Report>> {
        asking.refuse_knights_moves(self.command())?;
        Ok(Box::new(Found(landbridge::patches(asking.terrain, &asking.control)?)))
    }
}

impl Verify for Patches {
    fn verify(&self, asking: &Asking, claims: &Claims) -> Result<Checked> {
        let Claimed { patches, land_cells } = claims.read()?;
        Ok(Checked::new(asking.check(&Claim::Patches { patches, land_cells })?, &["patches", "land_cells"]))
    }
}

struct Found(landbridge::Patches);

/// The cells in each patch, which are counted only if they are asked for.
struct Sizes<'a>(&'a landbridge::Patches);

impl Serialize for Sizes<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut sizes = vec![0; self.0.count()];
        self.0.runs().for_each(|(run, patch)| sizes[patch - 1] += run.cols().len());
        sizes.serialize(serializer)
    }
}

impl Report for Found {
    fn question(&self, _: Naming) -> Question {
        Question::Patches(Patches {})
    }

    fn is_solved(&self) -> bool {
        true
    }

    fn json(&self) -> Object<'_> {
        Object::new().with("patches", self.0.count()).with("land_cells", self.0.land_cells())
    }

    fn arrays(&self) -> Object<'_> {
        Object::new().with_any("sizes", Sizes(&self.0))
    }

    fn summary(&self, study: &Study) -> Vec<Message> {
        let found =
            format!("{}, with {} in all", counted(self.0.count(), "patch"), counted(self.0.land_cells(), "land cell"));
        [found.into()].into_iter().chain(no_land(study)).collect()
    }

    fn figures(&self, terms: &Terms) -> Vec<(&'static str, String)> {
        vec![("patches", count(self.0.count())), ("area in all", terms.area(self.0.land_cells() as f64))]
    }

    fn account(&self, terms: &Terms) -> Account {
        let account = Account::new("Patches", format!("Which cells of {} are connected to each other?", terms.land));
        let least = terms.study.map.options().min_patch.as_ref();
        let least = least.map(|least| {
            format!(
                " Those smaller than {least}{} are left out.",
                if least.parse::<u64>().is_ok() { " cells" } else { "" }
            )
        });
        let (patches, cells) = (counted(self.0.count(), "patch"), terms.cells(self.0.land_cells()));
        let found =
            format!("They make {patches}, with {cells} in all, numbered row by row.{}", least.unwrap_or_default());
        account.found(found, "The count is exact for this map.")
    }

    fn shows_patches(&self) -> bool {
        false
    }

    fn table<'a>(&'a self, study: &'a Study) -> Result<Table<'a>> {
        let mut runs = vec![Vec::new(); self.0.count()];
        self.0.runs().for_each(|(run, patch)| runs[patch - 1].push(run));
        let numbered = runs.into_iter().enumerate().map(|(index, runs)| (vec![(index + 1).into()], runs));
        Ok(Survey::of(study).areas(&["patch"], numbered))
    }

    fn page_table(&self, study: &Study) -> Result<Option<landbridge_view::Table>> {
        Ok(Some(self.table(study)?.for_page("Patches", Some("cells"), &["patch", "cells", "area_m2"])))
    }

    fn grid<'a>(&'a self, _: &'a Study) -> Box<dyn Layer + 'a> {
        Box::new(Borrowed(&self.0))
    }

    fn draw<'a>(&'a self, scene: &mut Scene<'a>) {
        scene.overlay = Overlay::Patches(&self.0);
    }
}
