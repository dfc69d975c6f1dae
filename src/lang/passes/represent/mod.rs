//! Chooses how each collection is held: owned, borrowed, moved or copied.
//!
//! [`conditionals`] and [`lookups`] rewrite code so that it needs no copy. [`aliases`] decides which
//! names borrow. [`sharing`] refuses a program that could tell a copy from the original, and
//! [`ownership`] then writes out each move and copy.

pub mod aliases;
pub mod conditionals;
pub mod lookups;
pub mod ownership;
pub mod sharing;
