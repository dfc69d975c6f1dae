//! "Who wins".

use base64::Engine;

use super::UNCHECKED;
use super::pages::{assert_holds, text_of};
use crate::support::Folder;

/// A heap of `n`, from which a move takes one of `takes`.
fn subtraction(takes: &str, reference: &str) -> Folder {
    let rules = format!(
        "def moves(n: int):\n    for take in {takes}:\n        if take <= n:\n            yield n - take"
    );
    let spec = format!(
        "input.format = 'n: 1..1000'\ngame.rules = '''{rules}'''\nreference.code = '{reference}'"
    );
    let folder = Folder::with_spec("p", &spec);
    folder.ojgen(&UNCHECKED).exits(0);
    folder
}

/// The colours of the cells in order, and the legend's colours with their texts.
fn picture(folder: &Folder) -> (Vec<String>, Vec<(String, String)>) {
    let between = |text: &str, start, end| {
        text.split_once(start)
            .unwrap()
            .1
            .split(end)
            .next()
            .unwrap()
            .to_owned()
    };
    let encoded = between(&folder.read("site/pages/p.html"), "svg+xml;base64,", '"');
    let svg = base64::engine::general_purpose::STANDARD.decode(encoded.replace("&#x2F;", "/"));
    let svg = String::from_utf8(svg.unwrap()).unwrap();
    let (mut cells, mut legend) = (Vec::new(), Vec::new());
    for square in svg.split("<rect ").skip(1) {
        let colour = between(square, "fill=\"", '"');
        match square.starts_with("x=\"0\"") {
            true => legend.push((
                colour,
                between(square.split_once("<text").unwrap().1, ">", '<'),
            )),
            false => cells.push(colour),
        }
    }
    (cells, legend)
}

#[test]
fn losing_has_one_colour_however_common_it_is_and_however_it_is_worded() {
    // Taking 1 or 2, the multiples of 3 are lost. Taking only 100, all below that are.
    let (cells, legend) = picture(&subtraction("[1, 2]", "print(\"A\" if wins(n) else \"B\")"));
    let (won, lost) = (cells[0].clone(), cells[2].clone());
    assert_ne!(won, lost);
    assert!(cells.chunks(3).all(|three| three == [&*won, &won, &lost]));
    let entry = |colour: &str, text: &str| (colour.to_owned(), format!("first player {text}"));
    assert_eq!(legend, [entry(&lost, "loses: B"), entry(&won, "wins: A")]);

    let (cells, legend) = picture(&subtraction("[100]", "print(0 if wins(n) else 1)"));
    assert_eq!(cells, [vec![&*lost; 99], vec![&*won; 21]].concat());
    assert_eq!(legend, [entry(&lost, "loses: 1"), entry(&won, "wins: 0")]);

    // An answer that tells of many positions gives way to the Grundy values, from a heap of 0.
    let (cells, legend) = picture(&subtraction(
        "[1, 2]",
        "print([wins(i) for i in range(n + 1)])",
    ));
    assert_eq!(cells[..4], [&*lost, &won, &won, &lost]);
    assert_eq!(legend[0], entry(&lost, "loses: Grundy value 0"));
}

#[test]
fn rare_positions_are_listed() {
    let folder = subtraction("range(1, 50)", "print(wins(n))");
    assert_holds(
        &text_of(&folder, "pages/p"),
        &["the first player loses only at n = 50, 100."],
    );
}

#[test]
fn a_picture_of_equal_cells_is_left_out() {
    let folder = Folder::with_problems(&["hitwh-23"]);
    folder.ojgen(&UNCHECKED).exits(0).says("1 unchecked");
    assert!(!text_of(&folder, "pages/hitwh-23").contains("Who wins"));
}
