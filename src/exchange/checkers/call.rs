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
            },
            Protocol::Hustoj if !is_interactor => Self {
                arguments: [Input, Answer, Output],
                output_on_stdin: false,
                accepts: 0,
                rejects: &[],
            },
            Protocol::Testlib | Protocol::Hustoj | Protocol::Hydro | Protocol::Lemon => Self {
                arguments: [Input, Output, Answer],
                output_on_stdin: false,
                accepts: 0,
                rejects: &[1, 2, 4, 7, 8],
            },
        }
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
