//! Gives Python's type to every variable, result and expression, and builds no IR.
//!
//! Each statement that is reached is a constraint: it reads some [type variables](cells) and makes
//! others grow. A worklist runs it again whenever one that it read has grown. What no use tells is
//! then taken from annotations, and last of all is an int.
//!
//! Values of different kinds make a union. An operation that makes no sense has an unknown type,
//! and is left for lowering to refuse.

mod annotation;
mod branches;
mod call;
mod cells;
mod expr;
mod game;
mod instances;
mod objects;
mod operators;
mod provided;
mod solve;
mod stmt;

use std::collections::{BTreeSet, VecDeque};

use ruff_python_ast as ast;
use ruff_text_size::{Ranged, TextRange};
use rustc_hash::{FxHashMap, FxHashSet};

pub use self::branches::Classes;
use self::cells::Cells;
pub use self::instances::InstanceKey;
use self::instances::{Instance, Object, Splits};
pub use self::objects::Member;
pub use self::operators::unary_method;
use self::solve::Constraint;
use super::Unit;
use super::ir::FunctionId;
use super::library::modules::IMPLICIT;
use super::resolve::{Binding, DefId, Home, Names, SymbolId};
use super::source::Sources;
use super::ty::Missing;
use super::ty::{Callable, ObjectId, Ty};
use super::unit::Part;
use crate::diagnostic::{Diagnostic, Result};

/// Each attempt splits the functions that the one before found to be used at several types.
const MAX_ATTEMPTS: usize = 6;

/// Whether `code` is a whole program or one expression to evaluate.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Goal {
    Program,
    Expression,
}

pub use super::ids::Owner;

/// A variable that keeps its identity however often the program is lowered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum VariableKey {
    Named(Owner, SymbolId),
    /// Whether that variable has a value.
    Bound(Owner, SymbolId),
    /// The default value of a parameter, by the code that defines the function, and by position.
    Default(Owner, DefId, usize),
    /// The table of a cached function.
    Memo(FunctionId),
    /// How the first function reaches the variables that the second shares with its closures.
    Frame(FunctionId, FunctionId),
    /// What a generator keeps between its turns.
    State(FunctionId),
    /// The last exception of a class with a state.
    Raised(crate::lang::resolve::ClassId),
}

/// The argument of a `defaultdict`.
#[derive(Clone)]
pub struct Factory<'a> {
    pub owner: Owner,
    pub function: &'a ast::Expr,
    /// Shared by those that surely make the same value.
    number: usize,
    item: Ty,
    /// It reads no variable.
    is_closed: bool,
}

pub struct Inference<'a> {
    pub unit: &'a Unit,
    pub sources: &'a Sources<'a>,
    pub names: &'a Names<'a>,
    pub instances: Vec<Instance>,
    instance_ids: FxHashMap<InstanceKey, FunctionId>,
    pub objects: Vec<Object<'a>>,
    splits: Splits,
    /// Whether the rules mention `split`.
    pub game_splits: bool,
    /// Whether `moves` is called for a list, rather than only by the interpreter's search.
    pub lists_moves: bool,
    cells: Cells,
    variables: FxHashMap<VariableKey, Ty>,
    fields: FxHashMap<(ObjectId, &'a str), Ty>,
    /// Those of the methods that are values.
    attribute_names: FxHashSet<&'a str>,
    /// Type variables that belong to a piece of syntax, such as the items of a `[]`.
    sites: FxHashMap<(Owner, TextRange, &'static str), Ty>,
    exprs: FxHashMap<(Owner, TextRange), Ty>,
    factories: Vec<Factory<'a>>,
    /// Where each variable is assigned.
    bindings: FxHashMap<VariableKey, BTreeSet<(Part, u32)>>,
    constraints: Vec<(Owner, Constraint<'a>)>,
    /// The blocks that a test of a type has let in, by where they start.
    entered: FxHashSet<(Owner, TextRange)>,
    /// For a type variable that stays empty: its annotation, or the type of a copy of its values.
    hints: Vec<(Ty, Ty)>,
    /// The type variables that become ints if nothing tells them.
    open: VecDeque<Ty>,
    error: Option<Diagnostic>,
    /// Where the walk is.
    owner: Owner,
    range: TextRange,
}

pub fn infer<'a>(
    unit: &'a Unit,
    sources: &'a Sources<'a>,
    names: &'a Names<'a>,
    goal: Goal,
) -> Result<Inference<'a>> {
    let (mut splits, mut attempts) = (Splits::default(), 0);
    loop {
        let mut types = Inference {
            unit,
            sources,
            names,
            instances: Vec::new(),
            instance_ids: FxHashMap::default(),
            objects: Vec::new(),
            splits,
            game_splits: super::library::splits(sources.get(Part::Rules)),
            lists_moves: unit.reader.is_some(),
            cells: Cells::default(),
            variables: FxHashMap::default(),
            fields: FxHashMap::default(),
            attribute_names: FxHashSet::default(),
            sites: FxHashMap::default(),
            exprs: FxHashMap::default(),
            factories: Vec::new(),
            bindings: FxHashMap::default(),
            constraints: Vec::new(),
            entered: FxHashSet::default(),
            hints: Vec::new(),
            open: VecDeque::new(),
            error: None,
            owner: Owner::Top(Part::Code),
            range: TextRange::default(),
        };
        types.constrain_program(goal);
        let outcome = types.solve();
        (splits, attempts) = (types.next_splits(), attempts + 1);
        if splits == types.splits || attempts == MAX_ATTEMPTS {
            let errors = names.errors.iter().filter(|_| outcome.is_err()).cloned();
            Diagnostic::report_all(errors.chain(outcome.clone().err()).collect())?;
            return Ok(types);
        }
    }
}

/// What lowering asks.
impl<'a> Inference<'a> {
    pub fn type_of_expr(&self, owner: Owner, range: TextRange) -> Ty {
        let ty = self.exprs.get(&(owner, range));
        self.cells.current(ty.unwrap_or(&Ty::Unknown))
    }

    /// Of the items that `*args` gathers in a call.
    pub fn gathered_type(&self, owner: Owner, call: TextRange) -> Ty {
        self.cells.current(
            self.sites
                .get(&(owner, call, "args"))
                .unwrap_or(&Ty::Unknown),
        )
    }

    pub fn type_of_variable(&self, key: VariableKey) -> Ty {
        let ty = self.variables.get(&key);
        self.cells.current(ty.unwrap_or(&Ty::Unknown))
    }

    /// Of a generator, what it yields.
    pub fn type_of_result(&self, function: FunctionId) -> Ty {
        self.cells.current(&self.instances[function.0].result)
    }

    pub fn fields_of(&self, id: ObjectId) -> Vec<(&'a str, Ty)> {
        let fields = self.objects[id.0].fields.iter();
        fields
            .map(|(&name, cell)| (name, self.cells.current(cell)))
            .collect()
    }

    /// A recursive type as the collection that it is; any other as it is.
    pub fn unfolded(&self, ty: &Ty) -> Ty {
        let Ty::Recursive(collection) = ty else {
            return ty.clone();
        };
        let mut collection = (**collection).clone();
        collection
            .parts_mut()
            .into_iter()
            .for_each(|part| *part = self.cells.current(part));
        collection
    }

    /// In how many places a variable is assigned.
    pub fn binding_count(&self, key: VariableKey) -> usize {
        self.bindings.get(&key).map_or(0, BTreeSet::len)
    }

    /// A factory of this number that makes values of this type.
    pub fn factory(&self, number: usize, item: &Ty) -> Factory<'a> {
        let mut alike = self.factories.iter().filter(|it| it.number == number);
        let found = alike.find(|it| self.cells.current(&it.item) == *item);
        found.unwrap_or(&self.factories[number]).clone()
    }

    /// The version of a function for arguments that lowering has. It may be new, as for the library
    /// or for a method that only `sort` or `print` calls.
    pub fn specialise(&mut self, key: InstanceKey, arguments: Vec<Ty>) -> Result<FunctionId> {
        self.cells.settle();
        let function = match self.is_typed_by_arguments(key.def) && key.site.is_none() {
            true => self.library_instance(key.def, arguments),
            false => self.instance_with(key, &arguments),
        };
        self.solve().map(|()| function)
    }

    /// Whether [`Self::specialise`] has changed an earlier answer since this was last asked.
    pub fn take_stale(&mut self) -> bool {
        std::mem::take(&mut self.cells.is_stale)
    }

    /// The rest of the library has a version for each call, since its values outlast the call.
    pub fn is_typed_by_arguments(&self, def: DefId) -> bool {
        let def = &self.names.defs[def.0];
        let is_stand_in = def.ast.name.starts_with("kept_") || def.ast.name.ends_with("_of_all");
        def.part == Part::Library
            && def.class.is_none()
            && !is_stand_in
            && !def.ast.range.is_empty()
    }

    pub fn library_function(&self, name: &str) -> Option<Callable> {
        let def = self.names.top_def(Part::Library, name)?;
        Some(Callable::Def(def, Owner::Top(Part::Library)))
    }

    /// The same text, for as long as the syntax lasts.
    pub fn attribute_name(&self, name: &str) -> &'a str {
        self.attribute_names.get(name).copied().unwrap_or_default()
    }

    pub fn def(&self, function: FunctionId) -> &'a ast::StmtFunctionDef {
        self.names.defs[self.instances[function.0].key.def.0].ast
    }

    pub fn part(&self, owner: Owner) -> Part {
        match owner {
            Owner::Top(part) => part,
            Owner::Function(function) => self.names.defs[self.instances[function.0].key.def.0].part,
        }
    }

    /// The variable that a name is, in the code of `user`.
    pub fn variable(&self, user: Owner, name: &impl Ranged) -> Option<VariableKey> {
        let Binding::Variable(symbol) = self.names.binding(self.part(user), name)? else {
            return None;
        };
        Some(self.key_of(user, symbol))
    }

    pub fn key_of(&self, user: Owner, symbol: SymbolId) -> VariableKey {
        VariableKey::Named(
            self.enclosing(user, self.names.symbols[symbol.0].home),
            symbol,
        )
    }

    /// A function or a class of a module that is loaded.
    pub fn exported(&self, module: &str, name: &str) -> Option<Callable> {
        self.callable_of(Owner::default(), self.names.export(module, name)?)
    }

    /// The function of `builtins` that stands for a method which the table lacks, such as `str_encode`.
    pub fn extension(&self, receiver: &Ty, method: &str) -> Option<Callable> {
        let kind = match receiver {
            Ty::Dict(.., Missing::Counter)
                if let own @ Some(_) = self.exported(IMPLICIT, &format!("_counter_{method}")) =>
            {
                return own;
            }
            Ty::Dict(..) => "dict".to_owned(),
            _ if receiver.is_integer() => "int".to_owned(),
            _ => receiver.to_string().split('[').next()?.to_owned(),
        };
        self.exported(IMPLICIT, &format!("_{kind}_{method}"))
    }

    /// The function or class that a name or a lambda is, in the code of `user`.
    pub fn callable(&self, user: Owner, node: &impl Ranged) -> Option<Callable> {
        let (names, part) = (self.names, self.part(user));
        self.callable_of(
            user,
            names
                .implied(part, node)
                .map(Binding::Function)
                .or(names.binding(part, node))?,
        )
    }

    pub fn callable_of(&self, user: Owner, binding: Binding) -> Option<Callable> {
        let names = self.names;
        match binding {
            Binding::Function(def) => Some(Callable::Def(
                def,
                self.enclosing(user, names.defs[def.0].home),
            )),
            Binding::Class(class) => Some(Callable::Class(
                class,
                self.enclosing(user, names.classes[class.0].home),
            )),
            _ => None,
        }
    }

    pub fn owner_of(&self, key: VariableKey) -> Owner {
        match key {
            VariableKey::Named(owner, _)
            | VariableKey::Bound(owner, _)
            | VariableKey::Default(owner, ..) => owner,
            VariableKey::Memo(function) => self.instances[function.0].key.parent,
            VariableKey::Raised(_) => Owner::Top(Part::Setup),
            VariableKey::Frame(function, _) | VariableKey::State(function) => {
                Owner::Function(function)
            }
        }
    }

    pub fn name_of(&self, key: VariableKey) -> String {
        match key {
            VariableKey::Named(_, symbol) => self.names.symbols[symbol.0].name.clone(),
            VariableKey::Bound(_, symbol) => format!("has_{}", self.names.symbols[symbol.0].name),
            VariableKey::Default(_, def, at) => {
                let param = self.names.defs[def.0].ast.parameters.iter().nth(at);
                format!("default_{}", param.map_or("", |it| it.name()))
            }
            VariableKey::Memo(function) => format!("{}_memo", self.def(function).name),
            VariableKey::Frame(..) => "scope".to_owned(),
            VariableKey::State(_) => "state".to_owned(),
            VariableKey::Raised(class) => format!(
                "raised_{}",
                self.names.classes[class.0].ast.name.to_lowercase()
            ),
        }
    }

    /// The input's names, and last `case`.
    pub fn given(&self) -> Vec<VariableKey> {
        let owner = Owner::Top(Part::Code);
        let key = |&symbol| VariableKey::Named(owner, symbol);
        self.names.given.iter().map(key).collect()
    }
}

impl Inference<'_> {
    fn constrain_program(&mut self, goal: Goal) {
        for (id, def) in self.names.defs.iter().enumerate() {
            if let (Home::Top(part @ (Part::Rules | Part::Search)), None) = (def.home, def.class) {
                self.instance_for(InstanceKey::new(DefId(id), Owner::Top(part)));
            }
        }
        let inputs = self.unit.inputs.iter().map(|(_, ty)| Ty::from(ty));
        for (key, ty) in self.given().into_iter().zip(inputs.chain([Ty::Int])) {
            let cell = self.cell(key);
            self.widen(&cell, &ty);
        }
        for module in self.sources.modules() {
            self.constrain_body(Owner::Top(module.part), &module.body);
        }
        use Part::{Code, Reader, Rules, Search, Setup};
        for part in [Rules, Search, Setup, Reader, Code] {
            match &self.sources.get(part).body[..] {
                [ast::Stmt::Expr(lone)] if (part, goal) == (Part::Code, Goal::Expression) => {
                    self.constrain(Owner::Top(part), Constraint::Answer(&lone.value));
                }
                body => self.constrain_body(Owner::Top(part), body),
            }
        }
        self.constrain(Owner::Top(Part::Rules), Constraint::Game);
    }
}
