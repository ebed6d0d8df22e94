//! Running each command.

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::CommandFactory;
use landbridge::verify::Verdict;
use landbridge_io::Outputs;
use landbridge_study::{Costs, Error, Facts, Format, Heights, Map, Method, Result, Saved, disk, write_json};

use crate::args::{self, Arguments, Command};
use crate::console::print;
use crate::describe::description;
use crate::flags::Input;
use crate::plan::Plan;
use crate::questions::Asked;
use crate::session::Session;

/// Runs a command, and tells whether it found a solution.
pub fn run(command: Command, typed: &str) -> Result<bool> {
    let carry_out = |plan: Plan| Session::run(&plan.common.running, typed, |session| plan.carry_out(session));
    match command {
        Command::Question(Asked::Current(flags)) if flags.is_job() => flags.run_job(typed),
        Command::Question(asked) => carry_out(asked.into()),
        Command::Explain { method: args::Method::Plain, command } => {
            carry_out(Plan { method: Some(Method::Plain), ..command.into() })
        }
        Command::Explain { method: args::Method::Fast, command } => {
            carry_out(Plan { method: Some(Method::Fast), ..command.into() })
        }
        Command::Info { input, outputs, running } => {
            Session::run(&running, typed, |session| info(session, &input, &outputs))
        }
        Command::Verify { input, answer, costs, elevation, outputs, running } => {
            Session::run(&running, typed, |session| verify(session, &input, &answer, [costs, elevation], &outputs))
        }
        Command::Practice(practice) => practice.run(),
        Command::Describe => print(|out| write_json(out, &description())).map(|()| true),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "landbridge", &mut script);
            print(|out| out.write_all(&script)).map(|()| true)
        }
    }
}

fn info(session: &Session, input: &Input, paths: &[PathBuf]) -> Result<bool> {
    check_formats(paths, &[Format::Json, Format::Png, Format::Html], "info writes .json, .png or .html")?;
    let options = input.options();
    let outputs = Outputs::new(paths, options.files().chain([&*input.path]))?;
    let map = session.open(&input.path, options)?;
    let facts = landbridge_study::info(map.raster().expect("the input is a file"), &map, &session.control)?;
    show_facts(session, &facts, &map, paths, outputs).map(|()| true)
}

fn verify(
    session: &Session,
    input: &Path,
    answer: &Path,
    [costs, heights]: [Option<PathBuf>; 2],
    paths: &[PathBuf],
) -> Result<bool> {
    check_formats(paths, &[Format::Json, Format::Html], "verify writes .json or .html")?;
    let bytes = std::fs::read(answer).map_err(|cause| Error::file(answer, cause))?;
    let saved = Saved::parse(&answer.to_string_lossy(), &bytes)?;
    let mut options = disk::saved_options(&saved, answer, Some(input));
    options.costs = costs.as_deref().map_or(options.costs, Costs::named);
    options.elevation = heights.as_deref().map(Heights::named).or(options.elevation);
    let outputs = Outputs::new(paths, options.files().chain([input, answer]))?;
    let map = session.open(input, options)?;
    let found = saved.verify(&map, &session.control)?;
    show_facts(session, &Facts::from(&found), &map, paths, outputs).map(|()| found.verdict == Verdict::Valid)
}

fn check_formats(paths: &[PathBuf], allowed: &[Format], rule: &str) -> Result<()> {
    let wrong = paths.iter().find(|path| !Format::of(path).is_ok_and(|format| allowed.contains(&format)));
    wrong.map_or(Ok(()), |path| Err(Error::file(path, rule)))
}

fn show_facts(session: &Session, facts: &Facts, map: &Map, paths: &[PathBuf], mut outputs: Outputs) -> Result<()> {
    session.interrupt.catch()?;
    for path in paths {
        outputs.write(path, |file| facts.write(map, Format::of(path)?, session.typed, file))?;
    }
    session.finish(outputs, map.reading_notes().chain(map.notes()), &facts.json, || facts.text.clone())
}
