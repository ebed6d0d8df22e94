//! GDAL's `.aux.xml`, which holds what a GIS could not write into a TIFF or a PNG. As in GDAL, it overrides the file.

use roxmltree::{Document, Node};

use super::scaling::Scaling;
use super::{Origin, samples, sidecar};
use crate::error::refuse;
use crate::{Crs, Error, Georef, Result};

/// What GDAL calls persistent auxiliary metadata.
#[derive(Default)]
pub(super) struct Pam {
    pub nodata: Option<f64>,
    pub scaling: Option<Scaling>,
    /// Whether the last band is alpha, if it says what that band is.
    pub ends_in_alpha: Option<bool>,
    /// A transform, with no system.
    pub placed: Option<Georef>,
    crs: Option<Crs>,
}

impl Pam {
    /// What the file beside a raster says of one of its bands, from 0.
    pub fn beside(origin: &Origin, band: usize, bands: usize) -> Result<Self> {
        let Some(path) = sidecar::appended(origin, "aux.xml") else { return Ok(Self::default()) };
        Self::parse(&sidecar::text(&path)?, band, bands).map_err(|error| error.in_file(&path))
    }

    fn parse(text: &str, band: usize, bands: usize) -> Result<Self> {
        if text.trim().is_empty() {
            return Ok(Self::default());
        }
        let document = Document::parse(text)
            .map_err(|cause| Error::Input(format!("it is damaged ({cause}); repair it or move it away")))?;
        let root = document.root_element();
        let of_band = |band: usize, name: &str| {
            let number = (band + 1).to_string();
            let is_band = |it: &Node| it.has_tag_name("PAMRasterBand") && it.attribute("band") == Some(&number);
            child_text(root.children().find(is_band)?, name)
        };
        let nodata = of_band(band, "NoDataValue").map_or(Ok(None), samples::parse_nodata)?;
        let scaling = Scaling::parse(of_band(band, "Scale"), of_band(band, "Offset"))?;
        let ends_in_alpha = of_band(bands - 1, "ColorInterp").map(|meaning| meaning.eq_ignore_ascii_case("alpha"));
        let placed = child_text(root, "GeoTransform").map(placed).transpose()?;
        Ok(Self { nodata, scaling, ends_in_alpha, placed, crs: child_text(root, "SRS").and_then(Crs::from_prj) })
    }

    /// Where the raster lies, given where its own file puts it.
    pub fn georef(self, own: Option<Georef>) -> Option<Georef> {
        let crs = self.crs.filter(|crs| crs.epsg().is_none() || crs.epsg() != own.as_ref().and_then(Georef::epsg));
        let crs = crs.or_else(|| self.placed.as_ref().and(own.as_ref()?.crs().cloned()));
        let georef = self.placed.or(own)?;
        Some(match crs {
            Some(crs) => georef.with_crs(crs),
            None => georef,
        })
    }
}

fn child_text<'a>(parent: Node<'a, '_>, name: &str) -> Option<&'a str> {
    parent.children().find(|child| child.has_tag_name(name))?.text()
}

fn placed(transform: &str) -> Result<Georef> {
    let numbers: Option<Vec<f64>> = transform.split(',').map(|number| number.trim().parse().ok()).collect();
    match numbers.and_then(|numbers| numbers.try_into().ok()) {
        Some(transform) => Georef::new(transform, None),
        None => refuse!("its GeoTransform is not six numbers"),
    }
}
