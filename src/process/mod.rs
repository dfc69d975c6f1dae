//! Starts, limits, measures, isolates and kills programs: all that depends on the platform.
//!
//! Programs are children of a runner, which is this executable started again. It is small, so its
//! memory is not charged to them; it pays for the expensive parts of the sandbox once; and it ends them
//! when ojgen dies, however that happens.

#![expect(unsafe_code, reason = "this module makes the system calls")]

mod background;
mod client;
mod clipboard;
mod exit;
mod job;
mod output;
mod paths;
mod quantity;
mod runner;
mod signal;
mod wire;

// The two have the same items, and nothing else asks which system this is.
#[cfg_attr(target_os = "linux", path = "linux/mod.rs")]
#[cfg_attr(not(target_os = "linux"), path = "posix.rs")]
mod platform;

pub use background::Background;
pub use client::{Runner, ScratchFolder};
pub use clipboard::copy_to_clipboard;
pub use exit::{TempFolder, clean_up, handle_interrupts, uninterrupted};
pub use job::{
    Conversation, End, Job, JobLimits, ResourceUsage, Speaker, StopReason, Transcript, Turn,
};
pub use paths::{
    change_time, check_writable, default_permissions, free_bytes, is_executable, make_executable,
    on_path, remove_tree,
};
pub use platform::{LINKS_STATICALLY, memory_file, on_own_core};
pub use quantity::{ByteSize, Time};
pub use runner::FORK_SERVER_SOURCE;
pub use signal::Signal;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Isolation {
    /// As much as the kernel offers; see [`protections`].
    Sandbox,
    /// Limits alone, by plain POSIX means.
    Plain,
}

/// One thing that the sandbox promises, and whether this machine can keep the promise.
#[derive(Clone, Copy, Debug)]
pub struct Protection {
    pub name: &'static str,
    pub means: &'static str,
    pub available: bool,
    /// Whether its lack is worth a warning.
    pub essential: bool,
}

pub fn protections() -> [Protection; 4] {
    let landlock = platform::landlock_version();

    [
        ("files", "Landlock, Linux 5.13", landlock >= 1, true),
        ("sockets", "seccomp", platform::has_seccomp(), true),
        (
            "stray processes",
            "a Linux subreaper",
            platform::HAS_SUBREAPER,
            true,
        ),
        ("signals", "Landlock, Linux 6.12", landlock >= 6, false),
    ]
    .map(|(name, means, available, essential)| Protection {
        name,
        means,
        available,
        essential,
    })
}

/// Whether a program's last words say that it was refused something, as the sandbox refuses it.
pub fn looks_forbidden(stderr: &str) -> bool {
    [
        "Permission denied",
        "Operation not permitted",
        "AccessDenied",
    ]
    .iter()
    .any(|sign| stderr.contains(sign))
}

/// Becomes a helper, and never returns, if this process was started as one.
pub fn run_helper_if_asked() {
    let mut args = std::env::args_os().skip(1);
    let served = match args.next().as_ref().and_then(|role| role.to_str()) {
        Some(runner::SANDBOX_ROLE) => runner::serve(Isolation::Sandbox, args),
        Some(runner::PLAIN_ROLE) => runner::serve(Isolation::Plain, args),
        Some(background::ROLE) => background::serve(args),
        Some(clipboard::ROLE) => clipboard::serve(),
        _ => return,
    };
    std::process::exit(i32::from(served.is_err()));
}
