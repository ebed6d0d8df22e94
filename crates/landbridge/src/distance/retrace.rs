//! The way back down a surface, for a route that crosses tiles.
//!
//! A step lies on a cheapest path exactly when its cost is the whole gap between its ends. A search backward along such
//! steps, fewest first, finds the shortest of the cheapest paths, however wide the free ground that they cross.

use crate::Control;
use crate::control::BATCH;
use crate::error::{Result, refuse};
use crate::grid::{Cell, filled, zeroed};
use crate::search::{Queue, Travel};
use crate::terrain::Terrain;

/// The answer of [`retrace`], row by row.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Trail {
    /// The fewest steps to go, a knight's move being two; infinity where no cheapest path to a seed passes.
    pub steps: Vec<f64>,
    /// The seed that those steps lead to, numbered from 1, or 0.
    pub seed: Vec<u32>,
}

/// Finds the cells that lie on the cheapest paths to some seeds, given the surface that [`relax`](crate::relax) made.
///
/// Each seed is a cell and the steps that remain beyond it. Jumps are not followed. Time is linear in the cells, and
/// the answer takes 12 bytes for each.
///
/// ```
/// use landbridge::{Control, Grid, Terrain, retrace};
///
/// let water = Grid::from_rows(&[[0, 0, 0]])?;
/// let trail = retrace(&Terrain::new(&water)?, &[1.0, 2.0, 3.0], &[((0, 1).into(), 7.0)], &Control::default())?;
/// assert_eq!((trail.steps, trail.seed), (vec![8.0, 7.0, f64::INFINITY], vec![1, 1, 0]));
/// # Ok::<(), landbridge::Error>(())
/// ```
pub fn retrace(terrain: &Terrain, surface: &[f64], seeds: &[(Cell, f64)], control: &Control) -> Result<Trail> {
    let shape = terrain.shape();
    if surface.len() != shape.size() {
        refuse!("the surface has {} cells, but the grid has {shape}", surface.len());
    }
    control.reserve(12 * shape.size() as u64 + Travel::bytes(terrain))?;
    let travel = Travel::new(terrain, control)?;
    let mut trail = Trail { steps: filled(shape.size(), f64::INFINITY), seed: zeroed(shape.size()) };
    let mut queue = Queue::<u32>::new();
    let offer = |trail: &mut Trail, queue: &mut Queue, index: usize, steps: f64, seed: u32| {
        if steps < trail.steps[index] {
            trail.steps[index] = steps;
            trail.seed[index] = seed;
            queue.push(steps, index as u32);
        }
    };
    for (&(cell, steps), seed) in seeds.iter().zip(1..) {
        if !(shape.contains(cell) && surface[shape.index(cell)].is_finite() && steps >= 0.0) {
            refuse!("the seed at {cell} with {steps} steps must be a reached cell, with 0 steps or more");
        }
        offer(&mut trail, &mut queue, shape.index(cell), steps, seed);
    }
    let mut taken = 0usize;
    while let Some((steps, index)) = queue.pop() {
        if taken.is_multiple_of(BATCH) {
            control.advance("retracing", taken, shape.size())?;
        }
        taken += 1;
        let cell = shape.cell(index as usize);
        let total = surface[index as usize];
        let seed = trail.seed[index as usize];
        let costs_no_more = |_: &Trail, before| surface[shape.index(before)] <= total;
        travel.for_each_step_into(cell, &mut trail, costs_no_more, |trail, before, cost| {
            if surface[shape.index(before)] + cost == total {
                let length = if cell.span(before) == 3 { 2.0 } else { 1.0 };
                offer(trail, &mut queue, shape.index(before), steps + length, seed);
            }
        });
    }
    Ok(trail)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{drawn, grid_of, on_every_backend, random_cell, random_shape};
    use crate::{DistanceOptions, Metric, Neighbours, distance, plain};

    #[test]
    fn the_start_is_as_many_steps_away_as_the_plain_route_has() {
        let control = Control::default();
        on_every_backend(|rng| {
            for neighbours in [Neighbours::Four, Neighbours::Eight].repeat(20) {
                let shape = random_shape(rng, 9);
                let grid = grid_of(shape, |_| rng.i8(-1..4));
                let terrain =
                    Terrain::builder(&grid).costs_from_values().neighbours(neighbours).build(&control).unwrap();
                let (start, target) = (random_cell(rng, shape), random_cell(rng, shape));
                let path = plain::route(&terrain, &start.into(), &target.into(), &control).unwrap().path;
                let surface = distance(&terrain, &[start.into()], &DistanceOptions::default(), &control).unwrap().cost;
                match retrace(&terrain, &surface, &[(target, 1.0)], &control) {
                    Ok(trail) => assert_eq!(trail.steps[shape.index(start)], path.len() as f64),
                    Err(_) => assert_eq!(path, []),
                }
            }
        });
    }

    #[test]
    fn a_knights_move_is_two_steps_and_each_cell_leads_to_its_nearest_seed() {
        let grid = drawn("... ...");
        let control = Control::default();
        let rules = Terrain::builder(&grid).neighbours(Neighbours::Sixteen).metric(Metric::Distance);
        let terrain = rules.build(&control).unwrap();
        let surface = distance(&terrain, &[(0, 0).into()], &DistanceOptions::default(), &control).unwrap().cost;
        let trail = retrace(&terrain, &surface, &[((0, 2).into(), 1.0), ((1, 2).into(), 0.0)], &control).unwrap();
        assert_eq!((trail.steps[0], trail.seed), (2.0, vec![2, 1, 1, 0, 0, 2]));
        assert!(retrace(&terrain, &surface[1..], &[], &control).is_err());
        assert!(retrace(&terrain, &surface, &[((0, 0).into(), -1.0)], &control).is_err());
    }
}
