//! `practice`: tests a student's own program on one of the classic problems.

mod cases;
mod problem;
mod program;
mod shrink;

use std::ffi::OsString;
use std::io::Write;
use std::time::Duration;

use clap::Args;
use landbridge_study::{Result, write_json};
use landbridge_view::words::counted;
use serde_json::json;

use self::problem::{Case, Problem};
use self::program::{Outcome, Program};
use crate::console::print;
use crate::interrupt::Interrupt;

#[derive(Args)]
pub struct Practice {
    /// The problem that the program solves
    #[arg(ignore_case = true)]
    problem: Problem,
    /// How many cases to try: edge cases, and then random grids
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = clap::value_parser!(u32).range(1..))]
    cases: u32,
    /// Which random grids
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// End a run that takes longer than this
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = seconds)]
    time_limit: Duration,
    /// Print one JSON object, and nothing else
    #[arg(long)]
    json: bool,
    /// The program and its arguments. It reads one JSON object, and prints the answer as its last line.
    #[arg(last = true, required = true, value_name = "COMMAND")]
    program: Vec<OsString>,
}

/// A case that the program gets wrong.
struct Failure {
    case: Case,
    expected: i64,
    outcome: Outcome,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let limit = text.trim().parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    limit.filter(|limit| !limit.is_zero()).ok_or("write a number of seconds above 0")
}

impl Practice {
    /// Tells whether the program passes.
    pub fn run(&self) -> Result<bool> {
        let interrupt = Interrupt::default();
        interrupt.catch()?;
        self.test(&interrupt).inspect_err(|_| interrupt.exit_if_ended())
    }

    fn test(&self, interrupt: &Interrupt) -> Result<bool> {
        let program = Program { words: &self.program, time_limit: self.time_limit, cancel: interrupt.flag() };
        let failure_on = |case: &Case| {
            let Some(expected) = self.problem.solve(case) else { return Ok(None) };
            let outcome = program.run(&case.json().to_string())?;
            Ok((outcome.answer() != Some(expected as f64)).then(|| Failure { case: case.clone(), expected, outcome }))
        };

        let mut tried = 0;
        let mut failure = None;
        for case in cases::of(self.problem, self.seed).take(self.cases as usize) {
            tried += 1;
            if let Some(first) = failure_on(&case)? {
                failure = Some(shrink::smallest(first, |failure| &failure.case, failure_on)?);
                break;
            }
        }
        print(|out| match self.json {
            true => write_json(out, &report(tried, failure.as_ref())),
            false => writeln!(out, "{}", self.words(tried, failure.as_ref())),
        })?;
        Ok(failure.is_none())
    }

    fn words(&self, tried: usize, failure: Option<&Failure>) -> String {
        let Some(Failure { case, expected, outcome }) = failure else {
            return format!(
                "passed {}",
                if tried == 1 { "1 case".into() } else { format!("all {}", counted(tried, "case")) }
            );
        };
        let what_it_did = match outcome {
            Outcome::Printed(line) if line.is_empty() => "printed nothing".into(),
            Outcome::Printed(line) => format!("printed {}", line.escape_debug()),
            Outcome::Crashed { status, complaint } => format!("ended with {status}\n{complaint}").trim_end().into(),
            Outcome::TimedOut => format!("was still running after {:?}", self.time_limit),
        };
        format!(
            "case {tried} of {} failed. Made as small as it still fails, it is:\n\n{}\n\n\
             as input: {}\nthe answer is {expected}; the program {what_it_did}",
            self.cases,
            case.drawn(),
            case.json()
        )
    }
}

fn report(tried: usize, failure: Option<&Failure>) -> serde_json::Value {
    let described = failure.map(|Failure { case, expected, outcome }| {
        let reason = match outcome {
            Outcome::Printed(_) => "wrong",
            Outcome::Crashed { .. } => "crash",
            Outcome::TimedOut => "timeout",
        };
        let got = outcome.answer().map(|got| if got == got as i64 as f64 { json!(got as i64) } else { json!(got) });
        json!({"input": case.json(), "expected": expected, "got": got, "reason": reason})
    });
    json!({"passed": failure.is_none(), "cases": tried, "failure": described})
}
