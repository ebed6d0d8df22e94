//! Words that several questions share.

use landbridge::{Control, Message, Setting, Terrain, message};
use landbridge_view::words::{counted, grouped};

use super::Terms;
use crate::places::Located;
use crate::{Costs, Study};

/// The most cells, necks, groups or places that are spelled out.
pub(crate) const SHOWN: usize = 10;

pub(crate) fn count(count: usize) -> String {
    grouped(count as f64)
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

/// The same as a page states it, with the cause.
pub(crate) fn no_path_for_client(ends: &[Located; 2], terms: &Terms, budget: Option<f64>) -> String {
    format!("There is no path: {}.", why_no_path(ends, terms, budget))
}

/// That cause alone.
pub(crate) fn why_no_path(ends: &[Located; 2], terms: &Terms, budget: Option<f64>) -> String {
    let (terrain, options) = (terms.study.terrain(), terms.study.map.options());
    let mut lettered = ends.iter().zip(["A", "B"]);
    if let Some((end, letter)) = lettered.clone().find(|(end, _)| end.is_all_barrier(terrain)) {
        format!("{} lies on a barrier or on missing data", Terms::place(end, letter))
    } else if let Some(why) = lettered.find_map(|(end, _)| no_room(end, terrain)) {
        why
    } else {
        let limits = [
            terms.width().map(|width| format!("no gap in them is {width}")),
            options.max_slope.map(|degrees| format!("slopes of over {degrees} degrees bar the other ways")),
            options.max_jumps.map(|jumps| format!("only {} may be made", counted(jumps, "jump"))),
        ];
        let barred = Vec::from_iter(
            ["barriers or missing data lie between the two places".into()]
                .into_iter()
                .chain(limits.into_iter().flatten()),
        );
        let is_joined =
            || landbridge::connected(terrain, &ends[0].place, &ends[1].place, &Control::default()) == Ok(true);
        match budget.filter(|_| is_joined()) {
            Some(budget) => format!("every path costs more than the budget of {}", terms.cost(budget)),
            None => barred.join(", and "),
        }
    }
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
