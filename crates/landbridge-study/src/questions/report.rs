//! What a question's module says of its answer.

use landbridge::{Control, Layer, Message};
use landbridge_view::Scene;

use crate::places::Located;
use crate::report::{Account, Matrix, Object, Plane, Table, Terms};
use crate::{Naming, Question, Result, Study};

/// An answered question. It borrows nothing, so what needs the map takes the study.
pub(crate) trait Report: Send + Sync {
    /// The question, with its places as a saved answer holds them.
    fn question(&self, naming: Naming) -> Question;

    /// The places that the JSON, the words and the picture name, in the order given.
    fn places(&self) -> &[Located] {
        &[]
    }

    /// False where there is no solution.
    fn is_solved(&self) -> bool;

    /// Whether the search was cancelled, and this is the best that it had found.
    fn was_interrupted(&self) -> bool {
        false
    }

    /// The answer's one cost, where it has one.
    fn cost(&self) -> Option<f64> {
        None
    }

    /// The keys of `--json`, less `places`.
    fn json(&self) -> Object<'_>;

    /// The keys that a saved answer has beside those, for `verify` to check them by.
    fn evidence(&self) -> Object<'_> {
        Object::new()
    }

    /// Columns of the JSON's lists, for front ends that have arrays.
    fn arrays(&self) -> Object<'_> {
        Object::new()
    }

    /// A few lines for people.
    fn summary(&self, study: &Study) -> Vec<Message>;

    /// A page's headline figures, as label and value, with their units.
    fn figures(&self, terms: &Terms) -> Vec<(&'static str, String)>;

    /// A page's heading and first paragraph.
    fn account(&self, terms: &Terms) -> Account;

    /// Whether its costs are sums of cells whatever the metric.
    fn pays_by_cells(&self) -> bool {
        false
    }

    /// Whether its map numbers the patches. Numbered places would be taken for them.
    fn shows_patches(&self) -> bool {
        self.places().is_empty()
    }

    /// The rows of a CSV file.
    fn table<'a>(&'a self, study: &'a Study) -> Result<Table<'a>>;

    /// The features of a vector file.
    fn features<'a>(&'a self, study: &'a Study) -> Result<Table<'a>> {
        self.table(study)
    }

    /// Where its features are of several kinds, the name of each, as the layers of a GeoPackage.
    #[cfg_attr(not(feature = "disk"), allow(dead_code))]
    fn layers(&self) -> &[&'static str] {
        &[]
    }

    /// The features of one of its [`layers`](Self::layers).
    #[cfg_attr(not(feature = "disk"), allow(dead_code))]
    fn layer<'a>(&'a self, _name: &str, study: &'a Study) -> Result<Table<'a>> {
        self.features(study)
    }

    /// A number for each pair of its places, if that was asked for.
    #[cfg_attr(not(feature = "disk"), allow(dead_code))]
    fn matrix(&self) -> Option<Matrix<'_>> {
        None
    }

    /// The rows listed beside a page's map.
    fn page_table(&self, _: &Study) -> Result<Option<landbridge_view::Table>> {
        Ok(None)
    }

    /// Further tables of a page, such as a network's nodes beside its links.
    fn more_page_tables(&self, _: &Study) -> Result<Vec<landbridge_view::Table>> {
        Ok(Vec::new())
    }

    /// What a raster file holds.
    fn grid<'a>(&'a self, study: &'a Study) -> Box<dyn Layer + 'a>;

    /// What it holds instead, where that takes a search of its own. [`grid`](Self::grid) then only marks the answer.
    fn searched_grid(&self, _: &Study, _: &Control) -> Result<Option<&dyn Layer>> {
        Ok(None)
    }

    /// The grid in a narrower type, where there is one, for the formats that have a nodata value.
    #[cfg_attr(not(feature = "disk"), allow(dead_code))]
    fn narrow_grid<'a>(&'a self, _: &'a Study) -> Option<Box<dyn Layer + 'a>> {
        None
    }

    /// The whole grids that it holds, by name.
    fn planes(&mut self) -> Vec<(&'static str, &mut Plane)> {
        Vec::new()
    }

    /// A grid that was asked for beside the main one, such as `nearest`.
    fn extra_grid(&self, _name: &str) -> Option<&dyn Layer> {
        None
    }

    /// Adds the answer and its places to a scene of its terrain.
    fn draw<'a>(&'a self, scene: &mut Scene<'a>);

    /// Adds what only a report shows, and a lesson or a sketch does not.
    fn annotate(&self, _: &mut Scene, _: &Terms) {}
}
