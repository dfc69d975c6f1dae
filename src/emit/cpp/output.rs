//! Printing and building text in C++.

use super::CppPrinter;
use super::expr::{conditional, string};
use super::library::{library, std_string};
use crate::emit::doc::{BlockDoc, Doc, docs, simple};
use crate::emit::expr_doc::{ExprDoc, Precedence, atom, call, helper};
use crate::emit::idioms::is_literal_text;
use crate::emit::text::cpp_literal;
use crate::lang::Type;
use crate::lang::ir::{
    BinaryOp, Builtin, Expr, ExprKind, Piece, Program, Stmt, StmtKind, any_stmt,
};

/// Such a program needs no buffer of its own: `puts` is as fast, and shorter.
pub fn prints_only_literals(program: &Program) -> bool {
    let is_literal_line = |pieces: &[Piece]| match pieces {
        [Piece::Text(line)] => line.ends_with('\n') && !line.contains('\0'),
        [Piece::Value(text), Piece::Text(end)] => is_literal_text(text) && end == "\n",
        _ => false,
    };
    let needs_more =
        |stmt: &Stmt| matches!(&stmt.kind, StmtKind::Print(all) if !is_literal_line(all));
    let uses_buffer = |expr: &Expr| matches!(expr.kind, ExprKind::Builtin(Builtin::System(_), _));
    !program
        .bodies()
        .any(|body| any_stmt(body, &needs_more) || crate::lang::ir::any_expr(body, &uses_buffer))
}

impl CppPrinter<'_> {
    pub fn print(&self, pieces: &[Piece]) -> BlockDoc {
        if self.prints_only_literals {
            let line = match &pieces[0] {
                Piece::Text(line) => string(&line[..line.len() - 1]),
                piece => self.as_text(piece),
            };
            return vec![simple(call(library("cstdio", "puts"), [line]))];
        }
        let is_list = |piece: &Piece| matches!(piece, Piece::Joined(..));
        let operand = |piece| docs!["<< ", self.printed(piece).at_least(Precedence::Sum)];
        let runs = pieces.chunk_by(|a, b| !is_list(a) && !is_list(b));
        let lines = runs.map(|run| match &run[0] {
            Piece::Joined(items, separator) => simple(self.print_all(items, separator)),
            first => {
                let rest = run[1..].iter().map(|it| operand(it).wrapped(Doc::line()));
                simple(docs!["out ", operand(first), Doc::concat(rest)])
            }
        });
        lines.collect()
    }

    fn print_all(&self, items: &Expr, separator: &str) -> ExprDoc {
        let separator = self.printed(&Piece::Text(separator.to_owned()));
        let operator = output_operator(items.ty.item().unwrap_or(&Type::Str));
        helper("print_all", [self.printable_items(items), separator]).needing([operator])
    }

    fn printable_items(&self, items: &Expr) -> ExprDoc {
        match items.ty.item() {
            Some(Type::Bool) => helper("bool_names", [self.expr(items)]),
            Some(Type::Ref(_)) => helper("contents", [self.expr(items)]),
            _ => self.expr(items),
        }
    }

    /// An operand of `out <<`.
    fn printed(&self, piece: &Piece) -> ExprDoc {
        let (operator, operand) = match piece {
            Piece::Text(text) if text.len() == 1 => ("Output", atom(cpp_literal(text, '\''))),
            Piece::Value(value) if matches!(value.ty, Type::Int | Type::Big | Type::Char) => {
                (output_operator(&value.ty), self.exact(value))
            }
            _ if is_pointer(piece) => ("Output/text", self.as_text(piece)),
            _ => ("Output/string", self.as_text(piece)),
        };
        operand.needing([operator])
    }

    /// Something that can be added to a `std::string`.
    fn as_text(&self, piece: &Piece) -> ExprDoc {
        match piece {
            Piece::Text(text) => string(text),
            Piece::Value(value) if value.ty == Type::Int => helper("str", [self.expr(value)]),
            Piece::Value(value) if value.ty == Type::Big => {
                self.expr(value).method(Doc::helper("Int/text"), [])
            }
            Piece::Value(value) if value.ty == Type::Bool => {
                let flag = self.expr(value).at_least(Precedence::Prefix);
                conditional(flag, string("True"), string("False"))
            }
            Piece::Value(value) => self.expr(value),
            Piece::Fixed(value, places) => {
                helper("fixed", [self.expr(value), atom(places.to_string())])
            }
            Piece::Joined(items, separator) => {
                let name = match items.ty.item() {
                    Some(Type::Int) => "join_ints",
                    Some(Type::Big) => "join_exact",
                    _ => "join",
                };
                helper(name, [self.printable_items(items), string(separator)])
            }
        }
    }

    pub fn formatted(&self, pieces: &[Piece]) -> ExprDoc {
        let Some((first, rest)) = pieces.split_first() else {
            return call(std_string(), []);
        };
        let start = match (first, self.as_text(first)) {
            (Piece::Value(value), text) if value.ty == Type::Char => {
                call(std_string(), [atom("1"), text])
            }
            // Alone, a variable would be the same string and not a new one.
            (_, text) if is_pointer(first) || (rest.is_empty() && is_string_place(first)) => {
                call(std_string(), [text])
            }
            (_, text) => text,
        };
        let append = |text: ExprDoc, piece| text.infix(BinaryOp::Add, self.appended(piece));
        rest.iter().fold(start, append)
    }

    fn appended(&self, piece: &Piece) -> ExprDoc {
        match piece.expr().and_then(|it| it.args_of(Builtin::CharToStr)) {
            Some(args) if matches!(piece, Piece::Value(_)) => self.expr(&args[0]),
            _ => self.as_text(piece),
        }
    }
}

/// The helper with the `<<` for this type.
fn output_operator(ty: &Type) -> &'static str {
    match ty {
        Type::Int => "Output/int",
        Type::Big => "Output/exact",
        Type::Char => "Output",
        _ => "Output/string",
    }
}

/// Whether its text is a `const char*`.
fn is_pointer(piece: &Piece) -> bool {
    match piece {
        Piece::Text(text) => !text.contains('\0'),
        Piece::Value(value) => match &value.kind {
            ExprKind::Copy(source) => is_literal_text(source),
            _ => value.ty == Type::Bool || is_literal_text(value),
        },
        Piece::Fixed(..) | Piece::Joined(..) => false,
    }
}

fn is_string_place(piece: &Piece) -> bool {
    matches!(piece, Piece::Value(value) if value.ty == Type::Str && value.is_place())
}
