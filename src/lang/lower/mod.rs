//! Turns the syntax tree into IR with Python's semantics, in one walk.
//!
//! The types of variables, results and new collections are those that [`super::infer`] found. Every
//! value is converted where it meets one, and is refused if it cannot be.

mod arithmetic;
mod assemble;
mod assign;
mod build;
mod builtins;
mod cache;
mod call;
mod coerce;
mod collections;
mod compare;
mod expr;
mod format;
mod function;
mod game;
mod iterable;
mod itertools;
mod loops;
mod maps;
mod methods;
mod numbers;
mod order;
mod print;
mod reduce;
mod stmt;
mod strings;
mod subscript;
mod summary;
mod unsupported;
mod variables;

use std::collections::BTreeSet;

use ruff_python_ast as ast;
use ruff_text_size::{Ranged, TextRange};
use rustc_hash::FxHashMap;

use self::call::{Arg, Call};
pub use self::compare::comparison;
use self::function::Lowered;
use self::iterable::Iterable;
use self::variables::Local;
use super::Unit;
use super::draft::{Draft, VariableRole};
use super::infer::{Goal, Inference, Owner, VariableKey};
use super::ir::analysis::effects::{EffectContext, Effects};
use super::ir::{Block, Expr, FunctionId, Location, Stmt, StmtKind, VarId};
use super::resolve::Names;
use super::source::Sources;
use super::ty::Ty;
use super::unit::Part;
use crate::diagnostic::{Diagnostic, Result};

/// Of operators, calls and blocks within one function.
const MAX_DEPTH: usize = 200;

/// An expression, with its Python type.
#[derive(Clone, Debug)]
struct Typed {
    expr: Expr,
    ty: Ty,
}

impl Typed {
    fn new(expr: Expr, ty: Ty) -> Self {
        Self { expr, ty }
    }

    /// A fresh list as a tuple.
    fn frozen(self) -> Self {
        Self::new(self.expr, Ty::row(self.ty.parts()[0].clone()))
    }
}

/// Where the walk is.
#[derive(Default)]
struct WalkState {
    owner: Owner,
    range: TextRange,
    /// Errors in code that the user did not write are shown here, at its first call.
    site: Location,
    block: Block,
    depth: usize,
    /// For each enclosing loop, the flag that `break` clears if the loop has an `else`.
    loops: Vec<Option<Typed>>,
    /// The key of a cached function's call.
    cache_key: Option<Typed>,
}

struct Lowerer<'a> {
    unit: &'a Unit,
    sources: &'a Sources<'a>,
    names: &'a Names<'a>,
    types: Inference<'a>,
    /// Indexed by [`VarId`].
    locals: Vec<Local>,
    var_ids: FxHashMap<VariableKey, VarId>,
    /// Indexed by [`FunctionId`].
    functions: Vec<Lowered>,
    /// How many functions are being lowered, and those that had to wait for that reason.
    open_functions: usize,
    postponed: Vec<FunctionId>,
    context: EffectContext,
    /// How many values that can change have been turned into text.
    lists_shown: usize,
    integers: BTreeSet<(Part, i64)>,
    game: game::GameUse,
    frame: WalkState,
}

/// The lowered top level of each part but the library, in the order of [`Part`].
type Blocks = [Block; 5];

pub fn lower(types: Inference, goal: Goal) -> Result<Draft> {
    let mut lowerer = Lowerer {
        unit: types.unit,
        sources: types.sources,
        names: types.names,
        types,
        locals: Vec::new(),
        var_ids: FxHashMap::default(),
        functions: Vec::new(),
        open_functions: 0,
        postponed: Vec::new(),
        context: EffectContext::default(),
        lists_shown: 0,
        integers: BTreeSet::new(),
        game: game::GameUse::default(),
        frame: WalkState::default(),
    };
    let (blocks, result) = lowerer.program(goal)?;
    lowerer.assemble(blocks, &result)
}

impl Lowerer<'_> {
    fn program(&mut self, goal: Goal) -> Result<(Blocks, Ty)> {
        // The inputs and `case` are the first variables.
        for key in self.types.given() {
            self.variable(key);
        }
        self.add_new_functions();
        let mut rules = self.top_level(Part::Rules)?;
        self.prepare_game()?;
        let search = self.top_level(Part::Search)?;
        let setup = self.top_level(Part::Setup)?;
        let reader = self.top_level(Part::Reader)?;
        let (code, result) = match goal {
            Goal::Program => (self.top_level(Part::Code)?, Ty::None),
            Goal::Expression => self.apart(Self::lone_expression)?,
        };
        while let Some(function) = self.postponed.pop() {
            self.lower_function(function)?;
        }
        rules.retain(|_| self.game.needs_rules);
        Ok(([code, setup, rules, reader, search], result))
    }

    fn top_level(&mut self, part: Part) -> Result<Block> {
        (self.frame.owner, self.frame.range) = (Owner::Top(part), TextRange::default());
        self.body(&self.sources.get(part).body)
    }

    fn lone_expression(&mut self) -> Result<Ty> {
        self.frame.owner = Owner::Top(Part::Code);
        let [ast::Stmt::Expr(lone)] = &self.sources.get(Part::Code).body[..] else {
            return self.refuse("expected one expression", "write it as in `a[0] < n`");
        };
        let value = self.value(&lone.value)?;
        let mut ty = value.ty.clone();
        ty.replace(&Ty::Char, &Ty::Str);
        let value = self.coerce(value, &ty)?;
        self.emit(StmtKind::Return(Some(value.expr)));
        Ok(ty)
    }

    fn part(&self) -> Part {
        self.types.part(self.frame.owner)
    }

    /// The type of the node being lowered. If inference found none, the node is about to be
    /// refused, and `otherwise` lets lowering get as far as the fault.
    fn inferred(&mut self, otherwise: Ty) -> Ty {
        match self.types.type_of_expr(self.frame.owner, self.frame.range) {
            Ty::Unknown => otherwise,
            ty => ty.without_none(),
        }
    }

    /// Runs a step with `node` as the place of what it builds and refuses.
    fn within<T>(
        &mut self,
        node: &impl Ranged,
        step: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let outer = std::mem::replace(&mut self.frame.range, node.range());
        self.frame.depth += 1;
        if self.frame.depth > MAX_DEPTH {
            let message = format!("this is nested more than {MAX_DEPTH} operations deep");
            return self.refuse(message, "split it into several statements");
        }
        let result = step(self)?;
        self.frame.depth -= 1;
        self.frame.range = outer;
        Ok(result)
    }

    /// Runs a step, and gives the statements that it emits instead of keeping them.
    fn apart<T>(&mut self, step: impl FnOnce(&mut Self) -> Result<T>) -> Result<(Block, T)> {
        let outer = std::mem::take(&mut self.frame.block);
        let result = step(self)?;
        Ok((std::mem::replace(&mut self.frame.block, outer), result))
    }

    fn block<T>(&mut self, step: impl FnOnce(&mut Self) -> Result<T>) -> Result<Block> {
        Ok(self.apart(step)?.0)
    }

    fn at(&self) -> Location {
        match self.part() {
            Part::Library | Part::Search => Location {
                is_first_call: true,
                ..self.frame.site
            },
            part => self.sources.get(part).location(self.frame.range),
        }
    }

    fn emit(&mut self, kind: StmtKind) {
        let at = self.at();
        self.frame.block.push(Stmt::new(kind, at));
    }

    fn place(&self, at: Location) -> crate::diagnostic::Place {
        let source = self.sources.0[usize::from(at.file)];
        source.snippet.file().place(at.span)
    }

    fn refuse<T>(&self, message: impl Into<String>, hint: impl Into<String>) -> Result<T> {
        self.refuse_at(self.at(), message, hint)
    }

    fn refuse_at<T>(
        &self,
        at: Location,
        message: impl Into<String>,
        hint: impl Into<String>,
    ) -> Result<T> {
        Err(Diagnostic::error(message).at(self.place(at)).hint(hint))
    }
}
