//! `blessed.toml`: which golden cases `bless` made, who answered them, and their hashes.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::diagnostic::{Diagnostic, Result, SourceFile};
use crate::files;
use crate::input::Recipe;
use crate::spec::{NamedTest, TestMaker};

pub const FILE_NAME: &str = "blessed.toml";
/// The next manifest, which lies beside the old one while `bless` is writing.
pub const PENDING_NAME: &str = "blessed.toml.pending";

const FORMAT_VERSION: i64 = 1;
const PREAMBLE: &str =
    "# Written by `ojgen bless`. A case with a recipe is made again when it is needed.\n";

#[derive(Serialize, Deserialize)]
pub struct Manifest {
    format: i64,
    #[serde(default)]
    pub cases: BTreeMap<String, Record>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Record {
    pub answered_by: AnsweredBy,
    /// The answer, or some of it, rests on nothing but a solution that `derive` could not prove.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub conjecture: bool,
    pub input: Digest,
    pub output: Digest,
    /// Someone added the input, so that only the output is `bless`'s to replace.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub added_by_hand: bool,
    /// Only where the data is not stored.
    #[serde(flatten)]
    pub recipe: Option<StoredRecipe>,
}

/// Where an expected output came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum AnsweredBy {
    /// The reference answered every case, and the solution, if there is one, agreed.
    Reference,
    /// The two agreed as far as the reference reached, and the solution answered the rest.
    Mixed,
    /// Out of the reference's reach.
    Solution,
    /// An interactor judges the case, which needs no expected output.
    Interactor,
    /// So does a checker that reads no answer.
    Checker,
}

impl AnsweredBy {
    /// Whether there is no expected output, since none is needed.
    pub fn is_jury(self) -> bool {
        matches!(self, Self::Interactor | Self::Checker)
    }
}

/// How to make a large input again.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum StoredRecipe {
    #[serde(rename = "recipe")]
    Sampler(Recipe),
    /// The same, within the bounds of a subtask.
    Subtask { name: String, recipe: Recipe },
    /// A file, by its path from the problem's folder.
    File(String),
    /// A program, by its path from the problem's folder, and its arguments.
    Generator { program: String, args: Vec<String> },
}

impl StoredRecipe {
    pub fn of(test: &NamedTest) -> Self {
        match &test.maker {
            TestMaker::Format {
                seed,
                set,
                max: true,
            } => Self::Sampler(Recipe::largest(*seed, set.clone())),
            TestMaker::Format {
                seed,
                set,
                max: false,
            } => Self::Sampler(Recipe::random(*seed, set.clone())),
            TestMaker::Generator { program, args } => Self::Generator {
                program: program.name().to_owned(),
                args: args.clone(),
            },
            TestMaker::File(file) => Self::File(file.written.clone()),
        }
    }
}

/// The first 128 bits of a BLAKE3 hash, in hexadecimal.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Digest(String);

impl Digest {
    pub fn of(bytes: &[u8]) -> Self {
        Self(blake3::hash(bytes).to_hex()[..32].to_owned())
    }
}

impl Manifest {
    pub fn new(cases: BTreeMap<String, Record>) -> Self {
        Self {
            format: FORMAT_VERSION,
            cases,
        }
    }

    /// A missing file records nothing.
    pub fn load(path: &Path) -> Result<Self> {
        if !path.exists() {
            return Ok(Self::new(BTreeMap::new()));
        }
        let file = SourceFile::new(files::shown(path), files::read_text(path)?);
        let manifest: Self = files::toml::parse(&file, FORMAT_VERSION)?;
        match manifest
            .cases
            .keys()
            .find(|name| !files::is_plain_name(name))
        {
            Some(name) => Err(
                Diagnostic::error(format!("{} names a case {name:?}", file.name))
                    .hint("a case's name is a plain file name; restore the file or delete it"),
            ),
            None => Ok(manifest),
        }
    }

    pub fn to_text(&self) -> Result<String> {
        let body = toml::to_string(self)
            .map_err(|error| Diagnostic::error(format!("cannot write {FILE_NAME}: {error}")))?;
        Ok(format!("{PREAMBLE}{body}"))
    }
}

impl std::fmt::Display for Digest {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(f)
    }
}
