//! Gives Python's type to every variable, result and expression, and builds no IR.
//!
//! Each statement that is reached is a constraint: it reads some [type variables](cells) and makes
//! others grow. A worklist runs it again whenever one that it read has grown. What no use tells is
//! then taken from annotations, and last of all is an int.
//!
//! Only values that cannot share a type are errors here. An operation that makes no sense has an
//! unknown type, and is left for lowering to refuse.

mod annotation;
mod call;
mod cells;
mod effects;
mod expr;
mod game;
mod solve;
mod stmt;

use std::collections::{BTreeSet, VecDeque};

use ruff_python_ast as ast;
use ruff_text_size::{Ranged, TextRange};
use rustc_hash::FxHashMap;

use self::cells::Cells;
use self::effects::Accesses;
pub use self::effects::VariableUse;
use self::solve::{Constraint, FlowTarget, StatedType};
use super::Unit;
use super::ir::FunctionId;
use super::resolve::{Binding, DefId, Home, Names, SymbolId};
use super::source::Sources;
use super::ty::Ty;
use super::unit::Part;
use crate::diagnostic::{Diagnostic, Result};

/// Whether `code` is a whole program or one expression to evaluate.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Goal {
    Program,
    Expression,
}

/// What code runs as: the top level of a part, or one instance of a function.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Owner {
    Top(Part),
    Function(FunctionId),
}

impl Default for Owner {
    fn default() -> Self {
        Self::Top(Part::Code)
    }
}

/// A variable that exists in the Python program, as against those that lowering makes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum VariableKey {
    Named(Owner, SymbolId),
    /// The default value of a parameter, by its position.
    Default(FunctionId, usize),
    /// The table of a cached function.
    Memo(FunctionId),
}

/// A function for one list of argument types. A function of the library has one for each list that
/// it is called with. Any other has one only, for the empty list, which all of its calls widen.
pub struct Instance {
    pub def: DefId,
    pub params: Vec<VariableKey>,
    result: Ty,
    is_reached: bool,
}

/// The argument of a `defaultdict`.
#[derive(Clone)]
pub struct Factory<'a> {
    pub owner: Owner,
    pub function: &'a ast::Expr,
    /// Shared by those that surely make the same value.
    number: usize,
    item: Ty,
    reads: Vec<VariableKey>,
}

pub struct Inference<'a> {
    pub unit: &'a Unit,
    pub sources: &'a Sources<'a>,
    pub names: &'a Names<'a>,
    pub instances: Vec<Instance>,
    instance_ids: FxHashMap<(DefId, Vec<Ty>), FunctionId>,
    /// Whether the rules mention `split`.
    pub splits: bool,
    /// Whether `moves` is called for a list, rather than only by the interpreter's search.
    pub lists_moves: bool,

    cells: Cells,
    variables: FxHashMap<VariableKey, Ty>,
    /// Type variables that belong to a piece of syntax, such as the items of a `[]`.
    sites: FxHashMap<(Owner, TextRange, &'static str), Ty>,
    exprs: FxHashMap<(Owner, TextRange), Ty>,
    factories: Vec<Factory<'a>>,
    /// Where each variable is assigned.
    bindings: FxHashMap<VariableKey, BTreeSet<(Part, u32)>>,
    accesses: Accesses,

    constraints: Vec<(Owner, Constraint<'a>)>,
    stated: Vec<StatedType>,
    /// For a type variable that stays empty: the type of a copy of its values.
    hints: Vec<(Ty, Ty)>,
    /// The type variables that become ints if nothing tells them.
    open: VecDeque<Ty>,
    /// A clash with such a guess is not the user's, so lowering gets to say what is wrong.
    has_guessed: bool,
    error: Option<Diagnostic>,

    /// Where the walk is, and where it last made a type grow.
    owner: Owner,
    range: TextRange,
    last_growth: (Part, TextRange),
}

pub fn infer<'a>(
    unit: &'a Unit,
    sources: &'a Sources<'a>,
    names: &'a Names<'a>,
    goal: Goal,
) -> Result<Inference<'a>> {
    let mut types = Inference {
        unit,
        sources,
        names,
        instances: Vec::new(),
        instance_ids: FxHashMap::default(),
        splits: super::library::splits(sources.get(Part::Rules)),
        lists_moves: unit.reader.is_some(),
        cells: Cells::default(),
        variables: FxHashMap::default(),
        sites: FxHashMap::default(),
        exprs: FxHashMap::default(),
        factories: Vec::new(),
        bindings: FxHashMap::default(),
        accesses: Accesses::default(),
        constraints: Vec::new(),
        stated: Vec::new(),
        hints: Vec::new(),
        open: VecDeque::new(),
        has_guessed: false,
        error: None,
        owner: Owner::Top(Part::Code),
        range: TextRange::default(),
        last_growth: (Part::Code, TextRange::default()),
    };
    types.constrain_program(goal);
    types.solve()?;
    types.close_accesses();
    Ok(types)
}

/// What lowering asks.
impl<'a> Inference<'a> {
    pub fn type_of_expr(&mut self, owner: Owner, range: TextRange) -> Ty {
        let ty = self.exprs.get(&(owner, range));
        self.cells.current(ty.unwrap_or(&Ty::Unknown))
    }

    pub fn type_of_variable(&mut self, key: VariableKey) -> Ty {
        let ty = self.variables.get(&key);
        self.cells.current(ty.unwrap_or(&Ty::Unknown))
    }

    pub fn type_of_result(&mut self, function: FunctionId) -> Ty {
        self.cells.current(&self.instances[function.0].result)
    }

    /// In how many places a variable is assigned.
    pub fn binding_count(&self, key: VariableKey) -> usize {
        self.bindings.get(&key).map_or(0, BTreeSet::len)
    }

    /// A factory of this number that makes values of this type.
    pub fn factory(&mut self, number: usize, item: &Ty) -> Factory<'a> {
        let mut alike = self.factories.iter().filter(|it| it.number == number);
        let found = alike.find(|it| self.cells.current(&it.item) == *item);
        found.unwrap_or(&self.factories[number]).clone()
    }

    /// The instance of a library function for these arguments. The library shares no variable with
    /// the program, so typing one changes no earlier answer.
    pub fn specialise(&mut self, def: DefId, arguments: Vec<Ty>) -> Result<FunctionId> {
        let function = self.library_instance(def, arguments);
        self.solve().map(|()| function)
    }

    /// The one instance of a function that is not the library's.
    pub fn instance(&self, def: DefId) -> FunctionId {
        self.instance_ids[&(def, Vec::new())]
    }

    pub fn def(&self, function: FunctionId) -> &'a ast::StmtFunctionDef {
        self.names.defs[self.instances[function.0].def.0].ast
    }

    pub fn part(&self, owner: Owner) -> Part {
        match owner {
            Owner::Top(part) => part,
            Owner::Function(function) => self.names.defs[self.instances[function.0].def.0].part,
        }
    }

    /// The variable that a name is, in the code of `user`.
    pub fn variable(&self, user: Owner, name: &impl Ranged) -> Option<VariableKey> {
        let Binding::Variable(symbol) = self.names.binding(self.part(user), name)? else {
            return None;
        };
        let owner = self.enclosing(user, self.names.symbols[symbol.0].home);
        Some(VariableKey::Named(owner, symbol))
    }

    pub fn owner_of(&self, key: VariableKey) -> Owner {
        match key {
            VariableKey::Named(owner, _) => owner,
            VariableKey::Default(function, _) | VariableKey::Memo(function) => {
                let home = self.names.defs[self.instances[function.0].def.0].home;
                self.enclosing(Owner::Function(function), home)
            }
        }
    }

    pub fn name_of(&self, key: VariableKey) -> String {
        match key {
            VariableKey::Named(_, symbol) => self.names.symbols[symbol.0].name.clone(),
            VariableKey::Default(function, at) => {
                let param = self.def(function).parameters.iter().nth(at);
                format!("default_{}", param.map_or("", |it| it.name()))
            }
            VariableKey::Memo(function) => format!("{}_memo", self.def(function).name),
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
    fn enclosing(&self, user: Owner, home: Home) -> Owner {
        match (home, user) {
            (Home::Top(part), _) => Owner::Top(part),
            (Home::Function(def), Owner::Function(it)) if self.instances[it.0].def == def => user,
            (Home::Function(def), _) => Owner::Function(self.instance(def)),
        }
    }

    fn constrain_program(&mut self, goal: Goal) {
        for (id, def) in self.names.defs.iter().enumerate() {
            if def.part != Part::Library {
                self.add_instance(DefId(id), Vec::new());
            }
        }
        let inputs = self.unit.inputs.iter().map(|(_, ty)| Ty::from(ty));
        for (key, ty) in self.given().into_iter().zip(inputs.chain([Ty::Int])) {
            let cell = self.cell(key);
            self.widen(&cell, &ty);
            self.state(cell, ty, FlowTarget::Input(self.name_of(key)));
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

    fn add_instance(&mut self, def: DefId, arguments: Vec<Ty>) -> FunctionId {
        let function = FunctionId(self.instances.len());
        self.instance_ids.insert((def, arguments), function);
        let result = self.open_cell();
        self.instances.push(Instance {
            def,
            params: Vec::new(),
            result,
            is_reached: false,
        });
        let params = self.def(function).parameters.iter();
        let params = params.filter_map(|it| self.variable(Owner::Function(function), it.name()));
        self.instances[function.0].params = params.collect();
        function
    }
}
