//! Writes folds as comprehensions and loops.

use super::{Printer, quoted};
use crate::derive::term::{Binary, Combine, Fold, Order, Pick, Term, TermNode};

impl Printer<'_> {
    /// Writes what computes a fold, and gives the expression of its result.
    pub(super) fn fold(&mut self, fold: &Fold) -> String {
        let mut source = self.arranged(fold);
        let is_plain =
            fold.only.is_none() && fold.of == Term::item() && !self.strings.contains(&fold.input);
        if let Some(TermNode::Binary(Binary::Eq, of, wanted)) = fold.only.as_ref().map(Term::node)
            && *fold == Fold::count(fold.input, Term::item().with(Binary::Eq, wanted))
            && *of == Term::item()
            && let Some(wanted) = wanted.constant()
        {
            return match u8::try_from(wanted)
                .ok()
                .filter(|_| self.strings.contains(&fold.input))
            {
                Some(letter) => format!(
                    "{source}.count({})",
                    quoted(&char::from(letter).to_string())
                ),
                None => format!("{source}.count({wanted})"),
            };
        }
        let builtin = match fold.combine {
            Combine::Sum => Some("sum"),
            Combine::Max => Some("max"),
            Combine::Min => Some("min"),
            Combine::Xor | Combine::Gcd | Combine::Any => None,
        };
        if is_plain && let Some(builtin) = builtin {
            return format!("{builtin}({source})");
        }
        // Loops follow one another, so they may share their variables.
        let (mut variables, place) = (
            self.once(&Term::item(), |printer| printer.fresh("item")),
            Term::from(TermNode::Place),
        );
        let item = self.number_in(fold.input, variables.clone());
        if Term::from(fold.clone()).parts().contains(&&place) {
            self.place = self.once(&place, |printer| printer.fresh("place"));
            variables = format!("{}, {variables}", self.place);
            source = format!("enumerate({source}, 1)");
        }
        let outer = std::mem::replace(&mut self.item, item);
        let only = (fold.only.as_ref()).map(|only| self.condition(&only.simplified()));
        let of = self.expression(&fold.of.simplified());
        self.item = outer;
        let each = format!("for {variables} in {source}");
        match builtin {
            _ if fold.combine == Combine::Any => format!("any({} {each})", only.unwrap_or(of)),
            Some(builtin) => {
                let only = only.map_or(String::new(), |only| format!(" if {only}"));
                let name = match fold.combine {
                    Combine::Max => "largest",
                    Combine::Min => "smallest",
                    _ if fold.of.constant() == Some(1) => "count",
                    _ => "total",
                };
                self.assign(name, &format!("{builtin}({of} {each}{only})"))
            }
            None => self.accumulate(fold.combine, &each, only, &of),
        }
    }

    fn accumulate(
        &mut self,
        combine: Combine,
        each: &str,
        only: Option<String>,
        of: &str,
    ) -> String {
        let wanted = match combine {
            Combine::Xor if self.is_game => "nim_sum",
            Combine::Xor => "xor_sum",
            _ => "divisor",
        };
        let name = self.assign(wanted, "0");
        let update = if combine == Combine::Xor {
            format!("{name} ^= {of}")
        } else {
            format!("{name} = {}({name}, {of})", self.library("gcd"))
        };
        self.lines.push(match only {
            Some(only) => format!("{each}:\n    if {only}:\n        {update}"),
            None => format!("{each}:\n    {update}"),
        });
        name
    }

    fn arranged(&mut self, fold: &Fold) -> String {
        let list = self.inputs[fold.input].clone();
        let ordered = match fold.order {
            Order::Given => list,
            Order::Sorted => format!("sorted({list})"),
            Order::Gaps(origin) => {
                let marks = self.assign("marks", &format!("[{origin}] + sorted({list})"));
                let i = self.fresh("i");
                self.assign(
                    "gaps",
                    &format!("[{marks}[{i} + 1] - {marks}[{i}] for {i} in range(len({list}))]"),
                )
            }
        };
        let slice = match fold.pick {
            Pick::All => "",
            Pick::Alternate {
                from_end: false,
                skip: 0,
            } => "[::2]",
            Pick::Alternate {
                from_end: false, ..
            } => "[1::2]",
            Pick::Alternate { skip: 0, .. } => "[::-2]",
            Pick::Alternate { .. } => "[-2::-2]",
        };
        ordered + slice
    }
}
