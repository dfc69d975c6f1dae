//! `ojgen derive`.

use super::ExitStatus;
use crate::archive::Problem;
use crate::config::Config;
use crate::derive::table::{Table, TableOptions};
use crate::derive::{self, Derivation};
use crate::diagnostic::{Diagnostic, Result};
use crate::files;
use crate::judge::{Isolation, Time};
use crate::report::{self, terminal};

/// Find the fast solution from the reference
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ojgen derive hdu-2897 --write && ojgen check hdu-2897")]
pub struct Args {
    /// The problem's id, or the path of its folder or spec
    id: String,
    /// Put the solution into the spec
    #[arg(long)]
    write: bool,
    /// Replace the spec's own solution
    #[arg(long, requires = "write")]
    force: bool,
    /// Give up after this long
    #[arg(long, default_value = "30s")]
    time: Time,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<ExitStatus> {
    let Problem { entry, spec } = Problem::open(&args.id)?;
    if args.write && !args.force && spec.solution.is_some() {
        return Err(
            Diagnostic::error(format!("{} has a `[solution]` already", spec.file.name))
                .hint("add `--force` to replace it, or leave out `--write` to see what is found"),
        );
    }
    (spec.draft_notice(
        Diagnostic::error,
        "no formula can be tested against its bounds",
    ))
    .map_or(Ok(()), Err)?;
    let toolchain = Config::load(&entry.archive.root)?.toolchain(Isolation::Sandbox)?;
    let line = terminal::live_line();
    let derivation = derive::derive(&spec, &toolchain, args.time.0, &|doing| {
        line.set_message(doing.to_owned())
    });
    line.finish_and_clear();
    let derivation = derivation?;
    if let Derivation::Found(solution) = &derivation
        && args.write
    {
        derive::store(&entry.spec_path, solution)?;
        terminal::status(format!(
            "wrote [solution] to {}",
            files::shown(&entry.spec_path)
        ));
    }
    match &derivation {
        _ if args.json => terminal::print_json(&report::derive::json(&derivation))?,
        Derivation::Found(solution) => {
            terminal::print_data(solution.toml().as_bytes())?;
            terminal::status(report::derive::verdict(solution));
        }
        Derivation::NotFound {
            nearest,
            is_out_of_time,
        } => {
            // Not every input has a table, and that is no reason to withhold the rest.
            if let Ok(table) = Table::new(&spec, &TableOptions::default()) {
                terminal::print(&(report::table::render(&table) + "\n"))?;
                terminal::print(&report::derive::terms(&table))?;
            }
            terminal::print(&report::derive::not_found(
                nearest.as_ref(),
                *is_out_of_time,
            ))?;
        }
    }
    Ok(if matches!(derivation, Derivation::Found(_)) {
        ExitStatus::Fine
    } else {
        ExitStatus::Wrong
    })
}
