//! The shapes of input that inference considers: lines, lists and repeated rows, without types.

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct InputLayout {
    pub cases: CaseFraming,
    pub items: Vec<LayoutItem>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum CaseFraming {
    Single,
    Counted,
    UntilEof,
    /// Until a line of these tokens.
    Until(Vec<String>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum LayoutItem {
    Once(LineLayout),
    Repeat(InferredLength, LineLayout),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum LineLayout {
    /// Some scalars, and perhaps a list after them.
    Fields {
        scalars: usize,
        list: Option<InferredLength>,
    },
    /// A first token that decides how many follow.
    Tagged,
    /// A list that ends with the line.
    OpenList,
    /// Prose.
    Text,
}

/// A scalar, by its item and its position on the line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct FieldPosition {
    pub item: usize,
    pub column: usize,
}

/// A number of rows or of tokens that follows from an earlier scalar.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct InferredLength {
    pub field: FieldPosition,
    pub rule: LengthRule,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum LengthRule {
    Same,
    LessOne,
    PlusOne,
    Twice,
}

impl LengthRule {
    pub const ALL: [Self; 4] = [Self::Same, Self::LessOne, Self::PlusOne, Self::Twice];

    pub fn apply(self, value: i64) -> Option<usize> {
        let length = match self {
            Self::Same => Some(value),
            Self::LessOne => value.checked_sub(1),
            Self::PlusOne => value.checked_add(1),
            Self::Twice => value.checked_mul(2),
        };
        usize::try_from(length?).ok()
    }

    pub fn expression(self, name: &str) -> String {
        match self {
            Self::Same => name.to_owned(),
            Self::LessOne => format!("{name} - 1"),
            Self::PlusOne => format!("{name} + 1"),
            Self::Twice => format!("2 * {name}"),
        }
    }
}

impl LayoutItem {
    pub fn line(self) -> LineLayout {
        match self {
            Self::Once(line) | Self::Repeat(_, line) => line,
        }
    }

    pub fn rows(self) -> Option<InferredLength> {
        match self {
            Self::Once(_) => None,
            Self::Repeat(rows, _) => Some(rows),
        }
    }

    /// The fields that say how long this item is.
    pub fn sized_by(self) -> impl Iterator<Item = FieldPosition> {
        let lengths = self.rows().into_iter().chain(self.line().list());
        lengths.map(|length| length.field)
    }
}

impl LineLayout {
    pub fn scalars(self) -> usize {
        match self {
            Self::Fields { scalars, .. } => scalars,
            _ => 0,
        }
    }

    pub fn list(self) -> Option<InferredLength> {
        match self {
            Self::Fields { list, .. } => list,
            _ => None,
        }
    }
}
