//! A number for each pair of places.

/// A square table, such as of least costs or of effective resistances.
#[cfg_attr(not(feature = "disk"), allow(dead_code))]
pub(crate) struct Matrix<'a> {
    /// Those of its rows, and of its columns.
    pub names: Vec<&'a str>,
    /// Row by row, and infinite where a pair is not joined.
    pub values: &'a [f64],
}
