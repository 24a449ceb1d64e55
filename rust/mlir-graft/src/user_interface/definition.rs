// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Declaring an interface or a trait.

use super::table::Table;
use crate::{
    Dialect, Interface, OperationView, Subject, Untyped, UserInterface, Verdict,
    callback::{Model, model},
    ffi::*,
    op::verifier,
};
use melior::ir::{Attribute, Type};

model!(VerifierModel for GraftInterfaceVerifierModel {
    verifyOp(op: MlirOperation, verdict: GraftVerdict);
    verifyRegions(op: MlirOperation, verdict: GraftVerdict);
    verifyType(instance: MlirType, verdict: GraftVerdict);
    verifyAttribute(instance: MlirAttribute, verdict: GraftVerdict);
});

type Add =
    unsafe extern "C" fn(GraftDialect, GraftSubject, MlirStringRef) -> GraftInterfaceDefinition;

/// The declaration of an interface or a trait, for a [`Dialect`], which reports its
/// first mistake.
///
/// Its full name is all that another dialect needs to ask whether something has it, in
/// any language. That of one for ops can be the root of a pattern, and can be given a
/// legality in a conversion. [`types::interface`](crate::types::interface) and
/// [`attributes::interface`](crate::attributes::interface) make constraints of the others.
///
/// ```
/// use mlir_graft::{ContextExt, Dialect, InterfaceDefinition, Op, Rejection, Subject};
///
/// let tagged = InterfaceDefinition::new_trait(Subject::Op, "Tagged").op_verifier(|op| {
///     match op.has_attribute("tag") {
///         true => Ok(()),
///         false => Err(Rejection::new("needs a tag")),
///     }
/// });
/// let context = mlir_graft::melior::Context::new();
/// let nop = Op::new("nop").implement_named("calc.Tagged");
/// Dialect::new("calc").interface(tagged).op(nop).load(&context)?;
///
/// assert!(context.parse_module(r#""calc.nop"() {tag} : () -> ()"#).is_ok());
/// assert!(context.parse_module(r#""calc.nop"() : () -> ()"#).is_err());
/// # Ok::<(), mlir_graft::Error>(())
/// ```
#[must_use]
pub struct InterfaceDefinition {
    add: Add,
    subject: Subject,
    name: String,
    /// C has no interface outside a dialect, so calls wait for one.
    steps: Vec<Box<dyn FnOnce(GraftInterfaceDefinition) + Send>>,
}

impl InterfaceDefinition {
    /// Starts the interface that a [Rust trait](crate::interface!) stands for. Only the
    /// dialect in its name can declare it.
    pub fn of<I: UserInterface + ?Sized>() -> Self {
        Self::new(I::SUBJECT, I::NAME)
    }

    /// Starts a trait: an interface without methods. Its name may leave out the
    /// dialect's, and is not that of one of its ops.
    pub fn new_trait(subject: Subject, name: &str) -> Self {
        Self {
            add: graftDialectAddTrait,
            ..Self::new(subject, name)
        }
    }

    /// Starts an interface whose [`method`](Self::method)s are a [table](crate::table).
    /// Its name may leave out the dialect's, and is not that of one of its ops.
    pub fn new(subject: Subject, name: &str) -> Self {
        Self {
            add: graftDialectAddInterface,
            subject,
            name: name.to_owned(),
            steps: Vec::new(),
        }
    }

    /// Says that whatever implements this must also implement `base`, which is one of
    /// MLIR's or of your own. A trait of your own comes along by itself. A Rust
    /// supertrait is no base unless it is named here.
    pub fn base(self, base: Interface) -> Self {
        self.step(move |interface| unsafe {
            graftInterfaceDefinitionAddBase(interface, base.to_raw())
        })
    }

    /// Adds a verifier for each op that has the interface. It runs after those of the
    /// bases and before the op's own, as [`Op::verifier`](crate::Op::verifier) describes.
    pub fn op_verifier(
        self,
        verify: impl Fn(OperationView) -> Verdict + Send + Sync + 'static,
    ) -> Self {
        self.verifier(VerifierModel {
            verifyOp: Some(Box::new(verifier::<Untyped>(verify))),
            ..VerifierModel::default()
        })
    }

    /// Adds a verifier that runs after the ops in an op's regions have been verified.
    pub fn region_verifier(
        self,
        verify: impl Fn(OperationView) -> Verdict + Send + Sync + 'static,
    ) -> Self {
        self.verifier(VerifierModel {
            verifyRegions: Some(Box::new(verifier::<Untyped>(verify))),
            ..VerifierModel::default()
        })
    }

    /// Adds a verifier that runs whenever a type that has the interface is parsed or
    /// asked for, after its kind's own. It never runs for a kind of C++.
    pub fn type_verifier(self, verify: impl Fn(Type) -> Verdict + Send + Sync + 'static) -> Self {
        self.verifier(VerifierModel {
            verifyType: Some(Box::new(move |instance, verdict| unsafe {
                verify(Type::from_raw(instance)).or_else(|rejection| rejection.deliver(verdict))
            })),
            ..VerifierModel::default()
        })
    }

    /// Adds a verifier that runs whenever an attribute that has the interface is parsed
    /// or asked for, after its kind's own. It never runs for a kind of C++.
    pub fn attribute_verifier(
        self,
        verify: impl Fn(Attribute) -> Verdict + Send + Sync + 'static,
    ) -> Self {
        self.verifier(VerifierModel {
            verifyAttribute: Some(Box::new(move |instance, verdict| unsafe {
                verify(Attribute::from_raw(instance))
                    .or_else(|rejection| rejection.deliver(verdict))
            })),
            ..VerifierModel::default()
        })
    }

    /// Declares the next function pointer of the interface's [table](crate::table). A
    /// Rust trait's methods are not declared.
    pub fn method(self, name: &str) -> Self {
        let name = name.to_owned();
        self.step(move |interface| unsafe {
            graftInterfaceDefinitionAddMethod(interface, string(&name))
        })
    }

    /// Gives the methods that a [table](crate::table) may leave out. It must have those
    /// that are `None` here.
    ///
    /// # Safety
    ///
    /// `methods` must be as [`Table::new`] demands. Its functions are called with the
    /// `userData` of any implementation, so they must not read that.
    pub unsafe fn defaults<M: Copy + Send + 'static>(self, methods: M) -> Self {
        let table = unsafe { Table::new(Interface::named(&self.name), (), methods) };
        self.step(|interface| {
            table.hand_over(|_, model| unsafe {
                graftInterfaceDefinitionSetDefaults(interface, model)
            })
        })
    }

    fn verifier(self, model: VerifierModel) -> Self {
        self.step(|interface| unsafe {
            graftInterfaceDefinitionAddVerifier(interface, &model.into_raw())
        })
    }

    pub(crate) fn step(
        mut self,
        step: impl FnOnce(GraftInterfaceDefinition) + Send + 'static,
    ) -> Self {
        self.steps.push(Box::new(step));
        self
    }

    pub(crate) unsafe fn apply(self, interface: GraftInterfaceDefinition) {
        self.steps.into_iter().for_each(|step| step(interface));
    }

    /// The name of another dialect stays, and the library refuses it.
    fn name_in(&self, owner: &Dialect) -> &str {
        match self.name.split_once('.') {
            Some((dialect, name)) if dialect == owner.name() => name,
            _ => &self.name,
        }
    }
}

impl Dialect {
    /// Declares an interface or a trait.
    pub fn interface(self, definition: InterfaceDefinition) -> Self {
        let name = string(definition.name_in(&self));
        let interface = unsafe { (definition.add)(self.0.raw, definition.subject as i32, name) };
        unsafe { definition.apply(interface) };
        self
    }

    /// Adds what `definition` says to the interface or trait of that name that the dialect
    /// has declared, as an import does. That keeps its subject.
    pub fn amend_interface(self, definition: InterfaceDefinition) -> Self {
        let name = string(definition.name_in(&self));
        let interface = unsafe { graftDialectGetInterface(self.0.raw, name) };
        unsafe { definition.apply(interface) };
        self
    }
}
