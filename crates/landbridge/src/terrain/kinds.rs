//! From values to kinds: which cells are land, barriers and portals.

use std::collections::BTreeMap;

use super::ambiguity::Ambiguous;
use super::holes::negative_cost;
use super::intervals::Intervals;
use super::keys::{Keyed, Keys};
use super::rules::{CostSource, Rules};
use super::select::{Pick, select};
use super::value_set::ValueSet;
use crate::grid::{Layer, Mask, strips};
use crate::{Control, Error, Message, Result, Setting, message, with_values};

/// The most values that an error lists.
const LISTED: usize = 20;

/// The cells of each kind but water; `None` where there are none.
pub(super) struct Kinds {
    pub land: Option<Mask>,
    pub barrier: Option<Mask>,
    pub portal: Option<Mask>,
}

impl Kinds {
    /// Makes land of some cells, but for portals and those that are `closed`.
    fn add_land(&mut self, cells: &Mask, closed: Option<Mask>) {
        let mut land = less(cells.clone(), closed.iter().chain(&self.portal));
        self.barrier = self.barrier.take().map(|barrier| less(barrier, [&land]));
        if let Some(by_value) = &self.land {
            land.combine(by_value, |land, by_value| land | by_value);
        }
        self.land = Some(land);
    }
}

fn less<'a>(mut cells: Mask, others: impl IntoIterator<Item = &'a Mask>) -> Mask {
    others.into_iter().for_each(|other| cells.combine(other, |cells, other| cells & !other));
    cells
}

/// Missing values win over `barrier`, that over `portals`, that over `land`, and that over a table's barriers. The
/// values under `walls` need no meaning.
pub(super) fn classify(layer: &dyn Layer, rules: &Rules, walls: &[Mask], control: &Control) -> Result<Kinds> {
    let sample = layer.read(0..1)?;
    let keys = Keys::of(sample.values());
    let typed = |set: &Option<ValueSet>, name| match set {
        Some(set) => {
            (set.intervals(sample.values())).map_err(|why| control.refusal(message!(Setting::new(name), ": {why}")))
        }
        None => Ok(Intervals::default()),
    };
    let land = typed(&rules.land, "land")?;
    let portals = typed(&rules.portals, "portals")?;
    let table = if let CostSource::Table(table) = &rules.costs { &table[..] } else { &[] };
    let priced = Intervals::of(table.iter().filter(|row| row.1.is_some()).map(|row| row.0), keys);
    let unpriced = Intervals::of(table.iter().filter(|row| row.1.is_none()).map(|row| row.0), keys);
    let minus_one_blocks = !rules.are_values_water || matches!(rules.costs, CostSource::Values);
    let minus_one = Intervals::of(minus_one_blocks.then_some(-1.0), keys);
    let by_default = minus_one.clone().less(&priced).or(&unpriced).less(&land.or(&portals));
    let always_blocked = typed(&rules.barrier, "barrier")?.or(&Intervals::of(sample.nodata(), keys));
    let blocked = always_blocked.or(&by_default);
    let not_land = portals.or(&blocked);
    let portals = portals.less(&blocked);
    let ambiguous = Ambiguous::among(&sample, table.iter().map(|row| row.0));
    let scan = |land: &Intervals, wrong: Intervals| {
        let picks = [
            Pick::In(land.clone().less(&not_land)),
            Pick::NotIn(blocked.others()),
            Pick::In(portals.clone()),
            Pick::In(wrong.less(&not_land)),
            Pick::In(ambiguous.suspects.clone()),
        ];
        let [land, barrier, portal, wrong, suspect] = select(layer, picks, control)?;
        if suspect.is_some() {
            ambiguous.check(layer)?;
        }
        let mut kinds = Kinds { land, barrier, portal };
        if let Some(cells) = &rules.land_cells {
            let [closed] = select(layer, [Pick::NotIn(always_blocked.others())], control)?;
            kinds.add_land(cells, closed);
        }
        let named = rules.land_cells.iter().filter(|_| !matches!(rules.costs, CostSource::Values));
        Ok::<_, Error>((kinds, wrong.map(|wrong| less(wrong, named.chain(walls))).filter(Mask::any)))
    };

    match &rules.costs {
        CostSource::Values => match scan(&land, Intervals::negatives().less(&minus_one))? {
            (_, Some(negative)) => Err(negative_cost(layer, &negative)),
            (kinds, None) => Ok(kinds),
        },
        CostSource::Table(_) => match scan(&land, priced.or(&land).others())? {
            (_, Some(unlisted)) => Err(control.refusal(not_in_table(&list_values(layer, Some(&unlisted))?))),
            (kinds, None) => Ok(kinds),
        },
        _ if rules.land.is_some() || rules.land_cells.is_some() || rules.are_values_water => {
            Ok(scan(&land, Intervals::default())?.0)
        }
        _ => {
            for land in [1.0, 255.0] {
                if let (kinds, None) = scan(&Intervals::of([land], keys), Intervals::of([0.0, land], keys).others())? {
                    return Ok(kinds);
                }
            }
            Err(control.refusal(without_meaning(&list_values(layer, None)?)))
        }
    }
}

fn not_in_table(values: &str) -> Message {
    let [land, barrier] = ["land", "barrier"].map(Setting::new);
    message!("the cost table has no row for {values}; add to it, or name each with ", land, " or ", barrier)
}

fn without_meaning(values: &str) -> Message {
    let [land, barrier, portals, costs, table] =
        ["land", "barrier", "portals", "costs", "cost_table"].map(Setting::new);
    message!("the grid holds {values}, and only 1 (land), 0 (water) and -1 (barrier) have a meaning of their own; ")
        .then(message!("say what the others are with ", land, ", ", barrier, ", ", portals, ", "))
        .then(message!(costs.is("self"), " or ", table))
}

/// The first few distinct values of some cells, or of all, in words.
fn list_values(layer: &dyn Layer, among: Option<&Mask>) -> Result<String> {
    let mut found = BTreeMap::new();
    let mut more = "";
    'scan: for rows in strips::for_reading(layer.shape(), layer.block_rows()) {
        let top = rows.start;
        let strip = layer.read(rows)?;
        for (index, cell) in strip.shape().cells().enumerate() {
            if among.is_some_and(|mask| !mask.contains((top + cell.row, cell.col).into()))
                || strip.value(cell).is_none()
            {
                continue;
            }
            let key = with_values!(strip.values(), array => array[index].key());
            if found.len() == LISTED && !found.contains_key(&key) {
                more = ", and more";
                break 'scan;
            }
            found.entry(key).or_insert_with(|| strip.spell(cell));
        }
    }
    let plural = if found.len() == 1 { "" } else { "s" };
    Ok(format!("the value{plural} {}{more}", Vec::from_iter(found.into_values()).join(", ")))
}
