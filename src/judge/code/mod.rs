//! A checker or an interactor that is code in the spec.
//!
//! It becomes a Python program that is called as testlib's are. A checker first runs in the
//! interpreter, which is far quicker to start but may only accept: every other ruling is Python's.

use std::sync::OnceLock;

use super::jury::JuryRole;
use crate::diagnostic::Snippet;
use crate::input::{Format, Layout, PYTHON_SCANNER};
use crate::interp::{Budget, Executable};
use crate::lang::{self, Type, Unit, Value};

const TOKENS: &str = include_str!("tokens.py");
const MAIN: &str = include_str!("main.py");
/// The names that the code is given, beside the input's.
pub const GIVEN_NAMES: [&str; 3] = ["output", "answer", "score"];
/// For the interpreter, a file is a case that starts it, its own cases, and one that ends it.
const STEPS: &str = "\
if _step == 0:
    output.start(_output)
    answer.start(_answer)
    return
if _step == 2:
    output.finish()
    assert all(_share == 1 for _share in _scores)
    return
";
const BUDGET: Budget = Budget {
    steps: 500_000_000,
    bytes: 1 << 29,
};

pub struct JuryCode {
    pub role: JuryRole,
    pub setup: Option<Snippet>,
    pub code: Snippet,
    format: Format,
    interpreted: OnceLock<Option<Executable>>,
}

impl std::fmt::Debug for JuryCode {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.program())
    }
}

impl PartialEq for JuryCode {
    fn eq(&self, other: &Self) -> bool {
        self.program() == other.program()
    }
}

impl JuryCode {
    pub fn new(role: JuryRole, format: Format, setup: Option<Snippet>, code: Snippet) -> Self {
        Self {
            role,
            setup,
            code,
            format,
            interpreted: OnceLock::new(),
        }
    }

    pub fn file_name(&self) -> &'static str {
        match self.role {
            JuryRole::Checker => "checker.py",
            JuryRole::Interactor => "interactor.py",
        }
    }

    pub fn reads_answer(&self) -> bool {
        self.setup
            .iter()
            .chain([&self.code])
            .any(|it| lang::reads_name(it, "answer"))
    }

    /// One file of Python 3.8 that needs nothing else.
    pub fn program(&self) -> String {
        let placed =
            |code: &Snippet| format!("({}, {})", literal(code.text()), code.place(0..0).line());
        let (reader, names) = (self.format.reader(), self.format.names());
        format!(
            "#!/usr/bin/env python3\n\
             # Written by ojgen from a spec, whose own code is at the end.\n\
             # Call it with INPUT OUTPUT ANSWER. It exits with 0 to accept, 1 to reject, and 3 if it fails itself.\n\
             {PYTHON_SCANNER}\n\n{MAIN}\n\n{TOKENS}\n\n\
             READING = ({}, \"{:?}\", {:?})\nSETUP = {}\nCODE = {}\n\
             judge(globals(), {}, READING, \"problem.toml\", SETUP, CODE)\n",
            literal(&reader.code),
            reader.repeat,
            Vec::from_iter(names.iter().map(|it| &it.0)),
            self.setup.as_ref().map_or("(\"\", 1)".to_owned(), placed),
            placed(&self.code),
            Value::Bool(self.role == JuryRole::Interactor),
        )
    }

    /// The end of such a [`Self::program`], which holds the spec's own code.
    pub fn authors_part(program: &str) -> Option<&str> {
        let (before, own) = program.split_once("\nSETUP = ")?;
        before.contains(MAIN).then_some(own)
    }

    /// False also if the interpreter cannot tell.
    pub(super) fn surely_accepts(&self, input: &[u8], output: &[u8], answer: &[u8]) -> bool {
        let run = || {
            let executable = self.interpreted.get_or_init(|| self.compile()).as_ref()?;
            let text = |it: &[u8]| {
                it.is_ascii()
                    .then(|| String::from_utf8_lossy(it).into_owned())
            };
            let texts = [text(output)?, text(answer)?];
            let cases = self
                .format
                .read(input, "the input", Layout::Lenient)
                .ok()?
                .cases;
            let first = (0, cases.first()?, texts);
            let middle = cases.iter().map(|case| (1, case, Default::default()));
            let steps =
                [first]
                    .into_iter()
                    .chain(middle)
                    .chain([(2, cases.last()?, Default::default())]);
            let outcome = executable.with_machine(BUDGET, |machine| {
                machine.begin_file(&mut Vec::new());
                steps
                    .enumerate()
                    .try_for_each(|(number, (step, case, texts))| {
                        let own = [step, cases.len() as i64]
                            .map(Value::Int)
                            .into_iter()
                            .chain(texts.map(Value::Str));
                        let values = Vec::from_iter(case.iter().cloned().chain(own));
                        machine.run_case(number, &values, BUDGET, &mut Vec::new())
                    })
            });
            outcome.ok()
        };
        run().is_some()
    }

    fn compile(&self) -> Option<Executable> {
        let own = [
            ("_step", Type::Int),
            ("cases", Type::Int),
            ("_output", Type::Str),
            ("_answer", Type::Str),
        ];
        let mut names = self.format.names();
        names.extend(own.map(|(name, ty)| (name.to_owned(), ty)));
        let setup = [TOKENS, self.setup.as_ref().map_or("", Snippet::text)].concat();
        let unit = Unit {
            setup: Some(Snippet::standalone("setup", &setup)),
            ..Unit::new(
                names,
                Snippet::standalone("code", &[STEPS, self.code.text()].concat()),
            )
        };
        Executable::new(&lang::compile(&unit).ok()?).ok()
    }
}

/// As a Python literal, which keeps its lines where it can.
fn literal(text: &str) -> String {
    let is_plain = |c: char| !c.is_control() || c == '\n' || c == '\t';
    match text.ends_with('\n') && !text.contains("'''") && text.chars().all(is_plain) {
        true => format!("r'''{text}'''"),
        false => serde_json::Value::from(text).to_string(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_interpreter_accepts_without_python_and_never_rules_otherwise() {
        let snippet = |text| Snippet::standalone("code", text);
        let format = Format::parse(&snippet("cases 1..2; n: 1..9")).unwrap();
        let code = "assert output.take('-') or sum(output.ints(2, 0, n)) == answer.int()\nscore(output.float())\noutput.line()\n";
        let checker = JuryCode::new(JuryRole::Checker, format, None, snippet(code));
        let accepts =
            |output: &str| checker.surely_accepts(b"2\n3\n4\n", output.as_bytes(), b"5\n");
        assert!(accepts("- 1 x\n1 4 1.0 y\n"));
        for wrong in [
            "- 1 x\n0 5 1 y\n",
            "- 1 x\n1 4 0.5 y\n",
            "- 1 x\n1 4 1 y\nz\n",
            "- 1 x\n",
        ] {
            assert!(!accepts(wrong), "{wrong}");
        }
        assert!(accepts("2 3 1 x\n- 1 y"));
    }
}
