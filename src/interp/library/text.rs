//! Writing values as text, and what only strings can do.

use std::io::Write;
use std::num::{IntErrorKind, ParseIntError};

use super::{Routine, RoutineArgs};
use crate::interp::heap::numbers::{is_small, words_in};
use crate::interp::heap::{Heap, write_character};
use crate::interp::{Outcome, Stop, Word, faults, float, float_word};
use crate::lang::Type;

const NUMBER_STEPS: usize = 4;
const FLOAT_STEPS: usize = 60;

/// The ways to write a piece of text.
pub struct Writers {
    pub literal: Routine,
    pub value: Routine,
    pub fixed: Routine,
    pub joined: Routine,
}

/// Writers to the output, or else to the string that is being formatted.
pub fn writers<const PRINTING: bool>() -> Writers {
    Writers {
        literal: |heap, args| write::<PRINTING>(heap, &args, literal),
        value: |heap, args| write::<PRINTING>(heap, &args, single),
        fixed: |heap, args| write::<PRINTING>(heap, &args, fixed),
        joined: |heap, args| write::<PRINTING>(heap, &args, joined),
    }
}

#[inline]
fn write<const PRINTING: bool>(
    heap: &mut Heap,
    args: &RoutineArgs,
    piece: impl Fn(&Heap, &RoutineArgs, &mut Vec<u8>) -> Outcome,
) -> Outcome {
    let mut text = std::mem::take(buffer::<PRINTING>(heap));
    let before = text.len();
    let result = piece(heap, args, &mut text);
    let written = text.len() - before;
    *buffer::<PRINTING>(heap) = text;
    heap.meter.spend(written / 2);
    if PRINTING {
        heap.meter.hold(written)?;
    }
    result
}

fn buffer<const PRINTING: bool>(heap: &mut Heap) -> &mut Vec<u8> {
    if PRINTING {
        &mut heap.printed
    } else {
        &mut heap.draft
    }
}

fn literal(_: &Heap, args: &RoutineArgs, text: &mut Vec<u8>) -> Outcome {
    match args.call.text.as_bytes() {
        &[byte] => text.push(byte),
        bytes => text.extend_from_slice(bytes),
    }
    Ok(())
}

fn single(heap: &Heap, args: &RoutineArgs, text: &mut Vec<u8>) -> Outcome {
    value(heap, args.word(0), &args.shape().ty, text);
    Ok(())
}

fn value(heap: &Heap, word: Word, ty: &Type, text: &mut Vec<u8>) {
    match ty {
        Type::Bool => text.extend_from_slice(if word != 0 { b"True" } else { b"False" }),
        Type::Char => write_character(word, text),
        Type::Str | Type::Ref(_) => heap.write_string(word, text),
        Type::Big if !is_small(word) => {
            let number = heap.integer(word);
            if heap.meter.afford(words_in(&number).pow(2)).is_ok() {
                text.extend(number.to_string().bytes());
            } else {
                heap.meter.spend(words_in(&number).pow(2));
            }
        }
        _ => {
            heap.meter.spend(NUMBER_STEPS);
            text.extend_from_slice(itoa::Buffer::new().format(word).as_bytes());
        }
    }
}

fn fixed(heap: &Heap, args: &RoutineArgs, text: &mut Vec<u8>) -> Outcome {
    let (value, decimals) = (float(args.word(0)), args.call.count);
    heap.meter.spend(FLOAT_STEPS);
    if value.is_nan() {
        text.extend_from_slice(b"nan");
        return Ok(());
    }
    write!(text, "{value:.decimals$}").map_err(|_| Stop::OutOfBudget)
}

fn joined(heap: &Heap, args: &RoutineArgs, text: &mut Vec<u8>) -> Outcome {
    let (items, separator) = (heap[args.word(0)].items(), args.call.text.as_bytes());
    heap.meter.afford(items.len())?;
    heap.meter.has_room_for(items.len() * separator.len())?;
    for (number, &item) in items.iter().enumerate() {
        if number > 0 {
            text.extend(separator);
        }
        value(heap, item, &args.shape().ty, text);
    }
    Ok(())
}

/// Gives a mark for [`end_string`], so that strings can be formatted within each other.
pub fn begin_string(heap: &mut Heap, args: RoutineArgs) -> Outcome {
    args.give(heap.draft.len() as Word)
}

pub fn end_string(heap: &mut Heap, args: RoutineArgs) -> Outcome {
    let (mut draft, mark) = (std::mem::take(&mut heap.draft), args.word(0) as usize);
    let new = heap.string_of(&draft[mark..])?;
    draft.truncate(mark);
    heap.draft = draft;
    args.give(new)
}

pub fn ascii_character(_: &mut Heap, args: RoutineArgs) -> Outcome {
    match args.word(0) {
        code @ 0..=127 => args.give(code),
        code => Err(faults::error(format!(
            "chr({code}) is not ASCII, and no literal of the program says that it may not be"
        ))),
    }
}

pub fn character(_: &mut Heap, args: RoutineArgs) -> Outcome {
    match args.word(0) {
        code if u32::try_from(code).is_ok_and(|it| char::from_u32(it).is_some()) => args.give(code),
        code => Err(faults::error(format!("chr({code}) is not a character"))),
    }
}

pub fn parse_int(heap: &mut Heap, args: RoutineArgs) -> Outcome {
    let text = number_text(heap, args.word(0))?;
    let call = || format!("int({})", faults::shortened(format_args!("{text:?}")));
    let fault = |error: ParseIntError| match error.kind() {
        IntErrorKind::PosOverflow | IntErrorKind::NegOverflow => faults::overflow_in(call()),
        _ => faults::error(format!("{}: that is not an integer", call())),
    };
    args.give(without_underscores(&text).parse::<Word>().map_err(fault)?)
}

pub fn parse_exact(heap: &mut Heap, args: RoutineArgs) -> Outcome {
    let text = number_text(heap, args.word(0))?;
    heap.meter.afford((text.len() / 19).pow(2))?;
    let shown = || faults::shortened(format_args!("{text:?}"));
    let digits = Some(without_underscores(&text)).filter(|it| !it.contains('_'));
    let value = digits
        .and_then(|it| it.parse().ok())
        .ok_or_else(|| faults::error(format!("int({}): that is not an integer", shown())))?;
    heap.exact(value).and_then(|it| args.give(it))
}

/// Python allows one between any two digits.
fn without_underscores(text: &str) -> String {
    let is_digit = |c: char| c.is_ascii_digit();
    let is_between =
        |at: usize| text[..at].ends_with(is_digit) && text[at + 1..].starts_with(is_digit);
    let kept = text
        .char_indices()
        .filter(|&(at, c)| c != '_' || !is_between(at));
    kept.map(|it| it.1).collect::<String>().trim().to_owned()
}

pub fn scientific(heap: &mut Heap, args: RoutineArgs) -> Outcome {
    let decimals = args.word(1).clamp(0, 1000) as usize;
    heap.meter.spend(FLOAT_STEPS);
    let text = heap.string_of(format!("{:.decimals$e}", float(args.word(0))).as_bytes())?;
    args.give(text)
}

pub fn parse_float(heap: &mut Heap, args: RoutineArgs) -> Outcome {
    let text = number_text(heap, args.word(0))?;
    let shown = || faults::shortened(format_args!("{text:?}"));
    let fault = |_| faults::error(format!("float({}): that is not a number", shown()));
    args.give(float_word(text.trim().parse().map_err(fault)?))
}

fn number_text(heap: &Heap, string: Word) -> Outcome<String> {
    heap.meter.afford(20 + heap[string].words.len())?;
    Ok(heap.text(string))
}

pub fn contains(heap: &mut Heap, args: RoutineArgs) -> Outcome {
    let found = search(heap, &heap[args.word(0)].words, &heap[args.word(1)].words);
    args.give(found.is_some())
}

pub fn find(heap: &mut Heap, args: RoutineArgs) -> Outcome {
    let from = args.word(2) as usize;
    let rest = heap[args.word(0)].words.get(from..);
    let found = rest.and_then(|rest| search(heap, rest, &heap[args.word(1)].words));
    args.give(found.map_or(-1, |at| (from + at) as Word))
}

/// Knuth–Morris–Pratt, so that the time is linear on any text.
fn search(heap: &Heap, text: &[Word], needle: &[Word]) -> Option<usize> {
    if needle.len() > text.len() || needle.is_empty() {
        return needle.is_empty().then_some(0);
    }
    let advance = |borders: &[usize], mut matched: usize, next: Word| {
        while matched > 0 && needle[matched] != next {
            matched = borders[matched - 1];
        }
        matched + usize::from(needle[matched] == next)
    };
    let mut borders = vec![0; needle.len()];
    for at in 1..needle.len() {
        borders[at] = advance(&borders, borders[at - 1], needle[at]);
    }
    let mut matched = 0;
    let end = text.iter().position(|&next| {
        matched = advance(&borders, matched, next);
        matched == needle.len()
    });
    heap.meter
        .spend(10 + needle.len() + end.unwrap_or(text.len()));
    end.map(|last| last + 1 - needle.len())
}
