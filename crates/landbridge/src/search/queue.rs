//! A priority queue for searches whose costs never fall: a radix heap (Ahuja, Mehlhorn, Orlin and Tarjan 1990).
//!
//! The bits of a non-negative `f64` sort as the number does. An entry is filed under the highest six-bit digit in
//! which its key differs from the last key taken. Taking from the lowest bucket files its entries again under lower
//! digits, so each moves at most eleven times, and two or three in practice.

const DIGIT_BITS: u32 = 6;
const DIGIT_VALUES: usize = 1 << DIGIT_BITS;
const DIGITS: usize = u64::BITS.div_ceil(DIGIT_BITS) as usize;

/// Items by rising key. Equal keys leave in the order that they came, so free moves spread breadth first.
#[derive(Debug, Clone, Default)]
pub(crate) struct Queue<T = u32> {
    /// The bits of the last key taken, and the items that have it, of which `taken` are gone.
    floor: u64,
    due: Vec<T>,
    taken: usize,
    /// For each digit and value, one more than its bucket's position in `buckets`, which grows on demand.
    slots: Vec<u16>,
    buckets: Vec<Vec<(u64, T)>>,
    /// Which values of each digit have entries, and which digits have any.
    values_used: [u64; DIGITS],
    digits_used: u32,
}

impl<T: Copy + Default> Queue<T> {
    pub(crate) fn new() -> Self {
        Self::default()
    }

    /// Empties the queue, lets keys start from 0 again, and keeps the memory.
    pub(crate) fn clear(&mut self) {
        if self.digits_used != 0 {
            self.buckets.iter_mut().for_each(Vec::clear);
        }
        self.due.clear();
        self.floor = 0;
        self.taken = 0;
        self.values_used = [0; DIGITS];
        self.digits_used = 0;
    }

    /// Adds an item. A key below the last one taken or peeked at, as rounding may give, counts as that one.
    #[inline]
    pub(crate) fn push(&mut self, key: f64, item: T) {
        debug_assert!(key >= 0.0);
        self.file(key.abs().to_bits(), item);
    }

    /// Takes an item with the least key.
    #[inline]
    pub(crate) fn pop(&mut self) -> Option<(f64, T)> {
        let key = self.peek()?;
        self.taken += 1;
        Some((key, self.due[self.taken - 1]))
    }

    /// Takes every item that now has the least key.
    #[inline]
    pub(crate) fn pop_all(&mut self) -> Option<(f64, &[T])> {
        let key = self.peek()?;
        Some((key, &self.due[std::mem::replace(&mut self.taken, self.due.len())..]))
    }

    /// The item that will be taken so many turns from now, if it has the present key.
    #[inline]
    pub(crate) fn soon(&self, turns: usize) -> Option<T> {
        self.due.get(self.taken + turns).copied()
    }

    /// The least key.
    #[inline]
    pub(crate) fn peek(&mut self) -> Option<f64> {
        (self.taken < self.due.len() || self.raise_floor()).then(|| f64::from_bits(self.floor))
    }

    /// No key is less than this. Unlike `peek`, it lets lesser keys still be added.
    #[inline]
    pub(crate) fn lower_bound(&self) -> f64 {
        if self.taken < self.due.len() {
            return f64::from_bits(self.floor);
        }
        self.values_used.get(self.digits_used.trailing_zeros() as usize).map_or(f64::INFINITY, |values| {
            let shift = self.digits_used.trailing_zeros() * DIGIT_BITS;
            f64::from_bits(self.floor & u64::MAX << shift << DIGIT_BITS | u64::from(values.trailing_zeros()) << shift)
        })
    }

    #[inline]
    fn file(&mut self, key: u64, item: T) {
        if key <= self.floor {
            return self.due.push(item);
        }
        let digit = (key ^ self.floor).ilog2() / DIGIT_BITS;
        let value = (key >> (digit * DIGIT_BITS)) as usize % DIGIT_VALUES;
        let slot = digit as usize * DIGIT_VALUES + value;
        let bucket = match self.slots.get(slot) {
            Some(&bucket @ 1..) => bucket,
            _ => self.add_bucket(slot),
        };
        self.buckets[usize::from(bucket) - 1].push((key, item));
        self.values_used[digit as usize] |= 1 << value;
        self.digits_used |= 1 << digit;
    }

    #[cold]
    fn add_bucket(&mut self, slot: usize) -> u16 {
        self.slots.resize(DIGITS * DIGIT_VALUES, 0);
        self.buckets.push(Vec::new());
        self.slots[slot] = self.buckets.len() as u16;
        self.slots[slot]
    }

    /// Makes the least key the floor, unless the queue is empty.
    fn raise_floor(&mut self) -> bool {
        self.due.clear();
        self.taken = 0;
        if self.digits_used == 0 {
            return false;
        }
        let digit = self.digits_used.trailing_zeros() as usize;
        let values = &mut self.values_used[digit];
        let bucket = usize::from(self.slots[digit * DIGIT_VALUES + values.trailing_zeros() as usize]) - 1;
        *values &= *values - 1;
        self.digits_used ^= u32::from(*values == 0) << digit;

        let mut entries = std::mem::take(&mut self.buckets[bucket]);
        self.floor = entries.iter().fold(u64::MAX, |least, &(key, _)| least.min(key));
        entries.iter().for_each(|&(key, item)| self.file(key, item));
        entries.clear();
        self.buckets[bucket] = entries;
        true
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn items_leave_by_key_and_then_by_arrival() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut queue = Queue::new();
        for scale in [1.0, 1e-9, 1e15, 0.37] {
            let mut sorted = BTreeSet::new();
            let mut floor = 0.0;
            for item in 0..3000u32 {
                let key = floor + scale * if item % 3 == 0 { rng.f64() } else { f64::from(rng.u8(..4)) };
                queue.push(key, item);
                sorted.insert((key.to_bits(), item));
                while rng.u8(..5) < 2 {
                    let expected = sorted.pop_first().map(|(key, item)| (f64::from_bits(key), item));
                    assert_eq!(queue.pop(), expected);
                    floor = expected.map_or(floor, |(key, _)| key);
                }
            }
            queue.clear();
            assert_eq!(queue.pop(), None);
        }
    }

    #[test]
    fn the_lower_bound_lies_between_the_last_key_and_the_next() {
        let mut queue = Queue::new();
        [1.0, 1.0, 1.25, 700.3].into_iter().for_each(|key| queue.push(key, 0));
        let mut bounds = Vec::new();
        while queue.pop().is_some() {
            bounds.push(queue.lower_bound());
        }
        assert_eq!(bounds, [1.0, 1.25, 2.0, f64::INFINITY]);
    }

    #[test]
    fn a_key_below_the_floor_counts_as_the_floor() {
        let mut queue = Queue::new();
        queue.push(-0.0, 1);
        queue.push(2.0, 2);
        assert_eq!([queue.pop(), queue.pop()], [Some((0.0, 1)), Some((2.0, 2))]);
        queue.push(1.5, 3);
        assert_eq!(queue.pop(), Some((2.0, 3)));
    }
}
