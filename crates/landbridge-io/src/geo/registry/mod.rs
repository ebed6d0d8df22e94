//! The built-in EPSG and ESRI systems. `scripts/crs_tables.py` makes the tables, which are sorted by code.
//!
//! A code is a bare number for EPSG, and otherwise like `ESRI:54009`. The columns of `geographic.tsv` are the fields
//! of [`Geographic`]. Those of `projected.tsv` are the code, the geographic system's code, `old` if it is deprecated, the name (from its `/`, if
//! it starts with that system's), the conversion, the metres in a unit, and, where needed, a datum shift for its own
//! area and its WKT. `synonyms.tsv` leads from compound systems and state plane zones to codes.

use std::cmp::Ordering;

use super::{Unit, wkt1};

static GEOGRAPHIC: &str = include_str!("geographic.tsv");
static PROJECTED: &str = if cfg!(feature = "without-projected-crs") { "" } else { include_str!("projected.tsv") };
static SYNONYMS: &str = include_str!("synonyms.tsv");

/// A system of longitude and latitude, with numbers as text.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Geographic<'a> {
    pub code: &'a str,
    pub is_deprecated: bool,
    pub name: &'a str,
    pub datum_code: &'a str,
    pub datum: &'a str,
    pub ellipsoid_code: &'a str,
    pub ellipsoid: &'a str,
    pub semi_major: &'a str,
    /// 0 for a sphere.
    pub inverse_flattening: &'a str,
    /// In degrees east of Greenwich.
    pub prime_meridian: &'a str,
    /// The degrees in a unit.
    pub unit: &'a str,
    /// The numbers of `+towgs84`. It is empty if they are not known.
    pub shift: &'a str,
    /// Other names of the datum, with `|` between them.
    pub aliases: &'a str,
}

impl Geographic<'static> {
    pub fn all() -> impl Iterator<Item = Self> {
        GEOGRAPHIC.lines().skip(1).map(Self::parse)
    }

    pub fn find(code: &str) -> Option<Self> {
        row(GEOGRAPHIC, code).map(Self::parse)
    }

    /// The systems on a datum, by any of its names, in EPSG's, GDAL's or ESRI's spelling. The likeliest is first.
    pub fn on_datum(name: &str) -> Vec<Self> {
        let is_it = |own: &str| letters(own).eq(letters(name));
        let mut found = Vec::from_iter(Self::all().filter(|listed| is_it(listed.datum) || is_it(listed.name)));
        // One datum's own name may be an alias of others: Ireland's is also called ETRS89.
        if found.is_empty() {
            found.extend(Self::all().filter(|listed| listed.aliases.split_terminator('|').any(is_it)));
        }
        found.sort_by_key(Self::obscurity);
        found
    }

    /// Ranks the systems on one datum. EPSG's first block of codes holds the ones in use.
    pub fn obscurity(&self) -> u8 {
        2 * u8::from(self.is_deprecated) + u8::from(!matches!(self.code.parse(), Ok(4001..=4326)))
    }

    fn parse(line: &'static str) -> Self {
        let mut fields = line.split('\t');
        let mut next = || fields.next().unwrap_or_default();
        Self {
            code: next(),
            is_deprecated: !next().is_empty(),
            name: next(),
            datum_code: next(),
            datum: next(),
            ellipsoid_code: next(),
            ellipsoid: next(),
            semi_major: next(),
            inverse_flattening: next(),
            prime_meridian: next(),
            unit: next(),
            shift: next(),
            aliases: next(),
        }
    }
}

/// What all spellings of a datum's name share.
fn letters(name: &str) -> impl Iterator<Item = u8> {
    let name = name.strip_prefix("D_").unwrap_or(name);
    let name = name.strip_suffix("ensemble").unwrap_or(name);
    name.bytes().filter(|byte| byte.is_ascii_alphanumeric() || *byte == b'+').map(|byte| byte.to_ascii_lowercase())
}

/// A geographic or a projected system in the tables.
#[derive(Debug, Clone, Copy)]
pub(super) struct Listed {
    pub code: &'static str,
    pub is_deprecated: bool,
    name: &'static str,
    pub base: Geographic<'static>,
    /// The words of its PROJ string that are not about the datum or the unit. It is empty if PROJ has no such string.
    pub conversion: &'static str,
    pub unit: Unit,
    pub shift: &'static str,
    wkt: &'static str,
}

impl Listed {
    pub fn find(code: &str) -> Option<Self> {
        let code = row(SYNONYMS, code).and_then(|line| line.split('\t').nth(1)).unwrap_or(code);
        if let Some(base) = Geographic::find(code) {
            return Self::geographic(base);
        }
        let line = row(PROJECTED, code)?;
        Self::projected(line, Geographic::find(line.split('\t').nth(1)?)?)
    }

    /// A geographic system, and every projection of it.
    pub fn based_on(base: Geographic<'static>) -> impl Iterator<Item = Self> {
        let lines = PROJECTED.lines().filter(move |line| line.split('\t').nth(1) == Some(base.code));
        Self::geographic(base).into_iter().chain(lines.filter_map(move |line| Self::projected(line, base)))
    }

    pub fn geographic(base: Geographic<'static>) -> Option<Self> {
        let Geographic { code, is_deprecated, name, shift, .. } = base;
        let unit = Unit::Degrees(base.unit.parse().ok()?);
        Some(Self { code, is_deprecated, name, base, conversion: "+proj=longlat", unit, shift, wkt: "" })
    }

    fn projected(line: &'static str, base: Geographic<'static>) -> Option<Self> {
        let mut fields = line.split('\t');
        let [code, _, status, name, conversion, unit, shift, wkt] = [(); 8].map(|()| fields.next().unwrap_or_default());
        let shift = if shift.is_empty() { base.shift } else { shift };
        Some(Self {
            code,
            is_deprecated: !status.is_empty(),
            name,
            base,
            conversion,
            unit: Unit::Metres(unit.parse().ok()?),
            shift,
            wkt,
        })
    }

    pub fn name(&self) -> String {
        if self.name.starts_with('/') { format!("{} {}", self.base.name, self.name) } else { self.name.to_owned() }
    }

    pub fn epsg(&self) -> Option<u16> {
        self.code.parse().ok()
    }

    /// Its whole PROJ string.
    pub fn definition(&self) -> String {
        let Geographic { semi_major, inverse_flattening, prime_meridian, .. } = self.base;
        let mut words = vec![self.conversion.to_owned()];
        // Latitudes on a sphere are taken as they are, and never shifted.
        match (self.conversion.contains("+R="), inverse_flattening) {
            (true, _) => {}
            (false, "0") => words.push(format!("+R={semi_major}")),
            (false, _) => {
                words.push(format!("+a={semi_major} +rf={inverse_flattening}"));
                let is_shifted = !self.shift.is_empty() && !self.conversion.contains("+R_A");
                words.extend(is_shifted.then(|| format!("+towgs84={}", self.shift)));
            }
        }
        words.push(format!("+pm={prime_meridian}"));
        if let Unit::Metres(size) = self.unit {
            words.push(format!("+to_meter={size}"));
        }
        words.join(" ")
    }

    pub fn wkt(&self) -> Option<String> {
        if !self.wkt.is_empty() || self.conversion.is_empty() {
            return Some(self.wkt.to_owned()).filter(|wkt| !wkt.is_empty());
        }
        // As in GDAL, a listed datum carries no shift, so that the reader may choose a better one.
        let base = Geographic { shift: "", ..self.base };
        let spelled = wkt1::spell(&self.name(), self.code, &base, self.conversion, self.unit);
        Some(spelled.unwrap_or_else(|| wkt1::wrap(&base, &self.definition(), self.unit)))
    }

    /// The WKT of the same projection in another unit, as where a state plane in metres is used in feet.
    pub fn wkt_in(&self, metres: f64) -> String {
        let unit = Unit::Metres(metres);
        let spelled = wkt1::spell(&self.name(), "", &Geographic { shift: "", ..self.base }, self.conversion, unit);
        spelled.unwrap_or_else(|| wkt1::wrap(&self.base, &Self { unit, ..*self }.definition(), unit))
    }
}

/// The line that starts with a code, by binary search.
fn row(mut table: &'static str, code: &str) -> Option<&'static str> {
    loop {
        let start = table[..table.floor_char_boundary(table.len() / 2)].rfind('\n').map_or(0, |end| end + 1);
        let (line, after) = table[start..].split_once('\n')?;
        match line.split('\t').next()?.cmp(code) {
            Ordering::Less => table = after,
            Ordering::Equal => return Some(line.trim_end()),
            Ordering::Greater => table = &table[..start],
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_row_is_found_by_its_code() {
        for line in [GEOGRAPHIC, PROJECTED, SYNONYMS].into_iter().flat_map(|table| table.lines().skip(1)) {
            assert!(line.split('\t').next().and_then(Listed::find).is_some(), "{line}");
        }
        assert!(["", "0", "4326 ", "ESRI:4326", "ZZZ"].into_iter().all(|code| Listed::find(code).is_none()));
    }

    #[test]
    fn a_datums_own_name_wins_over_anothers_alias() {
        let names = ["NAD83", "D_North_American_1983", "ETRS89", "D_ETRS_1989", "WGS_1984", "D_South_American_1969"];
        assert_eq!(
            names.map(|name| Geographic::on_datum(name)[0].code),
            ["4269", "4269", "4258", "4258", "4326", "4618"]
        );
    }
}
