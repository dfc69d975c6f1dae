//! The IR as text, close to Python's.

use std::fmt::Write;

use crate::lang::ir::{Expr, ExprKind, Pattern, Piece, Program, Stmt, StmtKind, VarId};

pub fn listing(program: &Program) -> String {
    let mut writer = Writer {
        program,
        text: String::new(),
    };
    for (var, value) in &program.constants {
        writer.line(
            0,
            format!("const {} = {}", writer.declared(*var), writer.expr(value)),
        );
    }
    for function in &program.functions {
        let params = commas(&function.params, |&param| writer.declared(param));
        let outer = commas(&function.outer, |it| {
            format!(
                "{}{}",
                if it.written { "mut " } else { "" },
                program[it.var].name
            )
        });
        let recursive = if function.recursive { "recursive " } else { "" };
        writer.nested(
            0,
            format!(
                "{recursive}def {}({params}) -> {} uses [{outer}]",
                function.name, function.result
            ),
            &function.body,
        );
    }
    if !program.setup.is_empty() {
        let changed = if program.cases_change_setup {
            ", which cases change"
        } else {
            ""
        };
        writer.nested(0, format!("setup{changed}"), &program.setup);
    }
    writer.block(0, &program.case);
    writer.text
}

fn commas<T>(items: &[T], show: impl Fn(&T) -> String) -> String {
    items.iter().map(show).collect::<Vec<_>>().join(", ")
}

struct Writer<'a> {
    program: &'a Program,
    text: String,
}

impl Writer<'_> {
    fn line(&mut self, depth: usize, line: String) {
        writeln!(
            self.text,
            "{}",
            format!("{}{line}", "    ".repeat(depth)).trim_end()
        )
        .unwrap();
    }

    fn nested(&mut self, depth: usize, head: String, body: &[Stmt]) {
        self.line(depth, head + ":");
        self.block(depth + 1, body);
    }

    fn block(&mut self, depth: usize, block: &[Stmt]) {
        block.iter().for_each(|stmt| self.stmt(depth, stmt));
    }

    fn declared(&self, var: VarId) -> String {
        let variable = &self.program[var];
        let flag = |holds, text| if holds { text } else { "" };
        let (unbound, borrowed) = (
            flag(variable.may_be_unbound, "?"),
            flag(variable.borrowed, "&"),
        );
        let changed = flag(variable.mutated || variable.reassigned, "mut ");
        format!(
            "{}{unbound}: {borrowed}{changed}{}",
            variable.name, variable.ty
        )
    }

    fn pattern(&self, pattern: &Pattern) -> String {
        match pattern {
            Pattern::Ignore => "_".to_owned(),
            Pattern::Var(var) => self.declared(*var),
            Pattern::Tuple(fields) => format!("({})", commas(fields, |field| self.pattern(field))),
        }
    }

    fn stmt(&mut self, depth: usize, stmt: &Stmt) {
        let parts: Vec<_> = stmt
            .exprs()
            .into_iter()
            .map(|expr| self.expr(expr))
            .collect();
        let all = parts.join(", ");
        let line = match &stmt.kind {
            StmtKind::Comment(text) => format!("# {text}"),
            StmtKind::Blank | StmtKind::Eval(_) => all,
            StmtKind::Let(var, None) => format!("let {}", self.declared(*var)),
            StmtKind::Let(var, Some(_)) => format!("let {} = {all}", self.declared(*var)),
            StmtKind::Unpack(pattern, _) => format!("let {} = {all}", self.pattern(pattern)),
            StmtKind::Assign { .. } => parts.join(" = "),
            StmtKind::Update { op, .. } => parts.join(&format!(" {op:?}= ")),
            StmtKind::Swap(..) => format!("swap {all}"),
            StmtKind::Print(pieces) => format!("print {}", self.pieces(pieces)),
            StmtKind::If {
                branches,
                otherwise,
            } => {
                for (at, branch) in branches.iter().enumerate() {
                    self.nested(
                        depth,
                        format!("{} {}", if at == 0 { "if" } else { "elif" }, parts[at]),
                        &branch.body,
                    );
                }
                if !otherwise.is_empty() {
                    self.nested(depth, "else".to_owned(), otherwise);
                }
                return;
            }
            StmtKind::While { body, .. } => {
                return self.nested(depth, format!("while {all}"), body);
            }
            StmtKind::ForRange { var, body, .. } => {
                return self.nested(
                    depth,
                    format!("for {} in range({all})", self.program[*var].name),
                    body,
                );
            }
            StmtKind::ForEach {
                counter,
                item,
                reversed,
                body,
                ..
            } => {
                let counter = counter.map_or_else(String::new, |it| {
                    format!("{} from {}, ", self.program[it.var].name, it.start)
                });
                let way = if *reversed { "reversed " } else { "" };
                return self.nested(
                    depth,
                    format!("for {counter}{} in {way}{all}", self.pattern(item)),
                    body,
                );
            }
            StmtKind::Break => "break".to_owned(),
            StmtKind::Continue => "continue".to_owned(),
            StmtKind::Return(_) => format!("return {all}"),
            StmtKind::Assert(_, message) => format!("assert {all}, {message:?}"),
            StmtKind::Fail(message) => format!("fail {message:?}"),
            StmtKind::Yield(_) => format!("yield {all}"),
        };
        self.line(depth, line);
    }

    fn pieces(&self, pieces: &[Piece]) -> String {
        commas(pieces, |piece| match piece {
            Piece::Text(text) => format!("{text:?}"),
            Piece::Value(value) => self.expr(value),
            Piece::Fixed(value, digits) => format!("{} to {digits}", self.expr(value)),
            Piece::Joined(items, separator) => format!("{} by {separator:?}", self.expr(items)),
        })
    }

    fn expr(&self, expr: &Expr) -> String {
        let parts: Vec<_> = expr
            .children()
            .into_iter()
            .map(|child| self.expr(child))
            .collect();
        let head = match &expr.kind {
            ExprKind::Int(value) => return value.to_string(),
            ExprKind::Bool(value) => return value.to_string(),
            ExprKind::Float(value) => return format!("{value:?}"),
            ExprKind::Char(byte) => return format!("{:?}", char::from(*byte)),
            ExprKind::Str(text) => return format!("{text:?}"),
            ExprKind::Var(var) => return self.program[*var].name.clone(),
            ExprKind::Move(var) => return format!("move {}", self.program[*var].name),
            ExprKind::Collection(_) => return format!("[{}]", parts.join(", ")),
            ExprKind::Index(..) => return format!("{}[{}]", parts[0], parts[1]),
            ExprKind::Field(_, position) => return format!("{}.{position}", parts[0]),
            ExprKind::Format(pieces) => return format!("Format({})", self.pieces(pieces)),
            ExprKind::Tuple(_) => String::new(),
            ExprKind::Entry { .. } => "Entry".to_owned(),
            ExprKind::Slice { .. } => "Slice".to_owned(),
            ExprKind::Copy(_) => "Copy".to_owned(),
            ExprKind::Deref(_) => return format!("(*{})", parts[0]),
            ExprKind::And(..) => "And".to_owned(),
            ExprKind::Or(..) => "Or".to_owned(),
            ExprKind::IfElse { .. } => "IfElse".to_owned(),
            ExprKind::Unary(op, _) => format!("{op:?}"),
            ExprKind::Binary(op, ..) => format!("{op:?}"),
            ExprKind::Compare(op, ..) => format!("{op:?}"),
            ExprKind::Builtin(op, _) => format!("{op:?}"),
            ExprKind::Call(function, _) => self.program[*function].name.clone(),
        };
        format!("{head}({})", parts.join(", "))
    }
}
