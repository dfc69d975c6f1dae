//! `ojgen site`: the files that it writes, and what a browser makes of them.

mod browser;
mod chromium;
mod contests;
mod games;
mod handout;
mod pages;
mod placeholders;

use crate::support::Folder;

const SUM: &str = r#"
title = "两数之和"
source = { judge = "Club", id = "7", url = "https://example.org/7" }
tags = ["warm up", "sums"]

[input]
format = "a: 0..10**9, b: 0..10**9"

[reference]
code = "print(a + b)"

[solution]
code = "print(b + a)"
"#;

/// Each of its texts would set `window.ran`, if it were taken for markup.
const MARKUP: &str = r#"
title = "</title><script>ran = 1</script> & \"more\""
source = { judge = "<img src=x onerror='ran = 1'>", url = "javascript:ran = 1" }
tags = ["\"><script>ran = 1</script>", "sums-again"]

[input]
format = "n: 1..9"

[solution]
code = 'print("</code></pre><script>ran = 1</script>")'
"#;

const MARKUP_STATEMENT: &str = r"<script>ran = 1</script>

<img src=x onerror='ran = 1'> [a link](javascript:ran=1) $\operatorname{<script>ran=1</script>}$
";

/// An archive of a sound problem `sum`, and `markup`, whose texts are all HTML.
fn archive() -> Folder {
    let folder = Folder::with_spec("sum", SUM);
    folder
        .write("problems/sum/statement.md", "输出 $\\frac{2a + 2b}{2}$。\n")
        .write("golden/sum/sample-1.in", "1 2\n")
        .write("golden/sum/sample-1.out", "3\n")
        .write("problems/markup/problem.toml", MARKUP)
        .write("problems/markup/statement.md", MARKUP_STATEMENT)
        .write("golden/markup/sample-1.in", "1\n")
        .write(
            "golden/markup/sample-1.out",
            "</code></pre><script>ran = 1</script>\n",
        );
    folder
}

const UNCHECKED: [&str; 4] = ["site", "--out", "site", "--no-check"];
