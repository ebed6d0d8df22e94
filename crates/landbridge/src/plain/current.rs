//! Current flow by Gaussian elimination on a dense matrix, one run at a time.

use crate::{Average, Cell, Circuit, Corners, Neighbours, Place, WindowOptions};

/// What drives one run.
#[derive(Default)]
pub(crate) struct Drive<'a> {
    /// Each is one node, and takes one ampere.
    pub sources: Vec<&'a Place>,
    /// Each is one node at 0 volts.
    pub grounds: Vec<&'a Place>,
    /// Its node is no ground.
    pub spared: Option<&'a Place>,
    /// By cell, or empty.
    pub amperes: &'a [f64],
    pub resistances_to_ground: &'a [f64],
}

/// Each cell's current and voltage.
pub(crate) fn run(circuit: &Circuit, drive: &Drive) -> [Vec<f64>; 2] {
    let shape = circuit.terrain.shape();
    let is_kept = |cell| circuit.within.is_none_or(|within| within.contains(cell));
    Sheet::of(circuit).run(&shape.cells().map(is_kept).collect::<Vec<_>>(), drive)
}

/// A circuit whose costs can be changed.
#[derive(Clone)]
struct Sheet<'a> {
    circuit: Circuit<'a>,
    shape: crate::Shape,
    costs: Vec<f64>,
    ties: Vec<Vec<Cell>>,
}

impl<'a> Sheet<'a> {
    fn of(circuit: &Circuit<'a>) -> Self {
        let (terrain, shape) = (circuit.terrain, circuit.terrain.shape());
        let mut ties: Vec<Vec<Cell>> = circuit.shorts.iter().map(|short| short.cells().collect()).collect();
        for group in 0..terrain.portals().map_or(0, |portals| portals.group_count()) {
            ties.push(shape.cells().filter(|&cell| terrain.portal_group(cell) == Some(group)).collect());
        }
        Self { circuit: *circuit, shape, costs: shape.cells().map(|cell| terrain.cost(cell)).collect(), ties }
    }

    /// Each step's cells and resistance.
    fn steps(&self, is_node: &[bool]) -> Vec<(usize, usize, f64)> {
        let (shape, moves) = (self.shape, self.circuit.terrain.moves());
        let offsets = [(0, 1), (1, 0), (1, 1), (1, -1)];
        let offsets = &offsets[..if moves.neighbours == Neighbours::Four { 2 } else { 4 }];
        let step = |a: Cell, offset: (isize, isize)| {
            let b = shape.step(a, offset)?;
            let passed = [Cell::new(a.row, b.col), Cell::new(b.row, a.col)];
            let walls = passed.iter().filter(|&&cell| self.costs[shape.index(cell)].is_infinite()).count();
            let most_walls =
                [Corners::Avoid, Corners::Graze, Corners::Squeeze].iter().position(|&rule| rule == moves.corners)?;
            let (a, b) = (shape.index(a), shape.index(b));
            let (x, y) = (self.costs[a], self.costs[b]);
            let is_by_resistance = self.circuit.average == Average::Resistance || x == 0.0 || y == 0.0;
            let mean = if is_by_resistance { (x + y) / 2.0 } else { 2.0 / (1.0 / x + 1.0 / y) };
            let length = (offset.0 as f64).hypot(offset.1 as f64);
            (is_node[a] && is_node[b] && walls <= most_walls).then_some((a, b, mean * length))
        };
        shape.cells().flat_map(|a| offsets.iter().filter_map(move |&offset| step(a, offset))).collect()
    }

    fn run(&self, is_kept: &[bool], drive: &Drive) -> [Vec<f64>; 2] {
        let (shape, size) = (self.shape, self.shape.size());
        let is_node: Vec<_> = (0..size).map(|at| is_kept[at] && self.costs[at].is_finite()).collect();
        let open = |cells: Vec<Cell>| {
            Vec::from_iter(cells.into_iter().map(|cell| shape.index(cell)).filter(|&at| is_node[at]))
        };
        let members = |place: &Place| open(place.cells().collect());
        let mut steps = self.steps(&is_node);
        let places = drive.sources.iter().chain(&drive.grounds).map(|place| members(place));
        for tie in self.ties.iter().cloned().map(open).chain(places) {
            steps.extend(tie.windows(2).map(|pair| (pair[0], pair[1], 0.0)));
        }
        let node = labels(size, steps.iter().filter(|step| step.2 == 0.0).map(|step| (step.0, step.1)));
        // The ground is one more node.
        let mut resistors: Vec<_> = steps.iter().map(|&(a, b, ohms)| (node[a], node[b], ohms)).collect();
        resistors.retain(|(a, b, _)| a != b);
        let (mut fed, mut is_held) = (vec![0.0; size], vec![false; size + 1]);
        is_held[size] = true;
        for at in (0..size).filter(|&at| is_node[at]) {
            fed[node[at]] += drive.amperes.get(at).filter(|amperes| amperes.is_finite()).unwrap_or(&0.0);
            match drive.resistances_to_ground.get(at) {
                Some(0.0) => is_held[node[at]] = true,
                Some(&ohms) if ohms.is_finite() => resistors.push((node[at], size, ohms)),
                _ => {}
            }
        }
        drive.sources.iter().filter_map(|place| members(place).pop()).for_each(|at| fed[node[at]] += 1.0);
        drive.grounds.iter().flat_map(|place| members(place)).for_each(|at| is_held[node[at]] = true);
        drive.spared.into_iter().flat_map(members).for_each(|at| is_held[node[at]] = false);

        let held = (0..size).filter(|&at| is_held[at]).map(|at| (at, size));
        let part = labels(size + 1, resistors.iter().map(|&(a, b, _)| (a, b)).chain(held));
        let unknown: Vec<_> = (0..size).filter(|&at| part[at] == part[size] && !is_held[at]).collect();
        let volts = voltages(&resistors, &unknown, &fed);
        let mut flows = vec![[0.0; 2]; size + 1];
        for &(a, b, ohms) in &resistors {
            let (high, low) = if volts[a] > volts[b] { (a, b) } else { (b, a) };
            flows[high][0] += (volts[high] - volts[low]) / ohms;
            flows[low][1] += (volts[high] - volts[low]) / ohms;
        }
        let current = |at: usize| if is_node[at] { f64::max(flows[node[at]][0], flows[node[at]][1]) } else { f64::NAN };
        let voltage = |at: usize| if is_node[at] && part[node[at]] == part[size] { volts[node[at]] } else { f64::NAN };
        [(0..size).map(current).collect(), (0..size).map(voltage).collect()]
    }

    /// A window's current, from `amperes` shared by `shares`.
    fn window(
        &self,
        centre: Cell,
        is_kept: impl Fn(Cell) -> bool,
        shares: impl Fn(Cell) -> f64,
        amperes: f64,
    ) -> Vec<f64> {
        let total: f64 = self.shape.cells().map(&shares).sum();
        let fed: Vec<_> = self.shape.cells().map(|cell| amperes * shares(cell) / total).collect();
        let ground = centre.into();
        let drive = Drive { grounds: vec![&ground], amperes: &fed, ..Drive::default() };
        let [current, _] = self.run(&self.shape.cells().map(is_kept).collect::<Vec<_>>(), &drive);
        current.into_iter().map(|current| if current.is_nan() { 0.0 } else { current }).collect()
    }

    fn even(&self, shape: crate::Shape) -> Self {
        Self { circuit: self.circuit, shape, costs: vec![1.0; shape.size()], ties: Vec::new() }
    }
}

/// The least member that each is joined to.
fn labels(count: usize, joins: impl Iterator<Item = (usize, usize)>) -> Vec<usize> {
    let mut labels: Vec<_> = (0..count).collect();
    for (a, b) in joins {
        let (kept, dropped) = (labels[a].min(labels[b]), labels[a].max(labels[b]));
        if kept != dropped {
            labels.iter_mut().filter(|label| **label == dropped).for_each(|label| *label = kept);
        }
    }
    labels
}

/// Solves Kirchhoff's current law at the unknown nodes, and twice more for what rounding left over.
fn voltages(resistors: &[(usize, usize, f64)], unknown: &[usize], fed: &[f64]) -> Vec<f64> {
    let count = unknown.len();
    let mut matrix = vec![vec![0.0; count]; count];
    for (a, b, ohms) in resistors.iter().flat_map(|&(a, b, ohms)| [(a, b, ohms), (b, a, ohms)]) {
        if let Ok(row) = unknown.binary_search(&a) {
            matrix[row][row] += 1.0 / ohms;
            unknown.binary_search(&b).into_iter().for_each(|col| matrix[row][col] -= 1.0 / ohms);
        }
    }
    for pivot in 0..count {
        let (done, rest) = matrix.split_at_mut(pivot + 1);
        for row in rest.iter_mut().filter(|row| row[pivot] != 0.0) {
            row[pivot] /= done[pivot][pivot];
            (pivot + 1..count).for_each(|col| row[col] -= row[pivot] * done[pivot][col]);
        }
    }
    let mut volts = vec![0.0; fed.len() + 1];
    for _ in 0..3 {
        let mut left = [fed, &[0.0]].concat();
        for &(a, b, ohms) in resistors {
            left[a] -= (volts[a] - volts[b]) / ohms;
            left[b] += (volts[a] - volts[b]) / ohms;
        }
        let mut change: Vec<_> = unknown.iter().map(|&node| left[node]).collect();
        for row in 0..count {
            change[row] -= (0..row).map(|col| matrix[row][col] * change[col]).sum::<f64>();
        }
        for row in (0..count).rev() {
            change[row] -= (row + 1..count).map(|col| matrix[row][col] * change[col]).sum::<f64>();
            change[row] /= matrix[row][row];
            volts[unknown[row]] += change[row];
        }
    }
    volts
}

/// The number of windows, their summed current, and the potential.
pub(crate) fn windows(circuit: &Circuit, strengths: &[f64], options: &WindowOptions) -> (usize, [Vec<f64>; 2]) {
    let (sheet, shape) = (Sheet::of(circuit), circuit.terrain.shape());
    let (half, reach) = (options.block / 2, options.radius + options.buffer);
    let is_within =
        |a: Cell, b: Cell, radius: usize| a.row.abs_diff(b.row).pow(2) + a.col.abs_diff(b.col).pow(2) <= radius.pow(2);
    let in_square = |a: Cell, b: Cell, half: usize| a.row.abs_diff(b.row).max(a.col.abs_diff(b.col)) <= half;
    let is_source = |cell, centre, half| is_within(cell, centre, options.radius) && !in_square(cell, centre, half);

    let (square, middle) = (crate::Shape::new(2 * reach + 1, 2 * reach + 1).unwrap(), Cell::new(reach, reach));
    let [fine, coarse] = [0, half].map(|half| {
        let shares = |cell| f64::from(is_source(cell, middle, half));
        sheet.even(square).window(middle, |cell| is_within(cell, middle, reach), shares, (2 * half + 1).pow(2) as f64)
    });
    let ratio = |at: Cell| {
        let wanted: f64 =
            square.cells().filter(|&cell| in_square(cell, at, half)).map(|cell| fine[square.index(cell)]).sum();
        let own = coarse[square.index(at)];
        if options.correct_artifacts && own > 1e-9 { wanted / own } else { 1.0 }
    };
    let ratios: Vec<_> = square.cells().map(ratio).collect();

    let is_kept = |cell| circuit.within.is_none_or(|within| within.contains(cell));
    let zero = |cell| if is_kept(cell) && circuit.terrain.cost(cell).is_finite() { 0.0 } else { f64::NAN };
    let mut sums: [Vec<_>; 2] = [(); 2].map(|()| shape.cells().map(zero).collect());
    let strength = |cell| strengths[shape.index(cell)].max(0.0);
    let is_centre = |line: usize, len: usize| line % (2 * half + 1) == half && line + half < len;
    let mut count = 0;
    for centre in shape.cells().filter(|cell| is_centre(cell.row, shape.rows()) && is_centre(cell.col, shape.cols())) {
        let amperes: f64 = shape.cells().filter(|&cell| in_square(cell, centre, half)).map(strength).sum();
        if amperes == 0.0 {
            continue;
        }
        count += 1;
        let shares = |cell| if is_source(cell, centre, half) { strength(cell) } else { 0.0 };
        let current = sheet.window(centre, |cell| is_kept(cell) && is_within(cell, centre, reach), shares, amperes);
        let potential = sheet.even(shape).window(centre, |cell| in_square(cell, centre, reach), shares, amperes);
        for cell in shape.cells().filter(|&cell| in_square(cell, centre, reach)) {
            let ratio = ratios[square.index(Cell::new(cell.row + reach - centre.row, cell.col + reach - centre.col))];
            sums[0][shape.index(cell)] += ratio * current[shape.index(cell)];
            sums[1][shape.index(cell)] += ratio * potential[shape.index(cell)];
        }
    }
    (count, sums)
}
