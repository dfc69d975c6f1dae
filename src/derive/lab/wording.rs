//! Separates an answer from the text around it, and puts that text back in code.

use crate::derive::subject::CASE_NUMBER;
use crate::derive::term::{Printer, Term, TermNode, quoted, whole_number};

/// Among numbers, an answer that is a word is this less its place among all outputs.
const FIRST_WORD: i64 = -(1 << 62);

/// More different outputs than this are not a choice among words.
const MAX_WORDS: usize = 8;
/// A choice that is longer than this is spread over an `if` statement.
const MAX_CHOICE_WIDTH: usize = 90;

#[derive(Clone)]
pub enum Wording {
    /// An answer is the place of its output among all outputs.
    Words,
    /// An integer between two texts, or in its place a word such as `Impossible`.
    Number(AnswerText),
    /// Anything else, for which no formula is sought.
    Free,
}

/// The text around an answer, with [`CASE_NUMBER`] for the case's number.
#[derive(Clone, Default, PartialEq)]
pub struct AnswerText {
    before: String,
    after: String,
}

impl Wording {
    pub fn of(outputs: &[&str]) -> Self {
        let frame = outputs
            .iter()
            .take(2)
            .find_map(|it| AnswerText::around_number(it));
        let is_numeric = |frame: &AnswerText| {
            let mut others = outputs
                .iter()
                .filter(|output| frame.number(output).is_none());
            let is_lone_word = |word: &&str| outputs.len() > 3 && frame.inside(word).is_some();
            others.next().is_none_or(is_lone_word) && others.next().is_none()
        };
        match frame {
            _ if !outputs.iter().all(|output| output.ends_with('\n')) => Self::Free,
            Some(frame) if is_numeric(&frame) => Self::Number(frame),
            _ if outputs.len() <= MAX_WORDS => Self::Words,
            _ => Self::Free,
        }
    }

    pub fn answer(&self, place: usize, output: &str) -> Option<i64> {
        match self {
            Self::Words => Some(place as i64),
            Self::Number(frame) => {
                let word = || {
                    frame
                        .inside(output)
                        .and(FIRST_WORD.checked_sub_unsigned(place as u64))
                };
                frame.number(output).or_else(word)
            }
            Self::Free => None,
        }
    }

    /// Whether an answer among numbers stands for a word.
    pub fn is_word(answer: i64) -> bool {
        (FIRST_WORD - (1 << 32)..=FIRST_WORD).contains(&answer)
    }

    /// What tells each output from the others.
    pub fn cores(&self, outputs: &[&str]) -> Vec<String> {
        let frame = self.frame(outputs);
        outputs
            .iter()
            .map(|output| frame.inside(output).unwrap_or(output).to_owned())
            .collect()
    }

    fn frame(&self, outputs: &[&str]) -> AnswerText {
        match self {
            Self::Number(frame) => frame.clone(),
            Self::Words | Self::Free => AnswerText::around_words(outputs),
        }
    }

    /// The statements that print `answer`.
    pub fn print(&self, printer: &mut Printer, answer: &Term, outputs: &[&str]) -> Vec<String> {
        let frame = self.frame(outputs);
        let mut writer = AnswerWriter {
            printer,
            words: self
                .cores(outputs)
                .iter()
                .map(|word| quoted(word))
                .collect(),
            is_numeric: !matches!(self, Self::Words),
            variable: None,
        };
        if frame.before.is_empty() && frame.after == "\n" {
            return writer.statements(answer);
        }
        let variable = writer.printer.fresh("answer");
        let text = format!(
            "{}{{{variable}}}{}",
            template(&frame.before),
            template(frame.after.strip_suffix('\n').unwrap_or_default())
        );
        writer.variable = Some(variable);
        [
            writer.statements(answer),
            vec![format!("print(f{})", quoted(&text))],
        ]
        .concat()
    }
}

fn template(text: &str) -> String {
    text.replace('{', "{{")
        .replace('}', "}}")
        .replace(&CASE_NUMBER.to_string(), "{case}")
}

impl AnswerText {
    /// Around the last integer that is not the case's number.
    fn around_number(output: &str) -> Option<Self> {
        let number = CASE_NUMBER.to_string();
        let hidden = output.replace(&number, &"#".repeat(number.len()));
        let end = hidden.rfind(|c: char| c.is_ascii_digit())? + 1;
        let before = hidden[..end].trim_end_matches(|c: char| c.is_ascii_digit());
        let start = before.strip_suffix('-').unwrap_or(before).len();
        Some(Self {
            before: output[..start].to_owned(),
            after: output[end..].to_owned(),
        })
    }

    /// Words stay whole, unless the case's number stands before them.
    fn around_words(outputs: &[&str]) -> Self {
        let first = outputs.first().copied().unwrap_or_default();
        let is_shared = |end: &usize| {
            outputs
                .iter()
                .all(|output| output.starts_with(&first[..*end]))
        };
        let breaks = first
            .match_indices([' ', '\n'])
            .map(|found| found.0 + 1)
            .filter(|&end| end < first.len());
        let before = &first[..breaks.take_while(is_shared).last().unwrap_or(0)];
        let before = if before.contains(&CASE_NUMBER.to_string()) {
            before
        } else {
            ""
        };
        Self {
            before: before.to_owned(),
            after: "\n".to_owned(),
        }
    }

    fn inside<'a>(&self, output: &'a str) -> Option<&'a str> {
        output.strip_prefix(&self.before)?.strip_suffix(&self.after)
    }

    fn number(&self, output: &str) -> Option<i64> {
        whole_number(self.inside(output)?)
    }
}

struct AnswerWriter<'a, 'p> {
    printer: &'a mut Printer<'p>,
    /// The literal for each output.
    words: Vec<String>,
    is_numeric: bool,
    /// Where the answer goes; without one it is printed.
    variable: Option<String>,
}

impl AnswerWriter<'_, '_> {
    fn statements(&mut self, answer: &Term) -> Vec<String> {
        let value = self.value(answer);
        // A choice within a choice reads better as a statement, as does a word among numbers.
        let is_choice = |term: &Term| match term.node() {
            TermNode::Int(answer) => self.is_numeric && Wording::is_word(*answer),
            node => matches!(node, TermNode::If(..)) || !self.is_numeric,
        };
        match answer.node() {
            TermNode::If(condition, yes, no)
                if is_choice(yes) || is_choice(no) || value.len() > MAX_CHOICE_WIDTH =>
            {
                let indented =
                    |lines: Vec<String>| lines.into_iter().map(|line| format!("    {line}"));
                let mut lines = vec![format!("if {}:", self.printer.condition(condition))];
                lines.extend(indented(self.statements(yes)));
                match self.statements(no) {
                    mut rest if rest.len() > 1 => {
                        rest[0].insert_str(0, "el");
                        lines.extend(rest);
                    }
                    rest => lines.extend(["else:".to_owned()].into_iter().chain(indented(rest))),
                }
                lines
            }
            _ => vec![
                self.variable
                    .as_ref()
                    .map_or(format!("print({value})"), |name| {
                        format!("{name} = {value}")
                    }),
            ],
        }
    }

    fn value(&mut self, answer: &Term) -> String {
        let words = self.words.clone();
        match answer.node() {
            TermNode::Int(word) if self.is_numeric && Wording::is_word(*word) => {
                let place = (FIRST_WORD - word) as usize;
                words.get(place).cloned().unwrap_or(word.to_string())
            }
            _ if self.is_numeric => self.printer.number(answer),
            TermNode::Int(place) if (0..words.len() as i64).contains(place) => {
                words[*place as usize].clone()
            }
            TermNode::If(condition, yes, no) => {
                format!(
                    "{} if {} else {}",
                    self.value(yes),
                    self.printer.condition(condition),
                    self.value(no)
                )
            }
            _ if words.len() == 2 => self.value(&answer.clone().among(vec![1]).choose(1, 0)),
            _ => format!(
                "[{}][{}]",
                words.join(", "),
                self.printer.expression(answer)
            ),
        }
    }
}
