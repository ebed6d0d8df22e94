//! An answer in a few lines, for people.

use landbridge::{Bridge, Cut, Kind, Pinches, Route, Slip};
use landbridge_view::words::{at, counted, grouped};

use crate::{Answer, Costs, Located, Question, Solution, Study};

/// The most cells, necks, groups or places that are spelled out.
const SHOWN: usize = 10;

impl Study<'_> {
    /// What the command prints without `--json`, less the drawing.
    pub fn summary(&self, answer: &Answer) -> String {
        let places = answer.question.places();
        let mut lines: Vec<_> = places.iter().filter_map(|located| echo(located)).take(SHOWN).collect();
        lines.push(match &answer.solution {
            Solution::Patches(patches) => {
                format!(
                    "{}, with {} in all",
                    counted(patches.count(), "patch"),
                    counted(patches.land_cells(), "land cell")
                )
            }
            Solution::Bridge(bridge) => join(bridge, if places.is_empty() { "patch" } else { "place" }),
            Solution::Route(Route { cost: Some(cost), path, jumps, .. }) => {
                let jumps = if *jumps > 0 { format!(" and {}", counted(*jumps, "jump")) } else { String::new() };
                let (first, last) = (path[0], path[path.len() - 1]);
                format!(
                    "the route from {first} to {last} costs {}, over {}{jumps}",
                    grouped(*cost),
                    counted(path.len(), "cell")
                )
            }
            Solution::Routes(routes) => {
                let costs: Vec<_> = routes.iter().filter_map(|route| route.cost).collect();
                format!(
                    "{} of {} found, costing {} in all",
                    costs.len(),
                    counted(routes.len(), "route"),
                    grouped(costs.iter().sum())
                )
            }
            Solution::Cut(cut) => part(cut, &answer.question),
            Solution::Pinch(pinches, count) => necks(pinches, *count, &answer.question),
            Solution::Distance(surface) => match surface.max {
                Some(max) => {
                    format!("reaches {}; the dearest costs {}", counted(surface.reached, "cell"), grouped(max))
                }
                None => "reaches no cell: every source is a barrier, or costs more than --max-cost".into(),
            },
            Solution::Corridor(landbridge::Corridor { cost: Some(cost), cells, .. }) => {
                format!("the best path costs {}; the corridor has {}", grouped(*cost), counted(*cells, "cell"))
            }
            Solution::Route(_) | Solution::Corridor(_) => {
                let blocked =
                    |located: &&&Located| located.place.cells().all(|cell| self.terrain.kind(cell) == Kind::Barrier);
                match places.iter().find(blocked) {
                    Some(end) => format!("no path: {} is a barrier", end.name),
                    None => format!("no path leads from {} to {}", places[0].name, places[1].name),
                }
            }
        });
        let options = self.map.options();
        if places.is_empty()
            && !matches!(answer.solution, Solution::Routes(_))
            && options.land.is_none()
            && matches!(options.costs, Costs::Own | Costs::Table(_))
        {
            lines.push("note: where the values give the costs, none is land until --land names some".into());
        }
        lines.extend(slips(&answer.slips));
        lines.join("\n")
    }
}

/// Where a place lies, unless its name says so.
fn echo(Located { name, place, .. }: &Located) -> Option<String> {
    match place.single() {
        Some(cell) => (*name != cell.to_string()).then(|| format!("{name} is cell {cell}")),
        None => Some(format!("{name} is {}, from {}", counted(place.count(), "cell"), place.cells().next()?)),
    }
}

/// How far the cost may be above the best, as a share of the cost.
pub(super) fn gap(bridge: &Bridge) -> String {
    match 100.0 * (bridge.cost - bridge.lower_bound) / bridge.cost {
        _ if bridge.optimal => "0%".into(),
        ..0.01 => "under 0.01%".into(),
        gap => format!("{gap:.2}%"),
    }
}

fn join(bridge: &Bridge, noun: &str) -> String {
    if bridge.cells.is_empty() && bridge.patches <= 1 {
        return format!("nothing to join: {}; cost 0", counted(bridge.patches, noun));
    }
    let groups = bridge.groups.len();
    let into = if groups > 1 { format!(" into {groups} groups") } else { String::new() };
    let proof = match bridge.optimal {
        true => "no plan costs less".into(),
        false => format!("no plan costs less than {} ({})", grouped(bridge.lower_bound), gap(bridge)),
    };
    let mut lines = vec![
        format!("joins {}{into} for {}; {proof}", counted(bridge.patches, noun), grouped(bridge.cost)),
        format!("fills {} in {}", counted(bridge.cells.len(), "cell"), counted(bridge.links.len(), "link")),
    ];
    if groups > 1 {
        lines.push("barriers keep these groups apart:".into());
        let group = |(members, number): (&Vec<usize>, usize)| {
            format!("  group {number}: {noun} {}", some_of(members.iter(), ", "))
        };
        lines.extend(bridge.groups.iter().zip(1..).take(SHOWN).map(group));
        lines.extend((groups > SHOWN).then(|| format!("  and {} more, which --json lists", groups - SHOWN)));
    }
    lines.extend(bridge.interrupted.then(|| "interrupted: this is the best plan found so far".into()));
    lines.join("\n")
}

fn part(cut: &Cut, question: &Question<Located>) -> String {
    let (count, cells) = (counted(cut.cells.len(), "cell"), some_of(cut.cells.iter().copied().map(at), " "));
    match (question, cut.cost, cut.touching) {
        (Question::Cut, ..) if cut.cells.is_empty() => "cost 0: the land is not one patch as it is".into(),
        (Question::Cut, ..) => format!("cost {}: without {cells} the land is not one patch", cut.cells.len()),
        (_, Some(_), _) if cut.cells.is_empty() => "cost 0: the places are already apart".into(),
        (_, Some(cost), _) => format!("parts the places for {}, by removing {count}: {cells}", grouped(cost)),
        (Question::CutBetween { buffer, .. }, None, Some((a, b))) => {
            let who = if *buffer > 0 { "the places, with their buffers," } else { "the places" };
            format!(
                "no cut: {who} {}",
                if a == b { format!("share cell {a}") } else { format!("touch at {a} and {b}") }
            )
        }
        _ => "no cut parts the places".into(),
    }
}

fn necks(pinches: &Pinches, count: usize, question: &Question<Located>) -> String {
    let mut lines = vec![counted(count, "pinch cell")];
    let necks = pinches.necks();
    let most = if matches!(question, Question::Pinch { top: Some(_), .. }) { necks.len() } else { SHOWN };
    lines.extend(necks.iter().take(most).filter(|neck| neck.cut_off > 0).map(|neck| {
        let run = if neck.cells.len() > 1 {
            format!(", in a neck of {}", counted(neck.cells.len(), "cell"))
        } else {
            String::new()
        };
        format!("  cell {} cuts off {}{run}", neck.cell, counted(neck.cut_off as usize, "cell"))
    }));
    lines.extend(
        (necks.len() > most)
            .then(|| format!("  and {} more necks; see --top, --json or -o", grouped((necks.len() - most) as f64))),
    );
    lines.join("\n")
}

fn slips(slips: &[Slip]) -> Option<String> {
    let avoided = grouped(slips.iter().map(|slip| slip.avoided).reduce(|sum, cost| sum + cost)?);
    Some(format!(
        "note: {} diagonally between dear cells, which would cost {avoided} to cross, at {}; --neighbours 4 pays for them",
        if slips.len() == 1 { "1 step slips".into() } else { format!("{} steps slip", grouped(slips.len() as f64)) },
        some_of(slips.iter().map(|slip| at(slip.from)), " "),
    ))
}

fn some_of(items: impl ExactSizeIterator<Item: ToString>, between: &str) -> String {
    let more = items
        .len()
        .checked_sub(SHOWN)
        .filter(|&more| more > 0)
        .map(|more| format!("and {} more", grouped(more as f64)));
    Vec::from_iter(items.take(SHOWN).map(|item| item.to_string()).chain(more)).join(between)
}
