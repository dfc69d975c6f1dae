//! The identities of nodes, by which analyses record what they find.

use std::sync::atomic::{AtomicU64, Ordering};

use rustc_hash::FxHashSet;

use super::{Program, each_expr_mut, each_stmt_mut};

/// Of an expression or a statement. A clone keeps it, and so keeps what is known of the original,
/// until [`Program::distinguish_clones`]. It has no order, so no output can depend on its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeId(u64);

impl NodeId {
    pub fn fresh() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

impl Program {
    /// Gives a new identity to each node that has the same one as an earlier node.
    pub fn distinguish_clones(&mut self) {
        let mut seen = FxHashSet::default();
        let mut claim = |id: &mut NodeId| {
            if !seen.insert(*id) {
                *id = NodeId::fresh();
            }
        };
        for body in self.bodies_mut() {
            each_stmt_mut(body, &mut |stmt| claim(&mut stmt.id));
            each_expr_mut(body, &mut |expr| claim(&mut expr.id));
        }
    }
}
