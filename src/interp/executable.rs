//! A program that is ready to run, and the machine on which one thread runs it.
//!
//! A case first runs with ints of 64 bits, which is fast. If one overflows, the case runs again with
//! exact integers.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::bytecode::{Bytecode, GameQuery};
use super::compile::compile;
use super::machine::{BranchCoverage, Session};
use super::{Budget, Outcome, Process, faults};
use crate::diagnostic::Result;
use crate::lang::ir::Program;
use crate::lang::{Integers, Type, Value};

/// Clones share it, on any number of threads.
#[derive(Clone)]
pub struct Executable {
    code: Arc<Versions>,
    /// Machines that can be lent again.
    idle: Arc<Mutex<Vec<Machine>>>,
}

struct Versions {
    narrow: Arc<Bytecode>,
    /// Absent if an overflow is an error.
    program: Option<Program>,
    exact: OnceLock<Result<Arc<Bytecode>>>,
    records_branches: bool,
}

impl Executable {
    pub fn new(program: &Program) -> Result<Self> {
        Self::of(program, false)
    }

    /// A slower one, whose machines can [say which way conditions went](Machine::take_branches).
    /// A statement that is only an `Int` variable counts as the condition that its value is not the
    /// one that it first had there.
    pub fn recording_branches(program: &Program) -> Result<Self> {
        Self::of(program, true)
    }

    fn of(program: &Program, records_branches: bool) -> Result<Self> {
        let versions = Versions {
            narrow: Arc::new(compile(program, records_branches)?),
            program: (program.width == Integers::Exact).then(|| program.clone()),
            exact: OnceLock::new(),
            records_branches,
        };
        Ok(Self {
            code: Arc::new(versions),
            idle: Arc::default(),
        })
    }

    /// The value of a compiled expression.
    pub fn evaluate(&self, inputs: &[Value], budget: Budget) -> Outcome<Value> {
        self.with_machine(budget, |machine| {
            machine.attempt(|session| {
                session
                    .run_case(1, inputs, budget, &mut Vec::new())
                    .map(|()| session.result())
            })
        })
    }

    /// What a whole program prints, and the steps that it takes.
    pub fn run_script(&self, mut process: Process, budget: Budget) -> Outcome<(Vec<u8>, u64)> {
        self.with_machine(budget, |machine| {
            let output = machine.run_script(&mut process, budget)?;
            Ok((output, machine.steps_used()))
        })
    }

    /// Lends an idle machine, or a new one whose `setup` has this budget.
    pub fn with_machine<T>(
        &self,
        budget: Budget,
        run: impl FnOnce(&mut Machine) -> Outcome<T>,
    ) -> Outcome<T> {
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let reused = idle().pop();
        let mut machine = reused.map_or_else(|| Machine::new(self, budget), Ok)?;
        let outcome = run(&mut machine);
        idle().push(machine);
        outcome
    }
}

impl Versions {
    /// What to run in place of code that has had this outcome, if that is an overflow to go past.
    fn after<T>(&self, outcome: &Outcome<T>) -> Option<Result<Arc<Bytecode>>> {
        let program = self
            .program
            .as_ref()
            .filter(|_| faults::is_overflow(outcome))?;
        let exact = self.exact.get_or_init(|| {
            let mut program = program.clone();
            program.replace_types(&|ty| (*ty == Type::Int).then_some(Type::Big));
            compile(&program, self.records_branches).map(Arc::new)
        });
        Some(exact.clone())
    }
}

/// Runs cases one after another. What game searches have found lasts from file to file.
pub struct Machine {
    code: Arc<Versions>,
    setup_budget: Budget,
    /// Absent if `setup` itself overflows.
    narrow: Option<Session>,
    exact: Option<Session>,
    /// Whether the exact session ran last.
    is_exact: bool,
    /// This file's cases so far, if they change what `setup` left and none has overflowed.
    history: Vec<(usize, Vec<Value>, Budget)>,
}

impl Machine {
    /// Runs `setup`, within the budget.
    pub fn new(executable: &Executable, budget: Budget) -> Outcome<Self> {
        let code = Arc::clone(&executable.code);
        let narrow = Session::new(code.narrow.clone(), budget);
        let (narrow, exact) = match code.after(&narrow) {
            Some(exact) => (None, Some(Session::new(exact?, budget)?)),
            None => (Some(narrow?), None),
        };
        Ok(Self {
            code,
            setup_budget: budget,
            is_exact: narrow.is_none(),
            narrow,
            exact,
            history: Vec::new(),
        })
    }

    fn sessions(&mut self) -> impl Iterator<Item = &mut Session> {
        self.narrow.iter_mut().chain(&mut self.exact)
    }

    /// Starts an input file as a new process would, and appends what `setup` printed.
    pub fn begin_file(&mut self, output: &mut Vec<u8>) {
        self.history.clear();
        self.is_exact = self.narrow.is_none();
        let before = output.len();
        for session in self.sessions() {
            output.truncate(before);
            session.begin_file(output);
        }
    }

    #[inline]
    fn attempt<T>(&mut self, mut run: impl FnMut(&mut Session) -> Outcome<T>) -> Outcome<T> {
        self.is_exact &= self.code.narrow.top.cases_change_setup;
        if let Some(narrow) = self.narrow.as_mut().filter(|_| !self.is_exact) {
            let outcome = run(narrow);
            let Some(code) = self.code.after(&outcome) else {
                return outcome;
            };
            if self.exact.is_none() {
                self.exact = Some(Session::new(code?, self.setup_budget)?);
            }
        }
        self.is_exact = true;
        let exact = self
            .exact
            .as_mut()
            .expect("a machine has at least one session");
        for (number, inputs, budget) in self.history.drain(..) {
            exact.run_case(number, &inputs, budget, &mut Vec::new())?;
        }
        run(exact)
    }

    /// Appends what a case prints, or nothing if it runs out of budget. Cases count from 1.
    ///
    /// Where cases change what `setup` left, one that stops ends the file: the rest of its cases
    /// are out of budget too.
    pub fn run_case(
        &mut self,
        number: usize,
        inputs: &[Value],
        budget: Budget,
        output: &mut Vec<u8>,
    ) -> Outcome {
        let before = output.len();
        let outcome = self.attempt(|session| {
            output.truncate(before);
            session.run_case(number, inputs, budget, output)
        });
        if self.code.narrow.top.cases_change_setup && !self.is_exact {
            self.history.push((number, inputs.to_vec(), budget));
        }
        outcome
    }

    /// What a whole program prints.
    pub fn run_script(&mut self, process: &mut Process, budget: Budget) -> Outcome<Vec<u8>> {
        self.is_exact = false;
        self.attempt(|session| session.run_script(process, budget))
    }

    /// The steps of the last case or query, whether or not it finished.
    pub fn steps_used(&self) -> u64 {
        self.last_session().map_or(0, Session::steps_used)
    }

    /// The game's answer, if the last case asked it exactly one question. A lost position gives 0.
    pub fn only_search(&self) -> Option<i64> {
        self.last_session()?.only_search()
    }

    fn last_session(&self) -> Option<&Session> {
        match self.is_exact {
            true => self.exact.as_ref(),
            false => self.narrow.as_ref(),
        }
    }

    /// Whether the player to move wins, in the game that a case with these inputs plays.
    pub fn wins(&mut self, inputs: &[Value], position: &Value, budget: Budget) -> Outcome<bool> {
        Ok(self.attempt(|session| session.search(GameQuery::Wins, inputs, position, budget))? != 0)
    }

    pub fn grundy(&mut self, inputs: &[Value], position: &Value, budget: Budget) -> Outcome<i64> {
        self.attempt(|session| session.search(GameQuery::Grundy, inputs, position, budget))
    }

    /// Each move, as the positions that it leaves.
    pub fn moves(
        &mut self,
        inputs: &[Value],
        position: &Value,
        budget: Budget,
    ) -> Outcome<Vec<Vec<Value>>> {
        self.attempt(|session| session.moves(inputs, position, budget))
    }

    /// The conditions that were reached since this was last called.
    pub fn take_branches(&mut self) -> Vec<BranchCoverage> {
        self.sessions().flat_map(Session::take_branches).collect()
    }
}
