//! Turns the syntax tree into IR with Python's semantics.
//!
//! The types of variables, results and new collections are those that [`super::infer`] found. Every
//! value is converted where it meets one, and is refused if it cannot be. A walk may learn what it
//! should have known earlier, such as what a recursive function changes, and is then made again.

mod arithmetic;
mod assemble;
mod assign;
mod build;
mod builtins;
mod cache;
mod call;
mod closures;
mod coerce;
mod collections;
mod compare;
mod copies;
mod definition;
mod erase;
mod exceptions;
mod expr;
mod format;
mod function;
mod game;
mod generators;
mod guards;
mod handlers;
mod imports;
mod inputs;
mod iterable;
mod iterators;
mod itertools;
mod loops;
mod maps;
mod methods;
mod numbers;
mod objects;
mod order;
mod ordering;
mod print;
mod process;
mod reduce;
mod sets;
mod stmt;
mod strings;
mod subscript;
mod templates;
mod unions;
mod unset;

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
use super::Type;
use super::Unit;
use super::draft::{Draft, Outcome, VariableRole};
use super::infer::{Goal, Inference, Owner, VariableKey};
use super::ir::analysis::effects::{EffectContext, Effects};
use super::ir::{Block, Expr, FunctionId, Location, Stmt, StmtKind, VarId};
use super::ir::{HEAP, Program};
use super::resolve::Names;
use super::source::Sources;
use super::ty::Ty;
use super::unit::Part;
use crate::diagnostic::{Diagnostic, Result};

/// Of operators, calls and blocks within one function.
const MAX_DEPTH: usize = 200;

/// Each walk but the last learns something; a chain of functions that call back teaches one each.
const MAX_WALKS: usize = 200;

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

    /// Whether it can change in place, other than through a reference.
    fn is_owned(&self) -> bool {
        self.ty.is_mutable() && !self.expr.ty.is_plain()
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
    /// Where the code will run, if it is written elsewhere.
    host: Option<Owner>,
    range: TextRange,
    /// Errors in code that the user did not write are shown here, at its first call.
    site: Location,
    block: Block,
    depth: usize,
    /// For each enclosing loop, the flag that `break` clears if the loop has an `else`.
    loops: Vec<Option<Typed>>,
    /// The key of a cached function's call.
    cache_key: Option<Typed>,
    /// How many `try` statements could catch what is raised here.
    attempts: usize,
    /// How many loops and comprehensions are around it.
    repeats: usize,
    /// For each enclosing `except`, the statements that raise again what it has caught.
    caught: Vec<Block>,
    /// What `print` is writing to, unless that is the standard output.
    file: Option<Typed>,
    /// The code runs as the program exits.
    is_exiting: bool,
}

/// What one walk finds out for the next.
#[derive(Clone, Default, PartialEq)]
struct Knowledge {
    /// The variables of functions that other functions use.
    captured: BTreeSet<VariableKey>,
    /// The functions whose closures may outlive them.
    framed: BTreeSet<FunctionId>,
    /// The functions that may run within a `try`.
    guarded: BTreeSet<FunctionId>,
    /// Those of them that may raise something.
    raising: BTreeSet<FunctionId>,
    /// An exit may be on its way through handlers.
    exits: bool,
    /// The exceptions that some `except` names, by their numbers.
    handled: BTreeSet<i64>,
    /// The items of the sets whose order shows.
    ordered: BTreeSet<Type>,
    /// Some string may hold more than ASCII.
    has_wide_text: bool,
    /// The functions whose defaults or cache a loop sets again and again.
    redefined: BTreeSet<super::resolve::DefId>,
    /// The variables that a `del` names.
    deleted: BTreeSet<VariableKey>,
    /// The variables and the fields with a flag that says whether they have a value.
    flagged: BTreeSet<VariableKey>,
    flagged_fields: BTreeSet<(super::ty::ObjectId, String)>,
}

/// What one walk builds and notes.
#[derive(Default)]
struct Walk {
    /// Indexed by [`FunctionId`].
    functions: Vec<Lowered>,
    /// How many functions are being lowered, and those that had to wait for that reason.
    open_functions: usize,
    postponed: Vec<FunctionId>,
    /// How many values that can change have been turned into text.
    lists_shown: usize,
    integers: BTreeSet<(Part, i64)>,
    game: game::GameUse,
    /// Runs before all else.
    preamble: Block,
    /// The variables of the preamble, by what they hold.
    hoisted: FxHashMap<String, VarId>,
    /// The modules whose top level has been lowered.
    imported: BTreeSet<Part>,
    /// The functions that built-ins are given, where those have had to be computed.
    computed: FxHashMap<(Owner, TextRange), Typed>,
    /// Where a bool becomes a number, and whether any number is printed.
    bool_as_number: Option<Location>,
    shows_number: bool,
    sets_recursion_limit: bool,
    /// See [`Draft::watched`].
    watched: BTreeSet<VarId>,
    errors: Vec<Diagnostic>,
    /// Something that it went by has turned out wrong.
    is_outdated: bool,
}

struct Lowerer<'a> {
    unit: &'a Unit,
    sources: &'a Sources<'a>,
    names: &'a Names<'a>,
    types: Inference<'a>,
    /// Indexed by [`VarId`].
    locals: Vec<Local>,
    var_ids: FxHashMap<VariableKey, VarId>,
    context: EffectContext,
    records: erase::Records,
    known: Knowledge,
    learnt: Knowledge,
    walk: Walk,
    frame: WalkState,
}

/// The lowered top level of each part but the library, in the order of [`Part`].
type Blocks = [Block; 5];

/// `finish` runs the passes.
pub fn lower(
    types: Inference,
    goal: Goal,
    finish: fn(Draft) -> Result<Outcome>,
) -> Result<Program> {
    let mut lowerer = Lowerer {
        unit: types.unit,
        sources: types.sources,
        names: types.names,
        types,
        locals: Vec::new(),
        var_ids: FxHashMap::default(),
        context: EffectContext::default(),
        records: erase::Records::default(),
        known: Knowledge::default(),
        learnt: Knowledge::default(),
        walk: Walk::default(),
        frame: WalkState::default(),
    };
    lowerer.learnt.has_wide_text = lowerer
        .unit
        .script
        .as_ref()
        .is_some_and(|it| it.has_wide_text);
    let heap = lowerer.temporary("heap", Ty::Bool, VariableRole::Named);
    debug_assert_eq!(heap, HEAP);
    for _ in 0..MAX_WALKS {
        lowerer.start_walk();
        let lowered = lowerer.program(goal);
        if lowerer.types.take_stale() || lowerer.walk.is_outdated || lowerer.learnt != lowerer.known
        {
            continue;
        }
        let (blocks, result) = lowerer.report(lowered)?;
        match finish(lowerer.assemble(blocks, &result)?)? {
            Outcome::Finished(program) => {
                return lowerer.refuse_caught_recursion(&program).map(|()| *program);
            }
            Outcome::Shares(types) => lowerer.context.shared.extend(types),
            Outcome::ShowsOrder(item, at) => {
                if !lowerer.learnt.ordered.insert(item) {
                    return lowerer.refuse_at(at, sets::ORDER_SHOWS.0, sets::ORDER_SHOWS.1);
                }
            }
            Outcome::NeedsFrame(function) => _ = lowerer.learnt.framed.insert(function),
            Outcome::Unbound(vars) => {
                let keys = vars.iter().filter_map(|it| lowerer.locals[it.0].key);
                lowerer.learnt.flagged.extend(keys);
            }
        }
    }
    let error = Diagnostic::error("these functions call one another in too many ways");
    Err(error
        .at(lowerer.unit.code.place(0..0))
        .hint("shorten the longest chain of calls"))
}

impl Lowerer<'_> {
    /// Named variables keep their numbers, so that what is known of functions still holds.
    fn start_walk(&mut self) {
        (self.walk, self.frame, self.known) =
            (Walk::default(), WalkState::default(), self.learnt.clone());
        self.records = erase::Records::default();
        self.context.aliases.clear();
        self.context.unshared.clear();
        self.add_new_functions();
        for at in 0..self.locals.len() {
            self.locals[at].ty = self.locals[at]
                .key
                .map_or(Ty::Bool, |key| self.type_of(key));
        }
    }

    /// Every refusal, in the order of the text.
    fn report<T>(&mut self, outcome: Result<T>) -> Result<T> {
        let mut errors = [
            self.names.errors.clone(),
            std::mem::take(&mut self.walk.errors),
        ]
        .concat();
        errors.extend(outcome.as_ref().err().cloned());
        if let Some(at) = self.walk.bool_as_number.filter(|_| self.walk.shows_number) {
            let message = "this bool is kept among ints and floats, which print differently";
            errors.extend(
                self.refuse_at::<()>(at, message, "wrap it in `int(...)`")
                    .err(),
            );
        }
        // What has no type mostly follows from another fault.
        if errors.iter().any(|it| it.message() != expr::UNTYPED) {
            errors.retain(|it| it.message() != expr::UNTYPED);
        }
        errors.sort_by_key(|it| it.place().map(|at| at.span.range().start));
        Diagnostic::report_all(errors).and(outcome)
    }

    fn program(&mut self, goal: Goal) -> Result<(Blocks, Ty)> {
        let widening = self.block(Self::declare_inputs)?;
        let mut rules = self.top_level(Part::Rules)?;
        self.prepare_game()?;
        let search = self.top_level(Part::Search)?;
        let setup = self.top_level(Part::Setup)?;
        let reader = self.top_level(Part::Reader)?;
        // The rules' own top level may read the inputs too.
        let reader = [reader, vec![super::draft::seam()], widening].concat();
        let (code, result) = match goal {
            Goal::Program => (self.whole_code()?, Ty::None),
            Goal::Expression => self.apart(Self::lone_expression)?,
        };
        while let Some(function) = self.walk.postponed.pop() {
            self.lower_function(function)?;
        }
        rules.retain(|_| self.walk.game.needs_rules);
        Ok(([code, setup, rules, reader, search], result))
    }

    fn top_level(&mut self, part: Part) -> Result<Block> {
        (self.frame.owner, self.frame.range) = (Owner::Top(part), TextRange::default());
        let start = self.block(|this| {
            this.reset_flags();
            Ok(())
        })?;
        Ok([start, self.body(&self.sources.get(part).body)?].concat())
    }

    fn lone_expression(&mut self) -> Result<Ty> {
        self.frame.owner = Owner::Top(Part::Code);
        let [ast::Stmt::Expr(lone)] = &self.sources.get(Part::Code).body[..] else {
            return self.refuse("expected one expression", "write it as in `a[0] < n`");
        };
        let value = self.value(&lone.value)?;
        let mut ty = value.ty.clone();
        let is_foreign = |it: &Ty| {
            matches!(
                self.erased(it),
                Type::Union(_) | Type::Record(_) | Type::Ref(_)
            )
        };
        if ty.holds(&|it| *it == Ty::None || is_foreign(it)) {
            return self.mismatch(&value, "a number, a str or a collection");
        }
        ty.replace(&Ty::Char, &Ty::Str);
        let value = self.coerce(value, &ty)?;
        self.emit(StmtKind::Return(Some(value.expr)));
        Ok(ty)
    }

    fn host(&self) -> Owner {
        self.frame.host.unwrap_or(self.frame.owner)
    }

    fn part(&self) -> Part {
        self.types.part(self.frame.owner)
    }

    /// The type of the node being lowered. If inference found none, the node is about to be
    /// refused, and `otherwise` lets lowering get as far as the fault.
    fn inferred(&mut self, otherwise: Ty) -> Ty {
        match self.types.type_of_expr(self.frame.owner, self.frame.range) {
            Ty::Unknown => otherwise,
            ty => self.types.unfolded(&ty),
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
    fn apart<T>(&mut self, step: impl FnOnce(&mut Self) -> Result<T>) -> Result<(Block, T)> {
        let outer = std::mem::take(&mut self.frame.block);
        let result = step(self);
        Ok((std::mem::replace(&mut self.frame.block, outer), result?))
    }

    fn block<T>(&mut self, step: impl FnOnce(&mut Self) -> Result<T>) -> Result<Block> {
        Ok(self.apart(step)?.0)
    }

    fn at(&self) -> Location {
        match self.part() {
            Part::Library | Part::Search | Part::Provided(_) => Location {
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
