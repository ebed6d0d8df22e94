//! The points, lines and polygons of a file, in three flat lists.

use crate::geo::Point;

/// What a run of points is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Point,
    Line,
    /// A closed line, whose last point need not repeat the first. A polygon holds what an odd number of its rings enclose.
    Ring {
        starts_polygon: bool,
        is_hole: bool,
    },
}

impl Role {
    /// Ring `index` of a polygon whose first ring is its shell.
    pub fn ring(index: usize) -> Self {
        Self::Ring { starts_polygon: index == 0, is_hole: index > 0 }
    }
}

/// Some of a geometry's points.
#[derive(Debug, Clone, Copy)]
pub(super) struct Path {
    start: u32,
    end: u32,
    pub role: Role,
}

/// One place's worth of a file: a point, some lines, or some polygons.
#[derive(Debug, Clone, Copy)]
pub(super) struct Geometry<'a> {
    pub points: &'a [Point],
    pub paths: &'a [Path],
}

impl<'a> Geometry<'a> {
    pub fn is_point(self) -> bool {
        self.paths[0].role == Role::Point
    }

    pub fn is_area(self) -> bool {
        matches!(self.paths[0].role, Role::Ring { .. })
    }

    pub fn lines(self) -> impl Iterator<Item = (&'a [Point], Role)> + Clone {
        self.paths.iter().map(move |path| (&self.points[path.start as usize..path.end as usize], path.role))
    }

    pub fn polygons(self) -> impl Iterator<Item = Self> {
        let goes_on = |_: &Path, next: &Path| matches!(next.role, Role::Ring { starts_polygon: false, .. });
        self.paths.chunk_by(goes_on).map(move |paths| Self { paths, ..self })
    }
}

/// Where a geometry ends in the lists, and whose it is.
#[derive(Debug, Clone, Copy, Default)]
struct End {
    points: u32,
    paths: u32,
    feature: u32,
}

/// Built by giving points, then ending their path, then ending the geometry. What is empty is left out.
#[derive(Debug, Clone, Default)]
pub(super) struct Geometries {
    pub points: Vec<Point>,
    paths: Vec<Path>,
    ends: Vec<End>,
    /// The feature that is being read.
    pub feature: usize,
}

impl Geometries {
    /// Positions in the lists have 32 bits.
    pub const MOST_POINTS: usize = u32::MAX as usize;

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn bytes(&self) -> u64 {
        (size_of_val(&*self.points) + size_of_val(&*self.paths) + size_of_val(&*self.ends)) as u64
    }

    pub fn get(&self, index: usize) -> Geometry<'_> {
        let (start, end) = (self.start_of(index), self.ends[index]);
        let points = &self.points[start.points as usize..end.points as usize];
        Geometry { points, paths: &self.paths[start.paths as usize..end.paths as usize] }
    }

    pub fn feature_of(&self, index: usize) -> usize {
        self.ends[index].feature as usize
    }

    /// Each geometry's points, to be moved, and its paths.
    pub fn each_mut(&mut self) -> impl Iterator<Item = (&mut [Point], &[Path])> {
        let (mut points, mut paths, mut start) = (&mut self.points[..], &self.paths[..], End::default());
        self.ends.iter().map_while(move |&end| {
            let start = std::mem::replace(&mut start, end);
            let points = points.split_off_mut(..(end.points - start.points) as usize)?;
            Some((points, paths.split_off(..(end.paths - start.paths) as usize)?))
        })
    }

    pub fn add_point(&mut self, point: Point) {
        self.add_path(Role::Point, [point]);
        self.end_geometry();
    }

    pub fn add_path(&mut self, role: Role, points: impl IntoIterator<Item = Point>) {
        self.points.extend(points);
        self.end_path(role);
    }

    pub fn end_path(&mut self, role: Role) {
        let first = self.start_of(self.len());
        let start = self.paths[first.paths as usize..].last().map_or(0, |path| path.end);
        let end = (self.points.len() - first.points as usize) as u32;
        if start < end {
            self.paths.push(Path { start, end, role });
        }
    }

    pub fn end_geometry(&mut self) {
        let [points, paths, feature] = [self.points.len(), self.paths.len(), self.feature].map(|count| count as u32);
        if self.start_of(self.len()).paths < paths {
            self.ends.push(End { points, paths, feature });
        }
    }

    fn start_of(&self, index: usize) -> End {
        index.checked_sub(1).map_or_else(End::default, |before| self.ends[before])
    }
}

/// Twice the area of a ring; positive if it runs anticlockwise where y points up.
pub(crate) fn signed_area(ring: &[Point]) -> f64 {
    let [x, y] = ring.first().copied().unwrap_or_default();
    ring.windows(2).map(|pair| (pair[0][0] - x) * (pair[1][1] - y) - (pair[1][0] - x) * (pair[0][1] - y)).sum()
}
