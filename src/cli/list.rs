//! `ojgen list`.

use rayon::prelude::*;
use serde::Serialize;

use super::ExitStatus;
use crate::archive::{Archive, Entry, STATEMENT_FILE};
use crate::diagnostic::Result;
use crate::files;
use crate::report::columns::{self, Align::Left};
use crate::report::terminal;
use crate::spec::Heading;

/// List the archive's problems
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ojgen list --judge hdu --tag games nim")]
pub struct Args {
    /// Words that the id, title, tags, source or statement must all hold, in any case
    text: Vec<String>,
    /// Only problems with this tag (repeatable)
    #[arg(long)]
    tag: Vec<String>,
    /// Only problems from this judge
    #[arg(long)]
    judge: Option<String>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Listed<'a> {
    id: &'a str,
    #[serde(flatten)]
    heading: Heading,
}

pub fn run(args: Args) -> Result<ExitStatus> {
    let entries = Archive::find()?.entries()?;
    let found: Vec<_> = entries.par_iter().map(|entry| args.pick(entry)).collect();
    let mut outcome = ExitStatus::Fine;
    let mut problems = Vec::new();
    for problem in found {
        match problem {
            Ok(problem) => problems.extend(problem),
            Err(error) => {
                terminal::diagnose(&error);
                outcome = ExitStatus::Unexamined;
            }
        }
    }
    if args.json {
        terminal::print_json(&serde_json::json!({ "problems": problems }))?;
    } else if problems.is_empty() {
        terminal::status("no problem matches");
    } else {
        let columns = [
            ("problem", Left),
            ("title", Left),
            ("source", Left),
            ("tags", Left),
        ];
        terminal::print(&columns::table(
            &columns,
            problems.iter().map(row).collect(),
        ))?;
    }
    Ok(outcome)
}

impl Args {
    fn pick<'a>(&self, entry: &'a Entry) -> Result<Option<Listed<'a>>> {
        let listed = Listed {
            id: &entry.id,
            heading: entry.heading()?,
        };
        let same = |a: &String, b: &String| a.to_lowercase() == b.to_lowercase();
        let Heading { tags, source, .. } = &listed.heading;
        let has_tags = self
            .tag
            .iter()
            .all(|wanted| tags.iter().any(|tag| same(tag, wanted)));
        let has_judge = self
            .judge
            .iter()
            .all(|wanted| source.judge.iter().any(|judge| same(judge, wanted)));
        Ok((has_tags && has_judge && self.finds_text(entry, &listed)).then_some(listed))
    }

    fn finds_text(&self, entry: &Entry, listed: &Listed) -> bool {
        if self.text.is_empty() {
            return true;
        }
        let statement = files::read_text(&entry.folder.join(STATEMENT_FILE)).unwrap_or_default();
        let text = format!("{} {statement}", row(listed).join(" ")).to_lowercase();
        // As people type an id: `hdu2897` for `hdu-2897`.
        let joined = |text: &str| text.to_lowercase().replace(['-', '_', '.', ' '], "");
        let names = [
            listed.id,
            &listed.heading.source.label().unwrap_or_default(),
        ]
        .map(joined);
        let is_named =
            |word: &str| !word.is_empty() && names.iter().any(|name| name.contains(word));
        (self.text.iter())
            .all(|word| text.contains(&word.to_lowercase()) || is_named(&joined(word)))
    }
}

fn row(Listed { id, heading }: &Listed) -> Vec<String> {
    let source = heading.source.label().unwrap_or_default();
    [id, &*heading.title, &source, &heading.tags.join(", ")]
        .map(columns::cell)
        .into()
}
