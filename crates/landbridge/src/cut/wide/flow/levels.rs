//! Exact levels, by a breadth-first search back from the sink.

use super::{DEAD, Network, PLANES};
use crate::Result;
use crate::control::BATCH;
use crate::cut::wide::window::runs_of;
use crate::grid::{Cell, ones};

impl Network<'_> {
    /// Returns how many ways out can still reach the sink. The other nodes are dead for good.
    pub(super) fn measure_levels(&mut self, report: impl Fn() -> Result<()>) -> Result<usize> {
        let Self { sides, shape, .. } = *self;
        let stride = sides.land.stride();
        let (mut unseen_in, mut unseen_out) = (self.live_in.clone(), self.live_out.clone());
        self.planes.iter_mut().for_each(|plane| plane.words_mut().fill(0));
        self.inflows.list_by_source();
        // The ways in of one level, and the words that hold any. Whole runs of them share the work on a window.
        let mut front = sides.places[1].clone();
        let mut words = Vec::from_iter((0..front.words().len()).filter(|&at| front.words()[at] != 0));
        let mut ways_out = Vec::new();
        let (mut level, mut live, mut reported) = (0, 0, 0);
        while !words.is_empty() {
            level += 1;
            for at in words.drain(..) {
                for run in runs_of(at / stride, at % stride, std::mem::take(&mut front.words_mut()[at])) {
                    sides.window.take(run, &mut unseen_out, |row, at, found| ways_out.push((row, at, found)));
                }
            }
            let mut reach = |way_in: Cell| {
                if unseen_in.contains(way_in) {
                    unseen_in.remove(way_in);
                    let at = way_in.row * stride + way_in.col / 64;
                    words.extend((front.words()[at] == 0).then_some(at));
                    front.insert(way_in);
                    self.planes[level as usize % PLANES].insert(way_in);
                    self.levels_in[shape.index(way_in)] = level;
                }
            };
            for (row, at, found) in ways_out.drain(..) {
                for cell in ones(found).map(|bit| Cell::new(row, at * 64 + bit)) {
                    let index = shape.index(cell);
                    self.levels_out[index] = level;
                    if self.room[index] > 0.0 {
                        reach(cell);
                    }
                    self.inflows.targets(index as u32).for_each(|to| reach(shape.cell(to as usize)));
                }
                live += found.count_ones() as usize;
            }
            if live - reported >= BATCH {
                reported = live;
                report()?;
            }
        }
        for (live, unseen, levels) in [
            (&mut self.live_in, unseen_in, &mut self.levels_in),
            (&mut self.live_out, unseen_out, &mut self.levels_out),
        ] {
            unseen.cells().for_each(|cell| levels[shape.index(cell)] = DEAD);
            live.combine(&unseen, |live, unseen| live & !unseen);
        }
        Ok(live)
    }
}
