//! The runner process: takes jobs from the socket on its standard input until ojgen goes away.

mod child;
mod children;
mod fork_server;
mod relay;
pub mod spawn;
mod supervise;

use std::ffi::OsString;
use std::os::fd::{AsFd, RawFd};
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::{fs, io};

pub use fork_server::SOURCE as FORK_SERVER_SOURCE;

use supervise::Supervisor;

use super::job::Request;
use super::{Isolation, exit, platform, remove_tree, wire};

pub const SANDBOX_ROLE: &str = "--internal-sandbox-runner";
pub const PLAIN_ROLE: &str = "--internal-plain-runner";
const LAST_SIGNAL: i32 = 64;

pub fn serve(isolation: Isolation, mut args: impl Iterator<Item = OsString>) -> io::Result<()> {
    let scratch = args.next().ok_or(io::ErrorKind::InvalidInput)?;
    forget_parent();
    platform::become_runner();
    let socket = UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?);
    socket.peer_addr()?;
    let ended = answer_requests(isolation, &socket);
    remove_tree(Path::new(&scratch))?;
    ended
}

fn answer_requests(isolation: Isolation, socket: &UnixStream) -> io::Result<()> {
    let mut supervisor = Supervisor::new(isolation, socket).map_err(|error| {
        format!("cannot set up the sandbox: {error}; `--no-sandbox` runs programs without it")
    });
    loop {
        let (request, files) = wire::receive(socket)?;
        match (&mut supervisor, request, &files[..]) {
            (Err(message), ..) => wire::send(socket, &Err::<(), _>(message), &[])?,
            (Ok(supervisor), Request::Run(job), [stdin, stdout]) => {
                reply(socket, supervisor.run(&job, stdin.as_fd(), stdout.as_fd()))?;
            }
            (Ok(supervisor), Request::Converse { jobs, accepting }, []) => {
                reply(socket, supervisor.converse(&jobs, accepting))?;
            }
            _ => return Err(io::ErrorKind::InvalidData.into()),
        }
    }
}

fn reply(socket: &UnixStream, result: io::Result<impl serde::Serialize>) -> io::Result<()> {
    wire::send(socket, &result.map_err(|error| error.to_string()), &[])
}

/// Drops what ojgen's own parent passed down: ignored and blocked signals, and open files.
pub fn forget_parent() {
    exit::unblock_signals();
    for signal in (1..=LAST_SIGNAL).filter(|&signal| signal != libc::SIGPIPE) {
        // SAFETY: the default action runs no code of ours; a number that is no signal is refused.
        unsafe { libc::signal(signal, libc::SIG_DFL) };
    }
    let listing = fs::read_dir("/dev/fd").into_iter().flatten().flatten();
    let open: Vec<RawFd> = listing
        .filter_map(|entry| entry.file_name().to_str()?.parse().ok())
        .collect();
    for file in open.into_iter().filter(|&file| file > libc::STDERR_FILENO) {
        // SAFETY: the process has just started, so nothing in it owns these descriptors.
        unsafe { libc::close(file) };
    }
}
