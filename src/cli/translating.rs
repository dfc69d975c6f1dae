//! The flags for translating a whole Python program, and building it for `test` and `stress`.

use std::path::Path;

use crate::archive::Problem;
use crate::diagnostic::{Diagnostic, Result};
use crate::emit::{Language, Translation};
use crate::files::shown;
use crate::lang::Integers;
use crate::toolchain::{CompileError, Profile, ProgramSource, Runnable, Toolchain};

#[derive(clap::Args)]
#[command(next_help_heading = "Translating Python")]
pub struct TranslationFlags {
    /// Compute in 64 bits, which you vouch to be enough
    #[arg(long)]
    int64: bool,
    /// The input may hold more than ASCII
    #[arg(long)]
    unicode: bool,
}

impl TranslationFlags {
    pub fn are_given(&self) -> bool {
        self.int64 || self.unicode
    }

    pub fn applied_to<'a>(&self, translation: Translation<'a>) -> Translation<'a> {
        let integers = if self.int64 {
            Integers::Word
        } else {
            Integers::Exact
        };
        Translation {
            integers,
            has_wide_input: self.unicode,
            ..translation
        }
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Translating Python")]
pub struct AsFlags {
    /// Judge a Python program's translation to this language
    #[arg(long = "as", value_name = "LANG")]
    language: Option<Language>,
    #[command(flatten)]
    flags: TranslationFlags,
}

impl AsFlags {
    /// The program under test: the file itself, or what `gen` makes of it.
    pub fn build(
        &self,
        file: &Path,
        problem: Option<&Problem>,
        toolchain: &Toolchain,
        profile: Profile,
    ) -> Result<Result<Runnable, CompileError>> {
        let Some(language) = self.language else {
            if self.flags.are_given() {
                return Err(
                    Diagnostic::error("`--int64` and `--unicode` are for a translation")
                        .hint("add `--as cpp` or `--as rust`"),
                );
            }
            return toolchain.build(ProgramSource::Path(file), profile);
        };
        let translation = Translation::of(file, None).ok_or_else(|| {
            Diagnostic::error(format!("{} is not a Python file", shown(file)))
                .hint("`--as` translates a `.py` file; leave it out for any other")
        })?;
        let templates = super::here::templates(problem)?;
        let build = |is_checked, profile| {
            let text = Translation {
                is_checked,
                ..self.flags.applied_to(translation)
            }
            .source(language, &templates)?;
            let built = toolchain.build(
                ProgramSource::Text {
                    name: language.file_name(),
                    text: &text,
                },
                profile,
            )?;
            built.map_err(|error| {
                Diagnostic::from(error)
                    .hint("the translation must compile, so this is a bug in ojgen")
            })
        };
        let (program, checked) =
            rayon::join(|| build(false, profile), || build(true, Profile::Normal));
        Ok(Ok(program?.translated_from(file, checked?)))
    }
}
