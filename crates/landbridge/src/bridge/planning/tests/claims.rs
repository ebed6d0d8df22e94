//! What `verify` says of a plan that has been tampered with.

use super::*;

#[track_caller]
fn assert_refused(terrain: &Terrain, options: &BridgeOptions, claim: &BridgeClaim, words: &str) {
    match verify_bridge(terrain, options, claim, &Control::default()).unwrap() {
        Verdict::Invalid(reason) => assert!(reason.contains(words), "{reason}"),
        Verdict::Valid => panic!("accepted, and not refused with {words:?}"),
    }
}

#[test]
fn a_false_figure_corridor_or_stage_is_refused() {
    let (terrain, options) = (site("###.###.#.##9##", 1, 2), limits(Some(3.0), None));
    let honest = BridgeClaim::from(&solve(&terrain, &options));
    fn corridors(claim: &mut BridgeClaim) -> &mut Vec<crate::verify::CorridorClaim> {
        claim.corridors.as_mut().unwrap()
    }
    type Change = fn(&mut BridgeClaim);
    let changes: [(Change, &str); 10] = [
        (|claim| claim.groups = 1, "2 groups"),
        (|claim| claim.connected_area.as_mut().unwrap()[0] += 1.0, "area before"),
        (|claim| claim.connected_area.as_mut().unwrap()[1] += 1.0, "connected area is"),
        (|claim| claim.stages[0][0] += 1.0, "cost after stage 1"),
        (|claim| claim.stages[1][1] += 1.0, "area after stage 2"),
        (|claim| claim.stages.truncate(1), "not the corridors"),
        (|claim| corridors(claim).truncate(1), "not the plan's"),
        (|claim| corridors(claim)[0].0.push(4), "does not join 4"),
        (|claim| corridors(claim)[1].1 = 1.0, "corridor 2 costs 2"),
        (
            |claim| {
                corridors(claim).reverse();
                claim.stages[0][2] = 38f64.sqrt() - 26f64.sqrt();
            },
            "stage 2 gains more",
        ),
    ];
    for (change, words) in changes {
        let mut claim = honest.clone();
        change(&mut claim);
        assert_refused(&terrain, &options, &claim, words);
    }
    assert_refused(&terrain, &limits(Some(2.0), None), &honest, "over the budget");
    assert_refused(&terrain, &limits(Some(3.0), Some(1.0)), &honest, "greatest gap");
}

#[test]
fn a_plan_that_is_too_narrow_or_leaves_a_gap_is_refused() {
    let picture = "###..###...### ###..###...### ###..###...###";
    let claim = |width, gap| BridgeClaim::from(&solve(&site(picture, width, 1), &limits(None, gap)));
    assert_refused(&site(picture, 3, 1), &limits(None, None), &claim(2, None), "does not join");
    assert_refused(&site(picture, 3, 1), &limits(None, None), &claim(3, Some(6.0)), "path of cost 9");
    assert_refused(&site(picture, 3, 1), &limits(None, Some(9.0)), &claim(3, Some(8.0)), "path of cost 9");
}
