//! Writes a validator in Python that needs nothing but itself, for other judges' packages.

use super::code::{CodeWriter, literal};
use super::expr::FormatExpr;
use super::model::{
    Bounds, CasesEnding, FieldId, FormatBranch, Grammar, Item, Kind, Lead, Length, List, Sentinel,
    Slot, Until, text_of,
};
use super::shape::{Mark, Shape, ShapeKind};
use super::{Format, Layout};
use crate::lang::Value;

const RUNTIME: &str = include_str!("runtime.py");
/// For the format's own expressions.
const IMPORTS: &str = "\
from math import *
from builtins import pow  # the exact one, and not math's
";
const ENDING: &str = "\
try:
    validate(Text())
except (Invalid, ArithmeticError, LookupError, ValueError) as error:
    print(error, file=sys.stderr)
    sys.exit(43)
sys.exit(42)
";

impl Format {
    /// Python 3.9 that reads standard input, and exits with 42 if it is valid and 43 if not.
    pub fn python_validator(&self, layout: Layout) -> String {
        let grammar = self.grammar();
        let mut writer = ValidatorWriter {
            grammar,
            code: CodeWriter::default(),
        };
        writer.file();
        let format: String = (self.text().trim().lines())
            .map(|line| format!("#     {}\n", line.replace(|c: char| c.is_control(), " ")))
            .collect();
        format!(
            "#!/usr/bin/env python3\n\
             # Exits with 42 if standard input is valid, and with 43 if not.\n\
             # Written by ojgen from this input format:\n#\n{format}\n{RUNTIME}\n\n{IMPORTS}\n\
             STRICT = {}\nREADS_LINES = {}\n\n\n{}\n\n{ENDING}",
            Value::Bool(layout == Layout::Strict),
            Value::Bool(grammar.reads_lines),
            writer.code.text,
        )
    }
}

/// The format's names get a trailing `_`, which no name of the validator's own has.
struct ValidatorWriter<'a> {
    grammar: &'a Grammar,
    code: CodeWriter,
}

impl ValidatorWriter<'_> {
    fn file(&mut self) {
        let (cases, body) = (&self.grammar.cases, &self.grammar.body);
        let (least, most) = cases.count.unwrap_or((0, usize::MAX));
        self.code.open("def validate(text)");
        self.code.line(format!(
            "cases, totals = 0, [0] * {}",
            self.grammar.totals.len()
        ));
        match &cases.ending {
            CasesEnding::Single => self.code.open("while cases == 0"),
            CasesEnding::Counted => {
                self.code.line(format!(
                    "count = text.integer(\"the number of cases\", {least}, {most})"
                ));
                self.code.line("text.end_line()");
                self.code.open("while cases < count");
            }
            CasesEnding::Eof => self.until_eof(body, None),
            CasesEnding::Sentinel(sentinel) => self.until_eof(body, Some(sentinel)),
        }
        self.items(body);
        self.code.line("cases += 1");
        self.code.close();
        self.code.line(format!(
            "text.within(\"the number of cases\", cases, {least}, {most})"
        ));
        for (id, total) in self.grammar.totals.iter().enumerate() {
            self.require(
                &format!("totals[{id}] <= {}", total.limit),
                self.grammar.quote(&total.range),
            );
        }
        if !matches!(cases.ending, CasesEnding::Sentinel(_)) {
            self.require("text.at_eof(False)", "the end of the input");
        }
        self.code.close();
    }

    /// Opens the loop.
    fn until_eof(&mut self, body: &[Item], sentinel: Option<&Sentinel>) {
        let whole_line = Value::Bool(self.grammar.begins_with_whole_line(body));
        self.code
            .open(format!("while not text.at_eof({whole_line})"));
        if let Some(sentinel) = sentinel {
            self.code.open("def reads_sentinel()");
            for item in body[..sentinel.head]
                .iter()
                .filter(|item| !item.is_condition())
            {
                self.item(item);
            }
            self.code
                .line(format!("return {}", self.spell(&sentinel.condition)));
            self.code.close();
            self.code
                .guarded("text.takes_sentinel(reads_sentinel)", "break");
        }
    }

    fn name(&self, slot: Slot) -> String {
        format!("{}_", self.grammar.names[slot].0)
    }

    fn spell(&self, expr: &FormatExpr) -> String {
        expr.spell(|slot, _| self.name(slot), |depth| format!("index{depth}"))
    }

    fn ends(&self, bounds: &Bounds) -> String {
        format!("{}, {}", self.spell(&bounds.lo), self.spell(&bounds.hi))
    }

    fn require(&mut self, condition: &str, what: &str) {
        let what: String = what.split_whitespace().collect::<Vec<_>>().join(" ");
        self.code.line(format!(
            "text.require({condition}, {})",
            literal(&what.replace(|c: char| !c.is_ascii() || c.is_control(), "?"))
        ));
    }

    fn items(&mut self, items: &[Item]) {
        items.iter().for_each(|item| self.item(item));
    }

    fn item(&mut self, item: &Item) {
        match item {
            &Item::Field(id) => self.code.line(format!(
                "{} = {}",
                self.name(self.grammar.fields[id].slot),
                self.read(id)
            )),
            Item::Punctuation(sign, _) => self
                .code
                .line(format!("text.punctuation({})", literal(sign))),
            Item::LineStart => self.code.line("text.begin_line()"),
            Item::LineEnd {
                may_be_empty: false,
            } => self.code.line("text.end_line()"),
            Item::LineEnd { may_be_empty: true } => {
                self.code.line("text.end_line(may_be_empty=True)")
            }
            &Item::List(id) => self.list(&self.grammar.lists[id]),
            Item::Branch(branch) => self.branch(branch),
            Item::Require(condition) => {
                self.require(&self.spell(condition), self.grammar.quote(&condition.range))
            }
            Item::NotSentinel(_) => {}
            &Item::Shape(id) => {
                let shape = &self.grammar.shapes[id];
                self.require(&self.shape(shape), self.grammar.quote(&shape.range));
            }
            &Item::Total(id) => self.code.line(format!(
                "totals[{id}] += {}",
                self.spell(&self.grammar.totals[id].term)
            )),
        }
    }

    fn read(&self, id: FieldId) -> String {
        let field = &self.grammar.fields[id];
        let (name, ends) = (literal(self.grammar.name_of(id)), self.ends(&field.bounds));
        let stop = literal(&text_of(field.stop.into_iter().collect()));
        let optional_stop = if field.stop.is_some() {
            format!(", {stop}")
        } else {
            String::new()
        };
        let string = |text: &str, letters: &[u8]| {
            format!(
                "text.string({name}, {text}, {ends}, {})",
                literal(&text_of(letters.to_vec()))
            )
        };
        match &field.kind {
            Kind::Int { .. } => format!("text.integer({name}, {ends}{optional_stop})"),
            // Python reads hexadecimal literals of any length.
            Kind::Large(range) => format!(
                "text.large({name}, {:#x}, {:#x}{optional_stop})",
                range.lo, range.hi
            ),
            Kind::Real { .. } => format!("text.real({name}, {ends}{optional_stop})"),
            Kind::Word(words) => format!("text.word({name}, {words:?}{optional_stop})"),
            Kind::Token(alphabet) if field.bounds.is_exact() => {
                let length = self.spell(&field.bounds.lo);
                string(
                    &format!("text.token({name}, {stop}) if ({length}) else \"\""),
                    &alphabet.letters,
                )
            }
            Kind::Token(alphabet) => {
                string(&format!("text.token({name}, {stop})"), &alphabet.letters)
            }
            Kind::Text(alphabet, lead) => {
                let lead = match lead {
                    Lead::Nothing => "nothing",
                    Lead::Blank => "blank",
                    Lead::Punctuation => "punctuation",
                };
                string(&format!("text.text_line(\"{lead}\")"), &alphabet.letters)
            }
        }
    }

    fn list(&mut self, list: &List) {
        let depth = list.depth;
        let columns: Vec<_> = list
            .slots
            .iter()
            .map(|&slot| (self.name(slot), format!("{}list{depth}", self.name(slot))))
            .collect();
        for (_, column) in &columns {
            self.code.line(format!("{column} = []"));
        }
        match &list.length {
            Length::Counted(count) => {
                let count = format!("text.within(\"a length\", {}, 0, 2**63)", self.spell(count));
                self.code.open(format!("for _ in range({count})"));
            }
            Length::Indexed { bounds, .. } => {
                let (lo, hi) = (self.spell(&bounds.lo), self.spell(&bounds.hi));
                self.code
                    .open(format!("for index{depth} in range({lo}, ({hi}) + 1)"));
            }
            Length::Open {
                until: Until::Eol, ..
            } if list.has_first_item() => {
                self.code
                    .open(format!("while not {} or not text.at_eol()", columns[0].1));
            }
            Length::Open {
                until: Until::Eol, ..
            } => self.code.open("while not text.at_eol()"),
            Length::Open {
                until: Until::Eof, ..
            } => self.until_eof(&list.body, None),
            Length::Open {
                until: Until::Sentinel(sentinel),
                ..
            } => self.until_eof(&list.body, Some(sentinel)),
        }
        self.items(&list.body);
        for (name, column) in &columns {
            self.code.line(format!("{column}.append({name})"));
        }
        self.code.close();
        if let Length::Open { bounds, .. } = &list.length {
            self.code.line(format!(
                "text.within(\"a length\", len({}), {})",
                columns[0].1,
                self.ends(bounds)
            ));
            if list.has_own_lines() {
                self.code.line("text.end_line()");
            }
        }
        for (name, column) in &columns {
            self.code.line(format!("{name} = {column}"));
        }
    }

    fn branch(&mut self, branch: &FormatBranch) {
        for (slot, unread) in &branch.defaults {
            self.code.line(format!("{} = {unread}", self.name(*slot)));
        }
        for (at, arm) in branch.arms.iter().enumerate() {
            self.code.open_arm(
                at,
                arm.condition
                    .as_ref()
                    .map(|condition| self.spell(condition)),
            );
            self.items(&arm.body);
            self.code.close();
        }
    }

    fn shape(&self, shape: &Shape) -> String {
        let vertices = shape
            .vertices
            .iter()
            .map(|vertices| format!("{}, {}", vertices.first, self.spell(&vertices.count)));
        let arguments: Vec<_> = vertices
            .chain(shape.columns.iter().map(|name| self.name(name.slot)))
            .collect();
        let arguments = arguments.join(", ");
        match &shape.mark {
            Some(Mark::Word(word)) => {
                format!("occurrences({arguments}, {}, True) == 1", literal(word))
            }
            Some(Mark::Letter(letter)) => format!(
                "occurrences({arguments}, {}, False) == 1",
                literal(&text_of(vec![*letter]))
            ),
            None if shape.kind == ShapeKind::Permutation => {
                format!("is_permutation({arguments}, {})", shape.first)
            }
            None if shape.kind == ShapeKind::Brackets => {
                format!(
                    "is_brackets({arguments}, {})",
                    literal(&text_of(shape.pairs.concat()))
                )
            }
            None => format!("is_{}({arguments})", shape.kind.name()),
        }
    }
}
