//! Every kind of run against the dense plain twin, with all options drawn apart.

mod runs;
mod windows;

use fastrand::Rng;

use super::choice::Forced;
use crate::testing::{Recipe, pick, random_place};
use crate::{Average, Circuit, Mask, Neighbours, Place, Shape, Terrain};

/// What a random circuit borrows.
struct Parts {
    terrain: Terrain<'static>,
    average: Average,
    shorts: Vec<Place>,
    within: Option<Mask>,
    forced: Option<Forced>,
}

impl Parts {
    fn draw(rng: &mut Rng, most: usize, change: impl FnOnce(&mut Recipe)) -> Self {
        let shape = Shape::new(rng.usize(1..=most), rng.usize(1..=most)).unwrap();
        let mut recipe = Recipe::draw(rng, shape);
        recipe.moves.neighbours = pick(rng, [Neighbours::Four, Neighbours::Eight]);
        (recipe.moves.max_jumps, recipe.moves.jump_range) = (None, None);
        recipe.portals *= 0.3;
        change(&mut recipe);
        Self {
            terrain: recipe.terrain(rng),
            average: pick(rng, [Average::Conductance, Average::Resistance]),
            shorts: (0..pick(rng, [0, 0, 1, 3])).map(|_| random_place(rng, shape)).collect(),
            within: (rng.u8(..4) == 0).then(|| Mask::from_fn(shape, |_| rng.u8(..6) > 0)),
            forced: pick(rng, [None, Some(Forced::Iterating), Some(Forced::Thin), Some(Forced::Rims)]),
        }
    }

    fn circuit(&self) -> Circuit<'_> {
        let circuit =
            Circuit { forced: self.forced, ..Circuit::new(&self.terrain) }.average(self.average).shorts(&self.shorts);
        self.within.as_ref().map_or(circuit, |within| circuit.within(within))
    }
}

/// The same nodata, and values that agree to 1e-6 of the greatest.
#[track_caller]
fn assert_same_map(found: &[f64], right: &[f64]) {
    let greatest = right.iter().fold(0.0, |most, value| value.abs().max(most));
    assert_eq!(found.len(), right.len());
    for (at, (found, right)) in found.iter().zip(right).enumerate() {
        let agree = found.is_nan() && right.is_nan() || (found - right).abs() <= 1e-6 * greatest + 1e-12;
        assert!(agree, "at {at}: {found} for {right}, where the greatest is {greatest}");
    }
}

#[track_caller]
fn assert_close(found: f64, right: f64) {
    assert!(found == right || (found - right).abs() <= 1e-6 * right.abs().min(found.abs()), "{found} for {right}");
}
