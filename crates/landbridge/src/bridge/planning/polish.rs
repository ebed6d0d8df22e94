//! Hands the largest group of a design one cell wide to the Steiner solver, which finds junctions off the skeleton.

use super::design::Design;
use super::field::Field;
use super::groups::Groups;
use super::survey::{Connection, survey};
use crate::bridge::improve::{improve_near, size_with};
use crate::bridge::plan::{Group, Plan};
use crate::{Control, Result};

/// The solver gets the water nearest to the group: this share of the map's cells, or else this many.
const SHARE_OF_CELLS: usize = 10;
const FEWEST_CELLS: usize = 100_000;
/// It has several turns, so each is short.
const EFFORT: u32 = 1;

/// The same groups, for no more cost.
pub(super) fn polish(field: &Field, design: &Design, control: &Control) -> Result<Design> {
    let (ground, hubs) = (&field.ground, &field.hubs);
    let corridors = survey(field, &field.cells(&design.positions), control)?;
    let mut groups = Groups::apart(&hubs.sizes);
    corridors.iter().for_each(|corridor| groups.join_all(&corridor.pairs));
    let root_of = |corridor: &Connection| corridor.pairs.first().map(|pair| groups.root(pair[0]));
    let Some(largest) = corridors.iter().filter_map(root_of).max_by_key(|&root| groups.size(root)) else {
        return Ok(design.clone());
    };
    let mut group = Group::default();
    let mut cells = Vec::new();
    for corridor in &corridors {
        for &cell in &corridor.cells {
            // To the solver, a place on water is an end like any other.
            if root_of(corridor) == Some(largest) && !hubs.doors.contains(cell) {
                group.cells.push(ground.shape.index(cell) as u32);
            } else {
                cells.push(cell);
            }
        }
    }
    let members = (0..).zip(&hubs.ends).filter(|&(hub, _)| groups.root(hub) == largest);
    group.ends = members.flat_map(|(_, ends)| ends).copied().collect();
    group.ends.sort_unstable();
    group.cost = ground.price(&group.cells);

    let mut plan = Plan::new(ground, &[]);
    plan.groups.push(group);
    let most_water = (ground.shape.size() / SHARE_OF_CELLS).max(FEWEST_CELLS).min(field.site.water.count());
    control.reserve(size_with(ground, most_water))?;
    improve_near(ground, &mut plan, EFFORT, most_water, control)?;
    cells.extend(plan.tree_cells(ground));
    Design::through(field, &cells, control)
}
