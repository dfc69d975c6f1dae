//! A reference that is a whole Python program, asked about one case at a time.

use super::subject::{CASE_BYTES, CASE_NUMBER};
use crate::diagnostic::{Diagnostic, Result};
use crate::files;
use crate::input::{Case, Format, Input};
use crate::interp::{Budget, Executable, Machine, Process, Stop};
use crate::lang::ir::Program;
use crate::lang::{self, Script, Unit};
use crate::spec::ProgramPath;

const SMALL_FILE: Budget = Budget {
    steps: 500_000_000,
    bytes: CASE_BYTES,
};

pub struct ScriptReference {
    /// Where the output for a first case holds its number, if it does.
    number_at: Option<usize>,
}

impl ScriptReference {
    pub fn open(file: &ProgramPath, format: &Format) -> Result<(Self, Program)> {
        let why = "`derive` must see which branches the reference takes";
        let (code, folder) = files::python_source(&file.path).ok_or_else(|| {
            Diagnostic::error(format!(
                "the reference {} is not a Python file",
                file.written
            ))
            .hint(format!(
                "{why}; write it in Python, as `code` or as a `file`"
            ))
        })??;
        let script = Script {
            folder: folder.to_owned(),
            ..Script::default()
        };
        let program = lang::compile(&Unit::of_interpreted_script(code, script))
            .map_err(|error| error.note(format!("{why}, so it cannot leave it to python3")))?;
        let reference = Self {
            number_at: number_at(&Executable::new(&program)?, format),
        };
        Ok((reference, program))
    }

    pub fn answer(
        &self,
        machine: &mut Machine,
        format: &Format,
        case: &Case,
        budget: Budget,
    ) -> Result<String, Stop> {
        let input = format.write(&Input {
            cases: vec![case.clone()],
        });
        let mut output = machine.run_script(&mut Process::reading(&input), budget)?;
        if let Some(at) = self.number_at.filter(|&at| output.get(at) == Some(&b'1')) {
            output.splice(at..=at, CASE_NUMBER.to_string().into_bytes());
        }
        Ok(String::from_utf8_lossy(&output).into_owned())
    }
}

/// Where the outputs differ for a file that holds one case twice.
fn number_at(executable: &Executable, format: &Format) -> Option<usize> {
    let case = format
        .tiny_cases()
        .next()
        .filter(|_| format.case_count().max > 1)?;
    let input = format.write(&Input {
        cases: vec![case; 2],
    });
    let (output, _) = executable
        .run_script(Process::reading(&input), SMALL_FILE)
        .ok()?;
    let (first, second) = output.split_at(output.len() / 2);
    first
        .iter()
        .zip(second)
        .position(|pair| pair == (&b'1', &b'2'))
}
