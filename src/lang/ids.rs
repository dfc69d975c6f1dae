//! How types and stages refer to the program's functions and classes.

use super::ir::FunctionId;
use super::unit::Part;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct DefId(pub usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ClassId(pub usize);

/// What code runs as: the top level of a part, or one instance of a function.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Owner {
    Top(Part),
    Function(FunctionId),
}

impl Default for Owner {
    fn default() -> Self {
        Self::Top(Part::Code)
    }
}
