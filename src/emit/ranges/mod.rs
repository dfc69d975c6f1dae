//! The paths by which the printers still know the range analysis.

pub use crate::lang::ir::analysis::Ranges;
