//! After any edits, a terrain answers as a fresh one does, cell for cell.

use fastrand::Rng;

use crate::testing::{
    Recipe, built, drawn, grid_of, on_every_backend, pick, random_cell, random_place, random_shape, random_shortcuts,
};
use crate::{
    Cell, Control, Corners, FlowField, Grid, Kind, Neighbours, Pathfinder, Router, Shape, Terrain, TerrainBuilder,
    Tile, patches,
};

/// What a grid starts with, and what edits bring. Each pair of them passes between other methods or forms of costs.
fn random_palette(rng: &mut Rng) -> Vec<Tile> {
    let mut palette = vec![Tile::Cost(pick(rng, [1.0, 1.0, 2.5])); rng.usize(1..12)];
    let others =
        [Tile::Land, Tile::Cost(0.0), Tile::Cost(7.0), Tile::Cost(0.1), Tile::Cost(7e4), Tile::Portal(rng.u32(..3))];
    palette.extend(others.into_iter().filter(|_| rng.u8(..6) == 0));
    palette.extend(vec![Tile::Barrier; rng.usize(..4)]);
    palette
}

#[test]
fn an_edited_terrain_answers_as_a_fresh_one() {
    let control = Control::default();
    on_every_backend(|rng| {
        for _ in 0..120 {
            let shape = random_shape(rng, 12);
            let recipe = Recipe::draw(rng, shape).perhaps_wide_or_hilly(rng);
            let heights = grid_of(shape, |_| if rng.u8(..40) == 0 { f32::NAN } else { rng.f32() });
            let (first, later) = (random_palette(rng), random_palette(rng));
            let mut tiles = Vec::from_iter(shape.cells().map(|_| rng.choice(&first).copied().unwrap()));
            let mut shortcuts = Vec::new();
            let fresh = |tiles: &[Tile], shortcuts: &[_]| {
                let rules = TerrainBuilder::from_fn(shape.rows(), shape.cols(), |cell| tiles[shape.index(cell)]);
                built(recipe.with_moves(rules, Some(&heights)).shortcuts(shortcuts.iter().copied()))
            };
            let (mut terrain, mut pathfinder, mut undo) = (fresh(&tiles, &shortcuts), Pathfinder::new(), Vec::new());
            for _ in 0..20 {
                let right = fresh(&tiles, &shortcuts);
                let [from, to] = [(); 2].map(|()| random_place(rng, shape));
                let found = pathfinder.route(&terrain, from.clone(), to.clone()).cloned();
                assert_eq!(found, Router::new(&right).route(&from, &to, &control), "{terrain:?}");
                assert_eq!(terrain.connected(from, to.clone()), found.map(|route| route.cost.is_some()));
                assert_eq!(FlowField::new(&terrain, to.clone()), FlowField::new(&right, to));
                assert!(
                    shape.cells().all(
                        |cell| terrain.cost(cell) == right.cost(cell) && terrain.portal(cell) == right.portal(cell)
                    )
                );
                for _ in 0..rng.usize(1..4) {
                    // Undoing takes the last of a kind away again, as when a door shuts.
                    let undone = undo.pop_if(|_| rng.bool());
                    let (cell, tile) =
                        undone.unwrap_or_else(|| (random_cell(rng, shape), *rng.choice(&later).unwrap()));
                    let old = std::mem::replace(&mut tiles[shape.index(cell)], tile);
                    undo.extend(undone.is_none().then_some((cell, old)));
                    terrain.set(cell, tile).unwrap();
                }
                if rng.u8(..12) == 0 {
                    shortcuts = random_shortcuts(rng, shape);
                    terrain.set_shortcuts(shortcuts.iter().copied()).unwrap();
                }
            }
        }
    });
}

#[test]
fn a_new_portal_joins_the_group_of_its_value() {
    for (group, cost) in [(1, Some(0.0)), (5, Some(0.0)), (9, Some(0.0)), (0, None), (3, None), (12, None)] {
        let row = [Tile::Portal(1), Tile::Portal(5), Tile::Portal(9), Tile::Barrier, Tile::Land];
        let mut terrain = built(TerrainBuilder::from_rows(&[row]));
        terrain.set((0, 4), Tile::Portal(group)).unwrap();
        assert_eq!(
            [0, 1, 2, 4].map(|col| terrain.portal(Cell::new(0, col))),
            [1, 5, 9, group].map(|it| Some(it.into()))
        );
        assert_eq!(Pathfinder::new().route(&terrain, (0, 4), (0, 0)).unwrap().cost, cost);
    }
}

#[test]
fn connected_follows_the_patches_of_the_open_cells() {
    let (rng, control) = (&mut Rng::with_seed(1), Control::default());
    for turn in 0..60 {
        let shape = random_shape(rng, 40);
        let (neighbours, share) = [(Neighbours::Four, 0.6), (Neighbours::Eight, 0.42)][turn % 2];
        let tile = |rng: &mut Rng| (rng.f64() < share).then_some(Tile::Land);
        let rules = TerrainBuilder::from_fn(shape.rows(), shape.cols(), |_| tile(rng));
        let mut terrain = built(rules.neighbours(neighbours).corners(Corners::Squeeze));
        for _ in 0..40 {
            let found = patches(&terrain, &control).unwrap();
            let labels = crate::Layer::read(&found, 0..shape.rows()).unwrap();
            for [from, to] in [(); 20].map(|()| [(); 2].map(|()| random_cell(rng, shape))) {
                let is_one_patch = terrain.kind(from) == Kind::Land && labels.value(from) == labels.value(to);
                assert_eq!(terrain.connected(from, to), Ok(is_one_patch));
            }
            (0..rng.usize(1..4)).for_each(|_| terrain.set(random_cell(rng, shape), tile(rng)).unwrap());
        }
    }
}

#[test]
fn costs_of_any_number_and_type_are_kept_exactly() {
    let shape = Shape::new(20, 20).unwrap();
    let bytes = grid_of(shape, |cell| cell.row as u8);
    let mut terrain = built(Terrain::builder(&bytes).costs_from_values());
    let cost_of = |cell: Cell| shape.index(cell) as f64 + if cell.row < 19 { 0.5 } else { 0.1 };
    for (count, cell) in shape.cells().enumerate() {
        terrain.set(cell, cost_of(cell)).unwrap();
        let right = |other: Cell| if shape.index(other) <= count { cost_of(other) } else { other.row as f64 };
        assert!(shape.cells().all(|other| terrain.cost(other) == right(other)), "{cell}");
    }
    assert_eq!(bytes.value(Cell::new(1, 0)), Some(1.0));
}

#[test]
fn a_bad_edit_changes_nothing_and_a_good_one_reaches_no_copy() {
    let grid = drawn("#..");
    let mut terrain = Terrain::new(&grid).unwrap();
    let copy = terrain.clone();
    assert_eq!(
        terrain.set((0, 3), false).unwrap_err().to_string(),
        "0,3 is off the grid, whose cells go from 0,0 to 0,2"
    );
    for cost in [-2.0, f64::NAN, f64::NEG_INFINITY] {
        assert!(
            terrain.set((0, 1), cost).unwrap_err().to_string().starts_with(&format!("cell 0,1: {cost} is no cost"))
        );
    }
    terrain.set((0, 0), f64::INFINITY).unwrap();
    let costs = |terrain: &Terrain| [0, 1, 2].map(|col| terrain.cost(Cell::new(0, col)));
    assert_eq!((costs(&terrain), costs(&copy)), ([f64::INFINITY, 1.0, 1.0], [0.0, 1.0, 1.0]));
}

#[test]
fn tiles_are_refused_where_they_make_no_grid_or_meet_rules_on_values() {
    let fault = |rules: TerrainBuilder| rules.build(&Control::default()).unwrap_err().to_string();
    assert_eq!(fault(TerrainBuilder::from_rows(&[vec![true; 2], vec![true]])), "row 1 has 1 tiles, but row 0 has 2");
    assert!(fault(TerrainBuilder::from_fn(0, 3, |_| true)).contains("empty"));
    assert!(fault(TerrainBuilder::from_rows(&[[1, -7]])).starts_with("cell 0,1: -7 is no cost"));
    let costs = Grid::from_rows(&[[2]]).unwrap();
    assert!(fault(TerrainBuilder::from_rows(&[[true]]).costs(&costs)).starts_with("tiles have their kinds"));
}

#[test]
fn a_game_can_keep_it_all_in_one_resource() {
    fn is_a_resource<T: Send + Sync + 'static>(_: &T) {}
    let terrain = built(TerrainBuilder::from_rows(&[[Some(2u8), None]]));
    let field = FlowField::new(&terrain, (0, 0)).unwrap();
    assert_eq!((field.cost((0, 0)), field.cost((0, 1))), (Some(2.0), None));
    is_a_resource(&(terrain, Pathfinder::new(), field));
}
