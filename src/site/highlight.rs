//! Colours comments, literals and keywords, so that pages need no script to do it.

use super::html::{Html, escape};
use crate::toolchain::quoted_length;

/// What the lexer must know of a language.
pub struct Syntax {
    extensions: &'static [&'static str],
    line_comment: &'static str,
    /// Separated by blanks, as are the types.
    keywords: &'static str,
    types: &'static str,
    /// Whether `'` opens a string, and not a character or a lifetime.
    single_quoted_strings: bool,
}

pub const CPP: Syntax = Syntax {
    extensions: &["c", "cc", "cpp", "cxx", "h", "hpp", "java"],
    line_comment: "//",
    keywords: "break case catch class const constexpr continue default delete do else enum false \
               for goto if import inline namespace new nullptr operator private public return \
               sizeof static static_cast struct switch template this throw true try typedef \
               typename using volatile while",
    types: "auto bool char double float int long short signed size_t unsigned void",
    single_quoted_strings: false,
};

pub const RUST: Syntax = Syntax {
    extensions: &["rs"],
    line_comment: "//",
    keywords: "as break const continue dyn else enum false fn for if impl in let loop match mod \
               move mut pub ref return self static struct trait true type unsafe use where while",
    types: "bool char f32 f64 i8 i16 i32 i64 i128 isize str u8 u16 u32 u64 u128 usize",
    single_quoted_strings: false,
};

pub const PYTHON: Syntax = Syntax {
    extensions: &["py"],
    line_comment: "#",
    keywords: "False None True and as assert break class continue def del elif else for from \
               global if import in is lambda nonlocal not or pass return while with yield",
    types: "bool dict float int list set str tuple",
    single_quoted_strings: true,
};

pub const INPUT_FORMAT: Syntax = Syntax {
    extensions: &[],
    line_comment: "#",
    keywords: "and cases elif else eof eol if in not or repeat require until",
    types: "int real str text word",
    single_quoted_strings: true,
};

impl Syntax {
    pub fn of_extension(extension: &str) -> Option<&'static Self> {
        [&CPP, &RUST, &PYTHON]
            .into_iter()
            .find(|syntax| syntax.extensions.contains(&extension))
    }

    pub fn highlight(&self, mut code: &str) -> Html {
        let mut html = String::new();
        while let Some(first) = code.chars().next() {
            let (length, class) = self.token(first, code);
            let text = escape(&code[..length]);
            match class {
                Some(class) => html.push_str(&format!("<span class=\"{class}\">{text}</span>")),
                None => html.push_str(&text),
            }
            code = &code[length..];
        }
        Html(html)
    }

    /// The length and the CSS class of the token that `code` starts with.
    fn token(&self, first: char, code: &str) -> (usize, Option<&'static str>) {
        let line_length = || code.find('\n').unwrap_or(code.len());
        match first {
            _ if code.starts_with(self.line_comment) => (line_length(), Some("comment")),
            '/' if self.line_comment == "//" && code.starts_with("/*") => (
                code[2..].find("*/").map_or(code.len(), |end| end + 4),
                Some("comment"),
            ),
            '#' => (line_length(), Some("directive")),
            '\'' if !self.single_quoted_strings && !starts_with_character(code) => (1, None),
            '"' | '\'' => (quoted_length(first, code), Some("string")),
            '0'..='9' => (word_length(code), Some("number")),
            _ if is_word_part(first) => {
                let (word, rest) = code.split_at(word_length(code));
                (word.len(), self.class_of_word(word, rest))
            }
            _ => (first.len_utf8(), None),
        }
    }

    fn class_of_word(&self, word: &str, rest: &str) -> Option<&'static str> {
        let is_among = |words: &str| words.split(' ').any(|known| known == word);
        if is_among(self.keywords) {
            Some("keyword")
        } else if is_among(self.types) {
            Some("type")
        } else {
            (rest.starts_with('(') || rest.starts_with("!(")).then_some("call")
        }
    }
}

fn is_word_part(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

fn word_length(code: &str) -> usize {
    code.find(|c| !is_word_part(c)).unwrap_or(code.len())
}

fn starts_with_character(code: &str) -> bool {
    code.starts_with("'\\") || code.chars().nth(2) == Some('\'')
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each coloured token as `class[text]`.
    fn marked(syntax: &Syntax, code: &str) -> String {
        let html = syntax.highlight(code).0;
        html.replace("<span class=\"", "")
            .replace("\">", "[")
            .replace("</span>", "]")
    }

    #[test]
    fn literals_hide_what_looks_like_code() {
        let expected = r"call[puts](string[&quot;\&quot;// &lt;b&gt;&quot;]); comment[/* if */]";
        assert_eq!(marked(&CPP, r#"puts("\"// <b>"); /* if */"#), expected);
        assert_eq!(
            marked(&PYTHON, "a // 2 # 半"),
            "a // number[2] comment[# 半]"
        );
    }

    #[test]
    fn a_lifetime_opens_no_literal() {
        let expected = r"&amp;'a type[str], string['x'], string['\'']";
        assert_eq!(marked(&RUST, r"&'a str, 'x', '\''"), expected);
    }

    #[test]
    fn unfinished_tokens_lose_no_text() {
        assert_eq!(
            marked(&CPP, "\"a\nint /*/"),
            "string[&quot;a]\ntype[int] comment[/*/]"
        );
        assert_eq!(marked(&CPP, "'\\"), "string['\\]");
    }
}
