//! A problem's golden cases: inputs with their expected outputs, or recipes for large ones.

mod dialogue;
mod manifest;
mod store;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

pub use dialogue::Dialogue;
pub use manifest::{AnsweredBy, Digest, Record, StoredRecipe};
pub use store::{Changes, Force, NewCase, add_case, pair_paths, replace};

use self::manifest::Manifest;
use super::{Entry, Problem};
use crate::diagnostic::{Diagnostic, Result};
use crate::files::{is_plain_name, shown};
use crate::judge::find_cases_sparing;
pub use crate::spec::is_sample;

/// A case with a larger input or output is kept as its recipe, where it has one.
pub const MAX_STORED_BYTES: usize = 64 << 10;

#[derive(Clone, Debug)]
pub struct GoldenCase {
    pub name: String,
    pub content: Content,
    /// What `bless` wrote down, if it made this case.
    pub record: Option<Record>,
}

#[derive(Clone, Debug)]
pub enum Content {
    Files {
        input: PathBuf,
        expected: Option<PathBuf>,
    },
    Recipe(StoredRecipe),
}

impl GoldenCase {
    /// Whether `bless` may write its expected output.
    pub fn may_be_answered(&self) -> bool {
        matches!(&self.content, Content::Files { input, .. } if input.extension() == Some("in".as_ref()))
            && is_plain_name(&self.name)
            && !is_sample(&self.name)
    }
}

impl Problem {
    /// As [`Entry::golden_cases`], with the named tests that still wait for the first `bless`.
    pub fn golden_cases(&self) -> Result<Vec<GoldenCase>> {
        let mut cases = self.entry.golden_cases()?;
        for test in self.spec.tests.iter().filter(|_| self.awaits_first_bless()) {
            if cases
                .iter()
                .any(|case| case.name.eq_ignore_ascii_case(&test.name))
            {
                return Err(taken_name(test));
            }
            let (name, content) = (test.name.clone(), Content::Recipe(StoredRecipe::of(test)));
            cases.push(GoldenCase {
                name,
                content,
                record: None,
            });
        }
        sort(&mut cases);
        Ok(cases)
    }

    /// An import runs no generator, so its named tests are made on demand until they are blessed.
    pub fn awaits_first_bless(&self) -> bool {
        self.spec.solution.is_some()
            && !self
                .entry
                .golden_folder()
                .join(manifest::FILE_NAME)
                .exists()
    }
}

pub fn taken_name(test: &crate::spec::NamedTest) -> Diagnostic {
    Diagnostic::error(format!(
        "golden/ already has a case {} that `bless` did not make",
        test.name
    ))
    .related(test.place.clone(), "for this test")
    .hint("rename one of them")
}

fn sort(cases: &mut [GoldenCase]) {
    cases.sort_by(|a, b| {
        (is_sample(&b.name).cmp(&is_sample(&a.name)))
            .then_with(|| natord::compare(&a.name, &b.name))
    });
}

impl Entry {
    /// The samples first, then the other cases in natural order of names.
    pub fn golden_cases(&self) -> Result<Vec<GoldenCase>> {
        let folder = self.golden_folder();
        let incomplete = |why: String| {
            Diagnostic::error(format!(
                "the golden files in {} are incomplete",
                shown(&folder)
            ))
            .note(why)
            .hint(format!("run `ojgen bless {}`", self.id))
        };
        if folder.join(manifest::PENDING_NAME).exists() {
            return Err(incomplete(
                "`ojgen bless` was stopped while it wrote them".to_owned(),
            ));
        }
        let records = Manifest::load(&folder.join(manifest::FILE_NAME))?.cases;
        for (name, _) in records.iter().filter(|(_, record)| record.recipe.is_none()) {
            if let Some(missing) = pair_paths(&folder, name).iter().find(|path| !path.exists()) {
                return Err(incomplete(format!("{} is missing", shown(missing))));
            }
        }
        let mut cases = stored_cases(&folder, |_| false)?;
        for case in &mut cases {
            case.record = records
                .get(&case.name)
                .filter(|record| record.recipe.is_none())
                .cloned();
        }
        cases.extend(records.into_iter().filter_map(|(name, record)| {
            let content = Content::Recipe(record.recipe.clone()?);
            Some(GoldenCase {
                name,
                content,
                record: Some(record),
            })
        }));
        sort(&mut cases);
        Ok(cases)
    }

    /// What `bless` wrote down last, even if it was then stopped.
    pub fn blessed_records(&self) -> Result<BTreeMap<String, Record>> {
        let load = |name| Ok(Manifest::load(&self.golden_folder().join(name))?.cases);
        let [settled, pending]: [Result<_>; 2] =
            [manifest::FILE_NAME, manifest::PENDING_NAME].map(load);
        Ok(settled?.into_iter().chain(pending?).collect())
    }

    /// The samples that are stored as files, whoever wrote them.
    pub fn samples(&self) -> Result<Vec<GoldenCase>> {
        let mut cases = stored_cases(&self.golden_folder(), |name| !is_sample(name))?;
        cases.retain(|case| is_sample(&case.name));
        Ok(cases)
    }

    /// The samples and the other cases that people added, in whatever state `bless` left its own.
    pub fn unblessed_cases(&self) -> Result<Vec<GoldenCase>> {
        let records = self.blessed_records()?;
        let mut cases = stored_cases(&self.golden_folder(), |name| records.contains_key(name))?;
        for case in &mut cases {
            case.record = records.get(&case.name).cloned();
        }
        cases.retain(|case| {
            case.record
                .as_ref()
                .is_none_or(|record| record.added_by_hand)
        });
        Ok(cases)
    }

    /// Files in the golden folder that are part of no case.
    pub fn golden_strays(&self) -> Result<Vec<PathBuf>> {
        let mut files = super::visible_children(&self.golden_folder())?;
        files.retain(|path| {
            let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
            let is_case = ["in", "out", "ans", Dialogue::EXTENSION]
                .iter()
                .any(|known| extension == *known);
            path.is_file() && !is_case && !path.ends_with(manifest::FILE_NAME)
        });
        Ok(files)
    }
}

fn stored_cases(folder: &Path, may_lack_input: impl Fn(&str) -> bool) -> Result<Vec<GoldenCase>> {
    let found = if folder.exists() {
        find_cases_sparing(folder, may_lack_input)?
    } else {
        Vec::new()
    };
    let cases = found.into_iter().map(|case| GoldenCase {
        name: case.name,
        content: Content::Files {
            input: case.input,
            expected: case.expected,
        },
        record: None,
    });
    Ok(cases.collect())
}
