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
    /// By this name the wrappers tell what the program's end means, as `judge` does.
    pub name: &'static str,
    pub arguments: [Argument; 3],
    pub output_on_stdin: bool,
}

impl CallingConvention {
    pub fn new(protocol: Protocol, is_interactor: bool) -> Self {
        use Argument::{Answer, Feedback, Input, Output};
        let (name, arguments) = match protocol {
            Protocol::Kattis => ("kattis", [Input, Answer, Feedback]),
            Protocol::Hustoj if !is_interactor => ("hustoj", [Input, Answer, Output]),
            Protocol::Hydro => ("hydro", [Input, Output, Answer]),
            // A problem with one of Lemon's checkers is refused before it gets here.
            Protocol::Testlib | Protocol::Hustoj | Protocol::Lemon => {
                ("testlib", [Input, Output, Answer])
            }
        };
        Self {
            name,
            arguments,
            output_on_stdin: protocol == Protocol::Kattis && !is_interactor,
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
