//! The site's folder. Only files that ojgen made are ever replaced or removed in it.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};
use serde::Serialize;
use tera::{Context, Tera};

use super::index::{IndexPage, PAGES_FOLDER};
use super::page::Page;
use crate::diagnostic::{Diagnostic, IoContext, Result};
use crate::files::{shown, write_atomically};

/// Files that end in `.html` are templates; the others are copied.
static ASSETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets");

const INDEX: &str = "index.html";
/// Every page holds this within its first `MARK_WITHIN_BYTES`.
const MARK: &str = r#"<meta name="generator" content="ojgen">"#;
const MARK_WITHIN_BYTES: u64 = 256;

pub struct SiteWriter {
    folder: PathBuf,
    tera: Tera,
}

impl SiteWriter {
    /// Fails now, and not after a long check, if the folder cannot take the site.
    pub fn open(folder: &Path) -> Result<Self> {
        let mut tera = Tera::new();
        let templates = ASSETS.files().filter(|file| is_html(file.path()));
        tera.add_raw_templates(templates.map(|file| {
            (
                file.path().to_string_lossy(),
                String::from_utf8_lossy(file.contents()),
            )
        }))
        .map_err(template_bug)?;
        refuse_foreign(&folder.join(INDEX))?;
        let pages = folder.join(PAGES_FOLDER);
        fs::create_dir_all(&pages).or_cannot("create", &pages)?;
        Ok(Self {
            folder: folder.to_owned(),
            tera,
        })
    }

    pub fn index_path(&self) -> PathBuf {
        self.folder.join(INDEX)
    }

    pub(super) fn write_problem(&self, id: &str, page: &Page) -> Result<()> {
        let path = self.problem_path(id);
        refuse_foreign(&path)?;
        write_if_changed(&path, self.render("problem.html", "../", page)?.as_bytes())
    }

    /// Writes the index and the assets, and removes the pages of problems that are gone.
    pub(super) fn finish(&self, index: &IndexPage) -> Result<()> {
        for asset in ASSETS.files().filter(|file| !is_html(file.path())) {
            write_if_changed(&self.folder.join(asset.path()), asset.contents())?;
        }
        write_if_changed(
            &self.index_path(),
            self.render(INDEX, "", index)?.as_bytes(),
        )?;

        let current: HashSet<_> = index
            .rows
            .iter()
            .map(|row| self.problem_path(&row.id))
            .collect();
        let pages = self.folder.join(PAGES_FOLDER);
        for child in fs::read_dir(&pages).or_cannot("list", &pages)? {
            let path = child.or_cannot("list", &pages)?.path();
            if !current.contains(&path) && is_ours(&path) {
                fs::remove_file(&path).or_cannot("remove", &path)?;
            }
        }
        Ok(())
    }

    fn problem_path(&self, id: &str) -> PathBuf {
        self.folder.join(PAGES_FOLDER).join(format!("{id}.html"))
    }

    /// `root` leads from the page to the top of the site.
    fn render(&self, template: &str, root: &str, page: &impl Serialize) -> Result<String> {
        let mut context = Context::new();
        context.insert("root", root);
        context.insert("page", page);
        self.tera.render(template, &context).map_err(template_bug)
    }
}

fn template_bug(error: tera::Error) -> Diagnostic {
    Diagnostic::error("a page's template failed; this is a bug in ojgen").note(error.to_string())
}

fn is_html(path: &Path) -> bool {
    path.extension()
        .is_some_and(|extension| extension == "html")
}

fn is_ours(path: &Path) -> bool {
    let mut head = Vec::new();
    let read_head = |file: File| file.take(MARK_WITHIN_BYTES).read_to_end(&mut head);
    is_html(path)
        && path.is_file()
        && File::open(path).and_then(read_head).is_ok()
        && String::from_utf8_lossy(&head).contains(MARK)
}

fn refuse_foreign(path: &Path) -> Result<()> {
    if path.exists() && !is_ours(path) {
        return Err(
            Diagnostic::error(format!("{} was not made by ojgen", shown(path)))
                .hint("move it away, or give `--out` another folder"),
        );
    }
    Ok(())
}

/// Unchanged files keep their times, so that `rsync` and browsers' caches pass them over.
fn write_if_changed(path: &Path, bytes: &[u8]) -> Result<()> {
    if fs::read(path).is_ok_and(|old| old == bytes) {
        return Ok(());
    }
    write_atomically(path, bytes)
}
