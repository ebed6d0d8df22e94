//! Digests of all that each job does on seeded maps.
//!
//! The twins show that an answer is right. These show that nothing changed unnoticed: which of many right answers is
//! given, the steps told, the memory asked for, and the progress reported, which counts the work done.
//! After a change that means to alter one of them, take the new digest from the failing test.

mod digests;
mod maps;

use digests::{CLOSELY_WATCHED, Record, assert_recorded};
use maps::{any_moves, cell_moves, map, map_with_ends, pick, place};

use crate::testing::{built, grid_of, random_shape};
use crate::verify::{Claim, Verdict, verify};
use crate::*;

fn accepted(record: &mut Record, terrain: &Terrain, claim: Claim) {
    assert_eq!(record.of(|control| verify(terrain, &claim, control)), Verdict::Valid, "{claim:?}");
}

#[test]
fn patches_pinches_and_cuts() {
    assert_recorded(60, "60767063 353def48 cc3f179c 07e27bd8", |rng, record| {
        let (shape, moves, land) = (random_shape(rng, 24), cell_moves(rng), pick(rng, [0.8, 1.3]));
        let terrain = map(rng, shape, [0.0, land, 0.0], moves);
        record.of(|control| patches(&terrain, control).map(|found| found.labels()));
        record.of(|control| pinch(&terrain, &PinchOptions::default(), control));
        if moves.0 == Neighbours::Four {
            record.of(|control| cut(&terrain, control));
        }
    });
}

#[test]
fn cuts_between() {
    assert_recorded(150, "85e5ebe2 48ac3983 7c248712 cfa76348", |rng, record| {
        let moves = cell_moves(rng);
        let ((terrain, a, b), buffer) = (map_with_ends(rng, 30, [0.02, 1.5, 0.0], moves), pick(rng, [0, 0, 2, 4]));
        record.of(|control| cut_between(&terrain, &a, &b, buffer, control));
    });
}

#[test]
fn cuts_between_wide_places() {
    assert_recorded(160, "3dea7604 7ced01e4 f7daf09d 08d68f46", |rng, record| {
        let (shape, share) = (Shape::new(rng.usize(12..24), rng.usize(12..24)).unwrap(), 0.85 + 0.3 * rng.f64());
        let land = grid_of(shape, |_| u8::from(rng.f64() < share));
        let (small, large) = (pick(rng, [1.0, 1.0, 0.1, 1e-6]), pick(rng, [1.0, 1.0, 900.0, 1e9, 1e13, 1e30]));
        let costs = grid_of(shape, |_| pick(rng, [small, small, 2.0 * small, 3.0 * small, large]));
        let terrain = built(Terrain::builder(&land).costs(&costs).neighbours(cell_moves(rng).0));
        let scattered = rng.u8(..3) == 0;
        let [a, b] = [3, shape.rows() - 4].map(|row| {
            let cols = (3..shape.cols() - 3).step_by(if scattered { 4 } else { 1 });
            Place::from_cells(cols.map(|col| Cell::new(row, col)))
        });
        record.of(|control| cut_between(&terrain, &a, &b, 0, control));
    });
}

#[test]
fn bridges_between_two_patches() {
    assert_recorded(300, "efd53cda 18b103a9 b9a25e88 b0fa0afa", |rng, record| {
        let (shape, share) = (random_shape(rng, 14), 0.3 + 0.3 * rng.f64());
        let noise = grid_of(shape, |_| u8::from(rng.f64() < share));
        let found = patches(&Terrain::new(&noise).unwrap(), &Control::default()).unwrap();
        let (labels, kept) = (found.labels(), [(); 2].map(|()| rng.u32(1..=found.count().max(1) as u32)));
        let grid = grid_of(shape, |cell| u8::from(kept.contains(&labels[shape.index(cell)])));
        record.of(|control| bridge(&Terrain::new(&grid)?, &BridgeOptions::default(), control));
    });
}

#[test]
fn quick_bridges() {
    assert_recorded(200, "42f7f5cf 8e56c275 48861b46 477b6004", |rng, record| {
        let (shape, moves, count) = (random_shape(rng, 24), cell_moves(rng), pick(rng, [0, 0, 0, 2, 3, 6]));
        let land = pick(rng, [3.0, 4.0, 20.0]) / shape.size() as f64;
        let shares = [pick(rng, [0.0, 0.3]), land, pick(rng, [0.0, 0.0, 0.1])];
        let terrain = map(rng, shape, shares, moves);
        let options = BridgeOptions::default().with_places((0..count).map(|_| place(rng, shape)).collect());
        record.of(|control| bridge(&terrain, &options.clone().with_effort(0), control));
    });
}

#[test]
fn bridges_over_water_that_is_partly_free() {
    assert_recorded(300, "9863f300 00000000 d7664328 00000000", |rng, record| {
        let shape = Shape::new(8, 8).unwrap();
        let (land, costs) = (grid_of(shape, |_| u8::from(rng.u8(..9) == 0)), grid_of(shape, |_| rng.u8(..3)));
        let terrain = built(Terrain::builder(&land).costs(&costs));
        record.briefly(|control| bridge(&terrain, &BridgeOptions::default(), control));
    });
}

#[test]
fn improved_bridges() {
    assert_recorded(40, "ad51d1af 9e611f42 e25f1b94 726b4019", |rng, record| {
        let (shape, moves) = (Shape::new(rng.usize(12..24), rng.usize(12..24)).unwrap(), cell_moves(rng));
        let shares = [pick(rng, [0.0, 0.2, 0.5]), pick(rng, [0.04, 0.1, 0.25]), pick(rng, [0.0, 0.0, 0.02])];

        let (terrain, options) = (map(rng, shape, shares, moves), BridgeOptions::default().with_effort(rng.u32(1..5)));
        record.of(|control| bridge(&terrain, &options, control));
    });
}

#[test]
fn long_searches_for_bridges_under_budgets() {
    assert_recorded(80, "d0acd465 00000000 454490c7 00000000", |rng, record| {
        let (shape, moves) = (
            Shape::new(17, 17).unwrap(),
            (pick(rng, [Neighbours::Four, Neighbours::Four, Neighbours::Eight]), Metric::Cells),
        );
        let land = pick(rng, [0.06, 0.12, 0.2, 0.3]);
        let (terrain, options) = (map(rng, shape, [0.1, land, 0.0], moves), BridgeOptions::default().with_effort(12));
        let most = pick(rng, [100_000, 500_000, 1 << 30]);
        // The second is a byte too few for a graph of every cell.
        let budget = [rng.u64(most / 5..most), 254 * shape.size() as u64 - 1][usize::from(rng.u8(..10) == 0)];
        record.briefly(|control| bridge(&terrain, &options, &control.max_memory(budget)));
    });
}

#[test]
fn routes() {
    assert_recorded(300, "8a914bec 704173ae 5bf78d88 2abe156e", |rng, record| {
        let (shares, moves) =
            ([pick(rng, [0.0, 0.3]), pick(rng, [0.0, 0.6]), pick(rng, [0.0, 0.0, 0.1])], any_moves(rng));
        let (terrain, from, to) = map_with_ends(rng, 40, shares, moves);
        record.of(|control| route(&terrain, &from, &to, control));
    });
}

#[test]
fn routes_on_one_cost_or_with_few_jumps() {
    assert_recorded(240, "9e96dfe9 cdba073b ff222404 a05bce86", |rng, record| {
        let (shape, barriers, kind) = (random_shape(rng, 60), 0.3 * rng.f64(), rng.u8(..3));
        let (land, portals) = (pick(rng, [0.0, 0.3, 0.7]) * f64::from(kind.min(1)), [0.0, 0.0, 0.1][usize::from(kind)]);
        let grid = grid_of(shape, |_| match rng.f64() {
            draw if draw < barriers => -1,
            draw if draw > 1.0 - portals => 2,
            _ => i8::from(rng.f64() < land),
        });
        let (rules, squares) =
            (Terrain::builder(&grid).portals("2".parse().unwrap()), Spacing::uniform((3.0, 0.0), (0.0, 3.0), None));
        let terrain = built(match kind {
            0 => rules.neighbours(Neighbours::Eight).metric(Metric::Distance).corners(Corners::Avoid).spacing(squares),
            1 => rules.neighbours(cell_moves(rng).0),
            _ => rules.max_jumps(Some(rng.usize(..4))).jump_range(Some(rng.usize(2..12))),
        });
        let (from, to) = (place(rng, shape), place(rng, shape));
        record.of(|control| Router::new(&terrain).route(&from, &to, control));
    });
}

#[test]
fn surfaces() {
    assert_recorded(60, "f1af51ca 09b827b0 5760edff 09e278aa", |rng, record| {
        let (shares, moves) =
            ([pick(rng, [0.0, 0.4]), pick(rng, [0.0, 0.3]), pick(rng, [0.0, 0.0, 0.05])], any_moves(rng));
        let (terrain, from, to) = map_with_ends(rng, 44, shares, moves);
        let (sources, options) = ([from.clone(), to.clone()], DistanceOptions::default().with_nearest(rng.bool()));
        let options = options.with_max_cost(pick(rng, [None, None, Some(30.0)]));
        let surface = record.of(|control| distance(&terrain, &sources, &options, control));
        let reached = surface.cost.iter().rposition(|cost| cost.is_finite());
        let seeds = Vec::from_iter(reached.map(|index| (terrain.shape().cell(index), 0.0)));
        record.of(|control| retrace(&terrain, &surface.cost, &seeds, control));
        record.of(|control| corridor(&terrain, &from, &to, Some(Slack::Percent(10.0)), control));
    });
}

#[test]
fn plain_methods() {
    assert_recorded(CLOSELY_WATCHED, "f9f3a51f 1aac1ea7 6b57f2d4 2a841fc9", |rng, record| {
        let (shares, moves) = ([pick(rng, [0.0, 0.3]), 0.2, pick(rng, [0.0, 0.2])], any_moves(rng));
        let (terrain, from, to) = map_with_ends(rng, 7, shares, moves);
        record.of(|control| plain::route(&terrain, &from, &to, control));
        let (shape, moves) = (Shape::new(rng.usize(2..7), rng.usize(2..7)).unwrap(), cell_moves(rng));
        let terrain = map(rng, shape, shares, moves);
        record.of(|control| plain::bridge(&terrain, &BridgeOptions::default(), control));
        let terrain = map(rng, shape, [0.0, 1.2, 0.0], (Neighbours::Four, Metric::Cells));
        record.of(|control| plain::cut(&terrain, control));
    });
}

#[test]
fn verdicts_on_the_solvers_answers() {
    let free = Control::default();
    assert_recorded(100, "52417503 e052d3b1 7649974b 311e07fa", |rng, record| {
        let (shares, moves) = ([pick(rng, [0.1, 0.5]), 0.2, pick(rng, [0.0, 0.2])], any_moves(rng));
        let (terrain, from, to) = &map_with_ends(rng, 9, shares, moves);
        let Route { cost, path, jumps, .. } = route(terrain, from, to, &free).unwrap();
        accepted(record, terrain, Claim::Route { from, to, cost, path: &path, jumps });
        let sources = std::slice::from_ref(from);
        let Surface { reached, max, .. } = distance(terrain, sources, &DistanceOptions::default(), &free).unwrap();
        accepted(record, terrain, Claim::Distance { sources, max_cost: None, reached, max });
        let Corridor { cost, cells, .. } = corridor(terrain, from, to, Some(Slack::Cost(2.0)), &free).unwrap();
        accepted(record, terrain, Claim::Corridor { from, to, slack: Some(2.0), cost, cells });

        let moves = cell_moves(rng);
        let ((terrain, a, b), buffer) = (&map_with_ends(rng, 9, [0.05, 1.0, 0.0], moves), rng.usize(..3));
        let Cut { cost, cells, .. } = cut_between(terrain, a, b, buffer, &free).unwrap();
        accepted(record, terrain, Claim::CutBetween { between: [a, b], buffer, cost, cells: &cells });
        let Pinches { cells, cut_off, .. } = pinch(terrain, &PinchOptions::default(), &free).unwrap();
        let pinches = Vec::from_iter(cells.into_iter().zip(cut_off.into_iter().map(Some)));
        accepted(record, terrain, Claim::Pinch { count: pinches.len(), pinches: &pinches });
    });
}
