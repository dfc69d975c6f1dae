//! What may be imported.

use crate::diagnostic::nearest;
use crate::lang::library::signatures::{self, METHODS};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Module(pub &'static str);

impl Module {
    /// Those that a hint may suggest.
    pub fn listed() -> Vec<&'static str> {
        let mut names = Vec::new();
        for name in signatures::all().map(|it| it.namespace) {
            if !(names.contains(&name)
                || name.starts_with('_')
                || [METHODS, "dict"].contains(&name))
            {
                names.push(name);
            }
        }
        names
    }

    pub fn named(name: &str) -> Option<Self> {
        let mut known = Self::listed().into_iter().chain(["__future__"]);
        known.find(|known| *known == name).map(Self)
    }

    /// The module that has a member of this name.
    pub fn offering(member: &str) -> Option<Self> {
        let mut offers = signatures::all().filter(|it| it.name == member);
        offers.find_map(|it| Self::named(it.namespace))
    }

    pub fn members(self) -> Vec<&'static str> {
        signatures::names(|it| it.namespace == self.0)
    }

    /// A member, or else the message and hint that say why not.
    pub fn member(self, name: &str) -> Result<&'static str, (String, String)> {
        if let Some(found) = signatures::named(self.0, name).first() {
            return Ok(found.name);
        }
        let hint = match (name, nearest(name, self.members())) {
            ("stdin", _) => super::NO_INPUT.to_owned(),
            ("stdout" | "stderr", _) => "write the answer with `print`".to_owned(),
            ("exit", _) => super::NO_EXIT.to_owned(),
            (_, Some(near)) => format!("did you mean `{near}`?"),
            _ => format!("`{}` offers {}", self.0, self.members().join(", ")),
        };
        Err((format!("`{}.{name}` is not supported", self.0), hint))
    }
}
