//! Programs for the tests of the verifier and the analyses.

use super::Program;
use crate::diagnostic::Snippet;
use crate::lang::{Type, Unit, compile};

/// Its inputs are `n`, an int, and `a`, a list of ints.
pub fn compiled(code: &str) -> Program {
    let inputs = vec![
        ("n".to_owned(), Type::Int),
        ("a".to_owned(), Type::list(Type::Int)),
    ];
    compile(&Unit::new(inputs, Snippet::standalone("test", code))).unwrap()
}
