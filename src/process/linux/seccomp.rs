//! Refuses the system calls that reach past Landlock: sockets, changes to files' metadata, and
//! kernel objects that would outlive a run. Those that depend on a path go to the broker.

use std::io;
use std::mem::offset_of;
use std::os::fd::{FromRawFd, OwnedFd, RawFd};

use libc::{c_long, seccomp_data, sock_filter};

use super::{broker, checked};

/// The kernel's name for this architecture, where the lists below are known to be whole.
const ARCHITECTURE: Option<u32> = if cfg!(target_arch = "x86_64") {
    Some(0xc000_003e)
} else if cfg!(target_arch = "aarch64") {
    Some(0xc000_00b7)
} else {
    None
};
/// Numbers from here up belong to the x32 calling convention.
const FOREIGN_CALLS: u32 = 0x4000_0000;
const SOCKET_TYPE_MASK: u32 = 0xf;

const REFUSED: &[c_long] = &[
    libc::SYS_socket,
    libc::SYS_io_uring_setup,
    libc::SYS_ptrace,
    libc::SYS_truncate,
    libc::SYS_fchown,
    libc::SYS_fchownat,
    libc::SYS_setxattr,
    libc::SYS_lsetxattr,
    libc::SYS_fsetxattr,
    libc::SYS_removexattr,
    libc::SYS_lremovexattr,
    libc::SYS_fremovexattr,
    libc::SYS_shmget,
    libc::SYS_msgget,
    libc::SYS_semget,
    libc::SYS_mq_open,
    libc::SYS_add_key,
    libc::SYS_keyctl,
    463, // setxattrat
    466, // removexattrat
    469, // file_setattr
];
#[cfg(target_arch = "x86_64")]
const REFUSED_LEGACY: &[c_long] = &[
    libc::SYS_chown,
    libc::SYS_lchown,
    libc::SYS_utime,
    libc::SYS_utimes,
    libc::SYS_futimesat,
];
#[cfg(not(target_arch = "x86_64"))]
const REFUSED_LEGACY: &[c_long] = &[];

pub fn is_available() -> bool {
    let action = libc::SECCOMP_RET_ERRNO;
    let question = libc::SECCOMP_GET_ACTION_AVAIL;
    // SAFETY: the call only reads `action`.
    let answer = unsafe { libc::syscall(libc::SYS_seccomp, question, 0, &raw const action) };
    ARCHITECTURE.is_some() && answer == 0
}

/// Binds the calling process, and all that it starts, for good. `with_broker` asks for a descriptor
/// on which the broker's calls arrive; without one they are refused.
pub fn install(with_broker: bool) -> io::Result<Option<OwnedFd>> {
    let Some(architecture) = ARCHITECTURE.filter(|_| is_available()) else {
        return Ok(None);
    };
    // A process has at most one listener, and some containers have taken it.
    let listen = || {
        load_filter(
            filter(architecture, true),
            libc::SECCOMP_FILTER_FLAG_NEW_LISTENER,
        )
    };
    if with_broker && let Ok(listener) = listen() {
        // SAFETY: the call has returned a new descriptor, which is ours alone.
        return Ok(Some(unsafe { OwnedFd::from_raw_fd(listener as RawFd) }));
    }
    load_filter(filter(architecture, false), 0).map(|_| None)
}

fn load_filter(mut filter: Vec<sock_filter>, flags: libc::c_ulong) -> io::Result<i64> {
    let program = libc::sock_fprog {
        len: filter.len() as u16,
        filter: filter.as_mut_ptr(),
    };
    // Without this flag, older kernels slow a filtered program down to guard it from speculation.
    let flags = flags | libc::SECCOMP_FILTER_FLAG_SPEC_ALLOW;
    let operation = libc::SECCOMP_SET_MODE_FILTER;
    // SAFETY: `program` describes `filter`, which outlives the call.
    checked(unsafe { libc::syscall(libc::SYS_seccomp, operation, flags, &raw const program) })
}

fn filter(architecture: u32, has_broker: bool) -> Vec<sock_filter> {
    let allow = statement(libc::BPF_RET, libc::SECCOMP_RET_ALLOW);
    let refuse = statement(libc::BPF_RET, libc::SECCOMP_RET_ERRNO | libc::EPERM as u32);
    let mut filter = vec![
        load(offset_of!(seccomp_data, arch)),
        skip_if(libc::BPF_JEQ, architecture),
        statement(libc::BPF_RET, libc::SECCOMP_RET_KILL_PROCESS),
        load(offset_of!(seccomp_data, nr)),
        skip_unless(libc::BPF_JGE, FOREIGN_CALLS),
        refuse,
    ];
    for &call in REFUSED.iter().chain(REFUSED_LEGACY) {
        filter.extend([skip_unless(libc::BPF_JEQ, call as u32), refuse]);
    }
    let ask = statement(libc::BPF_RET, libc::SECCOMP_RET_USER_NOTIF);
    for call in broker::METADATA_CALLS {
        filter.extend([
            skip_unless(libc::BPF_JEQ, call.number as u32),
            if has_broker { ask } else { refuse },
        ]);
    }
    // Its flags lie in memory, out of a filter's sight; callers fall back on `openat`.
    let missing = statement(libc::BPF_RET, libc::SECCOMP_RET_ERRNO | libc::ENOSYS as u32);
    filter.extend([
        skip_unless(libc::BPF_JEQ, libc::SYS_openat2 as u32),
        missing,
    ]);
    for call in broker::OPEN_CALLS {
        // Before its third version, Landlock lets a file that may be read be emptied by `O_TRUNC`.
        let tests = [
            load_argument(call.flags()),
            skip_unless(
                libc::BPF_JSET,
                (libc::O_TMPFILE & !libc::O_DIRECTORY) as u32,
            ),
            if has_broker { ask } else { allow },
            statement(
                libc::BPF_ALU | libc::BPF_AND,
                (libc::O_TRUNC | libc::O_ACCMODE) as u32,
            ),
            skip_unless(libc::BPF_JEQ, (libc::O_TRUNC | libc::O_RDONLY) as u32),
            refuse,
            skip_unless(libc::BPF_JEQ, (libc::O_TRUNC | libc::O_ACCMODE) as u32),
            refuse,
            allow,
        ];
        filter.push(sock_filter {
            jf: tests.len() as u8,
            ..skip_unless(libc::BPF_JEQ, call.number as u32)
        });
        filter.extend(tests);
    }
    // Java and rustc need a connected pair of sockets, which reaches nothing else; datagram ones would.
    filter.extend([
        skip_if(libc::BPF_JEQ, libc::SYS_socketpair as u32),
        allow,
        load_argument(1),
        statement(libc::BPF_ALU | libc::BPF_AND, SOCKET_TYPE_MASK),
        skip_unless(libc::BPF_JEQ, libc::SOCK_SEQPACKET as u32),
        allow,
        skip_if(libc::BPF_JEQ, libc::SOCK_STREAM as u32),
        refuse,
        allow,
    ]);
    filter
}

fn statement(code: u32, k: u32) -> sock_filter {
    let code = code as u16;
    sock_filter {
        code,
        jt: 0,
        jf: 0,
        k,
    }
}

fn load(offset: usize) -> sock_filter {
    statement(libc::BPF_LD | libc::BPF_W | libc::BPF_ABS, offset as u32)
}

/// Its lower half.
fn load_argument(position: usize) -> sock_filter {
    load(offset_of!(seccomp_data, args) + position * size_of::<u64>())
}

fn skip_if(test: u32, value: u32) -> sock_filter {
    sock_filter {
        jt: 1,
        ..statement(libc::BPF_JMP | test, value)
    }
}

fn skip_unless(test: u32, value: u32) -> sock_filter {
    sock_filter {
        jf: 1,
        ..statement(libc::BPF_JMP | test, value)
    }
}
