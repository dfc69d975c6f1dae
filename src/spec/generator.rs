//! A generator: a program beside the spec, or code within it.

use std::path::Path;

use super::ProgramPath;
use crate::diagnostic::{Result, Snippet};
use crate::files;
use crate::toolchain::{Profile, ProgramSource, Runnable, Toolchain};

/// Makes code a program that takes a seed, as others do. It binds no name.
const SEEDING: &str = "__import__('random').seed(int(__import__('sys').argv[1]))\n";

#[derive(Clone)]
pub enum GeneratorSource {
    File(ProgramPath),
    Code(Snippet),
}

impl GeneratorSource {
    /// What recipes call code.
    pub const CODE: &str = "[generator]";

    pub fn name(&self) -> &str {
        match self {
            Self::File(program) => &program.written,
            Self::Code(_) => Self::CODE,
        }
    }

    pub fn build(&self, toolchain: &Toolchain) -> Result<Runnable> {
        let code = match self {
            Self::File(program) => return toolchain.build_helper(&program.path),
            Self::Code(code) => code,
        };
        // Python's messages then give the spec's own line numbers.
        let text = [
            SEEDING,
            &"\n".repeat(code.place(0..0).line().saturating_sub(2)),
            code.text(),
        ]
        .concat();
        let mut program = toolchain.build(
            ProgramSource::Text {
                name: "problem.toml.py",
                text: &text,
            },
            Profile::Normal,
        )??;
        Self::CODE.clone_into(&mut program.name);
        Ok(program)
    }

    /// Its text and the folder of its modules, if it is in Python.
    pub fn python(&self) -> Option<Result<(Snippet, &Path)>> {
        match self {
            Self::File(program) => files::python_source(&program.path),
            // This folder holds no modules.
            Self::Code(code) => Some(Ok((code.clone(), Path::new(Self::CODE)))),
        }
    }
}
