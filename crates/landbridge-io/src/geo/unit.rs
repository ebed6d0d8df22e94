//! The unit of a coordinate system.

/// What one unit of a system's coordinates measures.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Unit {
    Metres(f64),
    Degrees(f64),
}

impl Unit {
    /// Whether only the digits that files give differ.
    pub(super) fn is_near(self, other: Self) -> bool {
        match (self, other) {
            (Self::Metres(a), Self::Metres(b)) | (Self::Degrees(a), Self::Degrees(b)) => (a / b - 1.0).abs() < 1e-9,
            _ => false,
        }
    }

    /// Files give the degree to 15 digits or so; it is taken as exact.
    pub(super) fn from_radians(size: f64) -> Self {
        let degrees = size.to_degrees();
        Self::Degrees(if (degrees - 1.0).abs() < 1e-7 { 1.0 } else { degrees })
    }
}

/// The length of a unit, by its EPSG code: the metre, and the feet, yards, chains, links and miles of surveys.
pub(super) fn metres_in(code: u16) -> Option<f64> {
    Some(match code {
        9001 => 1.0,
        9003 => 1200.0 / 3937.0,
        9030 => 1852.0,
        9036 => 1000.0,
        9002 => 0.304_8,
        9005 => 0.304_797_265_4,
        9031 => 1.000_013_596_5,
        9037 => 0.914_391_796_2,
        9039 => 0.201_166_195_164,
        9040 => 0.914_398_414_616,
        9041 => 0.304_799_471_539,
        9042 => 20.116_765_121_6,
        9084 => 0.914_398_530_744,
        9093 => 1609.344,
        9094 => 0.304_799_710_182,
        9096 => 0.914_4,
        9097 => 20.116_8,
        9098 => 0.201_168,
        _ => return None,
    })
}
