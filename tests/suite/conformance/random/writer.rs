//! Writes random expressions and statements by filling in the grammar's templates.

use std::collections::HashMap;

use super::Choices;
use super::grammar::{Extras, Form, GRAMMAR, Kind, Piece, Use};
use super::types::{Bindings, Type};

const DEEPEST_EXPRESSION: usize = 3;
const DEEPEST_BLOCK: usize = 2;

/// Few types, which hold each other, so that a program's collections have many chances to meet.
const SHAREABLE_TYPES: &[&str] = &[
    "list[int]",
    "list[int]",
    "list[list[int]]",
    "list[list[int]]",
    "dict[int,list[int]]",
    "tuple[int,list[int]]",
];

/// The grammar's topics, and the types that each gives to variables, parameters and results.
const TOPICS: &[(&str, &[&str])] = &[
    ("exact", &[]),
    ("optionals", &["maybe[int]", "maybe[I]", "maybe[list[int]]"]),
    ("numbers", &["number", "list[number]", "distance"]),
    ("printing", &[]),
    ("objects", &["Cell_N", "Cell_N", "list[Cell_N]"]),
    ("closures", &[]),
    ("generators", &[]),
    ("stars", &[]),
    ("exceptions", &[]),
];

#[derive(Clone)]
pub struct Variable {
    pub name: String,
    pub ty: Type,
    pub is_assignable: bool,
}

#[derive(Clone)]
pub struct Function {
    pub name: String,
    /// Written before the others, as a recursion's depth is.
    pub first_argument: Option<String>,
    pub params: Vec<Type>,
    pub result: Option<Type>,
}

pub struct Writer {
    pub choices: Choices,
    /// Ends every name, so that programs can share a spec.
    suffix: String,
    names_used: usize,
    pub variables: Vec<Variable>,
    pub functions: Vec<Function>,
    /// What a `return` gives here, if one may stand here.
    pub returns: Option<Option<Type>>,
    /// Whether collections are shared now and then.
    shares: bool,
    /// Few in any one program, so that what it does without the others is tested too.
    topics: Vec<&'static str>,
    /// Whether this is the body of a generator.
    pub yields: bool,
    pub block_depth: usize,
    loop_depth: usize,
}

/// What the capitals and the names of one template stand for.
#[derive(Default)]
struct Filling {
    types: Bindings,
    names: HashMap<&'static str, String>,
}

impl Writer {
    pub fn new(seed: u64, suffix: String) -> Self {
        let mut choices = Choices::new(seed);
        let topics = TOPICS.iter().map(|topic| topic.0);
        let mut topics: Vec<_> = topics.filter(|_| choices.percent(25)).collect();
        // Either changes how a whole spec is emitted, so all programs of a spec have it or none does.
        match seed / super::PROGRAMS_IN_A_SPEC % 5 {
            3 => topics.push("set order"),
            4 => topics.push("wide text"),
            _ => {}
        }
        Self {
            shares: choices.percent(40),
            topics,
            yields: false,
            choices,
            suffix,
            names_used: 0,
            variables: Vec::new(),
            functions: Vec::new(),
            returns: None,
            block_depth: 0,
            loop_depth: 0,
        }
    }

    pub fn name(&mut self, stem: &str) -> String {
        self.names_used += 1;
        format!("{stem}{}{}", self.names_used, self.suffix)
    }

    pub fn has_topic(&self, topic: &str) -> bool {
        self.topics.contains(&topic)
    }

    /// One of these patterns, unless the program's topics or its sharing call for another.
    pub fn pattern(&mut self, usual: &[&'static str]) -> &'static str {
        let topics = TOPICS.iter().filter(|topic| self.has_topic(topic.0));
        let topical: Vec<_> = topics.flat_map(|topic| topic.1.iter().copied()).collect();
        if !topical.is_empty() && self.choices.percent(35) {
            return self.choices.pick(&topical);
        }
        let is_shareable = self.shares && self.choices.percent(80);
        self.choices
            .pick(if is_shareable { SHAREABLE_TYPES } else { usual })
    }

    pub fn declare(&mut self, name: &str, ty: &Type, is_assignable: bool) {
        self.variables.push(Variable {
            name: name.into(),
            ty: ty.clone(),
            is_assignable,
        });
    }

    /// An expression whose value may be stored.
    pub fn value(&mut self, ty: &Type) -> String {
        let depth = 1 + self.choices.below(2);
        self.expression(ty, depth, true)
    }

    /// A new value that is made of constants and variables.
    pub fn literal(&mut self, ty: &Type) -> String {
        self.expression(ty, 0, true)
    }

    fn expression(&mut self, ty: &Type, depth: usize, is_stored: bool) -> String {
        let may_share =
            !is_stored || ty.is_immutable() || (self.shares && self.choices.percent(25));
        let is_leaf = depth == 0 || self.choices.percent(20);
        if is_leaf && may_share && self.choices.percent(70) {
            let fitting: Vec<_> = self
                .variables
                .iter()
                .filter(|variable| variable.ty == *ty)
                .collect();
            if !fitting.is_empty() {
                return self.choices.pick(&fitting).name.clone();
            }
        }
        if !is_leaf
            && self.choices.percent(35)
            && let Some(call) = self.call(Some(ty), depth - 1)
        {
            return call;
        }
        let suits = |form: &Form| match form.kind {
            Kind::Leaf => is_leaf,
            Kind::Fresh => !is_leaf,
            _ => !is_leaf && may_share,
        };
        let (form, filling) = (self.choose(Some(ty), suits))
            .or_else(|| self.choose(Some(ty), |form| form.kind == Kind::Leaf))
            .unwrap_or_else(|| panic!("no form gives {ty}"));
        let text = self.fill(form, filling, depth.saturating_sub(1));
        let is_atom = text.chars().all(|c| c.is_alphanumeric() || c == '"');
        if is_atom { text } else { format!("({text})") }
    }

    /// A call of a function that gives this type, or of any.
    fn call(&mut self, result: Option<&Type>, depth: usize) -> Option<String> {
        let fits = |function: &&Function| result.is_none() || function.result.as_ref() == result;
        let fitting: Vec<_> = self.functions.iter().filter(fits).collect();
        if fitting.is_empty() || self.loop_depth > 1 {
            return None;
        }
        let function = self.choices.pick(&fitting).clone();
        let mut arguments = Vec::from_iter(function.first_argument);
        for ty in &function.params {
            let depth = self.choices.below(depth + 1);
            let is_stored = self.choices.percent(30);
            arguments.push(self.expression(ty, depth, is_stored));
        }
        Some(format!("{}({})", function.name, arguments.join(", ")))
    }

    /// Lines that do not end in a line break.
    pub fn statement(&mut self) -> String {
        let condition = |this: &mut Self| this.expression(&Type::parse("bool"), 1, false);
        if self.loop_depth > 0 && self.choices.percent(8) {
            return format!(
                "if {}:\n    {}",
                condition(self),
                self.choices.pick(&["break", "continue"])
            );
        }
        if let Some(result) = self.returns.clone().filter(|_| self.choices.percent(3)) {
            let value = result.map_or(String::new(), |ty| self.value(&ty));
            return format!("if {}:\n    return {value}", condition(self));
        }
        if self.yields && self.choices.percent(30) {
            return format!("yield {}", self.value(&Type::parse("int")));
        }
        if self.choices.percent(10)
            && let Some(call) = self.call(None, 1)
        {
            return call;
        }
        let is_risky = self.shares && self.choices.percent(22);
        let kind = if is_risky {
            Kind::RiskyStatement
        } else {
            Kind::Statement
        };
        let may_nest = self.block_depth < DEEPEST_BLOCK;
        // When a dropped generator runs its `finally` is up to CPython's collector.
        let yields = self.yields;
        let suits = |form: &Form| {
            form.kind == kind && (may_nest || !form.has_block()) && !(yields && form.has_finally())
        };
        let (form, filling) = self
            .choose(None, suits)
            .expect("some statements need no variable");
        let depth = self.choices.below(DEEPEST_EXPRESSION);
        self.fill(form, filling, depth)
    }

    pub fn statements(&mut self, count: usize) -> String {
        let statements: Vec<_> = (0..count).map(|_| self.statement()).collect();
        statements.join("\n")
    }

    /// A form of this type, among those for which there are variables.
    fn choose(
        &mut self,
        ty: Option<&Type>,
        suits: impl Fn(&Form) -> bool,
    ) -> Option<(&'static Form, Filling)> {
        let fits = |form: &Form, types: &mut Bindings| match (&form.ty, ty) {
            (Some(pattern), Some(ty)) => pattern.matches(ty, types),
            (pattern, ty) => pattern.is_none() && ty.is_none(),
        };
        let forms = GRAMMAR
            .iter()
            .filter(|form| form.topic.is_none_or(|topic| self.has_topic(topic)))
            .filter(|form| suits(form) && fits(form, &mut Bindings::new()));
        let mut forms: Vec<_> = forms.flat_map(|form| vec![form; form.weight]).collect();
        while !forms.is_empty() {
            let (form, mut filling) = (
                forms.swap_remove(self.choices.below(forms.len())),
                Filling::default(),
            );
            if fits(form, &mut filling.types) && self.find_variables(form, &mut filling) {
                return Some((form, filling));
            }
        }
        None
    }

    fn find_variables(&mut self, form: &Form, filling: &mut Filling) -> bool {
        form.pieces.iter().all(|piece| {
            let Piece::Existing(name, usage, pattern) = piece else {
                return true;
            };
            let mut options = self.candidates(*usage);
            options.retain(|(_, ty)| pattern.matches(ty, &mut filling.types.clone()));
            !options.is_empty() && {
                let (text, ty) = self.choices.pick(&options);
                filling.names.insert(name, text);
                pattern.matches(&ty, &mut filling.types)
            }
        })
    }

    /// Variables, and where a collection is to be changed, also those that they hold.
    fn candidates(&mut self, usage: Use) -> Vec<(String, Type)> {
        let mut found = Vec::new();
        for Variable {
            name,
            ty,
            is_assignable,
        } in &self.variables
        {
            if usage != Use::Assign || *is_assignable {
                found.push((name.clone(), ty.clone()));
            }
            match (usage, ty.name.as_str(), &ty.parts[..]) {
                (Use::Change, "list", [item]) => {
                    found.push((
                        format!("{name}[{}]", self.choices.pick(&[0, -1])),
                        item.clone(),
                    ));
                }
                (Use::Change, "tuple", [_, last]) => {
                    found.push((format!("{name}[1]"), last.clone()))
                }
                (Use::Change, "Cell_N", _) => {
                    found.push((format!("{name}.items"), Type::parse("list[int]")))
                }
                _ => {}
            }
        }
        found
    }

    fn fill(&mut self, form: &Form, mut filling: Filling, depth: usize) -> String {
        let (mut text, mut declared) = (String::new(), Vec::new());
        for piece in &form.pieces {
            text += &self.fill_piece(piece, &mut filling, depth);
            if let Piece::New(name, pattern) = piece {
                declared.push((*name, pattern.clone()));
            }
        }
        self.bring_into_scope(&declared, &mut filling, true);
        text
    }

    fn fill_piece(&mut self, piece: &Piece, filling: &mut Filling, depth: usize) -> String {
        let in_scope = self.variables.len();
        let text = match piece {
            Piece::Text(text) => text.clone(),
            Piece::OneOf(options) => self.choices.pick(options).into(),
            Piece::Name(name) | Piece::Existing(name, ..) | Piece::New(name, _) => {
                self.named(name, filling)
            }
            Piece::Expression {
                ty,
                is_stored,
                extras,
            } => {
                self.bring_into_scope(extras, filling, false);
                let ty = ty.resolve(&mut filling.types, &mut self.choices);
                self.expression(&ty, depth, *is_stored)
            }
            Piece::Leaf(ty) => {
                let ty = ty.resolve(&mut filling.types, &mut self.choices);
                self.literal(&ty)
            }
            Piece::Block { is_loop, extras } => {
                let are_assignable = self.choices.percent(30);
                self.bring_into_scope(extras, filling, are_assignable);
                self.block(*is_loop)
            }
            Piece::Show(name, ty) => {
                let (name, ty) = (
                    self.named(name, filling),
                    ty.resolve(&mut filling.types, &mut self.choices),
                );
                self.show(&name, &ty)
            }
        };
        self.variables.truncate(in_scope);
        text
    }

    fn named(&mut self, name: &'static str, filling: &mut Filling) -> String {
        filling
            .names
            .entry(name)
            .or_insert_with(|| self.name(name))
            .clone()
    }

    fn bring_into_scope(&mut self, extras: &Extras, filling: &mut Filling, are_assignable: bool) {
        for (name, pattern) in extras {
            let (name, ty) = (
                self.named(name, filling),
                pattern.resolve(&mut filling.types, &mut self.choices),
            );
            self.declare(&name, &ty, are_assignable);
        }
    }

    fn block(&mut self, is_loop: bool) -> String {
        let (in_scope, count) = (self.variables.len(), 1 + self.choices.below(3));
        self.block_depth += 1;
        self.loop_depth += usize::from(is_loop);
        let body = self.statements(count) + &self.show_variables(in_scope);
        self.loop_depth -= usize::from(is_loop);
        self.block_depth -= 1;
        indented(&body)
    }

    /// Lines, each after a line break, that print most of the variables from this one on.
    pub fn show_variables(&mut self, first: usize) -> String {
        let mut lines = String::new();
        for variable in self.variables.split_off(first) {
            if self.choices.percent(85) {
                lines += &format!("\n{}", self.show(&variable.name, &variable.ty));
            }
        }
        lines
    }

    fn show(&mut self, value: &str, ty: &Type) -> String {
        let (item, other) = (self.name("e"), self.name("e"));
        let walk = |names: &str, items: &str, body: &str| {
            format!("for {names} in {items}:\n{}", indented(body))
        };
        match (ty.name.as_str(), &ty.parts[..]) {
            ("float", _) => format!("print(f\"{{{value}:.4f}}\")"),
            ("Cell_N", _) => format!("print({value}.value, *{value}.items)"),
            ("function", _) => format!("print({value}(2))"),
            ("cursor", _) => format!("print(*{value})"),
            ("maybe", [part]) => {
                let present = indented(&self.show(value, part));
                format!("if {value} is None:\n    print(None)\nelse:\n{present}")
            }
            ("frozen", _) => format!("print(*{value})"),
            ("set", [key]) => walk(&item, &format!("sorted({value})"), &self.show(&item, key)),
            ("list" | "deque", [part]) if part.is_printable() => format!("print(*{value})"),
            ("list" | "deque", [part]) => walk(&item, value, &self.show(&item, part)),
            ("tuple", [first, second]) => {
                let first = self.show(&format!("{value}[0]"), first);
                format!("{first}\n{}", self.show(&format!("{value}[1]"), second))
            }
            (_, [key, rest @ ..]) => {
                let stored = rest.first().cloned().unwrap_or_else(|| Type::parse("int"));
                let body = format!("{}\n{}", self.show(&item, key), self.show(&other, &stored));
                walk(
                    &format!("{item}, {other}"),
                    &format!("{value}.items()"),
                    &body,
                )
            }
            _ => format!("print({value})"),
        }
    }
}

pub fn indented(lines: &str) -> String {
    format!("    {}", lines.replace('\n', "\n    "))
}
