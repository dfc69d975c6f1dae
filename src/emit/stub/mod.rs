//! A program to start from, which reads the input as a person would.

mod cpp;
mod python;
mod rust;

use super::names::NameKind;
use super::render::{Page, page_context, render, string_literal};
use super::{Language, Templates, prepared};
use crate::archive::Problem;
use crate::archive::golden::{Content, is_sample};
use crate::config::SourceLanguage;
use crate::diagnostic::Result;
use crate::input::Format;
use crate::lang::Repeat;

/// What the templates and the reading code call things.
const OWN_NAMES: &str = "cases cin ll string vector ws words lines input int float str list map range next iter sys deque";

pub fn stub(problem: &Problem, language: SourceLanguage, templates: &Templates) -> Result<String> {
    let (spec, page) = (&problem.spec, Page::of(&problem.spec));
    // An interactor's input is hidden from the program.
    let format = spec
        .format
        .as_ref()
        .filter(|_| spec.output.interactor.is_none());
    let template = format!("stub.{}.tera", language.extension());
    let emitted = Language::of(language);
    let outline = match format {
        Some(format) => format.outline().filter(|_| has_free_names(format, emitted)),
        None => Some(Vec::new()),
    };
    if let Some(language) = emitted.filter(|_| format.is_some()) {
        let main = format!("{}.tera", language.file_name());
        if outline.is_none() || templates.is_replaced(&main) && !templates.is_replaced(&template) {
            return render(&page, &prepared(spec, None, language)?, language, templates);
        }
    }
    let repeat = format.map_or(Repeat::Once, |it| it.reader().repeat);
    let skips_blank_lines =
        outline.is_some() && (repeat == Repeat::UntilEnd || has_blank_line(problem));
    let counters = &counters(format);
    let (read, helpers) = match (&outline, language) {
        (Some(steps), SourceLanguage::Cpp) => (cpp::read(steps, counters), Vec::new()),
        (Some(steps), SourceLanguage::Rust) => (rust::read(steps), Vec::new()),
        (Some(steps), SourceLanguage::Python) => {
            (python::read(steps, counters, skips_blank_lines), Vec::new())
        }
        (None, _) => python::general(spec.needs_format()?),
    };

    let in_python: fn(&str) -> String = |text| serde_json::Value::from(text).to_string();
    let literal = emitted.map_or(in_python, string_literal);
    let mut context = page_context(&page, repeat, literal);
    context.insert("read", &read.join("\n"));
    context.insert("helpers", &helpers);
    context.insert("skips_blank_lines", &skips_blank_lines);
    Ok(format!(
        "{}\n",
        templates.render(&template, &context)?.trim()
    ))
}

fn has_free_names(format: &Format, language: Option<Language>) -> bool {
    let naming = language.map(|language| match language {
        Language::Cpp => super::cpp::NAMING,
        Language::Rust => super::rust::NAMING,
    });
    format.names().iter().all(|(name, _)| {
        !OWN_NAMES.split(' ').any(|it| it == name)
            && naming
                .is_none_or(|it| name.is_ascii() && !(it.is_reserved)(name, NameKind::Variable))
    })
}

/// Names for the counters of loops, outermost first.
fn counters(format: Option<&Format>) -> Vec<String> {
    let taken = format.map(Format::names).unwrap_or_default();
    let names = ["i", "j"]
        .map(String::from)
        .into_iter()
        .chain((2..).map(|it| format!("i{it}")));
    let free = names.filter(|name| taken.iter().all(|(it, _)| it != name));
    free.take(taken.len() + 10).collect()
}

fn has_blank_line(problem: &Problem) -> bool {
    let cases = problem.entry.golden_cases().unwrap_or_default();
    cases
        .iter()
        .filter(|case| is_sample(&case.name))
        .any(|case| {
            let Content::Files { input, .. } = &case.content else {
                return false;
            };
            let text = crate::files::read_text(input).unwrap_or_default();
            text.trim_end().lines().any(|line| line.trim().is_empty())
        })
}

fn indented(lines: Vec<String>) -> impl Iterator<Item = String> {
    lines.into_iter().map(|line| format!("    {line}"))
}

/// A block in braces.
fn block(head: String, body: Vec<String>) -> Vec<String> {
    let lines = [format!("{head} {{")].into_iter().chain(indented(body));
    lines.chain(["}".to_owned()]).collect()
}

/// An `if` in braces, where `head` spells a test.
fn branch(arms: Vec<(Option<&String>, Vec<String>)>, head: fn(&str) -> String) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for (condition, body) in arms {
        let opening = lines.pop().map(|_| "} else".to_owned());
        let words = Vec::from_iter(opening.into_iter().chain(condition.map(|it| head(it))));
        lines.extend(block(words.join(" "), body));
    }
    lines
}
