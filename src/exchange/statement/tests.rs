//! Each notation into the next, as text in and text out.

use super::{foreign, formula, html, markdown, tex};

#[track_caller]
fn assert_all(convert: impl Fn(&str) -> String, pairs: &[(&str, &str)]) {
    let wrong = pairs.iter().filter_map(|(from, to)| {
        let got = convert(from);
        (got.trim_end() != *to).then(|| format!("{from}\n--- gave\n{got}\n--- and not\n{to}\n\n"))
    });
    let wrong = String::from_iter(wrong);
    assert!(wrong.is_empty(), "{wrong}");
}

#[test]
fn tex_text_becomes_markdown() {
    assert_all(
        tex::to_markdown,
        &[
            (
                "\\problemname{Sum} % a remark\nAdd \\emph{two}, $a_1 +\n b$ --- ``50\\%''.",
                "Add *two*, $a_1 + b$ — “50%”.",
            ),
            ("a% joined\n  b % c\n\nd", "ab\n\nd"),
            (
                r"\texttt e, \tt{V} and {\tt W--\_} {\bf a {\it b}}",
                "`e`, `V` and `W--_` **a *b***",
            ),
            (
                r"\verb|a  %b`| \texttt{? $i$ \textbackslash n\char`\^\symbol{95}}",
                "`` a  %b` `` `?` $i$ `\\n^_`",
            ),
            (
                r"\href{https://a.org/x%20y#z}{see \emph{it}} \url{https://a.org/~b_c}",
                "[see *it*](https://a.org/x%20y#z) <https://a.org/~b_c>",
            ),
            (
                r#"G\"odel, Erd\H{o}s, \AA ngstr\"{o}m, na\"\i ve"#,
                "Gödel, Erdős, Ångström, naïve",
            ),
            (
                "a\\\\[2pt]\n- b\\\\\n1. c\\\\ \\\\ d",
                "a\\\n\\- b\\\n1\\. c\n\nd",
            ),
            (
                r"one\footnote{or two} \textbf{注意：}正文",
                "one (or two) <b>注意：</b>正文",
            ),
            (
                r"\newcommand{\x}{n}\def\p#1#2{(#1,#2)}\newcommand\q[2][0]{#1+#2}$\le\x$ \p ab \q{1} \q[2]{3}",
                r"$\le n$ (a,b) 0+1 2+3",
            ),
            (r"\iffalse a \ifx b \fi c \else d\fi", "d"),
            (
                r"$a$$b\ $ \[x \mbox{ if $y$}\]",
                "$a{}b\\ {}$\n\n$$x {\\text{ if }{y}}$$",
            ),
            (
                "\\begin{align*}a &= 1 % no\n\\\\ b &= 2\\nonumber\\end{align*}",
                r"$$\begin{aligned}a &= 1 \\ b &= 2\end{aligned}$$",
            ),
        ],
    );
    assert_eq!(
        tex::title(r#"\problemname{R\"ock \& Roll}"#).unwrap(),
        "Röck & Roll"
    );
    assert_eq!(tex::title(r"\problemname{\problemyamlname}"), None);
}

#[test]
fn tex_structure_becomes_markdown() {
    assert_all(
        tex::to_markdown,
        &[
            (
                "\\begin{Input}\n\\begin{enumerate}\\setcounter{enumi}{8}\\item a\\begin{itemize}\\item[x] b\\end{itemize}\\item c\\end{enumerate}\\end{Input}",
                "## Input\n\n9. a\n   - **x** b\n10. c",
            ),
            (
                r"\begin{tabular}{|l|p{2cm}|l|}\hline A & \multicolumn{2}{c}{B} \\ \hline
              \multirow{2}{*}{1} & $|s|$ & a \& b\newline c \\ \cline{2-3} & \texttt{|} & 3 \\ \hline \end{tabular}",
                "| A | B |  |\n|---|---|---|\n| 1 | $\\vert s\\vert$ | a \\& b<br>c |\n| 1 | `\\|` | 3 |",
            ),
            (
                "\\begin{lstlisting}[language=C++]\n  a % b\n\n\n  \\c\n\\end{lstlisting}",
                "```c++\n  a % b\n\n\n  \\c\n```",
            ),
            (
                r"See Figure~\ref{b}.\begin{figure}[h]\caption{A}\end{figure}
              \begin{figure}\centering\includegraphics[width=2cm]{b}\caption{B}\label{b}\end{figure}",
                "See Figure 2.\n\nFigure 1: A\n\n![](b)\n\nFigure 2: B",
            ),
            (
                r"\illustration{.3}{cat.jpg}{By me} Text",
                "![](cat.jpg)\n\n*By me*\n\nText",
            ),
        ],
    );
}

#[test]
fn what_tex_has_beyond_that_stays_and_is_listed() {
    let markdown = tex::to_markdown(
        r"\odd{x} $\odder$ \ref{a} \begin{tikzpicture}\draw;\end{tikzpicture}\def\a{\a\a}",
    );
    assert!(
        markdown.contains(r"\\odd{x}") && markdown.contains(r"\draw;"),
        "{markdown}"
    );
    assert_eq!(
        foreign::losses(&markdown),
        [
            r"the formula $\odder$, which the site shows as its source",
            r"the TeX command \odd",
            "the reference to a",
            "the TeX environment tikzpicture, which is kept as its source",
        ]
    );
}

#[test]
fn html_becomes_markdown() {
    assert_all(
        html::to_markdown,
        &[
            (
                "<p>\n\tIf a &lt; b &amp; <b>c </b>< 2*3, $x_1 &lt; 2$</p><script>alert(1)</script><pre>1 &lt; 2<br/> 3</pre>[md]*ready*[/md]",
                "If a \\< b \\& **c** \\< 2\\*3, $x_1 < 2$\n\n```\n1 < 2\n 3\n```\n\n*ready*",
            ),
            ("$1<a_i$ $1<b \\le 2$<br>c", "$1<a_i$ $1<b \\le 2$\\\nc"),
            ("<p>a vector<int> if a<b", "a vector\\<int> if a\\<b"),
            (
                "a<!-- a > b --><img alt='x > y' SRC='p (1).png'>&le;",
                "a![x > y](p%20\\(1\\).png)≤",
            ),
            (
                "2<sup>2<sup>n</sup></sup> <b>a</b><b>b</b>!<a href='http://a.b'>c</a>",
                "2<sup>2<sup>n</sup></sup> **ab**\\![c](http://a.b)",
            ),
            (
                "$5 and $6, $ n $, $$$m$$$, \\(k\\), 1~2",
                "\\$5 and \\$6, $n$, $m$, $k$, 1\\~2",
            ),
            (
                "<ol start=3><li>a<li>b</li><ul><li>c</ul></ol>",
                "3. a\n4. b\n   - c",
            ),
            (
                "<table><tr><th>n<th>x<tr><td rowspan=2><p>1</p><p>2</p><td>a|b<tr><td>c</table>end",
                "| n | x |\n|---|---|\n| 1<br>2 | a\\|b |\n| 1<br>2 | c |\n\nend",
            ),
            (
                "<table><tr><td>In</td><td><pre>1</pre></td></tr></table>",
                "In\n\n```\n1\n```",
            ),
            (
                "<pre>a<sub>1</sub>\n10<sup>9</sup></pre>",
                "> a<sub>1</sub>\\\n> 10<sup>9</sup>",
            ),
            (
                "<span class=katex><math><mi>n</mi><annotation encoding='application/x-tex'>n^2</annotation></math><span>n2</span></span>",
                "$n^2$",
            ),
            (
                "a<video src=b.mp4></video>",
                "a\n\n<!-- not converted: the HTML element <video> that shows b.mp4 -->",
            ),
        ],
    );
}

#[test]
fn html_in_another_judges_markdown_becomes_markdown() {
    assert_all(
        foreign::adapted,
        &[
            (
                "a <img src='b.png'> <a href='http://c'>*d*</a> <font color=red>e</font> `<img src=f>`",
                "a ![](b.png) [*d*](http://c) e `<img src=f>`",
            ),
            (
                "<table>\n<tr><td>a</td>\n\n    <td>b</td></tr>\n</table>",
                "| a | b |\n|---|---|",
            ),
            (
                "$ n $ and $$$m$$$, `$$$k$$$`, 5 $ or 6 $",
                "$n$ and $m$, `$$$k$$$`, 5 $ or 6 $",
            ),
            (
                "<!-- note -->\n\nvector<int>, 10<sup>9</sup>",
                "<!-- note -->\n\nvector<int>, 10<sup>9</sup>",
            ),
        ],
    );
}

#[test]
fn formulas_are_respelled_and_cut_for_the_site() {
    assert_all(
        formula::for_the_site,
        &[
            (
                r"{n \choose {a \over b}} \over 2",
                r"\frac{{\binom{n }{ {\frac{a }{ b}}}} }{ 2}",
            ),
            (
                "a % note\n\\\\ 5% #",
                r"\begin{gathered}a \\ 5\% \#\end{gathered}",
            ),
        ],
    );
    assert_all(
        |it| formula::parts(it).join("|"),
        &[
            (
                r"1,000 \le f(a, b) + x^+ = {c + d}",
                r"1,000 \le{}| f(a, b) +{}| x^+ ={}| {c + d}",
            ),
            (r"\bf a + b", r"\bf a + b"),
        ],
    );
}

#[test]
fn images_are_relinked_however_they_are_written() {
    assert_all(
        |it| markdown::relinked(it, "a b", "c"),
        &[(
            "![*x*](<a b> 't') ![][r] `![](<a b>)`\n\n[r]: <a b>",
            "![*x*](c \"t\") ![](c) `![](<a b>)`\n\n[r]: <a b>",
        )],
    );
}

#[test]
fn text_stays_text_in_tex_and_html() {
    let markdown =
        "100% of a_b & \\\\input{x} <script> `{{#}}--` $a_1 \\lt 5%$ \\$ [a](javascript:b)";
    let tex = "100\\% of a\\_b \\& \\textbackslash{}input\\{x\\} \\textless{}script\\textgreater{} \
        \\texttt{\\{\\{\\#\\}\\}-{}-} $a_1 < 5\\%$ \\$ a\n";
    assert_eq!(markdown::to_tex(markdown, |_| false), tex);
    let html = "<p>100% of a_b &amp; \\input{x} &lt;script&gt; <code>{{#}}--</code> $a_1 \\lt 5%$ <span>$</span> a</p>\n";
    assert_eq!(markdown::to_html(markdown), html);
}

#[test]
fn a_statement_comes_back_from_tex_and_from_html() {
    let markdown = "## Input\n\nSee [this](https://a.org/b%20c#d), **x *y***, 10<sup>9</sup>, <s>no</s>, `a  b\\|`,\\\n\
        \\$1 or \\$2, a--b \\[c\\] and $|s|$.\n\n$$\\sum a$$\n\n![](p.png)\n\n3. a\n   - b\n4. c\n\n> d\n\n\
        | n | m |\n|---|---|\n| $1$ | a<br>b |\n\n```\n e %\n```\n";
    assert_eq!(
        tex::to_markdown(&markdown::to_tex(markdown, |_| true)),
        markdown
    );
    assert_eq!(html::to_markdown(&markdown::to_html(markdown)), markdown);
}

#[test]
fn any_start_of_a_statement_converts() {
    let text = "é\\begin{é}\\t{é\\é}$é$\\[é\\]\\includegraphics[é]{é}<é><a é><img src=é><pre>é&é\\verbé.é\\\"é\\newcommand\\é[1]{#1#é}\\é{é}\
        \\begin{tabular}{é}é&\\multirow{2}{é}{é}\\\\&é\\end{tabular}<table><td>é<td>\\charé\\vskipé$\\verbéé$$$$é\\begin{verbatim}é";
    for (end, _) in text.char_indices().skip(1) {
        assert!(tex::to_markdown(&text[..end]).starts_with('é'));
        assert!(html::to_markdown(&text[..end]).starts_with('é'));
        assert!(foreign::adapted(&text[..end]).starts_with('é'));
        assert!(markdown::to_tex(&text[..end], |_| true).starts_with('é'));
    }
}

#[test]
fn nesting_and_macros_without_end_are_cut_short_and_listed() {
    for tex in [
        "{".repeat(5000) + "x",
        "\\begin{quote}".repeat(2000) + "x",
        "\\def\\a{x\\a}\\a".to_owned(),
    ] {
        let markdown = tex::to_markdown(&tex);
        assert!(markdown.contains('x') && !foreign::losses(&markdown).is_empty());
    }
    let markdown = html::to_markdown(&("<ul><li>".repeat(5000) + "x"));
    assert!(markdown.contains('x') && !foreign::losses(&markdown).is_empty());
}
