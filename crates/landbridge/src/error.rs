//! What can go wrong, in words for the person who supplied the input.

/// The result of anything in this crate that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a question was not answered. A question that has no solution is not an error.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The grid, an option or a place is wrong. The text names the cause.
    #[error("{0}")]
    Input(String),
    /// The job would pass the memory budget of its [`Control`](crate::Control).
    #[error("this needs about {} of memory, and the budget is {} (--max-memory)", in_units(*needed), in_units(*budget))]
    Memory {
        /// Bytes that the job would take.
        needed: u64,
        /// Bytes allowed.
        budget: u64,
    },
    /// The job was cancelled before it had an answer.
    #[error("interrupted")]
    Cancelled,
}

/// Returns an [`Error::Input`] with a formatted message.
macro_rules! refuse {
    ($($message:tt)*) => { return Err($crate::Error::Input(format!($($message)*))) };
}
pub(crate) use refuse;

fn in_units(bytes: u64) -> String {
    match [(1u64 << 30, "GiB"), (1 << 20, "MiB"), (1 << 10, "KiB")].into_iter().find(|&(unit, _)| bytes >= unit) {
        Some((unit, name)) => format!("{:.1} {name}", bytes as f64 / unit as f64),
        None => format!("{bytes} B"),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn no_amount_is_rounded_to_nothing() {
        assert_eq!([2, 1536, 3 << 20, 5 << 30].map(super::in_units), ["2 B", "1.5 KiB", "3.0 MiB", "5.0 GiB"]);
    }
}
