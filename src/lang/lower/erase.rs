//! How the values of each of Python's types are laid out.

use std::cell::RefCell;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Lowerer, Ty};
use crate::lang::ir::FunctionId;
use crate::lang::ty::{Callable, ObjectId};
use crate::lang::{Record, Type};

#[derive(Clone, PartialEq, Eq, Hash)]
enum RecordKey {
    /// An object, a generator or a recursive collection.
    Of(Ty),
    Frame(FunctionId),
}

#[derive(Default)]
pub struct Records(RefCell<FxHashMap<RecordKey, Type>>);

/// The members of a union that have a value to keep.
pub fn present(union: &Ty) -> &[Ty] {
    let members = union.members();
    &members[usize::from(members[0] == Ty::None)..]
}

impl Lowerer<'_> {
    /// `None`, and a function that captures nothing, are kept as a bool that nothing reads.
    pub fn erased(&self, ty: &Ty) -> Type {
        let part = |ty: &Ty| Box::new(self.erased(ty));
        match ty {
            Ty::Unknown | Ty::Var(_) | Ty::Int | Ty::IntOrBool => Type::Int,
            Ty::None | Ty::Bool | Ty::Function(Callable::Class(..) | Callable::Provided(..)) => {
                Type::Bool
            }
            Ty::Float => Type::Float,
            Ty::Number => Type::Number,
            Ty::Char => Type::Char,
            Ty::Str | Ty::Exception => Type::Str,
            Ty::List(item) | Ty::Row(item) | Ty::Iterator(item) => Type::List(part(item)),
            Ty::Tuple(fields) => Type::Tuple(fields.iter().map(|it| self.erased(it)).collect()),
            Ty::Dict(key, value, _) => Type::Dict(part(key), part(value)),
            Ty::Set(item) if self.is_table(ty) => self.erased(&super::sets::table_of(item)),
            Ty::Set(item) => Type::Set(part(item)),
            Ty::Deque(item) => Type::Deque(part(item)),
            Ty::Union(_) => match &present(ty)
                .iter()
                .map(|it| self.erased(it))
                .collect::<Vec<_>>()[..]
            {
                [reference @ Type::Ref(_)] => reference.clone(),
                [only] => Type::Union(vec![Type::Bool, only.clone()]),
                several => Type::Union([&[Type::Int], several].concat()),
            },
            Ty::Bound(receiver, _) => self.erased(receiver),
            &Ty::Function(Callable::Def(def, parent)) => {
                let mut parts: Vec<_> = self
                    .closure_types(def, parent)
                    .iter()
                    .map(|it| self.erased(it))
                    .collect();
                match parts.len() {
                    0 | 1 => parts.pop().unwrap_or(Type::Bool),
                    _ => Type::Tuple(parts),
                }
            }
            Ty::Object(id, _) if self.types.is_value(ty) => {
                let mut fields: Vec<_> = self
                    .types
                    .fields_of(*id)
                    .iter()
                    .map(|it| self.erased(&it.1))
                    .collect();
                if fields.len() > 1 {
                    Type::Tuple(fields)
                } else {
                    fields.pop().unwrap_or(Type::Bool)
                }
            }
            Ty::Object(id, name) => self.record(
                RecordKey::Of(ty.clone()),
                name,
                || self.holds_itself(*id),
                |record| self.define(record, self.slots_of(*id)),
            ),
            // Its fields are known once its body is lowered.
            Ty::Generator(function) => {
                let name = format!("{}_state", self.types.def(*function).name);
                self.record(RecordKey::Of(ty.clone()), &name, || true, |_| {})
            }
            Ty::Recursive(_) => self.record(
                RecordKey::Of(ty.clone()),
                "Node",
                || true,
                |record| {
                    self.define(record, vec![("items".to_owned(), self.types.unfolded(ty))]);
                },
            ),
            Ty::Erased(ty) => ty.clone(),
        }
    }

    /// Of what a call gives.
    pub fn erased_result(&self, ty: &Ty) -> Type {
        if *ty == Ty::None {
            Type::Unit
        } else {
            self.erased(ty)
        }
    }

    pub fn frame_type(&self, function: FunctionId) -> Type {
        let name = format!("{}_scope", self.types.def(function).name);
        self.record(
            RecordKey::Frame(function),
            &name,
            || true,
            |record| {
                let keys = self.captured_from(function).into_iter();
                self.define(
                    record,
                    keys.map(|key| (self.types.name_of(key), self.type_of(key)))
                        .collect(),
                );
            },
        )
    }

    fn record(
        &self,
        key: RecordKey,
        name: &str,
        is_shared: impl FnOnce() -> bool,
        define: impl FnOnce(&Arc<Record>),
    ) -> Type {
        if let Some(known) = self.records.0.borrow().get(&key) {
            return known.clone();
        }
        let record = Record::new(self.records.0.borrow().len(), name);
        let mut ty = Type::Record(record.clone());
        if is_shared() {
            ty = Type::Ref(Box::new(ty));
        }
        self.records.0.borrow_mut().insert(key, ty.clone());
        define(&record);
        ty
    }

    /// No back end has an empty record.
    fn define(&self, record: &Record, mut fields: Vec<(String, Ty)>) {
        if fields.is_empty() {
            fields.push(("unused".to_owned(), Ty::Bool));
        }
        let fields: Vec<_> = fields
            .into_iter()
            .map(|(name, ty)| (name, self.erased(&ty)))
            .collect();
        record.define(fields);
    }

    fn holds_itself(&self, id: ObjectId) -> bool {
        let fields = |id| self.types.fields_of(id).into_iter().map(|it| it.1);
        let (mut pending, mut seen): (Vec<_>, _) = (fields(id).collect(), Vec::new());
        while let Some(ty) = pending.pop() {
            match ty {
                Ty::Object(other, _) if !seen.contains(&other) => {
                    seen.push(other);
                    pending.extend(fields(other));
                }
                _ => pending.extend(ty.parts().into_iter().cloned()),
            }
        }
        seen.contains(&id)
    }
}
