//! Lines of Python, with their indentation.

#[derive(Default)]
pub struct CodeWriter {
    pub text: String,
    depth: usize,
}

impl CodeWriter {
    pub fn line(&mut self, line: impl AsRef<str>) {
        self.text
            .extend([&"    ".repeat(self.depth), line.as_ref(), "\n"]);
    }

    /// Begins a block under `header`, to which the colon is added.
    pub fn open(&mut self, header: impl AsRef<str>) {
        self.line(format!("{}:", header.as_ref()));
        self.depth += 1;
    }

    /// Begins the `if`, an `elif` or the `else` of a branch.
    pub fn open_arm(&mut self, position: usize, condition: Option<String>) {
        self.open(match (position, condition) {
            (0, Some(condition)) => format!("if {condition}"),
            (_, Some(condition)) => format!("elif {condition}"),
            (_, None) => "else".to_owned(),
        });
    }

    pub fn close(&mut self) {
        if self.text.ends_with(":\n") {
            self.line("pass");
        }
        self.depth -= 1;
    }

    /// `if condition:` and one statement.
    pub fn guarded(&mut self, condition: &str, statement: &str) {
        self.open(format!("if {condition}"));
        self.line(statement);
        self.close();
    }
}

/// Text of a format, which is printable ASCII or tabs, as a Python literal.
pub fn literal(text: &str) -> String {
    format!("{text:?}")
}

/// An expression, in brackets unless it is a name, a number or one call or item.
pub fn operand(expression: &str) -> String {
    match expression
        .chars()
        .all(|c| c.is_ascii_alphanumeric() || "_[]".contains(c))
    {
        true => expression.to_owned(),
        false => format!("({expression})"),
    }
}
