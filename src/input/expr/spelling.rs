//! An expression as plain Python, with its constants worked out and its names marked. Slips that
//! need no types to be seen are refused on the way.

use std::ops::Range;

use ruff_python_ast::visitor::{Visitor, walk_expr};
use ruff_python_ast::{self as ast, Expr as Ast};

use super::{FormatExpr, FormatNode, Lowering};
use crate::diagnostic::{Diagnostic, Result, Snippet, nearest};
use crate::input::model::Slot;
use crate::input::shape::ShapeKind;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SpellingPiece {
    Text(String),
    /// A name that stands in `depth` unfinished lists.
    Name {
        slot: Slot,
        depth: usize,
    },
    Index {
        depth: usize,
    },
}

impl FormatExpr {
    /// The Python for it, where `name` spells a slot at a depth and `index` a list's index.
    pub fn spell(
        &self,
        name: impl Fn(Slot, usize) -> String,
        index: impl Fn(usize) -> String,
    ) -> String {
        let spell = |piece: &SpellingPiece| match *piece {
            SpellingPiece::Text(ref text) => text.clone(),
            SpellingPiece::Name { slot, depth } => name(slot, depth),
            SpellingPiece::Index { depth } => index(depth),
        };
        self.pieces.iter().map(spell).collect()
    }
}

pub struct Spelling<'a> {
    lowering: &'a Lowering<'a>,
    range: Range<usize>,
    /// What replaces parts of the text.
    edits: Vec<(Range<usize>, SpellingPiece)>,
    /// Positions in the scope.
    pub used: Vec<usize>,
    /// The variables of the enclosing comprehensions and lambdas.
    locals: Vec<String>,
    /// The left parts of chains such as `a ^ b ^ c`.
    chained: Vec<Range<usize>>,
    error: Option<Diagnostic>,
}

impl<'a> Spelling<'a> {
    pub fn of(tree: &Ast, lowering: &'a Lowering<'a>) -> Result<Self> {
        let mut spelling = Self {
            lowering,
            range: lowering.range(tree),
            edits: Vec::new(),
            used: Vec::new(),
            locals: Vec::new(),
            chained: Vec::new(),
            error: None,
        };
        spelling.visit_expr(tree);
        spelling.edits.sort_by_key(|(range, _)| range.start);
        spelling.error.take().map_or(Ok(spelling), Err)
    }

    pub fn pieces(&self) -> Vec<SpellingPiece> {
        let text = |range: Range<usize>| {
            SpellingPiece::Text(self.lowering.source.text()[range].to_owned())
        };
        let (mut pieces, mut at) = (Vec::new(), self.range.start);
        for (range, piece) in &self.edits {
            pieces.extend([text(at..range.start), piece.clone()]);
            at = range.end;
        }
        pieces.push(text(at..self.range.end));
        pieces
    }

    /// The text for the code language, which still knows its places.
    pub fn plain(&self) -> Snippet {
        let source = self.lowering.source;
        let (mut text, mut anchors, mut at) = (String::new(), Vec::new(), self.range.start);
        let mut copy = |text: &mut String, range: Range<usize>| {
            anchors.push((text.len(), source.span(range.clone()).start as usize));
            text.push_str(&source.text()[range]);
        };
        for (range, piece) in &self.edits {
            if let SpellingPiece::Text(constant) = piece {
                copy(&mut text, at..range.start);
                text.push_str(constant);
                at = range.end;
            }
        }
        copy(&mut text, at..self.range.end);
        Snippet::new(source.file().clone(), &text, anchors)
    }

    fn refuse(&mut self, tree: &Ast, message: String, hint: impl Into<String>) {
        let error = self.lowering.error(tree, message).hint(hint);
        self.error.get_or_insert(error);
    }

    fn name(&mut self, tree: &Ast, name: &str) {
        let scope = self.lowering.scope;
        let Some(at) = scope.iter().rposition(|binding| binding.name == name) else {
            let hint = match nearest(name, scope.iter().map(|binding| binding.name.as_str())) {
                Some(known) if name.len() > 1 => format!("did you mean `{known}`?"),
                _ => "bounds, lengths and conditions may use only the names before them".to_owned(),
            };
            return self.refuse(tree, format!("`{name}` has not been read here"), hint);
        };
        let piece = match scope[at].node {
            FormatNode::Name(name) => SpellingPiece::Name {
                slot: name.slot,
                depth: name.depth,
            },
            FormatNode::Index { depth, .. } => SpellingPiece::Index { depth },
            _ => return,
        };
        self.edits.push((self.lowering.range(tree), piece));
        if !self.used.contains(&at) {
            self.used.push(at);
        }
    }

    /// Statements write powers with `^`, so it is exclusive or only where it cannot well be one.
    fn exclusive_or(&mut self, tree: &Ast, binary: &ast::ExprBinOp) {
        let is_chain = |side: &Ast| side.as_bin_op_expr().is_some_and(|it| it.op == binary.op);
        if is_chain(&binary.left) {
            self.chained.push(self.lowering.range(&*binary.left));
            return;
        }
        let (text, range) = (self.lowering.source.text(), self.lowering.range(tree));
        let (before, after) = (
            text[..range.start].trim_end(),
            text[range.end..].trim_start(),
        );
        let [left, right] = [&binary.left, &binary.right].map(|side| self.lowering.range(&**side));
        let is_word = |c: char| c.is_ascii_alphanumeric() || c == '_';
        let is_number = |word: Option<&str>| {
            word.is_some_and(|it| it.starts_with(|c: char| c.is_ascii_digit()))
        };
        let is_enclosed = before.ends_with('(') && after.starts_with(')');
        let is_meant = if is_number(text[left.clone()].rsplit(|c| !is_word(c)).next()) {
            false
        } else if is_number(Some(&text[right.clone()])) {
            let is_call = before.trim_end_matches('(').ends_with(is_word);
            is_enclosed && !is_call && text[left.end..right.start].contains(" ^ ")
        } else {
            is_enclosed
                || ["==", "!="]
                    .iter()
                    .any(|sign| before.ends_with(sign) || after.starts_with(sign))
        };
        if !is_meant && !self.chained.contains(&range) {
            let hint = format!(
                "write `{}` for a power; for exclusive or, write it as in `(x ^ 1)`",
                text[range].replace('^', "**")
            );
            self.refuse(tree, "`^` means exclusive or".to_owned(), hint);
        }
    }

    /// Whether the tree is an integer constant, which is then dealt with.
    fn constant(&mut self, tree: &Ast) -> bool {
        let value_of = |tree| self.lowering.node(tree, None)?.0.constant();
        if let Ast::BinOp(binary) = tree
            && let (Some(a), Some(b)) = (value_of(&binary.left), value_of(&binary.right))
            && let Some((FormatNode::Binary(operator, _), _)) = self.lowering.node(tree, None)
            && let Err(fault) = operator.apply(a, b)
        {
            let hint = "an `int` has 64 bits; read a longer number as `str(1..100, \"0-9\")`";
            self.refuse(tree, format!("this has no value: {fault}"), hint);
        }
        let foldable = matches!(tree, Ast::BinOp(_) | Ast::NumberLiteral(_));
        let Some(value) = self
            .lowering
            .node(tree, None)
            .and_then(|(node, _)| node.constant())
        else {
            return false;
        };
        if foldable {
            let edits = self.edits.len();
            walk_expr(self, tree);
            self.edits.truncate(edits);
            let text = if value < 0 {
                format!("({value})")
            } else {
                value.to_string()
            };
            self.edits
                .push((self.lowering.range(tree), SpellingPiece::Text(text)));
        }
        foldable
    }

    fn call(&mut self, tree: &Ast, call: &ast::ExprCall) {
        match self.lowering.function(&call.func) {
            Some("total") => self.refuse(
                tree,
                "`total` can only be given an upper bound".to_owned(),
                "write it as in `require total(n) <= 2e5`",
            ),
            Some(name) if ShapeKind::named(name).is_some() => self.refuse(
                tree,
                format!("`{name}` must be a condition of its own"),
                format!("write `require {name}(…)`, inside an `if` if it holds only sometimes"),
            ),
            Some(_) if call.func.is_name_expr() => {}
            _ => self.visit_expr(&call.func),
        }
        let keywords = call.arguments.keywords.iter().map(|keyword| &keyword.value);
        for argument in call.arguments.args.iter().chain(keywords) {
            self.visit_expr(argument);
        }
    }

    fn comprehension(&mut self, clauses: &[ast::Comprehension], item: &Ast) {
        let outer = self.locals.len();
        for clause in clauses {
            self.visit_expr(&clause.iter);
            self.bind(&clause.target);
            clause
                .ifs
                .iter()
                .for_each(|condition| self.visit_expr(condition));
        }
        self.visit_expr(item);
        self.locals.truncate(outer);
    }

    fn bind(&mut self, target: &Ast) {
        match target {
            Ast::Name(name) => self.locals.push(name.id.to_string()),
            Ast::Tuple(tuple) => tuple.elts.iter().for_each(|part| self.bind(part)),
            _ => {}
        }
    }
}

/// Names that may be passed to `map` or as a `key`, and those of `math` that are not called.
const FREE_NAMES: [&str; 7] = ["len", "int", "abs", "sum", "ord", "math", "pi"];

impl Visitor<'_> for Spelling<'_> {
    fn visit_expr(&mut self, tree: &Ast) {
        if let Some(binary) = tree
            .as_bin_op_expr()
            .filter(|it| it.op == ast::Operator::BitXor)
        {
            self.exclusive_or(tree, binary);
        }
        match tree {
            _ if self.constant(tree) => {}
            Ast::Name(name) => {
                let is_free = FREE_NAMES.contains(&name.id.as_str())
                    && self.lowering.function(tree).is_some();
                if !is_free && !self.locals.iter().any(|local| name.id == *local) {
                    self.name(tree, &name.id);
                }
            }
            Ast::Call(call) => self.call(tree, call),
            Ast::Generator(each) => self.comprehension(&each.generators, &each.elt),
            Ast::ListComp(each) => self.comprehension(&each.generators, &each.elt),
            Ast::SetComp(each) => self.comprehension(&each.generators, &each.elt),
            Ast::Lambda(lambda) => {
                let outer = self.locals.len();
                let parameters = lambda.parameters.iter().flat_map(|all| all.iter());
                self.locals
                    .extend(parameters.map(|parameter| parameter.name().to_string()));
                self.visit_expr(&lambda.body);
                self.locals.truncate(outer);
            }
            _ => walk_expr(self, tree),
        }
    }
}
