//! Inputs that are known to be valid, and the programs that make and vet them.

use crate::diagnostic::{Diagnostic, Result};
use crate::files;
use crate::input::{Format, Input, Layout, Trace};
use crate::judge::{Data, Judge, Judgement, Limits, OutputRules, Verdict};
use crate::spec::Spec;
use crate::toolchain::Runnable;

use super::Tools;
use super::reach::Weight;

/// How many generated inputs in a row a validator program may turn down.
pub const ATTEMPTS: u64 = 300;
pub const STATE_CONDITIONS: &str =
    "state its conditions with `require` in the format, or name an `[input] generator`";
/// Kattis's validators accept with this exit code, as testlib's do with 0.
const KATTIS_VALID: i32 = 42;
/// Python's errors that no input causes.
const BROKEN: [&str; 3] = [
    "\nImportError: ",
    "\nModuleNotFoundError: ",
    "\nNameError: ",
];
const QUOTED_BYTES: usize = 400;
const QUOTED_LINES: usize = 12;

/// One input file.
#[derive(Clone, Debug)]
pub struct Question {
    pub text: Vec<u8>,
    /// Its values, where a format is known.
    pub input: Option<Input>,
    /// The choices of the steered generator that printed it.
    pub trace: Option<Trace>,
}

impl Question {
    pub fn written(format: &Format, input: Input) -> Self {
        Self {
            text: format.write(&input),
            input: Some(input),
            trace: None,
        }
    }

    pub fn case_count(&self) -> usize {
        self.input.as_ref().map_or(1, |input| input.cases.len())
    }

    /// That of its heaviest cases, or else of its text.
    pub fn weight(&self) -> Weight {
        let cases = self.input.iter().flat_map(|input| &input.cases);
        let heaviest = cases.map(|case| Weight::of_case(case)).reduce(Weight::join);
        heaviest.unwrap_or_else(|| Weight::of_text(&self.text))
    }

    pub fn data(&self) -> Data<'_> {
        Data::Bytes(&self.text)
    }

    /// Its beginning, as a note for a diagnostic.
    pub fn quoted(&self) -> String {
        let start = String::from_utf8_lossy(&self.text[..self.text.len().min(QUOTED_BYTES)]);
        let lines: Vec<&str> = start.lines().take(QUOTED_LINES).collect();
        let quoted = lines.join("\n");
        match self.text.trim_ascii_end().len() > quoted.len() {
            true => format!(
                "the input, of {} bytes, begins:\n{quoted} …",
                self.text.len()
            ),
            false => format!("the input is:\n{quoted}"),
        }
    }
}

/// Holds inputs to a format, to a validator program, or to both.
pub struct Validator {
    format: Option<Format>,
    program: Option<Runnable>,
    /// The one exit code with which the program accepts, if the spec says so.
    valid_exit: Option<i32>,
    runner: Judge,
}

impl Validator {
    pub fn new(spec: &Spec, tools: Tools) -> Result<Self> {
        let program = spec
            .validator
            .as_ref()
            .map(|program| tools.toolchain.build_helper(&program.path));
        Ok(Self {
            program: program.transpose()?,
            valid_exit: spec.validator_exit.map(i32::from),
            ..Self::of_format(spec.format.clone(), tools)?
        })
    }

    pub fn of_format(format: Option<Format>, tools: Tools) -> Result<Self> {
        let rules = OutputRules::default();
        Ok(Self {
            format,
            program: None,
            valid_exit: None,
            runner: Judge::new(tools.toolchain, Limits::HELPER, &rules, tools.isolation)?,
        })
    }

    pub fn with_format(self, format: Option<Format>) -> Self {
        Self { format, ..self }
    }

    /// The format that inputs are held to, which a draft is not.
    pub fn format(&self) -> Option<&Format> {
        self.format.as_ref().filter(|format| !format.is_draft())
    }

    pub fn program(&self) -> Option<&Runnable> {
        self.program.as_ref()
    }

    /// The inner error says why the input is invalid; the outer, that this could not be found out.
    pub fn examine(&self, text: Vec<u8>, name: &str, layout: Layout) -> Result<Result<Question>> {
        let input = match &self.format {
            Some(draft) if draft.is_draft() => draft.read_unchecked(&text, name).ok().map(Ok),
            format => format
                .as_ref()
                .map(|format| format.read(&text, name, layout)),
        };
        let question = match input.transpose() {
            Ok(input) => Question {
                text,
                input,
                trace: None,
            },
            Err(invalid) => return Ok(Err(invalid)),
        };
        Ok(self.objection(&question, name)?.map_or(Ok(question), Err))
    }

    /// Whether the validator program, if there is one, takes an input that fits the format.
    pub fn admits(&self, question: &Question) -> Result<bool> {
        Ok(self.objection(question, "an input")?.is_none())
    }

    /// The first of the drawn inputs that the validator program takes, and the attempt that gave it.
    pub fn first_admitted(
        &self,
        format: &Format,
        attempts: u64,
        draw: impl Fn(u64) -> Result<Input>,
    ) -> Result<(Question, u64)> {
        let mut attempt = 0;
        loop {
            let question = Question::written(format, draw(attempt)?);
            match self.objection(&question, "a generated input")? {
                None => return Ok((question, attempt)),
                Some(_) if attempt + 1 < attempts => attempt += 1,
                Some(objection) => {
                    return Err(objection
                        .note(question.quoted())
                        .note(format!(
                            "the validator rejects {attempts} generated inputs in a row"
                        ))
                        .hint(STATE_CONDITIONS));
                }
            }
        }
    }

    fn objection(&self, question: &Question, name: &str) -> Result<Option<Diagnostic>> {
        let Some(program) = &self.program else {
            return Ok(None);
        };
        let run = self.runner.capture(program, &[], question.data())?;
        let is_valid = |code| {
            self.valid_exit
                .map_or([0, KATTIS_VALID].contains(&code), |it| it == code)
        };
        match (run.verdict, run.exit_code) {
            (Verdict::Accepted | Verdict::RuntimeError, Some(code)) if is_valid(code) => Ok(None),
            (Verdict::Accepted, _) => {
                let rejected = Diagnostic::error(format!("{} rejects {name}", program.name));
                Ok(Some(with_stderr(
                    rejected.note("it exits with 0, which is not its `validator_exit`"),
                    &run,
                )))
            }
            // A failed `assert` is how many validators reject, so a signal counts as well.
            (Verdict::RuntimeError, _) if !BROKEN.iter().any(|sign| run.stderr.contains(sign)) => {
                let rejected = Diagnostic::error(format!("{} rejects {name}", program.name));
                Ok(Some(with_stderr(rejected.note(&run.reason), &run)))
            }
            _ => Err(helper_failed("validator", program, &run)),
        }
    }
}

/// What a generator program prints for these arguments; it is blamed if that is not a valid input.
pub fn generated_input(
    generator: &Runnable,
    args: &[&str],
    validator: &Validator,
) -> Result<Question> {
    let called = format!("{} {}", generator.name, args.join(" "));
    let mut run = validator
        .runner
        .capture(generator, args, Data::Bytes(b""))?;
    if !run.verdict.is_accepted() {
        return Err(
            helper_failed("generator", generator, &run).note(format!("it was run as `{called}`"))
        );
    }
    let text = files::clean_data(std::mem::take(&mut run.output));
    let examined =
        validator.examine(text, &format!("the output of `{called}`"), Layout::Lenient)?;
    examined.map_err(|invalid| {
        invalid.note(format!(
            "the generator {} made an invalid input",
            generator.name
        ))
    })
}

/// Blames a program of the judge's side.
pub(super) fn helper_failed(role: &str, program: &Runnable, run: &Judgement) -> Diagnostic {
    let message = format!("the {role} {} failed: {}", program.name, run.reason);
    let advice = run.hint.iter().filter(|hint| hint.contains("sandbox"));
    advice
        .fold(
            with_stderr(Diagnostic::error(message), run),
            Diagnostic::note,
        )
        .hint(format!("fix the {role}; no other program is to blame"))
}

fn with_stderr(diagnostic: Diagnostic, run: &Judgement) -> Diagnostic {
    match run.stderr.trim_end() {
        "" => diagnostic,
        stderr => diagnostic.note(format!("its standard error ends:\n{stderr}")),
    }
}
