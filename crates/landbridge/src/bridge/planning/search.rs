//! Ruin and recreate on one skeleton: cut some edges from the plan, grow it past the budget, and prune it back.

use std::cmp::Reverse;

use fastrand::Rng;

use super::design::{Design, Score};
use super::field::Field;
use super::forest::Forest;
use super::groups::Groups;
use super::grow::{Grower, Habit, Prize, Rules};
use super::prune::prune;
use super::skeleton::Skeleton;
use crate::{Control, Result};

// The constants and the odds here share out time. None can make a plan invalid, and none is a proven best.

/// How many of the largest hubs the first plans are rooted at.
const FIRST_ROOTS: usize = 4;
/// The work of a round, in arcs looked at: this much, and this much more for each edge.
const FIXED_WORK: u64 = if cfg!(test) { 5_000 } else { 1_500_000 };
const WORK_PER_EDGE: u64 = 60;
/// A round also ends when this many tries for each hub have found nothing better.
const PATIENCE: usize = 8;
/// How many branches a pruning chooses among.
const BREADTHS: [usize; 3] = if cfg!(test) { [4, 12, 24] } else { [24, 80, 256] };
const PRIZES: [Prize; 3] = [Prize::Size, Prize::RootOfSize, Prize::Equal];

pub(super) struct Search<'a> {
    field: &'a Field<'a>,
    graph: &'a Skeleton,
    rules: Rules<'a>,
    control: &'a Control<'a>,
    rng: &'a mut Rng,
    /// The hubs that can be joined to any, largest first.
    hubs: Vec<u32>,
    work: u64,
    /// The best plan on this skeleton. It has no score while it breaks a rule.
    plan: Forest,
    score: Option<Score>,
}

impl<'a> Search<'a> {
    pub fn new(
        field: &'a Field,
        graph: &'a Skeleton,
        rules: Rules<'a>,
        rng: &'a mut Rng,
        control: &'a Control,
    ) -> Self {
        let Rules { sizes, joinable, .. } = rules;
        let is_joinable = |&hub: &u32| joinable.size(joinable.root(hub)) > sizes[hub as usize];
        let mut hubs: Vec<_> = (0..graph.hubs as u32).filter(is_joinable).collect();
        hubs.sort_by_key(|&hub| Reverse(sizes[hub as usize]));
        Self { field, graph, rules, control, rng, hubs, work: 0, plan: Forest::default(), score: None }
    }

    /// Goes on from a design whose positions are all in the skeleton.
    pub fn start_from(&mut self, design: &Design) {
        self.plan = self.forest(&self.edges_of(design), self.hubs[0]);
        self.offer(self.plan.clone());
    }

    /// Tries the best parts of a design that costs too much.
    pub fn prune_from(&mut self, design: &Design) {
        let chosen = self.edges_of(design);
        for root in self.first_roots() {
            let forest = self.forest(&chosen, root);
            for breadth in BREADTHS {
                let pruned = prune(&forest, self.rules.money, breadth, &mut self.work);
                self.offer(pruned);
            }
        }
    }

    /// Tries plans grown afresh from the largest hubs.
    pub fn grow_afresh(&mut self) {
        for root in self.first_roots() {
            for prize in PRIZES {
                let habit = Habit { prize, noise: 0.0, salt: 0 };
                self.recreate(&Forest::default(), root, habit, 2.0 * self.rules.money);
            }
        }
    }

    /// One round of tries. It reports that the share `done` of all rounds is over.
    pub fn improve(&mut self, done: (usize, usize)) -> Result<()> {
        let deadline = self.work + FIXED_WORK + WORK_PER_EDGE * self.graph.edges.len() as u64;
        let mut idle = 0;
        while self.work < deadline && idle < PATIENCE * self.hubs.len() {
            self.control.advance("improving", done.0, done.1)?;
            let before = self.score;
            self.try_a_change();
            idle = if self.score == before { idle + 1 } else { 0 };
        }
        Ok(())
    }

    /// The best plan found, and its forest.
    pub fn best(&self) -> Option<(Design, &Forest)> {
        let score = self.score?;
        let mut groups = Groups::apart(self.rules.sizes);
        self.plan.pairs().for_each(|pair| _ = groups.join(pair));
        Some((Design { positions: self.plan.positions(self.graph), groups, score }, &self.plan))
    }

    fn first_roots(&self) -> Vec<u32> {
        self.hubs.iter().copied().take(if self.rules.money.is_finite() { FIRST_ROOTS } else { 1 }).collect()
    }

    fn edges_of(&self, design: &Design) -> Vec<bool> {
        let held = self.field.mask_of(design.positions.iter().copied());
        self.graph.span(|at| held.contains(self.field.ground.cell(at)))
    }

    /// The tree that holds `root` hangs from it, and each other from its largest hub.
    fn forest(&self, chosen: &[bool], root: u32) -> Forest {
        Forest::new(self.graph, self.rules.sizes, chosen, std::iter::once(root).chain(self.hubs.iter().copied()))
    }

    fn try_a_change(&mut self) {
        let noise = [0.01, 0.1, 0.4][self.rng.usize(..3)];
        let money = self.rules.money;
        let prize = if money.is_finite() || self.rng.bool() { PRIZES[self.rng.usize(..3)] } else { Prize::Equal };
        let habit = Habit { prize, noise, salt: self.rng.u32(..) };
        // Large hubs are drawn far more often than small ones.
        let any_hub = self.hubs[(self.rng.f64().powi(3) * self.hubs.len() as f64) as usize];
        let largest_tree = self.plan.trees().max_by_key(|tree| tree.iter().map(|branch| branch.size).sum::<u64>());
        let main_hub = largest_tree.map_or(any_hub, |tree| tree[0].node);
        let (kept, root) = match self.rng.u8(..10) {
            0 => (Forest::default(), any_hub),
            1 | 2 => (self.ruined(main_hub), any_hub),
            _ => (self.ruined(main_hub), main_hub),
        };
        let beyond = if kept.branches.is_empty() { 1.0 } else { 0.5 } * self.rng.f64();
        let enough = if money.is_finite() { (money - kept.swept_cost()).max(0.0) + beyond * money } else { money };
        self.recreate(&kept, root, habit, enough);
    }

    /// The plan without some edges, which are either scattered or near each other in their tree.
    fn ruined(&mut self, root: u32) -> Forest {
        let branches = &self.plan.branches;
        let mut chosen = self.plan.chosen(self.graph);
        if !branches.is_empty() {
            let count = 1 + (self.rng.f64().powi(2) * (3 + branches.len() / 4) as f64) as usize;
            let first = self.rng.bool().then(|| self.rng.usize(..branches.len()));
            for cut in 0..count {
                let at = first.map_or_else(|| self.rng.usize(..branches.len()), |first| (first + cut) % branches.len());
                chosen.get_mut(branches[at].edge as usize).into_iter().for_each(|is_chosen| *is_chosen = false);
            }
        }
        self.forest(&chosen, root)
    }

    fn recreate(&mut self, kept: &Forest, root: u32, habit: Habit, enough: f64) {
        let mut grower = Grower::new(self.graph, self.rules, habit, kept);
        let others = if self.rules.money.is_finite() { &[] } else { &self.hubs[..] };
        for &root in std::iter::once(&root).chain(others) {
            grower.grow(root, enough, || self.control.cancelled());
        }
        self.work += grower.work + self.graph.edges.len() as u64;
        // A tree that has grown into another is cut back towards the largest hub of both.
        let root = if kept.branches.is_empty() { root } else { self.hubs[0] };
        // A wide plan's cells cost less than it sweeps, so it may sweep more than the budget.
        let overcount = self.score.map_or(0.0, |score| (self.plan.swept_cost() - score.cost).max(0.0));
        let money = self.rules.money + if self.field.is_wide() { overcount * 1.2 * self.rng.f64() } else { 0.0 };
        let breadth = BREADTHS[self.rng.usize(..BREADTHS.len())];
        let pruned = prune(&self.forest(&grower.chosen, root), money, breadth, &mut self.work);
        self.offer(pruned);
    }

    /// Takes a plan that keeps to the rules and is no worse. Taking equal ones lets the search cross plateaus.
    fn offer(&mut self, plan: Forest) {
        let Rules { money, gap, joinable, .. } = self.rules;
        let gain = plan.gain();
        if self.score.is_some_and(|score| gain < score.gain) || gap.is_finite() && !plan.keeps_to(gap, joinable) {
            return;
        }
        let mut cost = plan.swept_cost();
        if self.field.is_wide() {
            let positions = plan.positions(self.graph);
            self.work += (positions.len() * self.field.site.brush.width()) as u64;
            cost = self.field.price(&self.field.cells(&positions));
        }
        let score = Score { gain, cost };
        if cost <= money && self.score.is_none_or(|known| !known.beats(score)) {
            (self.plan, self.score) = (plan, Some(score));
        }
    }
}
