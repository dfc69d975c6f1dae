//! Writes streams as one loop over a view's rows.

use std::sync::Arc;

use super::operator::{Operands, Operator};
use super::streams::{Reduction, Stream};
use super::view::{Frame, variable};
use crate::derive::term::{Binary, Routine, Term, TermNode};

pub struct Loop<'a> {
    frame: &'a Frame,
    /// What runs before the loop, for each row, and at the end of each row.
    before: Vec<String>,
    body: Vec<String>,
    after_row: Vec<String>,
    variables: Vec<(Arc<Stream>, String, Term)>,
    /// Whether the result is right only modulo the modulus; nothing once a remainder is misused.
    is_remainder: Option<bool>,
}

impl<'a> Loop<'a> {
    pub fn new(frame: &'a Frame) -> Self {
        Self {
            frame,
            before: frame.view.lines.clone(),
            body: Vec::new(),
            after_row: Vec::new(),
            variables: Vec::new(),
            is_remainder: Some(false),
        }
    }

    pub fn reduced(mut self, stream: &Arc<Stream>, reduction: Reduction) -> Term {
        let value = self.value(stream);
        self.note(
            &value,
            matches!(reduction.operator, None | Some(Binary::Add | Binary::Mul)),
        );
        let (text, is_condition) = (self.text(&value), value.is_condition());
        let is_counted = is_condition && reduction.operator == Some(Binary::Add);
        let skipping = match (reduction.operator, reduction.skips_first) {
            (Some(_), true) => Some("$i > 0".to_owned()),
            (None, false) => Some("$i == 0".to_owned()),
            _ => None,
        };
        let tests = Vec::from_iter(skipping.into_iter().chain(is_counted.then(|| text.clone())));
        let text = if is_counted { "1".to_owned() } else { text };
        if self.variables.is_empty()
            && let Some(term) = self.comprehension(reduction, &text, &tests, is_condition)
        {
            return term;
        }
        let number = if is_condition && !is_counted {
            format!("int({text})")
        } else {
            text
        };
        let extreme = |function: &str| {
            format!(
                "= {number} if $i == {} else {function}($best, {number})",
                u8::from(reduction.skips_first)
            )
        };
        let is_reduced = reduction.operator == Some(Binary::Mul) && self.frame.modulus.is_some();
        let (name, initial, update) = match reduction.operator {
            None if let Some((_, name, _)) = self
                .variables
                .last()
                .filter(|it| it.1 == number && self.after_row.is_empty() && tests.is_empty()) =>
            {
                return self.finish(Routine::expression(name), false);
            }
            None => (
                if tests.is_empty() { "$last" } else { "$first" },
                0,
                format!("= {number}"),
            ),
            Some(Binary::Add) => (
                if is_counted { "$count" } else { "$total" },
                0,
                format!("+= {number}"),
            ),
            Some(Binary::Max) => ("$best", 0, extreme("max")),
            Some(Binary::Min) => ("$best", 0, extreme("min")),
            Some(Binary::Xor) => ("$xor_sum", 0, format!("^= {number}")),
            Some(Binary::Gcd) => ("$common", 0, format!("= @gcd($common, {number})")),
            _ if is_reduced => (
                "$ways",
                1,
                format!(
                    "= {}",
                    self.text(&(variable("$ways") * value % variable("@MOD")))
                ),
            ),
            _ => ("$product", 1, format!("*= {number}")),
        };
        self.before.push(format!("{name} = {initial}"));
        self.body.push(match tests.is_empty() {
            true => format!("{name} {update}"),
            false => format!("if {}:\n        {name} {update}", tests.join(" and ")),
        });
        self.finish(
            Routine {
                is_reduced,
                ..Routine::expression(name)
            },
            false,
        )
    }

    /// A function of the library, on the lists of two streams' values.
    pub fn paired(mut self, function: &str, streams: [&Arc<Stream>; 2]) -> Term {
        let texts = streams.map(|stream| {
            let value = self.value(stream);
            self.note(&value, false);
            self.text(&value)
        });
        let is_plain = self.variables.is_empty();
        let mut lists = Vec::new();
        for (name, text) in ["$keys", "$wanted"]
            .into_iter()
            .zip(&texts)
            .take(1 + usize::from(texts[0] != texts[1]))
        {
            let source = &self.frame.view.source;
            if is_plain && *text == self.frame.view.pattern && !source.contains('(') {
                lists.push(source.clone());
                continue;
            } else if is_plain && *text == self.frame.view.pattern && source.starts_with("list(") {
                self.before.push(format!("{name} = {source}"));
            } else if is_plain {
                self.before
                    .push(format!("{name} = [{text} {}]", self.head(text)));
            } else {
                self.before.push(format!("{name}: list[int] = []"));
                self.body.push(format!("{name}.append({text})"));
            }
            lists.push(name.to_owned());
        }
        self.finish(
            Routine::expression(format!(
                "@{function}({}, {})",
                lists[0],
                lists[lists.len() - 1]
            )),
            is_plain,
        )
    }

    fn comprehension(
        &self,
        reduction: Reduction,
        text: &str,
        tests: &[String],
        is_condition: bool,
    ) -> Option<Term> {
        let only = if tests.is_empty() {
            String::new()
        } else {
            format!(" if {}", tests.join(" and "))
        };
        let view = &self.frame.view;
        let is_plain = text == view.pattern && tests.is_empty();
        let items = match is_plain {
            true => view.source.clone(),
            false => format!("{text} {}{only}", self.head(&format!("{text}{only}"))),
        };
        let may_be_empty = reduction.skips_first || view.may_be_empty;
        let extreme = |function: &str| match (may_be_empty, is_plain) {
            (false, _) => format!("{function}({items})"),
            (true, true) => format!("{function}({items}, default=0)"),
            (true, false) => format!("{function}(({items}), default=0)"),
        };
        let routine = match reduction.operator? {
            Binary::Add
                if text == "1"
                    && tests.is_empty()
                    && view.source.ends_with(')')
                    && view.source.starts_with('@') =>
            {
                Routine::expression(format!("len(list({}))", view.source))
            }
            Binary::Add => Routine::expression(format!("sum({items})")),
            Binary::Max if is_condition => Routine {
                is_condition,
                ..Routine::expression(format!("any({items})"))
            },
            Binary::Min if is_condition => Routine {
                is_condition,
                ..Routine::expression(format!("all({items})"))
            },
            Binary::Max => Routine::expression(extreme("max")),
            Binary::Min => Routine::expression(extreme("min")),
            _ => return None,
        };
        Some(self.finish(routine, true))
    }

    /// `for … in …`, with the row's place if this code reads it.
    fn head(&self, code: &str) -> String {
        let view = &self.frame.view;
        let mut words = code.split(|c: char| !c.is_alphanumeric() && !matches!(c, '_' | '$'));
        match (words.any(|word| word == "$i"), view.pattern.contains(',')) {
            (false, _) => format!("for {} in {}", view.pattern, view.source),
            (true, false) => format!("for $i, {} in enumerate({})", view.pattern, view.source),
            (true, true) => format!("for $i, ({}) in enumerate({})", view.pattern, view.source),
        }
    }

    fn finish(&self, routine: Routine, is_comprehension: bool) -> Term {
        let mut lines = self.before.clone();
        if !is_comprehension {
            let rows = Vec::from_iter(
                self.body
                    .iter()
                    .chain(self.after_row.iter().rev())
                    .map(String::as_str),
            )
            .join("\n    ");
            lines.push(format!("{}:\n    {rows}", self.head(&rows)));
        }
        self.frame
            .term(Routine { lines, ..routine }, self.is_remainder)
    }

    /// Says whether a value that is used is a remainder.
    fn note(&mut self, value: &Term, allows_remainder: bool) -> bool {
        let is_remainder = self
            .frame
            .holds_remainder(value)
            .filter(|&it| allows_remainder || !it);
        self.is_remainder = self
            .is_remainder
            .zip(is_remainder)
            .map(|(before, now)| before || now);
        is_remainder == Some(true)
    }

    fn text(&self, term: &Term) -> String {
        self.frame.text(term)
    }

    fn value(&mut self, stream: &Arc<Stream>) -> Term {
        if let Some((.., term)) = self.variables.iter().find(|it| Arc::ptr_eq(&it.0, stream)) {
            return term.clone();
        }
        match &**stream {
            Stream::Column(at) => {
                let column = &self.frame.view.columns[*at];
                self.before.extend(
                    column
                        .line
                        .clone()
                        .filter(|line| !self.before.contains(line)),
                );
                column.term.clone()
            }
            Stream::Applied(operator, operands) => {
                let [first, second] = operands.each_ref().map(|it| self.value(it));
                self.applied(stream, operator, first, second)
            }
        }
    }

    fn applied(
        &mut self,
        stream: &Arc<Stream>,
        operator: &Operator,
        first: Term,
        second: Term,
    ) -> Term {
        let name = match self
            .variables
            .iter()
            .filter(|it| it.1.starts_with(&format!("${}", operator.name)))
            .count()
        {
            0 => format!("${}", operator.name),
            count => format!("${}_{}", operator.name, count + 1),
        };
        let older = format!("{name}_before");
        let (last, earlier) = (variable(&name), variable(&older));
        let operands = Operands {
            first,
            second,
            last: last.clone(),
            earlier: earlier.clone(),
            place: variable("$i"),
        };
        let mut result = (operator.term)(&operands);
        let is_wrapped = operator.multiplies() && self.frame.modulus.is_some();
        let is_remainder = self.note(&result, true) || is_wrapped;
        if is_wrapped {
            result = result % variable("@MOD");
        }
        if operator.name.is_empty() {
            return result;
        }
        let looks_back = result.parts().contains(&&earlier);
        let names = if looks_back {
            format!("{older} = {name}")
        } else {
            name.clone()
        };
        self.before.push(format!("{names} = {}", operator.initial));
        let added = |term: &Term| match term.node() {
            TermNode::Binary(Binary::Add, left, right) if *left == last => {
                Some(format!("{name} += {}", self.text(right)))
            }
            _ => None,
        };
        let line = match result.node() {
            _ if looks_back => format!("{older}, {name} = {name}, {}", self.text(&result)),
            TermNode::If(condition, yes, no)
                if *no == last
                    && let Some(line) = added(yes) =>
            {
                format!("if {}:\n        {line}", self.text(condition))
            }
            _ => added(&result).unwrap_or_else(|| format!("{name} = {}", self.text(&result))),
        };
        if operator.is_delayed() {
            &mut self.after_row
        } else {
            &mut self.body
        }
        .push(line);
        let value = if is_remainder {
            Routine::reduced(&name).of([])
        } else {
            last
        };
        self.variables.push((stream.clone(), name, value.clone()));
        value
    }
}
