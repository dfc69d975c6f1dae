//! The functions that Python makes without a `def`: for lambdas, generator expressions and dataclasses.

use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{self as ast, Expr, Stmt};
use ruff_python_parser::parse_module;
use ruff_text_size::{Ranged, TextRange, TextSize};
use rustc_hash::FxHashMap;

#[derive(Default)]
pub struct Implied {
    /// By the range of the expression, or of the class's name.
    pub defs: FxHashMap<TextRange, Vec<ast::StmtFunctionDef>>,
    /// Generated code lies past the end of the real text. From each offset on, it stands for this place.
    pub origins: Vec<(TextSize, TextRange)>,
}

impl Implied {
    pub fn of(text: &str, body: &[Stmt]) -> Self {
        let mut finder = Finder {
            text,
            end: text.len(),
            implied: Self::default(),
            name: None,
        };
        finder.visit_body(body);
        finder.implied
    }

    /// Where the user should look for a node.
    pub fn origin(&self, range: TextRange) -> TextRange {
        let found = self
            .origins
            .iter()
            .rfind(|(start, _)| *start < range.start());
        found.map_or(range, |it| it.1)
    }
}

struct Finder<'a> {
    text: &'a str,
    end: usize,
    implied: Implied,
    /// Of the variable that the next lambda is assigned to.
    name: Option<&'a str>,
}

impl<'a> Visitor<'a> for Finder<'a> {
    fn visit_stmt(&mut self, stmt: &'a Stmt) {
        match stmt {
            Stmt::Assign(it) if it.value.is_lambda_expr() => {
                self.name = it.targets[0].as_name_expr().map(|it| &*it.id)
            }
            Stmt::ClassDef(class) => {
                self.dataclass(class);
                self.named_tuple(class);
            }
            _ => {}
        }
        visitor::walk_stmt(self, stmt);
    }

    fn visit_expr(&mut self, expr: &'a Expr) {
        let def = match expr {
            Expr::Lambda(lambda) => self.lambda(lambda),
            Expr::Generator(generator) => self.generator(generator),
            _ => None,
        };
        self.implied
            .defs
            .extend(def.map(|def| (expr.range(), vec![def])));
        visitor::walk_expr(self, expr);
    }
}

impl Finder<'_> {
    /// Gives its nodes places that no other has.
    fn parse(&mut self, code: &str, origin: TextRange) -> Vec<ast::StmtFunctionDef> {
        let padded = format!("#{}\n{code}", " ".repeat(self.end));
        self.implied
            .origins
            .push((TextSize::new(self.end as u32), origin));
        self.end = padded.len();
        let body = parse_module(&padded)
            .into_iter()
            .flat_map(|it| it.into_syntax().body);
        body.filter_map(Stmt::function_def_stmt).collect()
    }

    fn lambda(&mut self, lambda: &ast::ExprLambda) -> Option<ast::StmtFunctionDef> {
        let code = format!("def {}(): return 0", self.name.take().unwrap_or("function"));
        let mut def = template(&code, lambda.start())?;
        def.parameters = lambda.parameters.clone().unwrap_or(def.parameters);
        let result = def.body[0].as_return_stmt_mut()?;
        (result.value, result.range) = (Some(lambda.body.clone()), lambda.body.range());
        Some(def)
    }

    /// Its first iterable is its argument.
    fn generator(&mut self, generator: &ast::ExprGenerator) -> Option<ast::StmtFunctionDef> {
        let code = "def generator(items):\n for _ in items:\n  if _:\n   yield _";
        let mut def = template(code, generator.start())?;
        let looped = def.body[0].as_for_stmt()?.clone();
        let filter = looped.body[0].as_if_stmt()?.clone();
        let mut inner = filter.body[0].clone();
        let stmt = inner.as_expr_stmt_mut()?;
        stmt.range = generator.elt.range();
        stmt.value.as_yield_expr_mut()?.value = Some(generator.elt.clone());
        for (at, clause) in generator.generators.iter().enumerate().rev() {
            for test in clause.ifs.iter().rev() {
                let (range, test, body) = (
                    test.range(),
                    Box::new(test.clone()),
                    [inner].into_iter().collect(),
                );
                inner = Stmt::If(ast::StmtIf {
                    range,
                    test,
                    body,
                    ..filter.clone()
                });
            }
            let mut iter = Box::new(clause.iter.clone());
            if at == 0 {
                iter.clone_from(&looped.iter);
                iter.as_name_expr_mut()?.range = TextRange::empty(clause.start());
            }
            let (range, target, body) = (
                clause.range,
                Box::new(clause.target.clone()),
                [inner].into_iter().collect(),
            );
            inner = Stmt::For(ast::StmtFor {
                range,
                target,
                iter,
                body,
                ..looped.clone()
            });
        }
        def.body[0] = inner;
        def.parameters.args[0].parameter.name.range = TextRange::empty(generator.end());
        Some(def)
    }

    fn named_tuple(&mut self, class: &ast::StmtClassDef) {
        let Some(base) = class
            .bases()
            .iter()
            .find(|it| is_named(it, "NamedTuple") || is_named(it, "namedtuple"))
        else {
            return;
        };
        let annotated = class.body.iter().filter_map(Stmt::as_ann_assign_stmt);
        let default = |it: &ast::StmtAnnAssign| {
            it.value
                .as_ref()
                .map_or(String::new(), |it| format!("=({})", &self.text[it.range()]))
        };
        let mut fields: Vec<_> = annotated
            .filter_map(|it| Some((it.target.as_name_expr()?.id.as_str(), default(it))))
            .collect();
        let mut title = class.name.as_str();
        if let Some([Expr::StringLiteral(name), names]) =
            base.as_call_expr().map(|it| &it.arguments.args[..])
        {
            let texts = crate::lang::syntax::several(names)
                .unwrap_or(std::slice::from_ref(names))
                .iter();
            let names = texts
                .filter_map(Expr::as_string_literal_expr)
                .flat_map(|it| it.value.to_str().split([',', ' ']));
            fields = names
                .filter(|it| !it.is_empty())
                .map(|it| (it, String::new()))
                .collect();
            title = name.value.to_str();
        }
        let each =
            |text: &dyn Fn(&str) -> String| fields.iter().map(|it| text(it.0)).collect::<Vec<_>>();
        let params: String = fields
            .iter()
            .map(|(name, default)| format!(", {name}{default}"))
            .collect();
        let own = format!("({},)", each(&|it| format!("self.{it}")).join(", "));
        let mut code = format!(
            "def __init__(self{params}):\n{}",
            each(&|it| format!(" self.{it} = {it}\n")).concat()
        );
        code += &format!(
            "def _as_tuple(self): return {own}\ndef __len__(self): return {}\n",
            fields.len()
        );
        code += &format!(
            "def __iter__(self): yield from {own}\ndef __getitem__(self, at): return {own}[at]\n"
        );
        code += &format!(
            "def __repr__(self): return f'{}({})'\n",
            title.escape_default(),
            each(&|it| format!("{it}={{self.{it}!r}}")).join(", ")
        );
        for (method, op) in [
            ("eq", "=="),
            ("lt", "<"),
            ("le", "<="),
            ("gt", ">"),
            ("ge", ">="),
        ] {
            code += &format!(
                "def __{method}__(self, other): return {own} {op} (other if isinstance(other, tuple) else other._as_tuple())\n"
            );
        }
        self.add_methods(class, &code);
    }

    /// All but those that the class defines itself.
    fn add_methods(&mut self, class: &ast::StmtClassDef, code: &str) {
        let mut defs = self.parse(code, class.name.range);
        defs.retain(|def| !defines(class, &def.name));
        self.implied.defs.insert(class.name.range, defs);
    }

    fn dataclass(&mut self, class: &ast::StmtClassDef) {
        let Some(decorator) = class
            .decorator_list
            .iter()
            .find(|it| is_named(&it.expression, "dataclass"))
        else {
            return;
        };
        let mut fields = Vec::new();
        for field in class.body.iter().filter_map(Stmt::as_ann_assign_stmt) {
            let is_shared = self.text[field.annotation.range()].contains("ClassVar");
            let name = field.target.as_name_expr().filter(|_| !is_shared);
            fields.extend(name.map(|name| (name.id.as_str(), field.value.as_deref())));
        }
        let (mut params, mut body, mut compared, mut shown) =
            (String::new(), String::new(), Vec::new(), Vec::new());
        for (name, value) in fields {
            let spec = value.filter(|it| is_named(it, "field"));
            let text = |node: &Expr| &self.text[node.range()];
            let default = spec.map_or(value, |it| setting(it, "default")).map(text);
            let factory = spec.and_then(|it| setting(it, "default_factory")).map(text);
            let is_on = |key| spec.is_none_or(|it| flag(it, key).unwrap_or(true));
            let (default, given) = match (factory, is_on("init")) {
                (Some(factory), true) => (
                    Some("None"),
                    format!("({factory})() if {name} is None else {name}"),
                ),
                (Some(factory), false) => (None, format!("({factory})()")),
                (None, true) => (default, name.to_owned()),
                (None, false) => (None, default.unwrap_or_default().to_owned()),
            };
            if is_on("init") {
                params += &default.map_or(format!(", {name}"), |it| format!(", {name}=({it})"));
            }
            if !given.is_empty() {
                body += &format!(" self.{name} = ({given})\n");
            }
            compared.extend(is_on("compare").then_some(name));
            shown.extend(is_on("repr").then(|| format!("{name}={{self.{name}!r}}")));
        }
        let finish = if defines(class, "__post_init__") {
            "self.__post_init__()"
        } else {
            "pass"
        };
        let key = |of: &str| {
            format!(
                "({})",
                compared
                    .iter()
                    .map(|name| format!("{of}.{name}, "))
                    .collect::<String>()
            )
        };
        let (own, other, name) = (key("self"), key("other"), &class.name);
        let mut code = format!("def __init__(self{params}):\n{body} {finish}\n");
        code += &format!(
            "def __repr__(self): return f'{name}({})'\n",
            shown.join(", ")
        );
        if flag(&decorator.expression, "eq") != Some(false) {
            code += &format!(
                "def __eq__(self, other): return isinstance(other, {name}) and {own} == {other}\n"
            );
        }
        if flag(&decorator.expression, "order") == Some(true) {
            for (method, op) in [("lt", "<"), ("le", "<="), ("gt", ">"), ("ge", ">=")] {
                code += &format!("def __{method}__(self, other): return {own} {op} {other}\n");
            }
        }
        self.add_methods(class, &code);
    }
}

fn defines(class: &ast::StmtClassDef, method: &str) -> bool {
    class
        .body
        .iter()
        .filter_map(Stmt::as_function_def_stmt)
        .any(|it| &it.name == method)
}

/// A function whose name has an empty range of its own.
fn template(code: &str, at: TextSize) -> Option<ast::StmtFunctionDef> {
    let mut def = parse_module(code)
        .ok()?
        .into_syntax()
        .body
        .into_iter()
        .next()?
        .function_def_stmt()?;
    (def.range, def.name.range) = (TextRange::empty(at), TextRange::empty(at));
    Some(def)
}

/// Whether it is this name, as it is or from a module, called or not.
pub fn is_named(node: &Expr, wanted: &str) -> bool {
    match node {
        Expr::Call(call) => is_named(&call.func, wanted),
        Expr::Attribute(member) => &member.attr == wanted,
        _ => node.as_name_expr().is_some_and(|it| it.id == wanted),
    }
}

fn setting<'a>(call: &'a Expr, name: &str) -> Option<&'a Expr> {
    Some(&call.as_call_expr()?.arguments.find_keyword(name)?.value)
}

fn flag(call: &Expr, name: &str) -> Option<bool> {
    Some(setting(call, name)?.as_boolean_literal_expr()?.value)
}
