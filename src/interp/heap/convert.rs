//! Moves values between the heap and forms that stand alone: a [`Value`], or a flat run of words.

use super::numbers::is_small;
use super::{HashTableView, Heap};
use crate::interp::shape::{WordKind, WordLayout, width};
use crate::interp::{Outcome, Word, faults, float, float_word};
use crate::lang::{Type, Value};

impl Heap {
    /// Gives the words of a value to `put`, one by one.
    pub fn import(&mut self, value: &Value, ty: &Type, put: &mut dyn FnMut(Word)) -> Outcome {
        match (value, ty) {
            (Value::Int(value), Type::Int) => put(*value),
            (Value::Int(value), Type::Big) => put(self.exact_word(*value)?),
            (Value::Big(value), Type::Big) => put(self.exact((**value).clone())?),
            (Value::Big(_), Type::Int) => return Err(faults::overflow_in("the input")),
            (_, Type::Ref(content)) => self.import(value, content, put)?,
            (Value::Bool(value), Type::Bool) => put(Word::from(*value)),
            (Value::Float(value), Type::Float) => put(float_word(*value)),
            (Value::Str(text), Type::Str) => put(self.string_of(text.as_bytes())?),
            (Value::List(items), Type::List(item)) => put(self.import_list(items, item)?),
            (Value::Tuple(fields), Type::Tuple(types)) if fields.len() == types.len() => {
                for (field, ty) in fields.iter().zip(types) {
                    self.import(field, ty, put)?;
                }
            }
            _ => {
                let value = faults::shortened(value);
                return Err(faults::error(format!("{value} is not of type {ty}")));
            }
        }
        Ok(())
    }

    fn import_list(&mut self, items: &[Value], ty: &Type) -> Outcome<Word> {
        self.build(items.len() * width(ty), |heap, words| {
            for item in items {
                match (item, ty) {
                    (Value::Int(value), Type::Int) => words.push(*value),
                    _ => heap.import(item, ty, &mut |word| words.push(word))?,
                }
            }
            Ok(())
        })
    }

    /// The value at the start of `words`. A deque, a set or a dict's keys become a list.
    pub fn export(&self, words: &[Word], ty: &Type) -> Value {
        match ty {
            Type::Unit => Value::Tuple(Vec::new()),
            Type::Int => Value::Int(words[0]),
            Type::Bool => Value::Bool(words[0] != 0),
            Type::Float => Value::Float(float(words[0])),
            Type::Char => Value::Str(char::from_u32(words[0] as u32).into_iter().collect()),
            Type::Big | Type::Number => match (self.float_in(words[0]), words[0]) {
                (Some(real), _) => Value::Float(real),
                (_, word) => i64::try_from(&*self.integer(word)).map_or_else(
                    |_| Value::Big(Box::new(self.integer(word).into_owned())),
                    Value::Int,
                ),
            },
            Type::Record(record) => Value::Str(format!("<{}>", record.name)),
            Type::Ref(content) => self.export(words, content),
            Type::Union(fields) => match words[0] as usize {
                0 => Value::Str("None".to_owned()),
                at => self.export(&words[fields[..at].iter().map(width).sum()..], &fields[at]),
            },
            Type::Str => Value::Str(self.text(words[0])),
            Type::List(item) | Type::Deque(item) => {
                let items = self[words[0]].items().chunks_exact(width(item));
                Value::List(items.map(|words| self.export(words, item)).collect())
            }
            Type::Tuple(types) => {
                let mut rest = words;
                let fields = types.iter().map(|ty| {
                    let (field, others) = rest.split_at(width(ty));
                    rest = others;
                    self.export(field, ty)
                });
                Value::Tuple(fields.collect())
            }
            Type::Dict(..) | Type::Set(_) => {
                let (handle, (key, value)) = (words[0], &WordLayout::of_contents(ty));
                let entries = self.entries(HashTableView { handle, key, value });
                Value::List(
                    entries
                        .map(|(words, _)| self.export(words, &key.ty))
                        .collect(),
                )
            }
        }
    }

    pub fn text(&self, string: Word) -> String {
        self[string]
            .words
            .iter()
            .filter_map(|&code| char::from_u32(code as u32))
            .collect()
    }

    /// Writes values out with each collection as its length, then its contents.
    pub fn flatten(&self, values: &[Word], shape: &WordLayout, flat: &mut Vec<Word>) {
        self.meter.spend(values.len());
        if shape.is_flat {
            flat.extend(values);
            return;
        }
        for (&word, cell) in values.iter().zip(shape.cells.iter().cycle()) {
            match cell.content() {
                WordKind::Exact if !is_small(word) => {
                    let digits = self.integer(word).to_signed_bytes_le();
                    flat.push(Word::MAX - digits.len() as Word);
                    flat.extend(digits.into_iter().map(Word::from));
                }
                WordKind::Integer | WordKind::Float | WordKind::Exact | WordKind::Shared(_) => {
                    flat.push(word)
                }
                WordKind::Sequence(item) => {
                    flat.push(self[word].items().len() as Word);
                    self.flatten(self[word].items(), item, flat);
                }
                WordKind::Table { key, value } => {
                    let handle = word;
                    flat.push(self.table_len(handle) as Word);
                    for (own_key, own_value) in self.entries(HashTableView { handle, key, value }) {
                        self.flatten(own_key, key, flat);
                        self.flatten(own_value, value, flat);
                    }
                }
            }
        }
    }

    /// Fills `values`, which hold no table, from the start of `flat`; gives the rest of it.
    pub fn unflatten<'a>(
        &mut self,
        mut flat: &'a [Word],
        shape: &WordLayout,
        values: &mut [Word],
    ) -> Outcome<&'a [Word]> {
        for (word, cell) in values.iter_mut().zip(shape.cells.iter().cycle()) {
            (*word, flat) = (flat[0], &flat[1..]);
            if matches!(cell, WordKind::Exact) && !is_small(*word) {
                let digits;
                (digits, flat) = flat.split_at((Word::MAX - *word) as usize);
                let digits: Vec<_> = digits.iter().map(|&byte| byte as u8).collect();
                *word = self.exact(num_bigint::BigInt::from_signed_bytes_le(&digits))?;
            } else if let WordKind::Sequence(item) = cell.content() {
                let length = *word as usize;
                *word = self.build(length, |heap, words| {
                    words.resize(length, 0);
                    flat = heap.unflatten(flat, item, words)?;
                    Ok(())
                })?;
            }
        }
        Ok(flat)
    }
}
