//! The built-in Tera templates, and an archive's replacements for them.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::{Arc, LazyLock};

use include_dir::{Dir, include_dir};
use tera::{Context, ErrorKind, Tera};
use walkdir::WalkDir;

use crate::diagnostic::{Diagnostic, Result, SourceFile, nearest};
use crate::files;

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/templates");

const EXTENSION: &str = ".tera";

/// Sources by template name, such as `main.cpp.tera` or `cpp/read_int.tera`.
type TemplateFiles = BTreeMap<String, Arc<SourceFile>>;

#[derive(Clone)]
pub struct Templates(Arc<ParsedTemplates>);

struct ParsedTemplates {
    tera: Tera,
    sources: TemplateFiles,
    replaced: BTreeSet<String>,
}

impl Templates {
    pub fn built_in() -> Self {
        static PARSED: LazyLock<Templates> = LazyLock::new(|| {
            Templates::parse(built_in_sources(), TemplateFiles::new())
                .expect("the built-in templates are valid")
        });
        PARSED.clone()
    }

    /// The built-in templates, with those in the archive's `templates/` in their place.
    pub fn load(archive: &Path) -> Result<Self> {
        let folder = archive.join("templates");
        if !folder.is_dir() {
            return Ok(Self::built_in());
        }
        let built_in = built_in_sources();
        let own = read_folder(&folder, &built_in)?;
        refuse_unused(&own, &built_in)?;
        Self::parse(built_in, own)
    }

    /// Changes whenever any template does.
    pub fn fingerprint(&self) -> blake3::Hash {
        let mut hasher = blake3::Hasher::new();
        for (name, file) in &self.0.sources {
            hasher.update(format!("{name}\0{}\0", file.text.len()).as_bytes());
            hasher.update(file.text.as_bytes());
        }
        hasher.finalize()
    }

    pub(super) fn source(&self, name: &str) -> Option<&Arc<SourceFile>> {
        self.0.sources.get(name)
    }

    /// The text that came with ojgen, whether or not the archive replaces it.
    pub fn built_in_text(name: &str) -> Option<&'static str> {
        BUILT_IN.get_file(name)?.contents_utf8()
    }

    /// Without their ending.
    pub fn built_in_names() -> Vec<String> {
        let names = built_in_sources().into_keys();
        names
            .map(|it| it.trim_end_matches(EXTENSION).to_owned())
            .collect()
    }

    pub(super) fn is_replaced(&self, name: &str) -> bool {
        self.0.replaced.contains(name)
    }

    pub(super) fn render(&self, name: &str, context: &Context) -> Result<String> {
        (self.0.tera.render(name, context)).map_err(|error| explain(&error, &self.0.sources))
    }

    fn parse(mut sources: TemplateFiles, own: TemplateFiles) -> Result<Self> {
        let replaced = own.keys().cloned().collect();
        sources.extend(own);
        let mut tera = Tera::new();
        tera.add_raw_templates(sources.iter().map(|(name, file)| (name, &file.text)))
            .map_err(|error| explain(&error, &sources))?;
        Ok(Self(Arc::new(ParsedTemplates {
            tera,
            sources,
            replaced,
        })))
    }
}

fn built_in_sources() -> TemplateFiles {
    let mut sources = TemplateFiles::new();
    let mut folders = vec![&BUILT_IN];
    while let Some(folder) = folders.pop() {
        folders.extend(folder.dirs());
        for file in folder.files() {
            let name = file.path().to_string_lossy().into_owned();
            let text = String::from_utf8_lossy(file.contents()).replace("\r\n", "\n");
            let source = SourceFile::new(format!("built-in template {name}"), text);
            sources.insert(name, source);
        }
    }
    sources
}

fn read_folder(folder: &Path, built_in: &TemplateFiles) -> Result<TemplateFiles> {
    let mut own = TemplateFiles::new();
    let walk = WalkDir::new(folder).follow_links(true).min_depth(1);
    let visible = |entry: &walkdir::DirEntry| !entry.file_name().to_string_lossy().starts_with('.');
    for entry in walk.sort_by_file_name().into_iter().filter_entry(visible) {
        let entry = entry.map_err(|error| {
            Diagnostic::error(format!("cannot read {}: {error}", files::shown(folder)))
        })?;
        let path = entry.path();
        let name = path.strip_prefix(folder).unwrap_or(path).to_string_lossy();
        if !entry.file_type().is_file() {
            continue;
        }
        if name.ends_with(EXTENSION) {
            let source = SourceFile::new(files::shown(path), files::read_text(path)?);
            own.insert(name.into_owned(), source);
        } else if built_in.contains_key(&format!("{name}{EXTENSION}")) {
            let message = format!("{} lacks the ending of a template", files::shown(path));
            return Err(Diagnostic::error(message).hint(format!("name it {name}{EXTENSION}")));
        }
    }
    Ok(own)
}

/// A template that replaces none and that no other names is a mistake, and would be ignored in silence.
fn refuse_unused(own: &TemplateFiles, built_in: &TemplateFiles) -> Result<()> {
    for (name, file) in own {
        let stem = Path::new(name).file_stem().unwrap_or_default();
        let stem = stem.to_string_lossy();
        let named = (own.iter()).any(|(other, file)| other != name && file.text.contains(&*stem));
        if built_in.contains_key(name) || named || file.text.contains("endcomponent") {
            continue;
        }
        let hint = match nearest(name, built_in.keys().map(String::as_str)) {
            Some(meant) => format!("did you mean `{meant}`?"),
            None => "whole programs come from `main.cpp.tera` and `main.rs.tera`".to_owned(),
        };
        let message = format!("{} replaces no template, and none uses it", file.name);
        return Err(Diagnostic::error(message).hint(hint));
    }
    Ok(())
}

fn explain(error: &tera::Error, sources: &TemplateFiles) -> Diagnostic {
    let (message, place) = match error.kind() {
        ErrorKind::SyntaxError(report) | ErrorKind::RenderingError(report) => {
            let file = sources.get(report.filename());
            let place = file.map(|file| file.place(report.span().range.clone()));
            (report.message().to_owned(), place)
        }
        other => {
            let text = other.to_string();
            match reported_place(&text, sources) {
                Some((message, place)) => (message.to_owned(), Some(place)),
                None => (text, None),
            }
        }
    };
    let broken = Diagnostic::error(format!("broken template: {message}"))
        .hint("fix the file in templates/, or delete it to get the built-in one back");
    match place {
        Some(place) => broken.at(place),
        None => broken,
    }
}

/// Tera gives an unknown filter or template only as a formatted report: `error: …`, `--> name:1:2`.
fn reported_place<'a>(
    report: &'a str,
    sources: &TemplateFiles,
) -> Option<(&'a str, crate::diagnostic::Place)> {
    let mut lines = report.lines();
    let message = lines.next()?.strip_prefix("error: ")?;
    let mut parts = lines.next()?.split_once("--> ")?.1.rsplitn(3, ':');
    let column: usize = parts.next()?.parse().ok()?;
    let line: usize = parts.next()?.parse().ok()?;
    let file = sources.get(parts.next()?)?;
    let before = file.text.split_inclusive('\n').take(line.checked_sub(1)?);
    let line_start: usize = before.map(str::len).sum();
    let mut characters = file.text[line_start..].char_indices();
    let start = line_start + characters.nth(column.checked_sub(1)?)?.0;
    Some((message, file.place(start..start + 1)))
}
