//! Turns the IR into bytecode.

mod assembler;
mod builtins;
mod conditions;
mod expressions;
mod loops;
mod operators;
mod places;
mod statements;
mod text;

use rustc_hash::FxHashMap;

use assembler::{Assembler, Label};

use super::bytecode::{Bytecode, GameEntry, Op, Register, TopLevel};
use super::shape::{WordLayout, width};
use crate::diagnostic::Result;
use crate::lang::Type;
use crate::lang::ir::{self, Expr, Function, Program, Scope, VarId};

pub fn compile(program: &Program, records_branches: bool) -> Result<Bytecode> {
    let mut asm = Assembler::new(program.files.clone());
    let entries = program.functions.iter().map(|_| asm.label()).collect();
    let mut compiler = Compiler {
        program,
        asm,
        entries,
        records_branches,
        constants: (program.constants.iter().map(|(var, value)| (*var, value))).collect(),
        homes: vec![0; program.variables.len()],
        function: None,
        result: 0,
        loops: Vec::new(),
        hoisted: FxHashMap::default(),
    };
    compiler.asm.code.top = compiler.top_level();
    for (number, function) in program.functions.iter().enumerate() {
        compiler.asm.bind(compiler.entries[number]);
        compiler.function(function);
    }
    compiler.asm.code.game = program.game.as_ref().map(|game| compiler.game(game));
    compiler.asm.finish()
}

struct Compiler<'a> {
    program: &'a Program,
    asm: Assembler,
    /// Where each function starts.
    entries: Vec<Label>,
    records_branches: bool,
    constants: FxHashMap<VarId, &'a Expr>,
    /// The first register of each variable, in the frame that declares it.
    homes: Vec<Register>,
    /// What is being compiled, unless it is the top level.
    function: Option<&'a Function>,
    /// Where a compiled expression leaves its value.
    result: Register,
    loops: Vec<loops::Exits>,
    /// Outer variables that the loops at hand have copied into the function's frame.
    hoisted: FxHashMap<VarId, Register>,
}

impl<'a> Compiler<'a> {
    fn top_level(&mut self) -> TopLevel {
        let program = self.program;
        self.statements(&program.setup);
        self.asm.emit(Op::Halt);
        let setup_registers = self.asm.registers_in_use();

        let case_number = self.declare(program.case_number);
        let inputs = program.inputs.iter();
        let inputs = inputs.map(|&var| (self.declare(var), program[var].ty.clone()));
        let inputs = inputs.collect();
        self.result = self.registers_for(&program.result);

        let prologue_length = program.game.as_ref().map_or(0, |game| game.prologue);
        let (prologue, case) = program.case.split_at(prologue_length);
        let mut part = |statements| {
            let entry = self.asm.address();
            self.statements(statements);
            self.asm.emit(Op::Halt);
            entry
        };
        let changes_setup = |outer: &ir::Outer| {
            outer.written && matches!(program[outer.var].scope, Scope::Setup | Scope::Heap)
        };
        let mut outers = program
            .functions
            .iter()
            .flat_map(|function| &function.outer);
        TopLevel {
            setup_registers,
            prologue: (!prologue.is_empty()).then(|| part(prologue)),
            case: part(case),
            case_number,
            inputs,
            result: (program.result != Type::Unit).then(|| (self.result, program.result.clone())),
            cases_change_setup: program.cases_change_setup,
            setup_can_change: program.cases_change_setup || outers.any(changes_setup),
        }
    }

    fn function(&mut self, function: &'a Function) {
        self.function = Some(function);
        self.asm.at = function.at;
        self.asm.release_to(0);
        for &param in &function.params {
            self.declare(param);
        }
        self.statements(&function.body);
        self.asm.emit(Op::Return(0));
    }

    fn game(&self, game: &ir::GameFunctions) -> GameEntry {
        let address = |function: ir::FunctionId| self.asm.address_of(self.entries[function.0]);
        let parameters = game.inputs_read.iter().map(|&input| {
            let var = self.program.inputs[input];
            (self.homes[var.0], WordLayout::of(&self.program[var].ty))
        });
        GameEntry {
            play: game.play,
            position: WordLayout::of(&game.position),
            moves: address(game.moves),
            stuck_wins: game.stuck_wins.map(address),
            splits: game.splits,
            parameters: parameters.collect(),
            at: self.program[game.moves].at,
        }
    }

    /// Gives a variable its registers. One that may be unbound has a flag after its value.
    fn declare(&mut self, var: VarId) -> Register {
        let variable = &self.program[var];
        let flag = usize::from(variable.may_be_unbound);
        self.homes[var.0] = self.asm.registers(width(&variable.ty) + flag);
        self.homes[var.0]
    }

    fn registers_for(&mut self, ty: &Type) -> Register {
        self.asm.registers(width(ty))
    }

    /// Runs `compile` for what is written at `at`, and frees the registers that it took.
    fn scoped(&mut self, at: ir::Location, compile: impl FnOnce(&mut Self)) {
        let in_use = self.asm.registers_in_use();
        self.located(at, compile);
        self.asm.release_to(in_use);
    }

    fn located<T>(&mut self, at: ir::Location, compile: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.asm.at, at);
        let result = compile(self);
        self.asm.at = outer;
        result
    }
}

/// A value's width, as a distance between registers.
fn span(ty: &Type) -> Register {
    width(ty).min(assembler::MOST_REGISTERS) as Register
}
