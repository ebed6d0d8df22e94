//! How a saved answer names its other files, and how they are found again.

use std::path::{Path, PathBuf};

// On Windows, the standard one adds a prefix that no typed path has, so that the two would share no folder.
use dunce::canonicalize;

use crate::{Options, Saved};

/// The name of a file in an answer that has no folder of its own.
pub fn absolute_name(file: &Path) -> String {
    std::path::absolute(file).as_deref().unwrap_or(file).to_string_lossy().into_owned()
}

/// The way to a file from the folder of an answer, with `/` between its parts on any system.
pub(super) fn name_from(answer: &Path, file: &Path) -> String {
    let relative = || {
        let folder = real_folder(answer)?;
        let real_file = canonicalize(file).ok()?;
        // A link inside the study's folder moves with it, and what it points to may not.
        let as_typed = pathdiff::diff_paths(std::path::absolute(file).ok()?, &folder)
            .filter(|way| !way.components().skip_while(|part| is_up(part)).any(|part| is_up(&part)))
            .filter(|way| canonicalize(folder.join(way)).is_ok_and(|found| found == real_file));
        let by_real_path = pathdiff::diff_paths(&real_file, &folder);
        let steps_up = |way: &PathBuf| way.components().take_while(is_up).count();
        as_typed.into_iter().chain(by_real_path).filter(|way| way.is_relative()).min_by_key(steps_up)
    };
    match relative() {
        Some(way) => Vec::from_iter(way.iter().map(|part| part.to_string_lossy())).join("/"),
        // On another drive.
        None => absolute_name(file),
    }
}

/// The options of the answer saved at `answer`, with paths that hold from the working directory.
///
/// A file that is no longer where it says is sought by name beside the answer, and beside the `input`.
pub fn saved_options(saved: &Saved, answer: &Path, input: Option<&Path>) -> Options {
    let folder = real_folder(answer).unwrap_or_default();
    let mut options = saved.options().clone();
    options.move_files(|path| {
        let stated = folder.join(path);
        let name = path.file_name().unwrap_or_default();
        let beside = [Some(&*folder), input.and_then(Path::parent)].into_iter().flatten().map(|near| near.join(name));
        [stated.clone()].into_iter().chain(beside).find(|found| found.is_file()).unwrap_or(stated)
    });
    options
}

/// The folder that a file is, or will be, in, with links followed.
fn real_folder(file: &Path) -> Option<PathBuf> {
    let file = canonicalize(file).or_else(|_| std::path::absolute(file)).ok()?;
    canonicalize(file.parent()?).ok()
}

fn is_up(part: &std::path::Component) -> bool {
    *part == std::path::Component::ParentDir
}
