//! Many units follow one flow field to the exit, while doors open and shut.
//!
//! `cargo run -p landbridge --example doors [FRAMES]`

use std::error::Error;
use std::io::IsTerminal;
use std::time::Duration;

use fastrand::Rng;
use landbridge::{Cell, Control, Corners, FlowField, Metric, Neighbours, Shortcut, Terrain, TerrainBuilder, Tile};

const MAP: [&str; 15] = [
    "############################################################",
    "#            #              #       ~~~~~    #             #",
    "#            #              +      ~~~~~~~   #             #",
    "#            +     ####     #       ~~~~~    +             #",
    "#            #     #  #     #                #      ########",
    "#            #     #        #########+########      #      #",
    "######+#######     ####     #                #      +    X #",
    "#            #              #                #      #      #",
    "#            ########+#######      ####      ####+######+###",
    "#     ~~     #              #      #  #      #             #",
    "#    ~~~~    #    ~~~~~~    +      #  #      +             #",
    "#     ~~     +   ~~~~~~~~   #                #             #",
    "#            #    ~~~~~~    #                #             #",
    "#          > #              #  <             #             #",
    "############################################################",
];
const UNITS: usize = 40;
const FRAMES_BETWEEN_DOORS: usize = 6;

#[derive(Clone, Copy)]
enum Ground {
    Floor,
    Mud,
    Wall,
    Door { is_open: bool },
}

impl From<Ground> for Tile {
    fn from(ground: Ground) -> Tile {
        match ground {
            Ground::Floor | Ground::Door { is_open: true } => Tile::Cost(1.0),
            Ground::Mud => Tile::Cost(4.0),
            Ground::Wall | Ground::Door { is_open: false } => Tile::Barrier,
        }
    }
}

/// It borrows nothing, so it could be a resource of an entity-component system.
struct Game {
    level: Terrain<'static>,
    field: FlowField,
    exit: Cell,
    doors: Vec<(Cell, bool)>,
    units: Vec<Cell>,
    escaped: usize,
    rng: Rng,
}

fn symbol(cell: Cell) -> u8 {
    MAP[cell.row].as_bytes()[cell.col]
}

fn cells_of(wanted: u8) -> Vec<Cell> {
    let cells = (0..MAP.len()).flat_map(|row| (0..MAP[row].len()).map(move |col| Cell::new(row, col)));
    cells.filter(|&cell| symbol(cell) == wanted).collect()
}

impl Game {
    fn new() -> landbridge::Result<Self> {
        let ground = |cell| match symbol(cell) {
            b'#' => Ground::Wall,
            b'~' => Ground::Mud,
            b'+' => Ground::Door { is_open: true },
            _ => Ground::Floor,
        };
        let level = TerrainBuilder::from_fn(MAP.len(), MAP[0].len(), ground)
            .neighbours(Neighbours::Eight)
            .corners(Corners::Avoid)
            .metric(Metric::Distance)
            .shortcuts([Shortcut::new(cells_of(b'>')[0], cells_of(b'<')[0], 12.0)])
            .build(&Control::default())?;
        let exit = cells_of(b'X')[0];
        let field = FlowField::new(&level, exit)?;
        let doors = cells_of(b'+').into_iter().map(|cell| (cell, true)).collect();
        Ok(Self { level, field, exit, doors, units: Vec::new(), escaped: 0, rng: Rng::with_seed(1) })
    }

    /// Opens or shuts one door, unless a unit stands in it.
    fn swing_a_door(&mut self) -> landbridge::Result<()> {
        let chosen = self.rng.usize(..self.doors.len());
        let (cell, is_open) = &mut self.doors[chosen];
        if !self.units.contains(cell) {
            *is_open = !*is_open || self.rng.u8(..3) > 0;
            self.level.set(*cell, Ground::Door { is_open: *is_open })?;
            self.field.update(&self.level, self.exit)?;
        }
        Ok(())
    }

    /// Each unit takes its next step, if it has a way and no other stands there. New ones come in on the left.
    fn move_units(&mut self) {
        for unit in 0..self.units.len() {
            if let Some(next) = self.field.next(self.units[unit]).filter(|next| !self.units.contains(next)) {
                self.units[unit] = next;
            }
        }
        self.escaped += self.units.extract_if(.., |unit| *unit == self.exit).count();
        let entrance = Cell::new(self.rng.usize(1..MAP.len() - 1), 1);
        if self.units.len() < UNITS && symbol(entrance) == b' ' && !self.units.contains(&entrance) {
            self.units.push(entrance);
        }
    }

    fn picture(&self) -> landbridge::Result<String> {
        let mut rows = MAP.map(|row| Vec::from_iter(row.chars()));
        self.doors.iter().for_each(|&(cell, is_open)| rows[cell.row][cell.col] = if is_open { '/' } else { '+' });
        let mut shut_in = 0;
        for &unit in &self.units {
            let has_way = self.level.connected(unit, self.exit)?;
            rows[unit.row][unit.col] = if has_way { 'o' } else { '?' };
            shut_in += usize::from(!has_way);
        }
        let map = rows.map(String::from_iter).join("\n");
        let key = "o unit   ? shut in   / open door   + shut door   ~ mud   > one-way chute to <   X exit";
        Ok(format!("{map}\n{key}\n{} escaped, {shut_in} shut in", self.escaped))
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let frames = std::env::args().nth(1).map_or(Ok(400), |count| count.parse())?;
    let (mut game, is_watched) = (Game::new()?, std::io::stdout().is_terminal());
    for frame in 1..=frames {
        if frame % FRAMES_BETWEEN_DOORS == 0 {
            game.swing_a_door()?;
        }
        game.move_units();
        if is_watched {
            println!("\x1b[H\x1b[J{}", game.picture()?);
            std::thread::sleep(Duration::from_millis(80));
        } else if frame == frames {
            println!("{}", game.picture()?);
        }
    }
    Ok(())
}

#[test]
fn units_escape_and_never_stand_in_a_wall() {
    let mut game = Game::new().unwrap();
    for _ in 0..300 {
        game.swing_a_door().unwrap();
        game.move_units();
        assert!(game.units.iter().all(|&unit| !game.level.barriers().contains(unit)));
    }
    assert!(game.escaped > 10, "{}", game.escaped);
}
