//! Parses a field: its name and its type.

use std::ops::Range;

use super::{Parser, alphabet};
use crate::diagnostic::{Result, nearest};
use crate::input::expr::{FormatExpr, FormatName, FormatNode, NameRef};
use crate::input::limits::{MAX_FIELDS, MAX_PLACES};
use crate::input::model::{Bounds, Field, Item, Kind, Lead};
use crate::lang::Type;

use crate::input::large;

const TYPES: [&str; 5] = ["int", "real", "str", "text", "word"];
const TYPE_HINT: &str = "a field is `lo..hi`, `int`, `real(lo, hi, 3)`, `str(n, \"a-z\")`, \
    `text(0..80, \"a-z \")` or `word(\"add\", \"del\")`";
const RESERVED: &str = "False None True and as assert async await break case class continue def del \
    elif else except finally for from global if import in is lambda nonlocal not or pass raise \
    return try until while with yield";

impl Parser<'_> {
    pub(super) fn field_or_array(&mut self, lead: Lead) -> Result<Item> {
        let start = self.cursor.at();
        let name = self.new_name()?;
        if self.cursor.eat("[") {
            return self.array(&name, start, lead);
        }
        let hint = match self.cursor.rest().starts_with(',') {
            true => "each name has bounds of its own, as in `n: 1..9, m: 1..9`",
            false => "write the name, a colon and the bounds, as in `n: 1..100`",
        };
        self.cursor.expect(":", hint)?;
        self.field(&name, start, lead)
    }

    pub(super) fn new_name(&mut self) -> Result<String> {
        let start = self.cursor.at();
        let name = self.cursor.word().unwrap_or_default();
        if RESERVED.split_whitespace().any(|word| word == name) {
            return Err((self.error(
                &self.cursor.since(start),
                format!("`{name}` is a reserved word"),
            ))
            .hint(format!("choose another name, such as `{name}_`")));
        }
        self.check_unused(name, &self.cursor.since(start))?;
        Ok(name.to_owned())
    }

    fn check_unused(&self, name: &str, range: &Range<usize>) -> Result<()> {
        let Some(earlier) = self.scope.iter().find(|binding| binding.name == name) else {
            return Ok(());
        };
        let error = (self.error(range, format!("`{name}` is already in use")))
            .hint("choose another name; only the branches of one `if` may share one");
        Err(match earlier.node.name() {
            Some(earlier) => error.related(
                self.grammar
                    .place(&self.grammar.fields[earlier.field].range),
                "here",
            ),
            None => error,
        })
    }

    /// The type that follows the colon.
    pub(super) fn field(&mut self, name: &str, start: usize, lead: Lead) -> Result<Item> {
        let (kind, bounds) = self.field_type(lead)?;
        let (range, id) = (self.cursor.since(start), self.grammar.fields.len());
        self.check_unused(name, &range)?;
        if id == MAX_FIELDS {
            return Err((self.error(
                &range,
                format!("the format has more than {MAX_FIELDS} fields"),
            ))
            .hint("read values of one kind as an array, as in `a[300]: 1..9`"));
        }
        let names = &mut self.grammar.names;
        let slot = (names.iter().position(|known| known.0 == name)).unwrap_or_else(|| {
            names.push((name.to_owned(), kind.ty()));
            names.len() - 1
        });
        let depth = self.open_lists.len();
        self.scope.push(FormatName {
            name: name.to_owned(),
            ty: kind.ty(),
            is_large: matches!(kind, Kind::Large(_)),
            node: FormatNode::Name(NameRef {
                slot,
                field: id,
                sole: true,
                ready: id + 1,
                depth,
                rank: 0,
            }),
        });
        let lists = self.open_lists.clone();
        self.grammar.fields.push(Field {
            slot,
            kind,
            bounds,
            lists,
            stop: None,
            range,
        });
        Ok(Item::Field(id))
    }

    fn field_type(&mut self, lead: Lead) -> Result<(Kind, Bounds)> {
        let start = self.cursor.at();
        let mut call = |name| {
            self.cursor
                .eat_word_if(name, |after| after.rest().starts_with('('))
                && self.cursor.eat("(")
        };
        let typed = match TYPES[1..].iter().copied().find(|name| call(name)) {
            Some("real") => self.real()?,
            Some("word") => self.words(start)?,
            Some(name) => self.string(name == "text", lead)?,
            None => return self.int(),
        };
        self.cursor.expect(")", TYPE_HINT)?;
        Ok(typed)
    }

    fn int(&mut self) -> Result<(Kind, Bounds)> {
        let start = self.cursor.at();
        if self.cursor.eat_word_if("int", |after| {
            after.at_line_end() || after.rest().starts_with(',')
        }) {
            let bound = |value: i64| FormatExpr::constant(value.into(), self.cursor.since(start));
            return Ok((
                Kind::Int { bounded: false },
                Bounds {
                    lo: bound(i64::MIN),
                    hi: bound(i64::MAX),
                },
            ));
        }
        let mut ahead = self.cursor;
        let word = ahead.peek_word();
        let written = ahead.expression(TYPE_HINT)?;
        if !ahead.eat("..") {
            let hint =
                match word.and_then(|word| nearest(word, TYPES).filter(|known| *known != word)) {
                    Some(known) => format!("did you mean `{known}`?"),
                    None => TYPE_HINT.to_owned(),
                };
            return Err(self
                .error(&written, "this is neither bounds nor a type")
                .hint(hint));
        }
        let upper = ahead.expression(TYPE_HINT)?;
        if let Some(large) = self.large([written, upper])? {
            self.cursor = ahead;
            return Ok(large);
        }
        Ok((Kind::Int { bounded: true }, self.bounds(TYPE_HINT)?))
    }

    /// The field between two constants, if either passes 64 bits.
    fn large(&self, ends: [Range<usize>; 2]) -> Result<Option<(Kind, Bounds)>> {
        let value =
            |end: &Range<usize>| large::constant(&self.lowering(end.start).parse(end.end).ok()?);
        let (Some(lo), Some(hi)) = (value(&ends[0]), value(&ends[1])) else {
            return Ok(None);
        };
        if i64::try_from(&lo).is_ok() && i64::try_from(&hi).is_ok() {
            return Ok(None);
        } else if lo > hi {
            let error = self.error(
                &(ends[0].start..ends[1].end),
                "no integer is within these bounds",
            );
            return Err(error.hint("put the lower bound first; both ends are included"));
        }
        let [first, last] = ends;
        let bounds = Bounds {
            lo: FormatExpr::constant(large::measure(&lo), first),
            hi: FormatExpr::constant(large::measure(&hi), last),
        };
        Ok(Some((Kind::Large(large::LargeRange { lo, hi }), bounds)))
    }

    fn real(&mut self) -> Result<(Kind, Bounds)> {
        const HINT: &str = "write `real(lo, hi, places)`, as in `real(0, 1000, 3)`";
        let mut number = || match self.expression(HINT)? {
            (expr, Type::Int | Type::Float) => self.cursor.expect(",", HINT).map(|()| expr),
            (expr, ty) => Err(self
                .error(&expr.range, format!("expected a number, found a `{ty}`"))
                .hint(HINT)),
        };
        let bounds = Bounds {
            lo: number()?,
            hi: number()?,
        };
        let written = self.integer(HINT)?;
        match written
            .node
            .constant()
            .and_then(|places| u32::try_from(places).ok())
        {
            Some(places @ 0..=MAX_PLACES) => Ok((Kind::Real { places }, bounds)),
            _ => Err((self.error(
                &written.range,
                format!("the places are a number from 0 to {MAX_PLACES}"),
            ))
            .hint(HINT)),
        }
    }

    fn words(&mut self, start: usize) -> Result<(Kind, Bounds)> {
        const HINT: &str = "list the words in quotes, as in `word(\"add\", \"del\")`";
        let mut words = Vec::new();
        while words.is_empty() || self.cursor.eat(",") {
            self.cursor.skip_line_ends();
            let (word, range) = self.cursor.quoted(HINT)?;
            if word.is_empty() || word.contains([' ', '\t']) || words.contains(&word) {
                return Err(self
                    .error(&range, "each word is one token, and is listed once")
                    .hint(HINT));
            }
            words.push(word);
        }
        let bound = |at: usize| FormatExpr::constant(at as i128, self.cursor.since(start));
        let bounds = Bounds {
            lo: bound(0),
            hi: bound(words.len() - 1),
        };
        Ok((Kind::Word(words), bounds))
    }

    fn string(&mut self, is_text: bool, lead: Lead) -> Result<(Kind, Bounds)> {
        const HINT: &str = "give a length and an alphabet, as in `str(1..100, \"a-z\")`";
        let mut bounds = self.bounds(HINT)?;
        self.cursor.expect(",", HINT)?;
        let (written, range) = self.cursor.quoted(HINT)?;
        let alphabet = alphabet::parse(written)
            .map_err(|(message, hint)| self.error(&range, message).hint(hint))?;
        let least = bounds.lo.node.constant();
        if least.is_some_and(|least| least < 0) {
            return Err(self
                .error(&bounds.lo.range, "a length cannot be negative")
                .hint(HINT));
        }
        if is_text {
            self.grammar.reads_lines = true;
            return Ok((Kind::Text(alphabet, lead), bounds));
        }
        if alphabet.contains(b' ') || alphabet.contains(b'\t') {
            return Err(
                (self.error(&range, "a `str` is one token, so it holds no blank"))
                    .hint("read a line with blanks as `text(…)`"),
            );
        }
        if least == Some(0) {
            return Err((self.error(
                &bounds.lo.range,
                "an empty token cannot be seen in an input",
            ))
            .hint("start the length at 1, or read a line that may be empty as `text(…)`"));
        }
        if !bounds.is_exact() {
            bounds.lo.node = bounds.lo.node.max(FormatNode::Int(1));
        }
        Ok((Kind::Token(alphabet), bounds))
    }
}
