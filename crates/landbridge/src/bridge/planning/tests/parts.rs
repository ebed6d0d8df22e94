//! The greedy choice and the knapsack, beside their obvious methods.

use super::super::forest::{Branch, Forest, NONE};
use super::super::groups::Groups;
use super::super::order::{Offer, buy_greedily};
use super::super::prune::prune;
use super::*;

#[test]
fn the_greedy_choice_is_always_of_the_best_ratio() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..300 {
        let hubs = rng.u32(2..20);
        let sizes: Vec<_> = (0..hubs).map(|_| rng.u64(1..50)).collect();
        let star = |rng: &mut Rng| {
            let centre = rng.u32(..hubs);
            Vec::from_iter((0..rng.u8(1..4)).map(|_| [centre, rng.u32(..hubs)]))
        };
        let pairs: Vec<_> = (0..30).map(|_| star(&mut rng)).collect();
        let offers: Vec<_> = pairs.iter().map(|pairs| Offer { pairs, cost: rng.u8(1..20).into() }).collect();
        let (mut groups, mut money) = (Groups::apart(&sizes), f64::from(rng.u8(..100)));
        let bought = buy_greedily(&mut groups.clone(), &offers, money);
        for next in bought.into_iter().map(Some).chain([None]) {
            let mut ratio =
                |offer: &Offer| if offer.cost <= money { groups.gain(offer.pairs) as f64 / offer.cost } else { 0.0 };
            let best = offers.iter().map(&mut ratio).fold(0.0, f64::max);
            assert!(next.map_or(0.0, |next| ratio(&offers[next])) >= best * (1.0 - 1e-12));
            if let Some(next) = next {
                groups.join_all(offers[next].pairs);
                money -= offers[next].cost;
            }
        }
    }
}

#[test]
fn pruning_a_small_tree_is_exact() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..200 {
        let mut branches = vec![Branch { node: 0, edge: NONE, parent: NONE, root: 0, cost: 0.0, size: 500 }];
        for node in 1..11 {
            let path: Vec<_> =
                std::iter::successors(Some(node - 1), |&at| (at > 0).then(|| branches[at as usize].parent)).collect();
            let parent = path[rng.usize(..path.len())];
            branches.push(Branch { node, edge: node, parent, root: 0, cost: rng.u8(..9).into(), size: rng.u64(..30) });
        }
        let total: u64 = branches.iter().map(|branch| branch.size).sum();
        let worth = |forest: &Forest| forest.limbs().map(|branch| branch.size * (total - branch.size)).sum::<u64>();
        let (tree, money) = (Forest { branches }, f64::from(rng.u8(..30)));
        let parts = (0..1 << 11).map(|bits| tree.keeping(|at| bits >> at & 1 == 1));
        let best = parts.filter(|part| part.swept_cost() <= money).map(|part| worth(&part)).max();
        let pruned = prune(&tree, money, 11, &mut 0);
        assert_eq!((Some(worth(&pruned)), pruned.swept_cost() <= money), (best, true));
    }
}
