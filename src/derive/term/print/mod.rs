//! Writes terms as code that a person would be content to have written.

mod folds;
mod routines;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::library::Library;
use super::{Binary, Helper, HelperAccess, Term, TermNode, Unary};

/// The two parts of a `[solution]`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct SolutionText {
    pub setup: String,
    pub code: String,
}

/// How tightly an expression holds together, loosest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Level {
    Conditional,
    Or,
    And,
    Comparison,
    Bits,
    Sum,
    Product,
    Negative,
    Atom,
}

type Printed = (String, Level);

pub struct Printer<'a> {
    inputs: &'a [String],
    strings: &'a [usize],
    taken: BTreeSet<String>,
    pub is_game: bool,
    /// It is written as the library's `MOD`.
    pub modulus: Option<i64>,
    /// Absent where the text is for a routine, which names the library in its own way.
    library: Option<Library>,
    /// The variables that routines share, since each is done with them before the next begins.
    scratch: BTreeMap<String, String>,
    definitions: Vec<String>,
    lines: Vec<String>,
    helpers: Vec<(Arc<Helper>, String)>,
    /// Terms that have a name already: variables, and the bodies of functions.
    names: Vec<(Term, String)>,
    /// The terms that the formula uses more than once.
    repeated: Vec<Term>,
    item: String,
    place: String,
}

impl<'a> Printer<'a> {
    /// `strings` are the inputs that are strings; `taken` are names to keep clear of.
    pub fn new(
        formula: &Term,
        inputs: &'a [String],
        strings: &'a [usize],
        taken: &BTreeSet<String>,
    ) -> Self {
        let parts = formula.parts();
        let is_repeated = |part: &Term| parts.iter().filter(|other| **other == part).count() > 1;
        Self {
            inputs,
            strings,
            taken: taken.iter().chain(inputs).cloned().collect(),
            is_game: false,
            modulus: None,
            library: Some(Library::default()),
            scratch: BTreeMap::new(),
            definitions: Vec::new(),
            lines: Vec::new(),
            helpers: Vec::new(),
            names: Vec::new(),
            repeated: parts
                .iter()
                .copied()
                .filter(|part| is_repeated(part))
                .cloned()
                .collect(),
            item: String::new(),
            place: String::new(),
        }
    }

    /// A name that nothing else has.
    pub fn fresh(&mut self, wanted: &str) -> String {
        fresh(&mut self.taken, wanted)
    }

    /// An expression whose value is an `int`, never a `bool`.
    pub fn number(&mut self, term: &Term) -> String {
        match self.expression(term) {
            text if term.is_condition() => format!("int({text})"),
            text => text,
        }
    }

    pub fn expression(&mut self, term: &Term) -> String {
        self.text(term).0
    }

    /// An expression that can stand between `if` and `else`.
    pub fn condition(&mut self, term: &Term) -> String {
        self.operand(term, Level::Or)
    }

    /// The code, which ends with these lines.
    pub fn finish(mut self, last_lines: Vec<String>) -> SolutionText {
        if let Some((library, modulus)) = self.library.as_mut().zip(self.modulus) {
            library.raise("MOD", modulus);
        }
        let library = self.library.iter().flat_map(Library::text);
        self.definitions.splice(0..0, library);
        self.lines.extend(last_lines);
        let ended = |text: String| if text.is_empty() { text } else { text + "\n" };
        SolutionText {
            setup: ended(self.definitions.join("\n\n")),
            code: ended(self.lines.join("\n")),
        }
    }

    fn operand(&mut self, term: &Term, least: Level) -> String {
        match self.text(term) {
            (text, level) if level < least => format!("({text})"),
            (text, _) => text,
        }
    }

    fn text(&mut self, term: &Term) -> Printed {
        let atom = |text| (text, Level::Atom);
        match term.node() {
            TermNode::Int(value) if *value < 0 => (value.to_string(), Level::Negative),
            TermNode::Int(value) if Some(*value) == self.modulus => atom(self.library("MOD")),
            TermNode::Int(value) => atom(value.to_string()),
            TermNode::Input(input) => atom(self.inputs[*input].clone()),
            TermNode::Length(input) => atom(format!("len({})", self.inputs[*input])),
            TermNode::Element(input, place) => {
                atom(self.number_in(*input, format!("{}[{place}]", self.inputs[*input])))
            }
            TermNode::Item => atom(self.item.clone()),
            TermNode::Place => atom(self.place.clone()),
            TermNode::Unary(operator, inner) => self.unary(*operator, inner),
            TermNode::Binary(operator, left, right)
                if matches!(
                    (operator, left.constant()),
                    (Binary::Mul, Some(-1)) | (Binary::Sub, Some(0))
                ) =>
            {
                (
                    format!("-{}", self.operand(right, Level::Atom)),
                    Level::Negative,
                )
            }
            TermNode::Binary(operator, left, right) => self.binary(*operator, left, right),
            TermNode::Among(inner, values) => self.among(inner, "in", values),
            TermNode::Chain(least, upper) => (
                format!("{least} <= {}", self.expression(upper)),
                Level::Comparison,
            ),
            TermNode::If(condition, yes, no) => {
                let yes = match yes.is_condition() {
                    true => self.number(yes),
                    false => self.condition(yes),
                };
                let condition = self.condition(condition);
                (
                    format!("{yes} if {condition} else {}", self.number(no)),
                    Level::Conditional,
                )
            }
            TermNode::Named(name, inner) if self.repeated.contains(term) || inner.size() > 7 => {
                atom(self.once(term, |printer| {
                    let value = printer.expression(inner);
                    printer.assign(name, &value)
                }))
            }
            TermNode::Named(_, inner) => self.text(inner),
            TermNode::Fold(fold) => atom(self.once(term, |printer| printer.fold(fold))),
            TermNode::Apply(name, body, argument) => {
                let function = self.once(body, |printer| printer.function(name, body));
                atom(format!("{function}({})", self.expression(argument)))
            }
            TermNode::Use(helper, arguments) => self.helper(helper, "in", arguments),
            TermNode::Routine(routine, arguments) => {
                atom(self.once(term, |printer| printer.routine(term, routine, arguments)))
            }
            TermNode::Interpreted(interpreted) => self.text(&interpreted.term),
        }
    }

    fn once(&mut self, term: &Term, define: impl FnOnce(&mut Self) -> String) -> String {
        if let Some((_, name)) = self.names.iter().find(|(named, _)| named == term) {
            return name.clone();
        }
        let name = define(self);
        self.names.push((term.clone(), name.clone()));
        name
    }

    fn assign(&mut self, wanted: &str, value: &str) -> String {
        let name = self.fresh(wanted);
        self.lines.push(format!("{name} = {value}"));
        name
    }

    fn number_in(&self, input: usize, item: String) -> String {
        if self.strings.contains(&input) {
            format!("ord({item})")
        } else {
            item
        }
    }

    fn unary(&mut self, operator: Unary, inner: &Term) -> Printed {
        let text = match (operator, inner.node()) {
            (Unary::Not, TermNode::Among(term, values)) => {
                return self.among(term, "not in", values);
            }
            (Unary::Not, TermNode::Use(helper, arguments))
                if helper.access == HelperAccess::Contains =>
            {
                return self.helper(helper, "not in", arguments);
            }
            (Unary::Not, _) => {
                return (
                    format!("not {}", self.operand(inner, Level::Atom)),
                    Level::And,
                );
            }
            (Unary::LowestBit, _) => {
                let inner = self.operand(inner, Level::Atom);
                return (format!("{inner} & -{inner}"), Level::Bits);
            }
            (Unary::Abs, _) => format!("abs({})", self.expression(inner)),
            (Unary::BitCount, _) => format!("{}.bit_count()", self.operand(inner, Level::Atom)),
            (Unary::BitLength, _) => format!("{}.bit_length()", self.operand(inner, Level::Atom)),
            (Unary::SquareRoot, _) => {
                format!("{}({})", self.library("isqrt"), self.expression(inner))
            }
            (Unary::Pairs | Unary::PowerOfTwo, _) => {
                return self.text(&inner.clone().unary(operator).simplified());
            }
        };
        (text, Level::Atom)
    }

    fn binary(&mut self, operator: Binary, left: &Term, right: &Term) -> Printed {
        // Parentheses that Python could do without stay wherever readers tend to slip.
        let (symbol, level, least_left, least_right) = match operator {
            Binary::Min | Binary::Max | Binary::Gcd => {
                return (self.call(operator, left, right), Level::Atom);
            }
            Binary::CeilDiv => return self.text(&left.clone().with(operator, right).simplified()),
            Binary::Pow => ("**", Level::Negative, Level::Atom, Level::Atom),
            Binary::Add => ("+", Level::Sum, Level::Sum, Level::Product),
            Binary::Sub => ("-", Level::Sum, Level::Sum, Level::Product),
            Binary::Mul => ("*", Level::Product, Level::Product, Level::Negative),
            Binary::Div => ("//", Level::Product, Level::Product, Level::Negative),
            Binary::Rem => ("%", Level::Product, Level::Product, Level::Negative),
            Binary::Xor if matches!(left.node(), TermNode::Binary(Binary::Xor, ..)) => {
                ("^", Level::Bits, Level::Bits, Level::Negative)
            }
            Binary::Xor => ("^", Level::Bits, Level::Negative, Level::Negative),
            Binary::BitAnd => ("&", Level::Bits, Level::Negative, Level::Negative),
            Binary::BitOr => ("|", Level::Bits, Level::Negative, Level::Negative),
            Binary::Eq => ("==", Level::Comparison, Level::Sum, Level::Sum),
            Binary::Ne => ("!=", Level::Comparison, Level::Sum, Level::Sum),
            Binary::Lt => ("<", Level::Comparison, Level::Sum, Level::Sum),
            Binary::Le => ("<=", Level::Comparison, Level::Sum, Level::Sum),
            Binary::Gt => (">", Level::Comparison, Level::Sum, Level::Sum),
            Binary::Ge => (">=", Level::Comparison, Level::Sum, Level::Sum),
            Binary::And => ("and", Level::And, Level::And, Level::And),
            Binary::Or => {
                return (
                    format!("{} or {}", self.alternative(left), self.alternative(right)),
                    Level::Or,
                );
            }
        };
        let (left, right) = (
            self.operand(left, least_left),
            self.operand(right, least_right),
        );
        (format!("{left} {symbol} {right}"), level)
    }

    fn alternative(&mut self, term: &Term) -> String {
        match term.node() {
            TermNode::Binary(Binary::Or, ..) => self.expression(term),
            _ => self.operand(term, Level::Comparison),
        }
    }

    /// `min(min(a, b), c)` is written as one call.
    fn call(&mut self, operator: Binary, left: &Term, right: &Term) -> String {
        let function = match operator {
            Binary::Min => "min".to_owned(),
            Binary::Max => "max".to_owned(),
            _ => self.library("gcd"),
        };
        let (mut pending, mut arguments) = (vec![right, left], Vec::new());
        while let Some(term) = pending.pop() {
            match term.node() {
                TermNode::Binary(same @ (Binary::Min | Binary::Max), first, second)
                    if *same == operator =>
                {
                    pending.extend([second, first])
                }
                _ => arguments.push(self.number(term)),
            }
        }
        format!("{function}({})", arguments.join(", "))
    }

    fn among(&mut self, term: &Term, relation: &str, values: &[i64]) -> Printed {
        let values: Vec<String> = values.iter().map(i64::to_string).collect();
        let term = self.operand(term, Level::Sum);
        (
            format!("{term} {relation} ({})", values.join(", ")),
            Level::Comparison,
        )
    }

    fn helper(&mut self, helper: &Arc<Helper>, relation: &str, arguments: &[Term]) -> Printed {
        let name = self.define(helper);
        if helper.access == HelperAccess::Contains {
            let member = self.operand(&arguments[0], Level::Sum);
            return (format!("{member} {relation} {name}"), Level::Comparison);
        }
        let arguments: Vec<String> = arguments.iter().map(|term| self.expression(term)).collect();
        let text = match helper.access {
            HelperAccess::Index => format!("{name}[{}]", arguments.join("][")),
            HelperAccess::Get => format!("{name}.get({})", arguments.join(", ")),
            HelperAccess::Rank => {
                format!("{}({name}, {})", self.library("bisect_left"), arguments[0])
            }
            HelperAccess::Call | HelperAccess::Contains => {
                format!("{name}({})", arguments.join(", "))
            }
        };
        (text, Level::Atom)
    }

    fn define(&mut self, helper: &Arc<Helper>) -> String {
        if let Some((_, name)) = self.helpers.iter().find(|(defined, _)| defined == helper) {
            return name.clone();
        }
        let name = self.fresh(helper.name);
        let mut definition = helper.definition.replace('$', &name);
        if definition.contains("@cache") {
            definition = definition.replace("@cache", &format!("@{}", self.library("cache")));
        }
        self.definitions.push(definition);
        self.helpers.push((helper.clone(), name.clone()));
        name
    }

    fn function(&mut self, wanted: &str, body: &Term) -> String {
        let (name, parameter) = (self.fresh(wanted), self.fresh("x"));
        let outer = std::mem::replace(&mut self.item, parameter.clone());
        let result = self.expression(body);
        self.item = outer;
        let definition = format!("def {name}({parameter}: int) -> int:\n    return {result}");
        if body
            .parts()
            .iter()
            .any(|part| matches!(part.node(), TermNode::Input(_)))
        {
            self.lines.push(definition + "\n");
        } else {
            self.definitions.push(definition);
        }
        name
    }
}

fn fresh(taken: &mut BTreeSet<String>, wanted: &str) -> String {
    let numbered = (2..).map(|number| format!("{wanted}_{number}"));
    let mut names = std::iter::once(wanted.to_owned()).chain(numbered);
    names
        .find(|name| taken.insert(name.clone()))
        .unwrap_or_default()
}

/// A string literal.
pub fn quoted(text: &str) -> String {
    let escape = |letter: char| match letter {
        '"' | '\\' => format!("\\{letter}"),
        '\n' => "\\n".to_owned(),
        _ if letter.is_control() => format!("\\x{:02x}", u32::from(letter)),
        _ => letter.to_string(),
    };
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
}
