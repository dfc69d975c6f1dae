//! A program under test, as a spec for `ojgen` and as text for CPython.

use serde::Serialize;

use crate::support::Folder;

pub const ID: &str = "subject";

#[derive(Clone, Default, Serialize)]
pub struct Program {
    pub rules: String,
    pub misere: bool,
    /// Whether the spec says `integers = "64"`.
    pub has_word_integers: bool,
    pub setup: String,
    pub code: String,
}

/// The input of one case. `which` chooses among programs that share a spec.
#[derive(Clone, Copy, Serialize)]
pub struct Case {
    pub n: i64,
    pub which: usize,
}

/// The last case repeats the first, to show what is wrongly kept from one to the next.
pub fn cases(which: usize) -> [Case; 3] {
    [3, 4, 3].map(|n| Case { n, which })
}

pub fn input(cases: &[Case]) -> String {
    let lines = cases
        .iter()
        .map(|case| format!("{} {}\n", case.n, case.which));
    format!("{}\n{}", cases.len(), lines.collect::<String>())
}

impl Program {
    /// Text is `code`, unless a line such as `# [setup]` or `# [misere rules]` says otherwise.
    pub fn parse(text: &str) -> Self {
        let mut program = Self {
            misere: text.contains("# [misere rules]"),
            ..Self::default()
        };
        let mut section = &mut program.code;
        for line in text.split_inclusive('\n') {
            match line.trim_end() {
                "# [rules]" | "# [misere rules]" => section = &mut program.rules,
                "# [setup]" => section = &mut program.setup,
                "# [code]" => section = &mut program.code,
                _ => section.push_str(line),
            }
        }
        program
    }

    pub fn spec(&self) -> String {
        let Self {
            rules, setup, code, ..
        } = self;
        let mut spec = "[input]\nformat = 'cases 1..9; n: int, which: int'\n".to_owned();
        if !rules.is_empty() {
            let play = if self.misere { "misere" } else { "normal" };
            spec += &format!("[game]\nplay = '{play}'\nrules = '''\n{rules}'''\n");
        }
        spec += "[solution]\n";
        if self.has_word_integers {
            spec += "integers = '64'\n";
        }
        spec + &format!("setup = '''\n{setup}'''\ncode = '''\n{code}'''\n")
    }

    pub fn archive(&self) -> Folder {
        Folder::with_spec(ID, &self.spec())
    }
}
