//! The examples at the end of each command's help.

const PLACES: &str = "A PLACE is ROW,COL (from 0 at the top left), xy:X,Y, lonlat:LON,LAT, patch:N, value:V, \
                      edge:north|south|east|west|all, or a SOURCE.";

/// Breaks its own lines, since a line that the help wraps could not be pasted into a shell.
pub fn example(command: &str) -> String {
    let mut lines = vec!["  landbridge".to_owned()];
    for part in format!(" {command}").replace(" -", "\n -").lines() {
        match lines.last_mut() {
            Some(line) if line.len() + part.len() < 76 => line.push_str(part),
            _ => lines.push(format!("   {part}")),
        }
    }
    format!("Example:\n{}", lines.join(" \\\n"))
}

pub fn example_with_places(command: &str) -> String {
    format!("{PLACES}\n\n{}", example(command))
}
