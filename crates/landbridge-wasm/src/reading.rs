//! A file or pasted text as a board, through the readers that the command uses.

use std::sync::Arc;

use landbridge::{Control, Kind, Layer, Terrain};
use landbridge_io::Raster;
use landbridge_study::{Map, NoFiles, Options, Result, Source, Study};
use serde::Serialize;

use crate::board::{BARRIER, FIRST_PORTAL, LAND, Point, WATER, check_size, point};
use crate::refuse;
use crate::spelling::for_reading;

pub const MAX_FILE_BYTES: usize = 8_000_000;
/// Keeps a small file from unpacking into a huge grid before its size is known.
const MAX_MEMORY: u64 = 128 << 20;
/// As in the classic puzzle.
const USUAL_PORTALS: &str = "2-9";
const PORTALS_NOTE: &str = "Values from 2 to 9 are read as portals. If they are costs or classes, load the grid again \
                            with “costs: self” or “land”, under “How to read it”.";

/// The parts of a board that a file gives.
#[derive(Debug, Serialize)]
pub struct Reading {
    pub rows: usize,
    pub cols: usize,
    pub values: Vec<i32>,
    pub costs: Vec<f64>,
    pub start: Option<Point>,
    pub target: Option<Point>,
    pub notes: Vec<String>,
}

pub fn read(name: &str, bytes: Vec<u8>, mut options: Options) -> Result<Reading> {
    if bytes.len() > MAX_FILE_BYTES {
        refuse!("{name} is over {} MB, the most that the playground reads", MAX_FILE_BYTES / 1_000_000);
    }
    let has_no_rules = options == Options { read: options.read.clone(), ..Options::default() };
    options.read.max_memory = Some(MAX_MEMORY);
    options.read.typed_errors = true;
    let raster = Arc::new(Raster::from_bytes(name, bytes, &options.read)?);
    let shape = check_size(raster.shape().rows(), raster.shape().cols())?;
    if let Some(end) = raster.start().into_iter().chain(raster.target()).find(|&end| !shape.contains(end)) {
        return Err(shape.off_grid(end).into());
    }

    let refusal = match classify(name, &raster, options.clone()) {
        Err(refusal) if has_no_rules => refusal,
        other => return other,
    };
    options.portals = Some(USUAL_PORTALS.into());
    let mut reading = classify(name, &raster, options).map_err(|_| refusal)?;
    reading.notes.push(PORTALS_NOTE.into());
    Ok(reading)
}

fn classify(name: &str, raster: &Arc<Raster>, options: Options) -> Result<Reading> {
    let map = Map::new(name, Source::File(raster.clone()), options, &NoFiles)?;
    let study = Study::new(&map, 0, &Control::default())?;
    let (terrain, shape) = (study.terrain(), map.shape());
    let cost = |cell| match terrain.kind(cell) {
        Kind::Water => terrain.cost(cell),
        Kind::Land => terrain.removal_cost(cell),
        _ => 1.0,
    };
    let mut notes = Vec::from_iter(map.reading_notes().map(for_reading));
    if raster.is_drawn() {
        notes.push("# is read as land. If it is a wall, choose “maze: yes”.".into());
    }
    Ok(Reading {
        rows: shape.rows(),
        cols: shape.cols(),
        values: values(terrain),
        costs: shape.cells().map(cost).collect(),
        start: raster.start().map(point),
        target: raster.target().map(point),
        notes,
    })
}

/// Portal groups are numbered again, in the order of their values, unless those are already the usual ones.
fn values(terrain: &Terrain) -> Vec<i32> {
    let mut groups = Vec::from_iter(terrain.shape().cells().filter_map(|cell| terrain.portal(cell)));
    groups.sort_by(f64::total_cmp);
    groups.dedup();
    let are_usual = groups.iter().all(|group| group.fract() == 0.0 && (2.0..=9.0).contains(group));
    let value = |cell| match (terrain.kind(cell), terrain.portal(cell)) {
        (_, Some(group)) if are_usual => group as i32,
        (_, Some(group)) => FIRST_PORTAL + groups.partition_point(|&lower| lower < group) as i32,
        (Kind::Land, _) => LAND,
        (Kind::Barrier, _) => BARRIER,
        _ => WATER,
    };
    terrain.shape().cells().map(value).collect()
}
