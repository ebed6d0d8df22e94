//! The commands.

use std::path::PathBuf;

use clap::{Parser, Subcommand, ValueEnum};

use crate::flags::{Input, Running};
use crate::help::example;
use crate::practice::Practice;
use crate::questions::{Asked, Explained};

/// Finds the cheapest cells that join, cross or cut the patches of a grid or raster.
#[derive(Parser)]
#[command(name = "landbridge", bin_name = "landbridge", version, max_term_width = 110)]
#[command(after_help = format!(
    "Exit status: 0 answered, 1 no solution, 2 bad input or usage, 130 interrupted.\n\n{}",
    example("bridge examples/coast.tif -o joins.png")
))]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// What is in this file?
    #[command(after_help = example("info examples/coast.tif"))]
    Info {
        #[command(flatten)]
        input: Input,
        /// Write the facts as .json, or the values as .png or .html; may be repeated
        #[arg(short, long = "output", value_name = "OUTFILE")]
        outputs: Vec<PathBuf>,
        #[command(flatten)]
        running: Running,
    },
    #[command(flatten)]
    Question(Asked),
    /// A run of bridge, cut or route, step by step
    #[command(after_help = example("explain bridge examples/coast.tif -o steps.html"))]
    Explain {
        /// Which solver to watch
        #[arg(long, global = true, default_value = "fast", ignore_case = true)]
        method: Method,
        #[command(subcommand)]
        command: Explained,
    },
    /// Do the cells of a saved answer do what it says, at the cost it says?
    #[command(after_help = format!("{}\n  landbridge verify examples/coast.tif joins.json", example("bridge examples/coast.tif -o joins.json")))]
    Verify {
        /// The raster that was asked about, or - for standard input
        input: PathBuf,
        /// The answer, saved with -o ANSWER.json
        answer: PathBuf,
        /// The cost raster, if it has moved or was an array in Python
        #[arg(long, value_name = "RASTER")]
        costs: Option<PathBuf>,
        /// The heights, if they have moved or were an array in Python
        #[arg(long, value_name = "RASTER")]
        elevation: Option<PathBuf>,
        /// Write the verdict as .json, or the map with it as .html; may be repeated
        #[arg(short, long = "output", value_name = "OUTFILE")]
        outputs: Vec<PathBuf>,
        #[command(flatten)]
        running: Running,
    },
    /// Test your own program on one of the three classic problems
    #[command(after_help = example("practice min_days --cases 20 -- python3 examples/solutions/min_days.py"))]
    Practice(Practice),
    /// Print every question and its flags as JSON, for other programs to build on
    #[command(after_help = example("describe > landbridge.json"))]
    Describe,
    /// Print a shell's completion script
    #[command(after_help = example("completions bash > landbridge.bash"))]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Method {
    /// The obvious method
    Plain,
    /// The engine's own
    Fast,
}
