//! What a TIFF's tags say of its bands: their scaling, and which is alpha.

use roxmltree::Document;
use tiff_reader::Ifd;

use crate::Result;
use crate::raster::scaling::Scaling;

const EXTRA_SAMPLES: u16 = 338;
const GDAL_METADATA: u16 = 42112;

/// The scaling of one band, from 0.
pub(super) fn scaling(ifd: &Ifd, band: usize) -> Result<Option<Scaling>> {
    Scaling::parse(item(ifd, band, "scale").as_deref(), item(ifd, band, "offset").as_deref())
}

/// Whether the last band is alpha.
pub(super) fn ends_in_alpha(ifd: &Ifd) -> bool {
    if let Some(meaning) = item(ifd, usize::from(ifd.samples_per_pixel()) - 1, "colorinterp") {
        return meaning.eq_ignore_ascii_case("alpha");
    }
    // 1 is associated alpha, and 2 is unassociated.
    matches!(ifd.tag(EXTRA_SAMPLES).and_then(|tag| tag.value.as_u16_slice()), Some([.., 1 | 2]))
}

/// An item of GDAL's XML. As in GDAL, XML that does not parse says nothing.
fn item(ifd: &Ifd, band: usize, role: &str) -> Option<String> {
    let document = Document::parse(ifd.tag(GDAL_METADATA)?.value.as_str()?.trim_end_matches('\0')).ok()?;
    let item = document.root_element().children().find(|item| {
        item.attribute("sample").and_then(|sample| sample.parse().ok()) == Some(band)
            && item.attribute("role").is_some_and(|own| own.eq_ignore_ascii_case(role))
    });
    item?.text().map(str::to_owned)
}
