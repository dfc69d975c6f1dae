//! Printing and building text in Rust.

use super::RustPrinter;
use crate::emit::doc::{BlockDoc, Doc, docs, simple};
use crate::emit::expr_doc::{ExprDoc, assign, atom, call, helper};
use crate::emit::text::{rust_escaped, rust_string};
use crate::lang::Type;
use crate::lang::ir::{Builtin, Expr, ExprKind, Piece};

/// A longer call of `writeln!` gets its longest argument computed on a line of its own.
const LONGEST_PRINT: usize = 75;

impl RustPrinter<'_> {
    pub fn print(&mut self, pieces: &[Piece]) -> BlockDoc {
        let mut pieces = pieces.to_vec();
        let mut name = "write!";
        if let Some(Piece::Text(end)) = pieces.last_mut()
            && end.ends_with('\n')
        {
            end.pop();
            name = "writeln!";
        }
        let write = |arguments: Vec<ExprDoc>| {
            let out = atom("out").needing(["Output"]);
            call(name, [out].into_iter().chain(arguments)).then(".unwrap()")
        };
        if name == "writeln!" && pieces == [Piece::Text(String::new())] {
            return vec![simple(write(Vec::new()))];
        }
        let whole = write(self.format_arguments(&pieces, None));
        let is_computed = |at: &usize| match &pieces[*at] {
            Piece::Value(it) => matches!(it.kind, ExprKind::IfElse { .. } | ExprKind::Call(..)),
            _ => false,
        };
        let computed = (0..pieces.len()).filter(is_computed);
        let longest = computed.max_by_key(|&at| self.displayed(&pieces[at]).doc.width);
        let Some(at) = longest.filter(|_| whole.doc.width > LONGEST_PRINT) else {
            return vec![simple(whole)];
        };
        // Nothing reads it afterwards, so a later variable may take its name.
        let mark = self.names.mark();
        let answer = self.names.fresh("answer");
        self.names.leave(mark);
        let binding = assign(docs!["let ", &*answer], self.displayed(&pieces[at]));
        let rest = write(self.format_arguments(&pieces, Some((at, &answer))));
        vec![simple(binding), simple(rest)]
    }

    pub fn formatted(&self, pieces: &[Piece]) -> ExprDoc {
        match pieces {
            [Piece::Joined(items, separator)] if items.ty == Type::list(Type::Str) => {
                (self.viewed(items).code).method("join", [atom(rust_string(separator))])
            }
            [Piece::Joined(items, separator)]
                if separator.is_empty() && items.ty.item() == Some(&Type::Char) =>
            {
                self.each_of(items)
                    .then(".map(|&byte| byte as char).collect::<String>()")
            }
            [only] if only.expr().is_some() => self.displayed(only).then(".to_string()"),
            _ => call("format!", self.format_arguments(pieces, None)),
        }
    }

    /// `bound` is a piece that a variable holds already.
    fn format_arguments(&self, pieces: &[Piece], bound: Option<(usize, &str)>) -> Vec<ExprDoc> {
        let mut pattern = String::new();
        let mut arguments = Vec::new();
        for (at, piece) in pieces.iter().enumerate() {
            let name = match (piece, bound) {
                (Piece::Text(text), _) => {
                    pattern += &rust_escaped(&text.replace('{', "{{").replace('}', "}}"), '"');
                    continue;
                }
                (_, Some((bound, name))) if bound == at => Some(name),
                (Piece::Value(value), _) if matches!(value.ty, Type::Int | Type::Str) => {
                    value.as_var().map(|var| self.names.of(var))
                }
                _ => None,
            };
            pattern += &format!("{{{}}}", name.unwrap_or_default());
            arguments.extend(name.is_none().then(|| self.displayed(piece)));
        }
        arguments.insert(0, atom(format!("\"{pattern}\"")));
        arguments
    }

    /// Something that is `Display`.
    fn displayed(&self, piece: &Piece) -> ExprDoc {
        match piece {
            Piece::Text(text) => atom(rust_string(text)),
            Piece::Value(value) => match (&value.ty, value.args_of(Builtin::CharToStr)) {
                (_, Some(args)) => self.character(&args[0]),
                (Type::Char, _) => self.character(value),
                (Type::Int, _) if value.is_place() => self.place(value, false).code,
                (Type::Int, _) => self.any_integer(value, true),
                (Type::Bool, _) => helper("bool_name", [self.value(value)]),
                (Type::Big, _) => self.operand(value).code.needing(["Int/text"]),
                _ => self.viewed(value).code,
            },
            Piece::Fixed(value, places) => {
                helper("Fixed", [self.value(value), atom(places.to_string())])
            }
            Piece::Joined(items, separator) => {
                let each = self.each_of(items).then(match items.ty.item() {
                    Some(Type::Char) => docs![".map(|&byte| byte as char)"],
                    Some(Type::Bool) => docs![".copied().map(", Doc::helper("bool_name"), ")"],
                    Some(Type::Big) => Doc::default().needing(["Int/text"]),
                    Some(Type::Ref(_)) => docs![".map(|text| text.borrow())"],
                    _ => Doc::default(),
                });
                helper("Joined", [each, atom(rust_string(separator))])
            }
        }
    }

    /// An iterator over references, which for most slices needs no helper.
    fn each_of(&self, items: &Expr) -> ExprDoc {
        if let ExprKind::Slice {
            of,
            start,
            stop,
            step: None,
        } = &items.kind
            && start
                .iter()
                .chain(stop)
                .all(|end| self.ranges.is_natural(end))
        {
            let mut each = self.each_of(of);
            for (method, end) in [("take", stop), ("skip", start)] {
                if let Some(end) = end {
                    each = each.method(method, [self.size(end)]);
                }
            }
            return each;
        }
        self.viewed(items).code.then(".iter()")
    }
}
