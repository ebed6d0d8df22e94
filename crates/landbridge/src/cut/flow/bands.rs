//! Sharing the pushes between threads, by bands of rows (Delong and Boykov 2008).
//!
//! A turn touches only the rows above and below its site. So bands run side by side, while the sites in their outer rows
//! wait. The seams then move a little, which lets those in. Bands depend on the grid alone, so the flow does too.

use std::sync::atomic::Ordering;

use super::amount::Amount;
use super::push::Band;
use super::{Network, Progress};
use crate::Result;
use crate::control::BATCH;
use crate::cut::lattice::Site;
use crate::grid::strips;

const LEAST_ROWS: usize = if cfg!(test) { 4 } else { 64 };
const MOST_BANDS: usize = 16;
/// Enough to take a seam's two rows away from it.
const ROWS_SHIFTED: usize = 2;
/// Each waiting site has so many turns before the seams move.
const PASSES: usize = if cfg!(test) { 3 } else { 16 };
/// Successive turns are far apart in memory, so each is fetched this many turns early.
const TURNS_AHEAD: usize = 6;

impl<A: Amount, const N: usize> Network<A, N> {
    /// Pushes until no excess can move, or nodes have been raised so many times.
    pub(super) fn push(&mut self, mut raises_left: usize, progress: &Progress) -> Result<()> {
        while raises_left > 0 && !self.active.is_empty() {
            self.is_shifted = !self.is_shifted;
            let outcomes = strips::map(self.bands(), |(first, mut band)| {
                band.run(raises_left, progress)?;
                band.active.iter_mut().for_each(|site| *site += first);
                Ok((band.active, band.raises))
            });
            for (active, raises) in outcomes.into_iter().collect::<Result<Vec<_>>>()? {
                self.active.extend(active);
                raises_left = raises_left.saturating_sub(raises);
            }
        }
        Ok(())
    }

    /// Deals the waiting sites out to their bands. Gives each band that has any, and its first site.
    fn bands(&mut self) -> Vec<(Site, Band<'_, A, N>)> {
        let (lattice, sites) = (self.lattice, self.lattice.sites());
        let length = (sites / lattice.width).div_ceil(MOST_BANDS).max(LEAST_ROWS) * lattice.width;
        let shift = if self.is_shifted { ROWS_SHIFTED * lattice.width } else { 0 };
        let mut firsts = Vec::from_iter(std::iter::once(0).chain((length + shift..sites).step_by(length)));
        let mut waiting = vec![Vec::new(); firsts.len()];
        for site in self.active.drain(..) {
            let band = (site.saturating_sub(shift as Site) / length as Site) as usize;
            waiting[band].push(site - firsts[band] as Site);
        }
        firsts.push(sites);
        let lengths = Vec::from_iter(firsts.array_windows().map(|[first, end]| end - first));
        let arrays = strips::split(&mut self.heights, &lengths)
            .zip(strips::split(&mut self.signs, &lengths))
            .zip(strips::split(&mut self.stores, &lengths));
        let bands = arrays.zip(waiting).map(|(((heights, signs), stores), active)| Band {
            lattice,
            heights,
            signs,
            stores,
            active,
            raises: 0,
        });
        firsts.into_iter().map(|first| first as Site).zip(bands).filter(|(_, band)| !band.active.is_empty()).collect()
    }
}

impl<A: Amount, const N: usize> Band<'_, A, N> {
    fn run(&mut self, most_raises: usize, progress: &Progress) -> Result<()> {
        let inner_rows = self.lattice.width..self.signs.len() - self.lattice.width;
        let (mut pass, mut at_seams) = (Vec::new(), Vec::new());
        for _ in 0..PASSES {
            std::mem::swap(&mut pass, &mut self.active);
            for batch in pass.chunks(BATCH) {
                for (at, &site) in batch.iter().enumerate() {
                    batch.get(at + TURNS_AHEAD).into_iter().for_each(|&soon| self.prefetch_for_a_turn(soon));
                    if inner_rows.contains(&(site as usize)) { self.discharge(site) } else { at_seams.push(site) }
                }
                let turns = progress.turns.fetch_add(batch.len(), Ordering::Relaxed);
                if (turns + batch.len()) / BATCH > turns / BATCH {
                    progress.report()?;
                }
            }
            pass.clear();
            if self.raises >= most_raises {
                break;
            }
        }
        self.active.append(&mut at_seams);
        Ok(())
    }
}
