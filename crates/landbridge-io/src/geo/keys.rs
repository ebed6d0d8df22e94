//! The coordinate system in a GeoTIFF's keys (OGC 19-008r4). A user-defined one is spelled out as WKT.

use geotiff_core::geokeys::{GeoKeyDirectory, GeoKeyValue};

use super::registry::{Geographic, Listed};
use super::{Crs, Unit, unit, wkt1};

const MODEL: u16 = 1024;
pub(super) const RASTER_TYPE: u16 = 1025;
const CITATION: u16 = 1026;
const GEOGRAPHIC_CRS: u16 = 2048;
const DATUM: u16 = 2050;
const ANGULAR_UNIT: u16 = 2054;
const ELLIPSOID: u16 = 2056;
const SEMI_MAJOR: u16 = 2057;
const SEMI_MINOR: u16 = 2058;
const INVERSE_FLATTENING: u16 = 2059;
const PRIME_MERIDIAN: u16 = 2061;
const TO_WGS84: u16 = 2062;
const PROJECTED_CRS: u16 = 3072;
const PROJECTED_CITATION: u16 = 3073;
const PROJECTION: u16 = 3074;
const METHOD: u16 = 3075;
const LINEAR_UNIT: u16 = 3076;
const LINEAR_UNIT_SIZE: u16 = 3077;

const PROJECTED: u16 = 1;
const GEOGRAPHIC: u16 = 2;
const USER_DEFINED: u16 = 32767;
/// ArcGIS and GDAL keep WKT in a citation that starts so.
const WKT_MARK: &str = "ESRI PE String = ";

/// A parameter's name in WKT, the keys that writers use for it, and its value if none is there.
type Parameter = (&'static str, &'static [u16], f64);

const LAT: Parameter = ("latitude_of_origin", &[3085, 3081, 3089], 0.0);
const LON: Parameter = ("central_meridian", &[3095, 3084, 3080, 3088], 0.0);
const CENTRE_LAT: Parameter = ("latitude_of_center", LAT.1, 0.0);
const CENTRE_LON: Parameter = ("longitude_of_center", LON.1, 0.0);
const PARALLEL_1: Parameter = ("standard_parallel_1", &[3078], 0.0);
const PARALLEL_2: Parameter = ("standard_parallel_2", &[3079], 0.0);
const SCALE: Parameter = ("scale_factor", &[3092, 3093], 1.0);
const AZIMUTH: Parameter = ("azimuth", &[3094], 0.0);
const GRID_ANGLE: Parameter = ("rectified_grid_angle", &[3096], 90.0);
const EASTING: Parameter = ("false_easting", &[3082, 3086, 3090], 0.0);
const NORTHING: Parameter = ("false_northing", &[3083, 3087, 3091], 0.0);

/// The system that the keys describe, if they describe any.
pub(super) fn read(keys: &GeoKeyDirectory) -> Option<Crs> {
    let projected = [PROJECTED_CRS, PROJECTION, METHOD].iter().any(|&key| keys.get(key).is_some());
    let implied = if projected { Some(PROJECTED) } else { keys.get(GEOGRAPHIC_CRS).map(|_| GEOGRAPHIC) };
    let model = keys.get_short(MODEL).or(implied)?;
    let epsg = match model {
        GEOGRAPHIC => code(keys, GEOGRAPHIC_CRS),
        _ => code(keys, PROJECTED_CRS),
    };
    if let Some(listed) = epsg.and_then(|code| Listed::find(&code.to_string())) {
        return Some(in_linear_unit(keys, listed).unwrap_or_else(|| Crs::from_listed(listed)));
    }
    let cited = || Crs::from_wkt(keys.get_ascii(PROJECTED_CITATION)?.split_once(WKT_MARK)?.1);
    let spelled = || match model {
        GEOGRAPHIC => Crs::from_wkt(&geographic_wkt(keys)?),
        PROJECTED => Crs::from_wkt(&projected_wkt(keys)?),
        _ => None,
    };
    let crs = cited().filter(|crs| crs.projection.is_some()).or_else(spelled).or_else(cited).unwrap_or_else(|| Crs {
        unit: match model {
            GEOGRAPHIC => Some(Unit::Degrees(1.0)),
            _ => linear_unit(keys).map(Unit::Metres),
        },
        ..Crs::unknown(name(keys))
    });
    (crs.unit.is_some() || epsg.is_some()).then_some(Crs { epsg: epsg.or(crs.epsg), ..crs })
}

/// Keys that describe a system: its code if it has one, or else its WKT.
pub(super) fn write(crs: &Crs) -> Option<GeoKeyDirectory> {
    let mut keys = GeoKeyDirectory::new();
    let (model, key, value) = match crs.epsg {
        Some(code) if crs.is_geographic() => (GEOGRAPHIC, GEOGRAPHIC_CRS, GeoKeyValue::Short(code)),
        Some(code) => (PROJECTED, PROJECTED_CRS, GeoKeyValue::Short(code)),
        None => {
            let plain =
                crs.wkt()?.lines().map(str::trim).collect::<String>().replace(|c: char| !c.is_ascii() || c == '|', "_");
            crs.unit?;
            (USER_DEFINED, PROJECTED_CITATION, GeoKeyValue::Ascii(format!("{WKT_MARK}{plain}")))
        }
    };
    keys.set(MODEL, GeoKeyValue::Short(model));
    keys.set(RASTER_TYPE, GeoKeyValue::Short(1));
    keys.set(key, value);
    Some(keys)
}

fn code(keys: &GeoKeyDirectory, key: u16) -> Option<u16> {
    keys.get_short(key).filter(|code| (1..USER_DEFINED).contains(code))
}

fn number(keys: &GeoKeyDirectory, key: u16) -> Option<f64> {
    keys.get_double(key)?.first().copied()
}

fn name(keys: &GeoKeyDirectory) -> &str {
    let cited = keys.get_ascii(CITATION).and_then(|text| text.split(['|', '"']).next());
    cited.filter(|name| !name.is_empty()).unwrap_or("a user-defined coordinate system")
}

/// Metres in the unit that the keys name.
fn linear_unit(keys: &GeoKeyDirectory) -> Option<f64> {
    let stated = || number(keys, LINEAR_UNIT_SIZE).filter(|size| size.is_normal() && *size > 0.0);
    unit::metres_in(keys.get_short(LINEAR_UNIT)?).or_else(stated)
}

/// A listed system in another unit than its own, as where a state plane in metres is used in feet.
fn in_linear_unit(keys: &GeoKeyDirectory, listed: Listed) -> Option<Crs> {
    let Unit::Metres(own) = listed.unit else { return None };
    let size = linear_unit(keys).filter(|size| (size / own - 1.0).abs() > 1e-9)?;
    Crs::from_wkt(&listed.wkt_in(size))
}

fn geographic_wkt(keys: &GeoKeyDirectory) -> Option<String> {
    let listed = |key: u16, is_it: fn(&Geographic, &str) -> bool| {
        let code = code(keys, key)?.to_string();
        Geographic::all().filter(|listed| is_it(listed, &code)).min_by_key(Geographic::obscurity)
    };
    let shift = keys.get_double(TO_WGS84).map(|shift| Vec::from_iter(shift.iter().map(f64::to_string)).join(","));
    let shift = shift.as_deref().unwrap_or_default();
    let by_datum = || listed(DATUM, |it, code| it.datum_code == code);
    if let Some(base) = listed(GEOGRAPHIC_CRS, |it, code| it.code == code).or_else(by_datum) {
        return Some(wkt1::geographic(&Geographic { shift, ..base }, ""));
    }
    let Some(a) = number(keys, SEMI_MAJOR) else {
        let base = listed(ELLIPSOID, |it, code| it.ellipsoid_code == code && it.prime_meridian == "0")?;
        return Some(wkt1::geographic(&Geographic { code: "", name: "unknown", datum: "unknown", shift, ..base }, ""));
    };
    let from_axes = || number(keys, SEMI_MINOR).filter(|&b| b < a).map(|b| a / (a - b));
    let flattening = number(keys, INVERSE_FLATTENING).or_else(from_axes).unwrap_or(0.0);
    let shift = if shift.is_empty() { String::new() } else { format!(",TOWGS84[{shift}]") };
    let meridian = number(keys, PRIME_MERIDIAN).unwrap_or(0.0);
    let unit = match keys.get_short(ANGULAR_UNIT) {
        Some(9101) => r#""radian",1"#,
        Some(9105) => r#""grad",0.0157079632679489"#,
        _ => r#""degree",0.0174532925199433"#,
    };
    Some(format!(
        r#"GEOGCS["unknown",DATUM["unknown",SPHEROID["unknown",{a},{flattening}]{shift}],PRIMEM["unknown",{meridian}],UNIT[{unit}]]"#
    ))
}

fn projected_wkt(keys: &GeoKeyDirectory) -> Option<String> {
    let unit = if keys.get(LINEAR_UNIT).is_some() { linear_unit(keys)? } else { 1.0 };
    let (method, parameters) = match code(keys, PROJECTION) {
        Some(code @ (16001..=16060 | 16101..=16160)) => {
            let meridian = f64::from(code % 100) * 6.0 - 183.0;
            let northing = if code > 16100 { 1e7 } else { 0.0 };
            let values =
                [(LAT, 0.0), (LON, meridian), (SCALE, 0.9996), (EASTING, 5e5 / unit), (NORTHING, northing / unit)];
            ("Transverse_Mercator", values.map(|((name, ..), value)| (name, value)).to_vec())
        }
        _ => {
            let (method, parameters) = method(keys)?;
            let read = |&(name, places, default): &Parameter| {
                (name, places.iter().find_map(|&key| number(keys, key)).unwrap_or(default))
            };
            (method, parameters.iter().chain(&[EASTING, NORTHING]).map(read).collect())
        }
    };
    let parameters: String =
        parameters.iter().map(|(name, value)| format!(r#"PARAMETER["{name}",{value}],"#)).collect();
    let name = name(keys);
    let geographic = geographic_wkt(keys)?;
    let unit_name = if unit == 1.0 { "metre" } else { "unit" };
    Some(format!(r#"PROJCS["{name}",{geographic},PROJECTION["{method}"],{parameters}UNIT["{unit_name}",{unit}]]"#))
}

fn method(keys: &GeoKeyDirectory) -> Option<(&'static str, &'static [Parameter])> {
    Some(match keys.get_short(METHOD)? {
        1 => ("Transverse_Mercator", &[LAT, LON, SCALE]),
        3 => ("Hotine_Oblique_Mercator", &[CENTRE_LAT, CENTRE_LON, AZIMUTH, GRID_ANGLE, SCALE]),
        7 if keys.get(PARALLEL_1.1[0]).is_some() => ("Mercator_2SP", &[PARALLEL_1, LON]),
        7 => ("Mercator_1SP", &[LON, SCALE]),
        8 => ("Lambert_Conformal_Conic_2SP", &[PARALLEL_1, PARALLEL_2, LAT, LON]),
        9 => ("Lambert_Conformal_Conic_1SP", &[LAT, LON, SCALE]),
        10 => ("Lambert_Azimuthal_Equal_Area", &[CENTRE_LAT, CENTRE_LON]),
        11 => ("Albers_Conic_Equal_Area", &[PARALLEL_1, PARALLEL_2, CENTRE_LAT, CENTRE_LON]),
        12 => ("Azimuthal_Equidistant", &[CENTRE_LAT, CENTRE_LON]),
        13 => ("Equidistant_Conic", &[PARALLEL_1, PARALLEL_2, CENTRE_LAT, CENTRE_LON]),
        14 => ("Stereographic", &[LAT, LON, SCALE]),
        15 => ("Polar_Stereographic", &[LAT, LON, SCALE]),
        16 => ("Oblique_Stereographic", &[LAT, LON, SCALE]),
        17 => ("Equirectangular", &[PARALLEL_1, LAT, LON]),
        18 => ("Cassini_Soldner", &[LAT, LON]),
        19 => ("Gnomonic", &[LAT, LON]),
        20 => ("Miller_Cylindrical", &[CENTRE_LON]),
        21 => ("Orthographic", &[LAT, LON]),
        22 => ("Polyconic", &[LAT, LON]),
        23 => ("Robinson", &[CENTRE_LON]),
        24 => ("Sinusoidal", &[CENTRE_LON]),
        26 => ("New_Zealand_Map_Grid", &[LAT, LON]),
        27 => ("Transverse_Mercator_South_Orientated", &[LAT, LON, SCALE]),
        28 => ("Cylindrical_Equal_Area", &[PARALLEL_1, LON]),
        9815 => ("Hotine_Oblique_Mercator_Azimuth_Center", &[CENTRE_LAT, CENTRE_LON, AZIMUTH, GRID_ANGLE, SCALE]),
        _ => return None,
    })
}
