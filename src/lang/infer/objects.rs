//! Objects: making them, their attributes, and the methods that stand for operators.

use super::call::Given;
use super::instances::InstanceKey;
use super::{Inference, Owner, VariableKey};
use crate::lang::resolve::{Binding, ClassId, DefId, MethodKind};
use crate::lang::syntax::Arguments;
use crate::lang::ty::{Callable, ObjectId, Ty};

/// What an attribute of an object or a class is.
pub enum Member {
    Method(DefId, MethodKind),
    Variable(VariableKey),
    Class(Callable),
}

impl<'a> Inference<'a> {
    pub fn object_type(&self, id: ObjectId) -> Ty {
        Ty::Object(
            id,
            self.names.classes[self.objects[id.0].class.0]
                .ast
                .name
                .as_str()
                .into(),
        )
    }

    /// Of an object, or of a class as a value; with the code that defines it.
    pub fn class_of(&self, ty: &Ty) -> Option<(ClassId, Owner)> {
        match *ty {
            Ty::Object(id, _) => Some((self.objects[id.0].class, self.objects[id.0].parent)),
            Ty::Function(Callable::Class(class, parent)) => Some((class, parent)),
            _ => None,
        }
    }

    pub fn member(&self, of: &Ty, after: Option<ClassId>, name: &str) -> Option<Member> {
        let (class, parent) = self.class_of(of)?;
        Some(match self.names.member(class, after, name)? {
            Binding::Function(def) => Member::Method(def, self.names.method_kind(def)),
            inner @ Binding::Class(_) => Member::Class(self.callable_of(parent, inner)?),
            Binding::Variable(symbol) => Member::Variable(VariableKey::Named(
                self.enclosing(parent, self.names.symbols[symbol.0].home),
                symbol,
            )),
            _ => return None,
        })
    }

    /// Whether it is an object whose class defines this.
    pub fn has_method(&self, ty: &Ty, name: &str) -> bool {
        matches!(ty, Ty::Object(id, _) if self.names.method(self.objects[id.0].class, name).is_some())
    }

    /// The version of a method for a first argument.
    pub fn method_key(&self, def: DefId, of: &Ty, first: Option<&Ty>) -> InstanceKey {
        let parent = self.class_of(of).map_or(self.owner, |it| it.1);
        let key = InstanceKey::new(def, self.enclosing(parent, self.names.defs[def.0].home));
        match first {
            Some(Ty::Object(id, _)) if self.names.method_kind(def) != MethodKind::Static => {
                InstanceKey {
                    receiver: Some(*id),
                    ..key
                }
            }
            _ => key,
        }
    }

    /// The class whose method this code is in, and that method's first parameter.
    pub fn current_method(&self, owner: Owner) -> Option<(ClassId, VariableKey)> {
        let Owner::Function(function) = owner else {
            return None;
        };
        let instance = &self.instances[function.0];
        self.names.defs[instance.key.def.0]
            .class
            .zip(instance.params.first().copied())
    }

    pub(super) fn construct(&mut self, class: ClassId, parent: Owner, call: Given<'a>) -> Ty {
        let of = Ty::Function(Callable::Class(class, parent));
        if self.has_constructor(class) {
            return self.call_member(&of, None, call.named("__new__"));
        } else if self.names.is_value_class(class) {
            return self.make_value(class, parent);
        }
        let id = self.new_object(class, parent);
        let object = self.object_type(id);
        if let Some(def) = self.names.method(class, "__init__") {
            let key = InstanceKey {
                constructs: true,
                ..self.method_key(def, &object, Some(&object))
            };
            self.call_def(key, call.with_receiver(object.clone()));
        }
        object
    }

    /// Whether calling the class calls its static `__new__` and nothing else.
    pub fn has_constructor(&self, class: ClassId) -> bool {
        self.names.classes[class.0].part.is_provided()
            && self.names.method(class, "__new__").is_some()
    }

    pub fn is_value(&self, ty: &Ty) -> bool {
        matches!(ty, Ty::Object(id, _) if self.names.is_value_class(self.objects[id.0].class))
    }

    /// An object of a class of values, whose annotations give its fields.
    pub(super) fn make_value(&mut self, class: ClassId, parent: Owner) -> Ty {
        let id = self.new_object(class, parent);
        for field in self.names.classes[class.0]
            .ast
            .body
            .iter()
            .filter_map(|it| it.as_ann_assign_stmt())
        {
            if let Some(name) = field.target.as_name_expr() {
                self.set_attribute(
                    &self.object_type(id),
                    &name.id,
                    &super::annotation::annotation(&field.annotation),
                );
            }
        }
        self.object_type(id)
    }

    fn field(&mut self, id: ObjectId, name: &'a str) -> Ty {
        let cell = self.fields.entry((id, name));
        cell.or_insert_with(|| self.cells.fresh()).clone()
    }

    pub(super) fn attribute(&mut self, of: &Ty, name: &'a str) -> Ty {
        let inherited = match self.member(of, None, name) {
            Some(Member::Method(_, MethodKind::Property)) => {
                return self.call_member(of, None, Arguments::ready(Vec::new()).named(name));
            }
            Some(Member::Method(..)) => return Ty::Bound(Box::new(of.clone()), name.into()),
            Some(Member::Class(class)) => return Ty::Function(class),
            Some(Member::Variable(key)) => self.read(key),
            None => Ty::Unknown,
        };
        match of {
            Ty::Object(id, _) => {
                let cell = self.field(*id, name);
                let own = self.cells.read(&cell);
                self.join(&own, &inherited)
            }
            _ if (of.is_integer() || *of == Ty::Number)
                && matches!(name, "numerator" | "denominator") =>
            {
                Ty::Int
            }
            _ if of.is_collection() || of.is_text() => Ty::Bound(Box::new(of.clone()), name.into()),
            _ => inherited,
        }
    }

    pub(super) fn set_attribute(&mut self, of: &Ty, name: &'a str, value: &Ty) {
        if self
            .dunder(of, &format!("{name}="), vec![value.clone()])
            .is_some()
        {
            return;
        }
        match (of, self.member(of, None, name)) {
            (Ty::Object(id, _), inherited) => {
                let cell = self.field(*id, name);
                self.objects[id.0].fields.insert(name, cell.clone());
                self.join(&cell, value);
                if let Some(Member::Variable(key)) = inherited {
                    let first = self.read(key);
                    self.join(&cell, &first);
                }
            }
            (_, Some(Member::Variable(key))) => self.assign(key, value),
            _ => {}
        }
    }

    /// `of.name(...)`, for an object or a class.
    pub(super) fn call_member(
        &mut self,
        of: &Ty,
        after: Option<ClassId>,
        mut call: Given<'a>,
    ) -> Ty {
        if let (&Ty::Function(Callable::Class(class, parent)), "_make") = (of, call.name)
            && self.names.is_value_class(class)
        {
            self.operands(&call);
            return self.make_value(class, parent);
        }
        let Some(Member::Method(def, kind)) = self.member(of, after, call.name) else {
            let function = self.attribute(of, call.name);
            return self.call_value(&function, call);
        };
        call = match (kind, self.class_of(of)) {
            (MethodKind::OfClass, Some((class, parent))) => {
                call.with_receiver(Ty::Function(Callable::Class(class, parent)))
            }
            (MethodKind::Plain | MethodKind::Property, _) if matches!(of, Ty::Object(..)) => {
                call.with_receiver(of.clone())
            }
            _ => call,
        };
        let first = call.args.first().cloned().map(|it| self.argument(&it));
        match first {
            Some(Ty::Unknown) if kind != MethodKind::Static => Ty::Unknown,
            first => self.call_def(self.method_key(def, of, first.as_ref()), call),
        }
    }

    /// Calls a method that stands for an operator or a built-in, if the type has it.
    pub(super) fn dunder(&mut self, of: &Ty, name: &str, values: Vec<Ty>) -> Option<Ty> {
        let &Ty::Object(id, _) = of else { return None };
        let def = self.names.method(self.objects[id.0].class, name)?;
        let call = Arguments::ready(values).with_receiver(of.clone());
        Some(self.call_def(self.method_key(def, of, Some(of)), call))
    }

    /// `iter(of)`, for an object or a generator.
    pub(super) fn iterator_of(&mut self, of: &Ty) -> Option<Ty> {
        match of {
            Ty::Generator(_) => Some(of.clone()),
            _ => self.dunder(of, "__iter__", Vec::new()),
        }
    }

    /// `next(of)`.
    pub(super) fn next_of(&mut self, of: &Ty) -> Ty {
        self.over(of, |this, member| match member {
            Ty::Generator(function) => this.cells.read(&this.instances[function.0].result),
            _ => this
                .dunder(member, "__next__", Vec::new())
                .unwrap_or(Ty::Unknown),
        })
    }

    pub(super) fn super_call(&mut self, call: Given<'a>) -> Ty {
        let Some((class, receiver)) = self.current_method(self.owner) else {
            return Ty::Unknown;
        };
        let receiver = self.read(receiver);
        match self.member(&receiver, Some(class), call.name) {
            Some(_) => self.call_member(&receiver, Some(class), call),
            None => Ty::None,
        }
    }
}
