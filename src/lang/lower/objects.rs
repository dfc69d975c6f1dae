//! Objects: making them, their attributes, and their methods.

use ruff_python_ast::{self as ast, Expr, Stmt};

use super::{Arg, Call, Lowerer, Owner, Result, Ty, Typed};
use crate::diagnostic::nearest;
use crate::lang::infer::{InstanceKey, Member};
use crate::lang::ir::Builtin;
use crate::lang::resolve::{Binding, ClassId, MethodKind};
use crate::lang::ty::{Callable, ObjectId};

/// Methods that would change what the code around them means.
const UNSUPPORTED: [&str; 10] = [
    "__copy__",
    "__deepcopy__",
    "__new__",
    "__del__",
    "__getattr__",
    "__getattribute__",
    "__setattr__",
    "__format__",
    "__init_subclass__",
    "__get__",
];

impl<'a> Lowerer<'a> {
    pub fn class_definition(&mut self, class: &'a ast::StmtClassDef) -> Result<()> {
        for base in class.bases() {
            let is_own = matches!(
                self.names.binding(self.part(), base),
                Some(Binding::Class(_))
            );
            let is_inert = ["object", "ABC", "NamedTuple", "namedtuple"]
                .iter()
                .any(|it| crate::lang::implied::is_named(base, it));
            if !is_own && !is_inert && self.exception_number(base).is_none() {
                let hint = "keep the collection in a field";
                return self.within(base, |this| {
                    this.refuse(
                        "a class can only inherit from the program's own, or from an exception",
                        hint,
                    )
                });
            }
        }
        for stmt in &class.body {
            let is_variable = |target: &Expr| {
                crate::lang::syntax::several(target).is_some()
                    || self.types.variable(self.frame.owner, target).is_some()
            };
            match stmt {
                Stmt::FunctionDef(def) if UNSUPPORTED.contains(&def.name.as_str()) => {
                    let message = format!("`{}` is not supported", def.name);
                    return self.within(&def.name, |this| {
                        this.refuse(message, "write an ordinary method, and call it")
                    });
                }
                Stmt::Assign(it) if !is_variable(&it.targets[0]) => {}
                Stmt::AnnAssign(it) if !is_variable(&it.target) => {}
                _ => self.within(stmt, |this| this.statement(stmt))?,
            }
        }
        let implied = self
            .sources
            .get(self.part())
            .implied
            .defs
            .get(&class.name.range);
        implied
            .into_iter()
            .flatten()
            .try_for_each(|def| self.def_statement(def))
    }

    pub fn construct(&mut self, class: ClassId, parent: Owner, call: Call<'a>) -> Result<Typed> {
        if self.types.has_constructor(class) {
            let of = self.placeholder(&Ty::Function(Callable::Class(class, parent)));
            return self.call_member(of, None, call.named("__new__"));
        } else if self.names.is_value_class(class) {
            return self.make_value(class, parent, &call);
        }
        let site = self
            .types
            .object_site((self.frame.owner, self.frame.range), class);
        let Some(id) = self.types.find_object(class, parent, site) else {
            return self.untyped();
        };
        let (ty, name) = (
            self.types.object_type(id),
            &self.names.classes[class.0].ast.name,
        );
        let Some(def) = self.names.method(class, "__init__") else {
            self.check_arity(&call.named(name), 0..=0)?;
            return self.blank(id);
        };
        let key = InstanceKey {
            constructs: true,
            ..self.types.method_key(def, &ty, Some(&ty))
        };
        self.call_def(key, call.with_receiver(self.placeholder(&ty)), None)
    }

    fn make_value(&mut self, class: ClassId, parent: Owner, call: &Call<'a>) -> Result<Typed> {
        let Some(id) = self.types.find_object(class, parent, None) else {
            return self.untyped();
        };
        let (ty, given) = (self.types.object_type(id), self.evaluate(None, &call.args)?);
        let mut fields = Vec::new();
        for (value, (_, ty)) in given.into_iter().zip(self.types.fields_of(id)) {
            fields.push(if ty == Ty::Int {
                self.as_int(value)?
            } else {
                self.coerce(value, &ty)?
            });
        }
        Ok(match fields.len() {
            0 => self.placeholder(&ty),
            1 => Typed::new(fields.remove(0).expr, ty),
            _ => self.new_record(fields, ty),
        })
    }

    /// An object before `__init__`.
    pub fn blank(&mut self, id: ObjectId) -> Result<Typed> {
        let (ty, mut fields) = (self.types.object_type(id), Vec::new());
        for (name, field) in self.types.fields_of(id) {
            fields.push(match self.types.member(&ty, None, name) {
                Some(Member::Variable(key)) if self.types.binding_count(key) > 1 => {
                    let message =
                        format!("`{name}` is assigned both on the class and on its objects");
                    return self.refuse(message, "give one of them another name");
                }
                Some(Member::Variable(key)) => {
                    let first = self.variable(key);
                    self.coerce(self.var(first), &field)?
                }
                _ => self.default_of(&field),
            });
        }
        fields.resize(self.slots_of(id).len().max(1), self.boolean(false));
        Ok(self.new_record(fields, ty))
    }

    fn own_field(&self, of: &Typed, name: &str) -> Option<Typed> {
        let Ty::Object(id, _) = of.ty else {
            return None;
        };
        let mut fields = self.types.fields_of(id).into_iter().enumerate();
        let is_whole = self.types.is_value(&of.ty) && fields.len() == 1;
        let (at, (_, ty)) = fields.find(|it| it.1.0 == name)?;
        Some(if is_whole {
            Typed::new(of.expr.clone(), ty)
        } else {
            self.slot(of, at, ty)
        })
    }

    pub fn attribute(&mut self, of: Typed, name: &'a str) -> Result<Typed> {
        self.cases(of, &mut |this, mut of| {
            this.test_field(&mut of, name);
            match (
                this.own_field(&of, name),
                this.types.member(&of.ty, None, name),
            ) {
                (Some(_), Some(Member::Method(..))) => this.refuse(
                    format!("`{name}` is both a method and a field"),
                    "rename one",
                ),
                (Some(field), _) => Ok(field),
                (_, Some(Member::Method(_, MethodKind::Property))) => {
                    this.call_member(of, None, Call::ready(Vec::new()).named(name))
                }
                (_, Some(Member::Class(class))) => {
                    this.discard(of);
                    this.closure(class)
                }
                (_, Some(Member::Variable(key))) => {
                    this.discard(of);
                    let var = this.variable(key);
                    this.test_bound(var, "AttributeError");
                    Ok(this.var(var))
                }
                (_, member) if member.is_some() || of.ty.is_collection() || of.ty.is_text() => {
                    Ok(Typed::new(of.expr, Ty::Bound(Box::new(of.ty), name.into())))
                }
                _ if (of.ty.is_integer() || of.ty == Ty::Number)
                    && matches!(name, "numerator" | "denominator") =>
                {
                    let of = this.as_int(of)?;
                    if name == "numerator" {
                        return Ok(of);
                    }
                    this.discard(of);
                    Ok(this.int(1))
                }
                _ => this.no_such_attribute(&of.ty, name),
            }
        })
    }

    /// Whether a class has a member only from a base.
    fn inherits(&self, ty: &Ty, name: &str) -> bool {
        self.types.class_of(ty).is_some_and(|(class, _)| {
            self.names.member(class, None, name) == self.names.member(class, Some(class), name)
        })
    }

    fn no_such_attribute<T>(&self, ty: &Ty, name: &str) -> Result<T> {
        let fields = if let Ty::Object(id, _) = ty {
            self.types.fields_of(*id)
        } else {
            Vec::new()
        };
        let hint = match nearest(name, fields.iter().map(|it| it.0)) {
            Some(near) => format!("did you mean `{near}`?"),
            None => "an object has the methods of its class, and the fields that something assigns"
                .to_owned(),
        };
        self.refuse(format!("{ty} has no `{name}`"), hint)
    }

    pub fn set_attribute(&mut self, of: Typed, name: &'a str, value: Typed) -> Result<()> {
        let setter = format!("{name}=");
        let set = self.cases(of, &mut |this, of| {
            if this.types.has_method(&of.ty, &setter) {
                return this
                    .dunder(of, &setter, vec![value.clone()])
                    .map(|it| this.discard(it));
            }
            if this.types.is_value(&of.ty) {
                return this.refuse(format!("{} cannot be changed", of.ty), "make a new one");
            }
            let mut of = this.changeable(of);
            // The flag goes first, as the field may be on the way to the object.
            let value = match this.field_flag(&mut of, name) {
                Some(flag) => {
                    let value = this.spill_unless(this.effects(&value).is_pure(), value.clone());
                    this.store(flag, this.boolean(true));
                    value
                }
                None => value.clone(),
            };
            match (
                this.own_field(&of, name),
                this.types.member(&of.ty, None, name),
            ) {
                (Some(field), _) => this
                    .coerce(value.clone(), &field.ty)
                    .map(|it| this.store(field, it))?,
                (_, Some(Member::Variable(_))) if this.inherits(&of.ty, name) => {
                    return this.refuse(
                        format!("this would give the class a `{name}` apart from its base's"),
                        "assign it in the body of this class too",
                    );
                }
                (_, Some(Member::Variable(key))) => {
                    let var = this.variable(key);
                    this.assign(var, value.clone())?;
                }
                _ => return this.no_such_attribute(&of.ty, name),
            }
            Ok(this.nothing())
        });
        set.map(drop)
    }

    /// `of.name(...)`, for an object or a class.
    pub fn call_member(
        &mut self,
        of: Typed,
        after: Option<ClassId>,
        mut call: Call<'a>,
    ) -> Result<Typed> {
        if let (Ty::Function(Callable::Class(class, parent)), "_make") = (&of.ty, call.name)
            && self.names.is_value_class(*class)
        {
            return self.make_value(*class, *parent, &call);
        }
        let Some(Member::Method(def, kind)) = self.types.member(&of.ty, after, call.name) else {
            let function = self.attribute(of, call.name)?;
            return self.call_value(function, &call);
        };
        let ty = of.ty.clone();
        match (kind, self.types.class_of(&ty)) {
            (MethodKind::Plain | MethodKind::Property, _) if matches!(ty, Ty::Object(..)) => {
                call = call.with_receiver(of)
            }
            (MethodKind::OfClass, Some((class, parent))) => {
                self.discard(of);
                call = call
                    .with_receiver(self.placeholder(&Ty::Function(Callable::Class(class, parent))));
            }
            _ => _ = self.discard(of),
        }
        let first = call.args.first().map(|it| match it {
            Arg::Ast(node) => self
                .types
                .type_of_expr(self.frame.owner, ruff_text_size::Ranged::range(*node)),
            Arg::Ready(value) => value.ty.clone(),
        });
        self.call_def(self.types.method_key(def, &ty, first.as_ref()), call, None)
    }

    /// Calls a method that stands for an operator or a built-in.
    pub fn dunder(&mut self, of: Typed, name: &str, values: Vec<Typed>) -> Result<Typed> {
        let Some(Member::Method(def, _)) = self.types.member(&of.ty, None, name) else {
            return self.refuse(
                format!("{} has no `{name}`", of.ty),
                "define that method in its class",
            );
        };
        let key = self.types.method_key(def, &of.ty, Some(&of.ty));
        self.call_def(key, Call::ready(values).with_receiver(of), None)
    }

    pub fn super_call(&mut self, call: Call<'a>) -> Result<Typed> {
        let Some((class, receiver)) = self.types.current_method(self.frame.owner) else {
            return self.refuse(
                "`super` is outside a method",
                "call it in a method of a class",
            );
        };
        let receiver = self.variable(receiver);
        let receiver = self.var(receiver);
        match self.types.member(&receiver.ty, Some(class), call.name) {
            Some(_) => self.call_member(receiver, Some(class), call),
            None if call.name == "__init__" => {
                self.evaluate(None, &call.args)?
                    .into_iter()
                    .for_each(|it| _ = self.discard(it));
                Ok(self.nothing())
            }
            None => self.refuse(
                format!("no base class has `{}`", call.name),
                "check the name, and the class that this inherits from",
            ),
        }
    }

    pub fn is_instance(
        &mut self,
        value: Typed,
        classes: crate::lang::infer::Classes<'a>,
    ) -> Result<Typed> {
        self.all_cases(value, &mut |this, value| {
            let test = |ty: &Ty| this.types.is_instance(this.frame.owner, ty, classes);
            match (
                test(&value.ty),
                test(&Ty::Int),
                test(&Ty::Bool),
                test(&Ty::Float),
            ) {
                (Err(class), ..) => this.within(class, |this| {
                    this.refuse(
                        "cannot test for this class",
                        "name a class of the program, or one such as `int` or `list`",
                    )
                }),
                (Ok(Some(is_it)), ..) => {
                    this.discard(value);
                    Ok(this.boolean(is_it))
                }
                (_, whole, flag, _)
                    if whole != flag && (value.ty != Ty::Number || flag == Ok(Some(true))) =>
                {
                    this.mismatch(&value, "a bool or an int throughout")
                }
                (.., real) => {
                    let is_float = this.builtin(Builtin::IsFloat, [value], Ty::Bool);
                    Ok(if real == Ok(Some(true)) {
                        is_float
                    } else {
                        this.not(is_float)
                    })
                }
            }
        })
    }
}
