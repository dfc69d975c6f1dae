//! Writes terms as code that a person would be content to have written.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{Binary, Combine, Fold, Helper, HelperAccess, Order, Pick, Term, TermNode, Unary};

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
    imports: BTreeSet<&'static str>,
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
            imports: BTreeSet::new(),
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
        let mut names = std::iter::once(wanted.to_owned())
            .chain((2..).map(|number| format!("{wanted}_{number}")));
        let name = names
            .find(|name| !self.taken.contains(name))
            .unwrap_or_default();
        self.taken.insert(name.clone());
        name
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
        if !self.imports.is_empty() {
            let imports = Vec::from_iter(self.imports).join("\n");
            self.definitions.insert(0, imports);
        }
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
            TermNode::Int(value) => atom(value.to_string()),
            TermNode::Input(input) => atom(self.inputs[*input].clone()),
            TermNode::Length(input) => atom(format!("len({})", self.inputs[*input])),
            TermNode::Element(input, place) => {
                atom(self.number_in(*input, format!("{}[{place}]", self.inputs[*input])))
            }
            TermNode::Item => atom(self.item.clone()),
            TermNode::Place => atom(self.place.clone()),
            TermNode::Unary(operator, inner) => self.unary(*operator, inner),
            TermNode::Binary(operator, left, right) => self.binary(*operator, left, right),
            TermNode::Among(inner, values) => self.among(inner, "in", values),
            TermNode::Chain(least, upper) => (
                format!("{least} <= {}", self.expression(upper)),
                Level::Comparison,
            ),
            TermNode::If(condition, yes, no) => {
                let (yes, condition) = (self.condition(yes), self.condition(condition));
                (
                    format!("{yes} if {condition} else {}", self.expression(no)),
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
                self.imports.insert("from math import isqrt");
                format!("isqrt({})", self.expression(inner))
            }
        };
        (text, Level::Atom)
    }

    fn binary(&mut self, operator: Binary, left: &Term, right: &Term) -> Printed {
        // Parentheses that Python could do without stay wherever readers tend to slip.
        let (symbol, level, least_left, least_right) = match operator {
            Binary::Min => return self.call("min", None, left, right),
            Binary::Max => return self.call("max", None, left, right),
            Binary::Gcd => return self.call("gcd", Some("from math import gcd"), left, right),
            Binary::Choose => return self.call("comb", Some("from math import comb"), left, right),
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

    fn call(
        &mut self,
        function: &str,
        import: Option<&'static str>,
        left: &Term,
        right: &Term,
    ) -> Printed {
        self.imports.extend(import);
        (
            format!(
                "{function}({}, {})",
                self.expression(left),
                self.expression(right)
            ),
            Level::Atom,
        )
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
                self.imports.insert("from bisect import bisect_left");
                format!("bisect_left({name}, {})", arguments[0])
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
        self.definitions.push(helper.definition.replace('$', &name));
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

    /// Writes what computes a fold, and gives the expression of its result.
    fn fold(&mut self, fold: &Fold) -> String {
        let mut source = self.arranged(fold);
        let is_plain =
            fold.only.is_none() && fold.of == Term::item() && !self.strings.contains(&fold.input);
        let builtin = match fold.combine {
            Combine::Sum => Some("sum"),
            Combine::Max => Some("max"),
            Combine::Min => Some("min"),
            Combine::Xor | Combine::Gcd => None,
        };
        if is_plain && let Some(builtin) = builtin {
            return format!("{builtin}({source})");
        }
        // Loops follow one another, so they may share their variables.
        let (mut variables, place) = (
            self.once(&Term::item(), |printer| printer.fresh("item")),
            Term::from(TermNode::Place),
        );
        let item = self.number_in(fold.input, variables.clone());
        if Term::from(fold.clone()).parts().contains(&&place) {
            self.place = self.once(&place, |printer| printer.fresh("place"));
            variables = format!("{}, {variables}", self.place);
            source = format!("enumerate({source}, 1)");
        }
        let outer = std::mem::replace(&mut self.item, item);
        let only = fold.only.as_ref().map(|only| self.condition(only));
        let of = self.expression(&fold.of);
        self.item = outer;
        let each = format!("for {variables} in {source}");
        match builtin {
            Some(builtin) => {
                let only = only.map_or(String::new(), |only| format!(" if {only}"));
                let name = match fold.combine {
                    Combine::Max => "largest",
                    Combine::Min => "smallest",
                    _ if fold.of.constant() == Some(1) => "count",
                    _ => "total",
                };
                self.assign(name, &format!("{builtin}({of} {each}{only})"))
            }
            None => self.accumulate(fold.combine, &each, only, &of),
        }
    }

    fn accumulate(
        &mut self,
        combine: Combine,
        each: &str,
        only: Option<String>,
        of: &str,
    ) -> String {
        let name = self.assign(
            if combine == Combine::Xor {
                "nim_sum"
            } else {
                "divisor"
            },
            "0",
        );
        let update = if combine == Combine::Xor {
            format!("{name} ^= {of}")
        } else {
            self.imports.insert("from math import gcd");
            format!("{name} = gcd({name}, {of})")
        };
        self.lines.push(match only {
            Some(only) => format!("{each}:\n    if {only}:\n        {update}"),
            None => format!("{each}:\n    {update}"),
        });
        name
    }

    fn arranged(&mut self, fold: &Fold) -> String {
        let list = self.inputs[fold.input].clone();
        let ordered = match fold.order {
            Order::Given => list,
            Order::Sorted => format!("sorted({list})"),
            Order::Gaps(origin) => {
                let marks = self.assign("marks", &format!("[{origin}] + sorted({list})"));
                let i = self.fresh("i");
                self.assign(
                    "gaps",
                    &format!("[{marks}[{i} + 1] - {marks}[{i}] for {i} in range(len({list}))]"),
                )
            }
        };
        let slice = match fold.pick {
            Pick::All => "",
            Pick::Alternate {
                from_end: false,
                skip: 0,
            } => "[::2]",
            Pick::Alternate {
                from_end: false, ..
            } => "[1::2]",
            Pick::Alternate { skip: 0, .. } => "[::-2]",
            Pick::Alternate { .. } => "[-2::-2]",
        };
        ordered + slice
    }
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
