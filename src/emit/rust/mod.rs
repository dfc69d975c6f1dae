//! Prints a program as safe Rust, in editions 2021 and 2024 alike.
//!
//! A function takes the outer variables that it uses after its own parameters, so that its other
//! arguments are computed before any of them is borrowed.

mod builtin;
mod expr;
mod integers;
mod library;
mod lints;
mod loops;
mod output;
mod place;
mod records;
mod sizes;
mod stmt;
mod types;
mod uses;

use std::collections::{BTreeMap, BTreeSet};

pub use library::{NAMING, use_lines};

use self::lints::Lints;
use self::place::Indirection;
use self::uses::VariableUses;
use super::doc::{BlockDoc, Doc, StmtDoc, braced, docs, simple, stacked};
use super::expr_doc::assign;
use super::names::{Identifiers, captured};
use super::prepare::returns_from_loop;
use super::prepared::{Prepared, Sections};
use super::text::comment;
use crate::lang::ir::analysis::{Ranges, Usage};
use crate::lang::ir::{FunctionId, Program, VarId};
use crate::lang::{Repeat, Type};

/// What is settled before printing: how each variable is kept, and what the compiler will say.
pub struct Storage {
    uses: VariableUses,
    lints: Lints,
    /// The integer variables that are `usize`.
    sizes: BTreeSet<VarId>,
}

struct RustPrinter<'a> {
    program: &'a Program,
    usage: &'a Usage,
    ranges: &'a Ranges,
    storage: &'a Storage,
    is_stub: bool,
    checks_shifts: bool,
    names: Identifiers<'a>,
    /// The variables in scope that are references.
    references: BTreeMap<VarId, Indirection>,
    /// What a bare `return` becomes, outside any loop and inside one.
    returns: [&'static str; 2],
    loop_depth: usize,
}

pub fn storage(prepared: &Prepared) -> Storage {
    let mut storage = Storage {
        uses: VariableUses::of(prepared),
        lints: Lints::of(prepared),
        sizes: BTreeSet::new(),
    };
    storage.sizes = sizes::choose(prepared, |sizes| {
        storage.sizes.clone_from(sizes);
        print(prepared, &storage, &BTreeSet::new())
    });
    storage
}

/// `taken` are the names of the helpers.
pub fn print(prepared: &Prepared, storage: &Storage, taken: &BTreeSet<String>) -> Sections {
    let mut printer = RustPrinter {
        program: &prepared.program,
        usage: &prepared.usage,
        ranges: &prepared.ranges,
        storage,
        is_stub: prepared.is_stub,
        checks_shifts: prepared.checks_shifts,
        names: Identifiers::new(&prepared.program, library::NAMING, taken),
        references: BTreeMap::new(),
        returns: ["return"; 2],
        loop_depth: 0,
    };
    let mut sections = Sections {
        declarations: stacked(printer.declarations()),
        attributes: storage.lints.attribute(None).unwrap_or_default(),
        ..Sections::default()
    };
    printer.main(prepared, &mut sections);
    sections
}

impl RustPrinter<'_> {
    fn main(&mut self, prepared: &Prepared, sections: &mut Sections) {
        let (program, repeat) = (self.program, prepared.repeat());
        self.names.enter(captured(program));
        self.references.clear();
        sections.setup = stacked(self.statements(&program.setup));

        let (reading, tests_for_end) = prepared.reading();
        if tests_for_end {
            sections.more = docs!["!input.", Doc::helper("Input/at_eof"), "()"];
        }
        let mut read = Vec::from_iter(self.case_number(repeat, sections));
        if repeat != Repeat::Once {
            self.returns = ["break", "return"];
        }
        read.extend(self.statements(reading));
        sections.read = stacked(read);
        if repeat != Repeat::Once {
            self.returns = ["continue", "continue 'cases"];
            if returns_from_loop(&program.case) {
                sections.label = "'cases: ";
            }
        }
        sections.code = match prepared.is_stub {
            true => stub(sections),
            false => stacked(self.statements(&program.case)),
        };
    }

    /// Gives `case` its value, unless the loop over the cases can count in it directly.
    fn case_number(&mut self, repeat: Repeat, sections: &mut Sections) -> Option<StmtDoc> {
        let var = Some(self.program.case_number).filter(|var| self.program[*var].read)?;
        let number = if repeat == Repeat::Once {
            "1"
        } else if self.is_mutable(var) {
            sections.case_number = self.names.fresh("round");
            &sections.case_number
        } else {
            sections.case_number = self.names.declare(var);
            return None;
        };
        Some(simple(docs!["let ", self.binder(var), ": i64 = ", number]))
    }

    fn declarations(&mut self) -> BlockDoc {
        let mut lines = BlockDoc::new();
        for (var, value) in &self.program.constants {
            let constant = docs!["const ", self.names.of(*var), ": ", self.type_of(*var)];
            lines.push(simple(assign(constant, self.value_for(*var, value))));
        }
        let functions = (0..self.program.functions.len()).map(FunctionId);
        let (methods, free): (Vec<_>, Vec<_>) =
            functions.partition(|&id| self.receiver_of(id).is_some());
        for record in self.program.records() {
            lines.extend(self.record(&record));
            let own = methods
                .iter()
                .filter(|&&id| self.receiver_of(id) == Some(&record));
            let own: Vec<_> = own.copied().collect();
            let body: BlockDoc = own.into_iter().flat_map(|id| self.function(id)).collect();
            let head = docs!["impl ", &*record.name];
            lines.extend((!body.is_empty()).then(|| StmtDoc::Complete(braced(head, body))));
        }
        lines.extend(free.into_iter().flat_map(|id| self.function(id)));
        lines
    }

    fn function(&mut self, id: FunctionId) -> BlockDoc {
        let function = &self.program[id];
        let mut lines = vec![StmtDoc::Blank];
        lines.extend(function.comments.iter().map(|text| comment(text)));
        let attribute = self.storage.lints.attribute(Some(id));
        lines.extend(attribute.map(|text| StmtDoc::Complete(text.into())));
        let whole = braced(self.signature(id), self.tail_block(&function.body));
        lines.push(StmtDoc::Complete(whole));
        lines
    }

    /// Also brings the parameters into scope.
    fn signature(&mut self, id: FunctionId) -> Doc {
        let function = &self.program[id];
        self.names.enter(function.captures().map(|it| it.var));
        self.references.clear();
        let mut params = Vec::new();
        for &param in &function.params {
            let variable = &self.program[param];
            if params.is_empty() && self.receiver_of(id).is_some() {
                self.references.insert(
                    param,
                    Indirection::Reference {
                        mutable: variable.mutated,
                    },
                );
                self.names.declare_keyword(param, "self");
                params.push(docs!["&", variable.mutated.then_some("mut "), "self"]);
                continue;
            }
            let name = match (variable.read, variable.borrowed) {
                (false, _) => format!("_{}", self.names.declare(param)),
                (true, true) => self.names.declare(param),
                (true, false) => self.binder(param),
            };
            let ty = self.parameter_type(param, variable.borrowed.then_some(variable.mutated));
            params.push(docs![name, ": ", ty]);
        }
        for outer in function.captures() {
            let by_reference = outer.written || !self.program[outer.var].ty.is_plain();
            let ty = self.parameter_type(outer.var, by_reference.then_some(outer.written));
            params.push(docs![self.names.of(outer.var), ": ", ty]);
        }
        if function.prints {
            params.push(docs!["out: &mut ", Doc::helper("Output")]);
        }
        let comma = (!params.is_empty()).then(|| docs![","].if_broken());
        let params = Doc::join(params, docs![",", Doc::line()]);
        let params = docs![Doc::tight_line(), params, comma].indented();
        let params = docs!["(", params, Doc::tight_line(), ")"].group();
        let has_result = function.result != Type::Unit;
        let result = has_result.then(|| docs![" -> ", self.ty(&function.result)]);
        docs!["fn ", self.names.of_function(id), params, result]
    }

    /// `reference` says whether it is one, and then whether it is `&mut`.
    fn parameter_type(&mut self, var: VarId, reference: Option<bool>) -> Doc {
        let Some(mutable) = reference else {
            return self.type_of(var);
        };
        let keeps_length = !(mutable && self.usage.resized_by_function.contains(&var));
        let (indirection, ty) = match &self.program[var].ty {
            Type::List(item) if keeps_length && !self.usage.heaps.contains(&var) => (
                Indirection::Slice { mutable },
                docs!["[", self.ty(item), "]"],
            ),
            Type::Str if !mutable => (Indirection::Slice { mutable }, docs!["str"]),
            _ => (Indirection::Reference { mutable }, self.type_of(var)),
        };
        self.references.insert(var, indirection);
        docs!["&", mutable.then_some("mut "), ty]
    }

    /// Whether its value is moved out with `std::mem::take`, which needs `mut`.
    fn is_taken(&self, var: VarId) -> bool {
        self.program[var].captured && self.storage.uses.moved.contains(&var)
    }

    fn is_mutable(&self, var: VarId) -> bool {
        self.program[var].reassigned || self.program[var].mutated || self.is_taken(var)
    }

    /// Declares a variable: its name, with `mut` if it needs that.
    fn binder(&mut self, var: VarId) -> String {
        let keyword = if self.is_mutable(var) { "mut " } else { "" };
        format!("{keyword}{}", self.names.declare(var))
    }
}

fn stub(sections: &mut Sections) -> Doc {
    sections.attributes = "#[allow(unused_variables, unused_assignments)]".to_owned();
    let todo =
        "TODO: solve the case here, and print the answer with `writeln!(out, \"{answer}\")`.";
    stacked(vec![comment(todo)]).needing(["Output"])
}
