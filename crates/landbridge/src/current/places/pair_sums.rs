//! Sums the current of all pairs, resistor by resistor, without making each pair's run.
//!
//! A pair's drop across a resistor is the difference of its two places' drops. Once those are sorted, the sum of all
//! their differences is a weighted sum, so `k` places take about `k log² k` steps and not `k²`. A sorting network
//! does that for many resistors at once, with no branches.

use std::sync::atomic::{AtomicUsize, Ordering};

use crate::current::network::Network;
use crate::grid::{simd, zeroed};
use crate::{Control, Result};

/// The resistors that are sorted together.
const WIDTH: usize = 32;

/// Adds to each node half of what its resistors carry, summed over the differences of each two `runs`.
pub(super) fn add_pair_sums(network: &Network, runs: &[&[f64]], sum: &mut [f64], control: &Control) -> Result<()> {
    let layout = network.layout;
    let comparisons = sorting_network(runs.len());
    let mut carried: Vec<f64> = zeroed(layout.slots());
    let done = AtomicUsize::new(0);
    for (steps, offset) in network.steps.iter().zip(layout.offsets()) {
        let parts = layout.for_inner(&mut carried, |slots, carried| {
            control.advance("mapping", done.fetch_add(slots.len(), Ordering::Relaxed), 4 * layout.slots())?;
            let mut drops = vec![[0.0; WIDTH]; runs.len()];
            simd::dispatch(
                #[inline(always)]
                || {
                    for (first, carried) in slots.step_by(WIDTH).zip(carried.chunks_mut(WIDTH)) {
                        let steps = &steps[first..][..carried.len()];
                        if steps.iter().all(|&conductance| conductance == 0.0) {
                            carried.fill(0.0);
                            continue;
                        }
                        for (drops, volts) in drops.iter_mut().zip(runs) {
                            let ends = volts[first..][..steps.len()].iter().zip(&volts[first + offset..]);
                            drops.iter_mut().zip(ends).for_each(|(drop, (here, there))| *drop = here - there);
                        }
                        let sums = sums_of_differences(&mut drops, &comparisons);
                        carried.iter_mut().zip(steps).zip(sums).for_each(|((to, step), sum)| *to = step * sum);
                    }
                },
            );
            Ok(())
        });
        parts.into_iter().collect::<Result<()>>()?;
        layout.for_inner(sum, |slots, sum| {
            let ends = carried[slots.clone()].iter().zip(&carried[slots.start - offset..]);
            sum.iter_mut().zip(ends).for_each(|(sum, (ahead, behind))| *sum += 0.5 * (ahead + behind));
        });
    }
    let mut drops = vec![[0.0; WIDTH]; runs.len()];
    for links in network.hubs.links.chunks(WIDTH) {
        control.check()?;
        for (drops, volts) in drops.iter_mut().zip(runs) {
            drops
                .iter_mut()
                .zip(links)
                .for_each(|(drop, link)| *drop = volts[link.from as usize] - volts[link.to as usize]);
        }
        let sums = sums_of_differences(&mut drops, &comparisons);
        links.iter().zip(sums).for_each(|(link, drops)| sum[link.from as usize] += 0.5 * link.conductance * drops);
    }
    Ok(())
}

/// For each lane, the sum of the distances between each two of its values.
#[inline(always)]
fn sums_of_differences(values: &mut [[f64; WIDTH]], comparisons: &[(u32, u32)]) -> [f64; WIDTH] {
    for &(low, high) in comparisons {
        let (before, after) = values.split_at_mut(high as usize);
        for (a, b) in before[low as usize].iter_mut().zip(&mut after[0]) {
            (*a, *b) = (if *a < *b { *a } else { *b }, if *a > *b { *a } else { *b });
        }
    }
    let mut sums = [0.0; WIDTH];
    for (below, pair) in (1..).zip(values.windows(2)) {
        // So many pairs span this gap.
        let pairs = (below * (values.len() - below)) as f64;
        for lane in 0..WIDTH {
            sums[lane] += pairs * (pair[1][lane] - pair[0][lane]);
        }
    }
    sums
}

/// The comparisons of Batcher's odd-even merge sort.
fn sorting_network(count: usize) -> Vec<(u32, u32)> {
    let mut comparisons = Vec::new();
    for merged in (0..).map(|level| 1 << level).take_while(|&merged| merged < count) {
        for gap in std::iter::successors(Some(merged), |&gap| (gap > 1).then_some(gap / 2)) {
            for start in (gap % merged..count - gap).step_by(2 * gap) {
                let lows = start..(start + gap).min(count - gap);
                let lows = lows.filter(|low| low / (2 * merged) == (low + gap) / (2 * merged));
                comparisons.extend(lows.map(|low| (low as u32, (low + gap) as u32)));
            }
        }
    }
    comparisons
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sorted_sum_is_that_of_every_difference() {
        let rng = &mut fastrand::Rng::with_seed(1);
        for count in 1..70 {
            let values: Vec<[f64; WIDTH]> = (0..count).map(|_| [(); WIDTH].map(|()| rng.i8(..).into())).collect();
            let plain = |lane: usize| {
                values.iter().flat_map(|a| values.iter().map(move |b| (a[lane] - b[lane]).abs() / 2.0)).sum::<f64>()
            };
            assert_eq!(sums_of_differences(&mut values.clone(), &sorting_network(count)), std::array::from_fn(plain));
        }
    }
}
