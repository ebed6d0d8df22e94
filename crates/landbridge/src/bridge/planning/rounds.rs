//! Improves a design round by round. Each round searches a skeleton, and then finds new links from the plan's strips.
//!
//! Effort decides only after which round to stop, so more of it never gives a worse plan.

use fastrand::Rng;

use super::design::Design;
use super::field::Field;
use super::forest::{Forest, NONE};
use super::grow::Rules;
use super::polish::polish;
use super::search::Search;
use super::skeleton::Skeleton;
use super::survey::survey;
use super::voronoi::{self, Candidate, Sowing, candidates};
use crate::grid::Mask;
use crate::{Control, Result};

/// The search ends, whatever the effort, after this many rounds in a row that find nothing better.
const IDLE_ROUNDS: u32 = 50;
/// The Steiner solver has a turn after one round in so many.
const POLISH_EVERY: u32 = 3;
/// Two regions meet about halfway, so they need to grow only to this share of the dearest stretch that they may replace.
const REACH: f64 = 0.6;

pub(super) struct Rounds<'a> {
    pub field: &'a Field<'a>,
    pub rules: Rules<'a>,
    /// The links between hubs that are within the gap.
    pub links: &'a [Candidate],
    pub effort: u32,
}

impl Rounds<'_> {
    /// Improves `best` in place, so that it stays valid when this is cancelled. `whole` are designs to prune.
    pub fn improve(&self, best: &mut Design, whole: &[&Design], control: &Control) -> Result<()> {
        let Self { field, rules, effort, .. } = *self;
        let lasting = self.lasting_positions(whole);
        let mut rng = Rng::with_seed(0);
        let mut branches = Vec::new();
        let mut idle = 0;
        let mut polished = None;
        for round in 0..=effort {
            let mut positions = lasting.clone();
            let paths = branches.drain(..).flat_map(|link: Candidate| link.path);
            paths.chain(best.positions.iter().copied()).for_each(|at| positions.insert(field.ground.cell(at)));
            let graph = Skeleton::new(field, &positions, control)?;
            let mut search = Search::new(field, &graph, rules, &mut rng, control);
            search.start_from(best);
            let outcome = if round == 0 {
                whole.iter().for_each(|design| search.prune_from(design));
                search.grow_afresh();
                control.advance("improving", 0, effort as usize)
            } else {
                search.improve((round as usize - 1, effort as usize))
            };
            let found = search.best();
            let (seeds, reach) = found.as_ref().map(|found| seeds(&graph, found.1, round)).unwrap_or_default();
            let before = best.score;
            if let Some((design, _)) = found {
                self.offer(best, design, &control.uncancelled())?;
            }
            outcome?;
            idle = if best.score == before { idle + 1 } else { 0 };
            if round == effort || idle == IDLE_ROUNDS {
                break;
            }
            drop(graph);
            let may_polish = !field.is_wide() && round % POLISH_EVERY == 1;
            if may_polish && polished.replace(best.score) != Some(best.score) {
                self.offer(best, polish(field, best, control)?, control)?;
            }
            let sowing = Sowing { seeds: &seeds, within: &field.hubs.open, reach, salt: round + 1 };
            branches = candidates(field, &sowing, control)?;
            control.reserve(voronoi::size_of(&branches))?;
        }
        Ok(())
    }

    /// Takes a design that is better once its money is all spent, if its real corridors keep to the gap.
    pub fn offer(&self, best: &mut Design, design: Design, control: &Control) -> Result<bool> {
        let Self { field, rules: Rules { money, gap, .. }, links, .. } = *self;
        let design = if money.is_finite() { design.topped_up(field, links, money) } else { design };
        if best.score.beats(design.score) || design.score.cost > money {
            return Ok(false);
        }
        if gap.is_finite() {
            let corridors = survey(field, &field.cells(&design.positions), control)?;
            if !corridors.iter().all(|corridor| corridor.keeps_to(gap)) {
                return Ok(false);
            }
        }
        *best = design;
        Ok(true)
    }

    /// What every skeleton holds: the links that could be paid for, the designs, and each position that joins three hubs.
    fn lasting_positions(&self, whole: &[&Design]) -> Mask {
        let within_money = self.links.iter().take_while(|link| link.cost <= self.rules.money);
        let paths = within_money.map(|link| &link.path).chain(whole.iter().map(|design| &design.positions));
        let by_position = self.field.hubs.contacts.chunk_by(|one, next| one.0 == next.0);
        let junctions = by_position.filter(|contacts| contacts.len() > 2).map(|contacts| contacts[0].0);
        self.field.mask_of(paths.flatten().copied().chain(junctions))
    }
}

/// The regions to grow from a plan, and how far. Each junction is one. In every other round each stretch between
/// junctions and hubs is one too, which gives new junctions; without them, the old junctions get better stretches.
fn seeds(graph: &Skeleton, plan: &Forest, round: u32) -> (Vec<(u32, u32)>, f64) {
    let branches = &plan.branches;
    let mut children = vec![0; branches.len()];
    plan.limbs().for_each(|branch| children[branch.parent as usize] += 1);
    let is_key = |at: usize| branches[at].size > 0 || children[at] > 1;
    // A stretch is known by the place of its first branch.
    let mut stretch_of = Vec::from_iter(0..branches.len());
    let mut costs = vec![0.0; branches.len()];
    let mut seeds = Vec::new();
    for (at, branch) in branches.iter().enumerate().filter(|(_, branch)| branch.parent != NONE) {
        if !is_key(branch.parent as usize) {
            stretch_of[at] = stretch_of[branch.parent as usize];
        }
        costs[stretch_of[at]] += branch.cost;
        let [stretch, junction] = [2 * stretch_of[at], 2 * at + 1].map(|region| (graph.hubs + region) as u32);
        let fork = graph.position(branch.node);
        seeds.extend(fork.filter(|_| is_key(at)).map(|fork| (fork, junction)));
        if round.is_multiple_of(2) {
            let positions = graph.chain(branch.edge).iter().copied().chain(fork.filter(|_| !is_key(at)));
            seeds.extend(positions.map(|position| (position, stretch)));
        }
    }
    (seeds, REACH * costs.into_iter().fold(0.0, f64::max))
}
