//! A raster, together with the other files that its options name.

use std::path::Path;
use std::sync::Arc;

use landbridge::{Cell, Control, Layer, Message, Setting, Shape, message};
use landbridge_io::{Crs, Georef, Raster};
use landbridge_view::Scene;

use super::clip::Whole;
use super::files::is_named_as_table;
use super::{Costs, Files, Fitted, Heights, Options, Shortcuts, Site, Source, Window, legend};
use crate::{Error, Result, refuse};

/// The inputs of a [`Study`](crate::Study), opened and brought onto one grid.
#[derive(Clone)]
pub struct Map<'a> {
    name: String,
    /// As it was given, before any clip.
    input: Source<'a>,
    window: Window,
    pub(super) values: Fitted<'a>,
    /// Where a clip or `--crs` replaces the raster's own.
    georef: Option<Georef>,
    pub(super) costs: Option<Fitted<'a>>,
    /// Unless they are the input's own values.
    pub(super) heights: Option<Fitted<'a>>,
    /// With what the raster's legend implies.
    options: Options,
    /// Without that, where it implies anything.
    given_options: Option<Options>,
    /// The names that a cost table gives to values.
    classes: Vec<(f64, String)>,
    files: &'a dyn Files,
    /// What was assumed or left out, beside the choices made in reading rasters.
    pub(super) notes: Vec<Message>,
}

impl<'a> Map<'a> {
    /// [`open`](Self::open), with no limit on memory and no way to cancel.
    pub fn new(name: &str, input: Source<'a>, options: Options, files: &'a dyn Files) -> Result<Self> {
        Self::open(name, input, None, options, files, &Control::default())
    }

    /// Clips the input, and opens the heights that the options name, and their costs unless `costs` is given. `name`
    /// stands for the input in messages and pages.
    pub fn open(
        name: &str,
        input: Source<'a>,
        costs: Option<Source<'a>>,
        options: Options,
        files: &'a dyn Files,
        control: &Control,
    ) -> Result<Self> {
        let control = &control.typed_errors();
        let mut georef = match (&options.crs, input.georef()) {
            (Some(crs), Some(georef)) => Some(georef.clone().with_crs(crs.parse::<Crs>()?)),
            (Some(_), None) => {
                refuse!(Setting::new("crs"), " was given, but {name} has no map coordinates for it to apply to")
            }
            (None, _) => None,
        };
        let (window, values, notes) = match &options.clip {
            None => (input.size().map(|side| 0..side), Fitted::whole(&input)?, Vec::new()),
            Some(clip) => {
                let whole = georef.as_ref().or(input.georef());
                let area =
                    Whole { name, input: &input, georef: whole, options: &options, files }.area(clip, control)?;
                georef = whole.map(|whole| whole.starting_at(Cell::new(area.window[0].start, area.window[1].start)));
                let values = Fitted::window(&input, area.window.clone())?.without(area.outside.map(Arc::new));
                (area.window, values, area.notes)
            }
        };
        let name = name.into();
        let mut map = Self {
            name,
            input,
            window,
            values,
            georef,
            costs: None,
            heights: None,
            options,
            given_options: None,
            classes: Vec::new(),
            files,
            notes,
        };
        map.imply_options(costs.is_some())?;
        match (costs, &map.options.costs) {
            (Some(costs), Costs::File(path)) => map.set_costs(&path.display().to_string(), &costs, control)?,
            (Some(costs), _) => map.set_unnamed_costs(&costs, control)?,
            (_, Costs::File(path)) => {
                let path = &path.clone();
                let costs = files.raster(path, &map.options.of_other_files());
                let set = costs.and_then(|costs| map.set_costs(&path.to_string_lossy(), &costs.into(), control));
                set.map_err(|error| map.with_table_hint(error, path))?;
            }
            (_, Costs::TableFile(path)) => {
                let table = files.cost_table(path, &map.options.of_other_files())?;
                (map.options.costs, map.classes) = (Costs::Table(table.costs), table.names);
            }
            _ => {}
        }
        if let Some(Heights::File(path)) = map.options.elevation.clone() {
            let heights = files.raster(&path, &map.options.of_other_files())?;
            map.heights = Some(map.fit(&path.to_string_lossy(), &heights.into(), control)?);
        }
        if let Some(Shortcuts::File(path)) = &map.options.shortcuts {
            map.options.shortcuts = Some(Shortcuts::listing(&files.shortcuts(path, &map.options.of_other_files())?));
        }
        Ok(map)
    }

    /// The same map, with these values in place of its own.
    pub(super) fn edited(&self, values: &'a dyn Layer) -> Self {
        Self { values: self.values.edited(values), ..self.clone() }
    }

    /// Takes the heights from a raster that has no path.
    pub fn with_heights(mut self, heights: &Source<'a>, control: &Control) -> Result<Self> {
        self.options.elevation = Some(Heights::Array);
        self.heights = Some(self.fit("the heights", heights, &control.typed_errors())?);
        Ok(self)
    }

    /// Takes the costs from a raster on the same grid that has no path.
    pub fn with_costs(mut self, costs: Source<'a>) -> Result<Self> {
        self.set_unnamed_costs(&costs, &Control::default().typed_errors()).map(|()| self)
    }

    /// The grid's size, after any clip.
    pub fn shape(&self) -> Shape {
        self.values.shape()
    }

    /// The rows and columns of the input that the grid is.
    pub fn window(&self) -> Window {
        self.window.clone()
    }

    /// Where the grid lies.
    pub fn georef(&self) -> Option<&Georef> {
        self.georef.as_ref().or(self.input.georef())
    }

    /// The input's window, if the input is a file.
    pub fn raster(&self) -> Option<&Raster> {
        self.values.file()
    }

    /// The choices that were made in reading the input, its costs and its heights, for the user to see.
    pub fn reading_notes(&self) -> impl Iterator<Item = &Message> {
        [&self.values].into_iter().chain(&self.costs).chain(&self.heights).flat_map(|raster| raster.notes().0)
    }

    /// What else was assumed or left out. Every answer's notes have these.
    pub fn notes(&self) -> &[Message] {
        &self.notes
    }

    /// The raster's values as they are.
    pub(crate) fn scene(&self) -> Scene<'_> {
        let mut scene = Scene::new(self.values(), None);
        scene.title = self.options.title.as_ref().unwrap_or(&self.name).clone();
        scene.classes = self.classes.clone();
        scene.crs = self.georef().and_then(Georef::crs).map(Crs::title);
        scene.metres_a_unit = self.georef().and_then(|georef| georef.metres_along_axes(self.shape()));
        scene.transform = self.georef().map(Georef::transform);
        scene
    }

    pub(crate) fn site(&self) -> Site<'_> {
        let Self { name, input, options, files, .. } = self;
        Site { name, input, window: self.window(), shape: self.shape(), georef: self.georef(), options, files: *files }
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn values(&self) -> &dyn Layer {
        self.values.layer()
    }

    pub(crate) fn options(&self) -> &Options {
        &self.options
    }

    /// The options to save. They leave out what a legend implies, as it will again when the raster is read.
    pub(crate) fn saved_options(&self) -> Options {
        let Some(given) = &self.given_options else { return self.options.clone() };
        Options {
            costs: if self.has_priced_legend() { Costs::Unit } else { self.options.costs.clone() },
            shortcuts: self.options.shortcuts.clone(),
            ..given.clone()
        }
    }

    /// Whether the raster was drawn with only `#` and `.`, and nothing says what they are.
    pub(crate) fn has_drawn_land(&self) -> bool {
        let Options { land, barrier, costs, .. } = &self.options;
        let is_unexplained = land.is_none() && barrier.is_none() && !matches!(costs, Costs::Own | Costs::Table(_));
        is_unexplained && self.raster().is_some_and(Raster::is_drawn)
    }

    /// Whether a maze's legend set some of the options.
    pub(crate) fn has_legend(&self) -> bool {
        self.given_options.is_some()
    }

    fn has_priced_legend(&self) -> bool {
        self.raster().is_some_and(|raster| !raster.legend_costs().is_empty())
    }

    /// Sets the options that follow from the others, and from what the input says of itself.
    fn imply_options(&mut self, has_costs: bool) -> Result<()> {
        let is_explained = self.options.land.is_some() || self.options.elevation == Some(Heights::Own);
        let is_unexplained = !is_explained && matches!(self.options.costs, Costs::Unit | Costs::File(_));
        if self.options.gis && is_unexplained && self.options.costs == Costs::Unit && !has_costs {
            if !self.has_priced_legend() {
                self.options.costs = Costs::Own;
            }
        } else if is_unexplained && self.values.is_corridor() {
            self.options.land = Some(">=0".to_owned());
            let (name, land) = (&self.name, Setting::new("land").is(">=0"));
            self.notes.push(message!("{name} is a corridor, so all its cells are land (", land, ")"));
        }
        if let Some(implied) = self.raster().map(|it| legend::with_legend(&self.options, it)).transpose()?.flatten() {
            self.given_options = Some(std::mem::replace(&mut self.options, implied));
        }
        Ok(())
    }

    fn set_unnamed_costs(&mut self, costs: &Source<'a>, control: &Control) -> Result<()> {
        legend::check_costs(self.raster(), &Costs::Array)?;
        self.options.costs = Costs::Array;
        self.set_costs("the costs", costs, control)
    }

    fn set_costs(&mut self, name: &str, costs: &Source<'a>, control: &Control) -> Result<()> {
        self.costs = Some(self.fit(name, costs, control)?);
        Ok(())
    }

    /// Brings another raster onto the grid, and keeps the notes on that.
    fn fit(&mut self, name: &str, raster: &Source<'a>, control: &Control) -> Result<Fitted<'a>> {
        let fitted = self.site().fit(name, raster, false, control)?.without(self.values.outside().cloned());
        self.notes.extend_from_slice(fitted.notes().1);
        Ok(fitted)
    }

    /// A cost table is easily given where a raster of costs is meant.
    fn with_table_hint(&self, error: Error, path: &Path) -> Error {
        let can_be_table = is_named_as_table(path) && self.files.is_regular(path);
        if can_be_table && self.files.cost_table(path, &self.options.of_other_files()).is_ok() {
            let table = Setting::new("cost_table");
            return message!(error.message(), "; if it is rows of value,cost, give it with ", table).into();
        }
        error
    }
}
