//! Finds the listed system for WKT that cites none, as in ESRI's `.prj` files.
//!
//! A system matches if its datum has the same name and it puts points in the same places. Names only break ties.

use std::cmp::Reverse;

use proj4rs::Proj;
use proj4rs::adaptors::transform_xy;

use super::projection::{unshifted, value_of};
use super::registry::{Geographic, Listed};
use super::wkt::Node;

/// The listed geographic systems on the datum and the ellipsoid of `node`.
pub(super) fn bases(node: &Node) -> Vec<Geographic<'static>> {
    let is_on_ellipsoid = |listed: &Geographic| {
        node.semi_major().zip(listed.semi_major.parse::<f64>().ok()).is_none_or(|(a, b)| (a - b).abs() < 1.0)
    };
    let cited = node.base().and_then(Node::code).and_then(|code| Geographic::find(&code));
    let named = node.datum().into_iter().flat_map(Geographic::on_datum);
    cited.into_iter().chain(named).filter(is_on_ellipsoid).collect()
}

/// The system that `node` describes, whose PROJ string is `definition`.
pub(super) fn system(node: &Node, bases: &[Geographic<'static>], definition: &str) -> Option<Listed> {
    let ours = unshifted(definition)?;
    let name = words(node.name());
    let matches = |listed: &Listed| {
        method(listed.conversion) == method(definition)
            && unshifted(&listed.definition()).is_some_and(|theirs| agree(&ours, &theirs))
            && (!ours.is_latlong() || node.unit().is_some_and(|unit| unit.is_near(listed.unit)))
    };
    let closeness = |listed: &Listed| {
        let theirs = words(&listed.name());
        let shared = theirs.iter().filter(|word| name.contains(word)).count();
        let is_usual = ours.is_latlong() && listed.base.obscurity() == 0;
        (
            !listed.is_deprecated,
            listed.epsg().is_some(),
            is_usual,
            shared,
            Reverse(theirs.len()),
            Reverse(listed.epsg()),
        )
    };
    bases.iter().flat_map(|&base| Listed::based_on(base)).filter(matches).max_by_key(closeness)
}

/// The family of a projection: some have two names.
fn method(definition: &str) -> &str {
    match value_of(definition, "proj").unwrap_or_default() {
        "utm" => "tmerc",
        "webmerc" => "merc",
        "somerc" => "omerc",
        other => other,
    }
}

fn words(name: &str) -> Vec<String> {
    name.split(|c: char| !c.is_alphanumeric() && c != '+')
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
        .collect()
}

/// Whether points near the origin keep their coordinates, to a centimetre or so, from one system to the other.
fn agree(ours: &Proj, theirs: &Proj) -> bool {
    let (reach, tolerance) = if ours.is_latlong() { (0.5, 1e-9) } else { (2e5, 0.02) };
    let [east, north] = [ours.false_easting(), ours.false_northing()].map(|metres| metres / ours.to_meter());
    [(reach, 0.0), (-reach, reach), (0.5 * reach, -reach)].into_iter().all(|(right, up)| {
        let (x, y) = (east + right, north + up);
        transform_xy(ours, theirs, x, y).is_ok_and(|(to_x, to_y)| (to_x - x).hypot(to_y - y) < tolerance)
    })
}
