//! Outlines near a pole, where straight sides curve in longitude and latitude and a ring may go right round.
//!
//! Cells that surround the pole are slit from it along a line of the grid, before they are outlined. The slit's two
//! sides then lie a whole turn apart, and the pole itself becomes a side at latitude ±90. To make room for the slit,
//! each axis is refined: it gains a line of no width at the pole.

use std::f64::consts::TAU;

use landbridge::Run;

use crate::geo::{Crs, Georef, Point, Unit};
use crate::vector::{Corner, outlines};

/// A pole this close to a line of the grid, in cells, is on it.
const ROUNDING: f64 = 1e-3;
/// Further from a pole than this many metres, sides curve little more than they do anywhere.
const POLAR_REACH: f64 = 1.5e6;
/// A power of two, in cells.
const LONGEST_AXIS: f64 = (1u64 << 32) as f64;
/// The ways that a slit may run, as steps of `col, row`.
const RAYS: [Point; 4] = [[1.0, 0.0], [-1.0, 0.0], [0.0, 1.0], [0.0, -1.0]];

/// A pole that the grid's projection shows as a point with the Earth all round it.
#[derive(Debug, Clone, Copy)]
pub(super) struct Pole {
    latitude: f64,
    /// As `col, row`.
    at: Point,
    /// [`POLAR_REACH`] in cells.
    reach: f64,
    /// The way of the slit, which is as near to the antimeridian as the grid allows, and its longitude.
    ray: Point,
    ray_longitude: f64,
    /// 1 if longitude grows from the first axis towards the second, and otherwise -1.
    sense: f64,
}

/// A point of a ring, with roughly its longitude, to choose the turn. None stands for the pole.
pub(super) type Stop = Option<(Point, f64)>;

impl Pole {
    pub fn all(georef: &Georef) -> Vec<Self> {
        [90.0, -90.0].into_iter().filter_map(|latitude| Self::find(georef, latitude)).collect()
    }

    fn find(georef: &Georef, latitude: f64) -> Option<Self> {
        let crs = georef.crs()?;
        let Unit::Metres(unit) = crs.unit().ok()? else { return None };
        let project = Crs::wgs84().to(crs).ok()?;
        let at = georef.on_grid(project([0.0, latitude])?);
        let way = |lon: f64| Some(minus(georef.on_grid(project([lon, latitude * 0.9999])?), at));
        let [front, east, back, west] = [way(0.0)?, way(90.0)?, way(180.0)?, way(-90.0)?];
        let are_opposite = |a: Point, b: Point| length([a[0] + b[0], a[1] + b[1]]) < 0.01 * length(a);
        if !are_opposite(front, back) || !are_opposite(east, west) {
            return None;
        }
        let sense = cross(front, east).signum();
        let ray = RAYS.into_iter().max_by(|&a, &b| dot(a, back).total_cmp(&dot(b, back)))?;
        let ray_longitude = 180.0 + sense * cross(back, ray).atan2(dot(back, ray)).to_degrees();
        let at = at.map(|part| if (part - part.round()).abs() < ROUNDING { part.round() } else { part });
        let reach = POLAR_REACH / (georef.determinant().abs().sqrt() * unit);
        Some(Self { latitude, at, reach, ray, ray_longitude, sense })
    }

    /// A ring of longitudes and latitudes, in which the pole becomes a side from one neighbour's meridian to the next's.
    pub fn ring(&self, points: &[Option<Point>]) -> Vec<Point> {
        let mut ring = Vec::new();
        for (&point, &next) in points.iter().zip(points.iter().cycle().skip(1)) {
            ring.extend(point);
            if let (Some([lon, _]), None) | (None, Some([lon, _])) = (point, next) {
                ring.push([lon, self.latitude]);
            }
        }
        ring
    }

    /// Whether some cells are near enough to need [`outlines`](Self::outlines).
    pub fn is_near(&self, runs: &[Run]) -> bool {
        self.distance_to(runs) <= self.reach
    }

    /// From the box round some cells.
    fn distance_to(&self, runs: &[Run]) -> f64 {
        let corners = runs.iter().flat_map(|run| [[run.start, run.row], [run.end, run.row + 1]]);
        let [low, high] = crate::geo::bounds(corners.map(|corner| corner.map(f64::from)));
        length([0, 1].map(|axis| (low[axis] - self.at[axis]).max(self.at[axis] - high[axis]).max(0.0)))
    }

    /// The polygons of some cells, as open rings whose sides are short enough to be straight in longitude and latitude.
    pub fn outlines(&self, runs: &[Run]) -> Vec<Vec<Vec<Stop>>> {
        let is_slit = self.distance_to(runs) == 0.0;
        let axes = is_slit.then(|| self.at.map(Axis::new));
        let polygons = match axes {
            Some(axes) => outlines(&self.slit(runs, axes)),
            None => outlines(runs),
        };
        let position = |corner: Corner| match axes {
            Some(axes) => [0, 1].map(|axis| axes[axis].position(corner[axis])),
            None => corner.map(f64::from),
        };
        // Without a slit, all cells lie within a half turn of any one of them.
        let first = runs.first().map(|run| minus([run.start, run.row].map(f64::from), self.at)).filter(|_| !is_slit);
        let ring = |corners: Vec<Corner>| {
            let mut stops = Vec::new();
            for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
                let mut points = Vec::new();
                self.divide(position(from), position(to), &mut points);
                let side = axes.map_or(0.0, |axes| cross(self.ray, [0, 1].map(|axis| axes[axis].side(from[axis]))));
                stops.extend(
                    points
                        .into_iter()
                        .map(|point| (point != self.at).then(|| (point, self.longitude(point, side, first)))),
                );
            }
            stops.dedup();
            stops
        };
        polygons.into_iter().map(|rings| rings.into_iter().map(ring).collect()).collect()
    }

    /// Roughly a point's longitude. On the slit, `side` is positive for the side from which angles start.
    fn longitude(&self, point: Point, side: f64, near: Option<Point>) -> f64 {
        let angle_from = |from: Point, to: Point| cross(from, to).atan2(dot(from, to));
        let way = minus(point, self.at);
        let angle = match near {
            Some(near) => angle_from(self.ray, near).rem_euclid(TAU) + angle_from(near, way),
            None if angle_from(self.ray, way) == 0.0 && side < 0.0 => TAU,
            None => angle_from(self.ray, way).rem_euclid(TAU),
        };
        let start = if self.sense > 0.0 { self.ray_longitude - 360.0 } else { self.ray_longitude };
        start + self.sense * angle.to_degrees()
    }

    /// Adds the points of a side, without its end. Every side on one line is broken at the same points.
    fn divide(&self, from: Point, to: Point, points: &mut Vec<Point>) {
        let axis = usize::from(from[0] == to[0]);
        let [start, end] = [from, to].map(|point| point[axis] - self.at[axis]);
        let aside = (from[1 - axis] - self.at[1 - axis]).abs();
        // A stretch is halved until it turns little as seen from the pole, and bows by under 1% of a cell.
        let longest = |along: f64| {
            let distance = along.hypot(aside);
            if aside == 0.0 { along.max(0.5) } else { (0.1 * distance).min(0.2 * distance.sqrt()) }
        };
        let (least, most) = (start.min(end) + ROUNDING / 8.0, start.max(end) - ROUNDING / 8.0);
        let mut marks = Vec::new();
        let mut stretches = vec![(-LONGEST_AXIS, LONGEST_AXIS)];
        while let Some((low, high)) = stretches.pop() {
            if low < most && high > least && high - low > longest(0f64.clamp(low, high).abs()) {
                let middle = low.midpoint(high);
                marks.extend((least < middle && middle < most).then_some(middle));
                stretches.extend([(low, middle), (middle, high)]);
            }
        }
        marks.sort_by(|a, b| if start < end { a.total_cmp(b) } else { b.total_cmp(a) });
        points.push(from);
        points.extend(marks.into_iter().map(|mark| {
            let mut point = from;
            point[axis] = self.at[axis] + mark;
            point
        }));
    }

    /// The cells on the refined grid, without those of the slit.
    fn slit(&self, runs: &[Run], [across, down]: [Axis; 2]) -> Vec<Run> {
        let along = |axis: Axis, step: f64| match step {
            1.0 => axis.gap..u32::MAX,
            -1.0 => 0..axis.gap + 1,
            _ => axis.gap..axis.gap + 1,
        };
        let (cut_cols, cut_rows) = (along(across, self.ray[0]), along(down, self.ray[1]));
        let mut refined = Vec::new();
        for line in runs.chunk_by(|a, b| a.row == b.row) {
            for row in down.refined(line[0].row)..down.refined(line[0].row + 1) {
                for run in line {
                    let (start, end) = (across.refined(run.start), across.refined(run.end));
                    let parts = match cut_rows.contains(&row) {
                        true => [(start, end.min(cut_cols.start)), (start.max(cut_cols.end), end)],
                        false => [(start, end), (0, 0)],
                    };
                    refined.extend(parts.into_iter().filter(|(start, end)| start < end).map(|(start, end)| Run {
                        row,
                        start,
                        end,
                    }));
                }
            }
        }
        refined
    }
}

/// An axis on which the pole's cell is split in three: the part before the pole, if any, a gap, and the rest.
#[derive(Clone, Copy)]
struct Axis {
    pole: f64,
    cell: u32,
    /// The gap's number among the refined cells.
    gap: u32,
}

impl Axis {
    fn new(pole: f64) -> Self {
        Self { pole, cell: pole.floor() as u32, gap: pole.ceil() as u32 }
    }

    fn refined(self, line: u32) -> u32 {
        if line <= self.cell { line } else { line + self.gap - self.cell + 1 }
    }

    fn position(self, refined: u32) -> f64 {
        match refined {
            _ if refined < self.gap => f64::from(refined),
            _ if refined <= self.gap + 1 => self.pole,
            _ => f64::from(refined - (self.gap - self.cell + 1)),
        }
    }

    /// Which side of the gap a refined line is on.
    fn side(self, refined: u32) -> f64 {
        if refined <= self.gap { -1.0 } else { 1.0 }
    }
}

fn minus(a: Point, b: Point) -> Point {
    [a[0] - b[0], a[1] - b[1]]
}

fn dot(a: Point, b: Point) -> f64 {
    a[0] * b[0] + a[1] * b[1]
}

fn cross(a: Point, b: Point) -> f64 {
    a[0] * b[1] - a[1] * b[0]
}

fn length(a: Point) -> f64 {
    a[0].hypot(a[1])
}
