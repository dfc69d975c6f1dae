//! A parsed format: its fields, and the items that say in which order they come.

use std::ops::Range;

use super::expr::{FormatExpr, FormatNode};
use super::shape::Shape;
use crate::diagnostic::{Diagnostic, Place, Snippet};
use crate::lang::{Repeat, Type, Value};

/// The position of a name in a case.
pub type Slot = usize;
/// Fields are numbered in the order of the text. Branches may hold several of one name.
pub type FieldId = usize;
pub type ListId = usize;

#[derive(Clone, Debug)]
pub struct Grammar {
    pub source: Snippet,
    pub cases: Cases,
    pub body: Vec<Item>,
    pub names: Vec<(String, Type)>,
    pub fields: Vec<Field>,
    pub lists: Vec<List>,
    pub shapes: Vec<Shape>,
    pub totals: Vec<Total>,
    /// Whether some field reads a whole line, so that an empty line before it must be taken too.
    pub reads_lines: bool,
    pub is_draft: bool,
}

#[derive(Clone, Debug)]
pub struct Cases {
    pub ending: CasesEnding,
    /// Bounds on their number, if stated.
    pub count: Option<(usize, usize)>,
    pub range: Range<usize>,
}

#[derive(Clone, Debug)]
pub enum CasesEnding {
    Single,
    Counted,
    Eof,
    Sentinel(Sentinel),
}

/// First fields that end a list, or the cases, in place of one more round.
#[derive(Clone, Debug)]
pub struct Sentinel {
    /// How many of the body's items are read before the condition is tested.
    pub head: usize,
    pub condition: FormatExpr,
    /// What a written file has there.
    pub text: String,
}

#[derive(Clone, Debug)]
pub enum Item {
    Field(FieldId),
    Punctuation(String, Range<usize>),
    /// Begins a line that may be empty.
    LineStart,
    /// Ends the line, if one was begun.
    LineEnd {
        may_be_empty: bool,
    },
    List(ListId),
    Branch(FormatBranch),
    Require(FormatExpr),
    /// Holds that the fields just read do not end their list.
    NotSentinel(FormatExpr),
    Shape(usize),
    Total(usize),
}

#[derive(Clone, Debug)]
pub struct FormatBranch {
    pub arms: Vec<Arm>,
    /// Each name in the arms, with the value that it has when it is not read.
    pub defaults: Vec<(Slot, Value)>,
}

#[derive(Clone, Debug)]
pub struct Arm {
    /// None for `else`.
    pub condition: Option<FormatExpr>,
    pub body: Vec<Item>,
}

/// An array or a `repeat`. An array's body is its one field.
#[derive(Clone, Debug)]
pub struct List {
    pub length: Length,
    pub body: Vec<Item>,
    /// The names inside, each of which gains a level.
    pub slots: Vec<Slot>,
    pub fields: Range<FieldId>,
    /// How many lists it stands in.
    pub depth: usize,
    pub form: Form,
    pub range: Range<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Array,
    /// A `repeat` that continues a line.
    Inline,
    /// A `repeat` whose rounds are whole lines.
    Lines,
}

#[derive(Clone, Debug)]
pub enum Length {
    Counted(FormatExpr),
    Indexed { name: String, bounds: Bounds },
    Open { bounds: Bounds, until: Until },
}

#[derive(Clone, Debug)]
pub enum Until {
    Eof,
    Eol,
    Sentinel(Sentinel),
}

/// Both ends are included.
#[derive(Clone, Debug)]
pub struct Bounds {
    pub lo: FormatExpr,
    pub hi: FormatExpr,
}

#[derive(Clone, Debug)]
pub struct Field {
    pub slot: Slot,
    pub kind: Kind,
    /// Of a number's value, a string's length, or the position of a word among the words.
    pub bounds: Bounds,
    /// The lists that it stands in, outermost first.
    pub lists: Vec<ListId>,
    /// The first character of the punctuation that may follow it.
    pub stop: Option<u8>,
    pub range: Range<usize>,
}

#[derive(Clone, Debug)]
pub enum Kind {
    Int { bounded: bool },
    Large(super::large::LargeRange),
    Real { places: u32 },
    Token(Alphabet),
    Text(Alphabet, Lead),
    Word(Vec<String>),
}

/// What comes before a `text` on its line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lead {
    Nothing,
    Blank,
    Punctuation,
}

#[derive(Clone, Debug)]
pub struct Alphabet {
    /// In the order written, so the first is the simplest.
    pub letters: Vec<u8>,
    members: u128,
    pub written: String,
}

/// `total(term) <= limit`.
#[derive(Clone, Debug)]
pub struct Total {
    pub term: FormatExpr,
    pub limit: i128,
    pub range: Range<usize>,
}

impl Grammar {
    pub fn place(&self, range: &Range<usize>) -> Place {
        self.source.place(range.clone())
    }

    pub fn error(&self, range: &Range<usize>, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(message).at(self.place(range))
    }

    pub fn quote(&self, range: &Range<usize>) -> &str {
        &self.source.text()[range.clone()]
    }

    pub fn name_of(&self, field: FieldId) -> &str {
        &self.names[self.fields[field].slot].0
    }

    pub fn total_limits(&self) -> Vec<i128> {
        self.totals.iter().map(|total| total.limit).collect()
    }

    /// Whether the integer is plainly at least 1: a constant, or a name that starts from one.
    pub fn is_positive(&self, node: &FormatNode) -> bool {
        match node.name() {
            Some(name) => name.sole && self.is_positive(&self.fields[name.field].bounds.lo.node),
            None => node.constant().is_some_and(|least| least > 0),
        }
    }

    /// Whether the first line of these items counts even when it is blank.
    pub fn begins_with_whole_line(&self, items: &[Item]) -> bool {
        match items.first() {
            Some(Item::LineStart) => self.reads_lines,
            Some(&Item::Field(id)) => matches!(self.fields[id].kind, Kind::Text(..)),
            Some(&Item::List(id)) => self.begins_with_whole_line(&self.lists[id].body),
            _ => false,
        }
    }
}

impl Item {
    /// Whether it only tests what has been read.
    pub fn is_condition(&self) -> bool {
        matches!(
            self,
            Self::Require(_) | Self::NotSentinel(_) | Self::Shape(_) | Self::Total(_)
        )
    }
}

impl CasesEnding {
    pub fn repeat(&self) -> Repeat {
        match self {
            Self::Single => Repeat::Once,
            Self::Counted => Repeat::Counted,
            Self::Eof | Self::Sentinel(_) => Repeat::UntilEnd,
        }
    }
}

impl List {
    pub fn is_array(&self) -> bool {
        self.form == Form::Array
    }

    /// Whether its length is not in the input.
    pub fn is_open(&self) -> bool {
        matches!(self.length, Length::Open { .. })
    }

    /// Whether it has no count but a first item for sure, which may then be on a later line.
    pub fn has_first_item(&self) -> bool {
        matches!(&self.length, Length::Open { bounds, .. } if bounds.lo.node.constant() > Some(0))
    }

    pub fn has_own_lines(&self) -> bool {
        self.form == Form::Lines
    }
}

impl Length {
    /// The least and the most rounds.
    pub fn counts(&self) -> (FormatNode, FormatNode) {
        match self {
            Self::Counted(count) => (count.node.clone(), count.node.clone()),
            Self::Indexed { bounds, .. } => {
                let count = bounds.width().max(FormatNode::Int(0));
                (count.clone(), count)
            }
            Self::Open { bounds, .. } => (bounds.lo.node.clone(), bounds.hi.node.clone()),
        }
    }
}

impl Bounds {
    /// How many integers lie between them.
    pub fn width(&self) -> FormatNode {
        (self.hi.node.clone()).minus(self.lo.node.clone().minus(FormatNode::Int(1)))
    }

    /// Whether one expression gives both, as in `str(n, "ab")`.
    pub fn is_exact(&self) -> bool {
        self.lo.range == self.hi.range
    }
}

impl Field {
    /// As a parent is, in `p[i in 2..n]: 1..i - 1`.
    pub fn is_bounded_by_index(&self) -> bool {
        let mut is_index = |node: &FormatNode| matches!(node, FormatNode::Index { .. });
        self.bounds.hi.node.has(&mut is_index)
    }
}

impl Kind {
    pub fn ty(&self) -> Type {
        match self {
            Self::Int { .. } | Self::Large(_) => Type::Int,
            Self::Real { .. } => Type::Float,
            Self::Token(_) | Self::Text(..) | Self::Word(_) => Type::Str,
        }
    }

    pub fn alphabet(&self) -> Option<&Alphabet> {
        match self {
            Self::Token(alphabet) | Self::Text(alphabet, _) => Some(alphabet),
            _ => None,
        }
    }

    /// The integer that the field's bounds limit: a value, a real in units of its last place, a
    /// length or the position of a word.
    pub fn measure(&self, value: &Value) -> Option<i128> {
        match (self, value) {
            (Self::Int { .. }, &Value::Int(value)) => Some(value.into()),
            (Self::Large(_), _) => {
                super::large::integer(value).map(|it| super::large::measure(&it))
            }
            (&Self::Real { places }, &Value::Float(value)) => Some(to_units(value, places)),
            (Self::Token(_) | Self::Text(..), Value::Str(text)) => Some(text.len() as i128),
            (Self::Word(words), Value::Str(text)) => {
                (words.iter().position(|word| word == text)).map(|at| at as i128)
            }
            _ => None,
        }
    }

    /// The simplest value of that measure.
    pub fn value(&self, measure: i128) -> Value {
        match self {
            Self::Int { .. } => Value::Int(measure as i64),
            Self::Large(range) => range.value(measure),
            &Self::Real { places } => Value::Float(from_units(measure, places)),
            Self::Token(alphabet) | Self::Text(alphabet, _) => {
                Value::Str(text_of(vec![alphabet.letters[0]; measure as usize]))
            }
            Self::Word(words) => Value::Str(words[measure as usize].clone()),
        }
    }
}

impl Alphabet {
    /// `letters` are ASCII; repeats among them are dropped.
    pub fn new(mut letters: Vec<u8>, written: String) -> Self {
        let mut members = 0;
        letters.retain(|&letter| {
            let before = members;
            members |= 1u128 << letter;
            members != before
        });
        Self {
            letters,
            members,
            written,
        }
    }

    /// How many letters are simpler.
    pub fn rank(&self, letter: u8) -> usize {
        memchr::memchr(letter, &self.letters).unwrap_or(0)
    }

    pub fn contains(&self, letter: u8) -> bool {
        letter.is_ascii() && self.members >> letter & 1 == 1
    }
}

pub fn to_units(value: f64, places: u32) -> i128 {
    (value * 10u64.pow(places) as f64).round() as i128
}

pub fn from_units(units: i128, places: u32) -> f64 {
    units as f64 / 10u64.pow(places) as f64
}

/// Letters of an alphabet, which are ASCII, as a string.
pub fn text_of(letters: Vec<u8>) -> String {
    String::from_utf8(letters).unwrap_or_default()
}

/// An integer's value; 0 for any other value.
pub fn int_of(value: &Value) -> i64 {
    match *value {
        Value::Int(value) => value,
        _ => 0,
    }
}

/// The items of a list; nothing for any other value.
pub fn items_of(value: &Value) -> &[Value] {
    match value {
        Value::List(items) => items,
        _ => &[],
    }
}
