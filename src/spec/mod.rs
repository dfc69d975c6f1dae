//! `problem.toml`: a problem's input, limits, reference and solution.

mod document;
mod generator;
mod load;
mod located;
mod score;
mod subtask;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::Serialize;

pub use document::Origin;
pub use generator::GeneratorSource;
pub use score::{Score, Scoresheet, SubtaskScore};
pub use subtask::{Members, Scoring, Subtask};

use crate::diagnostic::{Diagnostic, Place, Result, Snippet, SourceFile};
use crate::files;
use crate::input::{Format, Setting};
use crate::judge::{Limits, OutputRules};
use crate::lang::{Play, Unit};

/// The newest version of the file's format, which is the only one so far.
const FORMAT_VERSION: i64 = 1;
const MAX_SPEC_BYTES: u64 = 1 << 20;

/// How the comment begins in a solution that `derive` could not prove.
pub const CONJECTURE_MARK: &str = "Conjecture:";

#[derive(Clone)]
pub struct Spec {
    pub file: Arc<SourceFile>,
    pub heading: Heading,
    pub limits: Limits,
    pub format: Option<Format>,
    pub generator: Option<GeneratorSource>,
    pub validator: Option<ProgramPath>,
    /// Without it, both 0 and 42 accept.
    pub validator_exit: Option<u8>,
    pub output: OutputRules,
    pub game: Option<Game>,
    pub reference: Option<Implementation>,
    pub solution: Option<Implementation>,
    pub tests: Vec<NamedTest>,
    pub subtasks: Vec<Subtask>,
}

/// What lists and headers show of a problem.
#[derive(Clone, Debug, Serialize)]
pub struct Heading {
    pub title: String,
    pub tags: Vec<String>,
    pub source: Origin,
}

/// A program that the spec names, and that exists.
#[derive(Clone, Debug)]
pub struct ProgramPath {
    /// From the problem's folder, as the spec has it.
    pub written: String,
    pub path: PathBuf,
}

#[derive(Clone)]
pub struct Game {
    pub rules: Snippet,
    pub play: Play,
}

/// A `[reference]` or a `[solution]`.
#[derive(Clone)]
pub enum Implementation {
    Code(Code),
    File(ProgramPath),
}

#[derive(Clone)]
pub struct Code {
    pub setup: Option<Snippet>,
    pub code: Snippet,
    pub integers: crate::lang::Integers,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Reference,
    Solution,
}

/// One of `[[tests]]`.
#[derive(Clone)]
pub struct NamedTest {
    pub name: String,
    pub place: Place,
    pub maker: TestMaker,
}

#[derive(Clone)]
pub enum TestMaker {
    Format {
        seed: u64,
        set: Vec<Setting>,
        max: bool,
    },
    Generator {
        program: GeneratorSource,
        args: Vec<String>,
    },
    File(ProgramPath),
}

/// Whether this case is one of the judge's own, which nothing rewrites.
pub fn is_sample(name: &str) -> bool {
    name.to_lowercase().starts_with("sample")
}

impl Spec {
    /// Code is not compiled here, so that a command needs only the parts that it uses to be right.
    pub fn load(path: &Path, id: &str) -> Result<Self> {
        Self::parse(read(path)?, path.parent().unwrap_or(Path::new("")), id)
    }

    /// The paths in `file` start from `folder`.
    pub fn parse(file: Arc<SourceFile>, folder: &Path, id: &str) -> Result<Self> {
        load::spec(file, folder, id)
    }

    pub fn needs_format(&self) -> Result<&Format> {
        self.format.as_ref().ok_or_else(|| {
            Diagnostic::error(format!("{} has no `[input] format`", self.file.name))
                .hint("add one, such as: format = 'n: 1..100; a[n]: 0..10**9'")
        })
    }

    /// The format, unless it is a draft, on whose bounds nothing may rely.
    pub fn trusted_format(&self) -> Option<&Format> {
        self.format.as_ref().filter(|format| !format.is_draft())
    }

    /// Says, where that is so, that the format is a draft and what `follows` from it.
    pub fn draft_notice(
        &self,
        severity: fn(String) -> Diagnostic,
        follows: &str,
    ) -> Option<Diagnostic> {
        let message = format!(
            "the input format in {} is a draft, so {follows}",
            self.file.name
        );
        let hint = "copy the bounds from the statement, then set `draft = false` under `[input]`";
        (self.format.as_ref().filter(|format| format.is_draft()))
            .map(|_| severity(message).hint(hint))
    }

    /// This code with the spec's input names and rules, for the interpreter. Add the format's
    /// reader to make it stand alone.
    pub fn unit(&self, code: &Code) -> Result<Unit> {
        Ok(Unit {
            rules: self.game.as_ref().map(|game| game.rules.clone()),
            play: self.game.as_ref().map(|game| game.play).unwrap_or_default(),
            setup: code.setup.clone(),
            integers: code.integers,
            ..Unit::new(self.needs_format()?.names(), code.code.clone())
        })
    }

    pub fn test_generators(&self) -> impl Iterator<Item = &GeneratorSource> {
        self.tests.iter().filter_map(|test| match &test.maker {
            TestMaker::Generator { program, .. } => Some(program),
            TestMaker::Format { .. } | TestMaker::File(_) => None,
        })
    }

    pub fn implementation(&self, role: Role) -> Option<&Implementation> {
        match role {
            Role::Reference => self.reference.as_ref(),
            Role::Solution => self.solution.as_ref(),
        }
    }

    pub fn code(&self, role: Role) -> Option<&Code> {
        match self.implementation(role)? {
            Implementation::Code(code) => Some(code),
            Implementation::File(_) => None,
        }
    }

    /// Whether the solution still has the comment that calls it a conjecture.
    pub fn is_conjecture(&self) -> bool {
        let is_mark = |line: &str| {
            line.strip_prefix("# ")
                .is_some_and(|it| it.starts_with(CONJECTURE_MARK))
        };
        (self.code(Role::Solution)).is_some_and(|it| it.code.text().lines().any(is_mark))
    }

    pub fn needs_code(&self, role: Role) -> Result<&Code> {
        self.code(role).ok_or_else(|| {
            let hint = match (self.implementation(role), role) {
                (Some(_), _) => "its `file` is a whole program already; only Python is translated",
                (None, Role::Solution) if self.reference.is_some() => {
                    "write one, let `ojgen derive` look for one, or use `--reference`"
                }
                (None, _) => "add one, with Python that prints the answer to a case",
            };
            Diagnostic::error(format!("{} has no `{role} code`", self.file.name)).hint(hint)
        })
    }
}

impl Heading {
    pub fn load(path: &Path, id: &str) -> Result<Self> {
        Ok(load::heading(
            &files::toml::parse(&read(path)?, FORMAT_VERSION)?,
            id,
        ))
    }
}

impl Origin {
    /// Such as "HDU 1907".
    pub fn label(&self) -> Option<String> {
        let parts: Vec<&str> = self
            .judge
            .iter()
            .chain(&self.id)
            .map(String::as_str)
            .collect();
        (!parts.is_empty()).then(|| parts.join(" "))
    }
}

impl std::fmt::Display for Role {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(match self {
            Self::Reference => "[reference]",
            Self::Solution => "[solution]",
        })
    }
}

/// The JSON Schema of `problem.toml`, in draft 7, which TOML editors know best.
pub fn schema() -> schemars::Schema {
    let generator = schemars::generate::SchemaSettings::draft07().into_generator();
    generator.into_root_schema_for::<document::Document>()
}

fn read(path: &Path) -> Result<Arc<SourceFile>> {
    let name = files::shown(path);
    let text = files::decode_text(files::read_bytes(path, MAX_SPEC_BYTES)?, &name)?;
    Ok(SourceFile::new(name, text))
}
