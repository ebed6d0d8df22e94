//! An answer in each format. A writer takes a report's table, scene or object, and knows no question.

mod csv;
mod geojson;
#[cfg(feature = "disk")]
mod geopackage;
mod json;

use std::io::Write;
use std::path::Path;

pub use json::write_json;
use landbridge::Control;

use crate::{Answer, Error, Naming, Result, Study, refuse};

/// What a file's extension asks for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Format {
    Json,
    Csv,
    GeoJson,
    GeoPackage,
    /// `.tif`, `.asc` or `.npy`.
    Grid,
    Png,
    Html,
}

impl Format {
    /// The usual extension of each kind of file that is written, the most usual first.
    pub const EXTENSIONS: [(&str, Self); 9] = [
        ("gpkg", Self::GeoPackage),
        ("geojson", Self::GeoJson),
        ("csv", Self::Csv),
        ("tif", Self::Grid),
        ("asc", Self::Grid),
        ("npy", Self::Grid),
        ("json", Self::Json),
        ("png", Self::Png),
        ("html", Self::Html),
    ];

    /// Refuses an extension that is not written.
    pub fn of(path: &Path) -> Result<Self> {
        let own = usual_extension(path);
        let known = Self::EXTENSIONS.into_iter().find(|&(extension, _)| extension == own);
        let all = || Self::EXTENSIONS.map(|(extension, _)| extension).join(" .");
        known
            .map(|(_, format)| format)
            .ok_or_else(|| Error::file(path, format!("an output's extension is one of .{}", all())))
    }
}

/// A path's extension, in lower case and in its usual spelling.
pub(crate) fn usual_extension(path: &Path) -> String {
    match &*path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase() {
        "tiff" => "tif".into(),
        "htm" => "html".into(),
        other => other.into(),
    }
}

/// What a file says of where it came from.
#[derive(Clone, Copy)]
pub struct Provenance<'a> {
    /// The command or the call, which a page shows.
    pub made_by: &'a str,
    /// How a saved answer names other files.
    pub naming: Naming<'a>,
}

impl Answer {
    /// Writes it in any format but a grid's, whose writers take its [`grid`](Self::grid).
    ///
    /// The JSON and the page of an explained answer hold its steps.
    pub fn write(
        &self,
        study: &Study,
        format: Format,
        provenance: Provenance,
        mut out: impl Write,
        control: &Control,
    ) -> Result<()> {
        match (format, &self.story) {
            (Format::Json, None) => write_json(out, &self.saved_json(study, provenance.naming))?,
            (Format::Json, Some(_)) => write_json(out, &self.json())?,
            (Format::Csv, _) => csv::write(self.report.table(study)?, out, control)?,
            (Format::GeoJson, _) => geojson::write(self.report.features(study)?, study.map.georef(), out, control)?,
            #[cfg(feature = "disk")]
            (Format::GeoPackage, _) => {
                let only = [self.command];
                let layers = Some(self.report.layers()).filter(|layers| !layers.is_empty()).unwrap_or(&only);
                geopackage::write(layers, |name| self.report.layer(name, study), study.map.georef(), out, control)?;
            }
            #[cfg(not(feature = "disk"))]
            (Format::GeoPackage, _) => refuse!("this build writes no GeoPackage"),
            (Format::Png, _) => out.write_all(&self.with_page(study, provenance.made_by, landbridge_view::png)?)?,
            (Format::Html, _) => out.write_all(self.html(study, provenance.made_by)?.as_bytes())?,
            (Format::Grid, _) => refuse!("a grid is written from its layer"),
        }
        Ok(())
    }

    /// Writes one of its report's layers alone.
    #[cfg(feature = "disk")]
    pub(crate) fn write_layer(
        &self,
        study: &Study,
        name: &str,
        format: Format,
        out: impl Write,
        control: &Control,
    ) -> Result<()> {
        let (table, georef) = (|name: &str| self.report.layer(name, study), study.map.georef());
        match format {
            Format::Csv => csv::write(table(name)?, out, control),
            Format::GeoJson => geojson::write(table(name)?, georef, out, control),
            Format::GeoPackage => geopackage::write(&[name], table, georef, out, control),
            _ => refuse!("the {name} are written as .csv, .geojson or .gpkg"),
        }
    }

    /// Its page. A front end that calls only this links none of the other writers.
    pub fn html(&self, study: &Study, made_by: &str) -> Result<String> {
        self.with_page(study, made_by, |scene| match &self.story {
            Some(story) => landbridge_view::steps_page(story, scene),
            None => landbridge_view::report(scene),
        })
    }
}
