//! What an entrant may see of a problem. A hand-out and a booklet are made of nothing else.

use serde::Serialize;

use super::html::Html;
use super::statement;
use crate::archive::golden::{self, Content, Dialogue};
use crate::archive::{Entry, Problem, STATEMENT_FILE};
use crate::diagnostic::{Diagnostic, Result};
use crate::exchange::{Statement, constraints_of};
use crate::files;

/// Further samples are not shown.
const MAX_SAMPLES: usize = 20;
/// Only this much of a sample's input or output is shown.
const MAX_SAMPLE_BYTES: usize = 64 << 10;
/// The same, on paper.
const MAX_PRINTED_BYTES: usize = 3000;
const MAX_PRINTED_LINES: usize = 50;

#[derive(Clone, Copy, PartialEq)]
pub enum Audience {
    Entrants,
    Setters,
}

#[derive(Default, Serialize)]
pub struct Task {
    pub id: String,
    /// Empty outside a contest.
    pub letter: String,
    pub title: String,
    statement: Option<Html>,
    /// The limits, the points and the names of files.
    facts: Vec<Fact>,
    /// Absent where the statement lists them itself.
    constraints: Option<Html>,
    /// The input and the output of each.
    samples: Vec<Vec<SampleSide>>,
    /// Every sample's files, whole and by name.
    #[serde(skip)]
    pub files: Vec<(String, Vec<u8>)>,
    #[serde(skip)]
    pub warnings: Vec<Diagnostic>,
}

#[derive(Serialize)]
struct Fact {
    name: &'static str,
    value: String,
}

#[derive(Serialize)]
struct SampleSide {
    name: &'static str,
    text: String,
    is_cut: bool,
}

impl Task {
    /// That of a problem whose spec does not load.
    pub fn bare(entry: &Entry, letter: &str) -> Self {
        let markdown = files::read_text(&entry.folder.join(STATEMENT_FILE)).ok();
        Self {
            statement: markdown.map(|it| statement::render(&it, &entry.folder, &mut Vec::new())),
            id: entry.id.clone(),
            letter: letter.to_owned(),
            title: entry
                .heading()
                .map_or(entry.id.clone(), |heading| heading.title),
            ..Self::default()
        }
    }

    /// With the errors for which a part is missing.
    pub fn gather(problem: &Problem, letter: &str, audience: Audience) -> (Self, Vec<Diagnostic>) {
        let mut task = Self {
            id: problem.entry.id.clone(),
            letter: letter.to_owned(),
            title: problem.spec.heading.title.clone(),
            facts: facts(problem),
            ..Self::default()
        };
        let errors = [
            task.add_statement(problem, audience),
            task.add_samples(problem),
        ];
        (task, errors.into_iter().filter_map(Result::err).collect())
    }

    pub fn has_statement(&self) -> bool {
        self.statement.is_some()
    }

    pub fn for_paper(mut self) -> Self {
        for side in self.samples.iter_mut().flatten() {
            let lines = side.text.split_inclusive('\n').take(MAX_PRINTED_LINES);
            let length = lines.map(str::len).sum::<usize>().min(MAX_PRINTED_BYTES);
            side.is_cut |= length < side.text.len();
            side.text.truncate(side.text.floor_char_boundary(length));
        }
        self
    }

    fn add_statement(&mut self, problem: &Problem, audience: Audience) -> Result<()> {
        let mut render =
            |markdown: &str| statement::render(markdown, &problem.entry.folder, &mut self.warnings);
        let written = Statement::load(problem)?;
        // An interactor's input is its secret, and the names and bounds of that may give it away.
        let shows_format =
            audience == Audience::Setters || problem.spec.output.interactor.is_none();
        if !written.as_ref().is_some_and(|it| it.has_constraints) {
            let constraints = constraints_of(&problem.spec, shows_format);
            self.constraints = (!constraints.is_empty()).then(|| render(&constraints));
        }
        self.statement = written.map(|it| {
            let heading = format!("# {}\n", self.title);
            render(
                it.markdown
                    .trim_start_matches('\n')
                    .strip_prefix(&heading)
                    .unwrap_or(&it.markdown),
            )
        });
        Ok(())
    }

    fn add_samples(&mut self, Problem { entry, spec }: &Problem) -> Result<()> {
        if spec.output.interactor.is_some() {
            for dialogue in entry.dialogues()? {
                self.samples.push(vec![SampleSide::new(
                    "Interaction",
                    dialogue.transcript().as_bytes(),
                )]);
                self.files.push((
                    format!("{}.{}", dialogue.name, Dialogue::EXTENSION),
                    dialogue.text.into(),
                ));
            }
        } else {
            let samples = entry.samples()?;
            let is_stored = |name: &str| samples.iter().any(|case| case.name == name);
            let mut named = spec.tests.iter().map(|test| &test.name);
            if let Some(name) = named.find(|it| golden::is_sample(it) && !is_stored(it)) {
                let message = format!(
                    "{name} of {} is not shown, since it has no golden files",
                    entry.id
                );
                let hint = format!("run `ojgen bless {}`", entry.id);
                self.warnings.push(Diagnostic::warning(message).hint(hint));
            }
            for case in samples {
                if let Content::Files { input, expected } = case.content {
                    let mut sides = Vec::new();
                    for (name, extension, path) in
                        [("Input", "in", Some(input)), ("Output", "out", expected)]
                    {
                        if let Some(path) = path {
                            let data = files::read_data(&path)?;
                            sides.push(SampleSide::new(name, &data));
                            self.files
                                .push((format!("{}.{extension}", case.name), data));
                        }
                    }
                    self.samples.push(sides);
                }
            }
        }
        self.samples.truncate(MAX_SAMPLES);
        Ok(())
    }
}

/// Time and memory come first, where the booklet's cover finds them.
fn facts(Problem { spec, .. }: &Problem) -> Vec<Fact> {
    let points: f64 = spec.subtasks.iter().map(|subtask| subtask.points).sum();
    let output = &spec.output;
    let time = match spec.limits.time_multiplier {
        Some(times) => format!("{times} × the setter's"),
        None => spec.limits.time.to_string(),
    };
    let facts = [
        ("Time", Some(time)),
        ("Memory", Some(spec.limits.memory.to_string())),
        (
            "Points",
            (!spec.subtasks.is_empty()).then(|| ((points * 1e4).round() / 1e4).to_string()),
        ),
        (
            "Input file",
            output.input_file.as_ref().map(|it| it.as_str().to_owned()),
        ),
        (
            "Output file",
            output.output_file.as_ref().map(|it| it.as_str().to_owned()),
        ),
        (
            "Interactive",
            output.interactor.as_ref().map(|_| "yes".to_owned()),
        ),
    ];
    let stated = facts.into_iter().filter_map(|(name, value)| {
        Some(Fact {
            name,
            value: value?,
        })
    });
    stated.collect()
}

impl SampleSide {
    fn new(name: &'static str, bytes: &[u8]) -> Self {
        let shown = &bytes[..bytes.len().min(MAX_SAMPLE_BYTES)];
        Self {
            name,
            text: String::from_utf8_lossy(shown).into_owned(),
            is_cut: shown.len() < bytes.len(),
        }
    }
}
