//! Formulas: where they stand in running text, and how LaTeX's spelling differs from that of web pages.

use std::ops::Range;

use pulldown_latex::{Parser, Storage};

use super::tokens::{self, Token};

/// A closing mark is looked for no further than this.
const MAX_FORMULA_BYTES: usize = 16 << 10;
const MAX_OPEN_BRACES: i32 = 32;

/// Codeforces triples its dollars.
const MARKS: [(&str, &str, bool); 6] = [
    ("$$$$$$", "$$$$$$", true),
    ("$$$", "$$$", false),
    ("$$", "$$", true),
    ("$", "$", false),
    ("\\(", "\\)", false),
    ("\\[", "\\]", true),
];

/// What KaTeX and MathJax know, and LaTeX calls otherwise.
const WEB_COMMANDS: [(Token, Token); 18] = [
    // Escaped for a Markdown that reads inside formulas.
    ("\\[", "["),
    ("\\]", "]"),
    ("\\lt", "<"),
    ("\\gt", ">"),
    ("\\infin", "\\infty"),
    ("\\isin", "\\in"),
    ("\\empty", "\\emptyset"),
    ("\\rarr", "\\rightarrow"),
    ("\\larr", "\\leftarrow"),
    ("\\lang", "\\langle"),
    ("\\rang", "\\rangle"),
    ("\\bold", "\\mathbf"),
    ("\\bm", "\\boldsymbol"),
    ("\\N", "\\mathbb{N}"),
    ("\\Z", "\\mathbb{Z}"),
    ("\\R", "\\mathbb{R}"),
    ("\\coloneqq", ":="),
    ("\\space", "\\ "),
];

/// What LaTeX knows, and the site's typesetter does not.
const SITE_COMMANDS: [(Token, Token); 7] = [
    ("\\mod", "\\ \\bmod"),
    ("\\mbox", "\\text"),
    ("\\hbox", "\\text"),
    ("\\boxed", ""),
    ("\\nonumber", ""),
    ("\\notag", ""),
    ("\\tag", "\\qquad\\text"),
];

pub struct Found<'a> {
    /// With its marks.
    pub range: Range<usize>,
    pub opening: &'static str,
    pub tex: &'a str,
    pub is_displayed: bool,
}

/// The formulas in a text, as a judge's page would find them.
pub fn find(text: &str) -> Vec<Found<'_>> {
    let (mut found, mut at) = (Vec::new(), 0);
    while let Some(start) = text[at..].find(['$', '\\']).map(|skipped| at + skipped) {
        let formula = MARKS.iter().find_map(|&(opening, closing, is_displayed)| {
            let rest = text[start..].strip_prefix(opening)?;
            let (tex, after) = rest.split_at(length(rest, opening, closing)?);
            let is_prose = opening == "$" && is_between_prices(tex, &after[1..]);
            (!is_prose && !tex.trim().is_empty()).then(|| Found {
                range: start..start + opening.len() + tex.len() + closing.len(),
                opening,
                tex,
                is_displayed,
            })
        });
        let is_escape = text[start..].starts_with("\\$") || text[start..].starts_with("\\\\");
        at = (formula.as_ref()).map_or(start + 1 + usize::from(is_escape), |it| it.range.end);
        found.extend(formula);
    }
    found
}

fn length(rest: &str, opening: &str, closing: &str) -> Option<usize> {
    let (bytes, mut at, mut depth) = (rest.as_bytes(), 0, 0);
    while at < bytes.len().min(MAX_FORMULA_BYTES) && (0..MAX_OPEN_BRACES).contains(&depth) {
        match &bytes[at..] {
            here if depth == 0 && here.starts_with(closing.as_bytes()) => return Some(at),
            here if depth == 0 && here.starts_with(opening.as_bytes()) => break,
            [b'$', ..] if depth == 0 => break,
            [b'\n', b'\n', ..] => break,
            [b'\\', ..] => at += 1,
            [b'{', ..] => depth += 1,
            [b'}', ..] => depth -= 1,
            _ => {}
        }
        at += 1;
    }
    None
}

/// As in `$5 and $6`. With no blank inside its dollars, it is a formula to Markdown too.
fn is_between_prices(tex: &str, after: &str) -> bool {
    let is_word = |word: &str| {
        let word = word.trim_end_matches(['.', ',']);
        word.len() > 1 && word.chars().all(char::is_alphabetic)
    };
    let has_words = || !tex.contains(['\\', '^', '_']) && tex.split_whitespace().any(is_word);
    let is_amount = |text: &str| text.starts_with(|it: char| it.is_ascii_digit());
    let ends_clause = tex.trim_end().ends_with([',', '.', ';']);
    tex.trim() != tex && (is_amount(after) || is_amount(tex) && ends_clause || has_words())
}

/// With no comment, no line end, and no blank at its ends, which would undo its dollars in Markdown.
pub fn on_one_line(tex: &str) -> String {
    let (mut bare, mut is_comment) = (String::new(), false);
    for token in tokens::with_comments(tex) {
        match token {
            // No comment is meant by `50%`.
            "%" if !is_comment && bare.ends_with(|it: char| it.is_ascii_digit()) => bare += "\\%",
            "%" => is_comment = true,
            _ if is_comment && !token.contains('\n') => {}
            _ => (bare, is_comment) = (bare + token, false),
        }
    }
    let line = Vec::from_iter(bare.split_whitespace()).join(" ");
    // That was `\ `, a space.
    match (line.len() - line.trim_end_matches('\\').len()) % 2 {
        0 => line,
        _ => line + " {}",
    }
}

/// Whether the site can typeset it.
pub fn is_understood(tex: &str) -> bool {
    let parses = || Parser::new(&for_the_site(tex), &Storage::new()).all(|event| event.is_ok());
    tex.len() <= MAX_FORMULA_BYTES && std::panic::catch_unwind(parses).unwrap_or(false)
}

/// As it can stand between `$` and `$`, or `\[` and `\]`, in LaTeX.
pub fn for_latex(tex: &str) -> String {
    let mut tex = on_one_line(tex);
    for (alone, inner) in [
        ("align", "aligned"),
        ("gather", "gathered"),
        ("equation", "gathered"),
        ("split", "aligned"),
    ] {
        for (mark, star) in [("begin", ""), ("begin", "*"), ("end", ""), ("end", "*")] {
            tex = tex.replace(
                &format!("\\{mark}{{{alone}{star}}}"),
                &format!("\\{mark}{{{inner}}}"),
            );
        }
    }
    respelled(&tex, &WEB_COMMANDS)
}

pub fn for_the_site(tex: &str) -> String {
    let tex = respelled(&respelled(&on_one_line(tex), &WEB_COMMANDS), &SITE_COMMANDS);
    let tokens = with_prefix_fractions(tokens::with_comments(&tex));
    match tokens::split(&tokens, &["\\\\"]).len() {
        1 => tokens::joined(&tokens),
        _ => format!(
            "\\begin{{gathered}}{}\\end{{gathered}}",
            tokens::joined(&tokens)
        ),
    }
}

/// `{a \over b}` as `{\frac{a}{b}}`, and likewise `\choose`.
fn with_prefix_fractions<'a>(tokens: impl Iterator<Item = Token<'a>>) -> Vec<Token<'a>> {
    // For each open group, where its content starts, and whether that has become a fraction.
    let (mut output, mut groups) = (Vec::new(), vec![(0, false)]);
    for token in tokens {
        match (token, groups.last_mut()) {
            ("\\over" | "\\choose", Some((start, is_fraction @ false))) => {
                let command = if token == "\\over" {
                    "\\frac"
                } else {
                    "\\binom"
                };
                output.splice(*start..*start, [command, "{"]);
                output.extend(["}", "{"]);
                *is_fraction = true;
                continue;
            }
            ("{", _) => groups.push((output.len() + 1, false)),
            ("}", _) => output.extend(groups.pop().and_then(|group| group.1.then_some("}"))),
            _ => {}
        }
        output.push(token);
    }
    output.extend(groups.pop().and_then(|group| group.1.then_some("}")));
    output
}

/// The formula cut after its outermost relations, signs and commas, where TeX may break a line.
pub fn parts(tex: &str) -> Vec<String> {
    const BREAKS: [Token; 15] = [
        "=", "<", ">", "+", ",", "≤", "≥", "\\le", "\\leq", "\\ge", "\\geq", "\\lt", "\\ne",
        "\\neq", "\\to",
    ];
    // These reach to the formula's end.
    const SWITCHES: [Token; 12] = [
        "\\bf",
        "\\it",
        "\\rm",
        "\\sf",
        "\\tt",
        "\\cal",
        "\\color",
        "\\displaystyle",
        "\\scriptstyle",
        "\\over",
        "\\choose",
        "\\def",
    ];
    let tex = on_one_line(tex);
    let tokens = Vec::from_iter(tokens::with_comments(&tex));
    let (mut parts, mut start, mut depth) = (Vec::new(), 0, 0);
    for (at, token) in tokens.iter().enumerate() {
        match *token {
            "{" | "\\left" | "\\begin" | "(" | "[" => depth += 1,
            "}" | "\\right" | "\\end" | ")" | "]" => depth -= 1,
            _ if depth <= 0 && SWITCHES.contains(token) => return vec![tex.clone()],
            _ => {}
        }
        let is_script = |at: Option<usize>| {
            at.and_then(|at| tokens.get(at))
                .is_some_and(|it| "^_".contains(it))
        };
        let is_in_number = *token == ","
            && at > 0
            && [at - 1, at + 1]
                .iter()
                .all(|&at| tokens.get(at).is_some_and(|it| it.parse::<u8>().is_ok()));
        if depth == 0
            && at > start
            && BREAKS.contains(token)
            && !is_in_number
            && !is_script(at.checked_sub(1))
            && !is_script(Some(at + 1))
        {
            // The empty group keeps the space after the sign.
            parts.push(tokens::joined(&tokens[start..=at]) + "{}");
            start = at + 1;
        }
    }
    parts.push(tokens::joined(&tokens[start..]));
    parts
}

fn respelled(tex: &str, commands: &[(Token, Token)]) -> String {
    // Otherwise `#` is a parameter, or begins a colour.
    let has_plain_hash = !["color", "\\def", "command"]
        .iter()
        .any(|it| tex.contains(it));
    let spelled = tokens::with_comments(tex).map(|token| {
        match commands.iter().find(|(old, _)| *old == token) {
            Some((_, new)) => new,
            None if token == "#" && has_plain_hash => "\\#",
            None => token,
        }
    });
    tokens::joined(&Vec::from_iter(spelled))
}
