//! `ojgen input`.

use clap::builder::NonEmptyStringValueParser;

use super::ExitStatus;
use super::judging::{SandboxFlag, open_toolchain};
use crate::archive::Problem;
use crate::config::Config;
use crate::diagnostic::{Diagnostic, Result, Snippet};
use crate::input::{Format, Generator, Input, NameRole, Recipe, SHORTENINGS, Setting, Size, Style};
use crate::oracle::{ATTEMPTS, Validator, generated_input};
use crate::report::terminal;

/// Without `--max`, an input is short enough to read.
const READABLE_LENGTH: u64 = 12;
const READABLE_CASES: usize = 5;

/// Print a valid input, from a problem's format or from one given here
#[derive(clap::Args)]
#[command(after_help = "Examples:
  ojgen input hdu-1907 --seed 7
  ojgen input hdu-1907 --max
  ojgen input --input 'n: 1..2e5; a[n]: 1..10**9' --set n=8 --set a=1..3")]
pub struct Args {
    /// The problem's id, or the path of its folder or spec
    #[arg(required_unless_present = "input")]
    id: Option<String>,
    /// The input format, in place of a problem
    #[arg(long, value_name = "FORMAT", conflicts_with = "id", value_parser = NonEmptyStringValueParser::new())]
    input: Option<String>,
    /// The same seed gives the same input
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// Print the largest input: the greatest lengths, in as many cases as fit
    #[arg(long)]
    max: bool,
    /// Narrow a name, a string's length or `cases`, as NAME=LO..HI or NAME=VALUE; repeatable
    #[arg(long, value_name = "NAME=RANGE")]
    set: Vec<Setting>,
    #[command(flatten)]
    sandbox: SandboxFlag,
}

pub fn run(args: Args) -> Result<ExitStatus> {
    let text = match (&args.input, &args.id) {
        (Some(text), _) => {
            let format = Format::parse(&Snippet::standalone("--input", text))?;
            format.write(&args.draw(&format, 0)?)
        }
        (None, id) => args.for_problem(&Problem::open(id.as_deref().unwrap_or_default())?)?,
    };
    terminal::print_data(&text)?;
    Ok(ExitStatus::Fine)
}

impl Args {
    fn draw(&self, format: &Format, attempt: u64) -> Result<Input> {
        let seed = self.seed ^ (attempt << 48);
        match self.max {
            true => {
                let (narrowed, mut set) = (format.narrowed(&self.set)?, self.set.clone());
                if let Some(shortfall) = narrowed.shortfall() {
                    set.retain(|it| shortfall.set.iter().all(|own| own.name() != it.name()));
                    set.extend(shortfall.set.clone());
                    if attempt == 0 {
                        terminal::diagnose(&shortfall.warning);
                    }
                }
                Ok(Recipe::largest(self.seed, set)
                    .shortened(format, attempt)?
                    .1)
            }
            false => readable(format, seed, &self.set),
        }
    }

    /// The spec's generator and validator know what its format cannot say.
    fn for_problem(&self, problem: &Problem) -> Result<Vec<u8>> {
        let spec = &problem.spec;
        let generator = (spec.generator.as_ref()).filter(|_| !self.max && self.set.is_empty());
        let draft = spec.draft_notice(Diagnostic::warning, "the judge may allow other inputs");
        draft
            .filter(|_| generator.is_none())
            .iter()
            .for_each(terminal::diagnose);
        if generator.is_none() && spec.validator.is_none() {
            let format = spec.needs_format()?;
            return Ok(format.write(&self.draw(format, 0)?));
        }
        let toolchain = open_toolchain(&Config::load(&problem.entry.archive.root)?, &self.sandbox)?;
        let tools = self.sandbox.tools(&toolchain);
        let validator = Validator::new(spec, tools)?;
        let question = match generator {
            Some(generator) => {
                let generator = generator.build(tools.toolchain)?;
                generated_input(&generator, &[&self.seed.to_string()], &validator)?
            }
            None => {
                let (format, attempts) = (
                    spec.needs_format()?,
                    if self.max { SHORTENINGS + 1 } else { ATTEMPTS },
                );
                validator
                    .first_admitted(format, attempts, |attempt| self.draw(format, attempt))?
                    .0
            }
        };
        Ok(question.text)
    }
}

/// A short input, unless the settings ask for lengths or counts that are not.
fn readable(format: &Format, seed: u64, settings: &[Setting]) -> Result<Input> {
    let format = format.narrowed(settings)?;
    let is_set = |name: &str| settings.iter().any(|setting| setting.name() == name);
    let set_lengths = (format.details().iter())
        .filter(|name| {
            is_set(&name.name) && (name.role == NameRole::Length || !name.alphabet.is_empty())
        })
        .map(|name| name.range.1.abs_diff(name.range.0));
    let size = Size {
        lengths: set_lengths.fold(READABLE_LENGTH, u64::max),
        ..Size::FULL
    };
    let cases = if is_set("cases") {
        format.case_count().max
    } else {
        READABLE_CASES
    };
    Generator::new(&format, &[])?.input(seed, size, Style::Varied, cases)
}
