//! A term whose value comes from running its code, where it holds a routine or passes 64 bits.

use std::hash::{Hash, Hasher};
use std::sync::OnceLock;

use num_bigint::BigInt;
use num_integer::Integer;

use super::{Term, TermNode};
use crate::interp::{Budget, Executable};
use crate::lang::{self, Unit, Value};

/// 2^61 - 1.
pub const LARGE_PRIME: i64 = (1 << 61) - 1;

const SETUP: Budget = Budget {
    steps: 1_000_000_000,
    bytes: 512 << 20,
};
const CASE: Budget = Budget {
    steps: 100_000_000,
    bytes: 256 << 20,
};

pub struct Interpreted {
    pub term: Term,
    /// Prints the term's value.
    unit: Unit,
    executable: OnceLock<Option<Executable>>,
}

impl Interpreted {
    pub fn wrap(term: Term, unit: Unit) -> Term {
        let executable = OnceLock::new();
        TermNode::Interpreted(Self {
            term,
            unit,
            executable,
        })
        .into()
    }

    pub(super) fn run(&self, case: &[Value]) -> Option<i64> {
        let compile = || Executable::new(&lang::compile(&self.unit).ok()?).ok();
        let (executable, mut output) = (self.executable.get_or_init(compile).as_ref()?, Vec::new());
        executable
            .with_machine(SETUP, |machine| {
                machine.run_case(1, case, CASE, &mut output)
            })
            .ok()?;
        whole_number(str::from_utf8(&output).ok()?.trim_end())
    }
}

/// An integer as `print` writes it. Past 64 bits, its remainder by [`LARGE_PRIME`] stands for it.
pub fn whole_number(text: &str) -> Option<i64> {
    if let Ok(number) = text.parse::<i64>() {
        return (itoa::Buffer::new().format(number) == text).then_some(number);
    }
    let number: BigInt = text.parse().ok()?;
    let remainder = number.mod_floor(&LARGE_PRIME.into());
    remainder
        .try_into()
        .ok()
        .filter(|_| number.to_string() == text)
}

impl PartialEq for Interpreted {
    fn eq(&self, other: &Self) -> bool {
        self.term == other.term
    }
}

impl Eq for Interpreted {}

impl Hash for Interpreted {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.term.hash(state);
    }
}
