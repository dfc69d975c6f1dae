//! HTML as a browser's tokenizer reads it, without comments and declarations; and text made safe for it.

use html5gum::{DefaultEmitter, Token, Tokenizer};

pub enum Markup<'a> {
    /// With its entities read.
    Text(String),
    Open {
        /// In lower case, as are the attributes' names.
        name: String,
        attributes: Vec<(String, String)>,
        written: &'a str,
    },
    Close {
        name: String,
        written: &'a str,
    },
}

pub fn tokenize(html: &str) -> Vec<Markup<'_>> {
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    let written = |span: html5gum::Span| html.get(span.start..span.end).unwrap_or_default();
    let mut tokens = Vec::new();
    // A `<` in a script opens no tag.
    let mut emitter = DefaultEmitter::new_with_span();
    emitter.naively_switch_states(true);
    let (mut read_to, mut ends_in_tag) = (0, false);
    for Ok(token) in Tokenizer::new_with_emitter(html, emitter) {
        match &token {
            Token::Error(error) => ends_in_tag |= error.value == html5gum::Error::EofInTag,
            Token::String(it) | Token::Comment(it) => read_to = it.span.end,
            Token::StartTag(tag) => read_to = tag.span.end,
            Token::EndTag(tag) => read_to = tag.span.end,
            _ => {}
        }
        match (token, tokens.last_mut()) {
            (Token::String(more), Some(Markup::Text(last))) => *last += &text(&more.value),
            (Token::String(first), _) => tokens.push(Markup::Text(text(&first.value))),
            (Token::StartTag(tag), _) => tokens.push(Markup::Open {
                name: text(&tag.name),
                attributes: Vec::from_iter(
                    tag.attributes
                        .iter()
                        .map(|(name, value)| (text(name), text(&value.value))),
                ),
                written: written(tag.span),
            }),
            (Token::EndTag(tag), _) => tokens.push(Markup::Close {
                name: text(&tag.name),
                written: written(tag.span),
            }),
            _ => {}
        }
    }
    // As in `if a<b`, which a browser would cut short.
    let rest = html.get(read_to..).filter(|_| ends_in_tag);
    tokens.extend(rest.map(|rest| Markup::Text(rest.to_owned())));
    tokens
}

pub fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '&' => escaped.push_str("&amp;"),
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '"' => escaped.push_str("&quot;"),
            _ => escaped.push(c),
        }
    }
    escaped
}

/// Whether following a link only opens a page or a mail, and runs nothing.
pub fn is_harmless_link(url: &str) -> bool {
    let head = url.split(['/', '?', '#']).next().unwrap_or_default();
    head.split_once(':').is_none_or(|(scheme, _)| {
        (["http", "https", "mailto"].iter()).any(|known| scheme.eq_ignore_ascii_case(known))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_web_mail_and_relative_links_are_harmless() {
        for url in [
            "https://a.b/c:d",
            "HTTP://a",
            "mailto:a@b",
            "x.html",
            "#a:b",
            "a/b:c",
        ] {
            assert!(is_harmless_link(url), "{url}");
        }
        for url in [
            "javascript:a()",
            " JavaScript:a()",
            "java\tscript:a()",
            "data:text/html,a",
        ] {
            assert!(!is_harmless_link(url), "{url}");
        }
    }
}
