//! Finds the cheapest shape that reads every example, by growing shapes an item at a time.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use super::column::{TokenKind, integer};
use super::matcher::{Matcher, Seen, SeenLine};
use super::shape::{
    CaseFraming, FieldPosition, InferredLength, InputLayout, LayoutItem, LengthRule, LineLayout,
};
use super::{SamplePair, cost};

const MAX_SCALARS_ON_A_LINE: usize = 8;
const MAX_SCALARS_BEFORE_A_LIST: usize = 3;
/// The search ends after this many shapes, or after reading the examples for this many bytes.
const MAX_SHAPES: usize = 3000;
const MAX_BYTES_READ: usize = 64 << 20;
/// Where many small numbers could be lengths, only the cheapest next items are tried.
const MAX_CONTINUATIONS: usize = 16;

pub fn cheapest(examples: &[SamplePair]) -> Option<InputLayout> {
    let size: usize = examples.iter().map(|example| example.input.len()).sum();
    let opening = |cases| {
        Reverse((
            cost::of_cases(&cases),
            InputLayout {
                cases,
                items: Vec::new(),
            },
        ))
    };
    let mut queue: BinaryHeap<_> = repetitions(examples).map(opening).collect();
    let (mut best, mut best_cost) = (None, cost::MOST);
    for _ in 0..MAX_SHAPES.min(MAX_BYTES_READ / size.max(1)) {
        let Some(Reverse((cost, shape))) = queue
            .pop()
            .filter(|next| next.0.0 < best_cost + cost::MOST_CREDIT)
        else {
            break;
        };
        let Some(items) = continuations(&shape, examples) else {
            continue;
        };
        let priced = |item| (cost + cost::of_item(item, &shape.items), item);
        let by_cost: BTreeSet<_> = items.into_iter().map(priced).collect();
        for (cost, item) in by_cost.into_iter().take(MAX_CONTINUATIONS) {
            let mut longer = shape.clone();
            longer.items.push(item);
            queue.push(Reverse((cost, longer)));
        }
        if let Some(cost) = with_evidence(cost, &shape, examples).filter(|it| *it < best_cost) {
            (best, best_cost) = (Some(shape), cost);
        }
    }
    best
}

fn repetitions(examples: &[SamplePair]) -> impl Iterator<Item = CaseFraming> {
    let last_line = |example: &SamplePair| -> Vec<String> {
        let line = example.input.trim_ascii_end().lines().next_back();
        let tokens = line.unwrap_or_default().split_ascii_whitespace();
        tokens.map(str::to_owned).collect()
    };
    let is_ending = |line: &Vec<String>| {
        let is_mark = |token: &String| matches!(token.as_str(), "0" | "-1" | "#" | "END" | "end");
        !line.is_empty() && line.iter().all(is_mark)
    };
    let ending = examples.first().map(last_line).filter(is_ending);
    let ending = ending.filter(|line| examples.iter().all(|other| last_line(other) == *line));
    let usual = [
        CaseFraming::Single,
        CaseFraming::Counted,
        CaseFraming::UntilEof,
    ];
    usual.into_iter().chain(ending.map(CaseFraming::Until))
}

/// The shape's cost in the light of the examples, if it reads them whole.
fn with_evidence(cost: u32, shape: &InputLayout, examples: &[SamplePair]) -> Option<u32> {
    if let CaseFraming::Until(ending) = &shape.cases
        && shape.items.first()?.line().scalars().max(1) < ending.len()
    {
        return None;
    }
    let mut seen = Seen::new(shape);
    let read = |example: &SamplePair| Matcher::new(shape, &mut seen, &example.input).whole_file();
    let cases: Vec<usize> = examples.iter().map(read).collect::<Option<_>>()?;
    if seen.items.iter().any(has_false_tags) {
        return None;
    }
    let against = cost::of_evidence(shape, &seen, examples, &cases);
    Some((cost + against).saturating_sub(cost::credit(shape, &seen)))
}

/// Rows of one width need no tags, and first words that never come again are prose.
fn has_false_tags(line: &SeenLine) -> bool {
    let widths: BTreeSet<usize> = line.branches.values().map(Vec::len).collect();
    let is_prose = line.rest.kind == TokenKind::Word && line.rest.tokens == line.branches.len();
    widths.len() == 1 || is_prose
}

/// The items that might come next, if the shape reads the start of every example.
fn continuations(shape: &InputLayout, examples: &[SamplePair]) -> Option<Vec<LayoutItem>> {
    let mut seen = Seen::new(shape);
    let mut items = Vec::new();
    for example in examples {
        let (rest, integers) = Matcher::new(shape, &mut seen, &example.input).first_case()?;
        items.extend(items_at(rest, shape.items.len(), &integers));
    }
    Some(items)
}

/// The items that could begin with the first line of `rest`.
fn items_at(rest: &str, item: usize, integers: &[(FieldPosition, i64)]) -> Vec<LayoutItem> {
    let Some(line) = rest.lines().next() else {
        return Vec::new();
    };
    let tokens: Vec<&str> = line.split_ascii_whitespace().collect();
    let lines = lines_like(&tokens, item, integers);
    let lines_left = rest.lines().count();
    let counts = lengths(integers).filter(|&(_, rows)| (1..=lines_left).contains(&rows));
    let repeats = counts.flat_map(|(rows, _)| {
        // Rows of any length would fit any text.
        let lines = lines
            .iter()
            .copied()
            .filter(|line| *line != LineLayout::OpenList);
        lines
            .chain([LineLayout::Tagged])
            .map(move |line| LayoutItem::Repeat(rows, line))
    });
    lines
        .iter()
        .copied()
        .map(LayoutItem::Once)
        .chain(repeats)
        .collect()
}

fn lines_like(tokens: &[&str], item: usize, integers: &[(FieldPosition, i64)]) -> Vec<LineLayout> {
    let fields = |scalars, list| LineLayout::Fields { scalars, list };
    let mut lines = vec![LineLayout::OpenList, LineLayout::Text];
    if tokens.len() <= MAX_SCALARS_ON_A_LINE {
        lines.push(fields(tokens.len(), None));
    }
    let whole_line = lengths(integers).filter(|&(_, length)| length == tokens.len());
    lines.extend(whole_line.map(|(length, _)| fields(0, Some(length))));
    for scalars in 1..=MAX_SCALARS_BEFORE_A_LIST.min(tokens.len()) {
        let left = (tokens.len() - scalars) as i64;
        for column in (0..scalars).filter(|&column| integer(tokens[column]) == Some(left)) {
            let (field, rule) = (FieldPosition { item, column }, LengthRule::Same);
            lines.push(fields(scalars, Some(InferredLength { field, rule })));
        }
    }
    lines
}

/// Every length that the integers give, with its value.
fn lengths(integers: &[(FieldPosition, i64)]) -> impl Iterator<Item = (InferredLength, usize)> {
    integers.iter().flat_map(|&(field, value)| {
        let applied =
            move |rule: LengthRule| Some((InferredLength { field, rule }, rule.apply(value)?));
        LengthRule::ALL.into_iter().filter_map(applied)
    })
}
