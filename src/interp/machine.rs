//! The state in which one thread runs one version of a program's code.

use std::sync::Arc;

use super::bytecode::{Bytecode, Condition, GameQuery};

use super::heap::Heap;
use super::process::Process;
use super::vm::Vm;
use super::{Budget, Outcome, Stop, Word, faults};

use crate::lang::{Type, Value};

/// What a case may leave in the heap before the next one first clears it away.
const TOLERATED_LEFTOVER_BYTES: usize = 64 << 10;

/// Which ways a condition has gone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BranchCoverage {
    pub condition: Condition,
    pub went_true: bool,
    pub went_false: bool,
    /// The least and the greatest of a watched value.
    pub extremes: Option<(i64, i64)>,
}

pub struct Session {
    code: Arc<Bytecode>,
    vm: Vm,
    setup_output: Vec<u8>,
    /// What `setup` left, if any of it can change.
    after_setup: Option<Snapshot>,
    setup_state: SetupState,
    /// The bytes in the heap when it last held nothing of any case.
    settled_bytes: usize,
}

struct Snapshot {
    registers: Vec<Word>,
    heap: Heap,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum SetupState {
    Fresh,
    /// The cases of this file may have changed it.
    Changed,
    /// A case stopped halfway through changing it, so the file's later cases have no answer.
    Lost,
}

impl Session {
    /// Runs `setup`, within the budget.
    pub fn new(code: Arc<Bytecode>, budget: Budget) -> Outcome<Self> {
        let mut vm = Vm::new(&code);
        vm.heap.allow(budget);
        vm.execute(&code, 0, 0)?;
        vm.discard_case(&code);
        vm.heap.meter.baseline = vm.heap.meter.live;
        Ok(Self {
            setup_output: std::mem::take(&mut vm.heap.printed),
            after_setup: code.top.setup_can_change.then(|| Snapshot {
                registers: vm.stack[..code.top.setup_registers].to_vec(),
                heap: vm.heap.clone(),
            }),
            setup_state: SetupState::Fresh,
            settled_bytes: vm.heap.meter.live,
            code,
            vm,
        })
    }

    /// Starts an input file as a new process would, and appends what `setup` printed.
    pub fn begin_file(&mut self, output: &mut Vec<u8>) {
        if self.setup_state != SetupState::Fresh {
            self.restore_setup();
        }
        output.extend_from_slice(&self.setup_output);
    }

    pub fn run_case(
        &mut self,
        number: usize,
        inputs: &[Value],
        budget: Budget,
        output: &mut Vec<u8>,
    ) -> Outcome {
        if self.setup_state == SetupState::Lost {
            self.vm.heap.allow(budget);
            return Err(Stop::OutOfBudget);
        }
        self.prepare(budget);
        let before = output.len();
        std::mem::swap(output, &mut self.vm.heap.printed);
        let outcome = (self.bind(number, inputs))
            .and_then(|()| self.vm.execute(&self.code, self.code.top.case, 0));
        std::mem::swap(output, &mut self.vm.heap.printed);
        if matches!(outcome, Err(Stop::OutOfBudget)) {
            output.truncate(before);
        }
        if self.code.top.cases_change_setup {
            self.setup_state = match outcome {
                Ok(()) => SetupState::Changed,
                Err(_) => SetupState::Lost,
            };
        }
        outcome
    }

    /// Runs a whole program from its start, and gives what it prints.
    pub fn run_script(&mut self, process: &mut Process, budget: Budget) -> Outcome<Vec<u8>> {
        self.restore_setup();
        self.prepare(budget);
        self.bind(1, &[])?;
        process.restart();
        self.vm.heap.printed.clear();
        self.vm
            .execute_in(&self.code, self.code.top.case, 0, process)?;
        Ok(std::mem::take(&mut self.vm.heap.printed))
    }

    /// The steps of the last case or query, whether or not it finished.
    pub fn steps_used(&self) -> u64 {
        self.vm.heap.meter.steps_used()
    }

    pub fn only_search(&self) -> Option<Word> {
        let (count, answer) = self.vm.searches.asked;
        (count == 1).then_some(answer)
    }

    pub fn search(
        &mut self,
        question: GameQuery,
        inputs: &[Value],
        position: &Value,
        budget: Budget,
    ) -> Outcome<Word> {
        let base = self.pose(inputs, position, budget)?;
        self.vm.search(&self.code, question, base)
    }

    /// Each move, as the positions that it leaves.
    pub fn moves(
        &mut self,
        inputs: &[Value],
        position: &Value,
        budget: Budget,
    ) -> Outcome<Vec<Vec<Value>>> {
        let base = self.pose(inputs, position, budget)?;
        self.vm.list_moves(&self.code, base)
    }

    /// The conditions that were reached since this was last called.
    pub fn take_branches(&mut self) -> Vec<BranchCoverage> {
        let recorded = self.code.branches.iter().zip(&mut self.vm.branches);
        let recorded = recorded.zip(&mut self.vm.extremes);
        let reached = recorded.filter_map(|((&condition, ways), extremes)| {
            let [went_false, went_true] = std::mem::take(ways);
            (went_false || went_true).then_some(BranchCoverage {
                condition,
                went_true,
                went_false,
                extremes: extremes.take(),
            })
        });
        reached.collect()
    }

    /// Keeps what earlier cases left from piling up, and from counting against this one.
    fn prepare(&mut self, budget: Budget) {
        let leftover = self.vm.heap.meter.live.saturating_sub(self.settled_bytes);
        let tolerated = TOLERATED_LEFTOVER_BYTES.min(budget.bytes / 16);
        if leftover > tolerated || self.vm.stack_has_grown() {
            self.vm.discard_case(&self.code);
            self.settled_bytes = self.vm.heap.meter.live;
        } else if self.vm.heap.needs_collection() {
            (self.vm.heap).collect(&self.vm.stack[..self.code.top.setup_registers]);
            self.settled_bytes = self.vm.heap.meter.live;
        }
        let memo_bytes = self
            .settled_bytes
            .saturating_sub(self.vm.heap.meter.baseline);
        if !self.code.top.cases_change_setup && memo_bytes > budget.bytes / 2 {
            self.restore_setup();
        }
        self.vm.searches.begin_case();
        self.vm.heap.allow(budget);
    }

    fn restore_setup(&mut self) {
        if let Some(snapshot) = &self.after_setup {
            self.vm.stack[..snapshot.registers.len()].copy_from_slice(&snapshot.registers);
            self.vm.heap.clone_from(&snapshot.heap);
            self.settled_bytes = self.vm.heap.meter.live;
        }
        self.setup_state = SetupState::Fresh;
    }

    /// Gives the input's names their values, and runs the rules' top level.
    fn bind(&mut self, number: usize, inputs: &[Value]) -> Outcome {
        let top = &self.code.top;
        if inputs.len() != top.inputs.len() {
            let (given, wanted) = (inputs.len(), top.inputs.len());
            return Err(faults::error(format!("{given} values for {wanted} names")));
        }
        self.vm.stack[usize::from(top.case_number)] = number as Word;
        for (value, (register, ty)) in inputs.iter().zip(&top.inputs) {
            import(&mut self.vm, value, ty, usize::from(*register))?;
        }
        match top.prologue {
            Some(entry) => self.vm.execute(&self.code, entry, 0),
            None => Ok(()),
        }
    }

    /// Starts a case, puts a position above its frame, and says where.
    fn pose(&mut self, inputs: &[Value], position: &Value, budget: Budget) -> Outcome<usize> {
        self.prepare(budget);
        self.bind(1, inputs)?;
        self.vm.heap.printed.clear();
        let (game, base) = (self.code.game()?, self.code.largest_frame);
        self.vm.make_room_for_frame(base)?;
        import(&mut self.vm, position, &game.position.ty, base)?;
        Ok(base)
    }

    /// Of a compiled expression that has just run.
    pub fn result(&self) -> Value {
        match &self.code.top.result {
            Some((register, ty)) => {
                (self.vm.heap).export(&self.vm.stack[usize::from(*register)..], ty)
            }
            None => Value::Tuple(Vec::new()),
        }
    }
}

#[inline]
fn import(vm: &mut Vm, value: &Value, ty: &Type, mut at: usize) -> Outcome {
    if let (Value::Int(value), Type::Int) = (value, ty) {
        vm.stack[at] = *value;
        return Ok(());
    }
    vm.heap.import(value, ty, &mut |word| {
        vm.stack[at] = word;
        at += 1;
    })
}
