//! Games: `moves`, `yield`, `split` and the searches.

use ruff_python_ast::Expr;
use ruff_python_ast::helpers::ReturnStatementVisitor;
use ruff_python_ast::visitor::Visitor;

use super::{Call, Lowerer, Owner, Part, Ty, Typed};
use crate::diagnostic::{Diagnostic, Result};
use crate::lang::Play;
use crate::lang::ir::{Builtin, FunctionId, Location, StmtKind, VarId};

const MOVES_HINT: &str =
    "write `def moves(position: int):` in `[game] rules`, and `yield` each next position";

/// How the program uses its game.
#[derive(Default)]
pub struct GameUse {
    pub needs_rules: bool,
    /// The list that `moves` fills, where it returns one.
    pub options: Option<VarId>,
    /// Whether the user's code can see the order of that list.
    pub sees_order: bool,
    /// The first call of `wins` or its like.
    pub search: Option<Location>,
}

impl<'a> Lowerer<'a> {
    pub fn rule(&self, name: &str) -> Option<FunctionId> {
        self.types.top_function(Part::Rules, name)
    }

    /// The parameter of `moves`, whose type is that of every position.
    fn position(&mut self) -> Result<Typed> {
        let Some(moves) = self.rule("moves") else {
            let Some(rules) = &self.unit.rules else {
                return self.refuse("this needs the rules of a game", MOVES_HINT);
            };
            let error = Diagnostic::error("the rules do not define `moves`");
            return Err(error.at(rules.place(0..0)).hint(MOVES_HINT));
        };
        let at = self.function_head(moves).1;
        let [position] = self.params(moves)[..] else {
            return self.refuse_at(at, "`moves` takes one position", "put its parts in a tuple");
        };
        let ty = &self.locals[position.0].ty;
        if ty.holds(&|ty| {
            !(ty.is_integer()
                || ty.is_text()
                || ty.is_tuple()
                || matches!(ty, Ty::List(_) | Ty::Unknown))
        }) {
            let hint = "a position is an int, a bool, a str, or tuples and lists of them";
            return self.refuse_at(at, format!("{ty} cannot be a position"), hint);
        } else if self.is_cached(moves) {
            let hint = "remove the decorator: results are remembered anyway";
            return self.refuse_at(at, "`moves` cannot be cached", hint);
        }
        Ok(self.var(position))
    }

    /// Lowers what the interpreter's own search calls.
    pub fn prepare_game(&mut self) -> Result<()> {
        self.walk.game.needs_rules = self.unit.reader.is_none();
        if self.unit.rules.is_none() || self.unit.reader.is_some() {
            return Ok(());
        }
        let position = self.position()?;
        let relay = self.types.top_function(Part::Search, "each_move");
        // Listing moves that split is refused where the user asks for it.
        let moves = relay
            .filter(|_| self.types.lists_moves && !self.types.game_splits)
            .or(self.rule("moves"));
        self.context.searched = moves.into_iter().chain(self.rule("stuck_wins")).collect();
        for function in self.context.searched.clone() {
            if self.part_of(function) == Part::Rules {
                self.frame.range = self.types.def(function).name.range;
            }
            if self.params(function).len() != 1 {
                let hint = "write `def stuck_wins(position) -> bool:`";
                return self.refuse("`stuck_wins` takes one position", hint);
            }
            let position =
                self.usable(self.node(position.expr.kind.clone(), position.ty.clone()))?;
            self.block(|this| this.call_instance(function, vec![position]))?;
        }
        self.check_stuck_wins()
    }

    fn check_stuck_wins(&mut self) -> Result<()> {
        let Some(function) = self.rule("stuck_wins") else {
            return Ok(());
        };
        let at = self.function_head(function).1;
        match self.result(function) {
            _ if self.types.game_splits => {
                let hint = "remove `split`, or set `play` instead";
                self.refuse_at(at, "`stuck_wins` is for games without sums", hint)
            }
            Ty::Bool => Ok(()),

            ty => self.refuse_at(
                at,
                format!("`stuck_wins` returns {ty}"),
                "return `True` or `False`",
            ),
        }
    }

    pub fn enter_moves(&mut self, function: FunctionId) -> Result<()> {
        if self.types.is_moves(function) && self.position().map(|_| self.types.lists_moves)? {
            let ty = self.result(function);
            self.walk.game.options = self.named("options", self.empty(ty)).expr.as_var();
        }
        Ok(())
    }

    /// Looks at a call that the user wrote, in case it is of `moves`.
    pub fn check_listing_moves(&mut self, function: FunctionId) -> Result<()> {
        let lists = self.types.is_moves(function) && self.part() != Part::Search;
        self.walk.game.sees_order |= lists;
        if lists && self.types.game_splits {
            let hint = "call `wins` or `grundy`, or a helper of the rules";
            return self.refuse("cannot loop over moves that split", hint);
        }
        Ok(())
    }

    /// The list that a `yield` here adds to, unless it is a real one.
    fn options(&self) -> Result<Option<Typed>> {
        match self.frame.owner {
            Owner::Function(it) if self.types.is_moves(it) => {
                Ok(self.walk.game.options.map(|it| self.var(it)))
            }
            Owner::Function(_) if self.part() == Part::Search => Ok(None),
            _ => self.refuse("`yield` is outside a function", "append to a list instead"),
        }
    }

    fn generator(&self) -> Option<FunctionId> {
        let Owner::Function(function) = self.frame.owner else {
            return None;
        };
        self.types.instances[function.0]
            .is_generator
            .then_some(function)
    }

    pub fn yield_statement(&mut self, value: Option<&'a Expr>) -> Result<()> {
        if let Some(function) = self.generator() {
            let value = value.map_or(Ok(self.none()), |it| self.value(it))?;
            return self.yield_value(function, value);
        }
        self.options()?;
        match value {
            None => self.refuse("`yield` needs a position", MOVES_HINT),
            Some(node @ Expr::Call(call)) if self.provided(&call.func) == Some("split") => {
                self.check_arity(&Call::new("split", &call.arguments), 0..=usize::MAX)?;
                let parts = self.within(node, |this| this.list_display(&call.arguments.args))?;
                self.yield_parts(parts)
            }
            Some(node) => self.value(node).and_then(|it| self.yield_one(it)),
        }
    }

    pub fn yield_each(&mut self, positions: &'a Expr) -> Result<()> {
        let (source, generator) = (self.iterable_of(positions)?, self.generator());
        self.walk(source, None, &mut |this, item| match generator {
            Some(function) => this.yield_value(function, item),
            None => this.yield_one(item),
        })
    }

    /// `return positions` in `moves` is as good as yielding each. Gives what is really returned.
    pub fn return_moves(&mut self, moves: FunctionId, node: Option<&'a Expr>) -> Result<Typed> {
        let mut exits = ReturnStatementVisitor::default();
        exits.visit_body(&self.types.def(moves).body);
        match node.filter(|it| !it.as_list_expr().is_some_and(|list| list.is_empty())) {
            None => {}
            Some(_) if exits.is_generator => {
                let hint = "write `yield from` for these moves, then a bare `return`";
                return self.refuse("a function that yields drops what it returns", hint);
            }
            Some(node) if self.is_lazy(node) => self.yield_each(node)?,
            Some(node) => {
                let list = self.value(node)?;
                if !matches!(list.ty, Ty::List(_) | Ty::Generator(_)) {
                    let hint = "return a list of the next positions, or `yield` each";
                    return self.refuse(format!("`moves` returns {}", list.ty), hint);
                }
                let source = self.iterable_from(list)?;
                self.walk(source, None, &mut |this, it| this.yield_one(it))?;
            }
        }
        Ok(self.options()?.unwrap_or_else(|| self.nothing()))
    }

    fn yield_one(&mut self, position: Typed) -> Result<()> {
        let position = self
            .position()
            .and_then(|it| self.coerce(position, &it.ty))?;
        match self.options()? {
            Some(options) if !self.types.game_splits => self.push(options, position),
            _ => self
                .list_of(vec![position])
                .and_then(|it| self.yield_parts(it)),
        }
    }

    fn yield_parts(&mut self, parts: Typed) -> Result<()> {
        match self.options()? {
            Some(options) => self.push(options, parts),
            None => self.jump(StmtKind::Yield(parts.expr)),
        }
    }

    /// `wins` or one of its like.
    pub fn search(&mut self, call: &Call<'a>) -> Result<Typed> {
        let (name, position) = (call.name, self.position()?.ty);
        if self.part() == Part::Rules {
            let hint = "rules say only what the moves are";
            return self.refuse(format!("the rules cannot call `{name}`"), hint);
        } else if self.types.game_splits && matches!(name, "outcome" | "lead") {
            let hint = "remove `split`, and make the whole game one position";
            return self.refuse(format!("`{name}` is for games without sums"), hint);
        } else if self.rule("stuck_wins").is_some() && !matches!(name, "wins" | "outcome") {
            let message = format!("`{name}` has no meaning with `stuck_wins`");
            return self.refuse(message, "call `wins` on the whole position");
        } else if self.unit.play == Play::Misere && name == "grundy" {
            let hint = "call `wins` or `wins_sum`";
            return self.refuse("`grundy` is for normal play only", hint);
        }
        self.walk.game.search = self.walk.game.search.or(Some(self.at()));
        let (op, ty) = match name {
            "wins" => (Builtin::Wins, Ty::Bool),
            "wins_sum" => (Builtin::WinsSum, Ty::Bool),
            _ => (Builtin::Grundy, Ty::Int),
        };
        let argument = if op == Builtin::WinsSum {
            let list = self.listed(&call.args[0], position.clone())?;
            self.with_items(list, position)?
        } else {
            self.argument(&call.args[0])
                .and_then(|it| self.coerce(it, &position))?
        };
        let Some(function) = self.types.top_function(Part::Search, name) else {
            return Ok(self.builtin(op, [argument], ty));
        };
        let result = self.call_instance(function, vec![argument])?;
        self.check_stuck_wins().map(|()| result)
    }
}
