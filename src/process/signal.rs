//! The signal that ended a program, and what it usually means.

use std::fmt;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Signal(pub(super) i32);

impl Signal {
    pub fn may_be_stack_overflow(self) -> bool {
        matches!(self.0, libc::SIGSEGV | libc::SIGABRT)
    }

    /// Whether a sanitizer would name the line.
    pub fn is_undefined_behaviour(self) -> bool {
        matches!(self.0, libc::SIGSEGV | libc::SIGBUS | libc::SIGFPE)
    }

    fn usual_cause(self) -> Option<&'static str> {
        Some(match self.0 {
            libc::SIGSEGV | libc::SIGBUS => {
                "an index out of range, a bad pointer or too deep a recursion"
            }
            libc::SIGFPE => "an integer division or remainder by zero",
            libc::SIGABRT => "a failed assertion, an uncaught exception or a damaged heap",
            libc::SIGILL | libc::SIGTRAP => {
                "an overflow check, a missing return or an instruction that this CPU lacks"
            }
            libc::SIGKILL => "by itself, or by a system that ran out of memory",
            libc::SIGSYS => "a system call that the sandbox does not know",
            _ => return None,
        })
    }
}

/// Its name, and its usual cause in brackets.
impl fmt::Display for Signal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match signal_hook::low_level::signal_name(self.0) {
            Some(name) => f.write_str(name)?,
            None => write!(f, "signal {}", self.0)?,
        }
        self.usual_cause()
            .map_or(Ok(()), |cause| write!(f, " ({cause})"))
    }
}
