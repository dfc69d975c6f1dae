//! `problem.toml` as it is written. The comments here become the schema's descriptions.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;

use super::Scoring;
use super::located::Located;
use crate::judge::{Compare, FileName, Limits, Protocol, Tolerance};
use crate::lang::Play;

pub type LocatedText = Located<String>;

/// An online-judge problem, as ojgen reads it.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "ojgen problem.toml")]
pub struct Document {
    /// The version of this file's format; by default 1.
    #[serde(rename = "format")]
    #[schemars(range(min = 1, max = super::FORMAT_VERSION))]
    _format: Option<i64>,
    /// By default the problem's id.
    pub title: Option<String>,
    #[serde(default)]
    pub tags: Vec<String>,
    #[serde(default)]
    pub source: Origin,
    #[serde(default)]
    pub limits: Limits,
    #[serde(default)]
    pub input: InputTable,
    #[serde(default)]
    pub output: OutputTable,
    /// Judges an output, in place of `[output] checker`.
    pub checker: Option<Located<JuryTable>>,
    /// Talks to the solution, in place of `[output] interactor`.
    pub interactor: Option<Located<JuryTable>>,
    /// Makes inputs, in place of `[input] generator`.
    pub generator: Option<Located<GeneratorTable>>,
    pub game: Option<GameTable>,
    /// Slow and plainly right.
    pub reference: Option<Located<CodeTable>>,
    /// Fast: what is emitted as Rust and C++.
    pub solution: Option<Located<CodeTable>>,
    /// Tests that `ojgen bless` makes beside the automatic ones.
    #[serde(default)]
    pub tests: Vec<TestTable>,
    /// Parts of the problem that are worth points.
    #[serde(default)]
    pub subtasks: Vec<SubtaskTable>,
}

/// Where the problem comes from.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema, serde::Serialize)]
#[serde(deny_unknown_fields)]
pub struct Origin {
    pub judge: Option<String>,
    /// The problem's id at that judge.
    #[serde(default, deserialize_with = "optional_scalar_text")]
    #[schemars(with = "Option<Scalar>")]
    pub id: Option<String>,
    pub url: Option<String>,
}

/// What a program reads.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct InputTable {
    /// The input, line by line, such as "n: 1..100; a[n]: 0..10**9".
    pub format: Option<LocatedText>,
    /// The format is a guess: it gives reading code, and its bounds prove nothing.
    pub draft: Option<Located<bool>>,
    /// A program that prints an input, given a seed as its argument.
    pub generator: Option<LocatedText>,
    /// A program that reads an input, and accepts it with exit 0 or 42.
    pub validator: Option<LocatedText>,
    /// The one exit code with which the validator accepts.
    pub validator_exit: Option<u8>,
    /// The file that programs read, in place of standard input.
    pub file: Option<FileName>,
}

/// How an output is judged.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct OutputTable {
    /// The file that programs write, in place of standard output.
    pub file: Option<FileName>,
    /// By default "tokens".
    #[serde(default)]
    pub compare: Compare,
    #[serde(default)]
    pub ignore_case: bool,
    /// The error allowed in a real number, absolute or relative.
    pub tolerance: Option<Located<Tolerance>>,
    pub absolute_tolerance: Option<Tolerance>,
    pub relative_tolerance: Option<Located<Tolerance>>,
    /// A program (a file or a folder) that judges the output, or the name of a stock checker.
    pub checker: Option<LocatedText>,
    /// A program (a file or a folder) that talks to the solution.
    pub interactor: Option<LocatedText>,
    /// Further arguments of the checker or the interactor.
    #[serde(default)]
    pub args: Vec<String>,
    /// How the checker or the interactor is called; by default "testlib".
    #[serde(default)]
    pub protocol: Protocol,
    /// What a checker's points are out of; only all of them are accepted. With 0, any will do.
    #[serde(default, deserialize_with = "crate::judge::not_negative")]
    pub full_points: Option<f64>,
}

/// Python with the input's names, `output` and `answer`. A failed `assert` rejects the solution.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct JuryTable {
    /// Runs once for each file.
    pub setup: Option<LocatedText>,
    /// Runs once for each case.
    pub code: LocatedText,
}

/// A generator within the spec.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct GeneratorTable {
    /// A Python program that prints one input, drawing from `random`.
    pub code: LocatedText,
}

/// A two-player game with alternating moves.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct GameTable {
    /// Python that defines `moves(position)`, and perhaps `stuck_wins`, `stuck_score` and `points`.
    pub rules: LocatedText,
    #[serde(default)]
    pub play: Play,
}

/// Either `code`, perhaps with `setup`, or `file`.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CodeTable {
    /// Python that runs once, before any input is read.
    pub setup: Option<LocatedText>,
    /// Python that runs once for each case, and prints the answer.
    pub code: Option<LocatedText>,
    /// How large the code's ints may be.
    #[serde(default)]
    pub integers: crate::lang::Integers,
    /// A hand-written program.
    pub file: Option<LocatedText>,
}

/// A test made from the input format, or by a generator program.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct TestTable {
    /// The name of its golden files.
    pub name: LocatedText,
    /// By default 1.
    pub seed: Option<u32>,
    /// Narrower bounds, such as { n = "1..5", k = 2 }.
    #[serde(default)]
    pub set: BTreeMap<String, Located<Scalar>>,
    /// Make it as large as the bounds allow.
    #[serde(default)]
    pub max: bool,
    /// A program that prints the input; by default `[input] generator`, where `args` is given.
    pub generator: Option<LocatedText>,
    /// The generator's arguments; by default the seed.
    pub args: Option<Vec<Scalar>>,
    /// A file that holds the input, in place of all of these.
    pub file: Option<LocatedText>,
}

/// With no `set`, `require` or `tests`, every test belongs to it.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SubtaskTable {
    pub name: Located<Scalar>,
    pub points: Located<f64>,
    /// Narrower bounds, such as { n = "1..1000", k = 2 }.
    #[serde(default)]
    pub set: BTreeMap<String, Located<Scalar>>,
    /// A further condition on each case, such as "ascending(a) and k <= n".
    pub require: Option<LocatedText>,
    /// The names of its tests, with `*` for any text; in place of `set` and `require`.
    pub tests: Option<Vec<LocatedText>>,
    /// Subtasks that a program must pass in full to get points for this one.
    #[serde(default)]
    pub needs: Vec<Located<Scalar>>,
    /// By default "min".
    #[serde(default)]
    pub scoring: Scoring,
}

/// A value that people write with or without quotes.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected a number, or text in quotes")]
pub enum Scalar {
    Text(String),
    Integer(i64),
    Real(f64),
}

impl std::fmt::Display for Scalar {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Text(text) => text.fmt(f),
            Self::Integer(number) => number.fmt(f),
            Self::Real(number) => number.fmt(f),
        }
    }
}

fn optional_scalar_text<'de, D: serde::Deserializer<'de>>(
    deserializer: D,
) -> Result<Option<String>, D::Error> {
    Ok(Option::<Scalar>::deserialize(deserializer)?.map(|scalar| scalar.to_string()))
}
