//! Makes one file to submit of a program and the headers or modules that it uses.

mod directives;
mod headers;
mod modules;

use std::path::Path;

pub use directives::quoted_length;
pub use headers::{Included, paste_headers};

use super::{CompileError, Profile, ProgramSource, Toolchain, languages};
use crate::diagnostic::{Diagnostic, IoContext, Result};
use crate::files::{self, MAX_TEXT_BYTES, shown};

/// Files may include others to this depth.
const MAX_DEPTH: usize = 200;

impl Toolchain {
    /// The program as one text, which has been compiled with nothing beside it. The inner error is
    /// the program's own.
    pub fn bundle(&self, path: &Path) -> Result<Result<String, CompileError>> {
        let language =
            (self.language_of(path)).ok_or_else(|| languages::unknown(self, &shown(path)))?;
        let absolute = std::path::absolute(path).or_cannot("read", path)?;
        let flags = language.flags();
        let searched = languages::header_folders(&flags, &self.folder);
        let text = match &*language.name {
            "c" | "cpp" => {
                let forced = languages::forced_headers(&flags, &self.folder);
                headers::from_disk(&absolute, &forced, &searched)?
            }
            "rust" => modules::paste_modules(&absolute)?,
            _ => files::read_text(path)?,
        };
        let source = ProgramSource::Bundle {
            of: &absolute,
            text: &text,
        };
        let alone = self.build(source, Profile::Normal)?;
        // The variables that name folders of headers still reach the compiler.
        let is_local = |read: &&std::path::PathBuf| searched.iter().any(|it| read.starts_with(it));
        let (fault, words) = match &alone {
            Ok(program) => match program.sources.iter().find(is_local) {
                None if language.name == "python" => (self.module_beside(path)?, None),
                needed => (needed.cloned(), None),
            },
            Err(error) => match self.build(ProgramSource::Path(path), Profile::Normal)? {
                Ok(_) => (Some(path.to_owned()), Some(error.output.clone())),
                Err(own) => return Ok(Err(own)),
            },
        };
        let Some(needed) = fault else {
            return Ok(Ok(text));
        };
        let lone = Diagnostic::error(format!("{} cannot be made one file", shown(path)));
        Err(lone
            .note(words.unwrap_or_else(|| format!("it needs {}", shown(&needed))))
            .hint(match &*language.name {
                "c" | "cpp" => "name each header in its `#include` itself, not through a macro",
                "rust" => {
                    "a crate of your own is not pasted in; bring its files in with `#[path = \"…\"] mod NAME;`"
                }
                "python" => "`--lang cpp` and `--lang rust` compile its modules in",
                _ => "only C, C++ and Rust files are pasted together",
            }))
    }

    /// Python finds a missing module only when it runs.
    fn module_beside(&self, path: &Path) -> Result<Option<std::path::PathBuf>> {
        let program = self.build_helper(path)?;
        let own = std::path::absolute(path).or_cannot("read", path)?;
        Ok(program.sources.into_iter().find(|source| *source != own))
    }
}

/// Refuses files that include one another without end.
fn within_limits(path: &Path, depth: usize, length: usize) -> Result<()> {
    if depth <= MAX_DEPTH && length as u64 <= MAX_TEXT_BYTES {
        return Ok(());
    }
    let message = format!(
        "at {}, the pasted files pass {MAX_DEPTH} levels or {} MiB",
        shown(path),
        MAX_TEXT_BYTES >> 20
    );
    Err(Diagnostic::error(message)
        .hint("look for files that include one another; a header needs `#pragma once` or a guard"))
}
