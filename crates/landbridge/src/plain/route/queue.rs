//! The two queues that a textbook search takes its cells from.

use std::collections::{BTreeSet, VecDeque};

use crate::grid::Cell;

/// Cells in the order of their cost.
pub(super) enum Queue {
    /// It stays in order only if each move costs 0 or 1.
    Deque(VecDeque<(Cell, f64)>),
    /// Costs are not negative, so their bits sort as they do.
    Priority(BTreeSet<(u64, Cell)>),
}

impl Queue {
    /// Adds a cell that was reached by a move of this `price`.
    pub fn push(&mut self, cell: Cell, cost: f64, price: f64) {
        match self {
            Self::Deque(deque) if price == 0.0 => deque.push_front((cell, cost)),
            Self::Deque(deque) => deque.push_back((cell, cost)),
            Self::Priority(set) => _ = set.insert((cost.to_bits(), cell)),
        }
    }

    pub fn pop(&mut self) -> Option<(Cell, f64)> {
        match self {
            Self::Deque(deque) => deque.pop_front(),
            Self::Priority(set) => set.pop_first().map(|(bits, cell)| (cell, f64::from_bits(bits))),
        }
    }

    pub fn remove(&mut self, cell: Cell, cost: f64) {
        match self {
            Self::Deque(deque) => deque.retain(|&(other, _)| other != cell),
            Self::Priority(set) => _ = set.remove(&(cost.to_bits(), cell)),
        }
    }

    pub fn len(&self) -> usize {
        match self {
            Self::Deque(deque) => deque.len(),
            Self::Priority(set) => set.len(),
        }
    }

    /// At most `count` cells, from the front.
    pub fn first(&self, count: usize) -> Vec<(Cell, f64)> {
        match self {
            Self::Deque(deque) => deque.iter().copied().take(count).collect(),
            Self::Priority(set) => set.iter().map(|&(bits, cell)| (cell, f64::from_bits(bits))).take(count).collect(),
        }
    }
}
