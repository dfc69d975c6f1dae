//! Fuzzes `ojgen::fuzzing::program`.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| ojgen::fuzzing::program(data));
