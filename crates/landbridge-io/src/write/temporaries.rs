//! The temporary files and new folders of this process, for a program that may have to end without unwinding.

use std::collections::LinkedList;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};

static IS_TRACKING: AtomicBool = AtomicBool::new(false);
/// A linked list grows under its lock without allocating, so an allocator that has run out may take the lock too.
static PATHS: Mutex<LinkedList<PathBuf>> = Mutex::new(LinkedList::new());

/// Starts the list. Until then nothing is kept, so a long-lived program gathers no paths.
pub fn track() {
    IS_TRACKING.store(true, Ordering::Relaxed);
}

/// Adds a file or a folder that is about to be made.
pub fn add(path: &Path) {
    if IS_TRACKING.load(Ordering::Relaxed) {
        let mut entry = LinkedList::from([path.to_owned()]);
        PATHS.lock().unwrap_or_else(PoisonError::into_inner).append(&mut entry);
    }
}

/// Removes the files, and the folders that this leaves empty. Any thread that would make another waits for ever.
pub fn remove_before_exit() {
    let paths = PATHS.lock().unwrap_or_else(PoisonError::into_inner);
    for path in paths.iter().rev() {
        fs::remove_file(path).or_else(|_| fs::remove_dir(path)).ok();
    }
    std::mem::forget(paths);
}
