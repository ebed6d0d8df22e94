//! Steps of many cells at once, in a tile of 8 by 8 cells: a `u64` whose bit `8 * row + col` is one cell.

/// The first and the last cell of each row.
pub(crate) const WEST: u64 = 0x0101_0101_0101_0101;
pub(crate) const EAST: u64 = WEST << 7;

/// Where the cells land that leave by each of the headings of [`CLOCKWISE`](super::CLOCKWISE): in each tile of the 3 by
/// 3 around theirs, row by row.
#[inline(always)]
pub(crate) fn moved(leaving: [u64; 8]) -> [u64; 9] {
    let [north, north_east, east, south_east, south, south_west, west, north_west] = leaving;
    let sideways = |west: u64, east: u64| (west & !WEST) >> 1 | (east & !EAST) << 1;
    let column = |north: u64, level: u64, south: u64| [north << 56, north >> 8 | level | south << 8, south >> 56];
    let left = column((north_west & WEST) << 7, (west & WEST) << 7, (south_west & WEST) << 7);
    let right = column((north_east & EAST) >> 7, (east & EAST) >> 7, (south_east & EAST) >> 7);
    let north = north | sideways(north_west, north_east);
    let south = south | sideways(south_west, south_east);
    let middle = column(north, sideways(west, east), south);
    [left[0], middle[0], right[0], left[1], middle[1], right[1], left[2], middle[2], right[2]]
}
