//! What a problem's page shows beyond its task, and a hand-out never does. A part that fails is left
//! out, and the page says why.

use serde::Serialize;

use super::html::{data_url, is_harmless_link, percent_encode};
use super::listings::{self, CodeListing};
use super::status::{CheckStatus, PageState, ProgramRow};
use crate::archive::{Entry, Problem};
use crate::derive::table;
use crate::diagnostic::{Diagnostic, Result};
use crate::emit::Templates;

#[derive(Serialize)]
pub struct Review {
    pub labels: Labels,
    game: Option<GamePicture>,
    listings: Vec<CodeListing>,
    programs: Vec<ProgramRow>,
    faults: Vec<String>,
    warnings: Vec<String>,
}

/// The part that the index shows too.
#[derive(Serialize)]
pub struct Labels {
    pub state: PageState,
    pub tags: Vec<Tag>,
    judge: String,
    pub source: String,
    url: Option<String>,
}

#[derive(Serialize)]
pub struct Tag {
    name: String,
    /// A search is split at blanks, so a tag must be one word in it.
    #[serde(skip)]
    pub hashtag: String,
    /// The search for it, ready for an address.
    query: String,
}

#[derive(Serialize)]
struct GamePicture {
    address: String,
    note: Option<String>,
}

/// The errors met while gathering a page.
#[derive(Default)]
pub struct Errors(pub Vec<Diagnostic>);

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

impl Review {
    pub fn gather(
        entry: &Entry,
        problem: Option<&Problem>,
        status: CheckStatus,
        templates: &Templates,
        errors: &mut Errors,
    ) -> Self {
        let picture = problem.and_then(|problem| errors.note(table::picture(problem))?);
        let listings = problem.map(|problem| listings::gather(problem, templates, errors));
        let mut faults = status.faults;
        for error in errors.0.iter().map(Diagnostic::to_string) {
            if !faults.contains(&error) {
                faults.push(error);
            }
        }
        // A spec with a bad format still has its heading.
        let heading =
            problem.map_or_else(|| entry.heading().ok(), |it| Some(it.spec.heading.clone()));
        let (tags, source) = heading.map(|it| (it.tags, it.source)).unwrap_or_default();
        let url = source.url.clone().filter(|url| is_harmless_link(url));
        Self {
            labels: Labels {
                state: if errors.0.is_empty() {
                    status.state
                } else {
                    PageState::Broken
                },
                tags: tags.into_iter().map(Tag::new).collect(),
                source: source.label().unwrap_or_default(),
                judge: source.judge.unwrap_or_default(),
                url,
            },
            game: picture.map(|picture| GamePicture {
                address: data_url("image/svg+xml", picture.svg.as_bytes()),
                note: picture.note,
            }),
            listings: listings.unwrap_or_default(),
            programs: status.programs,
            faults,
            warnings: status.warnings,
        }
    }
}

impl Tag {
    fn new(name: String) -> Self {
        let hashtag = format!("#{}", name.replace(char::is_whitespace, "-"));
        let query = percent_encode(&hashtag);
        Self {
            name,
            hashtag,
            query,
        }
    }
}
