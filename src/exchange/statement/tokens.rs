//! TeX as tokens, and the arguments and environments that they form.

/// A command with its backslash, a character, a run of blanks, or a command together with the
/// text that it takes literally.
pub type Token<'a> = &'a str;
pub type Tokens<'t, 'a> = &'t [Token<'a>];

/// An optional argument is no longer than this, so that a lone `[` costs little.
const MAX_OPTION_TOKENS: usize = 500;

const LITERAL_ENVIRONMENTS: [&str; 8] = [
    "verbatim",
    "verbatim*",
    "Verbatim",
    "BVerbatim",
    "lstlisting",
    "minted",
    "comment",
    "example",
];

/// Without the comments.
pub fn read(mut tex: &str) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    while !tex.is_empty() {
        if tex.starts_with('%') {
            let rest = &tex[tex.find('\n').unwrap_or(tex.len())..];
            // A comment takes its line end with it, but not a blank line.
            tex = match is_paragraph(&rest[..rest.len() - rest.trim_ascii_start().len()]) {
                true => rest,
                false => rest.trim_ascii_start(),
            };
        } else {
            tokens.push(split_token(&mut tex));
        }
    }
    tokens
}

/// `%` is a character like any other.
pub fn with_comments(mut tex: &str) -> impl Iterator<Item = Token<'_>> {
    std::iter::from_fn(move || (!tex.is_empty()).then(|| split_token(&mut tex)))
}

fn split_token<'a>(tex: &mut &'a str) -> Token<'a> {
    let first = |text: &str| text.chars().next().map_or(0, char::len_utf8);
    let length = match tex.strip_prefix('\\') {
        Some(rest) => match rest.bytes().take_while(u8::is_ascii_alphabetic).count() {
            0 => 1 + first(rest),
            letters => {
                1 + letters + literal_length(&rest[..letters], &rest[letters..]).unwrap_or(0)
            }
        },
        None => first(tex).max(tex.len() - tex.trim_ascii_start().len()),
    };
    let token;
    (token, *tex) = tex.split_at(length);
    token
}

fn literal_length(command: &str, rest: &str) -> Option<usize> {
    match command {
        "begin" => {
            let opens = |name: &&str| {
                rest.strip_prefix('{')
                    .and_then(|it| it.strip_prefix(*name))
                    .is_some_and(|it| it.starts_with('}'))
            };
            let end = format!("\\end{{{}}}", LITERAL_ENVIRONMENTS.into_iter().find(opens)?);
            Some(rest.find(&end).map_or(rest.len(), |at| at + end.len()))
        }
        "verb" | "lstinline" | "url" | "href" => {
            let text = rest.strip_prefix('*').unwrap_or(rest);
            let is_mark = |it: &char| *it == '{' || matches!(command, "verb" | "lstinline");
            let opening = text.chars().next().filter(is_mark)?;
            let closing = if opening == '{' { '}' } else { opening };
            let text = &text[opening.len_utf8()..];
            let after = text[text.find([closing, '\n'])?..].strip_prefix(closing)?;
            // In a macro's definition, `#1` must be found.
            Some(rest.len() - after.len()).filter(|_| command == "verb" || !text.starts_with('#'))
        }
        _ => None,
    }
}

/// A command's name, and the literal text that it took.
pub fn command(token: Token<'_>) -> Option<(&str, &str)> {
    let rest = token.strip_prefix('\\')?;
    Some(
        match rest.bytes().take_while(u8::is_ascii_alphabetic).count() {
            0 => (rest, ""),
            letters => rest.split_at(letters),
        },
    )
}

pub fn is_blank(token: Token) -> bool {
    token.trim_ascii().is_empty()
}

pub fn is_paragraph(token: Token) -> bool {
    is_blank(token) && token.matches('\n').nth(1).is_some()
}

/// The text again.
pub fn joined(tokens: Tokens) -> String {
    let is_letter = |it: char| it.is_ascii_alphabetic();
    let (mut tex, mut follows_name) = (String::new(), false);
    for token in tokens {
        if follows_name && token.starts_with(is_letter) {
            tex.push(' ');
        }
        tex += token;
        follows_name = token.starts_with('\\') && token.ends_with(is_letter);
    }
    tex
}

pub fn eat(rest: &mut Tokens, token: Token) -> bool {
    rest.first() == Some(&token) && rest.split_off_first().is_some()
}

pub fn skip_blanks(rest: &mut Tokens) {
    while rest
        .first()
        .is_some_and(|it| is_blank(it) && !is_paragraph(it))
    {
        rest.split_off_first();
    }
}

/// A group without its braces, or else one token.
pub fn argument<'t, 'a>(rest: &mut Tokens<'t, 'a>) -> Tokens<'t, 'a> {
    skip_blanks(rest);
    if eat(rest, "{") {
        return until(rest, "}");
    }
    rest.split_off(..1).unwrap_or_default()
}

/// An argument that is a name or a number.
pub fn word(rest: &mut Tokens) -> String {
    argument(rest).concat().trim().to_owned()
}

/// What stands in `[…]`, if that comes next.
pub fn option<'t, 'a>(rest: &mut Tokens<'t, 'a>) -> Option<Tokens<'t, 'a>> {
    let mut after = *rest;
    skip_blanks(&mut after);
    let near = after.strip_prefix(&["["])?;
    let length = position(&near[..near.len().min(MAX_OPTION_TOKENS)], &["]"])?;
    *rest = &near[length + 1..];
    Some(&near[..length])
}

/// The tokens up to an `end` outside any group or environment, which is then skipped; or all.
pub fn until<'t, 'a>(rest: &mut Tokens<'t, 'a>, end: Token) -> Tokens<'t, 'a> {
    let (before, after) = rest.split_at(position(rest, &[end]).unwrap_or(rest.len()));
    *rest = after.get(1..).unwrap_or_default();
    before
}

/// The parts between the separators that stand outside any group or environment.
pub fn split<'t, 'a>(mut tokens: Tokens<'t, 'a>, separators: Tokens) -> Vec<Tokens<'t, 'a>> {
    let mut parts = Vec::new();
    while let Some(at) = position(tokens, separators) {
        parts.push(&tokens[..at]);
        tokens = &tokens[at + 1..];
    }
    parts.push(tokens);
    parts
}

fn position(tokens: Tokens, wanted: Tokens) -> Option<usize> {
    let (mut groups, mut environments) = (0_usize, 0_usize);
    tokens.iter().position(|token| {
        let is_found =
            groups == 0 && (environments == 0 || *token == "}") && wanted.contains(token);
        match *token {
            "{" => groups += 1,
            "}" => groups = groups.saturating_sub(1),
            "\\begin" => environments += 1,
            "\\end" => environments = environments.saturating_sub(1),
            _ => {}
        }
        is_found
    })
}
