//! A coordinate system from each way of writing one: a code, WKT or a PROJ string.

use std::str::FromStr;

use super::projection::{has_shift, projection, unit_of, unshifted, value_of, with_value};
use super::registry::{Geographic, Listed};
use super::wkt::{Node, first_definition};
use super::{Crs, Unit, identify, wkt1};
use crate::error::{Error, Result, refuse};

/// Words in the name of a datum that stands for no more than its ellipsoid.
const PLACEHOLDERS: [&str; 7] = ["unknown", "unnamed", "specified", "custom", "user", "wgs", "grs"];

impl Crs {
    pub(super) fn from_epsg(code: u16) -> Option<Self> {
        Listed::find(&code.to_string()).map(Self::from_listed)
    }

    pub(super) fn from_listed(listed: Listed) -> Self {
        let crs =
            Self { epsg: listed.epsg(), wkt: listed.wkt(), unit: Some(listed.unit), ..Self::unknown(&listed.name()) };
        crs.with_definition(&listed.definition(), listed.base.datum, Some(listed.base))
    }

    pub(super) fn from_wkt(text: &str) -> Option<Self> {
        let whole = first_definition(text)?;
        let root = Node::parse(whole)?;
        let (text, own_shift) = (root.horizontal_text(whole)?, root.shift());
        let node = Node::parse(text)?;
        let cited = node.code().and_then(|code| Listed::find(&code));
        let bases = cited.map_or_else(|| identify::bases(&node), |cited| vec![cited.base]);
        let spelled = node.extension().map(str::to_owned).or_else(|| proj_string(text, &node, bases.first()));
        let listed = cited.or_else(|| identify::system(&node, &bases, spelled.as_deref()?));
        let base = listed.map(|listed| listed.base).or(bases.first().copied());
        let mut definition = listed.map(|listed| listed.definition()).or(spelled).unwrap_or_default();
        if let Some(shift) = &own_shift {
            definition = with_value(&definition, "towgs84", shift);
        }
        let datum = node.datum().unwrap_or("unknown");
        let wkt = match (node.is_first_version(), listed) {
            (true, _) => Some(text.to_owned()),
            (false, Some(listed)) => listed.wkt(),
            (false, None) => first_version(node.name(), base, &definition, node.unit()),
        };
        let mut crs = Self {
            epsg: listed.map_or_else(|| node.code()?.parse().ok(), |listed| listed.epsg()),
            wkt: wkt.or_else(|| Some(text.to_owned())),
            unit: node.unit(),
            ..Self::unknown(node.name())
        }
        .with_definition(&definition, datum, base);
        // A datum of its own may be shifted even on the modern ellipsoid, as Greece's is by 330 m.
        let is_placeholder = PLACEHOLDERS.iter().any(|word| datum.to_lowercase().contains(word));
        let is_sphere = crs.projection.as_ref().map(|it| it.ellipse_parameters()).is_none_or(|(a, b)| a == b);
        if base.is_none() && own_shift.is_none() && !is_placeholder && !is_sphere {
            crs.datum_without_shift = Some(datum.to_owned());
        }
        Some(crs)
    }

    fn from_proj(text: &str) -> Option<Self> {
        if text.contains('"') {
            return None;
        }
        let unit = Some(unit_of(&*projection(text)?));
        let base = match value_of(text, "datum") {
            Some("WGS84") => Geographic::find("4326"),
            Some("NAD83") => Geographic::find("4269"),
            Some("NAD27") => Geographic::find("4267"),
            _ => None,
        };
        let crs = Self { wkt: first_version("unknown", base, text, unit), unit, ..Self::unknown(text) };
        Some(crs.with_definition(text, "unknown", base))
    }

    fn with_definition(self, definition: &str, datum: &str, base: Option<Geographic<'static>>) -> Self {
        let Some(projection) = projection(definition) else { return self };
        let is_shifted = base.is_some_and(|base| base.shift != "0,0,0");
        Self {
            on_datum: base.filter(|_| is_shifted).and_then(|base| Some((base.datum_code, unshifted(definition)?))),
            datum_without_shift: (!has_shift(definition, &projection)).then(|| datum.to_owned()),
            projection: Some(projection),
            ..self
        }
    }
}

/// WKT as a PROJ string, with the shift of its datum if that is listed.
fn proj_string(text: &str, node: &Node, base: Option<&Geographic>) -> Option<String> {
    let mut definition = proj4wkt::wkt_to_projstring(text).ok()?;
    let Some(base) = base else { return Some(definition) };
    // ESRI gives the prime meridian in degrees, whatever the system's unit.
    if node.prime_meridian().zip(base.prime_meridian.parse::<f64>().ok()).is_some_and(|(a, b)| (a - b).abs() < 1e-7) {
        definition = with_value(&definition, "pm", base.prime_meridian);
    }
    let is_shifted = !base.shift.is_empty() && !definition.contains("+R");
    Some(if is_shifted { with_value(&definition, "towgs84", base.shift) } else { definition })
}

/// A PROJ string as WKT, on a listed datum if it has one.
fn first_version(name: &str, base: Option<Geographic>, definition: &str, unit: Option<Unit>) -> Option<String> {
    let projection = projection(definition)?;
    let (a, b) = projection.ellipse_parameters();
    let rounded = |number: f64| ((number * 1e9).round() / 1e9).to_string();
    let [semi_major, inverse_flattening, prime_meridian] =
        [a, if a == b { 0.0 } else { a / (a - b) }, projection.from_greenwich().to_degrees()].map(rounded);
    let shift = value_of(definition, "towgs84").unwrap_or_default();
    let unlisted = Geographic {
        name: "unknown",
        datum: "unknown",
        ellipsoid: "unknown",
        semi_major: &semi_major,
        inverse_flattening: &inverse_flattening,
        unit: "1",
        ..Geographic::default()
    };
    let is_listed = base.is_some();
    let base = base.unwrap_or(unlisted);
    let shift = if shift == base.shift { "" } else { shift };
    let code = if base.prime_meridian == prime_meridian { base.code } else { "" };
    let base = Geographic { code, shift, prime_meridian: &prime_meridian, ..base };
    let is_spelled = is_listed || value_of(definition, "datum").is_none();
    let spelled = wkt1::spell(name, "", &base, definition, unit?).filter(|_| is_spelled);
    spelled.or_else(|| Some(wkt1::wrap(&base, definition, unit?)))
}

/// Reads `EPSG:n` or `ESRI:n` (or the OGC's URN or address of either), a PROJ string or WKT. Of a compound system,
/// such as `EPSG:32617+5703`, it keeps the horizontal part.
impl FromStr for Crs {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = text.trim();
        let crs = if text.contains('[') {
            Self::from_wkt(text)
        } else if text.contains("+proj=") {
            Self::from_proj(text)
        } else if let Some(code) = code(text) {
            // ESRI's codes are often cited as EPSG's, whose own end below them.
            let borrowed = || code.parse::<i16>().is_err().then(|| Listed::find(&format!("ESRI:{code}")))?;
            let Some(listed) = Listed::find(&code).or_else(borrowed) else {
                let authority = if code.contains(':') { "" } else { "EPSG:" };
                refuse!("{authority}{code} is not a known coordinate system; give its PROJ string or WKT instead");
            };
            Some(Self::from_listed(listed))
        } else {
            None
        };
        crs.ok_or_else(|| {
            Error::Input(format!("`{text:.80}` is not a known coordinate system; give EPSG:n, a PROJ string or WKT"))
        })
    }
}

/// A code as the registry spells it.
fn code(text: &str) -> Option<String> {
    let upper = text.to_ascii_uppercase();
    let upper = upper.strip_prefix("+INIT=").unwrap_or(&upper);
    let horizontal = upper.strip_prefix("URN:OGC:DEF:CRS,").unwrap_or(upper).split(['+', ',']).next()?;
    let (authority, code) = horizontal.rsplit_once([':', '/']).unwrap_or(("EPSG", horizontal));
    match (code.trim(), code.trim().parse::<u32>()) {
        ("CRS84" | "CRS84H", _) => Some("4326".to_owned()),
        ("CRS83", _) => Some("4269".to_owned()),
        ("CRS27", _) => Some("4267".to_owned()),
        (_, Ok(number)) if authority.contains("EPSG") => Some(number.to_string()),
        (_, Ok(number)) if authority.contains("ESRI") => Some(format!("ESRI:{number}")),
        _ => None,
    }
}
