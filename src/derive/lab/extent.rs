//! How far the answered cases have gone in each integer and each length of the input.

use super::ReferenceRuns;
use crate::derive::subject::{integers_in, length};
use crate::input::{Case, Name};
use crate::lang::Type;

/// An integer or a length of the input: how large it can be, and how large it has been.
pub struct Extent {
    pub name: String,
    pub input: usize,
    pub is_length: bool,
    pub bound: i64,
    pub reached: i64,
}

impl Extent {
    pub fn in_case(&self, case: &Case) -> i64 {
        let value = &case[self.input];
        if self.is_length {
            return length(value);
        }
        integers_in(value)
            .map(i64::saturating_abs)
            .max()
            .unwrap_or(0)
    }
}

impl ReferenceRuns<'_> {
    pub fn is_at_bounds(&self) -> bool {
        self.extents()
            .iter()
            .all(|extent| extent.reached >= extent.bound)
    }

    pub fn extents(&self) -> Vec<Extent> {
        let subject = self.subject;
        let mut extents = Vec::new();
        for (input, name) in subject.names().iter().enumerate() {
            let mut add = |name: String, is_length: bool, bound: i64| {
                let mut extent = Extent {
                    name,
                    input,
                    is_length,
                    bound,
                    reached: 0,
                };
                let sizes = self
                    .samples
                    .iter()
                    .map(|sample| extent.in_case(&sample.case));
                extent.reached = sizes.max().unwrap_or(0);
                extents.push(extent);
            };
            if subject.scalars().contains(&input) {
                add(name.name.clone(), false, subject.bound(input));
            }
            if matches!(name.ty, Type::List(_) | Type::Str) {
                let name = name
                    .length_name
                    .map_or(format!("len({})", name.name), |length| {
                        subject.names()[length].name.clone()
                    });
                // Lists that are read side by side have one length between them.
                let twin = input.checked_sub(1).map(|before| &subject.names()[before]);
                let is_twin = |other: &Name| {
                    other.length.is_some()
                        && other.length == subject.names()[input].length
                        && self
                            .samples
                            .iter()
                            .take(200)
                            .all(|it| length(&it.case[input]) == length(&it.case[input - 1]))
                };
                if !twin.is_some_and(is_twin) {
                    add(name, true, subject.longest(input));
                }
            }
            if subject.lists().contains(&input) {
                add(format!("{}[i]", name.name), false, subject.bound(input));
            }
        }
        extents
    }
}
