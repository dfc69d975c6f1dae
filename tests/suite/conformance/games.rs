//! The interpreter's game search against plain minimax, on seeded random rules.

use super::backends::{cpython, difference, interpret};
use super::program::{Program, cases};
use super::random::Choices;

const GAMES: u64 = 40;

/// Moves on a pile that leave one pile. Some read the input.
const TAKING: &[&str] = &[
    "if pile >= TAKE: yield pile - TAKE",
    "if pile >= n: yield pile - n",
    "if pile == TAKE: yield 0",
    "if pile > 0: yield pile // (TAKE + 1)",
    "if pile % 2 == 1 and pile > TAKE: yield pile - TAKE",
    "if -3 < pile < TAKE: yield pile - 2",
    "for left in range(pile // 2, pile, TAKE): yield left",
];

const SPLITTING: &[&str] = &[
    "for left in range(1, pile - TAKE): yield split(left, pile - TAKE - left)",
    "if pile > TAKE: yield split(pile // 3, pile // 3, 1 - pile % 2)",
];

fn random_game(choices: &mut Choices) -> Program {
    let (misere, splits) = (choices.percent(50), choices.percent(50));
    let mut lines: Vec<_> = (0..=choices.below(3))
        .map(|_| choices.pick(TAKING))
        .collect();
    lines.extend(splits.then(|| choices.pick(SPLITTING)));
    let lines = lines.iter().map(|line| {
        let take = 1 + choices.below(4);
        format!("    {}\n", line.replace("TAKE", &take.to_string()))
    });
    let rules = format!("def moves(pile: int):\n{}", lines.collect::<String>());
    let mut questions = vec![
        "print(*[wins(pile) for pile in range(11, -1, -1)])\n",
        "print(*[wins_sum([a, b, 2]) for a in range(6) for b in range(a + 1)])\n",
    ];
    questions.extend((!misere).then_some("print(*[grundy(pile) for pile in (9, 4, 10, 7)])\n"));
    let first = choices.below(questions.len());
    questions.rotate_left(first);
    Program {
        rules,
        misere,
        code: questions.concat(),
        ..Program::default()
    }
}

#[test]
fn random_games_have_the_outcomes_that_minimax_finds() {
    let games: Vec<_> = (0..GAMES)
        .map(|seed| random_game(&mut Choices::new(seed)))
        .collect();
    let expected = cpython(games.iter().map(|game| (game, cases(0))));
    for (game, expected) in games.iter().zip(expected) {
        assert_eq!(expected.error, None, "{}", game.spec());
        let ran = interpret(&game.archive(), &cases(0));
        if let Some(difference) = difference("the interpreter", &ran, &expected.printed) {
            panic!("{difference}\n{}", game.spec());
        }
    }
}

#[test]
fn a_position_that_comes_back_is_an_error_that_shows_the_cycle() {
    let rules = "def moves(at: int):\n    yield at + 1 if at < 6 else 4\n";
    let questions = [
        (false, "wins(n)"),
        (false, "grundy(n)"),
        (true, "wins(n)"),
        (true, "wins_sum([n][:1])"),
    ];
    for (misere, question) in questions {
        let game = Program {
            rules: rules.into(),
            misere,
            code: format!("print({question})\n"),
            ..Program::default()
        };
        let ran = interpret(&game.archive(), &cases(0));
        ran.exits(1).says("4 → 5 → 6 → 4").says("def moves");
    }
}
