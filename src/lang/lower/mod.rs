//! Turns the syntax tree into typed IR with Python's semantics.
//!
//! Inference and lowering are one walk. Types and effects only ever grow, and the whole program is
//! lowered again until a round learns nothing; only that round's code and errors count.

mod annotation;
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
mod endings;
mod expr;
mod feed;
mod format;
mod function;
mod game;
mod loops;
mod maps;
mod modules;
mod numbers;
mod order;
mod print;
mod recursion;
mod reduce;
mod sequences;
mod stmt;
mod strings;
mod subscript;
mod variables;

use std::collections::BTreeSet;

use ruff_python_ast as ast;
use ruff_text_size::{Ranged, TextRange};
use rustc_hash::FxHashMap;

pub use self::compare::comparison;
use self::endings::Endings;
use self::function::Instance;
use self::maps::Factory;
use self::variables::{Key, Slot};
use super::Unit;
use super::draft::Draft;
use super::effects::Context;
use super::ir::{Block, Expr, FunctionId, Location, Stmt, StmtKind, VarId};
use super::names::{DefId, Names};
use super::source::{Part, Sources};
use super::ty::Ty;
use crate::diagnostic::{Diagnostic, Result};

const MAX_ROUNDS: usize = 200;
/// Of operators, calls and blocks within one function.
const MAX_DEPTH: usize = 200;

/// An expression, with the finer type that inference needs.
#[derive(Clone, Debug)]
struct Typed {
    expr: Expr,
    ty: Ty,
}

/// Why a statement could not be lowered.
enum Halt {
    /// A type is not known yet.
    Pending(Location),
    Refused(Diagnostic),
}

type Step<T> = std::result::Result<T, Halt>;

/// Whether `code` is a whole program or one expression to evaluate.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Goal {
    Program,
    Expression,
}

/// Where the walk is.
struct Frame {
    part: Part,
    function: Option<FunctionId>,
    range: TextRange,
    /// Errors in code that the user did not write are shown here, at its first call.
    site: Location,
    block: Block,
    depth: usize,
    /// For each enclosing loop, the flag that `break` clears if the loop has an `else`.
    loops: Vec<Option<VarId>>,
    returns_value: bool,
    /// The key of a cached function's call.
    cache_key: Option<Typed>,
}

impl Frame {
    fn new(part: Part, function: Option<FunctionId>, site: Location) -> Self {
        Self {
            part,
            function,
            range: TextRange::default(),
            site,
            block: Block::new(),
            depth: 0,
            loops: Vec::new(),
            returns_value: false,
            cache_key: None,
        }
    }
}

/// What one round finds.
#[derive(Default)]
struct Round {
    learned: bool,
    refused: Option<Diagnostic>,
    pending: Option<Location>,
    /// Functions that were called from too deep a walk to be lowered at once.
    postponed: Vec<FunctionId>,
    open_functions: Vec<FunctionId>,
    /// Functions that call themselves before anything is known of their result.
    stalled: Vec<DefId>,
    /// Functions with a `return` that could not be lowered.
    unfinished: Vec<DefId>,
    endings: Endings,
    /// How many values that can change have been turned into text.
    lists_shown: usize,
    integers: BTreeSet<(Part, i64)>,
    uses_rules: bool,
    /// The list of moves, if the user's code can see its order.
    orders_moves: Option<VarId>,
    /// The first call of `wins` or its like.
    search: Option<Location>,
}

struct Lowerer<'a> {
    unit: &'a Unit,
    sources: &'a Sources<'a>,
    names: &'a Names<'a>,
    /// Whether the rules mention `split`.
    splits: bool,
    /// The results that stalled functions start from.
    assumed: Vec<(DefId, Ty)>,
    slots: Vec<Slot>,
    keys: FxHashMap<Key, VarId>,
    instances: Vec<Instance>,
    instance_ids: FxHashMap<(DefId, Vec<Ty>), FunctionId>,
    factories: Vec<Factory<'a>>,
    context: Context,
    /// Whether `moves` is called for a list, rather than only by the interpreter's search.
    lists_moves: bool,
    result: Ty,
    round: Round,
    frame: Frame,
}

pub fn lower<'a>(
    unit: &'a Unit,
    sources: &'a Sources<'a>,
    names: &'a Names<'a>,
    goal: Goal,
) -> Result<Draft> {
    let (mut lowerer, blocks) =
        recursion::infer(goal, |assumed| Lowerer::new(unit, sources, names, assumed));
    let Some(blocks) = blocks else {
        return Err(Diagnostic::error("the types in this code do not settle")
            .at(unit.code.place(0..0))
            .hint("annotate the lists and dicts that start empty"));
    };
    if let Some(error) = lowerer.round.refused.take() {
        return Err(error);
    } else if let Some(at) = lowerer.round.pending {
        return Err(lowerer.untold_result().unwrap_or_else(|| {
            lowerer
                .error_at(at, "cannot tell the type of this")
                .hint("give it a value first, or annotate it; to assign a top-level name in a function, declare it `global`")
        }));
    }
    lowerer.check_endings()?;
    lowerer.assemble(blocks)
}

/// The lowered top levels.
struct Blocks {
    rules: Block,
    search: Block,
    setup: Block,
    reader: Block,
    code: Block,
}

impl<'a> Lowerer<'a> {
    fn new(
        unit: &'a Unit,
        sources: &'a Sources<'a>,
        names: &'a Names<'a>,
        assumed: Vec<(DefId, Ty)>,
    ) -> Self {
        let mut lowerer = Self {
            unit,
            sources,
            names,
            splits: super::library::splits(sources.get(Part::Rules)),
            assumed,
            slots: Vec::new(),
            keys: FxHashMap::default(),
            instances: Vec::new(),
            instance_ids: FxHashMap::default(),
            factories: Vec::new(),
            context: Context::default(),
            lists_moves: unit.reader.is_some(),
            result: Ty::None,
            round: Round::default(),
            frame: Frame::new(Part::Code, None, Location::default()),
        };
        lowerer.declare_inputs();
        lowerer
    }

    /// Lowers until a round learns nothing, and gives that round's code.
    fn settle(&mut self, goal: Goal, may_guess: impl Fn(&Round) -> bool) -> Option<Blocks> {
        (0..MAX_ROUNDS).find_map(|_| {
            let blocks = self.lower_round(goal);
            let goes_on = self.round.learned
                || (self.round.refused.is_none() && self.fill_holes(may_guess(&self.round)));
            (!goes_on).then_some(blocks)
        })
    }

    fn lower_round(&mut self, goal: Goal) -> Blocks {
        self.round = Round::default();
        self.forget_fleeting_aliases();
        self.instances
            .iter_mut()
            .for_each(|instance| instance.body = None);
        let rules = self.top_level(Part::Rules);
        let rules_are_needed = self.unit.reader.is_none();
        self.round.uses_rules = rules_are_needed;
        if rules_are_needed {
            self.attempt(Self::prepare_game);
        }
        let mut blocks = Blocks {
            rules,
            search: self.top_level(Part::Search),
            setup: self.top_level(Part::Setup),
            reader: self.top_level(Part::Reader),
            code: match goal {
                Goal::Program => self.top_level(Part::Code),
                Goal::Expression => self.lone_expression(),
            },
        };
        if !self.round.uses_rules {
            blocks.rules.clear();
        }
        while let Some(function) = self.round.postponed.pop() {
            self.lower_function(function);
        }
        blocks
    }

    fn top_level(&mut self, part: Part) -> Block {
        self.frame = Frame::new(part, None, Location::default());
        self.body(&self.sources.get(part).body)
    }

    fn lone_expression(&mut self) -> Block {
        self.frame = Frame::new(Part::Code, None, Location::default());
        self.attempt(|this| {
            let [ast::Stmt::Expr(lone)] = &this.sources.get(Part::Code).body[..] else {
                return this.refuse("expected one expression", "write it as in `a[0] < n`");
            };
            let mut value = this.value(&lone.value)?;
            this.result = value.ty.clone();
            this.result.replace(&Ty::Char, &Ty::Str);
            value = this.coerce(value, &this.result.clone())?;
            this.emit(StmtKind::Return(Some(value.expr)));
            Ok(())
        });
        std::mem::take(&mut self.frame.block)
    }

    /// Goes on after a failure, since later statements may tell what this one lacked.
    fn attempt<T>(&mut self, step: impl FnOnce(&mut Self) -> Step<T>) -> Option<T> {
        match step(self) {
            Ok(done) => return Some(done),
            Err(Halt::Pending(at)) => _ = self.round.pending.get_or_insert(at),
            Err(Halt::Refused(error)) => _ = self.round.refused.get_or_insert(error),
        }
        None
    }

    /// Runs a step with `node` as the place of what it builds and refuses.
    fn within<T>(
        &mut self,
        node: &impl Ranged,
        step: impl FnOnce(&mut Self) -> Step<T>,
    ) -> Step<T> {
        let outer = std::mem::replace(&mut self.frame.range, node.range());
        self.frame.depth += 1;
        let result = if self.frame.depth > MAX_DEPTH {
            let message = format!("this is nested more than {MAX_DEPTH} operations deep");
            self.refuse(message, "split it into several statements")
        } else {
            step(self)
        };
        self.frame.depth -= 1;
        self.frame.range = outer;
        result
    }

    /// Runs a step, and gives the statements that it emits instead of keeping them.
    fn apart<T>(&mut self, step: impl FnOnce(&mut Self) -> Step<T>) -> Step<(Block, T)> {
        let outer = std::mem::take(&mut self.frame.block);
        let result = step(self);
        let block = std::mem::replace(&mut self.frame.block, outer);
        Ok((block, result?))
    }

    fn block(&mut self, step: impl FnOnce(&mut Self) -> Step<()>) -> Step<Block> {
        Ok(self.apart(step)?.0)
    }

    fn at(&self) -> Location {
        match self.frame.part {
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

    fn error_at(&self, at: Location, message: impl Into<String>) -> Diagnostic {
        let file = self.sources.0[usize::from(at.file)].snippet.file();
        Diagnostic::error(message).at(file.place(at.span))
    }

    fn refuse<T>(&self, message: impl Into<String>, hint: impl Into<String>) -> Step<T> {
        self.refuse_at(self.at(), message, hint)
    }

    fn refuse_at<T>(
        &self,
        at: Location,
        message: impl Into<String>,
        hint: impl Into<String>,
    ) -> Step<T> {
        Err(Halt::Refused(self.error_at(at, message).hint(hint)))
    }

    fn pending<T>(&self) -> Step<T> {
        Err(Halt::Pending(self.at()))
    }

    /// The type itself, once anything is known of it.
    fn known(&self, ty: &Ty) -> Step<Ty> {
        if *ty == Ty::Unknown {
            self.pending()
        } else {
            Ok(ty.clone())
        }
    }
}
