//! Chooses how each collection is held: owned, borrowed, moved or copied.
//!
//! [`conditionals`] and [`lookups`] rewrite code so that it needs no copy. [`aliases`] decides which
//! names borrow. [`sharing`] finds where a program could tell a copy from the original, and
//! [`costs`] where a copy would be slow; [`references`] puts those values in the heap.
//! [`ownership`] writes out each move and copy that is left.

pub mod aliases;
pub mod conditionals;
mod costs;
pub mod lookups;
pub mod ownership;
pub mod references;
pub mod sharing;
