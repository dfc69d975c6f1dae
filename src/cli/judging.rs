//! The judging flags that commands share, and how they override a problem's rules.

use std::path::{Path, PathBuf};
use std::sync::Once;

use crate::archive::Problem;
use crate::check::time_limit_of;
use crate::config::Config;
use crate::diagnostic::{Diagnostic, Result};
use crate::judge::{
    ByteSize, Checker, Compare, Isolation, Judge, Limits, OutputRules, Protocol, Time, Tolerance,
};
use crate::oracle::{Tools, worth_of_input};
use crate::process;
use crate::report::terminal;
use crate::toolchain::{Profile, Toolchain};

const CASES_FOLDER: &str = "test";

#[derive(clap::Args)]
pub struct SandboxFlag {
    /// Run programs under their limits, but without isolation
    #[arg(long)]
    no_sandbox: bool,
}

impl SandboxFlag {
    pub fn tools<'a>(&self, toolchain: &'a Toolchain) -> Tools<'a> {
        Tools {
            toolchain,
            isolation: self.isolation(),
        }
    }

    /// Says, once, what the kernel cannot isolate.
    pub fn isolation(&self) -> Isolation {
        static WARNED: Once = Once::new();
        if self.no_sandbox {
            return Isolation::Plain;
        }
        WARNED.call_once(|| {
            let lacking = process::protections()
                .into_iter()
                .filter(|it| it.essential && !it.available);
            let lacking: Vec<String> = lacking
                .map(|it| format!("{} ({})", it.name, it.means))
                .collect();
            if !lacking.is_empty() {
                let message = format!(
                    "this system cannot guard against programs' {}",
                    lacking.join(", ")
                );
                terminal::diagnose(
                    &Diagnostic::warning(message)
                        .hint("limits still hold; `--no-sandbox` silences this"),
                );
            }
        });
        Isolation::Sandbox
    }
}

/// The configured toolchain, with a warning if its cache cannot be used.
pub fn open_toolchain(config: &Config, sandbox: &SandboxFlag) -> Result<Toolchain> {
    let toolchain = config.toolchain(sandbox.isolation())?;
    toolchain
        .cache_folder()
        .1
        .into_iter()
        .for_each(terminal::diagnose);
    Ok(toolchain)
}

#[derive(clap::Args)]
#[command(next_help_heading = "Running")]
pub struct RunningFlags {
    /// CPU time for each run, as 2s or 500ms [default: the problem's, or 2s]
    #[arg(long, value_name = "TIME", allow_hyphen_values = true)]
    time_limit: Option<Time>,
    /// Peak memory, as 256MiB [default: the problem's, or 256MiB]
    #[arg(long, value_name = "SIZE", allow_hyphen_values = true)]
    memory_limit: Option<ByteSize>,
    /// Stop at memory errors, undefined behaviour and overflow, and name the line
    #[arg(long)]
    sanitize: bool,
    #[command(flatten)]
    pub sandbox: SandboxFlag,
}

impl RunningFlags {
    /// How to build the program under test.
    pub fn profile_or(&self, usual: Profile) -> Profile {
        if self.sanitize {
            Profile::Sanitize
        } else {
            usual
        }
    }

    /// The problem's limits, or else the configured ones, as the flags change them.
    pub fn limits(
        &self,
        problem: Option<&Problem>,
        config: &Config,
        tools: Tools,
    ) -> Result<Limits> {
        let limits = problem.map_or(config.limits, |it| it.spec.limits);
        let time = match (self.time_limit, problem) {
            (None, Some(problem)) => time_limit_of(problem, tools)?,
            (given, _) => given.unwrap_or(limits.time),
        };
        Ok(Limits {
            time,
            memory: self.memory_limit.unwrap_or(limits.memory),
            ..limits
        })
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Judging")]
pub struct JudgingFlags {
    /// How outputs are compared [default: the problem's way, or tokens]
    #[arg(long, value_name = "MODE", conflicts_with = "checker")]
    compare: Option<Compare>,
    /// Absolute or relative error allowed in real numbers, as 1e-6
    #[arg(
        long,
        value_name = "ERROR",
        allow_hyphen_values = true, conflicts_with = "checker", value_parser = Tolerance::parse_relative)]
    tolerance: Option<Tolerance>,
    /// Take upper and lower case as the same
    #[arg(long, conflicts_with = "checker")]
    ignore_case: bool,
    /// A program that judges the output, or a stock checker such as wcmp, rcmp6 or yesno
    #[arg(long, value_name = "PROGRAM")]
    checker: Option<String>,
    /// A program that talks with the solution
    #[arg(long, value_name = "PROGRAM")]
    interactor: Option<PathBuf>,
    /// How the checker and the interactor are called [default: the problem's way, or testlib]
    #[arg(long, value_name = "NAME")]
    protocol: Option<Protocol>,
    #[command(flatten)]
    pub running: RunningFlags,
}

impl JudgingFlags {
    /// The problem's judge, or else the usual one, as the flags change it.
    pub fn judge(
        &self,
        toolchain: &Toolchain,
        problem: Option<&Problem>,
        config: &Config,
    ) -> Result<Judge> {
        let tools = self.running.sandbox.tools(toolchain);
        let rules = problem.map(|it| it.spec.output.clone()).unwrap_or_default();
        let (had_checker, rules) = (rules.checker.is_some(), self.rules(rules));
        if had_checker && rules.checker.is_none() {
            terminal::diagnose(
                &Diagnostic::warning("the problem's checker is not used")
                    .hint("`--compare`, `--tolerance` and `--ignore-case` take its place"),
            );
        }
        let limits = self.running.limits(problem, config, tools)?;
        let judge = Judge::new(toolchain, limits, &rules, tools.isolation)?;
        Ok(judge.with_worth(problem.and_then(|it| worth_of_input(it, tools))))
    }

    /// The checker and the interactor that the flags name, whether or not they exist yet.
    pub fn named_programs(&self) -> impl Iterator<Item = PathBuf> {
        self.checker
            .iter()
            .map(PathBuf::from)
            .chain(self.interactor.clone())
    }

    /// Whether `--checker` names a program, rather than a stock checker.
    pub fn names_a_checker(&self) -> bool {
        matches!(
            self.rules(OutputRules::default()).checker,
            Some(Checker::Program(_))
        )
    }

    pub fn rules(&self, mut rules: OutputRules) -> OutputRules {
        let asks_for_comparison =
            self.compare.is_some() || self.tolerance.is_some() || self.ignore_case;
        if asks_for_comparison || self.checker.is_some() {
            rules.checker =
                (self.checker.as_deref()).map(|name| Checker::named(name, Path::new("")));
            if rules.interactor.is_none() {
                rules.args.clear();
            }
        }
        if self.compare == Some(Compare::Exact) {
            (rules.absolute_tolerance, rules.relative_tolerance) = (None, None);
        }
        OutputRules {
            compare: self.compare.unwrap_or(rules.compare),
            ignore_case: self.ignore_case || rules.ignore_case,
            absolute_tolerance: self.tolerance.or(rules.absolute_tolerance),
            relative_tolerance: self.tolerance.or(rules.relative_tolerance),
            interactor: self
                .interactor
                .clone()
                .map(crate::judge::JuryProgram::Path)
                .or(rules.interactor),
            protocol: self.protocol.unwrap_or(rules.protocol),
            ..rules
        }
    }
}

/// Where a program's cases are kept: `test/` here, or else beside the program.
pub fn usual_cases_folder(program: &Path) -> PathBuf {
    let (here, beside) = (
        PathBuf::from(CASES_FOLDER),
        program.with_file_name(CASES_FOLDER),
    );
    if !here.is_dir() && beside.is_dir() {
        beside
    } else {
        here
    }
}
