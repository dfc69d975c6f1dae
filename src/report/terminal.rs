//! The two output streams. Colour and bars appear only on a terminal.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use anstyle::{AnsiColor, Style};
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

use crate::diagnostic::{Diagnostic, IoContext, Result};

pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const WARN: Style = AnsiColor::Yellow.on_default().bold();
pub const STRONG: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();

static WARNINGS: Mutex<Vec<String>> = Mutex::new(Vec::new());

pub fn paint(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}

/// Prints styled text, as it is, to standard output.
pub fn print(text: &str) -> Result<()> {
    write_result(anstream::stdout().lock(), text.as_bytes())
}

/// Prints data, such as an input or a program, to standard output byte for byte.
pub fn print_data(bytes: &[u8]) -> Result<()> {
    write_result(io::stdout().lock(), bytes)
}

pub fn print_json(value: &impl Serialize) -> Result<()> {
    let json = serde_json::to_string_pretty(value)
        .map_err(|error| Diagnostic::error(format!("cannot write JSON: {error}")))?;
    print_data(format!("{json}\n").as_bytes())
}

/// Prints a line of progress or advice to standard error.
pub fn status(line: impl Display) {
    // There is nowhere left to report a failure of standard error.
    let _ = writeln!(anstream::stderr().lock(), "{line}");
}

pub fn diagnose(diagnostic: &Diagnostic) {
    if diagnostic.is_warning() {
        WARNINGS
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .push(diagnostic.to_string());
    }
    status(diagnostic.styled());
}

/// The warnings that have been shown since the last call, for a JSON report to repeat.
pub fn take_warnings() -> Vec<String> {
    std::mem::take(&mut WARNINGS.lock().unwrap_or_else(PoisonError::into_inner))
}

/// A live line on standard error, which shows its message beside the elapsed time.
pub fn live_line() -> ProgressBar {
    let style = ProgressStyle::with_template("{spinner} {elapsed:>3} {wide_msg}")
        .unwrap_or_else(|_| ProgressStyle::default_spinner());
    let line = ProgressBar::new_spinner().with_style(style);
    if !line.is_hidden() {
        line.enable_steady_tick(Duration::from_millis(100));
    }
    line
}

/// A reader that has had enough, as `head`, is no failure: the exit code still tells the verdict.
fn write_result(mut stream: impl Write, bytes: &[u8]) -> Result<()> {
    match stream.write_all(bytes).and_then(|()| stream.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written.or_cannot("write", Path::new("standard output")),
    }
}
