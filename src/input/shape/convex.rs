//! Whether points are the corners of a strictly convex polygon, counter-clockwise.

use super::ShapeError;
use crate::input::model::int_of;
use crate::lang::Value;

pub fn flaw(xs: &[Value], ys: &[Value]) -> ShapeError {
    let count = xs.len();
    if count < 3 {
        return Some("there are fewer than 3 points".to_owned());
    }
    let edge = |at: usize| {
        [xs, ys].map(|it| {
            i128::from(int_of(&it[(at + 1) % count])) - i128::from(int_of(&it[at % count]))
        })
    };
    let is_upward = |[x, y]: [i128; 2]| (y, x) > (0, 0);
    let mut turns = 0;
    for at in 0..count {
        let (one, next) = (edge(at), edge(at + 1));
        if one[0].saturating_mul(next[1]) <= one[1].saturating_mul(next[0]) {
            return Some(format!(
                "it does not turn left at point {}",
                (at + 1) % count + 1
            ));
        }
        turns += usize::from(!is_upward(one) && is_upward(next));
    }
    (turns > 1).then(|| format!("it goes round {turns} times"))
}
