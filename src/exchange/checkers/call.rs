//! How each protocol calls a checker or an interactor, for the wrappers that translate them.

use crate::judge::Protocol;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Argument {
    Input,
    /// What the solution printed; for an interactor, the file that it writes for the checker.
    Output,
    Answer,
    Feedback,
}

pub struct CallingConvention {
    pub arguments: [Argument; 3],
    pub output_on_stdin: bool,
    pub accepts: u8,
    /// Any other exit is the program's own failure; if this is empty, none is.
    pub rejects: &'static [u8],
    /// A line of standard error that begins with one of these rejects, whatever the exit.
    pub objections: &'static [&'static str],
}

impl CallingConvention {
    pub fn new(protocol: Protocol, is_interactor: bool) -> Self {
        use Argument::{Answer, Feedback, Input, Output};
        match protocol {
            Protocol::Kattis => Self {
                arguments: [Input, Answer, Feedback],
                output_on_stdin: !is_interactor,
                accepts: 42,
                rejects: &[43],
                objections: &[],
            },
            Protocol::Hustoj if !is_interactor => Self {
                arguments: [Input, Answer, Output],
                output_on_stdin: false,
                accepts: 0,
                rejects: &[],
                objections: &["partially correct"],
            },
            Protocol::Testlib | Protocol::Hustoj | Protocol::Hydro | Protocol::Lemon => Self {
                arguments: [Input, Output, Answer],
                output_on_stdin: false,
                accepts: 0,
                rejects: &[1, 2, 4, 7, 8],
                objections: &["partially correct", "wrong answer", "wrong output format"],
            },
        }
    }

    /// Its index in `argv`, or 0 if it is not given.
    pub fn position(&self, argument: Argument) -> usize {
        let found = self.arguments.iter().position(|it| *it == argument);
        found.map_or(0, |index| index + 1)
    }
}

impl Argument {
    /// The name of the variable that holds it in every wrapper.
    pub fn variable(self) -> &'static str {
        match self {
            Self::Input => "input",
            Self::Output => "output",
            Self::Answer => "answer",
            Self::Feedback => "feedback",
        }
    }
}
