//! f-strings.

use ruff_python_ast::{self as ast, ConversionFlag, InterpolatedStringElement as Element};

use super::order::Staged;
use super::{Lowerer, Result, Ty, Typed};
use crate::lang::ir::{BinaryOp, Block, ExprKind, Piece};

/// Stands in a spec's text for a width given by an expression.
const COMPUTED: char = '\0';
const MAX_WIDTH: i64 = 1 << 20;

/// `[[fill]align][sign][0][width][,][.precision][kind]`
#[derive(Default)]
pub struct FormatSpec {
    /// The precision is given by an expression.
    computes_precision: bool,
    fill: Option<char>,
    align: Option<char>,
    sign: Option<char>,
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
    pub fn parse(text: &str) -> Option<Self> {
        let mut spec = Self::default();
        let is_align = |c: &char| "<>^".contains(*c);
        let mut rest = text.chars().peekable();
        if text.chars().nth(1).is_some_and(|second| is_align(&second)) {
            spec.fill = Some(rest.next_if(|it| *it != COMPUTED)?);
        }
        spec.align = rest.next_if(is_align);
        spec.sign = rest.next_if(|it| "+ ".contains(*it));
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
            spec.computes_precision = rest.next_if_eq(&COMPUTED).is_some();
            spec.precision = Some(if spec.computes_precision {
                0
            } else {
                digits(&mut rest).parse().ok()?
            });
        }
        spec.kind = rest.next();
        (rest.next().is_none()
            && text.matches(COMPUTED).count() < 2
            && !(spec.grouped && spec.zero))
            .then_some(spec)
    }
}

impl<'a> Lowerer<'a> {
    /// Text that is `printed` at once is only bytes, whatever it holds.
    pub fn f_string(&mut self, text: &'a ast::ExprFString, printed: bool) -> Result<Typed> {
        let mut operands = Vec::new();
        let literal = |this: &mut Self, text: &str| -> Result<Staged> {
            this.learnt.has_wide_text |= !printed && !text.is_ascii();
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
        let Some(label) = &field.debug_text else {
            return self.field_text(field, field.conversion, printed);
        };
        let is_bare = field.format_spec.is_none() && field.conversion == ConversionFlag::None;
        let text = self.field_text(
            field,
            if is_bare {
                ConversionFlag::Repr
            } else {
                field.conversion
            },
            printed,
        )?;
        let label = self.text(label.as_str());
        Ok(self.formatted(vec![Piece::Value(label.expr), Piece::Value(text.expr)]))
    }

    fn field_text(
        &mut self,
        field: &'a ast::InterpolatedElement,
        conversion: ConversionFlag,
        printed: bool,
    ) -> Result<Typed> {
        let spec = field
            .format_spec
            .as_ref()
            .filter(|spec| !spec.elements.is_empty());
        if spec.is_none() && conversion == ConversionFlag::None {
            return self.shown(&field.expression, printed);
        }
        let conversion = conversion.to_char().map(String::from).unwrap_or_default();
        let mut value = self
            .value(&field.expression)
            .and_then(|it| self.converted(it, &conversion))?;
        let (mut text, mut width) = (String::new(), None);
        for element in spec.iter().flat_map(|it| &it.elements) {
            match element {
                Element::Literal(plain) => text.push_str(&plain.value),
                Element::Interpolation(inner) => {
                    let (first, second) = self.then(value, |this| this.value(&inner.expression))?;
                    (value, width) = (first, Some(second));
                    text.push(COMPUTED);
                }
            }
        }
        self.with_spec(value, &text, width)
    }

    /// Of a value that is no union.
    pub fn by_spec(
        &mut self,
        value: Typed,
        spec: &FormatSpec,
        computed: Option<Typed>,
    ) -> Result<Typed> {
        let is_number = value.ty.is_numeric();
        let precision = match spec.computes_precision {
            true => computed.clone(),
            false => spec.precision.map(|it| self.int(it.into())),
        };
        let mut text = match (&value.ty, spec.kind) {
            (Ty::Number, None) if precision.is_none() => {
                self.walk.shows_number = true;
                self.by_number(vec![value], |this, mut one| {
                    this.unpadded(one.remove(0), spec, None)
                })?
            }
            _ => self.unpadded(value, spec, precision)?,
        };
        if let Some(sign) = spec.sign {
            text = self.library("with_sign", vec![text, self.string(&sign.to_string())])?;
        }
        match (&spec.width, computed) {
            (Some(PadWidth::Fixed(width)), _) => {
                self.padded(text, self.int(*width), spec, is_number)
            }
            (Some(PadWidth::Computed), Some(width)) => self.padded(text, width, spec, is_number),
            _ => Ok(text),
        }
    }

    pub fn bad_spec<T>(&self, value: &Typed) -> Result<T> {
        let hint = "there are widths and padding (`>5`, `05`), a sign, `b`, `o`, `x`, `.6f`, `e`, `g`, `%`, and `,` without zero padding";
        self.refuse(
            format!("this format is not supported for {}", value.ty),
            hint,
        )
    }

    fn unpadded(
        &mut self,
        value: Typed,
        spec: &FormatSpec,
        precision: Option<Typed>,
    ) -> Result<Typed> {
        let is_whole = (value.ty.is_integer() || value.ty == Ty::Number) && precision.is_none();
        let is_plain = spec.sign.is_none() && !spec.grouped;
        let digits = precision.clone().unwrap_or_else(|| self.int(6));
        let text = match spec.kind {
            None | Some('s') if value.ty.is_text() && is_plain => match precision {
                Some(_) => self.slice(value, [None, precision, None])?,
                None => value,
            },
            None | Some('d') if is_whole => self.as_int(value).and_then(|it| self.text_of(it))?,
            _ if !value.ty.is_numeric() => return self.bad_spec(&value),
            Some('f') => self.as_float(value).and_then(|it| self.fixed(it, digits))?,
            _ if spec.grouped => return self.bad_spec(&value),
            None if precision.is_none() => self.text_of(value)?,
            None => self.library("general", vec![value, digits, self.boolean(true)])?,
            Some('g' | 'G') => self.library("general", vec![value, digits, self.boolean(false)])?,
            Some('e' | 'E') => self.library("exponential", vec![value, digits])?,
            Some('%') => {
                let real = self.as_float(value)?;
                let percent = self.binary(BinaryOp::Mul, real, self.float(100.0), Ty::Float);
                let text = self.fixed(percent, digits)?;
                self.formatted(vec![Piece::Value(text.expr), Piece::Text("%".to_owned())])
            }
            Some('b') if is_whole => self.library("in_base", vec![value, self.int(2)])?,
            Some('o') if is_whole => self.library("in_base", vec![value, self.int(8)])?,
            Some('x' | 'X') if is_whole => self.library("in_base", vec![value, self.int(16)])?,
            _ => return self.bad_spec(&value),
        };
        match spec.kind {
            Some('X' | 'E' | 'G') => self.library("upper", vec![text]),
            _ if spec.grouped => self.library("with_commas", vec![text]),
            _ => Ok(text),
        }
    }

    /// A float with so many decimals.
    pub fn fixed(&mut self, real: Typed, decimals: Typed) -> Result<Typed> {
        match decimals.expr.as_int().map(u8::try_from) {
            Some(Ok(decimals)) => Ok(self.formatted(vec![Piece::Fixed(real.expr, decimals)])),
            _ => self.library("fixed", vec![real, decimals]),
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
        let fill = self.text(&fill.to_string());
        self.library(function, vec![text, width, fill])
    }
}
