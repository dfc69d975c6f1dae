//! Statements on their way in and out.

use super::{contents, package};
use crate::support::Folder;

const TEX: &str = r"\problemname{Maze}
\input{limits}
Walls are \texttt \# and the exit is \texttt e. See \href{https://example.org/a_b}{the rules}.
\begin{figure}[h]\includegraphics{img/plan}\caption{A maze}\label{plan}\end{figure}
\section*{Scoring}
\begin{tabular}{|l|l|}\hline Group & Bounds \\ \hline 1 & $n \le \most$, as in Figure~\ref{plan} \\ \hline \end{tabular}
\begin{verbatim}
#e %
\end{verbatim}
";

const MARKDOWN: &str = "Walls are `#` and the exit is `e`. See [the rules](https://example.org/a_b).\n\n\
    ![](plan.png)\n\nFigure 1: A maze\n\n## Scoring\n\n\
    | Group | Bounds |\n|---|---|\n| 1 | $n \\le 10^5$, as in Figure 1 |\n\n```\n#e %\n```\n";

fn kattis(tex: &str) -> Folder {
    package(&[
        ("problem.yaml", "name: Maze\n"),
        ("problem_statement/problem.en.tex", tex),
        ("problem_statement/limits.tex", r"\newcommand{\most}{10^5}"),
        ("problem_statement/img/plan.png", "picture"),
        ("data/secret/1.in", "1\n"),
        ("data/secret/1.ans", "1\n"),
    ])
}

#[test]
fn tables_links_code_and_pictures_come_in_and_go_out_in_every_format() {
    let folder = kattis(TEX);
    (folder.ojgen(&["import", "package"]).exits(0)).never_says("statement");
    assert_eq!(folder.read("problems/package/statement.md"), MARKDOWN);
    for (format, out) in [("kattis", "out"), ("hydro", "out.zip"), ("fps", "out.xml")] {
        let export = [
            "export",
            "package",
            "--to",
            format,
            "--out",
            out,
            "--no-check",
        ];
        folder.ojgen(&export).exits(0);
        let again = Folder::new();
        again
            .ojgen(&["import", folder.path(out).to_str().unwrap()])
            .exits(0);
        let files = contents(&again, "problems");
        let file = |name| {
            files
                .iter()
                .find(|(path, _)| path.ends_with(name))
                .unwrap()
                .1
        };
        assert_eq!(file("/statement.md"), MARKDOWN, "{format}");
        assert_eq!(file("/plan.png"), "picture", "{format}");
    }
}

#[test]
fn what_cannot_be_converted_is_listed_and_marked() {
    let folder =
        kattis(r"Roll \dice{3}. \includegraphics{gone} \begin{tikzpicture}\draw;\end{tikzpicture}");
    (folder.ojgen(&["import", "package"]).exits(0))
        .says(r"in the statement, the TeX command \dice")
        .says("in the statement, the TeX environment tikzpicture")
        .says("the image gone, which was not found");
    let statement = folder.read("problems/package/statement.md");
    assert!(
        statement.contains(r"<!-- not converted: the TeX command \dice -->"),
        "{statement}"
    );
}

#[test]
fn a_hydro_statement_in_html_keeps_its_table_and_its_pictures() {
    let html = "<p>Sum $$$n$$$ <img src='file://a%20b.png?type=x'></p>\n\n\
        <table><tr><td>a</td><td><img src='data:image/gif;base64,Z2lm'></td></tr></table>\n";
    let folder = package(&[
        ("problem.yaml", "title: Sum\npid: sum\n"),
        ("problem.md", html),
        ("additional_file/a b.png", "picture"),
        ("testdata/config.yaml", "time: 1s\n"),
        ("testdata/1.in", "1\n"),
        ("testdata/1.out", "1\n"),
    ]);
    folder.ojgen(&["import", "package"]).exits(0);
    assert_eq!(
        folder.read("problems/sum/statement.md").trim_end(),
        "Sum $n$ ![](a-b.png)\n\n| a | ![](image.gif) |\n|---|---|"
    );
    assert_eq!(folder.read("problems/sum/a-b.png"), "picture");
    assert_eq!(folder.read("problems/sum/image.gif"), "gif");
}
