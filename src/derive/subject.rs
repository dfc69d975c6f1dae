//! All that a derivation may know of a problem: its input, rules, reference and limits.

use std::collections::BTreeSet;

use super::reading::{Forks, ReferenceFacts, TRIVIAL_CONSTANT, with_probes};
use super::script::ScriptReference;
use super::term::SolutionText;
use crate::diagnostic::{Diagnostic, Result, Snippet};
use crate::input::{Case, Format, Generator, Name, NameRole};
use crate::interp::{Budget, Executable, Machine, Stop};
use crate::judge::Limits;
use crate::lang::ir::{GameFunctions, Program};
use crate::lang::{self, Play, Type, Unit, Value};
use crate::spec::{Implementation, Role, Spec};

/// What the reference's `setup` may use.
const SETUP: Budget = Budget {
    steps: 2_000_000_000,
    bytes: 1 << 30,
};
/// What one case of the reference may hold.
pub const CASE_BYTES: usize = 256 << 20;

/// The number given to every case where a file has several, so that it can be told in the output.
pub const CASE_NUMBER: usize = 918_273_645;

pub struct Subject {
    pub format: Format,
    pub generator: Generator,
    pub limits: Limits,
    /// The reference as written; its code is empty where that is a whole program.
    pub unit: Unit,
    pub script: Option<ScriptReference>,
    pub program: Program,
    pub reading: ReferenceFacts,
    pub forks: Forks,
    executable: Executable,
}

/// One integer of a case: an input, or an item of a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CaseInteger {
    pub input: usize,
    pub item: Option<usize>,
}

impl Subject {
    pub fn new(spec: &Spec, format: Format) -> Result<Self> {
        let is_large =
            |name: &&crate::input::Name| lang::ir::any_type(&name.ty, &|it| *it == Type::Big);
        if let Some(name) = format.details().iter().find(is_large) {
            let error = Diagnostic::error(format!(
                "`{}` may pass 64 bits, and `derive` works within them",
                name.name
            ));
            return Err(error.hint("narrow its bounds while you derive, as to `10**18`"));
        }
        let (unit, program, script) = match &spec.reference {
            Some(Implementation::File(file)) => {
                let (script, program) = ScriptReference::open(file, &format)?;
                let unit = Unit::new(format.names(), Snippet::standalone("code", ""));
                (unit, program, Some(script))
            }
            _ => {
                let unit = spec.unit(spec.needs_code(Role::Reference)?)?;
                let program = lang::compile(&unit)?;
                (unit, program, None)
            }
        };
        let reading = ReferenceFacts::of(&program, &format);
        let (probed, forks) = with_probes(&program, &format);
        Ok(Self {
            generator: Generator::new(&format, &reading.constants)?,
            executable: Executable::recording_branches(&probed)?,
            limits: spec.limits,
            format,
            unit,
            script,
            program,
            reading,
            forks,
        })
    }

    pub fn game(&self) -> Option<&GameFunctions> {
        self.program.game.as_ref()
    }

    /// The game, if its position is one heap and it can be added to others.
    pub fn heap_game(&self) -> Option<&GameFunctions> {
        self.game()
            .filter(|game| game.position == Type::Int && game.stuck_wins.is_none())
    }

    pub fn machine(&self) -> Result<Machine> {
        Machine::new(&self.executable, SETUP).map_err(|stop| match stop {
            Stop::Error(error) => error,
            Stop::OutOfBudget => {
                Diagnostic::error("the reference's `setup` takes too long, or too much memory")
                    .hint("let `code` compute only what the case needs")
            }
        })
    }

    /// A machine for an altered copy of the reference.
    pub fn machine_for(&self, program: &Program) -> Option<Machine> {
        Machine::new(&Executable::recording_branches(program).ok()?, SETUP).ok()
    }

    /// The number that the reference prints for every case that it is asked about.
    pub fn case_number(&self) -> usize {
        if self.format.case_count().max > 1 {
            CASE_NUMBER
        } else {
            1
        }
    }

    /// What a machine for the reference prints for one case.
    pub fn run(&self, machine: &mut Machine, case: &Case, budget: Budget) -> Result<String, Stop> {
        if let Some(script) = &self.script {
            return script.answer(machine, &self.format, case, budget);
        }
        let mut output = Vec::new();
        machine.begin_file(&mut Vec::new());
        machine.run_case(self.case_number(), case, budget, &mut output)?;
        Ok(String::from_utf8_lossy(&output).into_owned())
    }

    /// A machine for the rules under normal play, in which there are Grundy values.
    pub fn normal_play(&self) -> Option<Machine> {
        let unit = Unit {
            play: Play::Normal,
            ..self.unit_of(&SolutionText::default())
        };
        Machine::new(&Executable::new(&lang::compile(&unit).ok()?).ok()?, SETUP).ok()
    }

    /// Other code in the reference's place.
    pub fn unit_of(&self, code: &SolutionText) -> Unit {
        let snippet = |text: &str| Snippet::standalone("the derived solution", text);
        Unit {
            setup: Some(snippet(&code.setup)),
            code: snippet(&code.code),
            integers: lang::Integers::Exact,
            ..self.unit.clone()
        }
    }

    /// Every word of the rules, which a solution's own names must avoid.
    pub fn words_of_rules(&self) -> BTreeSet<String> {
        let lines = self
            .unit
            .rules
            .iter()
            .flat_map(|rules| rules.text().lines());
        let top_level = lines.filter(|line| !line.starts_with([' ', '\t', '#']));
        let heads = top_level.filter_map(|line| line.split(['(', '=']).next());
        heads
            .flat_map(|head| head.split(|c: char| !c.is_alphanumeric() && c != '_'))
            .map(str::to_owned)
            .collect()
    }

    pub fn names(&self) -> &[Name] {
        self.format.details()
    }

    fn inputs_where(&self, test: impl Fn(&Type) -> bool) -> Vec<usize> {
        (0..self.names().len())
            .filter(|&input| test(&self.names()[input].ty))
            .collect()
    }

    pub fn integers(&self) -> Vec<usize> {
        self.inputs_where(|ty| *ty == Type::Int)
    }

    /// The integers that are not the length of anything.
    pub fn scalars(&self) -> Vec<usize> {
        let is_length = |input: usize| self.names()[input].role == NameRole::Length;
        self.integers()
            .into_iter()
            .filter(|&input| !is_length(input))
            .collect()
    }

    pub fn lists(&self) -> Vec<usize> {
        self.inputs_where(|ty| *ty == Type::list(Type::Int))
    }

    pub fn strings(&self) -> Vec<usize> {
        self.inputs_where(|ty| *ty == Type::Str)
    }

    /// Whether a case is integers and nothing else.
    pub fn is_flat(&self) -> bool {
        self.integers().len() == self.names().len()
    }

    pub fn range(&self, input: usize) -> (i64, i64) {
        self.names()[input].range
    }

    /// The greatest length of a list or a string.
    pub fn longest(&self, input: usize) -> i64 {
        self.names()[input].length.unwrap_or(self.range(input)).1
    }

    /// The value of an input's integers that is nearest to zero.
    pub fn origin(&self, input: usize) -> i64 {
        let (least, most) = self.range(input);
        0.max(least).min(most)
    }

    /// The numbers at which the reference may start to behave differently, ascending: its constants,
    /// and the least sizes of the inputs, with which others may be compared.
    pub fn thresholds(&self) -> Vec<i64> {
        let inputs = [self.integers(), self.lists()].concat();
        let least = inputs
            .into_iter()
            .map(|input| self.origin(input).saturating_abs());
        let least = least.filter(|&size| size > TRIVIAL_CONSTANT);
        Vec::from_iter(BTreeSet::from_iter(
            least.chain(self.reading.thresholds.iter().copied()),
        ))
    }

    /// The thresholds, and the other constants too: where tests are aimed.
    pub fn marks(&self) -> Vec<i64> {
        let all = (self.thresholds().into_iter()).chain(self.reading.constants.iter().copied());
        Vec::from_iter(BTreeSet::from_iter(all))
    }

    /// The few letters of a string that the reference names, or all of a small alphabet.
    pub fn letters(&self, input: usize) -> Vec<char> {
        const MOST: usize = 4;
        let alphabet = &self.names()[input].alphabet;
        let text = self.program.files.first().map_or("", |file| &file.text);
        let is_quoted = |letter: &char| {
            ['"', '\'']
                .iter()
                .any(|quote| text.contains(&format!("{quote}{letter}{quote}")))
        };
        let letters = alphabet.iter().map(|&letter| char::from(letter));
        letters
            .filter(|it| alphabet.len() <= MOST || is_quoted(it))
            .take(MOST)
            .collect()
    }

    /// The input, if a case is one integer.
    pub fn only_integer(&self) -> Option<usize> {
        (self.is_flat() && self.names().len() == 1).then_some(0)
    }

    /// The greatest size of an input's integers.
    pub fn bound(&self, input: usize) -> i64 {
        let (least, most) = self.range(input);
        least.saturating_abs().max(most)
    }

    /// How far a case is from the simplest: the most of its lengths and its integers.
    pub fn size(&self, case: &Case) -> i64 {
        let size = |(input, value): (usize, &Value)| {
            let origin = self.origin(input);
            let distance = integers_in(value)
                .map(|number| number.saturating_sub(origin).saturating_abs())
                .max();
            distance.unwrap_or(0).max(length(value))
        };
        case.iter().enumerate().map(size).max().unwrap_or(0)
    }

    pub fn slots(&self, case: &Case) -> Vec<CaseInteger> {
        let items = |input: usize| {
            (0..length(&case[input]) as usize).map(move |item| CaseInteger {
                input,
                item: Some(item),
            })
        };
        self.scalars()
            .into_iter()
            .map(CaseInteger::whole)
            .chain(self.lists().into_iter().flat_map(items))
            .collect()
    }

    /// A case with one integer changed, if that is valid.
    pub fn changed(&self, case: &Case, slot: CaseInteger, value: i64) -> Option<Case> {
        let mut case = case.clone();
        slot.set(&mut case, value);
        self.format.accepts(&case).then_some(case)
    }

    /// The same, where other integers may have to come along, as `q` with `p` if `p <= q`.
    pub fn moved(&self, case: &Case, slot: CaseInteger, value: i64) -> Option<Case> {
        let along = |other: CaseInteger, offset: i64| {
            let mut case = case.clone();
            other.set(&mut case, value.checked_add(offset)?);
            self.changed(&case, slot, value)
        };
        let others = || self.slots(case).into_iter().filter(|&other| other != slot);
        self.changed(case, slot, value)
            .or_else(|| others().find_map(|other| along(other, 0).or_else(|| along(other, 1))))
    }

    /// A case whose list or string has this length, with items as simple as are valid.
    pub fn resized(&self, case: &Case, input: usize, new_length: usize) -> Option<Case> {
        let length_name = self.names()[input].length_name;
        let with_step = |step: i64| {
            let mut case = case.clone();
            for (at, name) in self.names().iter().enumerate() {
                let is_resized =
                    at == input || (length_name.is_some() && name.length_name == length_name);
                case[at] = match &case[at] {
                    Value::Int(_) if length_name == Some(at) => Value::Int(new_length as i64),
                    Value::Str(_) if is_resized => Value::Str(
                        char::from(*name.alphabet.first()?)
                            .to_string()
                            .repeat(new_length),
                    ),
                    Value::List(_) if is_resized && name.ty == Type::list(Type::Int) => {
                        Value::List(
                            (0..new_length as i64)
                                .map(|item| Value::Int(self.origin(at).saturating_add(step * item)))
                                .collect(),
                        )
                    }
                    other => other.clone(),
                };
            }
            self.format.accepts(&case).then_some(case)
        };
        with_step(0).or_else(|| with_step(1))
    }

    /// Such as `n = 3, a = [1, 2, 2]`, cut short where it is long.
    pub fn describe(&self, case: &Case) -> String {
        self.describe_some(case, |_| true)
    }

    pub fn describe_some(&self, case: &Case, is_wanted: impl Fn(usize) -> bool) -> String {
        const WIDTH: usize = 60;
        let part = |(name, value): (&Name, &Value)| {
            let text = value.to_string();
            let cut = if text.chars().count() > WIDTH {
                "…"
            } else {
                ""
            };
            format!(
                "{} = {}{cut}",
                name.name,
                String::from_iter(text.chars().take(WIDTH))
            )
        };
        let wanted = (0..case.len()).filter(|&input| is_wanted(input));
        Vec::from_iter(wanted.map(|input| part((&self.names()[input], &case[input])))).join(", ")
    }
}

impl CaseInteger {
    pub fn whole(input: usize) -> Self {
        Self { input, item: None }
    }

    pub fn get(self, case: &Case) -> i64 {
        let value = match (&case[self.input], self.item) {
            (Value::List(items), Some(item)) => &items[item],
            (whole, _) => whole,
        };
        integers_in(value).next().unwrap_or(0)
    }

    pub fn set(self, case: &mut Case, value: i64) {
        match (&mut case[self.input], self.item) {
            (Value::List(items), Some(item)) => items[item] = Value::Int(value),
            (whole, _) => *whole = Value::Int(value),
        }
    }
}

/// An integer itself, or the integers of a flat list.
pub fn integers_in(value: &Value) -> impl Iterator<Item = i64> {
    let items = match value {
        Value::List(items) => &items[..],
        other => std::slice::from_ref(other),
    };
    items.iter().filter_map(|item| match item {
        Value::Int(number) => Some(*number),
        _ => None,
    })
}

/// Of a list or a string; 0 for anything else.
pub fn length(value: &Value) -> i64 {
    match value {
        Value::List(items) => items.len() as i64,
        Value::Str(text) => text.len() as i64,
        _ => 0,
    }
}
