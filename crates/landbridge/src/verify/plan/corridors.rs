//! Builds a plan corridor by corridor, and checks what is said of each.

use std::collections::{BTreeMap, BTreeSet};

use super::layout::Layout;
use super::{BridgeClaim, CorridorClaim, is_within};
use crate::grid::Cell;
use crate::verify::{Checked, Stop, require, same_cost};
use crate::{BridgeOptions, union_find};

/// Gains for each unit of cost that differ by less than this share are a tie.
const TIE: f64 = 1e-6;

/// For each connected set of a corridor's positions, the parts that it touches.
type Strands = Vec<Vec<u32>>;

impl Layout<'_> {
    /// Joins all that the new cells join.
    pub fn build(&mut self, options: &BridgeOptions, claim: &BridgeClaim) -> Checked {
        let whole = [(Vec::new(), claim.cost, claim.cells.clone())];
        let corridors = claim.corridors.as_deref().unwrap_or(&whole);
        let mut owners = BTreeMap::new();
        for (number, (_, _, cells)) in corridors.iter().enumerate() {
            for &cell in cells {
                require!(owners.insert(cell, number).is_none(), "{cell} is in the corridors twice");
            }
        }
        let is_divided = owners.len() == claim.cells.len() && claim.cells.iter().all(|cell| owners.contains_key(cell));
        require!(is_divided, "the corridors' cells are not the plan's");
        let strands = self.strands(&owners, corridors.len())?;
        let mut stones = BTreeMap::new();
        for ((number, corridor), strands) in (1..).zip(claim.corridors.iter().flatten()).zip(&strands) {
            self.corridor(number, corridor, strands, options)?;
            for &stone in strands.iter().flatten().filter(|&&part| self.counts[part as usize] == 0) {
                let other = *stones.entry(stone).or_insert(number);
                require!(other == number, "corridors {other} and {number} share a stepping stone, so they are one");
            }
        }
        if options.budget().is_some() {
            return self.stages(claim, &strands);
        }
        strands.iter().for_each(|strands| self.join_all(strands));
        Ok(())
    }

    /// The strands of each corridor. `owners` gives the corridor of each new cell.
    fn strands(&mut self, owners: &BTreeMap<Cell, usize>, corridors: usize) -> Checked<Vec<Strands>> {
        let mut corridor_at = Vec::new();
        let mut touched = Vec::new();
        let mut done = 0;
        for rank in 0..self.wet.len() {
            self.judge.visited(&mut done)?;
            let position = self.wet[rank];
            let held: BTreeSet<_> = self.held(position).filter_map(|cell| owners.get(&cell).copied()).collect();
            require!(held.len() == 1, "the brush at {position} holds cells of two corridors, so they are one");
            corridor_at.extend(held);
            let parts: Vec<_> =
                self.around(position).filter_map(|next| self.part_at(next)).chain(self.ends_at(position)).collect();
            touched.push(BTreeSet::from_iter(parts.into_iter().map(|part| self.root(part))));
        }
        let mut sets = Vec::from_iter(0..self.wet.len() as u32);
        let is_door = |cell| self.judge.terrain.moves().brush.is_wide() && self.ends_at(cell).next().is_some();
        for (one, &position) in self.wet.iter().enumerate() {
            for other in self.around(position).filter_map(|next| self.wet.binary_search(&next).ok()) {
                if corridor_at[one] == corridor_at[other] {
                    union_find::union(&mut sets, one as u32, other as u32);
                } else {
                    let is_inside =
                        is_door(position) && is_door(self.wet[other]) && !touched[one].is_disjoint(&touched[other]);
                    require!(is_inside, "two corridors meet at {position}, so they are one");
                }
            }
        }
        let mut by_strand = BTreeMap::<_, BTreeSet<u32>>::new();
        for (rank, parts) in touched.into_iter().enumerate() {
            by_strand.entry(union_find::find(&mut sets, rank as u32)).or_default().extend(parts);
        }
        let mut strands = vec![Strands::new(); corridors];
        by_strand
            .into_iter()
            .for_each(|(first, parts)| strands[corridor_at[first as usize]].push(Vec::from_iter(parts)));
        Ok(strands)
    }

    /// The sets of present groups that some strands would join, by their roots.
    fn joins(&mut self, strands: &Strands) -> Vec<Vec<u32>> {
        let mut sets = Vec::from_iter(0..strands.len() as u32);
        let mut first_at = BTreeMap::new();
        for (strand, parts) in (0..).zip(strands) {
            for &part in parts {
                union_find::union(&mut sets, strand, *first_at.entry(self.root(part)).or_insert(strand));
            }
        }
        let mut joins = BTreeMap::<_, Vec<u32>>::new();
        first_at
            .into_iter()
            .for_each(|(root, strand)| joins.entry(union_find::find(&mut sets, strand)).or_default().push(root));
        joins.into_values().collect()
    }

    fn join_all(&mut self, strands: &Strands) {
        strands.iter().flat_map(|parts| parts.array_windows()).for_each(|&[one, other]| self.join(one, other));
    }

    /// Checks one corridor, with nothing else built.
    fn corridor(
        &mut self,
        number: usize,
        claimed: &CorridorClaim,
        strands: &Strands,
        options: &BridgeOptions,
    ) -> Checked {
        let (patches, cost, cells) = claimed;
        let price = self.price(cells);
        require!(same_cost(*cost, price), "corridor {number} costs {price}, not {cost}");
        let is_wide = self.judge.terrain.moves().brush.is_wide();
        require!(is_wide || self.joins(strands).len() == 1, "corridor {number} is not in one piece");
        let mut listed = BTreeSet::new();
        for &patch in patches {
            require!((1..=self.ends).contains(&patch), "corridor {number} names {patch}, and there are {}", self.ends);
            listed.insert(self.root(patch as u32));
        }
        // A place on water is built on even if nothing can be joined to it.
        let is_a_place =
            options.first_limit(self.judge.terrain).is_none() && cells.len() == 1 && !options.at.is_empty();
        let fewest = if is_a_place { 1 } else { 2 };
        let are_distinct = BTreeSet::from_iter(patches).len() == patches.len();
        require!(are_distinct && patches.len() >= fewest, "corridor {number} does not name two different ends");
        let mut joined = BTreeSet::new();
        for mut roots in self.joins(strands) {
            roots.retain(|&root| self.counts[root as usize] > 0);
            let left_out = roots.iter().find(|root| roots.len() > 1 && !listed.contains(root));
            require!(left_out.is_none(), "corridor {number} also joins {}", left_out.unwrap_or(&0));
            if roots.iter().map(|&root| self.counts[root as usize]).sum::<usize>() >= fewest {
                joined.extend(roots);
            }
        }
        let unjoined = listed.difference(&joined).next();
        require!(unjoined.is_none(), "corridor {number} does not join {}", unjoined.unwrap_or(&0));
        if let Some(gap) = options.max_gap() {
            let most = gap * (patches.len() - 1) as f64;
            require!(is_within(price, most), "corridor {number} costs {price}, and the greatest gap allows it {most}");
        }
        Ok(())
    }

    /// What some strands would add to the sum of the squares of the groups' sizes.
    fn gain(&mut self, strands: &Strands) -> u64 {
        let joins = self.joins(strands);
        let of_join = |roots: Vec<u32>| {
            let sizes = roots.iter().map(|&root| self.sizes[root as usize]);
            sizes.clone().sum::<u64>().pow(2) - sizes.map(|size| size * size).sum::<u64>()
        };
        joins.into_iter().map(of_join).sum()
    }

    fn stages(&mut self, claim: &BridgeClaim, strands: &[Strands]) -> Checked {
        let (Some([before, after]), Some(corridors)) = (claim.connected_area, &claim.corridors) else {
            return Err(Stop::Invalid("a plan for a budget needs its connected area and its corridors".into()));
        };
        require!(claim.stages.len() == corridors.len(), "the stages are not the corridors");
        let root = |squares: u64| (squares as f64).sqrt();
        let mut squares = self.sizes.iter().map(|size| size * size).sum();
        require!(same_cost(before, root(squares)), "the connected area before is {}, not {before}", root(squares));
        let mut spent = 0.0;
        for (at, &[cost, area, gain]) in claim.stages.iter().enumerate() {
            let number = at + 1;
            let rise = |gain: u64| gain as f64 / (root(squares + gain) + root(squares));
            let own = self.gain(&strands[at]);
            require!(own > 0, "stage {number} does not raise the connected area");
            require!(same_cost(gain, rise(own)), "stage {number} gains {}, not {gain}", rise(own));
            if let Some(next) = strands.get(at + 1) {
                let [own, next] = [(own, at), (self.gain(next), at + 1)].map(|(gain, at)| rise(gain) / corridors[at].1);
                require!(next <= own * (1.0 + TIE), "stage {} gains more for its cost than stage {number}", number + 1);
            }
            self.join_all(&strands[at]);
            squares += own;
            spent += corridors[at].1;
            require!(same_cost(cost, spent), "the cost after stage {number} is {spent}, not {cost}");
            require!(
                same_cost(area, root(squares)),
                "the connected area after stage {number} is {}, not {area}",
                root(squares)
            );
        }
        require!(same_cost(after, root(squares)), "the connected area is {}, not {after}", root(squares));
        Ok(())
    }
}
