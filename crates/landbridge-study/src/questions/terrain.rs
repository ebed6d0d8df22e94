//! `terrain`: what the solvers will see.

use landbridge::verify::Verdict;
use landbridge::{Kind, Layer, Mask, Message, Place};
use landbridge_view::Scene;
use landbridge_view::words::counted;
use serde::{Deserialize, Serialize};

use super::asking::{Ask, Asking};
use super::claims::{Checked, Claims, Verify};
use super::report::Report;
use crate::prepare::Unused;
use crate::report::{Account, Borrowed, Object, Survey, Table, Terms, number};
use crate::{Naming, Question, Result, Study};

/// What kind is each cell, and what does it cost to cross?
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Terrain {}

#[derive(Debug, Clone, Copy, Deserialize)]
struct Counts {
    rows: usize,
    cols: usize,
    land_cells: usize,
    water_cells: usize,
    barrier_cells: usize,
    portal_cells: usize,
}

impl Counts {
    fn of(terrain: &landbridge::Terrain) -> Self {
        let shape = terrain.shape();
        let (land_cells, barrier_cells) = (terrain.land().count(), terrain.barriers().count());
        let portal_cells = terrain.portal_cells();
        let water_cells = shape.size() - land_cells - barrier_cells - portal_cells;
        Self { rows: shape.rows(), cols: shape.cols(), land_cells, water_cells, barrier_cells, portal_cells }
    }

    fn by_key(self) -> [(&'static str, usize); 6] {
        [
            ("rows", self.rows),
            ("cols", self.cols),
            ("land_cells", self.land_cells),
            ("water_cells", self.water_cells),
            ("barrier_cells", self.barrier_cells),
            ("portal_cells", self.portal_cells),
        ]
    }

    /// The kinds that some cell has.
    fn by_kind(self) -> impl Iterator<Item = (Kind, &'static str, usize)> {
        let kinds = [
            (Kind::Land, "land", self.land_cells),
            (Kind::Water, "water", self.water_cells),
            (Kind::Barrier, "barrier", self.barrier_cells),
            (Kind::Portal, "portal", self.portal_cells),
        ];
        kinds.into_iter().filter(|&(.., cells)| cells > 0)
    }
}

impl Ask for Terrain {
    fn command(&self) -> &'static str {
        "terrain"
    }

    fn unused(&self) -> Vec<Unused> {
        [&Unused::MOVES[..], &[Unused::MinPatch]].concat()
    }

    fn ask(&self, asking: &mut Asking) -> Result<Box<dyn Report>> {
        Ok(Box::new(Counts::of(asking.terrain)))
    }
}

impl Verify for Terrain {
    fn verify(&self, asking: &Asking, claims: &Claims) -> Result<Checked> {
        let found = Counts::of(asking.terrain).by_key();
        let mut counts = claims.read::<Counts>()?.by_key().into_iter().zip(found);
        let fault = |((key, claimed), (_, found))| Verdict::Invalid(format!("{key} is {found}, not {claimed}"));
        let verdict = counts.find(|(claimed, found)| claimed != found).map_or(Verdict::Valid, fault);
        Ok(Checked::new(verdict, &found.map(|(key, _)| key)))
    }
}

impl Report for Counts {
    fn question(&self, _: Naming) -> Question {
        Question::Terrain(Terrain {})
    }

    fn is_solved(&self) -> bool {
        true
    }

    fn json(&self) -> Object<'_> {
        self.by_key().into_iter().fold(Object::new(), |object, (key, count)| object.with(key, count))
    }

    fn summary(&self, _: &Study) -> Vec<Message> {
        let kinds = Vec::from_iter(self.by_kind().map(|(_, name, cells)| counted(cells, &format!("{name} cell"))));
        vec![format!("{} by {}: {}", counted(self.rows, "row"), counted(self.cols, "column"), kinds.join(", ")).into()]
    }

    fn figures(&self, terms: &Terms) -> Vec<(&'static str, String)> {
        let label = |kind, name| match kind {
            Kind::Land => "free to cross",
            Kind::Water => "crossed at a cost",
            _ => name,
        };
        self.by_kind().map(|(kind, name, cells)| (label(kind, name), terms.area(cells as f64))).collect()
    }

    fn account(&self, terms: &Terms) -> Account {
        let asked = "What does each cell cost to cross, once the map is prepared?".into();
        let Terms { land, water, .. } = terms;
        let found = format!(
            "Cells of {land} are free to cross, cells of {water} have their own costs, and barriers are never crossed."
        );
        Account::new("The map as it is solved", asked).found(found, "Nothing has been solved yet.")
    }

    fn table<'a>(&'a self, study: &'a Study) -> Result<Table<'a>> {
        let terrain = study.terrain();
        let open = terrain.shape().cells().filter(|&cell| !terrain.barriers().contains(cell));
        let count = terrain.shape().size() - self.barrier_cells;
        Ok(Survey::of(study).points("cost", count, open.map(|cell| (cell, number(terrain.cost(cell))))))
    }

    fn features<'a>(&'a self, study: &'a Study) -> Result<Table<'a>> {
        let terrain = study.terrain();
        let area = |(kind, name, _): (Kind, &str, usize)| {
            let cells = Mask::from_fn(terrain.shape(), |cell| terrain.kind(cell) == kind);
            (vec![name.into()], Place::from(&cells).runs().to_vec())
        };
        Ok(Survey::of(study).areas(&["kind"], Vec::from_iter(self.by_kind()).into_iter().map(area)))
    }

    fn grid<'a>(&'a self, study: &'a Study) -> Box<dyn Layer + 'a> {
        Box::new(Borrowed(study.terrain()))
    }

    fn narrow_grid<'a>(&'a self, study: &'a Study) -> Option<Box<dyn Layer + 'a>> {
        study.terrain().as_bytes()
    }

    fn draw<'a>(&'a self, _: &mut Scene<'a>) {}
}
