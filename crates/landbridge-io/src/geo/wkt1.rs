//! Writes the first version of well-known text, which is all that GDAL reads from the `.prj` beside an `.asc`.

use super::Unit;
use super::projection::{value_of, words};
use super::registry::Geographic;

/// A parameter's name in WKT, and its word in a PROJ string.
type Parameter = (&'static str, &'static str);

const LAT: Parameter = ("latitude_of_origin", "lat_0");
const LON: Parameter = ("central_meridian", "lon_0");
const CENTRE_LAT: Parameter = ("latitude_of_center", "lat_0");
const CENTRE_LON: Parameter = ("longitude_of_center", "lon_0");
const PARALLEL_1: Parameter = ("standard_parallel_1", "lat_1");
const PARALLEL_2: Parameter = ("standard_parallel_2", "lat_2");
const TRUE_SCALE: Parameter = (PARALLEL_1.0, "lat_ts");
const SCALE: Parameter = ("scale_factor", "k");
const EASTING: Parameter = ("false_easting", "x_0");
const NORTHING: Parameter = ("false_northing", "y_0");

/// Words that say nothing of the conversion.
const OTHER_WORDS: [&str; 14] =
    ["proj", "ellps", "datum", "a", "b", "rf", "R", "pm", "towgs84", "units", "to_meter", "no_defs", "type", "wktext"];

/// A system on `base`, with the projection of a PROJ string, if WKT is known to spell that. `code` may be empty.
pub(super) fn spell(name: &str, code: &str, base: &Geographic, definition: &str, unit: Unit) -> Option<String> {
    let Unit::Metres(size) = unit else {
        return words(definition).all(|(key, _)| OTHER_WORDS.contains(&key)).then(|| geographic(base, ""));
    };
    let definition = &expand_utm(definition)?.replace("+k_0=", "+k=");
    let number = |key: &str| value_of(definition, key).map_or(Some(f64::from(key == "k")), |text| text.parse().ok());
    let (method, own) = method(definition)?;
    let mut parameters = String::new();
    for parameter @ &(name, key) in own.iter().chain(&[EASTING, NORTHING]) {
        let value = if [EASTING, NORTHING].contains(parameter) { number(key)? / size } else { number(key)? };
        parameters += &format!(r#"PARAMETER["{name}",{value}],"#);
    }
    let is_implied = |key: &str| match method {
        "Lambert_Conformal_Conic_1SP" => key == "lat_1" && number(key) == number("lat_0"),
        "Polar_Stereographic" => key == "lat_0",
        _ => false,
    };
    let is_spelled = |key: &str| own.iter().chain(&[EASTING, NORTHING]).any(|&(_, word)| word == key);
    if !words(definition).all(|(key, _)| OTHER_WORDS.contains(&key) || is_spelled(key) || is_implied(key)) {
        return None;
    }
    // The parameters are in degrees, whatever the base system counts in.
    let base = geographic(&if base.unit == "1" { *base } else { Geographic { code: "", unit: "1", ..*base } }, "");
    Some(format!(r#"PROJCS["{name}",{base},PROJECTION["{method}"],{parameters}{}{}]"#, length(size), authority(code)))
}

/// Any PROJ string, in the extension that GDAL reads.
pub(super) fn wrap(base: &Geographic, definition: &str, unit: Unit) -> String {
    let extension = format!(r#",EXTENSION["PROJ4","{definition}"]"#);
    match unit {
        Unit::Degrees(_) => geographic(base, &extension),
        Unit::Metres(size) => {
            format!(
                r#"PROJCS["unknown",{},PROJECTION["custom_proj4"],{}{extension}]"#,
                geographic(base, ""),
                length(size)
            )
        }
    }
}

pub(super) fn geographic(base: &Geographic, extension: &str) -> String {
    let Geographic { name, ellipsoid, semi_major, inverse_flattening, prime_meridian, .. } = base;
    let datum = match base.datum {
        "World Geodetic System 1984" => "WGS_1984".to_owned(),
        other => Vec::from_iter(other.split([' ', '(', ')', '-', '/']).filter(|word| !word.is_empty())).join("_"),
    };
    let shift = if base.shift.is_empty() { String::new() } else { format!(",TOWGS84[{}]", base.shift) };
    let meridian = if *prime_meridian == "0" { "Greenwich" } else { "unnamed" };
    let unit = match base.unit {
        "0.9" => r#""grad",0.015707963267949"#,
        _ => r#""degree",0.0174532925199433"#,
    };
    format!(
        r#"GEOGCS["{name}",DATUM["{datum}",SPHEROID["{ellipsoid}",{semi_major},{inverse_flattening}]{shift}],PRIMEM["{meridian}",{prime_meridian}],UNIT[{unit}]{extension}{}]"#,
        authority(base.code)
    )
}

fn length(metres: f64) -> String {
    let known = [("metre", 1.0), ("foot", 0.3048), ("US survey foot", 1200.0 / 3937.0)];
    let name = known.iter().find(|(_, size)| (size - metres).abs() < 1e-12).map_or("unit", |(name, _)| name);
    format!(r#"UNIT["{name}",{metres}]"#)
}

fn authority(code: &str) -> String {
    let (authority, number) = code.split_once(':').unwrap_or(("EPSG", code));
    if code.is_empty() { String::new() } else { format!(r#",AUTHORITY["{authority}","{number}"]"#) }
}

fn expand_utm(definition: &str) -> Option<String> {
    if value_of(definition, "proj") != Some("utm") {
        return Some(definition.to_owned());
    }
    let meridian = i32::from(value_of(definition, "zone")?.parse::<u8>().ok()?) * 6 - 183;
    let northing = if value_of(definition, "south").is_some() { 10_000_000 } else { 0 };
    let rest = words(definition).filter(|(key, _)| !["proj", "zone", "south"].contains(key));
    let rest: String = rest.map(|(key, value)| format!(" +{key}={value}")).collect();
    Some(format!("+proj=tmerc +lon_0={meridian} +k=0.9996 +x_0=500000 +y_0={northing}{rest}"))
}

fn method(definition: &str) -> Option<(&'static str, &'static [Parameter])> {
    let has = |key| value_of(definition, key).is_some();
    let pole = value_of(definition, "lat_0").and_then(|lat| lat.parse::<f64>().ok()).filter(|lat| lat.abs() == 90.0);
    Some(match value_of(definition, "proj")? {
        "tmerc" | "etmerc" => ("Transverse_Mercator", &[LAT, LON, SCALE]),
        "lcc" if has("lat_2") => ("Lambert_Conformal_Conic_2SP", &[LAT, LON, PARALLEL_1, PARALLEL_2]),
        "lcc" if has("lat_0") => ("Lambert_Conformal_Conic_1SP", &[LAT, LON, SCALE]),
        "aea" => ("Albers_Conic_Equal_Area", &[CENTRE_LAT, CENTRE_LON, PARALLEL_1, PARALLEL_2]),
        "eqdc" => ("Equidistant_Conic", &[CENTRE_LAT, CENTRE_LON, PARALLEL_1, PARALLEL_2]),
        "laea" => ("Lambert_Azimuthal_Equal_Area", &[CENTRE_LAT, CENTRE_LON]),
        "aeqd" => ("Azimuthal_Equidistant", &[CENTRE_LAT, CENTRE_LON]),
        "stere" if pole.is_some() && has("lat_ts") => ("Polar_Stereographic", &[(LAT.0, "lat_ts"), LON]),
        "stere" if pole.is_some() => ("Polar_Stereographic", &[LAT, LON, SCALE]),
        "stere" => ("Stereographic", &[LAT, LON, SCALE]),
        "sterea" => ("Oblique_Stereographic", &[LAT, LON, SCALE]),
        "merc" if has("lat_ts") => ("Mercator_2SP", &[TRUE_SCALE, LON]),
        "merc" => ("Mercator_1SP", &[LON, SCALE]),
        "cea" => ("Cylindrical_Equal_Area", &[TRUE_SCALE, LON]),
        "cass" => ("Cassini_Soldner", &[LAT, LON]),
        "poly" => ("Polyconic", &[LAT, LON]),
        "sinu" => ("Sinusoidal", &[CENTRE_LON]),
        "robin" => ("Robinson", &[CENTRE_LON]),
        "moll" => ("Mollweide", &[LON]),
        _ => return None,
    })
}
