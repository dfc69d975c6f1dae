//! `ojgen add`.

use std::io::{self, IsTerminal};
use std::path::Path;

use super::ExitStatus;
use super::judging::usual_cases_folder;
use crate::archive::{Entry, golden};
use crate::diagnostic::{Diagnostic, Result};
use crate::files::{self, shown};
use crate::report::terminal;

/// Add a case of your own to test/, from standard input
#[derive(clap::Args)]
#[command(after_help = "Examples:
  ojgen add                            type or paste the input, and then the expected output
  echo 1 2 | ojgen add --expect 3")]
pub struct Args {
    /// The expected output; without one, `test` only shows what the program prints
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    expect: Option<String>,
    /// Add it to this problem's golden files
    #[arg(long, value_name = "ID")]
    problem: Option<String>,
}

pub fn run(args: Args) -> Result<ExitStatus> {
    let folder = match &args.problem {
        Some(name) => Entry::by_ending(name)?.golden_folder(),
        None => usual_cases_folder(Path::new("")),
    };
    let is_typed = io::stdin().is_terminal();
    let ask = |what: &str| {
        if is_typed {
            terminal::status(format!("{what}, then Ctrl-D on an empty line:"));
        }
        files::read_data_from(io::stdin().lock(), "standard input").map(with_line_end)
    };
    let input = ask("the input")?;
    if input.trim_ascii().is_empty() {
        return Err(
            Diagnostic::error("the input is empty, so no case was added")
                .hint("give it on standard input, as in `echo 1 2 | ojgen add --expect 3`"),
        );
    }
    let expected = match args.expect {
        Some(text) => Some(with_line_end(files::clean_data(text.into_bytes()))),
        None if is_typed => Some(ask("the expected output, if you know it")?)
            .filter(|it| !it.trim_ascii().is_empty()),
        None => None,
    };
    let path = golden::add_case(&folder, "my", &input, expected.as_deref(), "in")?;
    let lack = if path.with_extension("out").exists() {
        ""
    } else {
        ", with no expected output"
    };
    terminal::print(&format!("added {}{lack}\n", shown(&path)))?;
    Ok(ExitStatus::Fine)
}

fn with_line_end(mut text: Vec<u8>) -> Vec<u8> {
    if !text.ends_with(b"\n") {
        text.push(b'\n');
    }
    text
}
