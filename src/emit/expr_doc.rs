//! Expressions as documents, with just the parentheses that a reader or a compiler's warnings want.

use super::doc::{Doc, docs};
use crate::lang::ir::{BinaryOp, CompareOp};

/// An operand this short is not left alone on a line.
const SHORT_OPERAND: usize = 3;

/// A chain of methods may break once it is this long.
const LONG_RECEIVER: usize = 16;

/// Loosest first. Where C++ and Rust disagree, as on `&` beside `==`, parentheses are always written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Precedence {
    /// Conditional expressions, assignments and ranges.
    Lowest,
    Or,
    And,
    Compare,
    BitOr,
    BitXor,
    BitAnd,
    Shift,
    Sum,
    Product,
    Cast,
    Prefix,
    Atom,
}

#[derive(Clone, Copy)]
pub struct InfixOp {
    pub symbol: &'static str,
    pub precedence: Precedence,
}

impl InfixOp {
    pub const AND: Self = Self::new("&&", Precedence::And);
    pub const OR: Self = Self::new("||", Precedence::Or);

    const fn new(symbol: &'static str, precedence: Precedence) -> Self {
        Self { symbol, precedence }
    }
}

/// The machine's own operator, which is right for numbers that are not negative.
impl From<BinaryOp> for InfixOp {
    fn from(op: BinaryOp) -> Self {
        match op {
            BinaryOp::Add => Self::new("+", Precedence::Sum),
            BinaryOp::Sub => Self::new("-", Precedence::Sum),
            BinaryOp::Mul | BinaryOp::Pow => Self::new("*", Precedence::Product),
            BinaryOp::Div | BinaryOp::FloorDiv => Self::new("/", Precedence::Product),
            BinaryOp::Mod => Self::new("%", Precedence::Product),
            BinaryOp::BitAnd => Self::new("&", Precedence::BitAnd),
            BinaryOp::BitOr => Self::new("|", Precedence::BitOr),
            BinaryOp::BitXor => Self::new("^", Precedence::BitXor),
            BinaryOp::Shl => Self::new("<<", Precedence::Shift),
            BinaryOp::Shr => Self::new(">>", Precedence::Shift),
        }
    }
}

impl From<CompareOp> for InfixOp {
    fn from(op: CompareOp) -> Self {
        Self::new(op.symbol(), Precedence::Compare)
    }
}

#[derive(Clone)]
pub struct ExprDoc {
    pub doc: Doc,
    pub precedence: Precedence,
    /// The prefix operator that it starts with, if any.
    prefix: &'static str,
    ends_with_cast: bool,
}

impl From<ExprDoc> for Doc {
    fn from(expr: ExprDoc) -> Self {
        expr.doc
    }
}

pub fn atom(text: impl Into<Doc>) -> ExprDoc {
    ExprDoc::new(text, Precedence::Atom)
}

/// A literal, from its sign and its digits.
pub fn number(is_negative: bool, digits: String) -> ExprDoc {
    match is_negative {
        true => atom(digits).prefixed("-"),
        false => atom(digits),
    }
}

pub fn call(function: impl Into<Doc>, args: impl IntoIterator<Item = ExprDoc>) -> ExprDoc {
    let mut args = args.into_iter().map(Doc::from);
    let first = args.next().map(|first| match first.is_movable() {
        true if first.width > SHORT_OPERAND => first.wrapped(Doc::tight_line()),
        _ => first,
    });
    let args = Doc::list(first.into_iter().chain(args));
    atom(docs![function, "(", args, ")"])
}

pub fn helper(name: &str, args: impl IntoIterator<Item = ExprDoc>) -> ExprDoc {
    call(Doc::helper(name), args)
}

pub fn assign(target: impl Into<Doc>, value: ExprDoc) -> Doc {
    assign_with(target, "", value)
}

/// `target symbol= value`
pub fn assign_with(target: impl Into<Doc>, symbol: &str, value: ExprDoc) -> Doc {
    let value = match value.doc.is_movable() && value.precedence > Precedence::Lowest {
        true => value.doc.wrapped(Doc::line()),
        false => docs![" ", value],
    };
    docs![target, format!(" {symbol}="), value]
}

impl ExprDoc {
    pub fn new(doc: impl Into<Doc>, precedence: Precedence) -> Self {
        Self {
            doc: doc.into(),
            precedence,
            prefix: "",
            ends_with_cast: false,
        }
    }

    /// With helpers that it relies on without naming them, such as an overloaded operator.
    pub fn needing(self, helpers: impl IntoIterator<Item = &'static str>) -> Self {
        let doc = self.doc.needing(helpers);
        Self { doc, ..self }
    }

    fn parenthesized(self) -> Self {
        atom(docs!["(", self, ")"])
    }

    pub fn at_least(self, precedence: Precedence) -> Self {
        match self.precedence < precedence {
            true => self.parenthesized(),
            false => self,
        }
    }

    pub fn prefixed(self, prefix: &'static str) -> Self {
        let operand = match (prefix, self.prefix) {
            ("-", "-") => self.parenthesized(),
            _ => self.at_least(Precedence::Prefix),
        };
        let whole = Self::new(docs![prefix, operand], Precedence::Prefix);
        Self { prefix, ..whole }
    }

    /// Rust's `as`.
    pub fn cast_as(self, ty: Doc) -> Self {
        let operand = self.at_least(Precedence::Cast);
        Self {
            doc: docs![operand.doc, " as ", ty],
            precedence: Precedence::Cast,
            prefix: operand.prefix,
            ends_with_cast: true,
        }
    }

    /// With a field or a short chain of methods after it.
    pub fn then(self, suffix: impl Into<Doc>) -> Self {
        atom(docs![self.at_least(Precedence::Atom), suffix])
    }

    pub fn index(self, index: Self) -> Self {
        self.then(docs!["[", index, "]"])
    }

    pub fn method(self, name: impl Into<Doc>, args: impl IntoIterator<Item = Self>) -> Self {
        let mut args = args.into_iter().peekable();
        match args.peek() {
            Some(_) => self.chained(call(docs![".", name], args).doc),
            None => self.then(docs![".", name, "()"]),
        }
    }

    /// With a call of a method after it, which may go on the next line.
    pub fn chained(self, suffix: Doc) -> Self {
        match self.doc.width >= LONG_RECEIVER && suffix.is_movable() {
            true => self.then(suffix.wrapped(Doc::tight_line())),
            false => self.then(suffix),
        }
    }

    pub fn infix(self, op: impl Into<InfixOp>, right: Self) -> Self {
        let InfixOp { symbol, precedence } = op.into();
        let needed = match precedence {
            Precedence::Or | Precedence::And => Precedence::Compare,
            Precedence::Compare => Precedence::Sum,
            Precedence::Sum => Precedence::Product,
            _ => Precedence::Cast,
        };
        let is_logic = precedence <= Precedence::And;
        let is_chain = self.precedence == precedence
            && !matches!(precedence, Precedence::Compare | Precedence::Shift);
        // g++ takes `!a == b` for a mistake, and rustc takes `a as i64 < b` for a generic type.
        let misleads = (!is_logic && precedence < Precedence::Shift && self.prefix == "!")
            || (matches!(symbol, "<" | "<<") && self.ends_with_cast);
        let left = match (misleads, is_chain) {
            (true, _) => self.parenthesized(),
            (false, true) => self,
            (false, false) => self.at_least(needed),
        };
        let right = match is_logic && right.precedence == precedence {
            true => right,
            false => right.at_least(needed),
        };
        let may_break = is_chain || left.doc.width.min(right.doc.width) > SHORT_OPERAND;
        let rest = docs![symbol, " ", right.doc];
        let rest = match may_break {
            true => rest.wrapped(Doc::line()),
            false => docs![" ", rest],
        };
        Self {
            doc: docs![left.doc, rest],
            precedence,
            prefix: left.prefix,
            ends_with_cast: right.ends_with_cast,
        }
    }
}
