//! What the front page shows: a row for each problem.

use std::collections::BTreeMap;

use serde::Serialize;

use super::html::percent_encode;
use super::review::Labels;
use super::status::PageState;
use super::task::Task;

/// Not `problems`, which would make the site's folder look like an archive.
pub const PAGES_FOLDER: &str = "pages";

#[derive(Serialize)]
pub struct IndexPage {
    pub rows: Vec<IndexRow>,
    pub states: Vec<StateCount>,
    pub downloads: Vec<Download>,
}

#[derive(Serialize)]
pub struct StateCount {
    pub state: PageState,
    pub count: usize,
}

#[derive(Serialize)]
pub struct Download {
    pub name: &'static str,
    pub file: &'static str,
}

#[derive(Serialize)]
pub struct IndexRow {
    pub id: String,
    letter: String,
    title: String,
    /// Absent in a hand-out.
    labels: Option<Labels>,
    link: String,
    /// All that the search box looks through, in lower case.
    search: String,
}

impl IndexPage {
    pub fn new(rows: Vec<IndexRow>, downloads: Vec<Download>) -> Self {
        let mut counts = BTreeMap::new();
        for labels in rows.iter().flat_map(|row| &row.labels) {
            *counts.entry(labels.state).or_insert(0) += 1;
        }
        let states = counts
            .into_iter()
            .map(|(state, count)| StateCount { state, count });
        Self {
            rows,
            states: states.collect(),
            downloads,
        }
    }
}

impl IndexRow {
    pub fn new(task: &Task, labels: Option<Labels>) -> Self {
        let mut search = vec![task.id.clone(), task.title.clone()];
        if let Some(labels) = &labels {
            // Also as one word: `hdu2897`.
            search.extend([
                labels.source.clone(),
                labels.source.replace(' ', ""),
                labels.state.to_string(),
            ]);
            search.extend(labels.tags.iter().map(|tag| tag.hashtag.clone()));
        }
        Self {
            id: task.id.clone(),
            letter: task.letter.clone(),
            title: task.title.clone(),
            labels,
            link: format!("{PAGES_FOLDER}/{}.html", percent_encode(&task.id)),
            search: search.join(" ").to_lowercase(),
        }
    }
}
