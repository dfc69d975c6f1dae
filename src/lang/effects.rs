//! The path by which lowering still knows the effects analysis.

pub use super::ir::analysis::effects::*;
