//! What the fuzz targets share. Beyond not panicking, a file that is accepted must give a consistent grid.

use landbridge::{Cell, Control, Layer};
use landbridge_io::{Blanks, Decimal, Orient, Raster, ReadOptions, Separator};

/// A small file can rightly hold a huge grid, which would only slow the search.
const MOST_CELLS_READ: usize = 1 << 16;

/// Keeps parallel work on the fuzzer's thread, since a hand-off takes longer than most files.
pub fn use_one_thread() {
    rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global().unwrap();
}

/// Each file is tried with no settings, and with those that its last two bytes pick.
pub fn settings(file: &[u8]) -> [ReadOptions; 2] {
    let mut plain = ReadOptions::default();
    plain.max_memory = Some(16 << 20);
    let mut dice = file.last_chunk().map_or(0, |&bytes| usize::from(u16::from_le_bytes(bytes)));
    let mut picked = plain.clone();
    picked.header = pick(&mut dice, &[true, false]);
    picked.row_labels = pick(&mut dice, &[true, false]);
    picked.decimal = pick(&mut dice, &[Decimal::Point, Decimal::Comma]);
    picked.blanks = pick(&mut dice, &[Blanks::Skip, Blanks::Missing]);
    picked.orient = pick(&mut dice, &[Orient::Columns, Orient::Index]);
    picked.separator = pick(&mut dice, &[Separator::Comma, Separator::Tab, Separator::Space, Separator::None]);
    picked.table_columns = pick(&mut dice, &["2,1", "value,3"]).map(str::to_owned);
    picked.band = pick(&mut dice, &[1, 2]);
    picked.unscale = true;
    [plain, picked]
}

fn pick<T: Copy>(dice: &mut usize, choices: &[T]) -> Option<T> {
    let choice = choices.get(*dice % (choices.len() + 1));
    *dice /= choices.len() + 1;
    choice.copied()
}

pub fn read_grid(file: &[u8]) {
    for (name, options) in ["grid", "grid.csv"].into_iter().zip(settings(file)) {
        read_with(name, file, &options);
    }
}

/// Gives the raster if it is accepted, and small enough to check.
pub fn read_with(name: &str, file: &[u8], options: &ReadOptions) -> Option<Raster> {
    let raster = Raster::from_bytes(name, file.to_vec(), options);
    let raster = raster.inspect_err(|error| assert!(!error.to_string().is_empty())).ok()?;
    Some(raster).filter(|raster| raster.shape().size() <= MOST_CELLS_READ).inspect(check)
}

fn check(raster: &Raster) {
    let shape = raster.shape();
    let Ok(whole) = raster.read(0..shape.rows()) else { return };
    assert_eq!((whole.shape(), whole.values().dtype()), (shape, raster.dtype()));
    let last = raster.read(shape.rows() - 1..shape.rows()).unwrap();
    for col in 0..shape.cols() {
        assert_eq!(last.value(Cell::new(0, col)), whole.value(Cell::new(shape.rows() - 1, col)));
    }
    let corner = raster.file().window(shape.rows() - 1..shape.rows(), shape.cols() / 2..shape.cols()).unwrap();
    assert_eq!(corner.read(0..1).unwrap().value(Cell::new(0, 0)), last.value(Cell::new(0, shape.cols() / 2)));
    let valid = shape.cells().filter_map(|cell| whole.value(cell)).count();
    assert_eq!(raster.summary(&Control::default()).unwrap().valid_cells, valid as u64);
}
