//! What can be known of a program without running it, for the passes, the back ends and `derive`.
//! Only [`uses::annotate`] writes to the program. What is known of the input comes as plain data.

pub mod calls;
mod counts;
pub mod effects;
mod liveness;
mod ranges;
pub mod shapes;
pub mod uses;

pub use counts::Counts;
pub use liveness::{Live, Liveness, LoopOperands};
pub use ranges::{InputBound, InputBounds, Ranges};
pub use shapes::{Shape, Shapes};
pub use uses::Usage;
