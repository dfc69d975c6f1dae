//! Puts the printed sections of a program, and the helpers that they use, through the templates.

use std::collections::BTreeSet;

use tera::Context;

use super::helpers::HelperSet;
use super::language::Language;
use super::prepared::Prepared;
use super::templates::Templates;
use super::text::{comment_text, cpp_literal, rust_string};
use super::{cpp, rust};
use crate::diagnostic::Result;
use crate::lang::Repeat;
use crate::spec::Spec;

pub fn render(
    spec: &Spec,
    prepared: &Prepared,
    language: Language,
    templates: &Templates,
) -> Result<String> {
    let storage = (language == Language::Rust).then(|| rust::storage(prepared));
    let print = |taken: &BTreeSet<String>| match &storage {
        Some(storage) => rust::print(prepared, storage, taken),
        None => cpp::print(prepared, taken),
    };
    // Only the helpers in use keep the user's names from themselves, so they are found first.
    let (_, used) = print(&BTreeSet::new()).render(prepared.repeat());
    let helpers = HelperSet::gather(templates, language, &used.helpers)?;
    let sections = print(&helpers.names().map(str::to_owned).collect());

    let mut context = problem_context(spec, prepared, language);
    context.insert("uses", &helpers.uses());
    context.insert("helpers", &helpers.render(&context)?);
    let imports = helpers.imports().chain(used.imports).collect();
    let imports = match language {
        Language::Cpp => cpp::include_lines(imports),
        Language::Rust => rust::use_lines(imports),
    };
    context.insert("imports", &imports);
    for (name, text) in sections.render(prepared.repeat()).0 {
        context.insert(name, &text);
    }
    context.insert("case_number", &sections.case_number);
    context.insert("namespaced", &sections.namespaced);
    context.insert("label", sections.label);
    context.insert("attributes", &sections.attributes);
    let text = templates.render(&format!("{}.tera", language.file_name()), &context)?;
    Ok(format!("{}\n", text.trim()))
}

fn problem_context(spec: &Spec, prepared: &Prepared, language: Language) -> Context {
    let mut context = Context::new();
    let heading = &spec.heading;
    let one_line = |text: Option<&String>| text.map(|text| comment_text(text)).unwrap_or_default();
    context.insert("title", &comment_text(&heading.title));
    context.insert("source", &one_line(heading.source.label().as_ref()));
    context.insert("url", &one_line(heading.source.url.as_ref()));
    let files = [
        ("input_file", &spec.output.input_file),
        ("output_file", &spec.output.output_file),
    ];
    for (variable, file) in files {
        let literal = file.as_ref().map(|file| match language {
            Language::Cpp => cpp_literal(file.as_str(), '"'),
            Language::Rust => rust_string(file.as_str()),
        });
        context.insert(variable, &literal.unwrap_or_default());
    }
    let repeat = match prepared.repeat() {
        Repeat::Once => "once",
        Repeat::Counted => "counted",
        Repeat::UntilEnd => "until_end",
    };
    context.insert("repeat", repeat);
    context.insert("stub", &prepared.is_stub);
    let recurses = (prepared.program.functions.iter()).any(|function| function.recursive);
    let stack_mib = (spec.limits.memory.0 / 2).div_ceil(1 << 20);
    context.insert("stack_mib", &if recurses { stack_mib } else { 0 });
    context
}
