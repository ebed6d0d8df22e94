//! What a circuit answers. Maps come row by row, with NaN on cells that are not nodes.

/// The answer of [`Circuit::pair`](super::Circuit::pair).
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct PairCurrent {
    /// The effective resistance between the places, if they are joined.
    pub resistance: Option<f64>,
    /// Each cell's current.
    pub current: Vec<f64>,
    /// Each cell's voltage: 0 at the second place, and NaN where not joined to it.
    pub voltage: Vec<f64>,
    /// The relative residual of the solve.
    pub residual: f64,
}

/// The answer of [`Circuit::places`](super::Circuit::places).
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct PlacesCurrent {
    /// For pairs, a square table, row by row; for one-to-all, one for each place; for all-to-one, none.
    /// Infinity stands for places that are not joined.
    pub resistances: Vec<f64>,
    /// Each cell's current, summed over all runs, if it was asked for.
    pub current: Option<Vec<f64>>,
    /// Each cell's greatest current in any run, if it was asked for.
    pub maximum: Option<Vec<f64>>,
    /// The worst relative residual of any solve.
    pub residual: f64,
}

/// One run of [`Circuit::places_each`](super::Circuit::places_each).
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct CurrentRun {
    /// The position of the run's own place. Of a pair it is the earlier, which is at 0 volts.
    pub place: usize,
    /// The position of a pair's later place.
    pub other: Option<usize>,
    /// Each cell's current.
    pub current: Vec<f64>,
    /// Each cell's voltage, with NaN where it is not joined to a ground.
    pub voltage: Vec<f64>,
}

/// The answer of [`Circuit::drain`](super::Circuit::drain).
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct DrainedCurrent {
    /// The sum of the amperes that flow to the ground, less those put straight into it.
    pub amperes: f64,
    /// Each cell's current.
    pub current: Vec<f64>,
    /// Each cell's voltage, with NaN where it is not joined to a ground.
    pub voltage: Vec<f64>,
    /// The relative residual of the solve.
    pub residual: f64,
}

/// The answer of [`Circuit::windows`](super::Circuit::windows).
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct WindowCurrent {
    /// The number of windows.
    pub windows: usize,
    /// Each cell's current, summed over the windows.
    pub current: Vec<f64>,
    /// The flow potential, if it was asked for: the same sum over whole squares of cost 1.
    pub potential: Option<Vec<f64>>,
    /// The worst relative residual of any solve.
    pub residual: f64,
}

impl WindowCurrent {
    /// The current over the potential, or 0 where that is 0.
    pub fn normalised(&self) -> Option<Vec<f64>> {
        let share = |(&current, &potential): (&f64, &f64)| if potential == 0.0 { 0.0 } else { current / potential };
        Some(self.current.iter().zip(self.potential.as_ref()?).map(share).collect())
    }
}
