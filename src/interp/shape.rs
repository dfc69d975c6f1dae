//! How the values of a type are laid out in words.

use crate::lang::Type;

#[derive(Clone, Debug)]
pub struct WordLayout {
    pub ty: Type,
    /// One for each word. Nested tuples are flattened, which keeps their order of comparison.
    pub cells: Vec<WordKind>,
    /// No word is a handle.
    pub is_flat: bool,
    /// Values compare as their words do.
    pub is_integral: bool,
}

#[derive(Clone, Debug)]
pub enum WordKind {
    Integer,
    Float,
    /// An int of any size, or a `Number`.
    Exact,
    /// A counted reference: the handle of what it refers to, which a copy shares.
    Shared(Box<WordKind>),
    /// A record, as one item; or a list, deque or string, with items of this shape.
    Sequence(WordLayout),
    /// A dict, or a set, whose values have no words.
    Table {
        key: WordLayout,
        value: WordLayout,
    },
}

impl WordKind {
    /// What it refers to, if it is a reference.
    pub fn content(&self) -> &Self {
        match self {
            Self::Shared(content) => content,
            other => other,
        }
    }
}

impl WordLayout {
    pub fn of(ty: &Type) -> Self {
        let mut cells = Vec::new();
        add_cells(ty, &mut cells);
        Self {
            ty: ty.clone(),
            is_flat: (cells.iter()).all(|cell| matches!(cell, WordKind::Integer | WordKind::Float)),
            is_integral: cells.iter().all(|cell| matches!(cell, WordKind::Integer)),
            cells,
        }
    }

    /// The shapes of a collection's items or keys, and of its values, which only a dict has.
    pub fn of_contents(collection: &Type) -> (Self, Self) {
        match collection {
            Type::Dict(key, value) => (Self::of(key), Self::of(value)),
            other => (
                Self::of(other.item().unwrap_or(&Type::Unit)),
                Self::of(&Type::Unit),
            ),
        }
    }

    pub fn width(&self) -> usize {
        self.cells.len()
    }
}

fn add_cells(ty: &Type, cells: &mut Vec<WordKind>) {
    match ty {
        Type::Unit => {}
        Type::Int | Type::Bool | Type::Char => cells.push(WordKind::Integer),
        Type::Float => cells.push(WordKind::Float),
        Type::Str => cells.push(WordKind::Sequence(WordLayout::of(&Type::Char))),
        Type::List(item) | Type::Deque(item) => {
            cells.push(WordKind::Sequence(WordLayout::of(item)))
        }
        Type::Tuple(fields) | Type::Union(fields) => {
            fields.iter().for_each(|field| add_cells(field, cells))
        }
        Type::Big | Type::Number => cells.push(WordKind::Exact),
        Type::Record(record) => cells.push(WordKind::Sequence(WordLayout::of(&Type::Tuple(
            record.types().to_vec(),
        )))),
        Type::Ref(_) if ty.is_object() => cells.push(WordKind::Integer),
        Type::Ref(content) => cells.extend(
            WordLayout::of(content)
                .cells
                .into_iter()
                .map(|it| WordKind::Shared(Box::new(it))),
        ),
        Type::Dict(..) | Type::Set(_) => {
            let (key, value) = WordLayout::of_contents(ty);
            cells.push(WordKind::Table { key, value });
        }
    }
}

/// How many words a value takes.
pub fn width(ty: &Type) -> usize {
    match ty {
        Type::Unit => 0,
        Type::Tuple(fields) | Type::Union(fields) => fields.iter().map(width).sum(),
        _ => 1,
    }
}
