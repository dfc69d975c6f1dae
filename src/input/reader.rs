//! Writes the code with which an emitted program reads one case, as a person would write it.

use super::Format;
use super::code::{CodeWriter, literal, operand};
use super::expr::{FormatExpr, FormatNode, Operator};
use super::model::{
    CasesEnding, Field, FormatBranch, Grammar, Item, Kind, Lead, Length, List, Sentinel, Slot,
    Until,
};
use crate::lang::{Reader, Type};

/// The class `Input`, whose methods the reading code calls when CPython runs it.
pub const PYTHON_SCANNER: &str = include_str!("reader.py");

impl Format {
    pub fn reader(&self) -> Reader {
        let grammar = self.grammar();
        let mut writer = ReaderWriter {
            grammar,
            code: CodeWriter::default(),
            loops: Vec::new(),
            held: Vec::new(),
        };
        let mut body = &grammar.body[..];
        if let CasesEnding::Eof | CasesEnding::Sentinel(_) = grammar.cases.ending {
            let at_eof = writer.eof_test(body);
            writer.code.guarded(at_eof, "return");
        }
        if let CasesEnding::Sentinel(sentinel) = &grammar.cases.ending {
            writer.items(&body[..sentinel.head]);
            writer
                .code
                .guarded(&writer.spell(&sentinel.condition), "return");
            body = &body[sentinel.head..];
        }
        writer.items(body);
        Reader {
            repeat: grammar.cases.ending.repeat(),
            code: writer.code.text,
        }
    }
}

struct ReaderWriter<'a> {
    grammar: &'a Grammar,
    code: CodeWriter,
    /// The unfinished lists, outermost first.
    loops: Vec<Loop>,
    /// Values kept in names of their own until they are known not to be a sentinel.
    held: Vec<(Slot, String)>,
}

#[derive(Default)]
struct Loop {
    /// Where the current round's values are in their lists.
    position: String,
    /// The format's index, if it has one.
    index: String,
    /// Names that are appended to as they are read, having no place made for them.
    appended: Vec<Slot>,
}

impl ReaderWriter<'_> {
    fn items(&mut self, items: &[Item]) {
        for item in items {
            match item {
                &Item::Field(id) => {
                    let field = &self.grammar.fields[id];
                    let value = self.read(field);
                    self.store(field.slot, &value);
                }
                Item::Punctuation(sign, _) => {
                    sign.split_whitespace()
                        .for_each(|part| self.code.line(format!("skip({})", part.len())));
                }
                Item::LineStart if self.grammar.reads_lines => self.code.line("start_line()"),
                Item::LineEnd { may_be_empty: true } if self.grammar.reads_lines => {
                    self.code.line("read_line()");
                }
                &Item::List(id) => self.list(&self.grammar.lists[id]),
                Item::Branch(branch) => self.branch(branch),
                _ => {}
            }
        }
    }

    /// The expression that reads a field, after any statement that it needs.
    fn read(&mut self, field: &Field) -> String {
        let token = match field.stop {
            Some(stop) => format!("read_until({})", literal(&char::from(stop).to_string())),
            None => "read_token()".to_owned(),
        };
        match field.kind {
            Kind::Int { .. } => "read_int()".to_owned(),
            Kind::Real { .. } => "read_float()".to_owned(),
            Kind::Large(_) => format!("int({token})"),
            Kind::Token(_)
                if field.bounds.is_exact() && !self.grammar.is_positive(&field.bounds.lo.node) =>
            {
                format!(
                    "{token} if {} > 0 else \"\"",
                    operand(&self.spell(&field.bounds.lo))
                )
            }
            Kind::Token(_) | Kind::Word(_) => token,
            Kind::Text(_, Lead::Blank) => "read_line()[1:]".to_owned(),
            Kind::Text(_, lead) => {
                if lead == Lead::Nothing && !self.code.text.ends_with("start_line()\n") {
                    self.code.line("start_line()");
                }
                "read_line()".to_owned()
            }
        }
    }

    /// A name, as it stands in `depth` of the unfinished lists.
    fn target(&self, slot: Slot, depth: usize) -> String {
        if let Some((_, name)) = self.held.iter().find(|held| held.0 == slot) {
            return name.clone();
        }
        let positions = self.loops[..depth]
            .iter()
            .map(|each| format!("[{}]", each.position));
        self.grammar.names[slot].0.clone() + &positions.collect::<String>()
    }

    fn store(&mut self, slot: Slot, value: &str) {
        let depth = self.loops.len();
        let is_held = self.held.iter().any(|held| held.0 == slot);
        self.code.line(match self.loops.last() {
            Some(inner) if inner.appended.contains(&slot) && !is_held => {
                format!("{}.append({value})", self.target(slot, depth - 1))
            }
            _ => format!("{} = {value}", self.target(slot, depth)),
        });
    }

    fn spell(&self, expr: &FormatExpr) -> String {
        expr.spell(
            |slot, depth| self.target(slot, depth),
            |depth| self.loops[depth].index.clone(),
        )
    }

    /// What a name is before it is read, at this depth.
    fn unread(&self, slot: Slot, depth: usize) -> &'static str {
        let mut levels = std::iter::successors(Some(&self.grammar.names[slot].1), |ty| ty.item());
        match levels.nth(depth) {
            Some(Type::Int) => "0",
            Some(Type::Float) => "0.0",
            Some(Type::Str) => "\"\"",
            _ => "[]",
        }
    }

    fn fresh(&self, wanted: &str) -> String {
        let is_taken = |name: &String| {
            self.grammar.names.iter().any(|known| known.0 == *name)
                || self.loops.iter().any(|each| each.position == *name)
        };
        let numbered = (2..).map(|number| format!("{wanted}{number}"));
        let letters = ["i", "j", "k"].into_iter().filter(|_| wanted == "i");
        let plain = letters.chain([wanted]).map(str::to_owned);
        plain
            .chain(numbered)
            .find(|name| !is_taken(name))
            .unwrap_or_default()
    }

    fn list(&mut self, list: &List) {
        match &list.length {
            Length::Counted(count) => self.counted(list, &self.spell(count), "0"),
            Length::Indexed { bounds, .. } => {
                let (first, last) = (self.spell(&bounds.lo), operand(&self.spell(&bounds.hi)));
                let count = match bounds.lo.node.constant() {
                    Some(1) => self.spell(&bounds.hi),
                    Some(0)
                        if let FormatNode::Binary(Operator::Subtract, terms) = &bounds.hi.node
                            && let (Some(name), Some(1)) =
                                (terms[0].name(), terms[1].constant()) =>
                    {
                        self.target(name.slot, name.depth)
                    }
                    Some(first @ 2..) => format!("{last} - {}", first - 1),
                    Some(first) => format!("{last} + {}", 1 - first),
                    None => format!("{last} - {} + 1", operand(&first)),
                };
                self.counted(list, &count, &first);
            }
            Length::Open { until, .. } => self.open(list, until),
        }
    }

    fn counted(&mut self, list: &List, count: &str, first_index: &str) {
        let position = self.fresh("i");
        let index = match first_index {
            "0" => position.clone(),
            _ => format!("({position} + {})", operand(first_index)),
        };
        let each = Loop {
            position: position.clone(),
            index,
            appended: Vec::new(),
        };
        if self.is_one_value(list) {
            self.loops.push(each);
            let value = self.read(&self.grammar.fields[list.fields.start]);
            self.loops.pop();
            let mut words = value.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
            let is_needed = words.any(|word| word == position || word == "_");
            let variable = if is_needed { &position } else { "_" };
            return self.store(
                list.slots[0],
                &format!("[{value} for {variable} in range({count})]"),
            );
        }
        for &slot in &list.slots {
            self.store(
                slot,
                &match self.unread(slot, list.depth + 1) {
                    "[]" => format!("[[] for {} in range({count})]", self.fresh("_")),
                    unread => format!("[{unread}] * {}", operand(count)),
                },
            );
        }
        self.code.open(format!("for {position} in range({count})"));
        self.loops.push(each);
        self.items(&list.body);
        self.loops.pop();
        self.code.close();
    }

    /// Whether each round is one field that a single expression reads.
    fn is_one_value(&self, list: &List) -> bool {
        list.slots.len() == 1
            && list.body.iter().all(|item| match *item {
                Item::Field(id) => !matches!(self.grammar.fields[id].kind, Kind::Text(..)),
                Item::LineStart | Item::LineEnd { may_be_empty: true } => !self.grammar.reads_lines,
                Item::LineEnd { .. } => true,
                _ => item.is_condition(),
            })
    }

    fn open(&mut self, list: &List, until: &Until) {
        for &slot in &list.slots {
            self.store(slot, "[]");
        }
        let stored_plainly = |item: &Item| match *item {
            Item::Field(id) => vec![self.grammar.fields[id].slot],
            Item::List(id) => self.grammar.lists[id].slots.clone(),
            _ => Vec::new(),
        };
        let appended: Vec<Slot> = list.body.iter().flat_map(stored_plainly).collect();
        match until {
            Until::Eol if list.has_first_item() => {
                let column = self.target(list.slots[0], list.depth);
                self.code
                    .open(format!("while not {column} or not at_eol()"));
            }
            Until::Eol => self.code.open("while not at_eol()"),
            _ if self.grammar.begins_with_whole_line(&list.body) => {
                self.code.open("while True");
                let at_end = self.eof_test(&list.body);
                self.code.guarded(at_end, "break");
            }
            _ => self.code.open("while not at_eof()"),
        }
        self.loops.push(Loop {
            position: "-1".to_owned(),
            appended,
            ..Loop::default()
        });
        let mut body = &list.body[..];
        if let Until::Sentinel(sentinel) = until {
            self.sentinel(sentinel, body);
            body = &body[sentinel.head..];
        }
        for &slot in &list.slots {
            if !self.loops[list.depth].appended.contains(&slot) {
                let (column, unread) = (
                    self.target(slot, list.depth),
                    self.unread(slot, list.depth + 1),
                );
                self.code.line(format!("{column}.append({unread})"));
            }
        }
        self.items(body);
        self.loops.pop();
        self.code.close();
    }

    fn sentinel(&mut self, sentinel: &Sentinel, body: &[Item]) {
        let head = &body[..sentinel.head];
        for item in head {
            let slot = match *item {
                Item::Field(id) => self.grammar.fields[id].slot,
                Item::List(id) => self.grammar.lists[id].slots[0],
                _ => continue,
            };
            self.held.push((
                slot,
                self.fresh(&format!("next_{}", self.grammar.names[slot].0)),
            ));
        }
        self.items(head);
        self.code.guarded(&self.spell(&sentinel.condition), "break");
        for (slot, name) in std::mem::take(&mut self.held) {
            self.store(slot, &name);
        }
    }

    /// The test for the end of the file before these items, after any statement that it needs.
    fn eof_test(&mut self, items: &[Item]) -> &'static str {
        if !self.grammar.begins_with_whole_line(items) {
            return "at_eof()";
        }
        self.code.line("start_line()");
        "at_end()"
    }

    fn branch(&mut self, branch: &FormatBranch) {
        // Within a list, each name already has its place.
        if self.loops.is_empty() {
            for &(slot, _) in &branch.defaults {
                self.store(slot, self.unread(slot, 0));
            }
        }
        let reads = |items: &[Item]| !items.iter().all(Item::is_condition);
        let needed = branch
            .arms
            .iter()
            .rposition(|arm| reads(&arm.body))
            .map_or(0, |last| last + 1);
        for (at, arm) in branch.arms[..needed].iter().enumerate() {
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
}
