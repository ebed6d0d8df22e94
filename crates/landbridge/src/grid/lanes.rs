//! Straight runs over open ground, many cells at a time.

use std::ops::Range;

use super::{Mask, Shape, transposed};

/// Bits that one unaligned read is sure to give.
const WINDOW: usize = 56;

/// The rows, or the columns, of a grid as one string of bits, inside a frame of barriers.
#[derive(Debug)]
pub(crate) struct Lanes {
    /// Bits from one lane to the next.
    pitch: usize,
    open: Vec<u64>,
    /// Where a run must stop, going up the bits and going down: at a barrier, or just past one in a lane beside it.
    stops: [Vec<u64>; 2],
}

impl Lanes {
    pub(crate) fn bytes(shape: Shape) -> u64 {
        let (rows, cols) = (shape.rows() as u64, shape.cols() as u64);
        3 * ((rows + 3) * (cols + 64) + (cols + 3) * (rows + 64)) / 8
    }

    pub(crate) fn rows(barriers: &Mask) -> Self {
        let shape = barriers.shape();
        let stride = shape.cols() / 64 + 1;
        let mut open = vec![0; (shape.rows() + 3) * stride];
        for (row, lane) in open[2 * stride..].chunks_exact_mut(stride).take(shape.rows()).enumerate() {
            lane.fill(!0);
            lane[stride - 1] = (1 << (shape.cols() % 64)) - 1;
            lane.iter_mut().zip(barriers.row(row)).for_each(|(open, blocked)| *open &= !blocked);
        }
        Self::new(open, stride)
    }

    pub(crate) fn columns(shape: Shape, rows: &Self) -> Self {
        let stride = shape.rows() / 64 + 1;
        let mut open = vec![0; (shape.cols() + 3) * stride];
        for top in (0..shape.rows()).step_by(64) {
            for left in (0..shape.cols()).step_by(64) {
                let mut block = [0; 64];
                for (word, row) in block.iter_mut().zip(top..shape.rows()) {
                    *word = rows.open[rows.position(row, left) / 64];
                }
                for (word, col) in transposed(block).into_iter().zip(left..shape.cols()) {
                    open[(col + 2) * stride + top / 64] = word;
                }
            }
        }
        Self::new(open, stride)
    }

    fn new(open: Vec<u64>, stride: usize) -> Self {
        let stops = [vec![!0; open.len() + 1], vec![!0; open.len() + 1]];
        let mut lanes = Self { pitch: 64 * stride, open, stops };
        lanes.find_stops(0..usize::MAX);
        lanes
    }

    /// In some words, but for those of the frame.
    #[inline(always)]
    fn find_stops(&mut self, words: Range<usize>) {
        let (open, stride) = (&self.open, self.pitch / 64);
        for at in words.start.max(2 * stride)..words.end.min(open.len() - stride) {
            let (mut up, mut down) = (!open[at], !open[at]);
            for beside in [at - stride, at + stride] {
                up |= open[beside] & !(open[beside] << 1 | open[beside - 1] >> 63);
                down |= open[beside] & !(open[beside] >> 1 | open.get(beside + 1).unwrap_or(&0) << 63);
            }
            self.stops[0][at] = up.to_le();
            self.stops[1][at] = down.to_le();
        }
    }

    /// Opens a cell that was a barrier, or closes one that was not.
    pub(crate) fn toggle(&mut self, lane: usize, along: usize) {
        let position = self.position(lane, along);
        self.open[position / 64] ^= 1 << (position % 64);
        for beside in [position - self.pitch, position, position + self.pitch] {
            self.find_stops((beside - 1) / 64..(beside + 1) / 64 + 1);
        }
    }

    /// Either may have wrapped to -1, which lies in the frame.
    #[inline(always)]
    pub(crate) fn position(&self, lane: usize, along: usize) -> usize {
        (lane.wrapping_add(2) * self.pitch).wrapping_add(along)
    }

    #[inline(always)]
    pub(crate) fn is_open(&self, position: usize) -> bool {
        self.open[position / 64] >> (position % 64) & 1 != 0
    }

    /// The steps from a position to the next stop, up the bits or down.
    #[inline(always)]
    pub(crate) fn run(&self, from: usize, up: bool) -> usize {
        let bytes: &[u8] = bytemuck::cast_slice(&self.stops[usize::from(!up)]);
        let read = |byte: usize| u64::from_le_bytes(bytes[byte..byte + 8].try_into().expect("eight bytes"));
        let mut steps = 1;
        loop {
            let clear = if up {
                let at = from + steps;
                (read(at / 8) >> (at % 8)).trailing_zeros()
            } else {
                let at = from - steps;
                (read(at / 8 - 7) << (7 - at % 8)).leading_zeros()
            } as usize;
            if clear < WINDOW {
                return steps + clear;
            }
            steps += WINDOW;
        }
    }
}
