//! The `.prj` of Arc/Info: lines of a keyword and its value, then a projection's parameters in a fixed order.

use super::registry::{Geographic, Listed};
use super::{Crs, Unit, wkt1};

/// Datums that Arc/Info names otherwise than the registry does, with the code of a system on each.
const DATUMS: [(&str, &str); 9] = [
    ("EUR", "4230"),
    ("EUR_M", "4230"),
    ("OGB_M", "4277"),
    ("OGB_A", "4277"),
    ("NAR_C", "4269"),
    ("NAS_C", "4267"),
    ("AUA", "4202"),
    ("AUG", "4203"),
    ("TOY_M", "4301"),
];
/// Each spheroid, with the code of a system that has it and no particular datum.
const SPHEROIDS: [(&str, &str); 13] = [
    ("AIRY", "4001"),
    ("AUSTRALIANNATIONAL", "4003"),
    ("BESSEL", "4004"),
    ("CLARKE1866", "4008"),
    ("CLARKE1880", "4012"),
    ("GRS80", "4019"),
    ("GRS1980", "4019"),
    ("INT1909", "4022"),
    ("INTERNATIONAL1909", "4022"),
    ("KRASOVSKY", "4024"),
    ("SPHERE", "4052"),
    ("WGS72", "4322"),
    ("WGS84", "4326"),
];
const US_FOOT: f64 = 1200.0 / 3937.0;

struct Prj {
    /// In upper case.
    keywords: Vec<(String, String)>,
    /// Degrees, or metres.
    parameters: Vec<f64>,
}

/// None if the text is not of this kind, or if any part of it is not known.
pub(super) fn read(text: &str) -> Option<Crs> {
    let prj = Prj::parse(text)?;
    let name = prj.word("PROJECTION")?;
    let base = prj.base()?;
    if name == "GEOGRAPHIC" {
        let listed = Listed::geographic(base)?;
        return matches!(prj.word("UNITS"), None | Some("DD")).then(|| Crs::from_listed(listed));
    }
    let metres = match prj.word("UNITS").unwrap_or("METERS") {
        "METERS" | "METER" => 1.0,
        "FEET" => US_FOOT,
        in_a_metre => in_a_metre.parse::<f64>().ok().filter(|count| count.is_normal() && *count > 0.0)?.recip(),
    };
    let shifts = [prj.number("XSHIFT"), prj.number("YSHIFT")].map(|shift| shift.unwrap_or(0.0) * metres);
    let code = match name {
        "STATEPLANE" => Some(format!("{}:{}", base.name, prj.number("FIPSZONE")?)),
        "GREATBRITIAN_GRID" | "GREATBRITAIN_GRID" => Some("27700".to_owned()),
        _ => None,
    };
    if let Some(code) = code {
        return Crs::from_wkt(&Listed::find(&code).filter(|_| shifts == [0.0; 2])?.wkt_in(metres));
    }
    let (conversion, [east, north], radius) = prj.conversion(name)?;
    let radius = radius.filter(|&radius| radius > 0.0).map(|radius| radius.to_string());
    let mut base: Geographic = base;
    if let Some(radius) = &radius {
        let sphere = Geographic { name: "unknown", datum: "unknown", ellipsoid: "Sphere", ..Geographic::default() };
        base = Geographic { semi_major: radius, inverse_flattening: "0", prime_meridian: "0", unit: "1", ..sphere };
    }
    let definition = format!("{conversion} +x_0={} +y_0={}", east + shifts[0], north + shifts[1]);
    Crs::from_wkt(&wkt1::spell(name, "", &Geographic { shift: "", ..base }, &definition, Unit::Metres(metres))?)
}

impl Prj {
    fn parse(text: &str) -> Option<Self> {
        let mut prj = Self { keywords: Vec::new(), parameters: Vec::new() };
        let lines =
            crate::text::lines(text).map(|line| line.split_once("/*").map_or(line, |(before, _)| before).trim());
        for line in lines.filter(|line| !line.is_empty()) {
            if line.starts_with(char::is_alphabetic) {
                let (keyword, value) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
                prj.keywords.push((keyword.to_uppercase(), value.trim().to_uppercase()));
                continue;
            }
            // One number, or degrees, minutes and seconds.
            let parts = line.split_whitespace().zip([1.0, 60.0, 3600.0]);
            let size: Option<f64> = parts.map(|(part, share)| Some(part.parse::<f64>().ok()?.abs() / share)).sum();
            prj.parameters.push(if line.starts_with('-') { -size? } else { size? });
        }
        Some(prj)
    }

    fn word(&self, keyword: &str) -> Option<&str> {
        self.keywords.iter().find(|(own, _)| own == keyword).map(|(_, value)| value.as_str())
    }

    fn number(&self, keyword: &str) -> Option<f64> {
        self.word(keyword)?.parse().ok()
    }

    /// As in GDAL, a file that names neither a datum nor a spheroid is on WGS 84.
    fn base(&self) -> Option<Geographic<'static>> {
        let coded = |table: &[(&str, &str)], name: &str| Geographic::find(table.iter().find(|it| it.0 == name)?.1);
        let datum = self.word("DATUM").and_then(|datum| datum.split_whitespace().next());
        let named = |datum| Geographic::on_datum(datum).first().copied();
        match (datum.and_then(|datum| coded(&DATUMS, datum).or_else(|| named(datum))), self.word("SPHEROID")) {
            (Some(base), _) => Some(base),
            (None, Some(spheroid)) => coded(&SPHEROIDS, spheroid),
            (None, None) => Geographic::find("4326").filter(|_| datum.is_none()),
        }
    }

    /// The start of a PROJ string, the false easting and northing in metres, and the radius of any sphere of its own.
    fn conversion(&self, name: &str) -> Option<(String, [f64; 2], Option<f64>)> {
        if name == "UTM" {
            let by_point =
                || Some((((self.parameters.first()? + 180.0) / 6.0).floor() + 1.0).copysign(*self.parameters.get(1)?));
            let zone = self.number("ZONE").filter(|&zone| zone != 0.0).or_else(by_point)?;
            // A southern grid has a negative zone, or its false northing as a shift.
            let is_south = zone < 0.0 && self.number("YSHIFT").is_none_or(|shift| shift == 0.0);
            let conversion = format!("+proj=tmerc +lon_0={} +k=0.9996", zone.abs() * 6.0 - 183.0);
            return Some((conversion, [5e5, if is_south { 1e7 } else { 0.0 }], None));
        }
        let [ref own @ .., east, north] = self.parameters[..] else { return None };
        let cone = |method: &str, [first, second, lon, lat]: [f64; 4]| {
            format!("+proj={method} +lat_1={first} +lat_2={second} +lon_0={lon} +lat_0={lat}")
        };
        let (conversion, radius) = match (name, own) {
            ("ALBERS", &[first, second, lon, lat]) => (cone("aea", [first, second, lon, lat]), None),
            ("LAMBERT", &[first, second, lon, lat]) => (cone("lcc", [first, second, lon, lat]), None),
            ("EQUIDISTANT_CONIC", &[1.0, only, lon, lat]) => (cone("eqdc", [only, only, lon, lat]), None),
            ("EQUIDISTANT_CONIC", &[2.0, first, second, lon, lat]) => (cone("eqdc", [first, second, lon, lat]), None),
            ("TRANSVERSE", &[scale, lon, lat]) => (format!("+proj=tmerc +k={scale} +lon_0={lon} +lat_0={lat}"), None),
            ("POLYCONIC", &[lon, lat]) => (format!("+proj=poly +lon_0={lon} +lat_0={lat}"), None),
            ("MERCATOR", &[lon, lat]) => (format!("+proj=merc +lon_0={lon} +lat_ts={lat}"), None),
            ("POLAR", &[lon, lat]) => {
                (format!("+proj=stere +lon_0={lon} +lat_ts={lat} +lat_0={}", 90f64.copysign(lat)), None)
            }
            ("LAMBERT_AZIMUTHAL", &[lon, lat]) => (format!("+proj=laea +lon_0={lon} +lat_0={lat}"), None),
            ("LAMBERT_AZIMUTHAL", &[radius, lon, lat]) => {
                (format!("+proj=laea +lon_0={lon} +lat_0={lat}"), Some(radius))
            }
            ("SINUSOIDAL", &[radius, lon]) => (format!("+proj=sinu +lon_0={lon}"), Some(radius)),
            _ => return None,
        };
        Some((conversion, [east, north], radius))
    }
}
