//! Where a job's paths lead, and the folders that are made for its outputs.

use std::fs;
use std::path::{Path, PathBuf};

use landbridge::Message;

use super::settings::Settings;
use crate::{Error, Result};

/// Finds a job's files, and keeps the list of its inputs.
pub(super) struct Paths {
    /// Where relative paths start.
    base: PathBuf,
    /// The folder on another Windows machine that the job's own folder stands for, with a slash at its end.
    moved_from: Option<String>,
    /// The job itself, its map, and any others.
    pub inputs: Vec<PathBuf>,
}

impl Paths {
    /// Finds the job's map, which is the setting `key`, and so settles where the other paths start.
    pub fn of_map(settings: &mut Settings, key: &str) -> Result<(Self, PathBuf)> {
        let typed = with_slashes(&settings.needed(key)?);
        let folder = settings.path.parent().unwrap_or(Path::new("")).to_owned();
        let is_lost = (has_drive(&typed) || typed.starts_with("//")) && !Path::new(&typed).exists();
        let mut starts = typed.match_indices('/').map(|(at, _)| at + 1).filter(|_| is_lost);
        let moved_from = starts.find(|&at| at > 2 && folder.join(&typed[at..]).is_file()).map(|at| typed[..at].into());
        let base = if moved_from.is_some() || folder.join(&typed).exists() { folder } else { PathBuf::new() };
        let mut paths = Self { base, moved_from, inputs: vec![settings.path.clone()] };
        match paths.resolve(&typed).filter(|map| map.exists()) {
            Some(map) => {
                paths.inputs.push(map.clone());
                Ok((paths, map))
            }
            None => Err(settings.blame(format!(
                "its {key}, {typed}, is not found from the job's folder or from the working directory"
            ))),
        }
    }

    /// The file that a setting names.
    pub fn input(&mut self, settings: &mut Settings, key: &str) -> Result<PathBuf> {
        let path = self.output(settings, key)?;
        if !path.exists() {
            return Err(settings.blame(format!("its {key}, {}, is not found", path.display())));
        }
        self.inputs.push(path.clone());
        Ok(path)
    }

    /// The same for a file that is used only under a `switch`.
    pub fn input_under(&mut self, settings: &mut Settings, key: &str, switch: &str) -> Result<Option<PathBuf>> {
        settings.switch(switch, false)?.then(|| self.input(settings, key)).transpose()
    }

    /// The same for a path that need not exist.
    pub fn output(&self, settings: &mut Settings, key: &str) -> Result<PathBuf> {
        let typed = with_slashes(&settings.needed(key)?);
        self.resolve(&typed).ok_or_else(|| {
            settings.blame(format!("its {key}, {typed}, is on another Windows machine; write it from the job's folder"))
        })
    }

    pub fn note(&self) -> Option<Message> {
        let job = self.inputs[0].display();
        self.moved_from.as_ref().map(|from| format!("{job}: the job's own folder is taken for {from}").into())
    }

    fn resolve(&self, typed: &str) -> Option<PathBuf> {
        let moved = self.moved_from.as_ref().and_then(|from| {
            let (start, rest) = typed.split_at_checked(from.len())?;
            start.eq_ignore_ascii_case(from).then(|| rest.trim_start_matches('/'))
        });
        moved.or((!has_foreign_root(typed)).then_some(typed)).map(|path| self.base.join(path))
    }
}

fn with_slashes(path: &str) -> String {
    path.replace('\\', "/")
}

fn has_drive(path: &str) -> bool {
    matches!(path.as_bytes(), [letter, b':', b'/', ..] if letter.is_ascii_alphabetic())
}

/// Whether it starts at a drive or a network share that this machine lacks.
fn has_foreign_root(path: &str) -> bool {
    let is_here = |start: &Path| start.is_absolute() && start != Path::new("/") && start.exists();
    (has_drive(path) || path.starts_with("//")) && !Path::new(path).ancestors().any(is_here)
}

/// Folders that were made for outputs, the innermost first. Those that are still empty when it is dropped are removed.
pub struct NewFolders(Vec<PathBuf>);

impl NewFolders {
    pub(super) fn make(folder: &Path) -> Result<Self> {
        let missing = folder.ancestors().take_while(|it| !it.as_os_str().is_empty() && !it.exists());
        let made = Self(missing.map(PathBuf::from).collect());
        made.0.iter().rev().for_each(|folder| landbridge_io::temporaries::add(folder));
        fs::create_dir_all(folder)
            .map_err(|cause| Error::file(folder, format!("this folder cannot be made: {cause}")))?;
        Ok(made)
    }
}

impl Drop for NewFolders {
    fn drop(&mut self) {
        for folder in &self.0 {
            fs::remove_dir(folder).ok();
        }
    }
}
