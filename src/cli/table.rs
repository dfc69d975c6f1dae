//! `ojgen table`.

use std::path::PathBuf;

use clap::builder::RangedU64ValueParser;

use super::ExitStatus;
use crate::archive::Problem;
use crate::derive::table::{MAX_SIDE, Table, TableOptions};
use crate::diagnostic::Result;
use crate::files;
use crate::input::Setting;
use crate::report::{self, terminal};

/// Show the reference's answers on small inputs
#[derive(clap::Args)]
#[command(after_help = "Examples:
  ojgen table hdu-2147 --svg board.svg
  ojgen table hdu-2897 --set p=2 --set q=4
  ojgen table kayles --grundy")]
pub struct Args {
    /// The problem's id, or the path of its folder or spec
    id: String,
    /// Fix or narrow an input, as NAME=VALUE or NAME=LO..HI (repeatable)
    #[arg(long, value_name = "NAME=LO..HI")]
    set: Vec<Setting>,
    /// Cells along each axis [default: 120 in a row, 24 in a grid]
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(1..=MAX_SIDE as u64))]
    size: Option<usize>,
    /// Show the Grundy values of one heap instead
    #[arg(long)]
    grundy: bool,
    /// Also write the table as a picture
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

pub fn run(args: Args) -> Result<ExitStatus> {
    let problem = Problem::open(&args.id)?;
    let request = TableOptions {
        set: args.set,
        size: args.size,
        is_grundy: args.grundy,
    };
    let table = Table::new(&problem.spec, &request)?;
    if let Some(path) = &args.svg {
        files::write_atomically(path, table.svg())?;
    }
    terminal::print(&report::table::render(&table))?;
    Ok(ExitStatus::Fine)
}
