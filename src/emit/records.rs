//! Gives records and their fields names that are legal and distinct.

use std::collections::{BTreeMap, BTreeSet};

use heck::ToUpperCamelCase;

use crate::emit::language::Language;
use crate::emit::names::{NameKind, plain};
use crate::emit::{cpp, rust};
use crate::lang::ir::Program;
use crate::lang::{Record, Type};

/// Of the helpers, and of what the Rust code names from its library.
const TAKEN: &str = "Add BinaryHeap Borrow Bound Box BufWriter BuildHasher Clone Copy Counted Default Dict Digits Display Drop Eq \
    Fixed Fn Formatter From Hash HashMap HashSet Hasher Input Int Into Iterator Joined Maybe MinHeap Mixer None Number Option Ord \
    OrderedDict OrderedSet Ordering Output Range RangeBounds Rc Read Ref RefCell Result Reverse Self Set Shared Sized Some String Vec VecDeque Write";

pub fn name_records(program: &mut Program, language: Language) {
    let naming = match language {
        Language::Cpp => cpp::NAMING,
        Language::Rust => rust::NAMING,
    };
    let claim = |taken: &mut BTreeSet<String>, base: String| {
        let numbered = (2..).map(|number| format!("{base}{number}"));
        let mut names = std::iter::once(base.clone()).chain(numbered);
        names
            .find(|name| taken.insert(name.clone()))
            .unwrap_or_default()
    };
    let mut taken: BTreeSet<_> = TAKEN.split_whitespace().map(str::to_owned).collect();
    let old = program.records();
    let rename = |record: &Record| {
        Record::new(
            record.id,
            &claim(&mut taken, plain(&record.name).to_upper_camel_case()),
        )
    };
    let new: BTreeMap<_, _> = old
        .iter()
        .map(|it| it.id)
        .zip(old.iter().map(|it| &**it).map(rename))
        .collect();
    let replace = |ty: &Type| match ty {
        Type::Record(record) => new.get(&record.id).cloned().map(Type::Record),
        _ => None,
    };
    for record in &old {
        let mut fields: BTreeSet<_> = new.values().map(|it| it.name.clone()).collect();
        let field = |name: &String| {
            let name = (naming.spell)(&plain(name), NameKind::Variable);
            let suffix = if (naming.is_reserved)(&name, NameKind::Variable) {
                "_"
            } else {
                ""
            };
            claim(&mut fields, name + suffix)
        };
        let types = record
            .types()
            .iter()
            .map(|ty| crate::lang::ir::Retyper::default().replaced(ty, &replace));
        new[&record.id].define(record.names().iter().map(field).zip(types));
    }
    program.replace_types(&replace);
}
