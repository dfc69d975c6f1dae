//! Whatever is generated is valid, and reaches what it should.

use std::collections::BTreeSet;

use super::{assert_valid, for_each_format, format, ok, short_inputs, text_of};
use crate::input::{Format, Generator, Input, NameRole, Recipe, Size, Style};
use crate::lang::Value;

/// Formats added to the end of the list later do not change the digest.
const PINNED_FORMATS: usize = 78;

fn largest(format: &Format, name: &str) -> Input {
    let all = ok(format.largest(1));
    ok(all
        .iter()
        .find(|each| each.name == name)
        .expect(name)
        .recipe
        .expand(format))
}

fn ints(case: &[Value]) -> Vec<i64> {
    case.iter()
        .filter_map(|value| {
            if let &Value::Int(value) = value {
                Some(value)
            } else {
                None
            }
        })
        .collect()
}

#[test]
fn every_size_and_style_gives_valid_inputs() {
    for_each_format(|format| {
        let generator = ok(Generator::new(format, &[7, 1000]));
        let sizes = generator.full_size().steps();
        for seed in 0..150 {
            let size = Size {
                lengths: sizes[seed % sizes.len().min(16)].lengths,
                values: sizes[seed * 7 % sizes.len()].values,
            };
            let style = if seed % 5 == 0 {
                Style::Uniform
            } else {
                Style::Varied
            };
            assert_valid(format, &ok(generator.input(seed as u64, size, style, 3)));
        }
    });
}

#[test]
fn edge_cases_and_largest_files_are_valid_and_leave_no_bound_unreached() {
    for_each_format(|format| {
        let mut coverage = format.coverage();
        let largest = ok(format.largest(5))
            .into_iter()
            .map(|each| ok(each.recipe.expand(format)));
        for input in ok(format.pack(ok(format.edge_cases())))
            .into_iter()
            .chain(largest)
        {
            assert_valid(format, &input);
            coverage.add(&input);
        }
        if let Some(warning) = ok(coverage.unreached_bounds()).first() {
            panic!("{warning}");
        }
    });
}

#[test]
fn only_bounds_that_can_be_reached_are_missed() {
    let format = format(
        "cases 1..3; n: 1..9, m: 0..99; repeat m { u: 1..n, v: 1..n }; require simple(u, v); k: 1..9; require k % 2 == 0",
    );
    let mut coverage = format.coverage();
    coverage.add(&super::read(&format, "1  2 1  1 2  4"));
    let missed = ok(coverage.unreached_bounds());
    let missed: Vec<_> = missed
        .iter()
        .map(|warning| {
            warning
                .message()
                .trim_start_matches("no golden input reaches the ")
        })
        .collect();
    assert_eq!(
        missed,
        [
            "upper bound on the number of cases",
            "lower bound of `n`",
            "upper bound of `n`",
            "lower bound of `m`",
            "upper bound of `u`",
            "lower bound of `v`"
        ]
    );
}

#[test]
fn tiny_cases_are_valid_and_all_different() {
    for_each_format(|format| {
        let cases: Vec<_> = format.tiny_cases().take(150).collect();
        let different: BTreeSet<_> = cases.iter().map(|case| format!("{case:?}")).collect();
        assert!(!cases.is_empty() && different.len() == cases.len());
        ok(format.pack(cases))
            .iter()
            .for_each(|input| assert_valid(format, input));
    });
}

#[test]
fn neighbours_are_valid_and_new() {
    for_each_format(|format| {
        let (generator, mut found) = (ok(Generator::new(format, &[])), 0);
        for (seed, input) in (0..).zip(short_inputs(format, 60)) {
            assert!(format.accepts(&input.cases[0]));
            if let Some(case) = generator.mutate(&input.cases[0], seed) {
                assert!(case != input.cases[0]);
                assert_valid(format, &ok(format.pack([case]))[0]);
                found += 1;
            }
        }
        assert!(found > 0 || format.text().contains("% 1000"));
    });
}

#[test]
fn enumeration_finds_as_many_cases_as_counting_does() {
    for (text, count) in [
        ("x: -3..9, y: -9..2", 13 * 12),
        ("p: 1..30, q: p..30", 30 * 31 / 2),
        ("n: 0..4; a[n]: 1..3", 1 + 3 + 9 + 27 + 81),
        ("s: str(1..3, \"abc\")", 3 + 9 + 27),
        (
            "n: 1..5; p[n]: 1..n; require permutation(p)",
            1 + 2 + 6 + 24 + 120,
        ),
        ("cases until \"0 0\"; n: 0..2, m: 0..2", 8),
        // Cayley's 16 trees, with their edges in any order and direction.
        (
            "repeat 3 { u: 1..4, v: 1..4 }; require tree(4, u, v)",
            16 * 6 * 8,
        ),
    ] {
        let mut cases = format(text).tiny_cases();
        assert!(!cases.exhausted());
        assert_eq!(cases.by_ref().count(), count, "{text}");
        assert!(cases.exhausted(), "{text}");
    }
    let mut reals = format("x: real(0, 1, 1)").tiny_cases();
    assert_eq!(reals.by_ref().count(), 11);
    assert!(!reals.exhausted(), "an input may have more places");
}

#[test]
fn enumeration_starts_from_the_simplest() {
    let first: Vec<_> = format("x: -9..2")
        .tiny_cases()
        .take(7)
        .flat_map(|case| ints(&case))
        .collect();
    assert_eq!(first, [0, 1, -1, 2, -2, -3, -4]);
}

#[test]
fn shapes_are_built_at_full_size() {
    for (text, lengths) in [
        (
            "n: 1..5e4; p[n]: 1..n; require permutation(p)",
            vec![50_000],
        ),
        ("n: 1..1e5; a[n]: 1..5e4; require distinct(a)", vec![50_000]),
        ("n: 1..5e4; a[n]: -1..1; require 0 not in a", vec![50_000]),
        (
            "n: 1..5e4; repeat n - 1 { u: 1..n, v: 1..n }; require tree(n, u, v)",
            vec![50_000],
        ),
        (
            "n: 1..300, m: 0..1e5; repeat m { u: 1..n, v: 1..n }; require simple(u, v) and dag(n, u, v)",
            vec![300, 44_850],
        ),
        (
            "n: 1..1e5, m: 0..3e4; repeat m { u: 1..n, v: 1..n }; require connected(n, u, v)",
            vec![30_001, 30_000],
        ),
        (
            "n: 1..2e4; repeat n { w: str(1..4, \"a-z\") }; require distinct(w)",
            vec![20_000],
        ),
        (
            "n: 1..1e6, m: 1..1e6; require n * m <= 4e4; repeat n { g: str(m, \"ab\") }",
            vec![200, 200],
        ),
    ] {
        let format = format(text);
        let input = largest(&format, "max-random");
        assert_eq!(ints(&input.cases[0]), lengths, "{text}");
        assert_valid(&format, &input);
    }
}

#[test]
fn largest_files_come_in_flavours() {
    let tree = format("n: 2..4; repeat n - 1 { u: 1..n, v: 1..n }; require tree(n, u, v)");
    assert_eq!(
        text_of(&tree, &largest(&tree, "max-path")),
        "4\n1 2\n2 3\n3 4\n"
    );
    assert_eq!(
        text_of(&tree, &largest(&tree, "max-star")),
        "4\n1 2\n1 3\n1 4\n"
    );
    let ranges = format("n: 1..9; repeat 2 { l: 1..n, r: l..n }");
    assert_eq!(
        text_of(&ranges, &largest(&ranges, "max-widest")),
        "9\n1 9\n1 9\n"
    );
    let grid = format("n: 1..900, m: 1..900; require n * m <= 900; repeat n { g: str(m, \"ab\") }");
    assert_eq!(ints(&largest(&grid, "max-long-m").cases[0]), [1, 900]);
    let summed = format("cases 1..100; n: 1..1000; a[n]: 1..9; require total(n) <= 1000");
    assert_eq!(ints(&largest(&summed, "max-random").cases[0]), [1000]);
    let many = largest(&summed, "max-many").cases;
    assert!(many.len() == 100 && many.iter().all(|case| ints(case) == [10]));
}

#[test]
fn a_file_with_no_stated_count_is_flagged_and_modest() {
    let format = format("cases until eof; n: 1..5e4; a[n]: 1..9");
    let guessed: Vec<_> = ok(format.largest(0))
        .into_iter()
        .filter(|each| each.count_is_guessed)
        .collect();
    assert_eq!(guessed.len(), 1);
    assert_eq!(ok(guessed[0].recipe.expand(&format)).cases.len(), 3);
}

#[test]
fn size_limits_lengths_and_values_separately() {
    let format = format("n: 1..2e5, k: 3..10**9; a[n]: 1..n");
    let roles: Vec<_> = format.details().iter().map(|name| name.role).collect();
    assert_eq!(
        roles,
        [NameRole::Length, NameRole::Value, NameRole::Position]
    );
    let generator = ok(Generator::new(&format, &[]));
    let greatest = |lengths, values| {
        let cases = (0..200).map(|seed| {
            ints(&ok(generator.case(
                seed,
                Size { lengths, values },
                Style::Varied,
            )))
        });
        cases.fold([0, 0], |most, case| {
            [most[0].max(case[0]), most[1].max(case[1])]
        })
    };
    assert_eq!(greatest(2, u64::MAX), [3, 1_000_000_000]);
    assert_eq!(greatest(99, 4), [100, 7]);
    assert_eq!(
        generator.full_size().steps().last(),
        Some(&generator.full_size())
    );
}

#[test]
fn varied_values_meet_the_constants_of_the_code() {
    let generator = ok(Generator::new(&format("x: 1..10**9"), &[998_244_353]));
    let drawn: BTreeSet<_> = (0..2000)
        .flat_map(|seed| ints(&ok(generator.case(seed, Size::FULL, Style::Varied))))
        .collect();
    for wanted in [1, 998_244_353, 998_244_354, 1 << 29, 1_000_000_000] {
        assert!(drawn.contains(&wanted), "{wanted}");
    }
}

/// If this fails, golden files made by earlier releases have drifted: see `SAMPLER`.
#[test]
fn recipes_give_the_bytes_that_they_always_have() {
    const RELEASED: &str = "random many highest lowest ascending descending widest path star long-";
    let mut digest = blake3::Hasher::new();
    for format in super::FORMATS.lines().take(PINNED_FORMATS).map(format) {
        let is_released = |name: &str| {
            RELEASED
                .split(' ')
                .any(|it| name.starts_with(&format!("max-{it}")))
        };
        let largest = ok(format.largest(u64::MAX))
            .into_iter()
            .filter(|each| is_released(&each.name))
            .map(|each| each.recipe);
        for recipe in largest.chain([Recipe::random(1, vec![]), Recipe::largest(2, vec![])]) {
            let stored = toml::to_string(&recipe).unwrap();
            let recipe: Recipe = toml::from_str(&stored).unwrap();
            digest
                .update(stored.as_bytes())
                .update(&format.write(&ok(recipe.expand(&format))));
        }
    }
    assert_eq!(&digest.finalize().to_hex()[..16], "311111486c7b77fd");
}

/// The same for the flavours and the shapes that came later.
#[test]
fn so_do_later_recipes() {
    let formats = [
        "n: 1..12000; a[n]: 1..10**9",
        "n: 1..50; a[n]: 1..n; p[n]: 0..n - 1; require permutation(p, 0)",
        "s: str(1..2000, \"a-z\"); t: str(1..99, \"()[]x\"); require brackets(t)",
        "n: 1..9; repeat n { row: str(n, \".#\") }",
        "n: 3..20; repeat n { x: -999..999, y: 0..999 }; require convex(x, y)",
        "n: 2..5000, m: 1..10000; repeat m { u: 1..n, v: 1..n, w: 1..10**9 }",
    ];
    let mut digest = blake3::Hasher::new();
    for format in formats.map(format) {
        for each in ok(format.largest(3)) {
            digest.update(&format.write(&ok(each.recipe.expand(&format))));
        }
    }
    assert_eq!(&digest.finalize().to_hex()[..16], "fdfa050f786fb339");
}

#[test]
fn a_recipe_of_a_later_sampler_is_refused() {
    let stored = "sampler = 2\nseed = 1\nfill = 'one'\nvalues = 'random'";
    let error = toml::from_str::<Recipe>(stored)
        .unwrap()
        .expand(&format("n: 1..9"))
        .unwrap_err();
    assert!(error.message().contains("sampler 2"), "{error}");
}

#[test]
fn settings_narrow_every_kind() {
    let format = format(
        "cases 1..9; p: 1..99, q: p..99, s: str(1..9, \"a\"), w: word(\"x\", \"y\"), r: real(0, 9, 1)",
    );
    let settings = ["cases=2", "q=1", "s=3", "w=y", "r=2.5"].map(|text| text.parse().unwrap());
    let input = ok(Recipe::random(3, settings.into()).expand(&format));
    assert_eq!(
        text_of(&format, &input),
        "2\n1 1 aaa y 2.5\n1 1 aaa y 2.5\n"
    );
}
