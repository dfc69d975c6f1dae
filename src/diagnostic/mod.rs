//! The one error type: a message, with a place in the user's file and a hint.

mod render;
mod source;

use std::io;
use std::path::Path;

pub use source::{Place, Snippet, SourceFile, Span};

pub type Result<T, E = Diagnostic> = std::result::Result<T, E>;

/// Boxed, so that a `Result` stays small on hot paths.
#[derive(Clone, Debug)]
pub struct Diagnostic(Box<DiagnosticParts>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Severity {
    Error,
    Warning,
}

#[derive(Clone, Debug)]
struct DiagnosticParts {
    severity: Severity,
    message: String,
    place: Option<Place>,
    related: Vec<(Place, String)>,
    notes: Vec<String>,
    hint: Option<String>,
    /// Further errors that were found with it.
    others: Vec<Diagnostic>,
}

impl Diagnostic {
    /// Messages are lower case and have no full stop, as rustc's.
    pub fn error(message: impl Into<String>) -> Self {
        Self(Box::new(DiagnosticParts {
            severity: Severity::Error,
            message: message.into(),
            place: None,
            related: Vec::new(),
            notes: Vec::new(),
            hint: None,
            others: Vec::new(),
        }))
    }

    pub fn warning(message: impl Into<String>) -> Self {
        let mut warning = Self::error(message);
        warning.0.severity = Severity::Warning;
        warning
    }

    /// A failed file operation; `action` completes "cannot …", as in "read" or "create".
    pub fn io(action: &str, path: &Path, error: &io::Error) -> Self {
        let failure = Self::error(format!("cannot {action} {}: {error}", path.display()));
        match error.kind() {
            io::ErrorKind::NotFound => failure.hint("check the path and its spelling"),
            io::ErrorKind::PermissionDenied | io::ErrorKind::ReadOnlyFilesystem => {
                failure.hint("check the permissions of the file and its folder")
            }
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => {
                failure.hint("free some disk space, then run the command again")
            }
            _ => failure,
        }
    }

    pub fn at(mut self, place: Place) -> Self {
        self.0.place = Some(place);
        self
    }

    /// A second place that helps to explain the first.
    pub fn related(mut self, place: Place, label: impl Into<String>) -> Self {
        self.0.related.push((place, label.into()));
        self
    }

    /// A further fact, which may span lines.
    pub fn note(mut self, note: impl Into<String>) -> Self {
        self.0.notes.push(note.into());
        self
    }

    /// What to do about it.
    pub fn hint(mut self, hint: impl Into<String>) -> Self {
        self.0.hint = Some(hint.into());
        self
    }

    /// Fails with all of these together, each once, unless there is none.
    pub fn report_all(mut all: Vec<Self>) -> Result<()> {
        let mut seen = std::collections::BTreeSet::new();
        all.retain(|it| {
            seen.insert((
                it.0.message.clone(),
                it.place().map(|at| at.span.range().start),
            ))
        });
        let mut all = all.into_iter();
        all.next().map_or(Ok(()), |mut first| {
            first.0.others.extend(all);
            Err(first)
        })
    }

    pub fn is_warning(&self) -> bool {
        self.0.severity == Severity::Warning
    }

    pub fn message(&self) -> &str {
        &self.0.message
    }

    pub fn place(&self) -> Option<&Place> {
        self.0.place.as_ref()
    }
}

/// Turns an I/O failure into a diagnostic that names the file.
pub trait IoContext<T> {
    fn or_cannot(self, action: &str, path: &Path) -> Result<T>;
}

impl<T> IoContext<T> for io::Result<T> {
    fn or_cannot(self, action: &str, path: &Path) -> Result<T> {
        self.map_err(|error| Diagnostic::io(action, path, &error))
    }
}

/// The known name that `typed` is most likely a slip for, if any is close.
pub fn nearest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = typed.to_lowercase();
    let allowed = (typed.chars().count() / 3).max(1);
    known
        .into_iter()
        .map(|name| (strsim::osa_distance(&typed, &name.to_lowercase()), name))
        .filter(|&(distance, _)| distance <= allowed)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, name)| name)
}
