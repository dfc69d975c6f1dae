//! A format as the few kinds of line that people read by hand, where it has no others.

use super::Format;
use super::code::literal;
use super::expr::{FormatNode, Operator};
use super::model::{CasesEnding, Form, FormatBranch, Grammar, Item, Kind, Length, List, Slot};
use crate::lang::Value;
use crate::lang::ir::CompareOp;

#[derive(Clone)]
pub struct Variable {
    pub name: String,
    pub token: Token,
    /// It is only ever a length, and in lengths that name nothing else.
    pub is_size: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Token {
    Int,
    LargeInt,
    Real,
    Word,
}

/// An expression that is the same in C++ and Rust, and but for `&&` and `||` in Python.
#[derive(Clone)]
pub struct Count {
    pub text: String,
    pub may_be_zero: bool,
}

pub enum Step {
    Line(Vec<Part>),
    /// Rows of single values, kept as a list for each column.
    Columns(Count, Vec<Variable>),
    /// Rows that are lists of one length.
    Matrix(Count, Variable, Count),
    /// Any other rows, which are not kept.
    Loop(Count, Vec<Step>),
    /// The cases end if this holds.
    Stop(String),
}

pub enum Part {
    Value(Variable),
    Array(Variable, Count),
    /// An arm with no condition is the `else`.
    Branch(Vec<(Option<String>, Vec<Part>)>),
}

impl Format {
    /// The steps that read one case.
    pub fn outline(&self) -> Option<Vec<Step>> {
        let grammar = self.grammar();
        let mut outliner = Outliner {
            grammar,
            in_scope: Vec::new(),
            lengths: Vec::new(),
            signed: Vec::new(),
        };
        // How a name is used is known only after a first walk.
        outliner.case()?;
        outliner.in_scope.clear();
        outliner.case()
    }
}

struct Outliner<'a> {
    grammar: &'a Grammar,
    /// The single values that have a variable here.
    in_scope: Vec<Slot>,
    lengths: Vec<Slot>,
    /// Those in conditions, and in lengths beside other names.
    signed: Vec<Slot>,
}

impl Outliner<'_> {
    fn case(&mut self) -> Option<Vec<Step>> {
        let mut steps = self.steps(&self.grammar.body)?;
        if let CasesEnding::Sentinel(sentinel) = &self.grammar.cases.ending {
            // The last line must be as wide as the first of a case.
            let width = sentinel.text.split_whitespace().count();
            let is_value = |part: &Part| matches!(part, Part::Value(_));
            matches!(steps.first()?, Step::Line(parts) if parts.len() == width && parts.iter().all(is_value))
                .then_some(())?;
            steps.insert(1, Step::Stop(self.condition(&sentinel.condition.node)?));
        }
        Some(steps)
    }

    fn steps(&mut self, items: &[Item]) -> Option<Vec<Step>> {
        let (mut steps, mut line) = (Vec::new(), Vec::new());
        for item in items {
            match *item {
                Item::LineStart => {}
                Item::LineEnd { .. } if line.is_empty() => {}
                Item::LineEnd { .. } => steps.push(Step::Line(std::mem::take(&mut line))),
                Item::List(id) if self.grammar.lists[id].has_own_lines() && line.is_empty() => {
                    steps.push(self.rows(&self.grammar.lists[id])?);
                }
                _ => line.extend(self.parts(std::slice::from_ref(item))?),
            }
        }
        line.is_empty().then_some(steps)
    }

    fn rows(&mut self, list: &List) -> Option<Step> {
        let (count, outer) = (self.count(list)?, self.in_scope.len());
        let body = self.steps(&list.body)?;
        self.in_scope.truncate(outer);
        let value = |part: &Part| part.value().cloned();
        Some(match &body[..] {
            [Step::Line(parts)] if let Some(all) = parts.iter().map(value).collect() => {
                Step::Columns(count, all)
            }
            [Step::Line(parts)] if let [Part::Array(variable, width)] = &parts[..] => {
                Step::Matrix(count, variable.clone(), width.clone())
            }
            _ => Step::Loop(count, body),
        })
    }

    fn parts(&mut self, items: &[Item]) -> Option<Vec<Part>> {
        let part = |item: &Item| match *item {
            Item::Field(id) => {
                self.in_scope.push(self.grammar.fields[id].slot);
                self.variable(id).map(Part::Value)
            }
            Item::List(id) if self.grammar.lists[id].form == Form::Array => {
                let list = &self.grammar.lists[id];
                Some(Part::Array(
                    self.variable(list.fields.start)?,
                    self.count(list)?,
                ))
            }
            Item::Branch(ref branch) => self.branch(branch),
            _ => None,
        };
        items
            .iter()
            .filter(|it| !it.is_condition())
            .map(part)
            .collect()
    }

    fn branch(&mut self, branch: &FormatBranch) -> Option<Part> {
        let mut arms = Vec::new();
        for arm in &branch.arms {
            let outer = self.in_scope.len();
            let condition = match &arm.condition {
                Some(condition) => Some(self.condition(&condition.node)?),
                None => None,
            };
            arms.push((condition, self.parts(&arm.body)?));
            self.in_scope.truncate(outer);
        }
        Some(Part::Branch(arms))
    }

    fn variable(&self, field: usize) -> Option<Variable> {
        let (name, field) = (self.grammar.name_of(field), &self.grammar.fields[field]);
        let token = match field.kind {
            Kind::Int { .. } => Token::Int,
            Kind::Large(_) => Token::LargeInt,
            Kind::Real { .. } => Token::Real,
            // An empty string is no token.
            Kind::Token(_) if !self.grammar.is_positive(&field.bounds.lo.node) => return None,
            Kind::Token(_) | Kind::Word(_) => Token::Word,
            Kind::Text(..) => return None,
        };
        let is_natural = field.bounds.lo.node.constant().is_some_and(|it| it >= 0);
        Some(Variable {
            name: name.to_owned(),
            token,
            is_size: is_natural
                && self.lengths.contains(&field.slot)
                && !self.signed.contains(&field.slot),
        })
    }

    fn count(&mut self, list: &List) -> Option<Count> {
        let node = match &list.length {
            Length::Counted(count) => count.node.clone(),
            Length::Indexed { bounds, .. } => bounds.width(),
            Length::Open { .. } => return None,
        };
        let slots = Vec::from_iter(node.names().iter().map(|name| name.slot));
        match slots.iter().all(|slot| *slot == slots[0]) {
            true => self.lengths.extend(slots),
            false => self.signed.extend(slots),
        }
        Some(Count {
            text: self.spell(&node)?,
            may_be_zero: !self.grammar.is_positive(&node),
        })
    }

    fn condition(&mut self, node: &FormatNode) -> Option<String> {
        self.signed
            .extend(node.names().iter().map(|name| name.slot));
        let is_test =
            |it: &FormatNode| matches!(it, FormatNode::Compare(..) | FormatNode::CompareValues(..));
        let (tests, joint) = match node {
            FormatNode::All(tests) => (&tests[..], " && "),
            FormatNode::Any(tests) => (&tests[..], " || "),
            _ => (std::slice::from_ref(node), ""),
        };
        let spelled = tests
            .iter()
            .map(|it| self.spell(it).filter(|_| is_test(it)));
        Some(spelled.collect::<Option<Vec<_>>>()?.join(joint))
    }

    fn spell(&self, node: &FormatNode) -> Option<String> {
        let (sign, [left, right]) = match node {
            FormatNode::Int(value) => return Some(value.to_string()),
            FormatNode::Literal(Value::Str(word)) => return Some(literal(word)),
            FormatNode::Name(name) if self.in_scope.contains(&name.slot) => {
                let is_real = matches!(self.grammar.fields[name.field].kind, Kind::Real { .. });
                return (!is_real).then(|| self.grammar.names[name.slot].0.clone());
            }
            FormatNode::Binary(Operator::Add, sides) => ("+", &**sides),
            FormatNode::Binary(Operator::Subtract, sides) => ("-", &**sides),
            FormatNode::Binary(Operator::Multiply, sides) => ("*", &**sides),
            FormatNode::Compare(comparison, sides) => (comparison.symbol(), &**sides),
            FormatNode::CompareValues(it @ (CompareOp::Eq | CompareOp::Ne), sides) => {
                (it.symbol(), &**sides)
            }
            _ => return None,
        };
        let operand = |side: &FormatNode| match side {
            FormatNode::Binary(..) => Some(format!("({})", self.spell(side)?)),
            _ => self.spell(side).filter(|_| side.children().is_empty()),
        };
        Some(format!("{} {sign} {}", operand(left)?, operand(right)?))
    }
}

impl Part {
    pub fn value(&self) -> Option<&Variable> {
        match self {
            Self::Value(variable) => Some(variable),
            _ => None,
        }
    }
}
