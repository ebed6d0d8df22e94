//! The `landbridge` command, as a function, so that the Python package can offer it too.
//!
//! The command's flags are kept from release to release; this crate's items are not.

mod abandon;
mod args;
mod commands;
mod console;
mod current;
mod describe;
mod flags;
mod help;
mod interrupt;
mod memory;
mod network;
mod options_file;
mod plan;
mod practice;
mod progress;
mod questions;
mod session;
mod supervisor;
mod takes;

use std::ffi::OsString;

use clap::Parser;
use landbridge_study::Error;
pub use options_file::read_options_file;

const ANSWERED: u8 = 0;
const NO_SOLUTION: u8 = 1;
const BAD_INPUT: u8 = 2;
const INTERRUPTED: u8 = 130;

/// Runs the command on its arguments, the program's name first, and returns its exit status.
///
/// It takes over the process's handling of signals, and ends the process if memory runs out.
pub fn run(arguments: impl IntoIterator<Item = impl Into<OsString>>) -> u8 {
    let arguments: Vec<OsString> = arguments.into_iter().map(Into::into).collect();
    let parse_and_run = |all| match args::Arguments::try_parse_from(all) {
        Ok(parsed) => commands::run(parsed.command, &as_typed(&arguments))
            .map(|is_solved| if is_solved { ANSWERED } else { NO_SOLUTION }),
        Err(usage) => {
            usage.print().ok();
            Ok(if usage.use_stderr() { BAD_INPUT } else { ANSWERED })
        }
    };
    options_file::with_its_flags(&arguments).and_then(parse_and_run).unwrap_or_else(|error| {
        console::tell(&error.message());
        if matches!(error, Error::Engine(landbridge::Error::Cancelled)) { INTERRUPTED } else { BAD_INPUT }
    })
}

/// The command as a shell would take it, for pages to show.
fn as_typed(arguments: &[OsString]) -> String {
    let plain = |word: &str| !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || "-_.,:/=%".contains(c));
    let quoted = arguments.iter().skip(1).map(|word| match word.to_string_lossy() {
        word if plain(&word) => word.into_owned(),
        word => shlex::try_quote(&word).unwrap_or_default().into_owned(),
    });
    Vec::from_iter(["landbridge".into()].into_iter().chain(quoted)).join(" ")
}

/// Runs the manual's Rust examples as tests.
#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
#[doc = include_str!("../../../docs/classic.md")]
#[doc = include_str!("../../../docs/games.md")]
#[doc = include_str!("../../../docs/problems/min-planks.md")]
#[doc = include_str!("../../../docs/problems/min-days.md")]
#[doc = include_str!("../../../docs/problems/min-bridge-cells.md")]
struct Manual;
