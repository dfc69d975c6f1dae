//! A built program, and the job that runs it.

use std::ffi::OsString;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::cache::CacheEntry;
use super::plan::{BuildPlan, EXECUTABLE, ExtraResources, MEMORY, STACK, expand};
use crate::process::{ByteSize, Job, JobLimits};

/// Sanitizers make a program this many times slower and larger, at most, and need room of their own.
const SANITIZER_FACTOR: u32 = 4;
const SANITIZER_MEMORY: ByteSize = ByteSize::mebibytes(512);
/// The most stack that Java accepts, and that leaves the sanitizers their addresses.
const MAX_MANAGED_STACK: ByteSize = ByteSize::mebibytes(1024);

/// Something that can be run.
#[derive(Clone, Debug)]
pub struct Runnable {
    /// The source as messages name it.
    pub name: String,
    /// What the compiler said, also when the build came from the cache.
    pub warnings: String,
    /// The user's files that the build read.
    pub sources: Vec<PathBuf>,
    /// Further paths at which a change, as [`super::state_of`] shows it, would give another build.
    pub watched: Vec<PathBuf>,
    /// The file or the folder that it was built from.
    pub origin: Option<PathBuf>,
    /// Of a translation: one that stops wherever CPython would raise an exception.
    pub checked: Option<Arc<Runnable>>,
    /// Whether it is such a one.
    pub is_checked: bool,
    pub(super) launch: Arc<Launch>,
}

#[derive(Debug)]
pub(super) struct Launch {
    command: Vec<OsString>,
    environment: Vec<(OsString, OsString)>,
    readable: Vec<OsString>,
    allowance: ExtraResources,
    has_fork_server: bool,
    is_native: bool,
    /// Keeps the files from being swept away.
    _entry: Option<CacheEntry>,
}

impl Launch {
    /// `home` is the entry's folder, or the ready-made executable.
    pub fn new(plan: &BuildPlan, home: &Path, entry: Option<CacheEntry>) -> Arc<Self> {
        let standard = [("PATH", plan.search_path()), ("LANG", "C.UTF-8".into())];
        let own = plan
            .environment
            .iter()
            .map(|(name, value)| (*name, value.into()));
        let environment = standard.into_iter().chain(own);
        let readable = plan.readable().into_iter().chain([home.to_owned()]);
        Arc::new(Self {
            command: plan.run.iter().map(|word| expand(word, home)).collect(),
            environment: environment
                .map(|(name, value)| (name.into(), value))
                .collect(),
            readable: readable.map(OsString::from).collect(),
            allowance: plan.allowance,
            has_fork_server: plan.has_fork_server,
            is_native: plan.run == [EXECUTABLE],
            _entry: entry,
        })
    }
}

impl Runnable {
    /// The job that runs it in `folder`, under `bounds` and its language's allowance.
    pub fn job(&self, folder: &Path, bounds: JobLimits) -> Job {
        let launch = &*self.launch;
        let with_limits = |word: &OsString| match word.to_str() {
            Some(word) if word.contains('{') => {
                let stack = ByteSize(bounds.stack).min(MAX_MANAGED_STACK).kibibytes();
                let word = word.replace(MEMORY, &ByteSize(bounds.memory).kibibytes().to_string());
                word.replace(STACK, &stack.to_string()).into()
            }
            _ => word.clone(),
        };
        let scratch = ["HOME", "TMPDIR"].map(|name| (name.into(), folder.into()));
        Job {
            command: launch.command.iter().map(with_limits).collect(),
            environment: launch.environment.iter().cloned().chain(scratch).collect(),
            folder: folder.into(),
            writable: vec![folder.into()],
            readable: launch.readable.clone(),
            merge_stderr: false,
            has_fork_server: launch.has_fork_server,
            bounds: self.allowed(bounds),
        }
    }

    pub fn translated_from(self, file: &Path, checked: Self) -> Self {
        let named = |it: Self| Self {
            name: crate::files::shown(file),
            sources: vec![file.to_owned()],
            warnings: String::new(),
            ..it
        };
        Self {
            checked: Some(Arc::new(Self {
                is_checked: true,
                ..named(checked)
            })),
            ..named(self)
        }
    }

    /// Whether it was compiled to an executable, and so starts in about a millisecond.
    pub fn is_native(&self) -> bool {
        self.launch.is_native
    }

    pub fn is_python(&self) -> bool {
        let extension = self
            .launch
            .command
            .last()
            .and_then(|it| Path::new(it).extension());
        extension.is_some_and(|it| it == "py" || it == "py3")
    }

    pub fn is_sanitized(&self) -> bool {
        self.launch.allowance.is_sanitized
    }

    /// The size of its code and global arrays, touched or not, if it is a 64-bit ELF executable.
    pub fn static_size(&self) -> Option<ByteSize> {
        const LOADED_SEGMENT: u64 = 1;
        let mut head = Vec::new();
        File::open(&self.launch.command[0])
            .ok()?
            .take(4096)
            .read_to_end(&mut head)
            .ok()?;
        let number = |at: u64, width: usize| {
            let bytes = head.get(usize::try_from(at).ok()?..)?.get(..width)?;
            Some(
                bytes
                    .iter()
                    .rev()
                    .fold(0, |sum, &byte| sum << 8 | u64::from(byte)),
            )
        };
        head.starts_with(b"\x7fELF\x02\x01").then_some(())?;
        let (table, stride, count) = (number(32, 8)?, number(54, 2)?, number(56, 2)?);
        let segments = (0..count).filter_map(|index| table.checked_add(index * stride));
        let loaded = segments.filter(|&at| number(at, 4) == Some(LOADED_SEGMENT));
        let sizes = loaded.filter_map(|at| number(at + 40, 8));
        Some(ByteSize(sizes.fold(0, u64::saturating_add)))
    }

    fn allowed(&self, mut bounds: JobLimits) -> JobLimits {
        if self.is_sanitized() {
            let factor = u64::from(SANITIZER_FACTOR);
            bounds.cpu *= SANITIZER_FACTOR;
            bounds.memory = bounds.memory * factor + SANITIZER_MEMORY.0;
            bounds.stack = (bounds.stack * factor).min(MAX_MANAGED_STACK.0);
        }
        bounds.memory += self.launch.allowance.extra_memory.0;
        bounds
    }
}
