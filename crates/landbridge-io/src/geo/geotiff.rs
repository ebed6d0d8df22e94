//! From a GeoTIFF's tags to a transform and a coordinate system, and back.

use geotiff_core::geokeys::GeoKeyDirectory;

use super::{GeoTags, Georef, keys};

const PIXEL_IS_POINT: u16 = 2;

impl Georef {
    /// Reads the tags as GDAL does, and keeps them for the output. There is none if they give no affine transform.
    pub(crate) fn from_tags(tags: GeoTags) -> Option<Self> {
        let mut t = match (&tags.pixel_scale[..], &tags.tiepoints[..], &tags.matrix[..]) {
            (&[width, height, ..], &[col, row, _, x, y, _, ..], _) if width != 0.0 && height != 0.0 => {
                [x - col * width, width, 0.0, y + row * height.abs(), 0.0, -height.abs()]
            }
            (_, _, m) if m.len() == 16 => [m[3], m[0], m[1], m[7], m[4], m[5]],
            _ => return None,
        };
        let directory = GeoKeyDirectory::parse(&tags.keys, &tags.doubles, &tags.ascii).unwrap_or_default();
        if directory.get_short(keys::RASTER_TYPE) == Some(PIXEL_IS_POINT) {
            t[0] -= t[1] * 0.5 + t[2] * 0.5;
            t[3] -= t[4] * 0.5 + t[5] * 0.5;
        }
        Some(Self { tags: Some(tags), ..Self::new(t, keys::read(&directory)).ok()? })
    }

    /// The same transform, in the system of a file's keys if they describe one.
    pub(crate) fn with_keys(self, tags: GeoTags) -> Self {
        let directory = GeoKeyDirectory::parse(&tags.keys, &tags.doubles, &tags.ascii).unwrap_or_default();
        match keys::read(&directory) {
            Some(crs) => self.with_crs(crs),
            None => self,
        }
    }

    /// The tags that this came from, or else new ones that say the same.
    pub(crate) fn tags(&self) -> GeoTags {
        self.tags.clone().unwrap_or_else(|| {
            let directory = self.crs().and_then(keys::write).and_then(|keys| keys.serialize().ok());
            let (keys, doubles, ascii) = directory.unwrap_or_default();
            let mut tags = GeoTags { keys, doubles, ascii, ..GeoTags::default() };
            let [x, a, b, y, d, e] = self.transform();
            if b == 0.0 && d == 0.0 && a > 0.0 && e < 0.0 {
                tags.pixel_scale = vec![a, -e, 0.0];
                tags.tiepoints = vec![0.0, 0.0, 0.0, x, y, 0.0];
            } else {
                tags.matrix = [[a, b, 0.0, x], [d, e, 0.0, y], [0.0; 4], [0.0, 0.0, 0.0, 1.0]].concat();
            }
            tags
        })
    }
}
