//! The state of a running program: its stack of frames, its heap and its searches.

use super::bytecode::{Address, Bytecode, FRAME_WORDS, FailedCheck, Op};
use super::game::Searches;
use super::heap::Heap;
use super::process::Process;
use super::processor::{Processor, Trap};
use super::{Outcome, Stop, WORD_BYTES, Word, faults};
use crate::diagnostic::Diagnostic;
use crate::random::Rng;

/// A call's site is told by so many of the user's places, among so many of the innermost calls.
const SITE_DEPTH: (usize, usize) = (3, 8);

/// The stack starts with room for this many words of calls, which no budget pays for.
const FREE_STACK_WORDS: usize = 1 << 12;

const INITIAL_STACK_WORDS: usize = FRAME_WORDS + FREE_STACK_WORDS;

/// An instruction, and where its frame starts on the stack.
#[derive(Clone, Copy)]
struct Point {
    next: usize,
    base: usize,
}

/// A [`Point`] to come back to, kept small since there is one for each call.
#[derive(Clone, Copy)]
struct Caller {
    next: Address,
    /// How far below the callee's frame its own starts.
    distance: u16,
}

pub struct Vm {
    pub stack: Vec<Word>,
    callers: Vec<Caller>,
    pub heap: Heap,
    pub searches: Searches,
    /// For each recorded condition, whether it has been false, and true.
    pub branches: Vec<[bool; 2]>,
    /// For each that watches a value, the first that it saw.
    first_values: Vec<Option<Word>>,
    /// The least and the greatest that each has seen lately.
    pub extremes: Vec<Option<(Word, Word)>>,
}

impl Vm {
    pub fn new(code: &Bytecode) -> Self {
        let heap = Heap::new(&code.constants);
        Self {
            stack: vec![0; INITIAL_STACK_WORDS],
            callers: Vec::new(),
            searches: Searches::new(code, heap.seed()),
            heap,
            branches: vec![[false; 2]; code.branches.len()],
            first_values: vec![None; code.branches.len()],
            extremes: vec![None; code.branches.len()],
        }
    }

    /// Runs from `entry`, in a frame at `base` that has room, until it returns or halts.
    pub fn execute(&mut self, code: &Bytecode, entry: Address, base: usize) -> Outcome {
        self.execute_in(code, entry, base, &mut Process::default())
    }

    pub fn execute_in(
        &mut self,
        code: &Bytecode,
        entry: Address,
        base: usize,
        process: &mut Process,
    ) -> Outcome {
        let depth = self.callers.len();
        let next = entry as usize;
        let mut at = Point { next, base };
        let outcome = self.serve(code, &mut at, depth, process);
        let outcome = outcome.map_err(|stop| self.located(code, stop, at.next, depth));
        self.callers.truncate(depth);
        outcome
    }

    #[inline(always)]
    fn serve(
        &mut self,
        code: &Bytecode,
        at: &mut Point,
        depth: usize,
        process: &mut Process,
    ) -> Outcome {
        loop {
            let request = self.process(code, at)?;
            let register = |register| at.base + usize::from(register);
            match request {
                Trap::Call(distance, entry) => self.call(at, distance, entry)?,
                Trap::Return if self.callers.len() > depth => self.return_to_caller(at),
                Trap::Return | Trap::Halt => return Ok(()),
                Trap::Collect => self.collect(code, at.base)?,
                Trap::Search(question, argument) => {
                    let base = register(argument);
                    self.stack[base] = self.search(code, question, base)?;
                }
                Trap::Yield(first, count) => {
                    let parts = &self.stack[register(first)..][..usize::from(count)];
                    if self.searches.note_move(&self.heap, parts)?.is_break() {
                        return Ok(());
                    }
                }
                Trap::YieldList(list) => {
                    let parts = self.heap[self.stack[register(list)]].items();
                    if self.searches.note_move(&self.heap, parts)?.is_break() {
                        return Ok(());
                    }
                }
                Trap::Record(branch, truth) => {
                    self.branches[branch as usize][usize::from(truth)] = true;
                }
                Trap::Watch(branch, value) => {
                    let value = self.stack[register(value)];
                    let first = *self.first_values[branch as usize].get_or_insert(value);
                    self.branches[branch as usize][usize::from(value != first)] = true;
                    let seen = self.extremes[branch as usize].get_or_insert((value, value));
                    *seen = (seen.0.min(value), seen.1.max(value));
                }
                Trap::System if self.ask(code, *at, process)? => return Ok(()),
                Trap::System => {}
                Trap::Fail(failure) => {
                    return Err(self.failure(&code.failures[failure as usize], at.base));
                }
            }
        }
    }

    /// Says whether the program has exited.
    #[inline(never)]
    fn ask(&mut self, code: &Bytecode, at: Point, process: &mut Process) -> Outcome<bool> {
        let Op::System(call, to, given) = code.ops[at.next - 1] else {
            return Ok(false);
        };
        let site = || {
            let callers = self.callers.iter().rev().take(SITE_DEPTH.1);
            let places = callers.map(|it| code.locations[it.next as usize - 1]);
            let own = places.filter(|it| it.is_in_spec()).take(SITE_DEPTH.0);
            own.fold(0, |site, it| {
                Rng::hash(site ^ u64::from(it.file), it.span.range().end as u64)
            })
        };
        let given = given.map(|it| self.stack[at.base + usize::from(it)]);
        let Some(result) = process
            .serve(call, given, &mut self.heap, site)?
            .continue_value()
        else {
            return Ok(true);
        };
        self.stack[at.base + usize::from(to)] = result;
        if self.heap.needs_collection() {
            self.collect(code, at.base)?;
        }
        Ok(false)
    }

    #[inline(always)]
    fn process(&mut self, code: &Bytecode, at: &mut Point) -> Outcome<Trap> {
        let (outer, rest) = self.stack.split_at_mut(at.base);
        let mut processor = Processor {
            ops: &code.ops,
            calls: &code.calls,
            next: at.next,
            fuel: self.heap.meter.fuel.get(),
            frame: rest.first_chunk_mut().expect("every frame is given room"),
            outer,
            heap: &mut self.heap,
        };
        let request = processor.run();
        at.next = processor.next;
        processor.heap.meter.fuel.set(processor.fuel);
        request
    }

    #[inline(always)]
    fn call(&mut self, at: &mut Point, distance: u16, entry: Address) -> Outcome {
        let base = at.base + usize::from(distance);
        self.make_room_for_frame(base)?;
        if self.callers.len() == self.callers.capacity() {
            self.make_room_for_caller()?;
        }
        let next = at.next as Address;
        self.callers.push(Caller { next, distance });
        (at.next, at.base) = (entry as usize, base);
        self.heap.meter.spend(2);
        Ok(())
    }

    #[inline(always)]
    fn return_to_caller(&mut self, at: &mut Point) {
        if let Some(caller) = self.callers.pop() {
            at.next = caller.next as usize;
            at.base -= usize::from(caller.distance);
        }
    }

    #[inline(always)]
    pub fn make_room_for_frame(&mut self, base: usize) -> Outcome {
        if base + FRAME_WORDS > self.stack.len() {
            return self.grow_stack(base + FRAME_WORDS + FREE_STACK_WORDS);
        }
        Ok(())
    }

    #[cold]
    fn grow_stack(&mut self, words: usize) -> Outcome {
        let more = words - self.stack.len();
        self.heap.meter.hold(more * WORD_BYTES)?;
        self.stack
            .try_reserve(more)
            .map_err(|_| Stop::OutOfBudget)?;
        self.stack.resize(words, 0);
        Ok(())
    }

    #[cold]
    fn make_room_for_caller(&mut self) -> Outcome {
        let more = self.callers.len() / 2 + 64;
        self.heap.meter.hold(more * size_of::<Caller>())?;
        (self.callers.try_reserve_exact(more)).map_err(|_| Stop::OutOfBudget)
    }

    /// Frees what no frame up to the one at `base` uses, and holds the rest to the budget.
    #[inline(never)]
    pub fn collect(&mut self, code: &Bytecode, base: usize) -> Outcome {
        self.heap.collect(&self.stack[..base + code.largest_frame]);
        self.heap.meter.has_room_for(0)
    }

    /// Whether deep recursion has left the stack larger than it started.
    pub fn stack_has_grown(&self) -> bool {
        self.stack.len() > INITIAL_STACK_WORDS || self.callers.capacity() > FREE_STACK_WORDS
    }

    /// Drops all but what `setup` left.
    pub fn discard_case(&mut self, code: &Bytecode) {
        let kept = code.top.setup_registers;
        self.stack.truncate(INITIAL_STACK_WORDS);
        self.stack.shrink_to_fit();
        self.stack[kept..].fill(0);
        self.callers = Vec::new();
        self.heap.collect(&self.stack[..kept]);
    }

    #[cold]
    fn failure(&self, failure: &FailedCheck, base: usize) -> Stop {
        let mut error = Diagnostic::error(&failure.message);
        for (name, register, ty) in &failure.shown {
            let value = (self.heap).export(&self.stack[base + usize::from(*register)..], ty);
            error = error.note(format!("{name} = {}", faults::shortened(value)));
        }
        error.into()
    }

    /// Points an error at the innermost of the user's code that was running, and at its caller.
    #[cold]
    fn located(&self, code: &Bytecode, stop: Stop, next: usize, depth: usize) -> Stop {
        let mut error = match stop {
            Stop::Error(error) if error.place().is_none() => error,
            other => return other,
        };
        let callers = self.callers[depth..].iter().rev();
        let mut places = std::iter::once(next)
            .chain(callers.map(|caller| caller.next as usize))
            .map(|next| code.locations[next - 1])
            .filter(|at| at.is_in_spec())
            .map(|at| code.place(at));
        if let Some(place) = places.next() {
            error = error.at(place);
        }
        if let Some(caller) = places.next() {
            error = error.related(caller, "in this call");
        }
        Stop::Error(error)
    }
}
