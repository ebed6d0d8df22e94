//! An answer on its map, with all that its picture and its page say around it.

use std::path::Path;

use landbridge::{Control, patches};
use landbridge_view::{Plot, Scene};

use crate::report::{Terms, has_names, page_of_places};
use crate::{Answer, Result, Study};

impl Answer {
    /// The answer drawn in text, if the grid is small.
    pub fn sketch(&self, study: &Study) -> Option<String> {
        /// No larger grid fits a terminal, so its scene is not worth making.
        const MOST_CELLS: usize = 100 * 100;
        (study.map.shape().size() <= MOST_CELLS)
            .then(|| landbridge_view::sketch(&self.picture(study, &self.terms(study))))?
    }

    /// Its map as a PNG file with no text, and what a plotting library sets around that.
    pub fn plot(&self, study: &Study) -> Result<(Vec<u8>, Plot)> {
        self.with_page(study, "", landbridge_view::plot)
    }

    /// Draws its scene, with the text that a page shows around it and the parts that a picture rings.
    pub(crate) fn with_page<T>(
        &self,
        study: &Study,
        made_by: &str,
        draw: impl FnOnce(&Scene) -> landbridge::Result<T>,
    ) -> Result<T> {
        let (terms, places, is_lesson) = (self.terms(study), self.report.places(), self.story.is_some());
        let shows_patches = !is_lesson && self.report.shows_patches();
        // Knight's moves make no patches.
        let patches = shows_patches.then(|| patches(study.terrain(), &Control::default()).ok()).flatten();
        let mut scene = self.picture(study, &terms);
        scene.patches = patches.as_ref().filter(|patches| patches.count() > 1).map(|patches| patches as _);
        scene.command = made_by.into();
        scene.figures = self.report.figures(&terms).into_iter().map(|(label, value)| (label.into(), value)).collect();

        let account = self.report.account(&terms);
        let name = Path::new(study.map.name()).file_name().unwrap_or_default().display();
        let usual_title = format!("{}: {name}", if is_lesson { self.command } else { account.heading });
        scene.title = study.map.options().title.clone().unwrap_or(usual_title);
        (scene.account, scene.failure) = (account.paragraph(), account.failure);
        if !is_lesson {
            self.report.annotate(&mut scene, &terms);
        }

        scene.table = self.report.page_table(study)?.or_else(|| has_names(places).then(|| page_of_places(places)));
        scene.more_tables = self.report.more_page_tables(study)?;
        scene.table.iter_mut().chain(&mut scene.more_tables).for_each(|table| terms.head(table));
        Ok(draw(&scene)?)
    }

    fn terms<'a>(&self, study: &'a Study<'a>) -> Terms<'a> {
        Terms::of(study, self.report.pays_by_cells())
    }

    fn picture<'a>(&'a self, study: &'a Study, terms: &Terms) -> Scene<'a> {
        let mut scene = study.map.scene();
        scene.terrain = Some(&study.terrain);
        // A lesson's sentences speak of land and water.
        if self.story.is_none() {
            scene.kind_names = terms.kind_names();
        }
        self.report.draw(&mut scene);
        scene
    }
}
