//! Carries each condition back to the fields on which it depends, as a bound where it can.

use std::ops::Range;

use super::{Demand, FormatPlan, PartialBounds, groups, is_known};
use crate::input::expr::{Aggregate, FormatNode, NameRef, Operator};
use crate::input::model::{FieldId, FormatBranch, Grammar, Item, Kind, ListId};
use crate::lang::ir::CompareOp;

/// Bounds that follow from other bounds could multiply without these.
const MOST_DEMANDS: usize = 8;
const MOST_NODES: usize = 200;

/// What holds within a block, and a number that tells the block from others.
type BlockFacts = Vec<(usize, FormatNode)>;

pub struct Spreader<'a> {
    pub grammar: &'a Grammar,
    pub plan: &'a mut FormatPlan,
    context: BlockFacts,
    blocks: usize,
    /// By field, for those seen so far.
    contexts: Vec<BlockFacts>,
}

pub fn spread(grammar: &Grammar, plan: &mut FormatPlan) {
    let mut spreader = Spreader {
        grammar,
        plan,
        context: Vec::new(),
        blocks: 0,
        contexts: Vec::new(),
    };
    spreader.items(&grammar.body);
    for id in (0..grammar.fields.len()).rev() {
        spreader.leave_room_for(id);
    }
}

impl Spreader<'_> {
    fn items(&mut self, items: &[Item]) {
        for item in items {
            let seen = self.contexts.len();
            match item {
                Item::Field(_) => self.contexts.push(self.context.clone()),
                &Item::List(id) => self.list(id),
                Item::Branch(branch) => self.branch(branch),
                Item::Require(condition) | Item::NotSentinel(condition) => {
                    self.demand(condition.node.clone(), &condition.range, seen);
                }
                &Item::Total(id) => {
                    let total = &self.grammar.totals[id];
                    self.demand(
                        total.term.node.clone().at_most(FormatNode::Allowance(id)),
                        &total.range,
                        seen,
                    );
                }
                &Item::Shape(id) => groups::add(self, &self.grammar.shapes[id]),
                Item::Punctuation(..) | Item::LineStart | Item::LineEnd { .. } => {}
            }
        }
    }

    fn list(&mut self, id: ListId) {
        let list = &self.grammar.lists[id];
        let (least, most) = self.plan.counts[id].clone();
        self.demand(
            FormatNode::Int(0).at_most(most),
            &list.range,
            list.fields.start,
        );
        self.within(FormatNode::Int(1).at_most(least), &list.body);
    }

    fn branch(&mut self, branch: &FormatBranch) {
        let mut passed = Vec::new();
        for arm in &branch.arms {
            let own = arm.condition.iter().map(|condition| condition.node.clone());
            self.within(
                FormatNode::All(passed.iter().cloned().chain(own.clone()).collect()),
                &arm.body,
            );
            passed.extend(own.map(FormatNode::negated));
        }
    }

    fn within(&mut self, given: FormatNode, items: &[Item]) {
        self.blocks += 1;
        self.context.push((self.blocks, given));
        self.items(items);
        self.context.pop();
    }

    /// Earlier fields must not leave this one an empty range.
    fn leave_room_for(&mut self, id: FieldId) {
        let (field, plan) = (&self.grammar.fields[id], &self.plan.fields[id]);
        if matches!(field.kind, Kind::Real { .. }) {
            return;
        }
        let own = |bound: &FormatNode| {
            [Demand {
                holds: bound.clone(),
                range: field.range.clone(),
            }]
        };
        let floors = [&own(&field.bounds.lo.node)[..], &plan.floors].concat();
        let ceilings = [&own(&field.bounds.hi.node)[..], &plan.ceilings].concat();
        self.context = self.contexts[id].clone();
        for (floor, ceiling) in floors
            .iter()
            .flat_map(|floor| ceilings.iter().map(move |c| (floor, c)))
        {
            let blamed = if floor.range == field.range {
                ceiling
            } else {
                floor
            };
            self.demand(
                floor.holds.clone().at_most(ceiling.holds.clone()),
                &blamed.range,
                id,
            );
        }
    }

    /// What must hold here beyond what holds at the field.
    pub fn given_after(&self, id: FieldId) -> Vec<FormatNode> {
        let shared = (self.context.iter().zip(&self.contexts[id])).take_while(|(a, b)| a.0 == b.0);
        let given = self.context[shared.count()..]
            .iter()
            .map(|block| block.1.clone());
        given
            .filter(|given| !self.partial().must_hold(given))
            .collect()
    }

    fn partial(&self) -> PartialBounds<'_> {
        PartialBounds::new(self.grammar, self.plan)
    }

    /// Tells the fields before `end` of a condition that must hold here.
    pub fn demand(&mut self, condition: FormatNode, range: &Range<usize>, end: FieldId) {
        match condition {
            FormatNode::All(parts) => parts
                .into_iter()
                .for_each(|part| self.demand(part, range, end)),
            _ if condition.size() > MOST_NODES || self.partial().must_hold(&condition) => {}
            _ => {
                self.demand_of_items(&condition, range);
                for id in self
                    .concerned(&condition)
                    .into_iter()
                    .filter(|&id| id < end)
                {
                    self.demand_of(id, condition.clone(), range);
                }
            }
        }
    }

    /// The single values on which a condition depends, through bounds and lengths too.
    fn concerned(&self, condition: &FormatNode) -> Vec<FieldId> {
        let given = self.context.iter().flat_map(|block| block.1.names());
        let mut pending: Vec<NameRef> = condition.names().into_iter().chain(given).collect();
        let (mut seen, mut fields) = (Vec::new(), Vec::new());
        while let Some(name) = pending.pop() {
            if !name.sole || seen.contains(&name) {
                continue;
            }
            seen.push(name);
            let field = &self.grammar.fields[name.field];
            if name.rank == 0 {
                fields.push(name.field);
                pending.extend(
                    [&field.bounds.lo, &field.bounds.hi]
                        .iter()
                        .flat_map(|end| end.node.names()),
                );
            } else {
                let (least, most) = &self.plan.counts[field.lists[name.depth]];
                pending.extend(least.names().into_iter().chain(most.names()));
            }
        }
        fields.sort_unstable();
        fields
    }

    fn demand_of(&mut self, id: FieldId, condition: FormatNode, range: &Range<usize>) {
        let (field, given) = (&self.grammar.fields[id], self.given_after(id));
        let is_own =
            |name: Option<NameRef>| name.is_some_and(|name| name.field == id && name.rank == 0);
        let is_measure = |node: &FormatNode| match (&field.kind, node) {
            (Kind::Int { .. }, _) => is_own(node.name()),
            (Kind::Token(_) | Kind::Text(..), FormatNode::Fold(Aggregate::Length, of)) => {
                is_own(of.name())
            }
            _ => false,
        };
        let bounds = isolated(&condition, &is_measure).filter(|bounds| {
            given.is_empty()
                && bounds
                    .iter()
                    .flatten()
                    .all(|end| is_known(end, id, &field.lists))
        });
        let plan = &mut self.plan.fields[id];
        if let Some([floor, ceiling]) = bounds {
            add(&mut plan.floors, floor, range);
            add(&mut plan.ceilings, ceiling, range);
        } else if matches!(
            field.kind,
            Kind::Int { .. } | Kind::Token(_) | Kind::Text(..)
        ) {
            let excuses = given.into_iter().map(FormatNode::negated);
            add(
                &mut plan.guards,
                Some(FormatNode::Any(excuses.chain([condition]).collect())),
                range,
            );
        }
    }

    /// Turns a condition on a whole list into one on each item, or on their running sum.
    fn demand_of_items(&mut self, condition: &FormatNode, range: &Range<usize>) {
        for list in condition
            .names()
            .into_iter()
            .filter(|name| name.sole && name.rank == 1)
        {
            let id = list.field;
            let item = FormatNode::Name(NameRef {
                ready: id + 1,
                depth: list.depth + 1,
                rank: 0,
                ..list
            });
            let bounds_on = |wanted: Aggregate| {
                let is_fold = |node: &FormatNode| match node {
                    FormatNode::Fold(fold, of) => *fold == wanted && of.name() == Some(list),
                    _ => false,
                };
                isolated(condition, &is_fold).unwrap_or_default()
            };
            if let FormatNode::Every(parts) = condition
                && parts[0].name() == Some(list)
            {
                let mut each = parts[1].clone();
                each.bind_element(&item);
                let parts = if let FormatNode::All(parts) = each {
                    parts
                } else {
                    vec![each]
                };
                parts
                    .into_iter()
                    .for_each(|part| self.demand_of(id, part, range));
            }
            if let [Some(floor), _] = bounds_on(Aggregate::Least) {
                self.demand_of(id, floor.at_most(item.clone()), range);
            }
            if let [_, Some(ceiling)] = bounds_on(Aggregate::Greatest) {
                self.demand_of(id, item.at_most(ceiling), range);
            }
            let sum = match self.grammar.fields[id].kind {
                Kind::Token(_) | Kind::Text(..) => Aggregate::SumOfLengths,
                _ => Aggregate::Sum,
            };
            if self.given_after(id).is_empty() {
                let ([floor, ceiling], plan) = (bounds_on(sum), &mut self.plan.fields[id]);
                add(&mut plan.sum_floors, floor, range);
                add(&mut plan.sum_ceilings, ceiling, range);
            }
        }
    }
}

fn add(demands: &mut Vec<Demand>, node: Option<FormatNode>, range: &Range<usize>) {
    if let Some(holds) = node.filter(|_| demands.len() < MOST_DEMANDS) {
        demands.push(Demand {
            holds,
            range: range.clone(),
        });
    }
}

/// The floor and the ceiling that a comparison puts on a part that it holds once, in a sum.
fn isolated(
    condition: &FormatNode,
    is_wanted: &impl Fn(&FormatNode) -> bool,
) -> Option<[Option<FormatNode>; 2]> {
    let FormatNode::Compare(comparison, sides) = condition else {
        return None;
    };
    let holder = |pair: &[FormatNode; 2]| match pair
        .each_ref()
        .map(|side| side.has(&mut |node| is_wanted(node)))
    {
        [true, false] => Some(0),
        [false, true] => Some(1),
        _ => None,
    };
    let at = holder(sides)?;
    let mut comparison = if at == 0 {
        *comparison
    } else {
        comparison.mirrored()
    };
    let (mut side, mut other) = (&sides[at], sides[1 - at].clone());
    while !is_wanted(side) {
        let FormatNode::Binary(operator, terms) = side else {
            return None;
        };
        let at = holder(terms)?;
        let rest = terms[1 - at].clone();
        other = match (operator, at) {
            (Operator::Add, _) => other.minus(rest),
            (Operator::Subtract, 0) => other.plus(rest),
            (Operator::Subtract, _) => {
                comparison = comparison.mirrored();
                rest.minus(other)
            }
            _ => return None,
        };
        side = &terms[at];
    }
    Some(match comparison {
        CompareOp::Eq => [Some(other.clone()), Some(other)],
        CompareOp::Ge => [Some(other), None],
        CompareOp::Gt => [Some(other.plus(FormatNode::Int(1))), None],
        CompareOp::Le => [None, Some(other)],
        CompareOp::Lt => [None, Some(other.minus(FormatNode::Int(1)))],
        CompareOp::Ne => return None,
    })
}
