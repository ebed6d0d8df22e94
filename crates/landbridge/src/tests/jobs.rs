//! One job for each method, on a map that it has to cross from corner to corner.

use fastrand::Rng;

use crate::testing::{built, grid_of};
use crate::*;

pub(super) struct Job {
    pub name: &'static str,
    /// Those that it reports, in the order that they begin.
    pub stages: &'static [&'static str],
    terrain: Terrain<'static>,
    ask: fn(&Terrain, &Control) -> Result<()>,
}

impl Job {
    pub fn run(&self, control: &Control) -> Result<()> {
        (self.ask)(&self.terrain, control)
    }
}

/// The jobs on a square of this side.
pub(super) fn jobs(side: usize) -> Vec<Job> {
    let rng = &mut Rng::with_seed(1);
    let shape = Shape::new(side, side).unwrap();
    // Nothing lies near the two ends, so that they are never shut in.
    let mut scattered = |value: i8, one_in: u32| {
        let is_far = |cell: Cell| (8..2 * side - 10).contains(&(cell.row + cell.col));
        grid_of(shape, |cell| if is_far(cell) && rng.u32(..one_in) == 0 { value } else { 0 })
    };
    let sea = scattered(0, 1);
    let noise = scattered(1, 2);
    let rocks = scattered(-1, 9);
    let portals = scattered(2, 40);
    let islets = scattered(1, side as u32 * 3);
    let solid = grid_of(shape, |_| 1u8);
    let bytes = grid_of(shape, |_| rng.u8(1..9));
    let floats = grid_of(shape, |_| 1.0 + rng.f64());
    let on = |grid| Terrain::builder(grid).portals("2".parse().unwrap());
    let game = on(&rocks).neighbours(Neighbours::Eight).metric(Metric::Distance).corners(Corners::Avoid);
    let job = |name, stages, builder, ask| Job { name, stages, terrain: built(builder).into_owned(), ask };
    vec![
        job("patches", &["labelling"], on(&noise), |terrain, control| patches(terrain, control).map(drop)),
        job("pinch", &["labelling", "finding pinch cells", "weighing pinch cells"], on(&noise), |terrain, control| {
            pinch(terrain, &PinchOptions::default(), control).map(drop)
        }),
        job("cut", &["labelling", "finding a cut cell"], on(&solid), |terrain, control| {
            cut(terrain, control).map(drop)
        }),
        job("loop on bytes", LOOP, on(&solid).costs(&bytes), cut_corners),
        job("loop on floats", LOOP, on(&solid).costs(&floats), cut_corners),
        job("flow", &["labelling", "sparing the buffer", "preparing", "sending flow"], on(&solid), cut_pairs),
        job("waves", &["routing", "joining the halves"], on(&rocks), cross),
        job("jump points", &["routing"], game, cross),
        job("swept route", &["routing"], on(&rocks).costs(&floats), cross),
        job("route by portals", &["routing", "tracing back"], on(&portals).jump_range(Some(3)), cross),
        job(
            "swept distance",
            &["spreading", "finding the nearest source"],
            on(&rocks).costs(&floats).metric(Metric::Distance),
            spread,
        ),
        job("distance by portals", &["spreading", "finding the nearest source"], on(&portals), spread),
        job("corridor", &["spreading"], on(&rocks), |terrain, control| {
            let [from, to] = ends(terrain);
            corridor(terrain, &from, &to, None, control).map(drop)
        }),
        job("bridge on bytes", &["joining"], on(&sea).costs(&bytes), join_corners),
        job("bridge on floats", &["joining"], on(&sea).costs(&floats), join_corners),
        job("bridge of three", &["joining"], on(&sea), |terrain, control| {
            let mut places = Vec::from(ends(terrain));
            places.push((0, terrain.shape().cols() - 1).into());
            join(terrain, BridgeOptions::default().with_places(places), control)
        }),
        job("links", LINKS, on(&rocks).costs(&bytes), |terrain, control| {
            network(terrain, &on_the_diagonal(terrain), &NetworkOptions::default(), control).map(drop)
        }),
        job("current", &["wiring", "factoring"], on(&rocks).costs(&bytes), |terrain, control| {
            let [from, to] = ends(terrain);
            Circuit::new(terrain).pair(&from, &to, control).map(drop)
        }),
        job("bridge of many", MANY, on(&islets).costs(&bytes), |terrain, control| {
            join(terrain, BridgeOptions::default().with_effort(1), control)
        }),
    ]
}

const LOOP: &[&str] = &["labelling", "sparing the buffer", "preparing", "searching for a loop"];
const LINKS: &[&str] = &["spreading", "finding the regions", "finding neighbours", "linking"];
const MANY: &[&str] =
    &["labelling", "spreading", "marking", "building the graph", "linking the graph", "bounding", "improving"];

fn on_the_diagonal(terrain: &Terrain) -> Vec<Place> {
    (0..5).map(|number| number * (terrain.shape().rows() - 1) / 4).map(|line| (line, line).into()).collect()
}

fn ends(terrain: &Terrain) -> [Place; 2] {
    let shape = terrain.shape();
    [0, shape.size() - 1].map(|index| shape.cell(index).into())
}

fn cross(terrain: &Terrain, control: &Control) -> Result<()> {
    let [from, to] = ends(terrain);
    route(terrain, &from, &to, control).map(|found| assert!(found.cost.is_some()))
}

fn spread(terrain: &Terrain, control: &Control) -> Result<()> {
    distance(terrain, &ends(terrain), &DistanceOptions::default().with_nearest(true), control).map(drop)
}

fn join_corners(terrain: &Terrain, control: &Control) -> Result<()> {
    join(terrain, BridgeOptions::default().with_places(ends(terrain).into()), control)
}

/// A bridge that was cut short counts as cancelled.
fn join(terrain: &Terrain, options: BridgeOptions, control: &Control) -> Result<()> {
    if bridge(terrain, &options, control)?.interrupted { Err(Error::Cancelled) } else { Ok(()) }
}

fn cut_corners(terrain: &Terrain, control: &Control) -> Result<()> {
    let [a, b] = ends(terrain);
    cut_between(terrain, &a, &b, 5, control).map(drop)
}

/// Between the two pairs of opposite corners.
fn cut_pairs(terrain: &Terrain, control: &Control) -> Result<()> {
    let last = terrain.shape().rows() - 1;
    let [a, b] = [[(0, 0), (last, last)], [(0, last), (last, 0)]].map(|cells| Place::from_cells(cells.map(Cell::from)));
    cut_between(terrain, &a, &b, 5, control).map(drop)
}
