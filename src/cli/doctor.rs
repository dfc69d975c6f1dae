//! `ojgen doctor`.

use std::path::Path;

use super::ExitStatus;
use super::judging::{SandboxFlag, open_toolchain};
use crate::config::Config;
use crate::diagnostic::Result;
use crate::files::shown;
use crate::process::{self, Isolation};
use crate::report::columns::{Align, cell, table};
use crate::report::terminal::{self, FAINT, GOOD, WARN, paint};
use crate::toolchain::Installation;

/// Show the compilers and the isolation that ojgen finds on this machine
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ojgen doctor")]
pub struct Args {
    #[command(flatten)]
    sandbox: SandboxFlag,
}

pub fn run(args: Args) -> Result<ExitStatus> {
    let config = Config::load(Path::new("."))?;
    let toolchain = open_toolchain(&config, &args.sandbox)?;
    let settings = config
        .path
        .as_deref()
        .map_or("none; the defaults hold".to_owned(), shown);
    terminal::print(&format!(
        "{}\n{}\nojgen.toml: {}\ncache: {}\n",
        languages(&toolchain.installations()),
        isolation(args.sandbox.isolation()),
        cell(&settings),
        cell(&toolchain.cache_folder().0.to_string_lossy()),
    ))?;
    Ok(ExitStatus::Fine)
}

fn languages(installations: &[Installation]) -> String {
    let row = |it: &Installation| match &it.found {
        Ok((path, version)) => {
            let command = format!("{} {}", path.display(), it.flags.join(" "));
            vec![
                cell(&it.language),
                paint(GOOD, cell(version)),
                paint(FAINT, cell(command.trim_end())),
            ]
        }
        Err(error) => {
            if it.is_expected {
                terminal::diagnose(error);
            }
            vec![
                cell(&it.language),
                paint(WARN, "missing"),
                cell(error.message()),
            ]
        }
    };
    let columns = ["language", "version", "command"].map(|name| (name, Align::Left));
    table(&columns, installations.iter().map(row).collect())
}

fn isolation(isolation: Isolation) -> String {
    let protections = process::protections();
    if isolation == Isolation::Plain || !protections.iter().any(|it| it.available) {
        return format!(
            "isolation: {}, with limits but no sandbox\n",
            paint(WARN, "plain POSIX")
        );
    }
    let row = |it: &process::Protection| {
        let state = if it.available {
            paint(GOOD, "on")
        } else {
            paint(WARN, "not available")
        };
        vec![it.name.to_owned(), state, it.means.to_owned()]
    };
    let columns = ["guard on", "state", "by"].map(|name| (name, Align::Left));
    format!(
        "isolation: sandbox\n{}",
        table(&columns, protections.iter().map(row).collect())
    )
}
