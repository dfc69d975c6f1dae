//! Makes a case from another.

use super::Generator;
use super::pattern::notable;
use crate::input::Case;

use crate::input::model::{Alphabet, FieldId, items_of, text_of};
use crate::input::shrink::axes;
use crate::input::tree::{at_path, at_path_mut};
use crate::interval::Interval;
use crate::lang::Value;
use crate::random::Rng;

impl Generator {
    /// A valid case near this one, if the change that the seed chooses gives one. Lengths move by
    /// little, so it is about as large.
    pub fn mutate(&self, case: &Case, seed: u64) -> Option<Case> {
        let (mut rng, mut changed) = (Rng::new(seed), case.clone());
        for _ in 0..rng.choose(&[1, 1, 1, 2]) {
            let fields = self.format.grammar().fields.len();
            match rng.below(8) {
                _ if fields == 0 => return None,
                0 if self.drop_item(&mut changed, &mut rng).is_some() => {}
                _ => self.change_field(&mut changed, rng.below(fields), &mut rng)?,
            }
        }
        self.valid(&changed).filter(|changed| changed != case)
    }

    /// The case with one list or string made a copy of another, or nearly so, which chance never
    /// gives once they are long.
    pub fn with_twins(&self, case: &Case, seed: u64) -> Option<Case> {
        let (names, mut rng) = (self.format.details(), Rng::new(seed));
        let pairs = (0..names.len()).flat_map(|to| (0..to).map(move |from| (from, to)));
        let alike: Vec<_> = pairs
            .filter(|&(from, to)| names[from].ty == names[to].ty)
            .filter(|&(from, _)| matches!(case[from], Value::List(_) | Value::Str(_)))
            .collect();
        let &(from, to) = alike.get(rng.below(alike.len()))?;
        let mut twinned = case.clone();
        twinned[to] = match case[from].clone() {
            Value::List(mut items) => {
                rearrange(&mut items, &mut rng);
                Value::List(items)
            }
            Value::Str(text) => {
                let mut letters = text.into_bytes();
                rearrange(&mut letters, &mut rng);
                Value::Str(text_of(letters))
            }
            other => other,
        };
        self.valid(&twinned)
    }

    fn valid(&self, case: &Case) -> Option<Case> {
        let repaired = self.format.repaired(case, &mut ())?;
        let mut totals = repaired.cost.totals.iter().zip(&self.allowances);
        totals
            .all(|(used, allowed)| used <= allowed)
            .then_some(repaired.case)
    }

    fn drop_item(&self, case: &mut Case, rng: &mut Rng) -> Option<()> {
        let axes = axes(&self.format, case, 16);
        let axis = axes.get(rng.below(axes.len()))?;
        let at = rng.below(axis.length(&self.format, case));
        axis.remove(&self.format, case, at..at + 1);
        Some(())
    }

    fn change_field(&self, case: &mut Case, id: FieldId, rng: &mut Rng) -> Option<()> {
        let field = &self.format.grammar().fields[id];
        let (whole, mut path) = (&mut case[field.slot], Vec::new());
        for _ in &field.lists {
            path.push(rng.below(items_of(at_path(whole, &path)?).len()));
        }
        if let Some((&at, outer)) = path.split_last().filter(|_| rng.one_in(3))
            && let Value::List(items) = at_path_mut(whole, outer)?
        {
            let (other, item) = (rng.below(items.len()), items.get(at)?.clone());
            match rng.below(3) {
                0 => items.swap(at, other),
                1 => items[other] = item,
                // Where the list has a count, its last item then falls off.
                _ => items.insert(other, item),
            }
            return Some(());
        }
        let leaf = at_path_mut(whole, &path)?;
        *leaf = match (field.kind.alphabet(), &*leaf) {
            (Some(alphabet), Value::Str(text)) => Value::Str(changed_text(text, alphabet, rng)),
            _ => field
                .kind
                .value(self.changed_measure(id, field.kind.measure(leaf)?, rng)),
        };
        Some(())
    }

    fn changed_measure(&self, id: FieldId, old: i128, rng: &mut Rng) -> i128 {
        let (field, plan) = (
            &self.format.grammar().fields[id],
            &self.format.plan().fields[id],
        );
        let (range, old) = (
            plan.practical(field, plan.range),
            Interval::INT.nearest(old),
        );
        let sign = rng.choose(&[-1, 1]);
        let as_large = range.around(0, 2 * old.abs() + 2);
        range.nearest(
            match rng.below(if plan.is_length(field) { 4 } else { 10 }) {
                0..3 => old + sign,
                3 => old + 2 * sign,
                4 => old + sign * rng.by_magnitude(Interval::new(1, old.abs().max(1))),
                5 => rng.choose(&[old * 2, old / 2, -old]),
                6 => old ^ 1 << rng.below(old.abs().max(1).ilog2() as usize + 1),
                7 => notable(as_large, &self.constants, rng),
                _ => rng.within(as_large),
            },
        )
    }
}

fn rearrange<T>(items: &mut [T], rng: &mut Rng) {
    let (one, other) = (rng.below(items.len()), rng.below(items.len()));
    match rng.below(6) {
        0 if !items.is_empty() => items.swap(one, other),
        1 => items.rotate_left(one),
        2 => items.reverse(),
        3 => rng.shuffle(items),
        _ => {}
    }
}

fn changed_text(text: &str, alphabet: &Alphabet, rng: &mut Rng) -> String {
    let mut letters = text.as_bytes().to_vec();
    let (at, other) = (rng.below(letters.len()), rng.below(letters.len()));
    match rng.below(4) {
        _ if letters.is_empty() => letters.push(rng.choose(&alphabet.letters)),
        0 => letters.insert(at, letters[other]),
        1 => letters.swap(at, other),
        2 => letters[at] = letters[other],
        _ => letters[at] = rng.choose(&alphabet.letters),
    }
    text_of(letters)
}
