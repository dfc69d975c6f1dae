//! f-strings.

use ruff_python_ast::{self as ast, ConversionFlag, InterpolatedStringElement as Element};

use super::order::Staged;
use super::{Lowerer, Result, Ty, Typed};
use crate::lang::ir::{BinaryOp, Block, ExprKind, Piece};

/// Stands in a spec's text for a width given by an expression.
const COMPUTED: char = '\0';
const MAX_WIDTH: i64 = 1 << 20;

/// `[[fill]align][+][0][width][,][.precision][kind]`
#[derive(Default)]
struct FormatSpec {
    fill: Option<char>,
    align: Option<char>,
    plus: bool,
    zero: bool,
    width: Option<PadWidth>,
    grouped: bool,
    precision: Option<u8>,
    kind: Option<char>,
}

enum PadWidth {
    Fixed(i64),
    Computed,
}

impl FormatSpec {
    fn parse(text: &str) -> Option<Self> {
        let mut spec = Self::default();
        let is_align = |c: &char| "<>^".contains(*c);
        let mut rest = text.chars().peekable();
        if text.chars().nth(1).is_some_and(|second| is_align(&second)) {
            spec.fill = Some(rest.next_if(|it| it.is_ascii() && *it != COMPUTED)?);
        }
        spec.align = rest.next_if(is_align);
        spec.plus = rest.next_if_eq(&'+').is_some();
        spec.zero = rest.next_if_eq(&'0').is_some();
        let digits = |rest: &mut std::iter::Peekable<std::str::Chars>| -> String {
            std::iter::from_fn(|| rest.next_if(char::is_ascii_digit)).collect()
        };
        spec.width = match (rest.next_if_eq(&COMPUTED), digits(&mut rest).as_str()) {
            (None, "") => None,
            (Some(_), "") => Some(PadWidth::Computed),
            (None, width) => Some(PadWidth::Fixed(
                width.parse().ok().filter(|&width| width <= MAX_WIDTH)?,
            )),
            (Some(_), _) => return None,
        };
        spec.grouped = rest.next_if_eq(&',').is_some();
        if rest.next_if_eq(&'.').is_some() {
            spec.precision = Some(digits(&mut rest).parse().ok()?);
        }
        spec.kind = rest.next();
        (rest.next().is_none() && !(spec.grouped && spec.zero)).then_some(spec)
    }
}

impl<'a> Lowerer<'a> {
    /// Only text that is `printed` at once may hold more than ASCII.
    pub fn f_string(&mut self, text: &'a ast::ExprFString, printed: bool) -> Result<Typed> {
        let mut operands = Vec::new();
        let literal = |this: &Self, text: &str| -> Result<Staged> {
            let text = if printed { text } else { this.ascii(text)? };
            let text = this.node(ExprKind::Str(text.to_owned()), Ty::Str);
            Ok((Block::new(), text))
        };
        for part in &text.value {
            match part {
                ast::FStringPart::Literal(plain) => operands.push(literal(self, plain)?),
                ast::FStringPart::FString(parts) => {
                    for element in &parts.elements {
                        operands.push(match element {
                            Element::Literal(plain) => literal(self, &plain.value)?,
                            Element::Interpolation(field) => self.apart(|this| {
                                this.within(field, |this| this.interpolated(field, printed))
                            })?,
                        });
                    }
                }
            }
        }
        let texts = self.sequence(operands)?.into_iter();
        Ok(self.formatted(texts.map(|it| Piece::Value(it.expr)).collect()))
    }

    fn interpolated(
        &mut self,
        field: &'a ast::InterpolatedElement,
        printed: bool,
    ) -> Result<Typed> {
        if field.debug_text.is_some() || field.conversion != ConversionFlag::None {
            let hint = "write the name out, and use `str` or `repr`";
            return self.refuse("`=` and `!` are not supported in an f-string", hint);
        }
        let spec = field.format_spec.as_ref();
        let Some(spec) = spec.filter(|spec| !spec.elements.is_empty()) else {
            return self.shown(&field.expression, printed);
        };
        let mut value = self.value(&field.expression)?;
        let (mut text, mut width) = (String::new(), None);
        for element in &spec.elements {
            match element {
                Element::Literal(plain) => text.push_str(&plain.value),
                Element::Interpolation(inner) => {
                    let (first, second) = self.then(value, |this| this.value(&inner.expression))?;
                    (value, width) = (first, Some(second));
                    text.push(COMPUTED);
                }
            }
        }
        let spec = FormatSpec::parse(&text).map_or_else(|| self.bad_spec(&value), Ok)?;
        let is_number = value.ty.is_numeric();
        let mut text = self.unpadded(value, &spec)?;
        if spec.plus {
            text = self.library("with_sign", vec![text])?;
        }
        if let Some(PadWidth::Fixed(fixed)) = spec.width {
            width = Some(self.int(fixed));
        }
        width.map_or(Ok(text.clone()), |it| {
            self.padded(text, it, &spec, is_number)
        })
    }

    fn bad_spec<T>(&self, value: &Typed) -> Result<T> {
        let hint = "there are widths and padding (`>5`, `05`), `+`, `b`, `o`, `x`, `.6f` with a literal precision, and `,` for `d` and `f` without zero padding";
        self.refuse(
            format!("this format is not supported for {}", value.ty),
            hint,
        )
    }

    fn unpadded(&mut self, value: Typed, spec: &FormatSpec) -> Result<Typed> {
        let is_whole = value.ty.is_integer() && spec.precision.is_none();
        let is_plain = spec.precision.is_none() && !spec.plus && !spec.grouped;
        let digits = spec.precision.unwrap_or(6);
        let text = match spec.kind {
            None | Some('s') if value.ty.is_text() && is_plain => value,
            None | Some('d') if is_whole => self.text_of(self.as_int(value)?)?,
            Some('f') if value.ty.is_numeric() => {
                self.formatted(vec![Piece::Fixed(self.as_float(value)?.expr, digits)])
            }
            _ if spec.grouped => return self.bad_spec(&value),
            Some('%') if value.ty.is_numeric() => {
                let (real, sign) = (self.as_float(value)?, Piece::Text("%".to_owned()));
                let percent = self.binary(BinaryOp::Mul, real, self.float(100.0), Ty::Float);
                self.formatted(vec![Piece::Fixed(percent.expr, digits), sign])
            }
            Some('b') if is_whole => self.library("in_base", vec![value, self.int(2)])?,
            Some('o') if is_whole => self.library("in_base", vec![value, self.int(8)])?,
            Some('x' | 'X') if is_whole => self.library("in_base", vec![value, self.int(16)])?,
            _ => return self.bad_spec(&value),
        };
        match spec.kind {
            Some('X') => self.library("upper", vec![text]),
            _ if spec.grouped => self.library("with_commas", vec![text]),
            _ => Ok(text),
        }
    }

    fn padded(
        &mut self,
        text: Typed,
        width: Typed,
        spec: &FormatSpec,
        is_number: bool,
    ) -> Result<Typed> {
        let function = match spec.align {
            None if spec.zero && is_number => return self.library("zero_fill", vec![text, width]),
            Some('^') => "pad_both",
            Some('>') => "pad_left",
            None if is_number => "pad_left",
            _ => "pad_right",
        };
        let fill = spec.fill.unwrap_or(if spec.zero { '0' } else { ' ' });
        self.library(function, vec![text, width, self.string(&fill.to_string())])
    }
}
