//! The language's promise: what CPython prints, the interpreter, the Rust and the C++ print too.

mod backends;
mod corpus;
mod errors;
mod games;
pub mod program;
mod random;
mod scripts;
mod translating;
