//! Random boards, with the kind of ground that makes each question worth asking.

use fastrand::Rng;
use landbridge::{Control, patches};

use crate::board::{BARRIER, Board, FIRST_PORTAL, Goal, LAND, WATER};
use crate::outcome::solve;

/// About this many hills lie along the longer side.
const HILLS: usize = 9;
const DEEP_WATER_COST: f64 = 3.0;
/// A tiny board may never have anything to solve.
const TRIES: usize = 12;

/// Replaces a board's cells and ends, if it can with ones whose answer exists and is not free.
pub fn randomise(mut board: Board, seed: u64) -> Board {
    let mut rng = Rng::with_seed(seed);
    for _ in 0..TRIES {
        redraw(&mut board, &mut rng);
        if solve(&board, 0).is_ok_and(|answer| answer.cost > Some(0.0)) {
            break;
        }
    }
    board
}

fn redraw(board: &mut Board, rng: &mut Rng) {
    let land_share = if board.goal.removes_land() { 0.68 } else { 0.22 };
    let height = ranked_noise(board, rng);
    board.values = height.iter().map(|&height| if height >= 1.0 - land_share { LAND } else { WATER }).collect();
    board.costs.fill(1.0);
    if board.goal.removes_land() {
        keep_largest_patch(board);
    }
    if board.goal == Goal::Route {
        add_obstacles(board, &height, rng);
    }
    place_ends(board);
}

/// Value noise with a little grain, as each cell's rank from 0 to 1, so that a threshold takes a known share.
fn ranked_noise(&Board { rows, cols, .. }: &Board, rng: &mut Rng) -> Vec<f64> {
    let spacing = (rows.max(cols) as f64 / HILLS as f64).max(1.5);
    let knots: [[f64; HILLS + 2]; HILLS + 2] = std::array::from_fn(|_| std::array::from_fn(|_| rng.f64()));
    let blend = |near: f64, far: f64, share: f64| near + (far - near) * share;
    let noise = |index: usize| {
        let [down, across] = [index / cols, index % cols].map(|cells| cells as f64 / spacing);
        let along = |row: &[f64]| blend(row[across as usize], row[across as usize + 1], across.fract());
        blend(along(&knots[down as usize]), along(&knots[down as usize + 1]), down.fract()) + rng.f64() * 0.1 / spacing
    };
    let noise = Vec::from_iter((0..rows * cols).map(noise));
    let mut sorted = noise.clone();
    sorted.sort_by(f64::total_cmp);
    noise.iter().map(|&own| sorted.partition_point(|&lower| lower <= own) as f64 / noise.len() as f64).collect()
}

/// There is nothing to cut unless the land starts as one patch.
fn keep_largest_patch(board: &mut Board) {
    let by_sides = Board { diagonals: false, ..board.clone() };
    let Ok(found) = by_sides.study(|study| Ok(patches(study.terrain(), &Control::default())?)) else { return };
    let labels = found.labels();
    let mut sizes = vec![0; found.count() + 1];
    labels.iter().for_each(|&label| sizes[label as usize] += 1);
    let largest = (1..sizes.len()).max_by_key(|&label| sizes[label]);
    for (value, label) in board.values.iter_mut().zip(labels) {
        *value = if Some(label as usize) == largest { LAND } else { WATER };
    }
}

/// Deep water, rocks and a pair of portals.
fn add_obstacles(board: &mut Board, height: &[f64], rng: &mut Rng) {
    let rockiness = ranked_noise(board, rng);
    for index in 0..height.len() {
        if board.values[index] == WATER && rockiness[index] > 0.85 {
            board.values[index] = BARRIER;
        } else if height[index] < 0.3 {
            board.costs[index] = DEEP_WATER_COST;
        }
    }
    for _ in 0..2 {
        let index = rng.usize(..height.len());
        (board.values[index], board.costs[index]) = (FIRST_PORTAL, 1.0);
    }
}

/// Puts the ends far apart on land, and well inland where there is room.
fn place_ends(board: &mut Board) {
    let (rows, cols) = (board.rows, board.cols);
    let is_land = |row: usize, col: usize| row < rows && col < cols && board.values[row * cols + col] == LAND;
    let is_inland = |&[row, col]: &[usize; 2]| {
        (0..9).all(|near| is_land((row + near / 3).wrapping_sub(1), (col + near % 3).wrapping_sub(1)))
    };
    let land =
        Vec::from_iter((0..rows * cols).map(|at| [at / cols, at % cols]).filter(|&[row, col]| is_land(row, col)));
    let inland = Vec::from_iter(land.iter().copied().filter(is_inland));
    let choices = if board.goal.removes_land() && inland.len() > 1 { inland } else { land };
    let along = |&[row, col]: &[usize; 2]| row + col;
    let first = choices.iter().copied().min_by_key(along).unwrap_or([0, 0]);
    let last = choices.iter().copied().max_by_key(along).unwrap_or([rows - 1, cols - 1]);
    let third = choices.iter().copied().max_by_key(|&[row, col]| row + cols - col).unwrap_or([rows - 1, 0]);
    board.ends = [first, last, third];
}
