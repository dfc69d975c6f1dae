//! A format's bounds as a statement would list them.

use std::ops::Range;

use super::Format;
use super::model::{Bounds, CasesEnding, FieldId, FormatBranch, Grammar, Item, Kind, Length, List};
use super::shape::{Mark, Shape, ShapeKind};

const SUBSCRIPTS: [&str; 3] = ["[i]", "[j]", "[k]"];

impl Format {
    /// One line of plain text for each, such as `1 ≤ a[i] ≤ 10^9`.
    pub fn constraints(&self) -> Vec<String> {
        let grammar = self.grammar();
        let mut lines = Vec::new();
        if let (Some((least, most)), false) = (
            grammar.cases.count,
            matches!(grammar.cases.ending, CasesEnding::Single),
        ) {
            lines.push(format!("{least} ≤ number of cases ≤ {most}"));
        }
        lines.extend(Describer(grammar).items(&grammar.body));
        lines
    }

    /// Those of [`Self::constraints`] that bound this name, or the number of `cases`.
    pub fn constraints_on(&self, name: &str) -> Vec<String> {
        let grammar = self.grammar();
        let fields = (0..grammar.fields.len()).filter(|&id| grammar.name_of(id) == name);
        let own = Vec::from_iter(fields.map(|id| Describer(grammar).field(id)));
        let mut lines = self.constraints();
        lines.retain(|line| match &own[..] {
            [] => name == "cases" && line.contains("≤ number of cases ≤"),
            _ => (own.iter()).any(|it| line == it || line.ends_with(&format!(": {it}"))),
        });
        lines
    }

    /// A setting's `LO..HI` or `VALUE` for a name, in the same words.
    pub(super) fn describe_bounds(&self, name: &str, value: &str) -> String {
        let grammar = self.grammar();
        let subject = match (0..grammar.fields.len()).find(|&id| grammar.name_of(id) == name) {
            None => "number of cases".to_owned(),
            Some(id) if grammar.fields[id].kind.alphabet().is_some() => {
                format!("|{}|", Describer(grammar).item_of(id))
            }
            Some(id) => Describer(grammar).item_of(id),
        };
        let (lo, hi) = value.split_once("..").unwrap_or((value, value));
        between(&typeset(lo.trim()), &subject, &typeset(hi.trim()))
    }
}

struct Describer<'a>(&'a Grammar);

impl Describer<'_> {
    fn items(&self, items: &[Item]) -> Vec<String> {
        let lines = items.iter().flat_map(|item| match item {
            &Item::Field(id) => vec![self.field(id)],
            &Item::List(id) => self.list(&self.0.lists[id]),
            Item::Branch(branch) => self.branch(branch),
            Item::Require(condition) => vec![self.typeset(&condition.range)],
            &Item::Shape(id) => vec![self.shape(&self.0.shapes[id])],
            &Item::Total(id) => vec![format!(
                "{}, summed over all cases",
                self.typeset(&self.0.totals[id].range)
            )],
            _ => Vec::new(),
        });
        lines.collect()
    }

    fn between(&self, bounds: &Bounds, subject: &str) -> String {
        between(
            &self.typeset(&bounds.lo.range),
            subject,
            &self.typeset(&bounds.hi.range),
        )
    }

    /// A field's name, with a subscript for each list that it stands in.
    fn item_of(&self, id: FieldId) -> String {
        let field = &self.0.fields[id];
        let subscript = |(depth, &list): (usize, &usize)| match &self.0.lists[list].length {
            Length::Indexed { name, .. } => format!("[{name}]"),
            _ => SUBSCRIPTS.get(depth).unwrap_or(&"[…]").to_string(),
        };
        self.0.name_of(id).to_owned()
            + &field
                .lists
                .iter()
                .enumerate()
                .map(subscript)
                .collect::<String>()
    }

    fn field(&self, id: FieldId) -> String {
        let (field, name) = (&self.0.fields[id], self.item_of(id));
        match &field.kind {
            Kind::Int { bounded: false } => format!("{name} is an integer"),
            Kind::Int { .. } | Kind::Large(_) => self.between(&field.bounds, &name),
            Kind::Real { .. } => format!("{}, a decimal", self.between(&field.bounds, &name)),
            Kind::Token(alphabet) | Kind::Text(alphabet, _) => {
                format!(
                    "{}, with characters from \"{}\"",
                    self.between(&field.bounds, &format!("|{name}|")),
                    alphabet.written
                )
            }
            Kind::Word(words) => format!("{name} is one of {}", words.join(", ")),
        }
    }

    fn list(&self, list: &List) -> Vec<String> {
        let length = match &list.length {
            Length::Open { bounds, .. } => {
                Some(self.between(bounds, &format!("|{}|", self.0.name_of(list.fields.start))))
            }
            _ => None,
        };
        length.into_iter().chain(self.items(&list.body)).collect()
    }

    fn branch(&self, branch: &FormatBranch) -> Vec<String> {
        let lines = branch.arms.iter().flat_map(|arm| {
            let when = (arm.condition.as_ref()).map_or("otherwise".to_owned(), |test| {
                format!("if {}", self.typeset(&test.range))
            });
            self.items(&arm.body)
                .into_iter()
                .map(move |line| format!("{when}: {line}"))
        });
        lines.collect()
    }

    fn shape(&self, shape: &Shape) -> String {
        let names: Vec<&str> = shape
            .columns
            .iter()
            .map(|name| self.0.name_of(name.field))
            .collect();
        let names = if let [name] = names[..] {
            name.to_owned()
        } else {
            format!("({})", names.join(", "))
        };
        let graph = |what: &str| format!("the edges {names} form {what}");
        match (shape.kind, &shape.mark) {
            (_, Some(Mark::Letter(letter))) => {
                format!("{} appears once in {names}", char::from(*letter))
            }
            (_, Some(Mark::Word(word))) => format!("{word} appears once in {names}"),
            (ShapeKind::Permutation, _) if shape.first == 1 => format!("{names} is a permutation"),
            (ShapeKind::Permutation, _) => {
                format!("{names} is a permutation, counted from {}", shape.first)
            }
            (ShapeKind::Brackets, _) => format!("the brackets in {names} are balanced"),
            (ShapeKind::Convex, _) => {
                format!("the points {names} form a strictly convex polygon, counter-clockwise")
            }
            (ShapeKind::Ascending, _) => format!("{names} is non-decreasing"),
            (ShapeKind::Descending, _) => format!("{names} is non-increasing"),
            (kind @ (ShapeKind::Increasing | ShapeKind::Decreasing), _) => {
                format!("{names} is strictly {}", kind.name())
            }
            (ShapeKind::Tree, _) => graph("a tree"),
            (ShapeKind::Connected, _) => graph("a connected graph"),
            (ShapeKind::Reachable, _) => {
                graph("a directed graph in which the first vertex reaches every other")
            }
            (ShapeKind::Simple, _) => graph("no loop, and none is repeated"),
            (ShapeKind::Dag, _) => graph("no directed cycle"),
            (ShapeKind::Distinct | ShapeKind::Once, _) => format!("all {names} are different"),
        }
    }

    fn typeset(&self, range: &Range<usize>) -> String {
        typeset(self.0.quote(range))
    }
}

fn between(lo: &str, subject: &str, hi: &str) -> String {
    if lo == hi {
        format!("{subject} = {lo}")
    } else {
        format!("{lo} ≤ {subject} ≤ {hi}")
    }
}

fn typeset(text: &str) -> String {
    if text.contains(['"', '\'', '^']) {
        return text.to_owned();
    }
    let words = text.split_inclusive(|c: char| !c.is_ascii_alphanumeric() && c != '.' && c != '_');
    let signs = [
        ("**", "^"),
        (" * ", "·"),
        ("<=", "≤"),
        (">=", "≥"),
        ("!=", "≠"),
        ("==", "="),
    ];
    signs.iter().fold(
        words.map(power_of_ten).collect(),
        |text: String, (plain, sign)| text.replace(plain, sign),
    )
}

/// `2e5` as `2·10^5`.
fn power_of_ten(word: &str) -> String {
    let is_number = |text: &str| text.starts_with(|c: char| c.is_ascii_digit());
    match word
        .split_once(['e', 'E'])
        .filter(|(mantissa, rest)| mantissa.parse::<f64>().is_ok() && is_number(rest))
    {
        Some(("1", rest)) => format!("10^{rest}"),
        Some((mantissa, rest)) => format!("{mantissa}·10^{rest}"),
        None => word.to_owned(),
    }
}
