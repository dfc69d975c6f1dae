//! Lists and strings as rows.

use super::{View, variable};
use crate::derive::lab::Lab;
use crate::derive::term::{Binary, Term, quoted};

const MAX_LISTS: usize = 2;

pub fn views(lab: &Lab) -> Vec<View> {
    let subject = lab.subject;
    let (lists, strings) = (subject.lists(), subject.strings());
    let mut all = Vec::new();
    for (&input, _) in lists.iter().zip(0..MAX_LISTS) {
        let mut views = of_list(lab, input);
        // With two lists, the rows that hold both matter most.
        views
            .iter_mut()
            .for_each(|view| view.is_main &= lists.len() == 1);
        all.extend(views);
    }
    all.extend(
        strings
            .iter()
            .take(MAX_LISTS)
            .flat_map(|&input| of_string(lab, input)),
    );
    if let [first, second, ..] = lists[..] {
        all.extend(of_two(&format!("${first}"), &format!("${second}")));
    }
    if let [first, second, third, ..] = lists[..] {
        all.push(View::new(
            "$x, $y, $z",
            format!("zip(${first}, ${second}, ${third})"),
            0,
        ));
    }
    if let [first, second, ..] = strings[..] {
        all.push(
            View::new(
                "$x, $y",
                format!("zip(map(ord, ${first}), map(ord, ${second}))"),
                0,
            )
            .main(),
        );
    }
    all
}

fn of_list(lab: &Lab, input: usize) -> Vec<View> {
    let (subject, list) = (lab.subject, format!("${input}"));
    let items = |source: String, cost: u32| {
        View::new("$x", source, cost)
            .with_whole("$whole", &format!("sum({list})"), 2)
            .with_whole("$half", &format!("sum({list}) // 2"), 2)
            .with_whole("$largest", &format!("max({list}, default=0)"), 2)
            .with_whole("$smallest", &format!("min({list}, default=0)"), 2)
    };
    let ends = |view: View| match subject.names()[input].length {
        Some((1.., _)) => view
            .with_whole("$head", &format!("{list}[0]"), 2)
            .with_whole("$median", &format!("sorted({list})[len({list}) // 2]"), 2),
        _ => view,
    };
    let prefixes = |more: &str| format!("list(@accumulate({list}{more}, initial=0))");
    let (rising, falling) = (
        format!("sorted({list})"),
        format!("sorted({list}, reverse=True)"),
    );
    // How many more items come before this one than after it.
    let balance = Term::from(2) * variable("$i") + 1 - variable(&format!("len({list})"));
    let ranked = |view: View| view.with(balance.clone(), 2).main();
    let mut all = vec![
        ends(items(list.clone(), 0)).main().paired(),
        ranked(items(rising.clone(), 1)),
        ranked(items(falling.clone(), 1)),
        items(format!("reversed({list})"), 1),
        View::new("$x", format!("sorted(set({list}))"), 1),
        View::new("$sum_before", prefixes(""), 1).paired(),
        View::new("$xor_before", prefixes(", @xor"), 2).paired(),
    ];
    all.extend(of_items(lab, input, &list));
    all.push(View::new(
        "$x, $highest, $lowest, $rest",
        format!("@outlooks({list})"),
        1,
    ));
    let neighbours = View::new("$x, $y, $z", "zip($row, $row[1:], $row[2:])", 2).perhaps_empty();
    let (sum, z) = (variable("$x") + variable("$y"), variable("$z"));
    let neighbours = neighbours.with(sum.clone() + &z, 1).with(sum - z, 1);
    all.extend([&list, &rising].map(|source| neighbours.clone().after(format!("$row = {source}"))));
    all.push(View::new(
        "$x, $less_before, $more_before, $less_after, $more_after",
        format!("@ranks({list})"),
        2,
    ));
    for sign in [1, -1] {
        let view = View::new("$x, $left, $right", format!("@spans({list}, {sign})"), 2);
        all.push(view.with(variable("$left") * variable("$right"), 1));
    }
    for numbers in [list.clone(), prefixes(", @xor")]
        .iter()
        .filter(|_| subject.range(input).0 >= 0)
    {
        let view =
            View::new("$bit, $ones, $zeros", format!("@bit_counts({numbers})"), 2).perhaps_empty();
        all.push(view.with(variable("$ones") * variable("$zeros"), 1));
    }
    let is_count = |&other: &usize| {
        subject.names()[input].length_name != Some(other)
            && subject.range(other).0 >= 0
            && subject.range(other).1 <= subject.longest(input)
    };
    for count in subject.integers().into_iter().filter(is_count).take(2) {
        for (source, part) in [&rising, &falling]
            .into_iter()
            .flat_map(|it| [(it, format!(":${count}")), (it, format!("${count}:"))])
        {
            all.push(View::new("$x", format!("{source}[{part}]"), 1).perhaps_empty());
        }
        for (source, lag) in [(&rising, " - 1"), (&prefixes(""), ""), (&list, "")] {
            let view = View::new("$x, $y", format!("zip($row, $row[${count}{lag}:])"), 1)
                .after(format!("$row = {source}"));
            all.push(
                view.with(variable("$y") - variable("$x"), 1)
                    .perhaps_empty(),
            );
        }
    }
    all
}

/// What makes sense for letters as well as for numbers.
fn of_items(lab: &Lab, input: usize, list: &str) -> [View; 6] {
    let ways = ["@choose($so_many, $times)", "@comb($so_many, $times)"];
    [
        View::new("$times, $so_many", "zip($counts, @accumulate($counts))", 1)
            .after(format!("$counts = sorted(@Counter({list}).values())"))
            .with_ways(lab, ways, lab.subject.longest(input)),
        View::new("$x, $times", format!("sorted(@Counter({list}).items())"), 1),
        View::new(
            "$times",
            format!("sorted(@Counter({list}).values(), reverse=True)"),
            1,
        ),
        View::new("$x, $length", format!("@runs_of({list})"), 1),
        View::new("$x, $seen, $gap", format!("@repeats({list})"), 2).with_whole(
            "$size",
            &format!("len({list})"),
            1,
        ),
        View::new("$x, $y", format!("zip({list}, reversed({list}))"), 2),
    ]
}

fn of_two(first: &str, second: &str) -> [View; 6] {
    let rows = |source: String, cost: u32| {
        View::new("$x, $y", source, cost).with(variable("$x") - variable("$y"), 2)
    };
    [
        rows(format!("zip({first}, {second})"), 0)
            .with(variable("$y") - variable("$x"), 2)
            .main()
            .paired(),
        rows(format!("sorted(zip({first}, {second}))"), 1).main(),
        rows(format!("sorted(zip({second}, {first}))"), 1),
        rows(format!("zip(sorted({first}), sorted({second}))"), 1),
        rows(
            format!("zip(sorted({first}), sorted({second}, reverse=True))"),
            1,
        ),
        rows(
            format!("sorted(zip({first}, {second}), key=lambda $pair: -$pair[0] - $pair[1])"),
            2,
        ),
    ]
}

fn of_string(lab: &Lab, input: usize) -> Vec<View> {
    let (text, alphabet) = (format!("${input}"), &lab.subject.names()[input].alphabet);
    let letters = lab.subject.letters(input);
    let is =
        |letter: &char| variable("$c").with(Binary::Eq, variable(&quoted(&letter.to_string())));
    let number = if alphabet.iter().all(u8::is_ascii_digit) {
        "int"
    } else {
        "ord"
    };
    let of_letters = |source: String, cost: u32| {
        let view = View {
            pattern: "$c".to_owned(),
            source,
            cost,
            ..View::default()
        };
        let view = view
            .with(variable(&format!("{number}($c)")), 1)
            .with(variable(&format!("len({text})")), 1);
        letters
            .iter()
            .fold(view, |view, letter| view.with(is(letter), 1))
    };
    let mut all = vec![
        of_letters(text.clone(), 0).main().paired(),
        of_letters(format!("reversed({text})"), 1),
    ];
    let codes = format!("$codes = [{number}($c) for $c in {text}]");
    all.extend(of_items(lab, input, "$codes").map(|mut view| {
        view.lines.insert(0, codes.clone());
        view
    }));
    let mut steps = Vec::from_iter((number == "int").then(|| variable("int($c)")));
    if let [first, second] = letters[..] {
        steps.push(is(&first).choose(1, -1));
        for letter in [first, second] {
            let lengths = format!("map(len, {text}.split({}))", quoted(&letter.to_string()));
            all.push(View::new(
                "$length",
                format!("sorted({lengths}, reverse=True)"),
                1,
            ));
        }
    }
    for step in steps.iter().map(|step: &Term| step.template(&[""; 0])) {
        all.push(
            View::new(
                "$sum_before",
                format!("list(@accumulate(({step} for $c in {text}), initial=0))"),
                1,
            )
            .paired(),
        );
    }
    all
}
