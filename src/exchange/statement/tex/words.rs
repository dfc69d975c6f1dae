//! The commands of LaTeX, Kattis and Polygon that a table can describe.

use super::super::document::Mark;

/// A command that styles its argument.
pub fn mark(command: &str) -> Option<Mark> {
    Some(match command {
        "textbf" => Mark::Bold,
        "emph" | "textit" | "textsl" => Mark::Italic,
        "texttt" | "t" | "path" | "nolinkurl" => Mark::Code,
        "underline" | "uline" => Mark::Underlined,
        "sout" | "st" => Mark::Struck,
        "textsuperscript" => Mark::Raised,
        "textsubscript" => Mark::Lowered,
        _ => return None,
    })
}

/// A command that styles the rest of its group.
pub fn declaration(command: &str) -> Option<Mark> {
    Some(match command {
        "bf" | "bfseries" => Mark::Bold,
        "em" | "it" | "itshape" | "sl" | "slshape" => Mark::Italic,
        "tt" | "ttfamily" => Mark::Code,
        _ => return None,
    })
}

/// A command that stands for a fixed text.
pub fn text(command: &str) -> Option<&'static str> {
    Some(match command {
        "%" => "%",
        "$" => "$",
        "&" => "&",
        "#" => "#",
        "_" | "textunderscore" => "_",
        "{" | "textbraceleft" => "{",
        "}" | "textbraceright" => "}",
        " " | "\n" | "\t" | "," | ";" | ":" | "space" | "enspace" | "thinspace" | "quad"
        | "qquad" | "nobreakspace" | "textvisiblespace" => "\u{a0}",
        "ldots" | "dots" | "textellipsis" => "…",
        "textbackslash" => "\\",
        "textasciitilde" => "~",
        "textasciicircum" => "^",
        "textasciigrave" => "`",
        "textasteriskcentered" => "*",
        "textless" => "<",
        "textgreater" => ">",
        "textbar" => "|",
        "textdollar" => "$",
        "textquotesingle" => "'",
        "textquotedbl" => "\"",
        "lq" | "textquoteleft" => "‘",
        "rq" | "textquoteright" => "’",
        "textquotedblleft" | "grqq" => "“",
        "textquotedblright" => "”",
        "glqq" => "„",
        "guillemotleft" | "guillemetleft" => "«",
        "guillemotright" | "guillemetright" => "»",
        "textendash" => "–",
        "textemdash" => "—",
        "textbullet" => "•",
        "textperiodcentered" => "·",
        "textdegree" | "degree" => "°",
        "texttimes" => "×",
        "textpm" => "±",
        "textminus" => "−",
        "textmu" => "µ",
        "textrightarrow" => "→",
        "texttrademark" => "™",
        "textregistered" => "®",
        "copyright" | "textcopyright" => "©",
        "euro" | "texteuro" | "EUR" => "€",
        "pounds" | "textsterling" => "£",
        "checkmark" => "✓",
        "dag" | "textdagger" => "†",
        "S" => "§",
        "slash" => "/",
        "ss" => "ß",
        "aa" => "å",
        "AA" => "Å",
        "ae" => "æ",
        "AE" => "Æ",
        "oe" => "œ",
        "OE" => "Œ",
        "o" => "ø",
        "O" => "Ø",
        "l" => "ł",
        "L" => "Ł",
        "dh" => "ð",
        "DH" => "Ð",
        "th" => "þ",
        "TH" => "Þ",
        "i" => "ı",
        "TeX" => "TeX",
        "LaTeX" => "LaTeX",
        _ => return None,
    })
}

/// The combining character that a command puts on the next letter.
pub fn accent(command: &str) -> Option<char> {
    Some(match command {
        "`" => '\u{300}',
        "'" => '\u{301}',
        "^" => '\u{302}',
        "~" => '\u{303}',
        "=" => '\u{304}',
        "u" => '\u{306}',
        "." => '\u{307}',
        "\"" => '\u{308}',
        "r" => '\u{30a}',
        "H" => '\u{30b}',
        "v" => '\u{30c}',
        "d" => '\u{323}',
        "c" => '\u{327}',
        "k" => '\u{328}',
        _ => return None,
    })
}

/// Polygon's sections.
pub fn heading(command: &str) -> Option<&str> {
    Some(match command {
        "InputFile" => "Input",
        "OutputFile" => "Output",
        "Interaction" | "Scoring" | "Note" | "Notes" | "Constraints" | "Explanation"
        | "Explanations" | "Specification" | "Subtasks" | "Illustration" => command,
        _ => return None,
    })
}

/// A command for layout alone, or for the place of samples, with the number of arguments that are
/// skipped. Any further argument is text.
pub fn layout(command: &str) -> Option<usize> {
    Some(match command {
        "-" | "/" | "@" | "!" | "noindent" | "indent" | "centering" | "raggedright"
        | "raggedleft" | "smallskip" | "medskip" | "bigskip" | "newpage" | "clearpage"
        | "pagebreak" | "nopagebreak" | "nolinebreak" | "allowbreak" | "nobreak" | "hfill"
        | "hfil" | "vfill" | "null" | "relax" | "protect" | "xspace" | "unskip" | "leavevmode"
        | "ignorespaces" | "strut" | "sloppy" | "begingroup" | "endgroup" | "tiny"
        | "scriptsize" | "footnotesize" | "small" | "normalsize" | "large" | "Large" | "LARGE"
        | "huge" | "Huge" | "rm" | "sf" | "sc" | "rmfamily" | "sffamily" | "scshape"
        | "upshape" | "normalfont" | "selectfont" | "text" | "textrm" | "textsf" | "textsc"
        | "textup" | "textnormal" | "mbox" | "hbox" | "fbox" | "makebox" | "framebox"
        | "centerline" | "makecell" | "shortstack" | "thead" | "num" | "numprint" | "hline"
        | "toprule" | "midrule" | "bottomrule" | "addlinespace" | "endhead" | "endfirsthead"
        | "arraybackslash" | "tightlist" | "FloatBarrier" | "makeatletter" | "makeatother"
        | "Example" | "Examples" | "nextsample" | "remainingsamples" | "problemyamlname" => 0,
        "vspace" | "cline" | "hhline" | "color" | "textcolor" | "colorbox" | "cellcolor"
        | "rowcolor" | "scalebox" | "rotatebox" | "raisebox" | "parbox" | "adjustbox"
        | "phantom" | "hphantom" | "vphantom" | "enlargethispage" | "pagestyle"
        | "thispagestyle" | "captionsetup" | "lstset" | "tikzset" | "usetikzlibrary"
        | "usepackage" | "documentclass" | "graphicspath" | "hyphenation" | "selectlanguage"
        | "foreignlanguage" | "linespread" | "newlength" | "noalign" | "index" => 1,
        "setlength" | "addtolength" | "setcounter" | "resizebox" | "fcolorbox" | "rule"
        | "fontsize" => 2,
        "definecolor" => 3,
        _ => return None,
    })
}

/// An environment that only places its text, with the number of its arguments.
pub fn frame(environment: &str) -> Option<usize> {
    Some(match environment {
        "document" | "center" | "centering" | "flushleft" | "flushright" | "small"
        | "footnotesize" | "scriptsize" | "large" | "samepage" | "sloppypar" | "framed"
        | "mdframed" | "figure" | "table" => 0,
        "minipage" | "subfigure" | "subtable" | "multicols" | "adjustbox" | "spacing" => 1,
        "wrapfigure" | "wraptable" => 2,
        "problem" => 5,
        _ => return None,
    })
}

/// An environment that holds a program for TeX, and no prose.
pub fn is_drawing(environment: &str) -> bool {
    let drawings = [
        "tikzpicture",
        "circuitikz",
        "picture",
        "pspicture",
        "forest",
        "asy",
        "algorithm",
        "algorithmic",
        "tabbing",
    ];
    drawings.contains(&environment)
}
