//! Well-known text as a tree, for the few facts that a PROJ string does not carry: names, codes and units.

use proj4wkt::parser::{Attribute, Processor, parse};

use super::Unit;

/// The parser recurses. Real definitions nest about eight deep.
const MAX_DEPTH: usize = 24;

/// `KEYWORD[words..., children...]`.
pub(super) struct Node<'a> {
    keyword: &'a str,
    words: Vec<&'a str>,
    children: Vec<Node<'a>>,
}

/// The first bracketed definition, without the vertical system that ArcGIS may append.
pub(super) fn first_definition(text: &str) -> Option<&str> {
    let mut depth = 0;
    let mut quoted = false;
    for (at, byte) in text.bytes().enumerate() {
        match byte {
            b'"' => quoted = !quoted,
            b'[' if !quoted && depth == MAX_DEPTH => return None,
            b'[' if !quoted => depth += 1,
            b']' if !quoted && depth <= 1 => return Some(&text[..=at]),
            b']' if !quoted => depth -= 1,
            _ => {}
        }
    }
    None
}

impl<'a> Node<'a> {
    pub(super) fn parse(text: &'a str) -> Option<Self> {
        parse(text, &Builder).ok()
    }

    /// The horizontal system's part of the text that this was parsed from. It leaves out the vertical part of a compound
    /// system, and the transformation of a bound one.
    pub(super) fn horizontal_text(&self, text: &'a str) -> Option<&'a str> {
        if self.is(&["COMPD_CS", "COMPOUNDCRS", "BOUNDCRS", "SOURCECRS"]) {
            return self.children.first()?.horizontal_text(text);
        }
        first_definition(&text[crate::text::offset(text, self.keyword)..])
    }

    pub(super) fn is_first_version(&self) -> bool {
        self.is(&["PROJCS", "GEOGCS", "LOCAL_CS"])
    }

    pub(super) fn name(&self) -> &'a str {
        self.words.first().copied().unwrap_or_default()
    }

    /// The code that it cites, as the registry spells codes.
    pub(super) fn code(&self) -> Option<String> {
        self.children.iter().filter(|id| id.is(&["AUTHORITY", "ID"])).find_map(|id| {
            let number = id.words.get(1)?.parse::<u32>().ok()?;
            match id.name().to_ascii_uppercase().as_str() {
                "EPSG" => Some(number.to_string()),
                "ESRI" => Some(format!("ESRI:{number}")),
                _ => None,
            }
        })
    }

    /// The geographic system under a projected one.
    pub(super) fn base(&self) -> Option<&Self> {
        self.child(&["GEOGCS", "BASEGEOGCRS", "BASEGEODCRS"])
    }

    /// In metres.
    pub(super) fn semi_major(&self) -> Option<f64> {
        let ellipsoid = self.find(&["SPHEROID", "ELLIPSOID"])?;
        Some(ellipsoid.number()? * ellipsoid.child(&["LENGTHUNIT"]).map_or(Some(1.0), Node::number)?)
    }

    /// As it is written.
    pub(super) fn prime_meridian(&self) -> Option<f64> {
        self.find(&["PRIMEM"])?.number()
    }

    /// The PROJ string that GDAL adds where WKT cannot spell a system.
    pub(super) fn extension(&self) -> Option<&'a str> {
        let extension = self.child(&["EXTENSION"]).filter(|extension| extension.name() == "PROJ4")?;
        extension.words.get(1).copied()
    }

    /// The datum shift that the text itself gives, as the numbers of `+towgs84`.
    pub(super) fn shift(&self) -> Option<String> {
        if let Some(shift) = self.find(&["TOWGS84"]) {
            return matches!(shift.words.len(), 3 | 7).then(|| shift.words.join(","));
        }
        let bound = self.find(&["ABRIDGEDTRANSFORMATION"])?;
        let sense =
            if bound.child(&["METHOD"])?.name().to_lowercase().contains("coordinate frame") { -1.0 } else { 1.0 };
        let parameters = bound.children.iter().filter(|child| child.is(&["PARAMETER"]));
        match parameters.map(Node::number).collect::<Option<Vec<f64>>>()?[..] {
            [x, y, z] => Some(format!("{x},{y},{z}")),
            [x, y, z, about_x, about_y, about_z, scale] => {
                let [about_x, about_y, about_z] = [about_x, about_y, about_z].map(|turn| turn * sense);
                Some(format!("{x},{y},{z},{about_x},{about_y},{about_z},{:.6}", (scale - 1.0) * 1e6))
            }
            _ => None,
        }
    }

    pub(super) fn datum(&self) -> Option<&'a str> {
        self.find(&["DATUM", "ENSEMBLE"]).map(Node::name)
    }

    /// The unit of the system's own coordinates.
    pub(super) fn unit(&self) -> Option<Unit> {
        const UNITS: &[&str] = &["UNIT", "LENGTHUNIT", "ANGLEUNIT"];
        let unit = self.child(UNITS).or_else(|| self.child(&["AXIS"])?.child(UNITS))?;
        let size = unit.number().filter(|size| size.is_normal() && *size > 0.0)?;
        let angular = self.is(&["GEOGCS", "GEOGCRS"]) || unit.is(&["ANGLEUNIT"]);
        Some(if angular { Unit::from_radians(size) } else { Unit::Metres(size) })
    }

    /// The number after the name.
    fn number(&self) -> Option<f64> {
        self.words.get(1)?.parse().ok()
    }

    fn is(&self, keywords: &[&str]) -> bool {
        keywords.iter().any(|keyword| keyword.eq_ignore_ascii_case(self.keyword))
    }

    fn child(&self, keywords: &[&str]) -> Option<&Self> {
        self.children.iter().find(|child| child.is(keywords))
    }

    fn find(&self, keywords: &[&str]) -> Option<&Self> {
        self.child(keywords).or_else(|| self.children.iter().find_map(|child| child.find(keywords)))
    }
}

struct Builder;

impl<'a> Processor<'a> for Builder {
    type Err = std::io::Error;
    type Output = Node<'a>;

    fn process<I>(&self, keyword: &'a str, _depth: usize, attributes: I) -> std::io::Result<Node<'a>>
    where
        I: Iterator<Item = Attribute<'a, Node<'a>>>,
    {
        let mut node = Node { keyword, words: Vec::new(), children: Vec::new() };
        for attribute in attributes {
            match attribute {
                Attribute::Keyword(_, child) => node.children.push(child),
                Attribute::Quoted(word) | Attribute::Number(word) | Attribute::Label(word) => node.words.push(word),
            }
        }
        Ok(node)
    }
}
