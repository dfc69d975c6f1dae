//! Formatting by `%` and by `.format`, where the template is written out.

use super::format::FormatSpec;
use super::print::literal_text;
use super::{Arg, Call, Lowerer, Result, Ty, Typed};
use crate::lang::ir::{Block, Piece};

impl<'a> Lowerer<'a> {
    fn template(&self, text: &Typed) -> Result<String> {
        let hint = "write the template itself here, or an f-string";
        literal_text(&text.expr)
            .map_or_else(|| self.refuse("a template must be a literal", hint), Ok)
    }

    fn bad_template<T>(&self, part: &str) -> Result<T> {
        self.refuse(
            format!("cannot fill in `{part}`"),
            "give one value for each field; for more, write an f-string",
        )
    }

    /// Joins texts, each of which is computed by its own statements.
    fn concatenated(&mut self, texts: Vec<(Block, Typed)>) -> Result<Typed> {
        let texts = self.sequence(texts)?.into_iter();
        Ok(self.formatted(texts.map(|it| Piece::Value(it.expr)).collect()))
    }

    pub fn percent_format(&mut self, template: &Typed, values: Typed) -> Result<Typed> {
        let template = self.template(template)?;
        let values = match &values.ty {
            Ty::Tuple(_) => self.fields(values),
            Ty::Row(_) => self.parts(values, template.replace("%%", "").matches('%').count())?,
            Ty::Union(all) if all.iter().any(Ty::is_tuple) => {
                return self.mismatch(&values, "a tuple throughout");
            }
            _ => vec![values],
        };
        let values: Vec<_> = values.into_iter().map(|it| self.reusable(it)).collect();
        let (mut values, mut texts, mut rest) = (values.into_iter(), Vec::new(), template.as_str());
        while let Some((plain, after)) = rest.split_once('%') {
            texts.push((Block::new(), self.string(plain)));
            let end = after.find(|c: char| c.is_ascii_alphabetic() || c == '%');
            let Some((field, later)) = end.map(|at| after.split_at(at + 1)) else {
                return self.bad_template(rest);
            };
            texts.push(match field {
                "%" => (Block::new(), self.string("%")),
                _ if let Some(value) = values.next() => {
                    self.apart(|this| this.percent_field(field, value))?
                }
                _ => return self.bad_template(&format!("%{field}")),
            });
            rest = later;
        }
        if values.next().is_some() {
            return self.bad_template(&template);
        }
        texts.push((Block::new(), self.string(rest)));
        self.concatenated(texts)
    }

    /// `field` is what follows the `%`.
    fn percent_field(&mut self, field: &str, value: Typed) -> Result<Typed> {
        let (options, kind) = field.split_at(field.len() - 1);
        let size = options.trim_start_matches(['-', '+', '0', ' ']);
        let has = |flag| options[..options.len() - size.len()].contains(flag);
        let (value, kind) = match kind {
            "s" => (self.text_of(value)?, "s"),
            "r" => (self.repr(value)?, "s"),
            "c" if value.ty == Ty::Char => (value, "s"),
            "c" => (
                self.as_int(value)
                    .map(|it| self.builtin(crate::lang::ir::Builtin::Chr, [it], Ty::Char))?,
                "s",
            ),
            "d" | "i" => (self.whole(value, None)?, "d"),
            "f" | "e" | "g" | "E" | "G" | "x" | "X" | "o" => (value, kind),
            _ => return self.bad_template(&format!("%{field}")),
        };
        let is_number = kind != "s";
        let align = if has('-') {
            "<"
        } else if has('0') && is_number {
            ""
        } else {
            ">"
        };
        let sign = ["+", " "]
            .into_iter()
            .find(|it| is_number && has(it.as_bytes()[0].into()))
            .unwrap_or_default();
        let zero = if align.is_empty() { "0" } else { "" };
        self.with_spec(value, &format!("{align}{sign}{zero}{size}{kind}"), None)
    }

    pub fn brace_format(&mut self, template: &Typed, call: &Call<'a>) -> Result<Typed> {
        let (template, mut call) = (self.template(template)?, call.clone());
        let fields = template.replace("{{", "").matches('{').count();
        self.spread(&mut call, |call| {
            (fields + 1).checked_sub(call.args.len()).filter(|_| {
                template.matches("{}").count() + template.matches("{:").count() == fields
            })
        })?;
        let named = call.keywords.iter().map(|it| Arg::Ast(it.1));
        let values = self.evaluate(
            None,
            &call.args.iter().cloned().chain(named).collect::<Vec<_>>(),
        )?;
        let values: Vec<_> = values.into_iter().map(|it| self.reusable(it)).collect();
        let (mut texts, mut rest, mut next) = (Vec::new(), template.as_str(), 0..);
        while let Some(at) = rest.find(['{', '}']) {
            let (brace, after) = (&rest[at..=at], &rest[at + 1..]);
            texts.push((Block::new(), self.string(&rest[..at])));
            if let Some(later) = after.strip_prefix(brace) {
                texts.push((Block::new(), self.string(brace)));
                rest = later;
                continue;
            }
            let Some((field, later)) = after
                .split_once('}')
                .filter(|it| brace == "{" && !it.0.contains('{'))
            else {
                return self.bad_template(&rest[at..]);
            };
            let (name, spec) = field.split_once(':').unwrap_or((field, ""));
            let (name, conversion) = name.split_once('!').unwrap_or((name, ""));
            let position = if name.is_empty() {
                next.next()
            } else {
                name.parse().ok()
            };
            let keyword = call
                .keywords
                .iter()
                .position(|it| it.0 == name)
                .map(|at| call.args.len() + at);
            let Some(value) = position
                .filter(|&at| at < call.args.len())
                .or(keyword)
                .map(|at| values[at].clone())
            else {
                return self.bad_template(&format!("{{{field}}}"));
            };
            texts.push(self.apart(|this| {
                this.converted(value, conversion)
                    .and_then(|it| this.with_spec(it, spec, None))
            })?);
            rest = later;
        }
        texts.push((Block::new(), self.string(rest)));
        self.concatenated(texts)
    }

    /// `format(value, spec)`.
    pub fn format_call(&mut self, value: Typed, spec: Option<&Typed>) -> Result<Typed> {
        let spec = spec.map_or(Ok(String::new()), |it| self.template(it))?;
        self.with_spec(value, &spec, None)
    }

    /// What follows a `!`.
    pub fn converted(&mut self, value: Typed, conversion: &str) -> Result<Typed> {
        match conversion {
            "" => Ok(value),
            "s" => self.text_of(value),
            "r" => self.repr(value),
            _ => self.bad_template(&format!("!{conversion}")),
        }
    }

    /// `computed` is the width or the precision that stands in the spec as an expression.
    pub fn with_spec(
        &mut self,
        value: Typed,
        spec: &str,
        computed: Option<Typed>,
    ) -> Result<Typed> {
        if spec.is_empty() {
            return self.text_of(value);
        }
        let spec = FormatSpec::parse(spec).map_or_else(|| self.bad_spec(&value), Ok)?;
        let computed = computed.map(|it| self.reusable(it));
        self.cases(value, &mut |this, value| {
            this.by_spec(value, &spec, computed.clone())
        })
    }
}
