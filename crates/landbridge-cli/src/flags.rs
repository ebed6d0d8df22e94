//! The flags that commands share, and the options that they come to.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::Args;
use clap::builder::BoolishValueParser;
use landbridge_io::{Blanks, Decimal, Orient, Separator};
use landbridge_study::{Costs, Heights, Length, Options, Shortcuts};

const PREPARING: &str = "Preparing the map";

/// The flags of every question.
#[derive(Args)]
pub struct Common {
    /// Write the answer as .json .csv .geojson .gpkg .tif .asc .npy .png or .html; may be repeated
    #[arg(short, long = "output", value_name = "OUTFILE")]
    pub outputs: Vec<PathBuf>,
    #[command(flatten)]
    kinds: Kinds,
    #[command(flatten)]
    preparing: Preparing,
    #[command(flatten)]
    moves: Moves,
    #[command(flatten)]
    wording: Wording,
    #[command(flatten)]
    pub input: Input,
    #[command(flatten)]
    pub running: Running,
}

#[derive(Args)]
#[command(next_help_heading = "What values mean (by default 1 is land, 0 water and -1 a barrier)")]
struct Kinds {
    /// These values are land, and all others water: 41,42,43 or 41-43 or '>0'
    #[arg(long, value_name = "VALUES", allow_hyphen_values = true)]
    land: Vec<String>,
    /// These values are barriers, as nodata is
    #[arg(long, value_name = "VALUES", allow_hyphen_values = true)]
    barrier: Vec<String>,
    /// Each of these values is a group of portals
    #[arg(long, value_name = "VALUES", allow_hyphen_values = true)]
    portals: Vec<String>,
    /// A raster of each cell's cost, or 'self' for the input's own values
    #[arg(long, value_name = "RASTER|self")]
    costs: Option<PathBuf>,
    /// Rows of value,cost; a cost may be the word barrier
    #[arg(long, value_name = "FILE", conflicts_with = "costs")]
    cost_table: Option<PathBuf>,
    /// Costs, burnt ones too, are conductances or speeds: a cost is 1 over each, and 0 is a barrier
    #[arg(long)]
    conductance: bool,
    /// What the input's nodata is; a barrier by default
    #[arg(long, value_name = "KIND", value_parser = ["water", "barrier"], ignore_case = true)]
    nodata_as: Option<String>,
    /// Leave out patches under this many cells, or this area (5ha, 2km2); they stay free to cross
    #[arg(long, value_name = "SIZE", allow_hyphen_values = true)]
    min_patch: Option<String>,
}

#[derive(Args)]
#[command(next_help_heading = PREPARING)]
struct Preparing {
    /// Make a source's cells land, barrier, water of a cost like 50, or of the cost in field:NAME; may be repeated, and
    /// later ones win. A SOURCE is a .gpkg, .shp, .geojson, .csv of points or raster, with any layer and filters:
    /// 'roads.gpkg|layername=main|type=motorway,trunk'
    #[arg(long, num_args = 2, value_names = ["SOURCE", "WHAT"], allow_negative_numbers = true)]
    burn: Vec<OsString>,
    /// Burn a source in as a barrier, before any other; may be repeated
    #[arg(long = "barrier-file", value_name = "SOURCE")]
    barrier_files: Vec<PathBuf>,
    /// Make water of the land within this length of water or a barrier: a number of cells, or like 90m, 2km or 300ft
    #[arg(long, value_name = "LENGTH", allow_hyphen_values = true)]
    core_depth: Option<Length>,
    /// Name a source's places by this field; features with the same value are one place
    #[arg(long, value_name = "FIELD")]
    name_field: Option<String>,
}

#[derive(Args)]
#[command(next_help_heading = "Moves")]
struct Moves {
    /// As a GIS does: --neighbours 8 --corners squeeze, --metric distance where it applies, and --costs self unless land
    /// or costs are given; flags beside it win
    #[arg(long)]
    gis: bool,
    /// 4 (the default), 8, or 16 with --metric distance
    #[arg(long, alias = "neighbors", value_name = "N")]
    neighbours: Option<usize>,
    /// What a path costs: the sum of its cells (the default), or each step's length times its cells' mean cost
    #[arg(long, value_parser = ["cells", "distance"], ignore_case = true)]
    metric: Option<String>,
    /// A diagonal step may pass two barrier corners, one (the default), or none
    #[arg(long, value_parser = ["squeeze", "graze", "avoid"], ignore_case = true)]
    corners: Option<String>,
    /// The most that one portal jump spans, by Manhattan distance (rows plus columns)
    #[arg(long, value_name = "R")]
    jump_range: Option<usize>,
    /// How wide a path, a bridge or a cut between places is: a number of cells, or like 90m, rounded up to whole cells
    #[arg(long, value_name = "LENGTH", allow_hyphen_values = true)]
    width: Option<Length>,
    /// The shape that has that width; a disc by default
    #[arg(long, value_parser = ["disc", "square"], ignore_case = true)]
    brush: Option<String>,
}

#[derive(Args)]
#[command(next_help_heading = "Pages and pictures")]
struct Wording {
    /// Their heading
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    title: Option<String>,
    /// What they call land, like forest; where --land is given, habitat by default
    #[arg(long, value_name = "TEXT")]
    land_name: Option<String>,
    /// What they call water, like farmland; where --land is given, other ground by default
    #[arg(long, value_name = "TEXT")]
    water_name: Option<String>,
    /// The unit that they write after an answer's cost, like EUR
    #[arg(long, value_name = "TEXT")]
    cost_unit: Option<String>,
}

/// The flags of route, distance and corridor.
#[derive(Args)]
#[command(next_help_heading = "Slopes")]
pub struct Slopes {
    /// A raster of heights in metres, or 'self' for the input's own values; needs --metric distance or --gis. A step
    /// then costs its walking time in seconds, times its cells' mean cost
    #[arg(long, value_name = "RASTER|self")]
    elevation: Option<PathBuf>,
    /// Tobler's hiking function (the default), or Naismith's rule with Langmuir's corrections, as in GRASS's r.walk
    #[arg(long, value_parser = ["tobler", "langmuir"], ignore_case = true)]
    walk: Option<String>,
    /// Forbid steps that are steeper than this, up or down
    #[arg(long, value_name = "DEGREES", allow_hyphen_values = true)]
    max_slope: Option<f64>,
}

impl Slopes {
    pub fn added_to(self, options: Options) -> Options {
        let Self { elevation, walk, max_slope } = self;
        Options { elevation: elevation.as_deref().map(Heights::named), walk, max_slope, ..options }
    }
}

/// The flag of route and distance.
#[derive(Args)]
pub struct Jumps {
    /// One-way jumps, as rows of from_row,from_col,to_row,to_col,cost
    #[arg(long, value_name = "FILE")]
    shortcuts: Option<PathBuf>,
}

impl Jumps {
    pub fn added_to(self, options: Options) -> Options {
        Options { shortcuts: self.shortcuts.map(Shortcuts::File), ..options }
    }
}

#[derive(Args)]
#[command(next_help_heading = "Reading (needed only where a message asks)")]
pub struct Input {
    /// A GeoTIFF, .asc, PNG, PGM, PBM, .npy, JSON, CSV, text, Tiled or Moving AI .map file, or - for standard input
    #[arg(value_name = "INPUT", help_heading = None)]
    pub path: PathBuf,
    /// Study only this area: a source, or a box in the input's coordinates; rows and columns then count from its window
    #[arg(long, value_name = "SOURCE|XMIN,YMIN,XMAX,YMAX", allow_hyphen_values = true, help_heading = PREPARING)]
    clip: Option<PathBuf>,
    /// Reproject and resample other rasters onto the input's grid; sources always take nearest
    #[arg(long, value_name = "METHOD", value_parser = ["nearest", "mean", "min", "max"], ignore_case = true)]
    #[arg(help_heading = PREPARING)]
    align: Option<String>,
    /// Read characters as a maze: # is a barrier, . or a space is water, S the start, and E, G or T the target
    #[arg(long, help_heading = "Mazes")]
    maze: bool,
    /// What characters mean, like '#=barrier,~=5,a=portal': land, barrier, portal, start, target or a cost
    #[arg(long, value_name = "CHAR=MEANING,...", allow_hyphen_values = true, help_heading = "Mazes")]
    legend: Option<String>,
    /// The band, or a Tiled map's tile layer, to read, from 1
    #[arg(long, value_name = "N")]
    band: Option<usize>,
    /// The input's coordinate system, as EPSG:n, a PROJ string or WKT
    #[arg(long)]
    crs: Option<String>,
    /// Apply each raster's scale and offset
    #[arg(long)]
    unscale: bool,
    /// Whether a grid's first row names its columns
    #[arg(long, value_name = "yes|no", value_parser = BoolishValueParser::new(), hide_possible_values = true)]
    header: Option<bool>,
    /// Whether a grid's first column names its rows
    #[arg(long, value_name = "yes|no", value_parser = BoolishValueParser::new(), hide_possible_values = true)]
    row_labels: Option<bool>,
    /// What stands between values: comma, semicolon, tab, space, pipe or none
    #[arg(long, value_name = "NAME")]
    separator: Option<Separator>,
    /// The decimal mark
    #[arg(long, value_name = "point|comma")]
    decimal: Option<Decimal>,
    /// Whether empty rows, outer columns and costs are layout, or missing values
    #[arg(long, value_name = "skip|missing")]
    blanks: Option<Blanks>,
    /// What the outer keys of a JSON object from pandas stand for
    #[arg(long, value_name = "columns|index")]
    orient: Option<Orient>,
    /// A cost table's two columns, by name or by number from 1
    #[arg(long, value_name = "VALUE,COST")]
    table_columns: Option<String>,
}

#[derive(Args)]
#[command(next_help_heading = "Running")]
pub struct Running {
    /// Print one JSON object, and nothing else
    #[arg(long)]
    pub json: bool,
    /// Take flags from a TOML file, as keys like cost-table = "costs.csv"; the command line wins
    #[arg(long, value_name = "FILE.toml")]
    options: Option<PathBuf>,
    /// Threads to use, which never changes the answer; by default, one for each core
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
    /// Take at most this much memory, or refuse the job, like 2GiB or 500MB; by default, what the machine has
    #[arg(long, value_name = "SIZE", value_parser = |size: &str| parse_size::parse_size(size).map_err(|_| "write a size like 2GiB or 500MB"))]
    pub max_memory: Option<u64>,
}

impl Common {
    pub fn options(&self) -> Options {
        let Self { kinds, preparing, moves, wording, .. } = self;
        let burn = |[source, what]: &[OsString; 2]| (source.into(), what.to_string_lossy().into_owned());
        let all = |lists: &[String]| (!lists.is_empty()).then(|| lists.join(","));
        Options {
            land: all(&kinds.land),
            barrier: all(&kinds.barrier),
            portals: all(&kinds.portals),
            costs: kinds
                .costs
                .as_deref()
                .map(Costs::named)
                .or(kinds.cost_table.clone().map(Costs::TableFile))
                .unwrap_or_default(),
            conductance: kinds.conductance,
            nodata_as: kinds.nodata_as.clone(),
            burn: preparing.burn.as_chunks().0.iter().map(burn).collect(),
            barrier_files: preparing.barrier_files.clone(),
            core_depth: preparing.core_depth.clone(),
            name_field: preparing.name_field.clone(),
            gis: moves.gis,
            min_patch: kinds.min_patch.clone(),
            neighbours: moves.neighbours,
            metric: moves.metric.clone(),
            corners: moves.corners.clone(),
            jump_range: moves.jump_range,
            width: moves.width.clone(),
            brush: moves.brush.clone(),
            title: wording.title.clone(),
            land_name: wording.land_name.clone(),
            water_name: wording.water_name.clone(),
            cost_unit: wording.cost_unit.clone(),
            ..self.input.options()
        }
    }
}

impl Input {
    pub fn options(&self) -> Options {
        let mut options =
            Options { crs: self.crs.clone(), clip: self.clip.clone(), align: self.align.clone(), ..Options::default() };
        let read = &mut options.read;
        read.band = self.band;
        read.unscale = self.unscale;
        read.header = self.header;
        read.row_labels = self.row_labels;
        read.separator = self.separator;
        read.decimal = self.decimal;
        read.blanks = self.blanks;
        read.orient = self.orient;
        read.maze = self.maze.then_some(true);
        read.legend.clone_from(&self.legend);
        read.table_columns.clone_from(&self.table_columns);
        options
    }
}
