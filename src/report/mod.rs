//! Shows what the workflows return: on the terminal, as JSON and as JUnit.

pub mod bless;
pub mod check;
pub mod columns;
pub mod derive;
pub mod excerpt;
pub mod exchange;
pub mod grade;
pub mod matrix;
pub mod rejection;
pub mod stress;
pub mod table;
pub mod terminal;
pub mod test;
