//! `@{constraints}` and `@{bounds NAME}`: a statement takes its bounds from the format, so that the
//! two cannot differ.

use std::sync::Arc;

use pulldown_cmark::{Event, Tag, TagEnd};

use super::{constraints, markdown};
use crate::archive::{Entry, Problem, STATEMENT_FILE};
use crate::diagnostic::{Diagnostic, Result, SourceFile, nearest};
use crate::files;
use crate::input::Format;
use crate::spec::Spec;

const FORMS: &str = "write `@{constraints}` or `@{bounds NAME}`, or `\\@{` for the plain text";

/// A problem's statement as its readers get it: filled in, and without comments.
pub struct Statement {
    pub markdown: String,
    /// Whether it holds `@{constraints}`.
    pub has_constraints: bool,
}

impl Statement {
    pub fn load(problem: &Problem) -> Result<Option<Self>> {
        let path = problem.entry.folder.join(STATEMENT_FILE);
        if !path.exists() {
            return Ok(None);
        }
        let file = SourceFile::new(files::shown(&path), files::read_text(&path)?);
        Self::filled(&file, &problem.spec).map(Some)
    }

    /// The error in a statement's placeholders. The spec is loaded only if there are any.
    pub fn fault(entry: &Entry) -> Option<Diagnostic> {
        let text = files::read_text(&entry.folder.join(STATEMENT_FILE)).ok()?;
        let problem = text.contains("@{").then(|| entry.load().ok())??;
        Self::load(&problem).err()
    }

    fn filled(file: &Arc<SourceFile>, spec: &Spec) -> Result<Self> {
        let text = &file.text;
        let (mut edits, mut errors, mut has_constraints) = (Vec::new(), Vec::new(), false);
        for (start, is_in_text) in openings(text) {
            let rest = &text[start + "@{".len()..];
            let Some(end) = rest
                .find(['}', '{', '\n'])
                .filter(|&at| rest[at..].starts_with('}'))
            else {
                continue;
            };
            let range = start..start + "@{}".len() + end;
            let words = Vec::from_iter(
                rest[..end]
                    .split([' ', ',', '.', ':'])
                    .filter(|it| !it.is_empty()),
            );
            // Anything else in such braces is the statement's own text.
            let Some(keyword) = words
                .first()
                .and_then(|it| nearest(it, ["constraints", "bounds"]))
            else {
                continue;
            };
            let is_alone = (start == 0 || text[..start].ends_with('\n'))
                && text[range.end..]
                    .lines()
                    .next()
                    .is_none_or(|it| it.trim().is_empty());
            has_constraints |= keyword == "constraints";
            let filling = match &words[..] {
                _ if !is_in_text => Err(Diagnostic::error(
                    "a placeholder cannot stand in a formula or a block of HTML",
                )
                .hint("put it in the text; it makes its own formulas")),
                ["constraints"] if is_alone => trusted_format(spec).map(|_| {
                    // A blank line on either side keeps the list apart from the text.
                    let before = if start == 0 || text[..start].ends_with("\n\n") {
                        ""
                    } else {
                        "\n"
                    };
                    let after = if text[range.end..].starts_with("\n\n")
                        || text[range.end..].trim().is_empty()
                    {
                        ""
                    } else {
                        "\n"
                    };
                    [before, constraints::of_spec(spec, true).trim(), after].concat()
                }),
                ["constraints"] => Err(Diagnostic::error(
                    "`@{constraints}` makes a list, and needs a line of its own",
                )
                .hint("within a sentence, write `@{bounds NAME}`")),
                ["bounds", names @ ..] if !names.is_empty() => {
                    trusted_format(spec).and_then(|it| bounds(it, names))
                }
                _ => Err(Diagnostic::error("this is no placeholder").hint(FORMS)),
            };
            match filling {
                Ok(filling) => edits.push((range, filling)),
                Err(error) => errors.push(error.at(file.place(range))),
            }
        }
        Diagnostic::report_all(errors)?;
        let filled = markdown::without_comments(&markdown::edited(text, edits));
        Ok(Self {
            markdown: markdown::with_usual_dollars(&filled, false),
            has_constraints,
        })
    }
}

/// Where `@{` stands outside code and comments, and whether that is in plain text.
fn openings(text: &str) -> Vec<(usize, bool)> {
    let (mut openings, mut is_code) = (Vec::new(), false);
    let mut is_comment = false;
    for (event, range) in markdown::parse(text) {
        let is_in_text = match event {
            Event::Start(Tag::CodeBlock(_)) | Event::End(TagEnd::CodeBlock) => {
                is_code = !is_code;
                continue;
            }
            Event::Start(Tag::HtmlBlock) => {
                is_comment = text[range].contains("<!--");
                continue;
            }
            Event::Text(_) if !is_code => true,
            Event::Html(_) if !is_comment => false,
            Event::InlineMath(_) | Event::DisplayMath(_) => false,
            _ => continue,
        };
        let starts = text[range.clone()]
            .match_indices('@')
            .map(|(at, _)| range.start + at);
        let starts =
            starts.filter(|&at| text[at..].starts_with("@{") && !text[..at].ends_with('\\'));
        openings.extend(starts.map(|at| (at, is_in_text)));
    }
    openings
}

fn trusted_format(spec: &Spec) -> Result<&Format> {
    spec.trusted_format().ok_or_else(|| match spec.format {
        Some(_) => Diagnostic::error("the format is a draft, so its bounds are guesses")
            .hint("put the real bounds in `[input] format`, and remove `draft = true`"),
        None => Diagnostic::error("the problem has no `[input] format` to take bounds from")
            .hint("add the format, or write the bounds out"),
    })
}

fn bounds(format: &Format, names: &[&str]) -> Result<String> {
    let mut lines = Vec::new();
    for name in names {
        let found = format.constraints_on(name);
        if found.is_empty() {
            let known = format
                .names()
                .into_iter()
                .map(|(name, _)| name)
                .chain(["cases".to_owned()]);
            let known = Vec::from_iter(known.filter(|it| !format.constraints_on(it).is_empty()));
            let hint = format!("the names are `{}`", known.join("`, `"));
            return Err(
                Diagnostic::error(format!("the format has no bounds for `{name}`")).hint(hint),
            );
        }
        lines.extend(
            found
                .iter()
                .map(|line| constraints::typeset(line, Some(format))),
        );
    }
    Ok(lines.join(", "))
}
