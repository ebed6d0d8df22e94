//! Each cell's cost, in one of the few forms that solvers match on.

use std::borrow::Cow;

use crate::error::refuse;
use crate::grid::{Grid, Mask, Sample, Shape, Values, strips, zeroed};
use crate::{Result, with_values};

/// What each cell costs to build on or to remove, by index.
///
/// It is finite and not negative on every cell that is not a barrier, and anything on a barrier.
/// Land and portals are free to cross whatever it says.
#[derive(Debug, Clone)]
pub(crate) enum Costs<'a> {
    Unit,
    Classes { classes: Cow<'a, [u8]>, table: Box<[f64; 256]> },
    Single(Cow<'a, [f32]>),
    Double(Cow<'a, [f64]>),
}

impl<'a> Costs<'a> {
    #[inline(always)]
    pub fn at(&self, index: usize) -> f64 {
        match self {
            Self::Unit => 1.0,
            Self::Classes { classes, table } => table[classes[index] as usize],
            Self::Single(costs) => f64::from(costs[index]),
            Self::Double(costs) => costs[index],
        }
    }

    /// No cost is greater. Unlike [`range`](Self::range), it reads no cell.
    pub(super) fn upper_bound(&self) -> f64 {
        match self {
            Self::Unit => 1.0,
            Self::Classes { table, .. } => table.iter().copied().filter(|cost| cost.is_finite()).fold(0.0, f64::max),
            Self::Single(_) => f32::MAX.into(),
            Self::Double(_) => f64::MAX,
        }
    }

    /// Takes a grid's values as the costs, but gives 1 to the cells of `unpriced`.
    pub(super) fn from_values(grid: Grid<'a>, unpriced: Option<&Mask>) -> Self {
        let shape = grid.shape();
        let nodata = grid.nodata();
        let classes = |classes, value_of: fn(u8) -> f64| {
            let usable = |value: f64| value == 1.0 || value >= 0.0 && Some(value) != nodata;
            let table = std::array::from_fn(|byte| Some(value_of(byte as u8)).filter(|&value| usable(value)));
            Self::Classes { classes, table: Box::new(table.map(|cost| cost.unwrap_or(f64::INFINITY))) }
        };
        let mut costs = match grid.into_values() {
            Values::U8(bytes) => classes(bytes, f64::from),
            Values::I8(bytes) => classes(unsigned(bytes), |byte| f64::from(byte as i8)),
            Values::F32(costs) => Self::Single(costs),
            Values::F64(costs) => Self::Double(costs),
            whole => with_values!(whole, array => Self::narrowed(&array, shape)),
        };
        for index in unpriced.iter().flat_map(|mask| mask.cells()).map(|cell| shape.index(cell)) {
            match &mut costs {
                Self::Unit => {}
                Self::Classes { classes, .. } => classes.to_mut()[index] = 1,
                Self::Single(costs) => costs.to_mut()[index] = 1.0,
                Self::Double(costs) => costs.to_mut()[index] = 1.0,
            }
        }
        costs
    }

    /// Wide whole numbers, in the smallest form that holds them exactly.
    fn narrowed<T: Sample>(values: &[T], shape: Shape) -> Self {
        match values.iter().fold(T::zeroed(), |most, &value| if value > most { value } else { most }).to_f64() {
            ..256.0 => Self::Classes {
                classes: convert(values, shape, |value| value as u8).into(),
                table: Box::new(std::array::from_fn(|byte| byte as f64)),
            },
            ..16_777_216.0 => Self::Single(convert(values, shape, |value| value as f32).into()),
            _ => Self::Double(convert(values, shape, |value| value).into()),
        }
    }

    /// Looks each value up in rows of value and cost. A value without a cost, which is land or barrier, gets 1.
    pub(super) fn from_table(grid: Grid<'a>, rows: &[(f64, Option<f64>)]) -> Result<Self> {
        let mut rows: Vec<_> = rows.iter().map(|&(value, cost)| (grid.as_stored(value) + 0.0, cost)).collect();
        rows.sort_by(|a, b| a.0.total_cmp(&b.0));
        if let Some(&(value, Some(cost))) =
            rows.iter().find(|row| row.1.is_some_and(|cost| !(0.0..=f64::MAX).contains(&cost)))
        {
            refuse!("the cost table gives the value {value} the cost {cost}; a cost is 0 or more, or the word barrier");
        }
        if let Some(pair) = rows.windows(2).find(|pair| pair[0].0 == pair[1].0 && pair[0].1 != pair[1].1) {
            refuse!("the cost table gives the value {} two different costs", pair[0].0);
        }
        let row_of = |value: f64| rows.binary_search_by(|row| row.0.total_cmp(&(value + 0.0))).unwrap_or(rows.len());
        let cost_in = |row: usize| rows.get(row).and_then(|row| row.1).unwrap_or(1.0);
        let classes = |classes, row_of_class: &dyn Fn(u8) -> usize| Self::Classes {
            classes,
            table: Box::new(std::array::from_fn(|class| cost_in(row_of_class(class as u8)))),
        };
        let shape = grid.shape();
        Ok(match grid.into_values() {
            Values::U8(bytes) => classes(bytes, &|byte| row_of(byte.into())),
            Values::I8(bytes) => classes(unsigned(bytes), &|byte| row_of((byte as i8).into())),
            wide if rows.len() < 256 => classes(
                with_values!(wide, array => convert(&array, shape, |value| row_of(value) as u8)).into(),
                &usize::from,
            ),
            wide => {
                Self::Double(with_values!(wide, array => convert(&array, shape, |value| cost_in(row_of(value)))).into())
            }
        })
    }

    pub(super) fn into_owned(self) -> Costs<'static> {
        match self {
            Self::Unit => Costs::Unit,
            Self::Classes { classes, table } => Costs::Classes { classes: classes.into_owned().into(), table },
            Self::Single(costs) => Costs::Single(costs.into_owned().into()),
            Self::Double(costs) => Costs::Double(costs.into_owned().into()),
        }
    }

    pub(super) fn borrowed(&self) -> Costs<'_> {
        match self {
            Self::Unit => Costs::Unit,
            Self::Classes { classes, table } => {
                Costs::Classes { classes: Cow::Borrowed(classes), table: table.clone() }
            }
            Self::Single(costs) => Costs::Single(Cow::Borrowed(costs)),
            Self::Double(costs) => Costs::Double(Cow::Borrowed(costs)),
        }
    }
}

fn unsigned(bytes: Cow<'_, [i8]>) -> Cow<'_, [u8]> {
    match bytes {
        Cow::Borrowed(bytes) => Cow::Borrowed(bytemuck::cast_slice(bytes)),
        Cow::Owned(bytes) => Cow::Owned(bytemuck::cast_vec(bytes)),
    }
}

fn convert<T: Sample, U: Sample>(values: &[T], shape: Shape, to: impl Fn(f64) -> U + Sync) -> Vec<U> {
    let mut converted = zeroed(values.len());
    let strip = strips::height(shape) * shape.cols();
    strips::map(converted.chunks_mut(strip).zip(values.chunks(strip)), |(converted, values)| {
        converted.iter_mut().zip(values).for_each(|(slot, value)| *slot = to(value.to_f64()));
    });
    converted
}
