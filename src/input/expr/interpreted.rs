//! An expression beyond the small evaluator, compiled for the interpreter.

use std::fmt;

use super::{Fault, FormatNode};
use crate::diagnostic::{Result, Snippet};
use crate::interp::{Budget, Executable, Stop};
use crate::lang::{self, Type, Value};

/// For one evaluation: some seconds, which is ample for a pass over the largest case.
const BUDGET: Budget = Budget {
    steps: 1_000_000_000,
    bytes: 1 << 30,
};

pub struct Interpreted {
    executable: Executable,
    /// The names that it reads.
    pub arguments: Vec<FormatNode>,
}

impl Interpreted {
    pub fn compile(
        text: &Snippet,
        names: &[(String, Type)],
        arguments: Vec<FormatNode>,
    ) -> Result<(Self, Type)> {
        let program = lang::compile_expression(text, names)?;
        let executable = Executable::new(&program)?;
        Ok((
            Self {
                executable,
                arguments,
            },
            program.result,
        ))
    }

    pub fn evaluate(&self, arguments: &[Value]) -> Result<Value, Fault> {
        self.executable
            .evaluate(arguments, BUDGET)
            .map_err(|stop| match stop {
                Stop::OutOfBudget => Fault::OutOfBudget,
                Stop::Error(error) => Fault::Interpreter(error.message().into()),
            })
    }
}

impl fmt::Debug for Interpreted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Interpreted").field(&self.arguments).finish()
    }
}
