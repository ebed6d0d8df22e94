//! Plans beside those that their definitions give, with every option drawn at random.

use super::*;
use crate::plain::plans::Problem;

fn at_most(one: f64, other: f64) -> bool {
    one <= other * (1.0 + 1e-9)
}

/// For each end, the first of its group, from 0.
fn groups_of(found: &Bridge) -> Vec<usize> {
    let mut groups = vec![0; found.patches];
    found.groups.iter().for_each(|group| group.iter().for_each(|&end| groups[end - 1] = group[0] - 1));
    groups
}

fn joins(groups: &[usize], wanted: &[usize]) -> bool {
    wanted.iter().enumerate().all(|(end, &first)| groups[end] == groups[first])
}

#[test]
fn small_plans_agree_with_trying_every_set_of_cells() {
    on_every_backend(|rng| {
        for _ in 0..60 {
            let (width, shape) = (pick(rng, [1, 1, 2]), Shape::new(rng.usize(2..5), rng.usize(3..7)).unwrap());
            let (terrain, at) = random_question(rng, shape, width, 0.4);
            let problem = Problem::new(&terrain, &at);
            if problem.water.len() > 10 {
                continue;
            }
            let (plans, full) = (problem.every_plan(), problem.forest(f64::INFINITY).0);
            for budget in [full * rng.f64(), plans[rng.usize(..plans.len())].0] {
                let found = solve(&terrain, &limits(Some(budget), None).with_places(at.clone()));
                let within = plans.iter().filter(|plan| at_most(plan.0, budget));
                let best = within.map(|plan| problem.connected_area(&plan.1)).fold(0.0, f64::max);
                assert!(found.optimal || width > 1 || found.patches > 8);
                assert!(!found.optimal || area(&found) == best, "{terrain:?} {at:?} {budget} {found:?}");
            }
            let gap = full * rng.f64();
            let found = solve(&terrain, &limits(None, Some(gap)).with_places(at.clone()));
            let wanted = problem.forest(gap).1;
            let least =
                plans.iter().filter(|plan| joins(&plan.1, &wanted)).map(|plan| plan.0).fold(f64::INFINITY, f64::min);
            assert!(at_most(found.lower_bound, least), "{terrain:?} {at:?} {gap} {found:?}");
        }
    });
}

#[test]
fn larger_plans_join_what_they_say_and_beat_a_spanning_forest() {
    on_every_backend(|rng| {
        for _ in 0..50 {
            let (width, shape) =
                (pick(rng, [1, 1, 2, 3, 4, 5]), Shape::new(rng.usize(3..14), rng.usize(5..14)).unwrap());
            let land = pick(rng, [0.08, 0.3, 0.55]);
            let (terrain, at) = random_question(rng, shape, width, land);
            let problem = Problem::new(&terrain, &at);
            let full = problem.forest(f64::INFINITY).0;
            let (budget, gap) = (rng.bool().then(|| full * rng.f64()), rng.bool().then(|| full * rng.f64() / 2.0));
            let options = limits(budget, gap).with_places(at.clone());
            let found = solve(&terrain, &options);
            let told = format!("{terrain:?} {options:?} {found:?}");
            let groups = problem.groups(&found.cells);
            assert_eq!(groups_of(&found), groups, "{told}");
            if budget.is_some() {
                assert_eq!(area(&found), problem.connected_area(&groups), "{told}");
            } else if width > 1 || gap.is_some() {
                let (forest, wanted) = problem.forest(gap.unwrap_or(f64::INFINITY));
                assert!(joins(&groups, &wanted) && at_most(found.cost, forest), "{told}");
                assert!(at_most(forest, found.spanning_tree) && at_most(found.spanning_tree, forest), "{told}");
            }
        }
    });
}

#[test]
fn a_bridge_without_limits_has_whole_corridors() {
    on_every_backend(|rng| {
        for _ in 0..150 {
            let (shape, land) = (random_shape(rng, 14), pick(rng, [0.1, 0.3]));
            let (terrain, at) = random_question(rng, shape, 1, land);
            let options = BridgeOptions::default().with_places(at).with_effort(rng.u32(..2));
            solve(&terrain, &options);
        }
    });
}
