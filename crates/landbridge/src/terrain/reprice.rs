//! Changing the costs of some cells. They keep their form while it can hold the new ones exactly.

use super::costs::Costs;
use super::holes;
use crate::grid::{Cell, Layer, Mask, Sample, Shape, Values, bytes_for, ones, strips, zeroed};
use crate::{Control, Result, with_values};

/// The classes that some cell may have, from the first time that a new one is needed.
#[derive(Debug, Default)]
pub(super) struct ClassesInUse(Option<[bool; 256]>);

impl Costs<'_> {
    /// Gives one cell a cost. Only a change of form, and the first new class, read every cell.
    pub(super) fn set(&mut self, shape: Shape, cell: Cell, cost: f64, in_use: &mut ClassesInUse) -> Result<()> {
        if matches!(self, Self::Unit) {
            let table = Box::new(std::array::from_fn(|class| class as f64));
            *self = Self::Classes { classes: vec![1; shape.size()].into(), table };
        }
        if let Self::Classes { classes, table } = self {
            // Sweeps are quickest where each class costs its own number, so other costs take the last classes.
            let known = Some(cost as u8 as usize).filter(|&class| table[class] == cost);
            let class = known.or_else(|| table.iter().rposition(|&own| own == cost)).or_else(|| {
                in_use.0.get_or_insert_with(|| used_classes(classes, shape)).iter().rposition(|is_used| !is_used)
            });
            if let Some(class) = class {
                in_use.0.iter_mut().for_each(|is_used| is_used[class] = true);
                table[class] = cost;
                classes.to_mut()[shape.index(cell)] = class as u8;
                return Ok(());
            }
        }
        self.widen(shape, fits_f32(cost), &Control::default())?;
        match self {
            Self::Single(costs) => costs.to_mut()[shape.index(cell)] = cost as f32,
            Self::Double(costs) => costs.to_mut()[shape.index(cell)] = cost,
            Self::Unit | Self::Classes { .. } => unreachable!("the costs were widened"),
        }
        Ok(())
    }

    /// Gives some cells one cost.
    pub(super) fn fill(&mut self, cells: &Mask, cost: f64, control: &Control) -> Result<()> {
        let shape = cells.shape();
        if !cells.any() || matches!(self, Self::Unit) && cost == 1.0 {
            return Ok(());
        }
        if matches!(self, Self::Unit) {
            control.reserve(bytes_for::<u8>(shape.size()))?;
            let table = std::array::from_fn(|class| if class == 1 { cost } else { 1.0 });
            *self = Self::Classes { classes: zeroed(shape.size()).into(), table: Box::new(table) };
        }
        if let Self::Classes { classes, table } = self
            && let Some(class) = table.iter().position(|&own| own == cost).or_else(|| unused_class(classes, shape))
        {
            table[class] = cost;
            fill(classes.to_mut(), cells, class as u8);
            return Ok(());
        }
        self.widen(shape, fits_f32(cost), control)?;
        match self {
            Self::Single(costs) => fill(costs.to_mut(), cells, cost as f32),
            Self::Double(costs) => fill(costs.to_mut(), cells, cost),
            Self::Unit | Self::Classes { .. } => unreachable!("the costs were widened"),
        }
        Ok(())
    }

    /// Gives some cells the costs in a layer. It keeps those that got one, and returns those that are to be barriers.
    pub(super) fn copy(
        &mut self,
        cells: &mut Mask,
        layer: &dyn Layer,
        has_conductances: bool,
        control: &Control,
    ) -> Result<Mask> {
        let is_narrow = matches!(
            layer.read(0..1)?.values(),
            Values::U8(_) | Values::I8(_) | Values::U16(_) | Values::I16(_) | Values::F32(_)
        );
        self.widen(cells.shape(), is_narrow && !has_conductances, control)?;
        match self {
            Self::Single(costs) => copy(costs.to_mut(), |cost| cost as f32, cells, layer, has_conductances, control),
            Self::Double(costs) => copy(costs.to_mut(), |cost| cost, cells, layer, has_conductances, control),
            Self::Unit | Self::Classes { .. } => unreachable!("the costs were widened"),
        }
    }

    /// One over each.
    pub(super) fn invert(&mut self, shape: Shape, control: &Control) -> Result<()> {
        let invert = |values: &mut [f64]| {
            values.iter_mut().filter(|value| value.is_finite()).for_each(|value| *value = holes::inverse(*value));
        };
        if matches!(self, Self::Single(_)) {
            self.widen(shape, false, control)?;
        }
        match self {
            Self::Classes { table, .. } => invert(&mut **table),
            Self::Double(costs) => _ = strips::map(costs.to_mut().chunks_mut(strip_cells(shape)), invert),
            Self::Unit | Self::Single(_) => {}
        }
        Ok(())
    }

    /// Takes the form of `f32` if that may do and holds the costs so far, and otherwise of `f64`.
    fn widen(&mut self, shape: Shape, may_be_single: bool, control: &Control) -> Result<()> {
        let is_single = match &*self {
            Self::Double(_) => return Ok(()),
            Self::Single(_) if may_be_single => return Ok(()),
            Self::Classes { table, .. } => may_be_single && table.iter().copied().all(fits_f32),
            _ => may_be_single,
        };
        *self = match is_single {
            true => Self::Single(self.spelled_out(shape, |cost| cost as f32, control)?.into()),
            false => Self::Double(self.spelled_out(shape, |cost| cost, control)?.into()),
        };
        Ok(())
    }

    fn spelled_out<T: Sample>(&self, shape: Shape, store: fn(f64) -> T, control: &Control) -> Result<Vec<T>> {
        control.reserve(bytes_for::<T>(shape.size()))?;
        let mut costs = zeroed(shape.size());
        let strip = strip_cells(shape);
        strips::map(costs.chunks_mut(strip).enumerate(), |(number, part)| self.spell_out(number * strip, part, store));
        Ok(costs)
    }

    /// Fills a slice with the costs from an index on.
    #[inline]
    pub(super) fn spell_out<T: Copy>(&self, first: usize, out: &mut [T], store: impl Fn(f64) -> T) {
        match self {
            Self::Unit => out.fill(store(1.0)),
            Self::Classes { classes, table } => {
                let table = table.map(store);
                out.iter_mut().zip(&classes[first..]).for_each(|(out, &class)| *out = table[class as usize]);
            }
            Self::Single(costs) => out.iter_mut().zip(&costs[first..]).for_each(|(out, &it)| *out = store(it.into())),
            Self::Double(costs) => out.iter_mut().zip(&costs[first..]).for_each(|(out, &it)| *out = store(it)),
        }
    }
}

fn fits_f32(cost: f64) -> bool {
    f64::from(cost as f32) == cost
}

fn strip_cells(shape: Shape) -> usize {
    strips::height(shape) * shape.cols()
}

/// A class that no cell has. It lies among the others or next to them, since their span bounds the range of costs.
fn unused_class(classes: &[u8], shape: Shape) -> Option<usize> {
    let is_used = used_classes(classes, shape);
    let least = is_used.iter().position(|&is_used| is_used)?;
    (least..256).chain((0..least).rev()).find(|&class| !is_used[class])
}

fn used_classes(classes: &[u8], shape: Shape) -> [bool; 256] {
    let seen = strips::map(classes.chunks(strip_cells(shape)), |classes| {
        let mut seen = [false; 256];
        classes.iter().for_each(|&class| seen[class as usize] = true);
        seen
    });
    std::array::from_fn(|class| seen.iter().any(|seen| seen[class]))
}

fn fill<T: Sample>(costs: &mut [T], cells: &Mask, cost: T) {
    let shape = cells.shape();
    strips::map(costs.chunks_mut(strip_cells(shape)).zip(strips::of(shape, strips::height(shape))), |(costs, rows)| {
        for (costs, row) in costs.chunks_mut(shape.cols()).zip(rows) {
            fill_row(costs, cells.row(row), cost);
        }
    });
}

/// Sets the values whose bits are 1.
#[inline]
pub(super) fn fill_row<T: Copy>(values: &mut [T], words: &[u64], value: T) {
    for (values, &word) in values.chunks_mut(64).zip(words) {
        match word {
            u64::MAX => values.fill(value),
            _ => ones(word).for_each(|bit| values[bit] = value),
        }
    }
}

fn copy<T: Sample>(
    costs: &mut [T],
    store: fn(f64) -> T,
    cells: &mut Mask,
    layer: &dyn Layer,
    has_conductances: bool,
    control: &Control,
) -> Result<Mask> {
    let (shape, stride) = (cells.shape(), cells.stride());
    let height = strips::height(shape).next_multiple_of(layer.block_rows());
    let mut walls = Mask::new(shape);
    let masks = cells.words_mut().chunks_mut(height * stride).zip(walls.words_mut().chunks_mut(height * stride));
    let jobs = strips::of(shape, height).zip(costs.chunks_mut(height * shape.cols())).zip(masks);
    let copied = strips::map(jobs, |((rows, costs), (cells, walls))| {
        control.advance("burning", rows.start, shape.rows())?;
        let strip = layer.read(rows)?;
        for (at, (cells, walls)) in cells.iter_mut().zip(walls).enumerate() {
            let (row, left) = (at / stride, at % stride * 64);
            let shown = strip.masked().map_or(u64::MAX, |masked| !masked.words()[at]);
            for bit in ones(std::mem::take(cells) & shown) {
                let index = row * shape.cols() + left + bit;
                let given = with_values!(strip.values(), array => array[index].to_f64());
                if !given.is_finite() || Some(given) == strip.nodata() {
                    continue;
                }
                match holes::price(given, has_conductances)? {
                    Some(cost) => {
                        costs[index] = store(cost);
                        *cells |= 1 << bit;
                    }
                    None => *walls |= 1 << bit,
                }
            }
        }
        Ok(())
    });
    copied.into_iter().collect::<Result<()>>().map(|()| walls)
}
