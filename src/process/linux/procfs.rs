//! Reads from `/proc` what a program and its descendants are doing.

use std::collections::HashMap;
use std::fs;
use std::time::Duration;

use rustix::param::{clock_ticks_per_second, page_size};
use rustix::process::getpid;

use crate::process::job::{Descendant, UsageSample};

/// One line of `/proc/PID/stat`.
#[derive(Clone, Copy, Debug, PartialEq)]
struct ProcessStat {
    pid: i32,
    parent: i32,
    group: i32,
    /// Running, waiting for a core, or waiting for the disk.
    is_busy: bool,
    /// With that of the children that it has waited for.
    cpu_ticks: u64,
    threads: u64,
    resident_pages: u64,
}

impl ProcessStat {
    fn of(pid: i32) -> Option<Self> {
        Self::parse(&fs::read(format!("/proc/{pid}/stat")).ok()?)
    }

    fn parse(line: &[u8]) -> Option<Self> {
        let line = String::from_utf8_lossy(line);
        // The name in parentheses is the program's to choose, and may hold anything.
        let (head, tail) = line.rsplit_once(") ")?;
        let fields: Vec<&str> = tail.split(' ').collect();
        let field = |number: usize| fields.get(number - 3)?.parse::<u64>().ok();
        Some(Self {
            pid: head.split(' ').next()?.parse().ok()?,
            parent: field(4)? as i32,
            group: field(5)? as i32,
            is_busy: tail.starts_with(['R', 'D']),
            cpu_ticks: field(14)? + field(15)? + field(16)? + field(17)?,
            threads: field(20)?,
            resident_pages: field(24)?,
        })
    }

    fn has_busy_thread(&self) -> bool {
        let threads = || {
            fs::read_dir(format!("/proc/{}/task", self.pid))
                .into_iter()
                .flatten()
        };
        let status =
            |thread: fs::DirEntry| Self::parse(&fs::read(thread.path().join("stat")).ok()?);
        self.is_busy
            || self.threads > 1 && threads().flatten().filter_map(status).any(|it| it.is_busy)
    }
}

/// The runner's children, each followed by its own descendants.
pub fn families() -> Vec<Vec<Descendant>> {
    let listing = fs::read_dir("/proc").into_iter().flatten().flatten();
    let mut by_parent: HashMap<i32, Vec<ProcessStat>> = HashMap::new();
    for status in
        listing.filter_map(|entry| ProcessStat::of(entry.file_name().to_str()?.parse().ok()?))
    {
        by_parent.entry(status.parent).or_default().push(status);
    }
    let children = by_parent.remove(&getpid().as_raw_pid()).unwrap_or_default();
    let with_descendants = |child| {
        let mut family: Vec<ProcessStat> = vec![child];
        let mut next = 0;
        while let Some(member) = family.get(next) {
            family.extend(by_parent.remove(&member.pid).unwrap_or_default());
            next += 1;
        }
        Vec::from_iter(
            family
                .iter()
                .map(|&ProcessStat { pid, group, .. }| Descendant { pid, group }),
        )
    };
    children.into_iter().map(with_descendants).collect()
}

/// The sum over `pids`, where each parent comes before its children: a child that is reaped
/// meanwhile is then missed once, and never counted twice.
pub fn sample(pids: &[i32], memory_limit: u64) -> UsageSample {
    let all: Vec<ProcessStat> = pids
        .iter()
        .filter_map(|&pid| ProcessStat::of(pid))
        .collect();
    let resident = || all.iter().map(|it| it.resident_pages * page_size() as u64);
    let mut memory = resident().max().unwrap_or(0);
    if all.len() > 1 && resident().sum::<u64>() > memory_limit {
        memory = memory.max(all.iter().filter_map(|it| proportional_size(it.pid)).sum());
    }
    let ticks: u64 = all.iter().map(|it| it.cpu_ticks).sum();
    UsageSample {
        cpu: Duration::from_millis(ticks * 1000 / clock_ticks_per_second()),
        memory,
        is_busy: all.iter().any(ProcessStat::has_busy_thread),
    }
}

/// Resident bytes, with the pages that forked processes share divided among them.
fn proportional_size(pid: i32) -> Option<u64> {
    let summary = fs::read_to_string(format!("/proc/{pid}/smaps_rollup")).ok()?;
    bytes_in(&summary, "Pss:")
}

/// The size on a line such as `Pss: 12 kB`.
pub fn bytes_in(summary: &str, label: &str) -> Option<u64> {
    let size = summary.lines().find_map(|line| line.strip_prefix(label))?;
    Some(size.split_whitespace().next()?.parse::<u64>().ok()? << 10)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_that_looks_like_fields_is_skipped() {
        let line = b"77 (a) S 1 \xff) R 5 6 7 0 -1 0 0 0 0 0 1 2 3 4 20 0 9 0 1 4096 321 0\n";
        let status = ProcessStat::parse(line).unwrap();
        assert_eq!((status.pid, status.parent, status.group), (77, 5, 6));
        assert_eq!(
            (status.cpu_ticks, status.threads, status.resident_pages),
            (10, 9, 321)
        );
        assert!(status.is_busy);
    }
}
