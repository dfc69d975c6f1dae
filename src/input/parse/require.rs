//! Parses `require`: plain conditions, named shapes and bounds on a `total`.

use ruff_python_ast::{self as ast, BoolOp, CmpOp, Expr as Ast};

use super::Parser;
use crate::diagnostic::{Diagnostic, Result};
use crate::input::expr::{FormatExpr, Lowering, NameRef, SpellingPiece};
use crate::input::model::{Item, Kind, Total};
use crate::input::shape::{Mark, Shape, ShapeKind, Vertices, pairs_in};
use crate::lang::Type;

const TOTAL_HINT: &str = "write it as in `require total(n) <= 2e5`";

impl Parser<'_> {
    pub(super) fn require(&mut self, items: &mut Vec<Item>) -> Result<()> {
        let range = self
            .cursor
            .expression("write a condition, as in `require u != v`")?;
        let tree = self.lowering(range.start).parse(range.end)?;
        let parts = match &tree {
            Ast::BoolOp(joined) if joined.op == BoolOp::And => &joined.values[..],
            _ => std::slice::from_ref(&tree),
        };
        for part in parts {
            let lowering = self.lowering(range.start);
            if let Some(shape) = self.shape(&lowering, part)? {
                items.push(Item::Shape(self.grammar.shapes.len()));
                self.grammar.shapes.push(shape);
            } else if let Some(total) = self.total(&lowering, part)? {
                items.push(Item::Total(self.grammar.totals.len()));
                self.grammar.totals.push(total);
            } else {
                items.push(Item::Require(self.as_condition(lowering.lower(part)?)?));
            }
        }
        Ok(())
    }

    fn total(&self, lowering: &Lowering, tree: &Ast) -> Result<Option<Total>> {
        let Ast::Compare(chain) = tree else {
            return Ok(None);
        };
        let (sum, limit, is_strict) = match (&*chain.ops, &*chain.comparators) {
            ([op @ (CmpOp::LtE | CmpOp::Lt)], [right]) => (&*chain.left, right, *op == CmpOp::Lt),
            ([op @ (CmpOp::GtE | CmpOp::Gt)], [right]) => (right, &*chain.left, *op == CmpOp::Gt),
            _ => return Ok(None),
        };
        let Some(terms) = totalled(sum) else {
            return Ok(None);
        };
        if !self.open_lists.is_empty() {
            return Err(
                (lowering.error(sum, "`total` sums over cases, and not over rounds"))
                    .hint("after the `repeat`, write `require total(sum(k)) <= 2e5`"),
            );
        }
        let mut term = self.as_integer(lowering.lower(terms[0])?)?;
        for &next in &terms[1..] {
            term = added(term, self.as_integer(lowering.lower(next)?)?);
        }
        let Some(most) = self.as_integer(lowering.lower(limit)?)?.node.constant() else {
            return Err(lowering
                .error(limit, "the bound of a `total` is a constant")
                .hint(TOTAL_HINT));
        };
        Ok(Some(Total {
            term,
            limit: most - i128::from(is_strict),
            range: lowering.range(tree),
        }))
    }

    fn shape(&self, lowering: &Lowering, tree: &Ast) -> Result<Option<Shape>> {
        let Ast::Call(call) = tree else {
            return Ok(None);
        };
        // A field may be called `tree`, and still be one.
        let Some(kind) = call
            .func
            .as_name_expr()
            .and_then(|name| ShapeKind::named(&name.id))
        else {
            return Ok(None);
        };
        let (count, columns, mark) = arguments(kind, &call.arguments)
            .ok_or_else(|| misuse(lowering, kind, tree, "this shape takes other arguments"))?;
        let names = columns.iter().map(|tree| column(lowering, kind, tree));
        let names = names.collect::<Result<Vec<_>>>()?;
        let vertices = |count| {
            let first = self.first_vertex(names[0]).ok_or_else(|| {
                let message = "vertices count from this field's lower bound, which is no constant";
                (lowering.error(&columns[0], message))
                    .hint("give it bounds such as `1..n` or `0..n - 1`")
            })?;
            let count = self.as_integer(lowering.lower(count)?);
            count.map(|count| Vertices { count, first })
        };
        let first = match mark.filter(|_| kind == ShapeKind::Permutation) {
            None => 1,
            Some(first) => match self.as_integer(lowering.lower(first)?)?.node.constant() {
                Some(first @ (0 | 1)) => first as i64,
                _ => {
                    return Err(misuse(
                        lowering,
                        kind,
                        first,
                        "a permutation counts from 0 or from 1",
                    ));
                }
            },
        };
        let alphabet = self.grammar.fields[names[0].field].kind.alphabet();
        let pairs = alphabet.map_or(Vec::new(), |it| pairs_in(&it.letters));
        if kind == ShapeKind::Brackets && pairs.is_empty() {
            return Err(
                (lowering.error(&columns[0], "this field holds no pair of brackets")).hint(
                    "give it a type such as `str(n, \"()\")`; the pairs are (), [], {} and <>",
                ),
            );
        }
        let mark = mark.filter(|_| kind == ShapeKind::Once).map(|mark| {
            let message = "expected one character of the field's alphabet, or one of its words";
            (self.mark(names[0], mark)).ok_or_else(|| misuse(lowering, kind, mark, message))
        });
        Ok(Some(Shape {
            kind,
            vertices: count.map(vertices).transpose()?,
            mark: mark.transpose()?,
            first,
            pairs,
            columns: names,
            range: lowering.range(tree),
        }))
    }

    fn first_vertex(&self, from: NameRef) -> Option<i64> {
        let field = &self.grammar.fields[from.field];
        let first = field.bounds.lo.node.constant()?;
        i64::try_from(first)
            .ok()
            .filter(|_| matches!(field.kind, Kind::Int { bounded: true }))
    }

    fn mark(&self, name: NameRef, tree: &Ast) -> Option<Mark> {
        let text = tree.as_string_literal_expr()?.value.to_str();
        match (&self.grammar.fields[name.field].kind, text.as_bytes()) {
            (Kind::Word(words), _) => words
                .iter()
                .find(|word| *word == text)
                .cloned()
                .map(Mark::Word),
            (kind, &[letter]) => kind
                .alphabet()?
                .contains(letter)
                .then_some(Mark::Letter(letter)),
            _ => None,
        }
    }
}

fn misuse(lowering: &Lowering, kind: ShapeKind, at: &Ast, message: &str) -> Diagnostic {
    (lowering.error(at, message)).hint(format!("write `{}`", kind.usage()))
}

/// One of the lists that a shape speaks of.
fn column(lowering: &Lowering, kind: ShapeKind, tree: &Ast) -> Result<NameRef> {
    let (expr, ty) = lowering.lower(tree)?;
    let needs_integers =
        kind.is_graph() || matches!(kind, ShapeKind::Permutation | ShapeKind::Convex);
    match expr.node.name() {
        None => Err(misuse(lowering, kind, tree, "expected the name of a field")),
        Some(name) if !matches!(kind, ShapeKind::Once | ShapeKind::Brackets) && name.rank == 0 => {
            let message = format!("this is one `{ty}` here, and not a list");
            Err((lowering.error(tree, message))
                .hint("put the `require` after the `}` of the `repeat`"))
        }
        Some(_) if needs_integers && ty != Type::list(Type::Int) => {
            let message = format!("expected a `list[int]`, found a `{ty}`");
            Err(misuse(lowering, kind, tree, &message))
        }
        Some(name) => Ok(name),
    }
}

/// A shape's number of vertices, its lists, and its mark or its first item.
fn arguments(
    kind: ShapeKind,
    all: &ast::Arguments,
) -> Option<(Option<&Ast>, &[Ast], Option<&Ast>)> {
    match (kind, &*all.args) {
        _ if !all.keywords.is_empty() => None,
        (_, [count, columns @ ..]) if kind.counts_vertices() => {
            (columns.len() == 2).then_some((Some(count), columns, None))
        }
        (ShapeKind::Once, [columns @ .., mark]) => {
            (columns.len() == 1).then_some((None, columns, Some(mark)))
        }
        (ShapeKind::Permutation, [columns @ .., first]) if columns.len() == 1 => {
            Some((None, columns, Some(first)))
        }
        (ShapeKind::Simple | ShapeKind::Convex, columns) => {
            (columns.len() == 2).then_some((None, columns, None))
        }
        (ShapeKind::Distinct, columns @ [_, ..]) | (_, columns @ [_]) => {
            Some((None, columns, None))
        }
        _ => None,
    }
}

/// The terms of `total(a) + total(b) + …`.
fn totalled(tree: &Ast) -> Option<Vec<&Ast>> {
    match tree {
        Ast::Call(call) if call.func.as_name_expr()?.id == "total" => match &*call.arguments.args {
            [term] => Some(vec![term]),
            _ => None,
        },
        Ast::BinOp(sum) if sum.op == ast::Operator::Add => {
            Some([totalled(&sum.left)?, totalled(&sum.right)?].concat())
        }
        _ => None,
    }
}

fn added(left: FormatExpr, right: FormatExpr) -> FormatExpr {
    let text = |text: &str| vec![SpellingPiece::Text(text.to_owned())];
    FormatExpr {
        node: left.node.plus(right.node),
        range: left.range.start..right.range.end,
        pieces: [
            text("("),
            left.pieces,
            text(") + ("),
            right.pieces,
            text(")"),
        ]
        .concat(),
    }
}
