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
