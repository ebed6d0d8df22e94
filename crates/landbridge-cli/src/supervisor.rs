//! Running under another program, such as QGIS, which reads progress as lines and cancels by closing standard input.
//!
//! A signal would do to cancel on Unix, but on Windows a program without a console can only kill another, which would
//! leave its temporary files behind.

use std::{env, io, thread};

use crate::interrupt::Interrupt;

pub const VARIABLE: &str = "LANDBRIDGE_SUPERVISED";

pub fn is_present() -> bool {
    env::var_os(VARIABLE).is_some_and(|value| value == "1")
}

/// Ends the run, with no answer, at the end of standard input. That also comes if the supervisor dies.
pub fn stop_at_end_of_input(interrupt: Interrupt) -> io::Result<()> {
    let wait = move || {
        io::copy(&mut io::stdin(), &mut io::sink()).ok();
        interrupt.end();
    };
    thread::Builder::new().spawn(wait).map(drop)
}
