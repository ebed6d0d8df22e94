//! Burning against a plain twin, which asks of each cell whether each geometry has it.

use fastrand::Rng;

use super::*;
use crate::geo::Point;

#[derive(Debug)]
enum Drawn {
    Point(Point),
    Lines(Vec<Vec<Point>>),
    Polygon(Vec<Vec<Point>>),
}

fn sides(ring: &[Point]) -> impl Iterator<Item = [Point; 2]> {
    ring.array_windows().copied()
}

/// Whether a segment meets a cell's square, grown by a margin: Liang and Barsky's clipping.
fn meets([a, b]: [Point; 2], cell: Cell, margin: f64) -> bool {
    let (mut enters, mut leaves) = (0f64, 1f64);
    for (axis, low) in [cell.col as f64, cell.row as f64].into_iter().enumerate() {
        let [one, other] = [low - margin, low + 1.0 + margin].map(|side| (side - a[axis]) / (b[axis] - a[axis]));
        (enters, leaves) = (enters.max(one.min(other)), leaves.min(one.max(other)));
    }
    enters <= leaves
}

impl Drawn {
    fn random(rng: &mut Rng, shape: Shape) -> Self {
        let [cols, rows] = [shape.cols(), shape.rows()].map(|side| side as f64);
        let (middle, reach) = ([cols * rng.f64(), rows * rng.f64()], [2.0, 30.0][rng.usize(..2)]);
        let (kind, parts) = (rng.u8(..5), rng.usize(1..3));
        let mut line = |count: usize| {
            let mut point = || middle.map(|at| at + reach * (2.0 * rng.f64() - 1.0));
            Vec::from_iter((0..count).map(|_| point()))
        };
        match kind {
            0 => Self::Point(line(1)[0]),
            1 | 2 => Self::Lines((0..parts).map(|part| line(2 + 2 * part)).collect()),
            _ => Self::Polygon((0..parts).map(|_| line(5)).map(|ring| [&ring[..], &ring[..1]].concat()).collect()),
        }
    }

    fn json(&self) -> Value {
        match self {
            Self::Point(point) => geometry("Point", json!(point)),
            Self::Lines(lines) => geometry("MultiLineString", json!(lines)),
            Self::Polygon(rings) => geometry("Polygon", json!(rings)),
        }
    }

    fn holds(&self, cell: Cell) -> bool {
        let [x, y] = [cell.col as f64 + 0.5, cell.row as f64 + 0.5];
        match self {
            Self::Point(point) => point.map(f64::floor) == [x - 0.5, y - 0.5],
            Self::Lines(lines) => lines.iter().flat_map(|line| sides(line)).any(|side| meets(side, cell, 0.0)),
            Self::Polygon(rings) => {
                let is_right = |[a, b]: &[Point; 2]| {
                    (a[1] < y) != (b[1] < y) && a[0] + (y - a[1]) / (b[1] - a[1]) * (b[0] - a[0]) > x
                };
                rings.iter().flat_map(|ring| sides(ring)).filter(is_right).count() % 2 == 1
            }
        }
    }

    /// Whether it has the cell, unless that hangs on how far an outline is drawn in, or on a polygon's inner point.
    fn has(&self, cell: Cell, all_touched: bool, holds_any: bool) -> Option<bool> {
        let Self::Polygon(rings) = self else { return Some(self.holds(cell)) };
        let reaches = |margin| rings.iter().flat_map(|ring| sides(ring)).any(|side| meets(side, cell, margin));
        match () {
            () if self.holds(cell) || all_touched && reaches(-0.01) => Some(true),
            () if (all_touched || !holds_any) && reaches(0.01) => None,
            () => Some(false),
        }
    }
}

#[test]
fn cells_and_costs_match_the_twin_in_any_band_of_rows() {
    let (rng, control) = (&mut Rng::with_seed(3), Control::default());
    let mut compared = 0;
    for _ in 0..300 {
        let shape = Shape::new(rng.usize(1..20), rng.usize(1..20)).unwrap();
        let has_conductances = rng.bool();
        let tolls = [json!(0), json!(7), json!("2.5"), json!(0.1), json!("Barrier")];
        let drawn = Vec::from_iter((0..rng.usize(1..6)).map(|_| (Drawn::random(rng, shape), rng.usize(..5))));
        let feature = |(it, toll): &(Drawn, usize)| json!({"type": "Feature", "geometry": it.json(), "properties": {"toll": tolls[*toll]}});
        let content = json!({"type": "FeatureCollection", "features": Vec::from_iter(drawn.iter().map(feature))});
        let saved = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&saved, content.to_string()).unwrap();
        let file = source(saved.path().to_str().unwrap(), Some("toll")).unwrap();
        let footprint = file.lay(shape, Some(&degrees(0.0)), &control).unwrap();

        let holds_any = Vec::from_iter(drawn.iter().map(|(it, _)| shape.cells().any(|cell| it.holds(cell))));
        let cost_of = |toll: usize| [if has_conductances { -1.0 } else { 0.0 }, 7.0, 2.5, 0.1, -1.0][toll];
        // The last geometry that may have the cell, if it surely does.
        let top = |cell, all_touched: &dyn Fn(usize) -> bool| {
            let each =
                drawn.iter().zip(&holds_any).map(|((it, toll), &any)| (it.has(cell, all_touched(*toll), any), *toll));
            each.rev().find(|(has, _)| *has != Some(false)).map_or(Some(None), |(has, toll)| has.map(|_| Some(toll)))
        };
        let masks = [false, true].map(|all_touched| (all_touched, footprint.cells(all_touched, &control).unwrap()));
        let costs = footprint.costs(has_conductances).unwrap();
        let height = rng.usize(1..=shape.rows());
        for cell in shape.cells() {
            for (all_touched, mask) in &masks {
                let right = top(cell, &|_| *all_touched).map(|toll| toll.is_some());
                assert!(right.is_none_or(|right| right == mask.contains(cell)), "{cell} of {drawn:?}");
            }
            let first = cell.row / height * height;
            let band = costs.read(first..shape.rows().min(first + height)).unwrap();
            if let Some(toll) = top(cell, &|toll| cost_of(toll) == -1.0) {
                assert_eq!(band.value((cell.row - first, cell.col).into()), toll.map(cost_of), "{cell} of {drawn:?}");
                compared += usize::from(toll.is_some());
            }
        }
        let bounds = footprint.bounds().unwrap_or_default();
        assert!(masks[0].1.cells().all(|cell| bounds[0].contains(&cell.row) && bounds[1].contains(&cell.col)));
    }
    assert!(compared > 5000, "{compared}");
}

#[test]
fn a_line_through_corners_takes_the_same_cells_in_any_band() {
    let rng = &mut Rng::with_seed(4);
    for _ in 0..500 {
        let line = Vec::from_iter((0..3).map(|_| [(); 2].map(|()| f64::from(rng.i8(-4..20)) / 2.0)));
        let runs_in = |top, end| {
            let mut runs = Vec::new();
            lines::cross(&line, Band { shape: shape(), top, end }, &mut |run| runs.push(run));
            runs
        };
        assert_eq!(Place::from_runs((0..6).flat_map(|row| runs_in(row, row + 1))), Place::from_runs(runs_in(0, 6)));
    }
}

#[test]
fn a_polygon_across_the_seam_of_a_world_map_has_cells_on_both_sides() {
    let world = Georef::new([0.0, 45.0, 0.0, 0.0, 0.0, 1.0], Some(Crs::wgs84().clone())).unwrap();
    let across = geometry("Polygon", json!([[[-45, 1], [45, 1], [45, 2], [-45, 2], [-45, 1]]]));
    assert_eq!(places_on(&world, &file(&across).unwrap()).unwrap(), [[(1, 0), (1, 7)]]);
}
