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

/// What a program's text takes from outside its code.
#[derive(Default)]
pub struct Page<'a> {
    pub title: String,
    pub source: Option<String>,
    pub url: Option<&'a String>,
    /// Those that stand for the standard input and output.
    pub files: [Option<&'a str>; 2],
    pub stack_mib: u64,
    /// Python to keep in a comment.
    pub original: &'a str,
}

impl<'a> Page<'a> {
    pub fn of(spec: &'a Spec) -> Self {
        Self {
            title: spec.heading.title.clone(),
            source: spec.heading.source.label(),
            url: spec.heading.source.url.as_ref(),
            files: [&spec.output.input_file, &spec.output.output_file]
                .map(|file| file.as_ref().map(|it| it.as_str())),
            stack_mib: (spec.limits.memory.0 / 2).div_ceil(1 << 20),
            original: "",
        }
    }
}

pub fn render(
    page: &Page,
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

    let mut context = problem_context(page, prepared, language);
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

/// What every template is told of the problem. `literal` spells a string.
pub fn page_context(page: &Page, repeat: Repeat, literal: fn(&str) -> String) -> Context {
    let mut context = Context::new();
    let one_line = |text: Option<&String>| text.map(|text| comment_text(text)).unwrap_or_default();
    context.insert("title", &comment_text(&page.title));
    context.insert("source", &one_line(page.source.as_ref()));
    context.insert("url", &one_line(page.url));
    for (variable, file) in ["input_file", "output_file"].into_iter().zip(page.files) {
        context.insert(variable, &file.map(literal).unwrap_or_default());
    }
    let repeat = match repeat {
        Repeat::Once => "once",
        Repeat::Counted => "counted",
        Repeat::UntilEnd => "until_end",
    };
    context.insert("repeat", repeat);
    context
}

pub fn string_literal(language: Language) -> fn(&str) -> String {
    match language {
        Language::Cpp => |text| cpp_literal(text, '"'),
        Language::Rust => rust_string,
    }
}

fn problem_context(page: &Page, prepared: &Prepared, language: Language) -> Context {
    let mut context = page_context(page, prepared.repeat(), string_literal(language));
    let original = page
        .original
        .lines()
        .map(|line| comment_text(&format!("// {}", line.replace('\t', "    "))));
    context.insert("original", &Vec::from_iter(original));
    context.insert("wide_text", &prepared.program.has_wide_text);

    context.insert("stub", &prepared.is_stub);
    context.insert(
        "stack_mib",
        &if prepared.recurses() {
            page.stack_mib
        } else {
            0
        },
    );
    context
}
