//! Runs the instructions that stay within one frame: the interpreter's inner loop.

use super::bytecode::{Address, Frame, GameQuery, ItemWord, Op, Register};
use super::heap::{Heap, Object};
use super::library::sequences::resolve;
use super::library::{CALL_STEPS, RoutineArgs, RoutineCall, floats, integers};
use super::{Outcome, Stop, Word, float, float_word};

/// What the processor leaves to the [`Vm`](super::vm::Vm).
pub enum Trap {
    Call(Register, Address),
    Return,
    Collect,
    Search(GameQuery, Register),
    Yield(Register, u16),
    YieldList(Register),
    Record(u32, bool),
    Watch(u32, Register),
    /// The instruction that has just been fetched asks the process.
    System,
    Fail(u32),
    Halt,
}

/// Its methods are all inlined into one loop, so that its fields stay in machine registers.
pub struct Processor<'a> {
    pub ops: &'a [Op],
    pub calls: &'a [RoutineCall],
    /// The index of the next instruction.
    pub next: usize,
    pub fuel: i64,
    pub frame: &'a mut Frame,
    /// The stack below the frame, which starts with the top level's registers.
    pub outer: &'a mut [Word],
    pub heap: &'a mut Heap,
}

impl<'a> Processor<'a> {
    /// One line for each instruction. Split into functions, the loop is much slower.
    #[inline(always)]
    #[rustfmt::skip]
    pub fn run(&mut self) -> Outcome<Trap> {
        loop {
            match *self.fetch()? {
                Op::Const(to, value) => self.set(to, value),
                Op::Move(to, a) => self.set(to, self.get(a)),
                Op::GetOuter(to, a) => self.set(to, self.outer[usize::from(a)]),
                Op::SetOuter(to, a) => self.outer[usize::from(to)] = self.get(a),

                Op::Add(to, a, b) => self.set(to, integers::add(self.get(a), self.get(b))?),
                Op::Sub(to, a, b) => self.set(to, integers::subtract(self.get(a), self.get(b))?),
                Op::Mul(to, a, b) => self.set(to, integers::multiply(self.get(a), self.get(b))?),
                Op::FloorDiv(to, a, b) => self.set(to, integers::floor_divide(self.get(a), self.get(b))?),
                Op::Mod(to, a, b) => self.set(to, integers::modulo(self.get(a), self.get(b))?),
                Op::And(to, a, b) => self.set(to, self.get(a) & self.get(b)),
                Op::Or(to, a, b) => self.set(to, self.get(a) | self.get(b)),
                Op::Xor(to, a, b) => self.set(to, self.get(a) ^ self.get(b)),
                Op::Shl(to, a, b) => self.set(to, integers::shift_left(self.get(a), self.get(b))?),
                Op::Shr(to, a, b) => self.set(to, integers::shift_right(self.get(a), self.get(b))?),
                Op::Min(to, a, b) => self.set(to, self.get(a).min(self.get(b))),
                Op::Max(to, a, b) => self.set(to, self.get(a).max(self.get(b))),
                Op::MulMod(to, a, b, m) => {
                    self.set(to, integers::multiply_modulo(self.get(a), self.get(b), self.get(m))?);
                }
                Op::Negate(to, a) => self.set(to, integers::negate(self.get(a))?),
                Op::Abs(to, a) => self.set(to, integers::absolute(self.get(a))?),
                Op::AddImm(to, a, b) => self.set(to, integers::add(self.get(a), b)?),
                Op::MulImm(to, a, b) => self.set(to, integers::multiply(self.get(a), b)?),
                Op::FloorDivImm(to, a, b) => self.set(to, self.get(a).div_euclid(b)),
                Op::ModImm(to, a, b) => self.set(to, self.get(a).rem_euclid(b)),
                Op::AndImm(to, a, b) => self.set(to, self.get(a) & b),
                Op::XorImm(to, a, b) => self.set(to, self.get(a) ^ b),
                Op::ShrImm(to, a, b) => self.set(to, self.get(a) >> b),

                Op::FloatAdd(to, a, b) => self.set_float(to, self.float(a) + self.float(b)),
                Op::FloatSub(to, a, b) => self.set_float(to, self.float(a) - self.float(b)),
                Op::FloatMul(to, a, b) => self.set_float(to, self.float(a) * self.float(b)),
                Op::FloatDiv(to, a, b) => self.set_float(to, floats::divide(self.float(a), self.float(b))?),
                Op::FloatLess(to, a, b) => self.set(to, (self.float(a) < self.float(b)).into()),
                Op::FloatAtMost(to, a, b) => self.set(to, (self.float(a) <= self.float(b)).into()),
                Op::FloatEqual(to, a, b) => self.set(to, (self.float(a) == self.float(b)).into()),
                Op::IntToFloat(to, a) => self.set_float(to, self.get(a) as f64),

                Op::Jump(target) => self.next = target as usize,
                Op::JumpEq(a, b, target) => self.jump_if(self.get(a) == self.get(b), target),
                Op::JumpNe(a, b, target) => self.jump_if(self.get(a) != self.get(b), target),
                Op::JumpLt(a, b, target) => self.jump_if(self.get(a) < self.get(b), target),
                Op::JumpLe(a, b, target) => self.jump_if(self.get(a) <= self.get(b), target),
                Op::JumpEqImm(a, b, target) => self.jump_if(self.get(a) == b, target),
                Op::JumpNeImm(a, b, target) => self.jump_if(self.get(a) != b, target),
                Op::JumpLtImm(a, b, target) => self.jump_if(self.get(a) < b, target),
                Op::JumpGtImm(a, b, target) => self.jump_if(self.get(a) > b, target),
                Op::CountUp(counter, stop, target) => self.count(counter, stop, 1, target),
                Op::CountBy(counter, stop, step, target) => self.count(counter, stop, self.get(step), target),
                Op::Next(to, list, cursor, target) => self.next_word(to, list, cursor, target),
                Op::NextItem(to, list, cursor, width, target) => self.next_item(to, list, cursor, width, target),

                Op::Len(to, list) => self.set(to, self.object(list).items().len() as Word),
                Op::Get(to, list, index) => self.set(to, self.item(self.get(list), index)?),
                Op::GetNested(to, list, i, j) => self.set(to, self.item(self.item(self.get(list), i)?, j)?),
                Op::Set(list, index, a) => self.set_item(list, index, self.get(a))?,
                Op::GetPart(to, list, index, part) => {
                    let word = *self.part(list, index, part)?;
                    self.set(to, word);
                }
                Op::SetPart(list, index, a, part) => *self.part(list, index, part)? = self.get(a),
                Op::Push(list, a) => {
                    self.heap.push(self.get(list), self.get(a));
                    if self.heap.needs_collection() {
                        return Ok(Trap::Collect);
                    }
                }
                Op::Library(call) => {
                    self.call_library(call)?;
                    if self.heap.needs_collection() {
                        return Ok(Trap::Collect);
                    }
                }

                Op::Call(frame, target) => return Ok(Trap::Call(frame, target)),
                Op::Return(a) => {
                    self.set(0, self.get(a));
                    return Ok(Trap::Return);
                }
                Op::Search(question, a) => return Ok(Trap::Search(question, a)),
                Op::Yield(first, count) => return Ok(Trap::Yield(first, count)),
                Op::YieldList(list) => return Ok(Trap::YieldList(list)),
                Op::Record(branch, truth) => return Ok(Trap::Record(branch, truth)),
                Op::Watch(branch, value) => return Ok(Trap::Watch(branch, value)),
                Op::System(..) => return Ok(Trap::System),
                Op::Fail(failure) => return Ok(Trap::Fail(failure)),
                Op::Halt => return Ok(Trap::Halt),
            }
        }
    }

    #[inline(always)]
    fn fetch(&mut self) -> Outcome<&'a Op> {
        self.fuel -= 1;
        if self.fuel < 0 {
            return Err(Stop::OutOfBudget);
        }
        self.next += 1;
        Ok(&self.ops[self.next - 1])
    }

    #[inline(always)]
    fn get(&self, register: Register) -> Word {
        self.frame[usize::from(register)]
    }

    #[inline(always)]
    fn set(&mut self, register: Register, word: Word) {
        self.frame[usize::from(register)] = word;
    }

    #[inline(always)]
    fn float(&self, register: Register) -> f64 {
        float(self.get(register))
    }

    #[inline(always)]
    fn set_float(&mut self, register: Register, value: f64) {
        self.set(register, float_word(value));
    }

    #[inline(always)]
    fn object(&self, register: Register) -> &Object {
        &self.heap[self.get(register)]
    }

    #[inline(always)]
    fn jump_if(&mut self, condition: bool, target: Address) {
        if condition {
            self.next = target as usize;
        } else {
            // Keeps this a branch: a conditional move would stall every fetch that follows.
            std::hint::cold_path();
        }
    }

    #[inline(always)]
    fn count(&mut self, counter: Register, stop: Register, step: Word, target: Address) {
        let (value, stop) = (self.get(counter).saturating_add(step), self.get(stop));
        self.set(counter, value);
        self.jump_if(if step > 0 { value < stop } else { value > stop }, target);
    }

    #[inline(always)]
    fn next_word(&mut self, to: Register, list: Register, cursor: Register, target: Address) {
        let at = self.get(cursor);
        if let Some(&word) = self.object(list).words.get(at as usize) {
            self.set(to, word);
            self.set(cursor, at + 1);
            self.next = target as usize;
        }
    }

    #[inline(always)]
    fn next_item(
        &mut self,
        to: Register,
        list: Register,
        cursor: Register,
        width: u16,
        target: Address,
    ) {
        let at = self.get(cursor) as usize;
        let end = at + usize::from(width);
        if let Some(item) = self.heap[self.get(list)].items().get(at..end) {
            for (offset, &word) in (0..width).zip(item) {
                self.frame[usize::from(to.wrapping_add(offset))] = word;
            }
            self.set(cursor, end as Word);
            self.next = target as usize;
        }
    }

    #[inline(always)]
    fn item(&self, list: Word, index: Register) -> Outcome<Word> {
        let (words, index) = (&self.heap[list].words, self.get(index));
        match words.get(index as usize) {
            Some(&word) => Ok(word),
            None => Ok(words[resolve(index, words.len())?]),
        }
    }

    #[inline(always)]
    fn set_item(&mut self, list: Register, index: Register, word: Word) -> Outcome {
        let (list, index) = (self.get(list), self.get(index));
        let words = &mut self.heap[list].words;
        let length = words.len();
        match words.get_mut(index as usize) {
            Some(item) => *item = word,
            None => words[resolve(index, length)?] = word,
        }
        Ok(())
    }

    #[inline(always)]
    fn part(&mut self, list: Register, index: Register, part: ItemWord) -> Outcome<&mut Word> {
        let (list, index, width) = (self.get(list), self.get(index), usize::from(part.width));
        let sequence = &mut self.heap[list];
        let items = &mut sequence.words[sequence.start..];
        let first = match (index as usize).checked_mul(width) {
            Some(first) if first < items.len() => first,
            _ => resolve(index, items.len() / width)? * width,
        };
        Ok(&mut items[first + usize::from(part.offset)])
    }

    #[inline(always)]
    fn call_library(&mut self, call: u32) -> Outcome {
        let (call, frame) = (&self.calls[call as usize], &mut *self.frame);
        self.heap.meter.fuel.set(self.fuel - CALL_STEPS);
        let outcome = (call.routine)(self.heap, RoutineArgs { call, frame });
        self.fuel = self.heap.meter.fuel.get();
        outcome
    }
}
