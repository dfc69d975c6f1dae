//! The site's folder. Only files that ojgen made are ever replaced or removed in it.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Cursor, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};
use serde::Serialize;
use tera::{Context, Tera};
use walkdir::WalkDir;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::index::{IndexPage, PAGES_FOLDER};
use super::review::Review;
use super::task::Task;
use crate::diagnostic::{Diagnostic, IoContext, Result};
use crate::files::{shown, write_atomically};

/// Files that end in `.html` are templates; the others are copied.
static ASSETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets");

const INDEX: &str = "index.html";
pub const BOOKLET: &str = "booklet.html";
pub const BOOKLET_PDF: &str = "booklet.pdf";
pub const SAMPLES: &str = "samples.zip";
const DOWNLOADS: [&str; 3] = [BOOKLET, BOOKLET_PDF, SAMPLES];
/// A page holds this within its first `MARK_WITHIN_BYTES`, and a zip or a PDF within its last.
const MARK: &str = r#"<meta name="generator" content="ojgen">"#;
const MARK_WITHIN_BYTES: u64 = 256;
/// How a file begins that a killed `write_atomically` has left.
const STAGED: &str = ".ojgen-";
const MAX_NAMED_FILES: usize = 5;

pub struct SiteWriter {
    folder: PathBuf,
    title: String,
    tera: Tera,
}

impl SiteWriter {
    /// Fails now, and not after a long check, if the folder cannot take the site.
    pub fn open(folder: &Path, title: &str) -> Result<Self> {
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
            title: title.to_owned(),
            tera,
        })
    }

    pub fn index_path(&self) -> PathBuf {
        self.path(INDEX)
    }

    pub(super) fn path(&self, name: &str) -> PathBuf {
        self.folder.join(name)
    }

    pub(super) fn write_problem(&self, task: &Task, review: Option<&Review>) -> Result<()> {
        let mut context = self.context("../", "task", task);
        context.insert("review", &review);
        self.write_page(&self.problem_path(&task.id), "problem.html", &context)
    }

    pub(super) fn write_assets(&self) -> Result<()> {
        let mut assets = ASSETS.files().filter(|file| !is_html(file.path()));
        assets.try_for_each(|asset| {
            write_if_changed(&self.folder.join(asset.path()), asset.contents())
        })
    }

    /// A folder for each problem, named by its letter or else its id.
    pub(super) fn write_samples(&self, tasks: &[Task]) -> Result<()> {
        let pack = || -> io::Result<Vec<u8>> {
            let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
            zip.set_comment(MARK)?;
            for task in tasks {
                let folder = if task.letter.is_empty() {
                    &task.id
                } else {
                    &task.letter
                };
                for (name, data) in &task.files {
                    zip.start_file(format!("{folder}/{name}"), SimpleFileOptions::default())?;
                    zip.write_all(data)?;
                }
            }
            Ok(zip.finish()?.into_inner())
        };
        let path = self.path(SAMPLES);
        write_own(&path, &pack().or_cannot("write", &path)?)
    }

    pub(super) fn write_booklet(&self, tasks: &[Task]) -> Result<()> {
        self.write_page(
            &self.path(BOOKLET),
            BOOKLET,
            &self.context("", "tasks", &tasks),
        )
    }

    pub(super) fn write_pdf(&self, mut pdf: Vec<u8>) -> Result<()> {
        pdf.extend(format!("\n% {MARK}\n%%EOF\n").bytes());
        write_own(&self.path(BOOKLET_PDF), &pdf)
    }

    /// Writes the index, and removes whatever an earlier site had and this one has not.
    pub(super) fn finish(&self, index: &IndexPage) -> Result<()> {
        self.write_page(&self.index_path(), INDEX, &self.context("", "page", index))?;
        let pages = index.rows.iter().map(|row| self.problem_path(&row.id));
        let current: HashSet<_> = pages
            .chain(index.downloads.iter().map(|it| self.path(it.file)))
            .collect();
        for folder in [self.path(PAGES_FOLDER), self.folder.clone()] {
            for child in fs::read_dir(&folder).or_cannot("list", &folder)? {
                let child = child.or_cannot("list", &folder)?;
                let (path, name) = (child.path(), child.file_name());
                let is_site_file = name.to_string_lossy().starts_with(STAGED)
                    || if folder == self.folder {
                        DOWNLOADS.iter().any(|it| name == *it)
                    } else {
                        is_html(&path)
                    };
                if is_site_file && !current.contains(&path) && is_ours(&path) {
                    fs::remove_file(&path).or_cannot("remove", &path)?;
                }
            }
        }
        Ok(())
    }

    /// A warning of what else the folder holds, which would be handed out with it.
    pub(super) fn foreign_files(&self) -> Result<Option<Diagnostic>> {
        let mut foreign = Vec::new();
        for entry in WalkDir::new(&self.folder)
            .min_depth(1)
            .max_depth(2)
            .sort_by_file_name()
        {
            let path = entry
                .map_err(io::Error::from)
                .or_cannot("list", &self.folder)?
                .into_path();
            let name = path.strip_prefix(&self.folder).unwrap_or(&path);
            let is_own = match name.parent().and_then(Path::to_str) {
                Some("") if name == Path::new(PAGES_FOLDER) => true,
                Some("")
                    if [INDEX]
                        .iter()
                        .chain(&DOWNLOADS)
                        .any(|it| name == Path::new(it)) =>
                {
                    is_ours(&path)
                }
                Some("") => !is_html(name) && ASSETS.get_file(name).is_some(),
                Some(PAGES_FOLDER) => is_html(&path) && is_ours(&path),
                // Its folder is named.
                _ => true,
            };
            foreign.extend((!is_own).then(|| name.display().to_string()));
        }
        if foreign.len() > MAX_NAMED_FILES {
            let more = foreign.split_off(MAX_NAMED_FILES).len();
            foreign.push(format!("and {more} more"));
        }
        Ok((!foreign.is_empty()).then(|| {
            Diagnostic::warning(format!(
                "{} holds more than the hand-out: {}",
                shown(&self.folder),
                foreign.join(", ")
            ))
            .hint("see that none of it is secret, or give `--out` an empty folder")
        }))
    }

    fn problem_path(&self, id: &str) -> PathBuf {
        self.folder.join(PAGES_FOLDER).join(format!("{id}.html"))
    }

    /// `root` leads from the page to the top of the site.
    fn context(&self, root: &str, name: &'static str, content: &impl Serialize) -> Context {
        let mut context = Context::new();
        context.insert("root", root);
        context.insert("site", &self.title);
        context.insert(name, content);
        context
    }

    fn write_page(&self, path: &Path, template: &str, context: &Context) -> Result<()> {
        let page = self.tera.render(template, context).map_err(template_bug)?;
        write_own(path, page.as_bytes())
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
    let read_ends = || -> io::Result<Vec<u8>> {
        let (mut file, mut ends) = (File::open(path)?, Vec::new());
        let tail = file.metadata()?.len().saturating_sub(MARK_WITHIN_BYTES);
        for start in [0, tail] {
            file.seek(SeekFrom::Start(start))?;
            (&file).take(MARK_WITHIN_BYTES).read_to_end(&mut ends)?;
        }
        Ok(ends)
    };
    path.is_file() && read_ends().is_ok_and(|ends| String::from_utf8_lossy(&ends).contains(MARK))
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

fn write_own(path: &Path, bytes: &[u8]) -> Result<()> {
    refuse_foreign(path)?;
    write_if_changed(path, bytes)
}

/// Unchanged files keep their times, so that `rsync` and browsers' caches pass them over.
fn write_if_changed(path: &Path, bytes: &[u8]) -> Result<()> {
    if fs::read(path).is_ok_and(|old| old == bytes) {
        return Ok(());
    }
    write_atomically(path, bytes)
}
