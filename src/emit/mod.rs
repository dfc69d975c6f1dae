//! Turns a spec's code into a standalone C++ or Rust program.

mod cpp;
mod doc;
mod expr_doc;
mod helpers;
mod idioms;
mod language;
mod names;
mod prepare;
mod prepared;
mod records;
mod render;
mod rust;
mod stub;
mod templates;
mod text;
mod translation;
mod wide;

pub use language::Language;
pub use stub::stub;
pub use templates::Templates;
pub use translation::Translation;

use self::prepared::Prepared;
use self::render::{Page, render};
use crate::archive::Problem;
use crate::diagnostic::{Result, Snippet};
use crate::input::Format;
use crate::lang::{self, Unit};
use crate::spec::{Code, Role, Spec};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum What {
    Solution,
    Reference,
}

/// The text of one of a problem's programs.
pub fn source(
    problem: &Problem,
    what: What,
    language: Language,
    templates: &Templates,
) -> Result<String> {
    let spec = &problem.spec;
    if let Some(translation) = translation(spec, what) {
        return translation.source(language, templates);
    }
    let code = match what {
        What::Solution => spec.needs_code(Role::Solution)?,
        What::Reference => spec.needs_code(Role::Reference)?,
    };
    source_of(spec, code, language, templates)
}

/// That of the solution or the reference, if it is a Python file.
pub fn translation(spec: &Spec, what: What) -> Option<Translation<'_>> {
    let role = match what {
        What::Solution => Role::Solution,
        What::Reference => Role::Reference,
    };
    match spec.implementation(role)? {
        crate::spec::Implementation::File(file) => Translation::of(&file.path, Some(spec)),
        crate::spec::Implementation::Code(_) => None,
    }
}

/// The program for code that is not in the spec, such as a mutant or a conjecture.
pub fn source_of(
    spec: &Spec,
    code: &Code,
    language: Language,
    templates: &Templates,
) -> Result<String> {
    render(
        &Page::of(spec),
        &prepared(spec, Some(code), language)?,
        language,
        templates,
    )
}

/// The solution, for a build that stops at any overflow; rustc's own checks pass over `<<`.
/// The templates are the built-in ones, so that a fault in an archive's own cannot agree with itself.
pub fn overflow_checked(spec: &Spec, language: Language) -> Result<String> {
    let mut code = spec.needs_code(Role::Solution)?.clone();
    if language == Language::Cpp {
        // No flag of g++ stops at every overflow, so there it must have none.
        code.integers = lang::Integers::Exact;
    }
    let prepared = Prepared {
        checks_shifts: true,
        ..prepared(spec, Some(&code), language)?
    };
    render(&Page::of(spec), &prepared, language, &Templates::built_in())
}

fn prepared(spec: &Spec, code: Option<&Code>, language: Language) -> Result<Prepared> {
    let format = spec.needs_format()?;
    let unit = match code {
        Some(code) => spec.unit(code)?,
        None => Unit::new(format.names(), Snippet::standalone("stub", "")),
    };
    let reader = Some(format.reader());
    prepare_program(
        &Unit { reader, ..unit },
        Some(format),
        language,
        code.is_none(),
    )
}

fn prepare_program(
    unit: &Unit,
    format: Option<&Format>,
    language: Language,
    is_stub: bool,
) -> Result<Prepared> {
    let mut program = lang::compile(unit)?;
    records::name_records(&mut program, language);
    let is_collected = |body: &[_]| language == Language::Rust && idioms::only_push(body).is_some();
    let (usage, ranges) = prepare::prepare(
        &mut program,
        unit.script.as_ref(),
        format,
        language,
        is_stub,
        &is_collected,
    );
    Ok(Prepared {
        usage,
        program,
        ranges,
        is_stub,
        checks_shifts: false,
        is_script: unit.script.is_some(),
    })
}
