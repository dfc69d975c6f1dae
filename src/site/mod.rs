//! The archive as static pages, which work from a folder with no network.

mod formula;
mod highlight;
mod html;
mod index;
mod listings;
mod output;
mod page;
mod statement;
mod status;

use rayon::prelude::*;

pub use index::StateCount;
pub use output::SiteWriter;
pub use status::CheckStatus;

use crate::archive::Entry;
use crate::diagnostic::{Diagnostic, Result};
use crate::emit::Templates;
use index::IndexPage;
use page::Page;

pub struct SiteSummary {
    pub states: Vec<StateCount>,
    /// Why parts of some pages are missing. Those pages say so too.
    pub errors: Vec<Diagnostic>,
}

/// Writes a page for each problem, whatever state it is in, and then the index.
pub fn build(
    problems: Vec<(Entry, CheckStatus)>,
    templates: &Templates,
    output: &SiteWriter,
) -> Result<SiteSummary> {
    let write_page = |(entry, status): (Entry, CheckStatus)| {
        let page = Page::gather(&entry, status, templates);
        output.write_problem(&entry.id, &page)?;
        Ok((page.row, page.errors))
    };
    let written: Vec<_> = problems
        .into_par_iter()
        .map(write_page)
        .collect::<Result<_>>()?;
    let (rows, errors): (Vec<_>, Vec<_>) = written.into_iter().unzip();
    let index = IndexPage::new(rows);
    output.finish(&index)?;
    Ok(SiteSummary {
        states: index.states,
        errors: errors.concat(),
    })
}
