//! The table in `signatures.txt`, which resolution, inference and lowering all read.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use crate::lang::ir::Builtin;

use crate::lang::ir::primitive::{PythonName, TypePattern};
use crate::lang::ty::{Missing, Ty};

/// The namespaces that are not modules.
pub const BUILTINS: &str = "_builtins";
pub const METHODS: &str = "";

/// One line of the table, for one of its names.
#[derive(Clone)]
pub struct Overload {
    pub namespace: &'static str,
    pub name: &'static str,
    /// Otherwise it is a constant.
    pub is_function: bool,
    pub params: Vec<Parameter>,
    pub result: TypeExpr,
    /// Whether it changes its first argument.
    pub changes: bool,
    pub primitive: Option<Builtin>,
    /// The name of a library function, or the text of a constant.
    pub definition: Option<&'static str>,
}

#[derive(Clone)]
pub struct Parameter {
    pub keyword: Option<&'static str>,
    /// How many arguments it takes by position.
    pub count: RangeInclusive<usize>,
    pub ty: TypeExpr,
}

#[derive(Clone, PartialEq, Eq)]
pub struct TypeExpr {
    pub name: &'static str,
    pub parts: Vec<TypeExpr>,
}

static TABLE: LazyLock<Vec<Overload>> = LazyLock::new(|| {
    let lines = include_str!("signatures.txt").lines();
    let lines = lines.filter(|line| !line.is_empty() && !line.starts_with('#'));
    let plain = Builtin::ALL.iter().filter_map(|&it| plain_function(it));
    lines.flat_map(parse_line).chain(plain).collect()
});

pub fn all() -> impl Iterator<Item = &'static Overload> + Clone {
    TABLE.iter()
}

pub fn named(namespace: &str, name: &str) -> Vec<&'static Overload> {
    let is_named = |it: &&Overload| it.name == name && it.namespace == namespace;
    all().filter(is_named).collect()
}

/// How many items a `*` argument of unknown length must have, among so many arguments.
pub fn shortfall(overloads: &[&Overload], given: usize) -> Option<usize> {
    let count = *overloads.first()?.arity().start();
    let is_fixed = overloads.iter().all(|it| it.arity() == (count..=count));
    (count + 1).checked_sub(given).filter(|_| is_fixed)
}

/// The names of the overloads that pass a test, in order and each once.
pub fn names(test: impl Fn(&Overload) -> bool) -> Vec<&'static str> {
    let mut names: Vec<_> = all().filter(|it| test(it)).map(|it| it.name).collect();
    names.sort_unstable();
    names.dedup();
    names
}

fn plain_function(primitive: Builtin) -> Option<Overload> {
    let (namespace, name) = match primitive.python_name() {
        PythonName::Math(name) => ("math", name),
        PythonName::Method(name) => (METHODS, name),
        PythonName::Internal => return None,
    };
    let signature = primitive.row().signatures.first()?;
    let spelled = |ty: &TypePattern| match ty {
        TypePattern::Float => "float",
        _ => "int",
    };
    let params = signature.params.iter().map(spelled);
    Some(Overload {
        namespace,
        name,
        is_function: true,
        params: params.map(Parameter::parse).collect(),
        result: TypeExpr::parse(spelled(&signature.result)),
        changes: false,
        primitive: Some(primitive),
        definition: None,
    })
}

fn parse_line(line: &'static str) -> impl Iterator<Item = Overload> {
    let cut = |text: &'static str, mark| text.split_once(mark).unwrap_or((text, ""));
    let (line, definition) = cut(line, " = ");
    let (line, changes) = line
        .strip_suffix(" !")
        .map_or((line, false), |it| (it, true));
    let is_function = line.contains('(');
    let (head, result) = cut(line, if is_function { ") -> " } else { ": " });
    let (names, params) = cut(head, "(");
    let is_primitive = is_function && definition.starts_with(char::is_uppercase);
    let mut primitives = Builtin::ALL.iter().copied();
    let primitive = primitives.find(|it| is_primitive && format!("{it:?}") == definition);
    names.split(' ').map(move |name| {
        let (namespace, name) = name.split_once('.').unwrap_or((BUILTINS, name));
        Overload {
            namespace,
            name,
            is_function,
            params: split_list(params).map(Parameter::parse).collect(),
            result: TypeExpr::parse(result),
            changes,
            primitive,
            definition: Some(definition).filter(|it| !it.is_empty() && primitive.is_none()),
        }
    })
}

/// Splits at the commas that are outside brackets.
fn split_list(text: &'static str) -> impl Iterator<Item = &'static str> {
    let mut depth = 0;
    let items = text.split_terminator(move |c| {
        depth += i32::from(c == '[') - i32::from(c == ']');
        c == ',' && depth == 0
    });
    items.map(str::trim)
}

impl Parameter {
    fn parse(text: &'static str) -> Self {
        let (keyword, ty) = text.split_once('=').unzip();
        let count = match text.chars().last() {
            Some('?') => 0..=1,
            Some('*') => 0..=usize::MAX,
            _ if keyword.is_some() => 0..=0,
            _ => 1..=1,
        };
        let ty = TypeExpr::parse(ty.unwrap_or(text).trim_end_matches(['?', '*']));
        Self { keyword, count, ty }
    }
}

impl TypeExpr {
    fn parse(text: &'static str) -> Self {
        let generic = text.strip_suffix(']').and_then(|it| it.split_once('['));
        let (name, parts) = generic.unwrap_or((text, ""));
        let parts = split_list(parts).map(Self::parse).collect();
        Self { name, parts }
    }

    /// Whether an argument is of this kind, whatever its items are.
    pub fn accepts(&self, ty: &Ty) -> bool {
        match ty {
            Ty::Union(members) => return members.iter().any(|it| self.accepts(it)),
            Ty::Recursive(collection) => return self.accepts(collection),
            _ => {}
        }
        let is_list = matches!(ty, Ty::List(_));
        match self.name {
            "int" => ty.is_integer() || *ty == Ty::Number,
            "whole" => ty.is_integer(),
            "float" => ty.is_numeric(),
            "real" => ty.is_real(),
            "char" => *ty == Ty::Char,
            "str" => ty.is_text(),
            "list" | "heap" => is_list,
            "row" => ty.is_tuple(),

            "deque" => matches!(ty, Ty::Deque(_)),
            "queue" => is_list || matches!(ty, Ty::Deque(_)),
            "seq" | "sorted" => is_list || ty.is_tuple() || matches!(ty, Ty::Deque(_)),
            "set" => matches!(ty, Ty::Set(_)),
            "dict" | "mapping" => matches!(ty, Ty::Dict(..)),
            "counter" => matches!(ty, Ty::Dict(.., Missing::Counter)),
            _ => true,
        }
    }

    /// Whether it takes any value as it is.
    pub fn is_generic(&self) -> bool {
        self.accepts(&Ty::Exception)
    }

    /// The member of a type that it takes.
    pub fn accepted<'t>(&self, ty: &'t Ty) -> &'t Ty {
        let mut members = ty.members().iter().filter(|_| !self.is_generic());
        members.find(|it| self.accepts(it)).unwrap_or(ty)
    }

    /// The type, if it has no parts and is the same in every call.
    pub fn scalar(&self) -> Option<Ty> {
        Some(match self.name {
            "None" => Ty::None,
            "int" => Ty::Int,
            "bool" => Ty::Bool,
            "float" => Ty::Float,
            "char" => Ty::Char,
            "str" => Ty::Str,
            _ => return None,
        })
    }
}

impl Overload {
    /// How many arguments it takes by position.
    pub fn arity(&self) -> RangeInclusive<usize> {
        let counts = || self.params.iter().map(|param| &param.count);
        let most = counts().fold(0, |sum, it| it.end().saturating_add(sum));
        counts().map(RangeInclusive::start).sum()..=most
    }

    /// What the arguments are matched with, by position.
    pub fn positional(&self) -> impl Iterator<Item = &TypeExpr> {
        (self.params.iter()).flat_map(|it| std::iter::repeat_n(&it.ty, *it.count.end()))
    }

    /// The parameter of this name, unless one of the `given` positional arguments has taken it.
    pub fn keyword(&self, name: &str, given: usize) -> Option<&TypeExpr> {
        let mut params = self.params.iter().enumerate();
        let (at, param) = params.find(|(_, it)| it.keyword == Some(name))?;
        (at >= given || *param.count.end() == 0).then_some(&param.ty)
    }

    /// An argument whose type is not known yet fits anything.
    pub fn fits<'t>(&self, arguments: impl ExactSizeIterator<Item = &'t Ty>) -> bool {
        let fits = |(ty, param): (&Ty, &TypeExpr)| *ty == Ty::Unknown || param.accepts(ty);
        self.arity().contains(&arguments.len()) && arguments.zip(self.positional()).all(fits)
    }
}
