//! Groups the bindings of a name that reach a common use. Each group becomes one variable.

use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct WebId(usize);

/// The binding that each name has at some point; `None` where control cannot reach.
pub type Reaching<'a> = Option<BTreeMap<&'a str, WebId>>;

#[derive(Default)]
pub struct Webs {
    parent: Vec<usize>,
    /// For a meeting of paths, what arrives by each. They are united only if the meeting is used.
    arrivals: Vec<Vec<WebId>>,
    used: Vec<WebId>,
}

impl Webs {
    pub fn node(&mut self) -> WebId {
        self.parent.push(self.parent.len());
        self.arrivals.push(Vec::new());
        WebId(self.parent.len() - 1)
    }

    /// The node that will be made next.
    pub fn next(&self) -> WebId {
        WebId(self.parent.len())
    }

    pub fn mark_used(&mut self, node: WebId) {
        self.used.push(node);
    }

    pub fn find(&mut self, node: WebId) -> WebId {
        let mut at = node.0;
        while self.parent[at] != at {
            self.parent[at] = self.parent[self.parent[at]];
            at = self.parent[at];
        }
        WebId(at)
    }

    pub fn unite(&mut self, a: WebId, b: WebId) {
        let (a, b) = (self.find(a), self.find(b));
        self.parent[a.0.max(b.0)] = a.0.min(b.0);
    }

    pub fn merge<'a>(&mut self, a: Reaching<'a>, b: Reaching<'a>) -> Reaching<'a> {
        let (mut a, b) = match (a, b) {
            (Some(a), Some(b)) => (a, b),
            (a, b) => return a.or(b),
        };
        for (name, second) in b {
            let first = *a.entry(name).or_insert(second);
            if first != second {
                let meeting = self.node();
                self.arrivals[meeting.0] = vec![first, second];
                a.insert(name, meeting);
            }
        }
        Some(a)
    }

    /// Gives each of `names` a meeting, for the top of a loop that may bind them.
    pub fn open_loop<'a>(
        &mut self,
        flow: &mut Reaching<'a>,
        names: impl IntoIterator<Item = &'a str>,
    ) -> Vec<(&'a str, WebId)> {
        let Some(flow) = flow else { return Vec::new() };
        let open = |name| {
            let meeting = self.node();
            self.arrivals[meeting.0].extend(flow.insert(name, meeting));
            (name, meeting)
        };
        names.into_iter().map(open).collect()
    }

    pub fn close_loop(&mut self, meetings: &[(&str, WebId)], back: &Reaching) {
        let Some(back) = back else { return };
        for (name, meeting) in meetings {
            self.arrivals[meeting.0].extend(back.get(name));
        }
    }

    /// Unites every used meeting with what arrives there.
    pub fn settle(&mut self) {
        while let Some(node) = self.used.pop() {
            for arrival in std::mem::take(&mut self.arrivals[node.0]) {
                self.unite(node, arrival);
                self.used.push(arrival);
            }
        }
    }
}
