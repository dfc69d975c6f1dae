//! Programs that the site uses where they are installed: a browser, and a converter for PDF.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::html::percent_encode;
use crate::diagnostic::{Diagnostic, IoContext, Result};
use crate::files;
use crate::process::{End, Isolation, Job, JobLimits, Runner, TempFolder, memory_file, on_path};

const BROWSER_VARIABLE: &str = "OJGEN_BROWSER";
const BROWSERS: [&str; 7] = [
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "microsoft-edge",
    "brave-browser",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
];
/// No window, no questions and no network.
const BROWSER_FLAGS: [&str; 9] = [
    "--headless",
    "--disable-gpu",
    "--no-first-run",
    "--no-pdf-header-footer",
    "--generate-pdf-document-outline",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND",
];
const MAX_FILE_BYTES: u64 = 1 << 30;
const LIMITS: JobLimits = JobLimits {
    cpu: Duration::from_secs(300),
    idle: Duration::from_secs(120),
    memory: 16 << 30,
    stack: 8 << 20,
    output: MAX_FILE_BYTES,
};

/// The page as the browser prints it. `isolation` is that of the browser's own sandbox.
pub fn print_to_pdf(page: &Path, isolation: Isolation) -> Result<Vec<u8>> {
    let by_hand = format!("print {} from any browser", files::shown(page));
    let names = std::env::var_os(BROWSER_VARIABLE)
        .map_or(BROWSERS.map(OsString::from).to_vec(), |it| vec![it]);
    let browser = names
        .iter()
        .find_map(|name| installed(name.as_ref()))
        .ok_or_else(|| {
            Diagnostic::warning("no PDF was made, since neither Chromium nor Chrome was found")
                .hint(format!("{by_hand}, or name one in ${BROWSER_VARIABLE}"))
        })?;
    let page = page.canonicalize().or_cannot("find", page)?;
    // A browser that is installed as a snap sees a `/tmp` of its own.
    let scratch = TempFolder::inside(page.parent().unwrap_or(&page))?;
    let pdf = scratch.path().join("printed.pdf");
    let address = Vec::from_iter(page.to_string_lossy().split('/').map(percent_encode)).join("/");
    let print = |has_sandbox: bool| {
        let own = [
            format!(
                "--user-data-dir={}",
                scratch.path().join("profile").display()
            ),
            format!("--print-to-pdf={}", pdf.display()),
            format!("file://{address}"),
        ];
        let flags = BROWSER_FLAGS
            .into_iter()
            .chain((!has_sandbox).then_some("--no-sandbox"));
        run(
            &browser,
            flags.map(OsString::from).chain(own.map(OsString::from)),
        )
    };
    let printed = match print(isolation == Isolation::Sandbox)? {
        // Chromium has no sandbox for root.
        Err(complaint) if complaint.contains("Running as root without --no-sandbox") => {
            print(false)?
        }
        other => other,
    };
    let failure = |complaint: String| {
        Diagnostic::warning(format!(
            "no PDF was made, since {} failed",
            browser.display()
        ))
        .note(complaint)
        .hint(format!(
            "{by_hand}; where the browser's sandbox cannot start, add `--no-sandbox`"
        ))
    };
    printed.map_err(failure)?;
    files::read_bytes(&pdf, MAX_FILE_BYTES).map_err(|error| failure(error.message().to_owned()))
}

/// The first page of a PDF file, whose path is absolute.
pub fn pdf_as_svg(pdf: &Path) -> Result<Vec<u8>, &'static str> {
    let converter =
        installed("pdftocairo".as_ref()).ok_or("it is a PDF, and pdftocairo is not installed")?;
    let flags = ["-svg", "-f", "1", "-l", "1"].map(OsString::from);
    let converted = run(
        &converter,
        flags.into_iter().chain([pdf.into(), "-".into()]),
    );
    (converted.ok().and_then(Result::ok)).ok_or("pdftocairo cannot read it")
}

fn installed(name: &Path) -> Option<PathBuf> {
    on_path(name).into_iter().next()
}

/// What it prints, or else the end of its standard error.
fn run(
    program: &Path,
    arguments: impl Iterator<Item = OsString>,
) -> Result<Result<Vec<u8>, String>> {
    let scratch = TempFolder::new()?;
    let mut environment = std::collections::BTreeMap::from_iter(std::env::vars_os());
    environment.insert("TMPDIR".into(), scratch.path().into());
    let job = Job {
        command: [program.into()].into_iter().chain(arguments).collect(),
        environment: environment.into_iter().collect(),
        folder: scratch.path().into(),
        writable: Vec::new(),
        readable: Vec::new(),
        merge_stderr: false,
        has_fork_server: false,
        bounds: LIMITS,
    };
    let nothing = memory_file(b"").or_cannot("run", program)?;
    let (usage, output) = Runner::with(Isolation::Plain, |runner| {
        runner.run(job, nothing, |stdout| {
            let mut output = Vec::new();
            stdout.read_to_end(&mut output).map(|_| output)
        })
    })?;
    let lines = Vec::from_iter(usage.stderr.lines());
    Ok(match (usage.stop, usage.end) {
        (None, End::Code(0)) => Ok(output),
        (Some(reason), _) => Err(format!("it was stopped at a limit: {reason:?}")),
        _ => Err(lines[lines.len().saturating_sub(5)..].join("\n")),
    })
}
