//! Keeps the runner's own memory out of what is measured.
//!
//! A child's `ru_maxrss` starts at the peak of the process that it was cloned from, and most of a
//! runner's peak is code that it ran once, or that merely lies near such code.

use std::fs;
use std::ops::Range;

const PIECE_BYTES: usize = 32 << 10;

/// Unmaps the pages of code and constants, which come back when used, and forgets the peak.
pub fn shrink() {
    let maps = fs::read_to_string("/proc/self/maps").unwrap_or_default();
    let piece = PIECE_BYTES.max(rustix::param::page_size());
    let ranges: Vec<Range<usize>> = maps.lines().filter_map(unchanged_file_range).collect();
    for range in ranges {
        // A fault maps up to 2 MiB around it, but never past the end of its mapping. Different
        // advice for every other piece makes each piece a mapping of its own.
        for start in range.clone().step_by(2 * piece) {
            advise(start..range.end.min(start + piece), libc::MADV_RANDOM);
        }
        advise(range, libc::MADV_DONTNEED);
    }
    let _ = fs::write("/proc/self/clear_refs", "5");
}

/// The least that a child of this process can be reported to have used.
pub fn own_peak() -> u64 {
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    super::procfs::bytes_in(&status, "VmHWM:").unwrap_or(0)
}

fn advise(range: Range<usize>, advice: libc::c_int) {
    // SAFETY: the range maps a file that the process has never written to, so pages that are
    // dropped come back with the same bytes.
    unsafe { libc::madvise(range.start as *mut libc::c_void, range.len(), advice) };
}

/// Other read-only ranges have been written to by the loader.
fn unchanged_file_range(line: &str) -> Option<Range<usize>> {
    let [range, access, offset, _, _, path, ..] = line.split_whitespace().collect::<Vec<_>>()[..]
    else {
        return None;
    };
    let number = |digits| usize::from_str_radix(digits, 16).ok();
    let is_unchanged = access == "r-xp" || access == "r--p" && number(offset) == Some(0);
    let (start, end) = range
        .split_once('-')
        .filter(|_| is_unchanged && path.starts_with('/'))?;
    Some(number(start)?..number(end)?)
}
