//! What Linux tells of resident memory, and glibc's settings for it. Elsewhere the count of the heap stands alone.

use std::fs::File;
use std::sync::OnceLock;

static STATISTICS: OnceLock<File> = OnceLock::new();

/// Makes [`resident`] work, and gives its first figure.
pub fn start_weighing() -> u64 {
    if let Ok(file) = File::open("/proc/self/statm") {
        STATISTICS.get_or_init(|| file);
    }
    resident()
}

/// The resident bytes that no file backs, or 0 if that is not known. It does not allocate.
pub fn resident() -> u64 {
    STATISTICS.get().and_then(private_bytes).unwrap_or(0)
}

#[cfg(unix)]
fn private_bytes(statistics: &File) -> Option<u64> {
    let mut text = [0; 128];
    let length = std::os::unix::fs::FileExt::read_at(statistics, &mut text, 0).ok()?;
    let mut pages = str::from_utf8(&text[..length]).ok()?.split(' ').skip(1).map(str::parse::<u64>);
    let (resident, shared) = (pages.next()?.ok()?, pages.next()?.ok()?);
    Some(resident.saturating_sub(shared) * rustix::param::page_size() as u64)
}

#[cfg(not(unix))]
fn private_bytes(_: &File) -> Option<u64> {
    None
}

#[cfg(all(target_os = "linux", target_env = "gnu"))]
pub use glibc::{return_free_pages, tune};

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
pub fn tune(_has_budget: bool) {}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
pub fn return_free_pages() {}

#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[allow(unsafe_code)]
mod glibc {
    use rustix::process::{Resource, getrlimit};

    /// Blocks from this size go back to the system when they are freed. Left alone, the size rises to 32 MiB.
    const RETURNED_BLOCK: libc::c_int = 256 << 10;
    /// Each thread's heap takes 64 MiB of addresses, which under a limit this low is better left to the job.
    const TIGHT_ADDRESS_SPACE: u64 = 2 << 30;

    pub fn tune(has_budget: bool) {
        let is_tight = getrlimit(Resource::As).current.is_some_and(|limit| limit < TIGHT_ADDRESS_SPACE);
        let settings = [(has_budget, libc::M_MMAP_THRESHOLD, RETURNED_BLOCK), (is_tight, libc::M_ARENA_MAX, 1)];
        for (_, setting, value) in settings.into_iter().filter(|setting| setting.0) {
            // SAFETY: these settings change only where later blocks come from, and glibc takes its own lock for them.
            unsafe { libc::mallopt(setting, value) };
        }
    }

    pub fn return_free_pages() {
        // SAFETY: it takes glibc's own locks, which no caller of a Rust allocator holds.
        unsafe { libc::malloc_trim(0) };
    }
}
