//! Words that several questions share.

use landbridge::{Control, Message, Setting, Terrain, message};
use landbridge_view::words::{counted, grouped};

use crate::places::Located;
use crate::{Costs, Study};

/// The most cells, necks, groups or places that are spelled out.
pub(crate) const SHOWN: usize = 10;

pub(crate) fn count(count: usize) -> String {
    grouped(count as f64)
}

pub(crate) fn cost_or_none(cost: Option<f64>) -> String {
    cost.map_or("none".into(), grouped)
}

/// The first few items, and how many are left out.
pub(crate) fn some_of(items: impl ExactSizeIterator<Item: ToString>, between: &str) -> String {
    let more = (items.len() > SHOWN).then(|| format!("and {} more", count(items.len() - SHOWN)));
    Vec::from_iter(items.take(SHOWN).map(|item| item.to_string()).chain(more)).join(between)
}

/// Why no path joins two places. `within` words any limit on its cost.
pub(crate) fn no_path([from, to]: &[Located; 2], study: &Study, within: &str) -> Message {
    if let Some(end) = [from, to].into_iter().find(|end| end.is_all_barrier(&study.terrain)) {
        return format!("no path: {} is a barrier", end.name).into();
    }
    if let Some(why) = [from, to].into_iter().find_map(|end| no_room(end, &study.terrain)) {
        return format!("no path: {why}").into();
    }
    let brush = study.terrain.moves().brush;
    let wide = if brush.is_wide() { format!(" {} wide", counted(brush.width(), "cell")) } else { String::new() };
    let gentle = study.map.options().max_slope.map(|degrees| format!(" on slopes of at most {degrees} degrees"));
    format!("no path{wide} leads from {} to {}{within}{}", from.name, to.name, gentle.unwrap_or_default()).into()
}

/// Why a wide path cannot start or end at a place, if it cannot. A solver has already found where the brush fits.
pub(crate) fn no_room(end: &Located, terrain: &Terrain) -> Option<String> {
    let (brush, control) = (terrain.moves().brush, Control::default());
    if !brush.is_wide() || terrain.ends(&end.place, &control).ok()?.count() > 0 {
        return None;
    }
    let over = if terrain.has_room(&control).ok()? { format!("over {}", end.name) } else { "on the grid".into() };
    Some(format!("a width of {} fits nowhere {over}", counted(brush.width(), "cell")))
}

/// For a question about the land, where the options leave none.
pub(crate) fn no_land(study: &Study) -> Option<Message> {
    let options = study.map.options();
    let names_none = options.land.is_none() && matches!(options.costs, Costs::Own | Costs::Table(_));
    (names_none && study.terrain.land().count() == 0).then(|| {
        message!("note: where the values give the costs, none is land until ", Setting::new("land"), " names some")
    })
}
