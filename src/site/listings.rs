//! The code on a problem's page: the emitted programs, the spec's own code, and `solutions/`.

use std::path::Path;

use serde::Serialize;

use super::highlight::{CPP, INPUT_FORMAT, PYTHON, RUST, Syntax};
use super::html::Html;
use super::review::Errors;
use crate::archive::{Expectation, Problem};
use crate::diagnostic::Snippet;
use crate::emit::{self, Language, Templates, What};
use crate::files;
use crate::judge::JuryRole;
use crate::spec::{GeneratorSource, Implementation, Role, Spec};

/// A longer file is not listed; judges take far less.
const MAX_LISTED_BYTES: u64 = 256 << 10;

#[derive(Serialize)]
pub struct CodeListing {
    tab: String,
    caption: String,
    code: Html,
}

pub fn gather(problem: &Problem, templates: &Templates, errors: &mut Errors) -> Vec<CodeListing> {
    let mut listings = Vec::new();
    if problem.spec.code(Role::Solution).is_some() {
        for language in Language::ALL {
            let source = errors.note(emit::source(problem, What::Solution, language, templates));
            listings.extend(source.map(|source| CodeListing::emitted(language, &source)));
        }
    }
    listings.extend(of_spec(&problem.spec));
    for program in errors.note(problem.hand_written()).unwrap_or_default() {
        let tab = program.name.trim_start_matches("solutions/");
        let caption = match program.expectation {
            Expectation::Accepted => program.name.clone(),
            _ => format!("{}, which is wrong on purpose", program.name),
        };
        listings.extend(CodeListing::of_file(tab, &caption, &program.path));
    }
    listings
}

fn of_spec(spec: &Spec) -> impl Iterator<Item = CodeListing> {
    let of_role = |tab: &str, role: Role| match spec.implementation(role)? {
        Implementation::File(program) => CodeListing::of_file(tab, &program.written, &program.path),
        Implementation::Code(code) => Some(CodeListing::of_code(tab, &code.setup, &code.code)),
    };
    let jury = spec.output.code().map(|it| match it.role {
        JuryRole::Checker => CodeListing::of_code("Checker", &it.setup, &it.code),
        JuryRole::Interactor => CodeListing::of_code("Interactor", &it.setup, &it.code),
    });
    let generator = match &spec.generator {
        Some(GeneratorSource::Code(code)) => Some(CodeListing::of_code("Generator", &None, code)),
        _ => None,
    };
    let rules = (spec.game.as_ref())
        .map(|game| CodeListing::new("Rules", "[game] rules", &PYTHON, game.rules.text()));
    let format = spec
        .trusted_format()
        .map(|format| CodeListing::new("Format", "[input] format", &INPUT_FORMAT, format.text()));
    let solution = of_role("Solution", Role::Solution);
    [
        solution,
        of_role("Reference", Role::Reference),
        rules,
        format,
        generator,
    ]
    .into_iter()
    .flatten()
    .chain(jury)
}

impl CodeListing {
    fn new(tab: &str, caption: &str, syntax: &Syntax, code: &str) -> Self {
        Self {
            tab: tab.to_owned(),
            caption: caption.to_owned(),
            code: syntax.highlight(code),
        }
    }

    /// `tab` is the name of its table in the spec.
    fn of_code(tab: &str, setup: &Option<Snippet>, code: &Snippet) -> Self {
        let parts = Vec::from_iter(
            setup
                .iter()
                .chain([code])
                .map(|part| part.text().trim_end()),
        );
        Self::new(
            tab,
            &format!("[{}]", tab.to_lowercase()),
            &PYTHON,
            &parts.join("\n\n"),
        )
    }

    fn emitted(language: Language, source: &str) -> Self {
        let syntax = match language {
            Language::Cpp => &CPP,
            Language::Rust => &RUST,
        };
        Self::new(language.name(), language.file_name(), syntax, source)
    }

    /// Nothing for a folder, or for what is not text in a language that we know.
    fn of_file(tab: &str, caption: &str, path: &Path) -> Option<Self> {
        let syntax = Syntax::of_extension(&path.extension()?.to_str()?.to_lowercase())?;
        let bytes = files::read_bytes(path, MAX_LISTED_BYTES).ok()?;
        Some(Self::new(
            tab,
            caption,
            syntax,
            &files::decode_text(bytes, caption).ok()?,
        ))
    }
}
