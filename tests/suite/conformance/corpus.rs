//! Each file of `corpus/` holds one feature with its corners, and runs all four ways.

use std::fs;

use super::backends::assert_all_agree;
use super::program::Program;
use crate::support::repository;

const FOLDER: &str = "tests/suite/conformance/corpus";

/// Makes a test of each file, so that they run in parallel and can be chosen by name.
macro_rules! corpus {
    ($($name:ident)*) => {
        const NAMES: &[&str] = &[$(stringify!($name)),*];
        $(
            #[test]
            fn $name() {
                let path = repository(FOLDER).join(concat!(stringify!($name), ".py"));
                assert_all_agree(&Program::parse(&fs::read_to_string(path).unwrap()));
            }
        )*
    };
}

corpus! {
    alias_backtracking alias_cached alias_containers alias_corners alias_dicts alias_in_place
    alias_names alias_objects alias_order_of_evaluation alias_parameters alias_repeated_rows
    alias_residual_edges alias_rows_replaced alias_sets alias_shallow_copies alias_tuples
    alias_while_looping booleans cases choices class_attributes class_comparisons class_containers
    class_cycles class_dataclasses class_expressions class_heaps class_in_setup class_inheritance
    class_links class_matrices class_ordered_dataclasses class_properties class_search_tree
    class_slots class_union_find class_variables class_vectors closure_corners closure_counters
    closure_late_binding closure_wrappers comprehensions dicts endings exact_augmented exact_bits
    exact_bitset exact_boundaries exact_comparisons exact_counting exact_division exact_everywhere
    exact_gcd exact_hashes exact_in_the_heap exact_keys exact_long_division exact_parsing
    exact_powers exact_printing exact_ranges exact_recurrences exact_roots exact_search exact_shifts
    exact_thousands_of_digits exact_true_division extras floats formatting function_arguments
    function_fields function_tables functions game_board game_grundy game_input game_listed
    game_draws game_nim_misere game_points game_returned game_stuck generator_expressions generator_laziness
    generator_neighbours generator_recursion generic_classes generic_functions generic_recursion
    infinity_coins infinity_distances infinity_signs integers iterator_adapters iterator_classes
    iterator_laziness iterator_ranges iterator_tokens last_bits lists loops methods
    mixed_number_lists mixed_number_results mixed_numbers mixed_records mixed_runs names
    none_best_so_far none_corners none_defaults none_linked_list none_lookups none_parents
    none_results none_tables order picks print_collections print_corners print_floats print_format
    print_percent print_quoted queues recursion set_order set_order_of_tuples sets sharing slices
    starred_calls starred_parameters starred_targets strings swaps ties trie_of_dicts
    trie_of_objects trie_with_marks try_builtin_errors try_clauses try_everywhere try_exhaustion
    try_in_a_case try_nested try_own_classes try_unwinding tuples unicode unicode_codes unused unused_lists update_corners
}

#[test]
fn every_file_has_a_test() {
    for file in fs::read_dir(repository(FOLDER)).unwrap() {
        let path = file.unwrap().path();
        let name = path.file_stem().unwrap().to_str().unwrap();
        assert!(NAMES.contains(&name), "add {name} to the list");
    }
}
