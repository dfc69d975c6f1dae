//! Prints a program as C++ that is both C++98 and C++23.
//!
//! Variables that functions share live at file scope, inside a namespace, where they cannot clash
//! with the C library's `y1`, `time` or `index`.

mod builtin;
mod expr;
mod library;
mod loops;
mod output;
mod records;
mod stmt;
mod types;

use std::collections::BTreeSet;

pub use library::{NAMING, include_lines};

use super::doc::{BlockDoc, Doc, StmtDoc, braced, docs, simple, stacked};
use super::expr_doc::{assign, atom, call};
use super::names::{Identifiers, captured};
use super::prepared::{Prepared, Sections};
use super::text::comment;
use crate::lang::Repeat;
use crate::lang::ir::analysis::{Ranges, Usage};
use crate::lang::ir::{Expr, ExprKind, FunctionId, Program, VarId, any_expr};

struct CppPrinter<'a> {
    program: &'a Program,
    usage: &'a Usage,
    ranges: &'a Ranges,
    names: Identifiers<'a>,
    /// Whether `puts` can do all the printing.
    prints_only_literals: bool,
    /// What a bare `return` becomes, outside any loop and inside one.
    returns: [&'static str; 2],
    loop_depth: usize,
}

/// `taken` are the names of the helpers.
pub fn print(prepared: &Prepared, taken: &BTreeSet<String>) -> Sections {
    let program = &prepared.program;
    let mut printer = CppPrinter {
        program,
        usage: &prepared.usage,
        ranges: &prepared.ranges,
        names: Identifiers::new(program, library::NAMING, taken),
        prints_only_literals: !prepared.is_stub && output::prints_only_literals(program),
        returns: ["return"; 2],
        loop_depth: 0,
    };
    let mut sections = Sections {
        declarations: stacked(printer.declarations())
            .needing((prepared.is_script && prepared.recurses()).then_some("with_deep_stack")),
        namespaced: printer.needs_namespace(),
        ..Sections::default()
    };
    printer.main(prepared, &mut sections);
    sections
}

impl CppPrinter<'_> {
    fn needs_namespace(&self) -> bool {
        let constants = self.program.constants.iter();
        let mut names = constants.map(|(var, _)| self.names.of(*var));
        !self.program.functions.is_empty()
            || !self.program.records().is_empty()
            || names.any(|name| name.contains(char::is_lowercase))
    }

    fn main(&mut self, prepared: &Prepared, sections: &mut Sections) {
        let (program, repeat) = (self.program, prepared.repeat());
        let exit = ["return 0", "return"][usize::from(sections.namespaced)];
        let in_cases = |jump| if repeat == Repeat::Once { exit } else { jump };
        self.names.enter(captured(program));
        self.returns = [exit; 2];
        sections.setup = stacked(self.statements(&program.setup));

        let (reading, tests_for_end) = prepared.reading();
        if tests_for_end {
            sections.more = docs!["!in.", Doc::helper("Input/at_eof"), "()"];
        }
        let mut read = Vec::from_iter(self.case_number(repeat, sections));
        self.returns = [in_cases("break"), exit];
        read.extend(self.statements(reading));
        sections.read = stacked(read).needing(program[program.case_number].read.then_some("ll"));
        self.returns = [in_cases("continue"), exit];
        sections.code = match prepared.is_stub {
            true => self.stub(),
            false => stacked(self.statements(&program.case)),
        };
    }

    /// Gives `case` its value, unless the loop over the cases can count in it directly.
    fn case_number(&mut self, repeat: Repeat, sections: &mut Sections) -> Option<StmtDoc> {
        let var = Some(self.program.case_number).filter(|var| self.program[*var].read)?;
        let number = if repeat == Repeat::Once {
            "1"
        } else if self.program[var].captured || self.program[var].reassigned {
            sections.case_number = self.names.fresh("round");
            &sections.case_number
        } else {
            sections.case_number = self.names.declare(var);
            return None;
        };
        Some(simple(assign(self.declaration(var), atom(number))))
    }

    fn stub(&self) -> Doc {
        let todo =
            "TODO: solve the case here, and print the answer with `out << answer << '\\n';`.";
        let inputs = self.program.inputs.iter();
        let unused = inputs.filter(|var| !self.program[**var].read);
        let casts = Doc::list(unused.map(|var| docs!["(void) ", self.names.of(*var)]));
        let mut lines = vec![comment(todo)];
        lines.extend((casts.width > 0).then(|| simple(casts)));
        stacked(lines).needing(["Output/int", "Output/string", "Output/text"])
    }

    fn declarations(&mut self) -> BlockDoc {
        let mut lines = BlockDoc::new();
        for (var, value) in &self.program.constants {
            let constant = docs!["const ", self.type_of(*var), " ", self.names.of(*var)];
            lines.push(simple(assign(constant, self.expr(value))));
        }
        lines.push(StmtDoc::Blank);
        lines.extend(self.records());
        let mut shared: Vec<VarId> = captured(self.program).collect();
        while let Some(&first) = shared.first() {
            let alike = shared.extract_if(.., |var| self.have_one_type(first, *var));
            let names = Doc::list(alike.map(|var| self.names.of(var)));
            lines.push(simple(docs![self.type_of(first), " ", names]));
        }
        lines.push(StmtDoc::Blank);
        let functions = (0..self.program.functions.len()).map(FunctionId);
        for id in functions.clone() {
            if self.is_called_before_it_is_defined(id) {
                lines.push(simple(self.signature(id)));
            }
        }
        for id in functions {
            let function = &self.program[id];
            lines.push(StmtDoc::Blank);
            lines.extend(function.comments.iter().map(|text| comment(text)));
            let head = self.signature(id).indented();
            lines.push(StmtDoc::Complete(braced(head, self.block(&function.body))));
        }
        lines
    }

    fn is_called_before_it_is_defined(&self, id: FunctionId) -> bool {
        let calls = |expr: &Expr| matches!(expr.kind, ExprKind::Call(callee, _) if callee == id);
        let earlier = &self.program.functions[..id.0];
        earlier.iter().any(|caller| any_expr(&caller.body, &calls))
    }

    /// Also brings the parameters into scope.
    fn signature(&mut self, id: FunctionId) -> Doc {
        let function = &self.program[id];
        self.names.enter(function.captures().map(|it| it.var));
        let mut params = Vec::new();
        for &param in &function.params {
            let (variable, name) = (&self.program[param], self.names.declare(param));
            let name = match variable.read {
                true => name,
                false => format!("/* {name} */"),
            };
            let constant = (variable.borrowed && !variable.mutated).then_some("const ");
            let reference = variable.borrowed.then_some("&");
            let ty = self.type_of(param);
            params.push(atom(docs![constant, ty, reference, " ", name]));
        }
        let name = self.names.of_function(id);
        docs![types::ty(&function.result), " ", call(name, params)]
    }
}
