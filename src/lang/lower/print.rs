//! `print`.

use ruff_python_ast::Expr;

use super::order::{Staged, is_cheap};
use super::{Arg, Call, Effects, Iterable, Lowerer, Result, Ty, Typed};
use crate::lang::Type;
use crate::lang::ir::{self, Block, Builtin, ExprKind, Piece, StmtKind};

pub fn literal_text(expr: &ir::Expr) -> Option<String> {
    match &expr.kind {
        ExprKind::Str(text) => Some(text.clone()),
        ExprKind::Char(byte) => Some(char::from(*byte).to_string()),
        _ => None,
    }
}

/// Opens nested formats, and joins neighbouring text.
pub fn flattened(pieces: Vec<Piece>) -> Vec<Piece> {
    fn add(flat: &mut Vec<Piece>, piece: Piece) {
        match (piece, flat.last_mut()) {
            (Piece::Text(text), _) if text.is_empty() => {}
            (Piece::Text(text), Some(Piece::Text(before))) => before.push_str(&text),
            (Piece::Value(mut value), _) => match (literal_text(&value), &mut value.kind) {
                (Some(text), _) => add(flat, Piece::Text(text)),
                (_, ExprKind::Format(inner)) => inner.drain(..).for_each(|piece| add(flat, piece)),
                (_, ExprKind::Builtin(Builtin::CharToStr, one)) => {
                    add(flat, Piece::Value(one.remove(0)))
                }
                _ => flat.push(Piece::Value(value)),
            },
            (piece, _) => flat.push(piece),
        }
    }
    let mut flat = Vec::new();
    pieces.into_iter().for_each(|piece| add(&mut flat, piece));
    flat
}

impl<'a> Lowerer<'a> {
    /// The text of an expression. The branches of a conditional need not have one type.
    pub fn shown(&mut self, node: &'a Expr, printed: bool) -> Result<Typed> {
        self.within(node, |this| match node {
            Expr::StringLiteral(text) if printed => Ok(this.string(text.value.to_str())),
            Expr::FString(text) => this.f_string(text, printed),
            Expr::If(choice) => {
                let condition = this.condition(&choice.test)?;
                if let ExprKind::Bool(holds) = condition.expr.kind {
                    return this.shown(if holds { &choice.body } else { &choice.orelse }, printed);
                }
                let then = this.apart(|this| this.shown(&choice.body, printed))?;
                let otherwise = this.apart(|this| this.shown(&choice.orelse, printed))?;
                match [&then, &otherwise].map(lone_value) {
                    [Some(then), Some(otherwise)] if then.ty == otherwise.ty => {
                        let [then, otherwise] = [then, otherwise].map(|it| (Block::new(), it));
                        let chosen = this.select(condition, then, otherwise)?;
                        this.text_of(chosen)
                    }
                    _ => this.select(condition, then, otherwise),
                }
            }
            _ => this.value(node).and_then(|value| this.text_of(value)),
        })
    }

    pub fn print(&mut self, mut call: Call<'a>) -> Result<Typed> {
        let flush = call.keyword("flush").map(Arg::Ast);
        let flush = self.setting(flush)?.map(|it| self.truth(it)).transpose()?;
        let file = call.keyword("file").map(Arg::Ast);
        let file = match self.setting(file)? {
            Some(file) if file.ty != Ty::None => Some(file),
            _ if self.part().is_python() => None,
            _ => self.replaced_output()?,
        };
        let settings = call.keywords;
        let (mut operands, mut starred) = (Vec::new(), Vec::new());
        let mut shown_early = false;
        let nodes = settings.iter().map(|&(_, node)| Arg::Ast(node));
        for argument in call.args.iter().cloned().chain(nodes) {
            let lists_shown = self.walk.lists_shown;
            let (mut before, (values, is_starred)) =
                self.apart(|this| this.print_operands(&argument))?;
            if shown_early && self.changes_anything(&before, &values) {
                let message =
                    "this changes a collection after an earlier argument has been turned into text";
                return self.at_argument(&argument, |this| {
                    this.refuse(message, "compute it before the `print`")
                });
            }
            // CPython turns arguments into text only once it has them all.
            shown_early |= self.walk.lists_shown > lists_shown
                && matches!(argument, Arg::Ast(Expr::If(_) | Expr::Starred(_)));
            for value in values {
                starred.push(is_starred);
                operands.push((std::mem::take(&mut before), value));
            }
        }
        let printing = Effects {
            io: true,
            ..Effects::default()
        };
        let count = operands.len();
        let (values, mut items) = (self.sequence_before(operands, printing)?, Vec::new());
        for (value, is_starred) in values.into_iter().zip(starred) {
            let item = match value.expr.kind {
                _ if value.ty == Ty::None && items.len() + settings.len() >= count => self.string(
                    if settings[items.len() + settings.len() - count].0 == "sep" {
                        " "
                    } else {
                        "\n"
                    },
                ),
                // Nothing changed the list before it was printed, so it needed no copy.
                ExprKind::Copy(list) if is_starred => Typed::new(*list, value.ty),
                _ if is_starred => value,
                _ => self.text_of(value)?,
            };
            items.push((item, is_starred));
        }
        let given = items.split_off(items.len() - settings.len());
        let setting = |name, default| {
            let at = settings.iter().position(|it| it.0 == name);
            at.map_or_else(|| self.string(default), |at| given[at].0.clone())
        };
        let (separator, end) = (setting("sep", " "), setting("end", "\n"));
        let separator = self.reusable(separator);
        self.frame.file = file.map(|it| self.reusable(it));
        let printed = self.print_items(items, [separator, end]);
        let file = self.frame.file.take();
        printed?;
        match flush.filter(|_| self.unit.script.is_some()) {
            Some(flush) if flush.expr.kind == ExprKind::Bool(true) => self.flush(file)?,
            Some(flush) if flush.expr.kind != ExprKind::Bool(false) => {
                self.when(flush, |this| this.flush(file))?
            }
            _ => {}
        }
        Ok(self.nothing())
    }

    fn changes_anything(&self, before: &Block, values: &[Typed]) -> bool {
        let changes = |effects: Effects| !effects.changes.is_empty();
        changes(self.lasting(self.context.of_block(before)))
            || values.iter().any(|it| changes(self.effects(it)))
    }

    /// An argument as values to print; or as one list of printable items, if the flag says so.
    fn print_operands(&mut self, argument: &Arg<'a>) -> Result<(Vec<Typed>, bool)> {
        let starred = match argument {
            Arg::Ast(Expr::Starred(starred)) => starred,
            Arg::Ast(node @ (Expr::StringLiteral(_) | Expr::FString(_) | Expr::If(_))) => {
                return Ok((vec![self.shown(node, true)?], false));
            }
            _ => return Ok((vec![self.argument(argument)?], false)),
        };
        self.within(starred, |this| {
            let list = match this.iterable_or_tuple(&Arg::Ast(&starred.value))? {
                Iterable::Items(of) if matches!(of.ty, Ty::Tuple(_)) => {
                    return Ok((this.fields(of), false));
                }
                Iterable::Items(of) if !matches!(of.ty, Ty::Str | Ty::Set(_)) => of,
                source => this.collect(source, Ty::list(Ty::Unknown))?,
            };
            let list = this.printable_items(list)?;
            Ok((vec![this.copied(list)], true))
        })
    }

    fn print_items(&mut self, mut items: Vec<(Typed, bool)>, [sep, end]: [Typed; 2]) -> Result<()> {
        if let [(list, true)] = &items[..] {
            items = vec![(self.interleaved(list.clone(), sep.clone())?, false)];
        }
        let sep = Piece::Value(sep.expr);
        // A starred list may be empty, so separators lean on an item that is surely there; or else a
        // flag says whether one is due.
        let anchor = items.iter().position(|(_, is_starred)| !is_starred);
        let needs_flag = anchor.is_none() && !items.is_empty();
        let started = needs_flag.then(|| self.named("started", self.boolean(false)));
        let mut pieces = Vec::new();
        for (at, (item, is_starred)) in items.into_iter().enumerate() {
            if !is_starred {
                pieces.extend((Some(at) > anchor).then(|| sep.clone()));
                pieces.push(Piece::Value(item.expr));
                continue;
            }
            self.write(std::mem::take(&mut pieces))?;
            self.walk(Iterable::Items(item), None, &mut |this, item| {
                let (item, sep) = (Piece::Value(item.expr), sep.clone());
                match &started {
                    Some(started) => {
                        this.when(started.clone(), |this| this.write(vec![sep]))?;
                        this.write(vec![item])?;
                        this.store(started.clone(), this.boolean(true));
                        Ok(())
                    }
                    None if Some(at) < anchor => this.write(vec![item, sep]),
                    None => this.write(vec![sep, item]),
                }
            })?;
        }
        pieces.push(Piece::Value(end.expr));
        self.write(pieces)
    }

    /// A choice between formats becomes a choice between statements, so that no string is built.
    fn write(&mut self, pieces: Vec<Piece>) -> Result<()> {
        let pieces = flattened(pieces);
        let mut computed = (0..pieces.len()).filter(|&at| pieces[at].expr().is_some());
        if let (Some(at), None) = (computed.next(), computed.next())
            && let Piece::Value(text) = &pieces[at]
            && let (ExprKind::IfElse { .. }, Type::Str, &[condition, then, otherwise]) =
                (&text.kind, &text.ty, &text.children()[..])
            && !(is_cheap(then) && is_cheap(otherwise))
        {
            let [then, otherwise] = [then, otherwise].map(|branch| {
                let mut pieces = pieces.clone();
                pieces[at] = Piece::Value(branch.clone());
                self.block(|this| this.write(pieces))
            });
            self.emit_if(Typed::new(condition.clone(), Ty::Bool), then?, otherwise?);
        } else if let Some(file) = self.frame.file.clone() {
            let call = Call::ready(vec![self.formatted(pieces)]).named("write");
            self.call_on(file, &call).map(|it| self.discard(it))?;
        } else if !pieces.is_empty() {
            self.emit(StmtKind::Print(pieces));
        }
        Ok(())
    }
}

/// The int or bool whose text an operand is.
fn lone_value((before, text): &Staged) -> Option<Typed> {
    match &text.expr.kind {
        ExprKind::Format(pieces) if let ([], [Piece::Value(it)]) = (&before[..], &pieces[..]) => {
            Some(Typed::new(it.clone(), Ty::from(&it.ty)))
        }
        _ => None,
    }
}
