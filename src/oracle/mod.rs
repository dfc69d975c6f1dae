//! Says what the right output for an input is: by the reference as far as it reaches, and by the
//! solution beyond.

mod golden;
mod interpreter;
mod probe;
mod question;
mod reach;
mod reference;
mod sanitizer;
mod session;
mod solution;
mod translated;
mod worth;

use std::sync::OnceLock;

pub use golden::{
    CaseData, Test, drift, golden_test, golden_tests, input_from_recipe, needs_answer_files,
    stored_output,
};
pub use interpreter::Interpreter;
pub use probe::{JUNK, Probes};
pub use question::{ATTEMPTS, Question, STATE_CONDITIONS, Validator, generated_input};
pub use reach::Weight;
pub use reference::Effort;
pub use sanitizer::Sanitizable;
pub use session::{Answer, Rejection, Reply, Session, blame_judge, judge_run};
pub use solution::{Solved, solve};
pub use worth::worth_of_input;

use crate::archive::Problem;
use crate::archive::golden::AnsweredBy;
use crate::diagnostic::{Diagnostic, Result};
use crate::emit::{self, Language};
use crate::input::Format;
use crate::interp::Executable;
use crate::judge::{Isolation, Judge, Judgement};
use crate::lang;
use crate::spec::{Implementation, Role};
use crate::toolchain::{Profile, ProgramSource, Runnable, Toolchain};
use sanitizer::Findings;

pub const NO_ANSWER_FILES: &str =
    "the interactor needs an answer file for each input, and generated inputs have none";

/// What a workflow needs in order to build and run programs.
#[derive(Clone, Copy)]
pub struct Tools<'a> {
    pub toolchain: &'a Toolchain,
    pub isolation: Isolation,
}

impl Tools<'_> {
    /// For the keys of remembered results. The executable's size and date stand for its version,
    /// which also covers unreleased builds.
    pub fn version(self) -> String {
        let executable = std::env::current_exe().and_then(std::fs::metadata).ok();
        let build = executable.map(|it| (it.len(), it.modified().ok()));
        format!("{:?}", (env!("CARGO_PKG_VERSION"), build, self.isolation))
    }

    pub fn judge_of(self, problem: &Problem) -> Result<Judge> {
        let spec = &problem.spec;
        let judge = Judge::new(self.toolchain, spec.limits, &spec.output, self.isolation)?;
        Ok(judge.with_worth(worth_of_input(problem, self)))
    }
}

/// Something that answers inputs.
enum Engine {
    Code(Executable),
    Program(Box<Sanitizable>),
}

/// Shared by threads, each of which asks through a [`Session`] of its own.
pub struct Oracle<'a> {
    problem: Option<&'a Problem>,
    toolchain: &'a Toolchain,
    judge: Judge,
    reference: Option<Engine>,
    solution: Option<Engine>,
    /// The solution's code as a build that stops at an overflow, for inputs that take the
    /// interpreter too long.
    checked_build: OnceLock<Result<Runnable>>,
    constants: Vec<i64>,
    format: Option<Format>,
    findings: Findings,
    /// The reference, if it is a Python program that the interpreter can run.
    translated: Option<translated::Translated>,
    /// Where nothing else answers, the checker judges with an empty answer file.
    checker_suffices: bool,
}

impl<'a> Oracle<'a> {
    /// An oracle that knows no answers yet.
    pub fn empty(toolchain: &'a Toolchain, judge: Judge) -> Self {
        Self {
            problem: None,
            toolchain,
            translated: None,
            checker_suffices: judge.needs_no_answers(),
            judge,
            reference: None,
            solution: None,
            checked_build: OnceLock::new(),
            constants: Vec::new(),
            format: None,
            findings: Findings::default(),
        }
    }

    pub fn new(problem: &'a Problem, toolchain: &'a Toolchain, judge: Judge) -> Result<Self> {
        let mut oracle = Self::empty(toolchain, judge);
        oracle.problem = Some(problem);
        oracle.format = problem.spec.trusted_format().cloned();
        oracle.reference = oracle.engine(problem, Role::Reference)?;
        oracle.solution = oracle.engine(problem, Role::Solution)?;
        Ok(oracle)
    }

    /// Makes this program the reference, in place of any other.
    pub fn against(mut self, program: Runnable, format: Option<Format>) -> Self {
        self.format = self.format.or(format);
        self.reference = Some(Engine::Program(Box::new(Sanitizable::new(program))));
        self
    }

    pub fn by_checker_alone(self) -> Self {
        Self {
            checker_suffices: true,
            ..self
        }
    }

    /// Programs are then judged only on how they run.
    pub fn without_answers(self) -> Self {
        Self {
            reference: None,
            solution: None,
            checker_suffices: false,
            ..self
        }
    }

    /// Who judges, if that is done with no expected output.
    pub fn lone_jury(&self) -> Option<AnsweredBy> {
        let is_alone = self.checker_suffices && self.reference.is_none() && self.solution.is_none();
        match self.judge.is_interactive() {
            true => Some(AnsweredBy::Interactor),
            false => is_alone.then_some(AnsweredBy::Checker),
        }
    }

    pub fn judge(&self) -> &Judge {
        &self.judge
    }

    pub fn has_reference(&self) -> bool {
        self.reference.is_some()
    }

    /// Whether it can give any input an expected output, or needs none.
    pub fn knows_answers(&self) -> bool {
        self.reference.is_some() || self.solution.is_some() || self.lone_jury().is_some()
    }

    /// The integers in the spec's code, near which inputs are worth trying.
    pub fn constants(&self) -> &[i64] {
        &self.constants
    }

    /// Says so if some of the reference's answers have been set aside.
    pub fn distrust(&self) -> Option<Diagnostic> {
        self.findings.warning()
    }

    /// Whether this very program gives all the answers.
    pub fn is_just(&self, program: &Runnable) -> bool {
        let real = |it: &Runnable| it.origin.as_ref()?.canonicalize().ok();
        let is_it = |engine: &Engine| matches!(engine, Engine::Program(it) if real(&it.program) == real(program));
        self.judge.programs().next().is_none()
            && self.reference.iter().chain(&self.solution).all(is_it)
    }

    /// The report of a program's sanitized build on this input, if there is one.
    pub fn report_on(
        &self,
        witness: &Sanitizable,
        question: &Question,
    ) -> Result<Option<Judgement>> {
        witness.report_unless_slow(self.toolchain, &self.judge, question)
    }

    pub fn session(&self) -> Session<'_> {
        Session::new(self)
    }

    /// The hand-written programs that it runs.
    pub fn programs(&self) -> impl Iterator<Item = &Runnable> {
        self.reference
            .iter()
            .chain(&self.solution)
            .filter_map(|engine| match engine {
                Engine::Program(witness) => Some(&witness.program),
                Engine::Code(_) => None,
            })
    }

    fn engine(&mut self, problem: &Problem, role: Role) -> Result<Option<Engine>> {
        Ok(match problem.spec.implementation(role) {
            None => None,
            Some(Implementation::File(file)) => Some(Engine::Program(Box::new(Sanitizable::new(
                self.toolchain.build_helper(&file.path)?,
            )))),
            Some(Implementation::Code(code)) => {
                let program = lang::compile(&problem.spec.unit(code)?)?;
                self.constants
                    .extend(program.integers.iter().chain(&program.rule_integers));
                self.constants.sort_unstable();
                self.constants.dedup();
                Some(Engine::Code(Executable::new(&program)?))
            }
        })
    }

    fn checked_build(&self) -> Result<&Runnable> {
        let build = || {
            let problem = self
                .problem
                .ok_or_else(|| Diagnostic::error("there is no solution to build"))?;
            let language = match self
                .toolchain
                .missing_tool(Language::Rust.file_name().as_ref())
            {
                Some(_) => Language::Cpp,
                None => Language::Rust,
            };
            let text = emit::overflow_checked(&problem.spec, language)?;
            let source = ProgramSource::Text {
                name: language.file_name(),
                text: &text,
            };
            Ok(self.toolchain.build(source, Profile::OverflowChecked)??)
        };
        self.checked_build
            .get_or_init(build)
            .as_ref()
            .map_err(Clone::clone)
    }
}
