//! What the front page shows: a row for each problem.

use std::collections::BTreeMap;

use serde::Serialize;

use super::html::percent_encode;
use super::status::PageState;
use crate::spec::Heading;

/// Not `problems`, which would make the site's folder look like an archive.
pub const PAGES_FOLDER: &str = "pages";

#[derive(Serialize)]
pub struct IndexPage {
    pub rows: Vec<IndexRow>,
    pub states: Vec<StateCount>,
}

#[derive(Serialize)]
pub struct StateCount {
    pub state: PageState,
    pub count: usize,
}

#[derive(Serialize)]
pub struct IndexRow {
    pub id: String,
    title: String,
    judge: String,
    tags: Vec<Tag>,
    state: PageState,
    link: String,
    /// All that the search box looks through, in lower case.
    search: String,
}

#[derive(Serialize)]
struct Tag {
    name: String,
    /// The search for it, ready for an address.
    query: String,
}

impl IndexPage {
    pub fn new(rows: Vec<IndexRow>) -> Self {
        let mut counts = BTreeMap::new();
        for row in &rows {
            *counts.entry(row.state).or_insert(0) += 1;
        }
        let states = counts
            .into_iter()
            .map(|(state, count)| StateCount { state, count });
        Self {
            rows,
            states: states.collect(),
        }
    }
}

impl IndexRow {
    pub fn new(id: &str, heading: &Heading, state: PageState) -> Self {
        let origin = heading.source.label().unwrap_or_default();
        let hashtags: Vec<String> = heading.tags.iter().map(|name| hashtag(name)).collect();
        let search = format!(
            "{id} {} {origin} {state} {}",
            heading.title,
            hashtags.join(" ")
        );
        let tags = heading
            .tags
            .iter()
            .zip(&hashtags)
            .map(|(name, hashtag)| Tag {
                name: name.clone(),
                query: percent_encode(hashtag),
            });
        Self {
            id: id.to_owned(),
            title: heading.title.clone(),
            judge: heading.source.judge.clone().unwrap_or_default(),
            tags: tags.collect(),
            state,
            link: format!("{PAGES_FOLDER}/{}.html", percent_encode(id)),
            search: search.to_lowercase(),
        }
    }
}

/// A search is split at blanks, so a tag must be one word in it.
fn hashtag(name: &str) -> String {
    format!("#{}", name.replace(char::is_whitespace, "-"))
}
