//! Tests of the `ojgen` binary, with real compilers and real processes.

mod archive;
mod check;
mod conformance;
mod contest;
mod derive;
mod docs;
mod emit;
mod exchange;
mod grade;
mod input;
mod judge;
mod layers;
mod released;
mod robustness;
mod site;
mod spec;
mod stress;
mod support;
