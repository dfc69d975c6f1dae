//! What a problem's page shows. A part that fails is left out, and the page says why.

use std::path::Path;

use serde::Serialize;

use super::html::{Html, data_url, is_harmless_link, with_exponents};
use super::index::IndexRow;
use super::listings::{self, CodeListing};
use super::statement;
use super::status::{CheckStatus, PageState, ProgramRow};
use crate::archive::golden::{self, Content};
use crate::archive::{Entry, Problem, STATEMENT_FILE};
use crate::derive::table;
use crate::diagnostic::{Diagnostic, Result};
use crate::emit::Templates;
use crate::files;
use crate::spec::{Heading, Origin};

/// Further samples are left out.
const MAX_SAMPLES: usize = 20;
/// Only this much of a sample's input or output is shown.
const MAX_SAMPLE_BYTES: usize = 64 << 10;

#[derive(Serialize)]
pub struct Page {
    pub row: IndexRow,
    origin: SourceLink,
    statement: Option<Html>,
    /// The input and the output of each.
    samples: Vec<Vec<SampleSide>>,
    #[serde(flatten)]
    from_spec: FromSpec,
    programs: Vec<ProgramRow>,
    faults: Vec<String>,
    warnings: Vec<String>,
    #[serde(skip)]
    pub errors: Vec<Diagnostic>,
}

#[derive(Default, Serialize)]
struct FromSpec {
    limits: Option<ShownLimits>,
    constraints: Vec<Html>,
    /// A game's table of winners, as the address of an image.
    picture: Option<String>,
    listings: Vec<CodeListing>,
}

#[derive(Serialize)]
struct SourceLink {
    name: String,
    url: Option<String>,
}

#[derive(Serialize)]
struct ShownLimits {
    time: String,
    memory: String,
}

#[derive(Serialize)]
struct SampleSide {
    name: &'static str,
    text: String,
    is_cut: bool,
}

/// The errors met while gathering a page.
#[derive(Default)]
pub struct Errors(Vec<Diagnostic>);

impl Errors {
    pub fn note<T>(&mut self, result: Result<T>) -> Option<T> {
        let is_new = |error: &Diagnostic| self.0.iter().all(|old| old.message() != error.message());
        match result {
            Ok(value) => return Some(value),
            Err(error) if is_new(&error) => self.0.push(error),
            Err(_) => {}
        }
        None
    }
}

impl Page {
    pub fn gather(entry: &Entry, status: CheckStatus, templates: &Templates) -> Self {
        let mut errors = Errors::default();
        let problem = errors.note(entry.load());
        let from_spec = (problem.as_ref())
            .map(|problem| FromSpec::gather(problem, templates, &mut errors))
            .unwrap_or_default();
        let statement = errors.note(read_statement(entry)).flatten();
        let samples = (problem.as_ref())
            .and_then(|problem| errors.note(read_samples(problem)))
            .unwrap_or_default();
        let heading = problem.map_or_else(|| salvaged_heading(entry), |ok| ok.spec.heading);

        let Errors(errors) = errors;
        let state = if errors.is_empty() {
            status.state
        } else {
            PageState::Broken
        };
        let mut faults = status.faults;
        for error in errors.iter().map(Diagnostic::to_string) {
            if !faults.contains(&error) {
                faults.push(error);
            }
        }
        Self {
            row: IndexRow::new(&entry.id, &heading, state),
            origin: SourceLink::new(&heading.source),
            statement,
            samples,
            from_spec,
            programs: status.programs,
            faults,
            warnings: status.warnings,
            errors,
        }
    }
}

impl FromSpec {
    fn gather(problem: &Problem, templates: &Templates, errors: &mut Errors) -> Self {
        let spec = &problem.spec;
        let constraints = spec
            .trusted_format()
            .into_iter()
            .flat_map(|format| format.constraints());
        let picture = errors.note(table::picture(problem)).flatten();
        Self {
            limits: Some(ShownLimits {
                time: spec.limits.time.to_string(),
                memory: spec.limits.memory.to_string(),
            }),
            constraints: constraints.map(|text| with_exponents(&text)).collect(),
            picture: picture.map(|svg| data_url("image/svg+xml", svg.as_bytes())),
            listings: listings::gather(problem, templates, errors),
        }
    }
}

impl SourceLink {
    fn new(origin: &Origin) -> Self {
        let url = origin.url.clone().filter(|url| is_harmless_link(url));
        let name = origin.label().or_else(|| url.clone()).unwrap_or_default();
        Self { name, url }
    }
}

/// A spec with a bad format still has its title.
fn salvaged_heading(entry: &Entry) -> Heading {
    entry.heading().unwrap_or_else(|_| Heading {
        title: entry.id.clone(),
        tags: Vec::new(),
        source: Origin::default(),
    })
}

fn read_statement(entry: &Entry) -> Result<Option<Html>> {
    let path = entry.folder.join(STATEMENT_FILE);
    let markdown = path.exists().then(|| files::read_text(&path)).transpose()?;
    Ok(markdown.map(|markdown| statement::render(&markdown, &entry.folder)))
}

/// It takes the spec to tell whether the inputs are an interactor's secret.
fn read_samples(Problem { entry, spec }: &Problem) -> Result<Vec<Vec<SampleSide>>> {
    if spec.output.interactor.is_some() {
        let dialogues = entry.dialogues()?.into_iter().take(MAX_SAMPLES);
        return Ok(dialogues
            .map(|it| vec![SampleSide::new("Interaction", it.transcript().as_bytes())])
            .collect());
    }
    let cases = entry.unblessed_cases()?.into_iter();
    let mut samples = Vec::new();
    for case in cases
        .filter(|case| golden::is_sample(&case.name))
        .take(MAX_SAMPLES)
    {
        if let Content::Files { input, expected } = case.content {
            let mut sides = vec![SampleSide::read("Input", &input)?];
            sides.extend(
                expected
                    .map(|path| SampleSide::read("Output", &path))
                    .transpose()?,
            );
            samples.push(sides);
        }
    }
    Ok(samples)
}

impl SampleSide {
    fn read(name: &'static str, path: &Path) -> Result<Self> {
        Ok(Self::new(name, &files::read_data(path)?))
    }

    fn new(name: &'static str, bytes: &[u8]) -> Self {
        let shown = &bytes[..bytes.len().min(MAX_SAMPLE_BYTES)];
        Self {
            name,
            text: String::from_utf8_lossy(shown).into_owned(),
            is_cut: shown.len() < bytes.len(),
        }
    }
}
