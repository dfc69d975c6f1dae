//! Brings problems in from other tools' formats, and takes them out again.
//!
//! Every format is read into, and written from, one `Package`.

mod checkers;
mod export;
mod formats;
mod gather;
mod import;
mod infer;
mod layout;
mod listen;
mod package;
mod program;
mod quote;
mod scores;
mod statement;
mod tree;

pub use export::{Exported, ExportedProblem, export};
pub use formats::{PackageWriter, WRITERS};
pub use import::{Import, Imported, import};
pub use listen::{Arrival, Listener, Received};
pub use statement::formula::{for_the_site as site_formula, parts as formula_parts};
pub use statement::markdown::events as statement_events;
pub use statement::{Statement, constraints_of};
