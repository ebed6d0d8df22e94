//! Lists of points: a table whose header names the coordinates, or Circuitscape's rows of `id x y`.

use super::collector::Collector;
use super::value::Value;
use crate::error::{Error, Result, refuse};
use crate::geo::Crs;
use crate::memory::Budget;
use crate::text::{self, Field, Numbers, Row, Sheet, quoted};
use crate::{ReadOptions, Separator};

/// In the order that wins a tie.
const SEPARATORS: [Separator; 5] =
    [Separator::Tab, Separator::Semicolon, Separator::Comma, Separator::Pipe, Separator::Space];
/// A header is sought in this many lines, under any titles.
const FIRST_LINES: usize = 20;

/// The names of the two columns, in lower case and with only their letters. The first pair that is found is taken.
const ON_THE_MAP: [&[&str]; 2] = [&["x", "pointx", "xcoord", "easting"], &["y", "pointy", "ycoord", "northing"]];
const ON_THE_GLOBE: [&[&str]; 2] =
    [&["lon", "long", "lng", "longitude", "decimallongitude"], &["lat", "latitude", "decimallatitude"]];

/// Text that is a list of points.
pub(super) struct PointList<'a> {
    sheet: Sheet<'a>,
    /// The byte after the header.
    start: usize,
    fields: Vec<String>,
    /// The columns of x and y.
    axes: [usize; 2],
    is_lonlat: bool,
    has_header: bool,
}

impl<'a> PointList<'a> {
    /// Finds a header that names the coordinates or, if `may_lack_header`, rows of three numbers.
    pub fn find(text: &'a str, may_lack_header: bool) -> Option<Self> {
        let last = text::lines(text).take(FIRST_LINES).last()?;
        let top = &text[..text.floor_char_boundary((text::offset(text, last) + last.len()).min(1 << 16))];
        let sheets = SEPARATORS.map(|separator| Sheet::new(top, Some(separator), &[], Budget::default()).ok());
        let sheets = || sheets.into_iter().flatten();
        let found = sheets().find_map(Self::under_header);
        let found = found.or_else(|| sheets().filter(|_| may_lack_header).find_map(Self::of_three_numbers))?;
        Some(Self { sheet: Sheet { text, ..found.sheet }, ..found })
    }

    fn under_header(sheet: Sheet<'a>) -> Option<Self> {
        let mut rows = sheet.rows_from(0);
        let mut found = None;
        while let Ok(Some(row)) = rows.next() {
            let fields = Vec::from_iter((0..row.fields.len()).map(|column| row.field(column).to_owned()));
            let letters = |name: &String| name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
            let names = Vec::from_iter(fields.iter().map(letters));
            let column = |known: &[&str]| known.iter().find_map(|known| names.iter().position(|name| name == known));
            let pair = |[x, y]: [&[&str]; 2]| Some([column(x)?, column(y)?]);
            let axes = pair(ON_THE_MAP).map(|axes| (axes, false)).or_else(|| Some((pair(ON_THE_GLOBE)?, true)));
            match axes {
                // The last such row, as a title may speak of x and y too.
                Some((axes, is_lonlat)) => {
                    found = Some(Self { sheet, start: row.next, fields, axes, is_lonlat, has_header: true });
                }
                None if row.kinds().any(Field::is_number) && found.is_some() => break,
                None => {}
            }
        }
        // A title split at its spaces is no header of a table that has commas.
        found.filter(|list| sheet.separator != b' ' || list.first_row_has_numbers())
    }

    fn first_row_has_numbers(&self) -> bool {
        let mut rows = self.sheet.rows_from(self.start);
        rows.next().is_ok_and(|row| row.is_none_or(|row| row.kinds().filter(|kind| kind.is_number()).count() >= 2))
    }

    fn of_three_numbers(sheet: Sheet<'a>) -> Option<Self> {
        let mut rows = sheet.rows_from(0);
        let row = rows.next().ok()??;
        let fields = ["id", "x", "y"].map(String::from).into();
        (row.filled() == Some(0..3) && row.kinds().take(3).all(Field::is_number)).then_some(Self {
            sheet,
            start: 0,
            fields,
            axes: [1, 2],
            is_lonlat: false,
            has_header: false,
        })
    }

    /// Reads the points. They are in the raster's system unless one is returned.
    pub fn read(&self, options: &ReadOptions, collector: &mut Collector) -> Result<Option<Crs>> {
        let columns = collector.selection.columns_among(&self.fields)?;
        let points = self.sheet.read_numbers(options, |numbers| {
            let mut rows = self.sheet.rows_from(self.start);
            let mut points = Vec::new();
            while let Some(row) = rows.next()? {
                if row.filled().is_some() {
                    collector.budget.grow(&mut points, 1)?;
                    points.push(self.point(row, &columns, numbers).map_err(|error| self.sheet.blame(row, error))?);
                }
            }
            Ok(points)
        })?;
        for (point, values) in points {
            collector.offer(values, |found| {
                point.into_iter().for_each(|point| found.add_point(point));
                Ok(())
            })?;
        }
        Ok(self.is_lonlat.then(|| Crs::wgs84().clone()))
    }

    /// A row's point, unless both its coordinates are missing, and its values.
    fn point(&self, row: &Row, columns: &[usize], numbers: &mut Numbers) -> Result<(Option<[f64; 2]>, Vec<Value>)> {
        let width = row.filled().map_or(0, |filled| filled.end);
        // R's `write.table` has no name for its row labels.
        let labels = usize::from(self.has_header && width == self.fields.len() + 1 && self.sheet.starts_quoted(row));
        if width > self.fields.len() + labels {
            let (columns, names) = (self.fields.len(), self.fields.join(", "));
            refuse!("this row has {width} values, but the list has {columns} columns: {names}");
        }
        let [x, y] = self.axes.map(|column| numbers.parse_real(row.field(column + labels)));
        let point = match [x?, y?] {
            [x, y] if x.is_nan() && y.is_nan() => None,
            [x, y] if !x.is_finite() || !y.is_finite() => {
                let name = quoted(&self.fields[self.axes[usize::from(x.is_finite())]]);
                refuse!("this row has no number under {name}; is the file cut short?")
            }
            [x, y] if self.is_lonlat && (x.abs() > 720.0 || y.abs() > 90.001) => {
                refuse!(
                    "{x},{y} is not a longitude and latitude; call the columns x and y if they are in the raster's system"
                )
            }
            point => Some(point),
        };
        let value = |&column: &usize| value(row.field(column + labels), numbers);
        Ok::<_, Error>((point, columns.iter().map(value).collect()))
    }
}

/// A code with a leading zero, such as `007`, stays text.
fn value(field: &str, numbers: &mut Numbers) -> Value {
    let is_code = matches!(field.as_bytes(), [b'0', b'0'..=b'9', ..]);
    let is_number = !is_code && field.ends_with(|c: char| c.is_ascii_digit());
    match is_number.then(|| numbers.parse(field)) {
        Some(Ok(number)) => Value::real(number),
        _ if field == "NA" => Value::Null,
        _ => Value::text(field),
    }
}
