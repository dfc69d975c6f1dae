//! Runs a program on generated inputs until it fails, and shrinks that input.

mod alarms;
mod evidence;
mod kind;
mod plan;
mod rare;
mod search;
mod shrink;
mod sizes;
mod steered;
mod supply;
mod tally;

pub use alarms::{same_input_warning, slow_from_many_cases, slow_on_guessed_count};
pub use kind::tokens;
pub use plan::InputSchedule;
pub use search::{Progress, Search, SearchLimit, SearchResult};
pub use shrink::{shrink, shrink_run, shrink_solution_fault};
pub use supply::{InputSupply, Steer};
pub use tally::{SizeReached, Tally};
