//! Reads `grammar.txt`, whose first lines explain it.

use std::sync::LazyLock;

use super::types::Type;

pub static GRAMMAR: LazyLock<Vec<Form>> = LazyLock::new(|| {
    let lines = include_str!("grammar.txt").lines();
    let (mut forms, mut topic) = (Vec::new(), None);
    for line in lines.filter(|line| !line.is_empty() && !line.starts_with('#')) {
        match line.strip_prefix('[') {
            Some(heading) => topic = heading.strip_suffix(']'),
            None => forms.push(Form::parse(line, topic)),
        }
    }
    forms
});

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Leaf,
    Fresh,
    Part,
    Effect,
    Statement,
    RiskyStatement,
}

pub struct Form {
    pub kind: Kind,
    pub weight: usize,
    /// Only programs with this topic use the form.
    pub topic: Option<&'static str>,
    /// Of an expression.
    pub ty: Option<Type>,
    pub pieces: Vec<Piece>,
}

/// How a template uses a variable that exists.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Use {
    Read,
    Change,
    Assign,
}

/// Names that a hole can use beyond those in scope.
pub type Extras = Vec<(&'static str, Type)>;

pub enum Piece {
    Text(String),
    OneOf(Vec<&'static str>),
    Name(&'static str),
    Existing(&'static str, Use, Type),
    New(&'static str, Type),
    Expression {
        ty: Type,
        is_stored: bool,
        extras: Extras,
    },
    Leaf(Type),
    Block {
        is_loop: bool,
        extras: Extras,
    },
    Show(&'static str, Type),
}

impl Form {
    fn parse(line: &'static str, topic: Option<&'static str>) -> Self {
        let (head, rest) = line.split_once(' ').unwrap();
        let (kind, weight) = head.split_once('*').unwrap_or((head, "1"));
        let kind = match kind {
            "leaf" => Kind::Leaf,
            "fresh" => Kind::Fresh,
            "part" => Kind::Part,
            "effect" => Kind::Effect,
            "do" => Kind::Statement,
            "risk" => Kind::RiskyStatement,
            _ => panic!("unknown kind in {line}"),
        };
        let (ty, template) = match kind {
            Kind::Statement | Kind::RiskyStatement => (None, rest),
            _ => rest
                .split_once(" = ")
                .map(|(ty, rest)| (Some(Type::parse(ty)), rest))
                .unwrap(),
        };
        Self {
            kind,
            weight: weight.parse().unwrap(),
            topic,
            ty,
            pieces: pieces(template),
        }
    }

    pub fn has_block(&self) -> bool {
        (self.pieces.iter()).any(|piece| matches!(piece, Piece::Block { .. }))
    }

    pub fn has_finally(&self) -> bool {
        let is_finally = |piece: &Piece| matches!(piece, Piece::Text(it) if it.contains("finally"));
        self.pieces.iter().any(is_finally)
    }
}

fn pieces(mut template: &'static str) -> Vec<Piece> {
    let text = |text: &str| Piece::Text(text.replace("\\n", "\n"));
    let mut pieces = Vec::new();
    while let Some((before, rest)) = template.split_once("$(") {
        let mut depth = 1;
        let end = rest.find(|c| {
            depth += i32::from(c == '(') - i32::from(c == ')');
            depth == 0
        });
        let (inside, after) = rest.split_at(end.unwrap());
        pieces.extend([text(before), hole(inside)]);
        template = &after[1..];
    }
    pieces.push(text(template));
    pieces
}

fn hole(inside: &'static str) -> Piece {
    if inside.contains('|') {
        return Piece::OneOf(inside.split('|').collect());
    }
    let (main, extras) = inside.split_once(" with ").unwrap_or((inside, ""));
    let extras = extras
        .split_whitespace()
        .map(|extra| extra.split_once(':').unwrap());
    let extras = extras.map(|(name, ty)| (name, Type::parse(ty))).collect();
    match main.split(' ').collect::<Vec<_>>()[..] {
        [name, "=", "var", ty] => Piece::Existing(name, Use::Read, Type::parse(ty)),
        [name, "=", "place", ty] => Piece::Existing(name, Use::Change, Type::parse(ty)),
        [name, "=", "target", ty] => Piece::Existing(name, Use::Assign, Type::parse(ty)),
        [name, "=", "new", ty] => Piece::New(name, Type::parse(ty)),
        ["show", name, ty] => Piece::Show(name, Type::parse(ty)),
        ["leaf", ty] => Piece::Leaf(Type::parse(ty)),
        [word @ ("block" | "loop")] => Piece::Block {
            is_loop: word == "loop",
            extras,
        },
        [name] if name.len() == 1 && name != name.to_uppercase() => Piece::Name(name),
        [ref own @ .., ty] => Piece::Expression {
            ty: Type::parse(ty),
            is_stored: own == ["own"],
            extras,
        },
        [] => unreachable!("splitting gives at least one word"),
    }
}
