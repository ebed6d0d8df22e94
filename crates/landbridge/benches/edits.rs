//! A door opens or shuts on a large map: one edit and one question, beside starting again.
//!
//! `cargo bench --bench edits`

use std::hint::black_box;
use std::time::Instant;

use fastrand::Rng;
use landbridge::{
    Cell, Control, Corners, Grid, Metric, Neighbours, Pathfinder, Result, Router, Terrain, Tile, patches,
};

const SIDE: usize = 1024;
const ROOM: usize = 16;
const WALL: i8 = -1;

/// Rooms with a door in the middle of each wall.
fn rooms() -> Vec<i8> {
    let is_wall = |line: usize, along: usize| line % ROOM == ROOM - 1 && along % ROOM != ROOM / 2;
    let cell = |at: usize| if is_wall(at / SIDE, at % SIDE) || is_wall(at % SIDE, at / SIDE) { WALL } else { 0 };
    (0..SIDE * SIDE).map(cell).collect()
}

/// Doors in upright walls, each once.
fn doors(count: usize) -> Vec<Cell> {
    let lines = || (0..SIDE / ROOM - 1).map(|room| room * ROOM);
    let doors = lines().flat_map(|top| lines().map(move |left| Cell::new(top + ROOM / 2, left + ROOM - 1)));
    let mut doors = Vec::from_iter(doors);
    Rng::with_seed(1).shuffle(&mut doors);
    doors.truncate(count);
    doors
}

/// The middles of the rooms on either side of a door.
fn beside(door: Cell) -> [Cell; 2] {
    [Cell::new(door.row, door.col - ROOM / 2), Cell::new(door.row, door.col + ROOM / 2)]
}

fn level(cells: &[i8]) -> Result<Terrain<'static>> {
    let grid = Grid::new(SIDE, SIDE, cells)?;
    let rules = Terrain::builder(&grid).neighbours(Neighbours::Eight).metric(Metric::Distance).corners(Corners::Avoid);
    Ok(rules.build(&Control::default())?.into_owned())
}

/// The least mean time for a door in several rounds, and the answers. Each round gets its own start, which is not timed.
fn timed<S, T>(start: impl Fn() -> Result<S>, ask: impl Fn(&mut S, Cell) -> Result<T>) -> Result<(f64, Vec<T>)> {
    let (doors, mut best, mut answers) = (doors(200), f64::INFINITY, Vec::new());
    for _ in 0..5 {
        let (mut state, begun) = (start()?, Instant::now());
        answers = doors.iter().map(|&door| black_box(ask(&mut state, door))).collect::<Result<_>>()?;
        best = best.min(begun.elapsed().as_secs_f64() / doors.len() as f64);
    }
    Ok((best, answers))
}

fn row<T: PartialEq>(job: &str, (ours, answers): (f64, Vec<T>), peer: &str, (again, expected): (f64, Vec<T>)) {
    assert!(answers == expected, "{job}: the answers differ");
    println!("| {job}, {SIDE}² | {:.1} µs | {peer} | {:.0} µs | {:.0}× |", 1e6 * ours, 1e6 * again, again / ours);
}

fn main() -> Result<()> {
    let control = &Control::default();
    // A running game has made its first edit and asked its first questions.
    let running = || {
        let (mut level, mut pathfinder) = (level(&rooms())?, Pathfinder::new());
        [Tile::Barrier, Tile::Cost(1.0)].into_iter().try_for_each(|tile| level.set((0, 0), tile))?;
        pathfinder.route(&level, (0, 0), (1, 1))?;
        level.connected((0, 0), (1, 1))?;
        Ok((level, pathfinder))
    };
    println!("| job | time | beside | its time | ratio |\n|---|--:|---|--:|--:|");

    let edited = timed(running, |(level, pathfinder), door| {
        level.set(door, Tile::Barrier)?;
        Ok(pathfinder.route(level, beside(door)[0], beside(door)[1])?.cost)
    })?;
    let afresh = timed(
        || Ok(rooms()),
        |cells, door| {
            cells[door.row * SIDE + door.col] = WALL;
            let [from, to] = beside(door).map(Into::into);
            Ok(Router::new(&level(cells)?).route(&from, &to, control)?.cost)
        },
    )?;
    row("One edit and one short route", edited, "building the terrain and router again", afresh);

    let edited = timed(running, |(level, _), door| {
        level.set(door, Tile::Barrier)?;
        level.connected((0, 0), beside(door)[1])
    })?;
    let as_land = || {
        let cells = Vec::from_iter(rooms().into_iter().map(|cell| u8::from(cell != WALL)));
        Ok(Terrain::new(&Grid::new(SIDE, SIDE, cells)?)?.into_owned())
    };
    let labelled = timed(as_land, |land, door| {
        land.set(door, Tile::Barrier)?;
        black_box(patches(land, control)?);
        Ok(())
    })?;
    let mut cells = rooms();
    let mut routed = |door: Cell| {
        cells[door.row * SIDE + door.col] = WALL;
        Ok(Pathfinder::new().route(&level(&cells)?, (0, 0), beside(door)[1])?.cost.is_some())
    };
    let expected = doors(labelled.1.len()).into_iter().map(&mut routed).collect::<Result<_>>()?;
    row("`connected` after one edit", edited, "labelling again", (labelled.0, expected));
    Ok(())
}
