//! Standard output and standard error.

use std::io::{self, ErrorKind, Write};

use landbridge::{Message, Setting};
use landbridge_study::{Error, Result};

/// A message with its options as flags.
pub fn spell(message: &Message) -> String {
    message.spell(|setting: &Setting| match setting.name {
        "output" => setting.to_string().replacen("--output", "-o", 1),
        _ => setting.to_string(),
    })
}

/// Writes a line to standard error.
pub fn tell(message: &Message) {
    writeln!(io::stderr(), "landbridge: {}", spell(message)).ok();
}

/// Writes to standard output. A reader that has gone away is no error.
pub fn print(write: impl FnOnce(&mut io::BufWriter<io::StdoutLock>) -> io::Result<()>) -> Result<()> {
    let mut out = io::BufWriter::with_capacity(1 << 16, io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if !has_no_reader(&error) => Err(Error::file("standard output", error)),
        _ => Ok(()),
    }
}

fn has_no_reader(error: &io::Error) -> bool {
    const ERROR_PIPE_NOT_CONNECTED: i32 = 233;
    error.kind() == ErrorKind::BrokenPipe || (cfg!(windows) && error.raw_os_error() == Some(ERROR_PIPE_NOT_CONNECTED))
}
