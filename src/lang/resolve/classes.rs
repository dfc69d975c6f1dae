//! Classes: their bodies, their bases and their members.

use ruff_python_ast::visitor::Visitor;
use ruff_python_ast::{self as ast, Expr, Stmt};
use ruff_text_size::{Ranged, TextRange};

use super::scopes::Resolver;
use super::{Binding, DefId, Home, Names};
use crate::lang::implied::is_named;
use crate::lang::unit::Part;

use super::ClassId;

pub struct Class<'a> {
    pub ast: &'a ast::StmtClassDef,
    pub part: Part,
    pub home: Home,
    /// Its methods can be reached without its name: through the class around it, or by its own body.
    pub is_open: bool,
    /// Each with a place that has its binding. A property's setter is under `name=`.
    members: Vec<(String, TextRange)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum MethodKind {
    Plain,
    Static,
    OfClass,
    Property,
}

impl<'a> Resolver<'a> {
    pub fn visit_class(&mut self, ast: &'a ast::StmtClassDef, is_nested: bool) -> ClassId {
        let (class, depth) = (ClassId(self.names.classes.len()), self.layers.len());
        ast.bases().iter().for_each(|base| self.visit_expr(base));
        let is_known = |it: &&ast::Decorator| is_named(&it.expression, "dataclass");
        if let Some(decorator) = ast.decorator_list.iter().find(|it| !is_known(it)) {
            self.refuse(
                decorator.range,
                "this decorator is not supported",
                "a class may have `@dataclass`",
            );
        }
        let (part, home) = (self.part, self.current_home());
        self.names.classes.push(Class {
            ast,
            part,
            home,
            is_open: is_nested
                || ast
                    .body
                    .iter()
                    .any(|it| it.is_assign_stmt() || it.is_ann_assign_stmt()),
            members: Vec::new(),
        });
        let mut members = Vec::new();
        let implied = self.implied(ast.name.range);
        for stmt in &ast.body {
            match stmt {
                Stmt::FunctionDef(def) => members.push(self.method(def, class)),
                Stmt::AnnAssign(it)
                    if it
                        .value
                        .as_ref()
                        .is_none_or(|value| is_named(value, "field")) => {}
                Stmt::AnnAssign(ast::StmtAnnAssign {
                    target,
                    value: Some(value),
                    ..
                }) => {
                    self.class_variables(std::slice::from_ref(target), value, &mut members);
                }
                Stmt::Assign(it) if is_named(&it.targets[0], "__slots__") => {}
                Stmt::Assign(it) => self.class_variables(&it.targets, &it.value, &mut members),
                Stmt::ClassDef(inner) => {
                    let meaning = Binding::Class(self.visit_class(inner, true));
                    self.bind_in_layer(&inner.name, inner.name.range, Some(meaning));
                    members.push((inner.name.to_string(), inner.name.range));
                }
                Stmt::Pass(_) => {}
                Stmt::Expr(it) if it.value.is_literal_expr() => {}
                _ => self.refuse(
                    stmt.range(),
                    "this cannot stand in a class",
                    "move it to `__init__`, or after the class",
                ),
            }
        }
        members.extend(implied.iter().map(|def| self.method(def, class)));
        self.layers.truncate(depth);
        self.names.classes[class.0].members = members;
        class
    }

    fn method(&mut self, def: &'a ast::StmtFunctionDef, class: ClassId) -> (String, TextRange) {
        let id = self.add_def(def, Some(class));
        self.bind_in_layer(&def.name, def.name.range, Some(Binding::Function(id)));
        let is_setter = def
            .decorator_list
            .iter()
            .any(|it| is_named(&it.expression, "setter"));
        (
            format!("{}{}", def.name, if is_setter { "=" } else { "" }),
            def.name.range,
        )
    }

    fn class_variables(
        &mut self,
        targets: &'a [Expr],
        value: &'a Expr,
        members: &mut Vec<(String, TextRange)>,
    ) {
        self.visit_expr(value);

        // `__radd__ = __add__` is the same method under another name.
        let is_method = |it: &&ast::ExprName| {
            it.id.starts_with("__")
                || members
                    .iter()
                    .any(|(name, at)| it.id == **name && self.is_function(*at))
        };
        let method = value.as_name_expr().filter(is_method).map(Ranged::range);
        for target in targets {
            let names =
                crate::lang::syntax::several(target).unwrap_or(std::slice::from_ref(target));
            for name in names.iter().filter_map(Expr::as_name_expr) {
                if method.is_none() {
                    self.bind_in_layer(&name.id, name.range, None);
                }
                members.push((name.id.to_string(), method.unwrap_or(name.range)));
            }
        }
    }

    fn is_function(&self, name: TextRange) -> bool {
        self.names
            .defs
            .iter()
            .any(|it| it.part == self.part && it.ast.name.range == name)
    }
}

impl Names<'_> {
    /// The class and its ancestors, in the order in which members are looked for.
    pub fn lineage(&self, class: ClassId) -> Vec<ClassId> {
        let Class { ast, part, .. } = self.classes[class.0];
        let mut all = vec![class];
        for base in ast.bases() {
            if let Some(Binding::Class(base)) = self
                .binding(part, base)
                .filter(|it| matches!(it, Binding::Class(base) if *base < class))
            {
                let ancestors = self.lineage(base);
                all.retain(|it| !ancestors.contains(it));
                all.extend(ancestors);
            }
        }
        all
    }

    /// `after` is the class whose method calls `super()`.
    pub fn member(&self, class: ClassId, after: Option<ClassId>, name: &str) -> Option<Binding> {
        let lineage = self.lineage(class);
        let start = lineage
            .iter()
            .position(|&it| Some(it) == after)
            .map_or(0, |at| at + 1);
        lineage[start..].iter().find_map(|class| {
            let class = &self.classes[class.0];
            self.binding(
                class.part,
                &class.members.iter().rfind(|it| it.0 == name)?.1,
            )
        })
    }

    pub fn method(&self, class: ClassId, name: &str) -> Option<DefId> {
        match self.member(class, None, name)? {
            Binding::Function(def) => Some(def),
            _ => None,
        }
    }

    /// Whether its objects never change, so that each is only its fields. Only the library has such.
    pub fn is_value_class(&self, class: ClassId) -> bool {
        let Class { ast, part, .. } = self.classes[class.0];
        part.is_provided() && ast.bases().iter().any(|it| is_named(it, "Value"))
    }

    /// Whether raising it makes an object, rather than only a text.
    pub fn has_own_state(&self, class: ClassId) -> bool {
        ["__init__", "__str__"]
            .iter()
            .any(|it| self.method(class, it).is_some())
    }

    /// The class that this names, if raising that makes an object.
    pub fn stateful_class(&self, part: Part, node: &Expr) -> Option<ClassId> {
        match self.binding(part, node)? {
            Binding::Class(class) if self.has_own_state(class) => Some(class),
            _ => None,
        }
    }

    /// The classes with a state that `except` may catch by this name.
    pub fn caught_by(&self, part: Part, base: &Expr) -> Vec<ClassId> {
        let inherits = |class| match self.binding(part, base) {
            Some(Binding::Class(base)) => self.lineage(class).contains(&base),
            _ => true,
        };
        (0..self.classes.len())
            .map(ClassId)
            .filter(|&it| self.has_own_state(it) && inherits(it))
            .collect()
    }

    pub fn method_kind(&self, def: DefId) -> MethodKind {
        let has = |name| {
            self.defs[def.0]
                .ast
                .decorator_list
                .iter()
                .any(|it| is_named(&it.expression, name))
        };
        let kinds = [
            ("staticmethod", MethodKind::Static),
            ("classmethod", MethodKind::OfClass),
            ("property", MethodKind::Property),
        ];
        kinds
            .into_iter()
            .find(|it| has(it.0))
            .map_or(MethodKind::Plain, |it| it.1)
    }

    /// Its decorators, less those that only say what kind of method it is.
    pub fn wrappers(&self, def: DefId) -> impl Iterator<Item = &ast::Decorator> {
        const KINDS: [&str; 5] = [
            "staticmethod",
            "classmethod",
            "property",
            "setter",
            "abstractmethod",
        ];
        let all = self.defs[def.0].ast.decorator_list.iter();
        all.filter(|it| !KINDS.iter().any(|kind| is_named(&it.expression, kind)))
    }
}
