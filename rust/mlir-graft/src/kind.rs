// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Defining kinds of types and of attributes, and reading their instances.

use crate::{
    AttributeConstraint, Dialect, Key, TypeConstraint, Verdict,
    callback::{Model, model},
    context,
    ffi::*,
    int_value,
    view::view,
};
use melior::{
    Context,
    ir::{Attribute, Type, attribute::TypeAttribute},
};

c_enum! {
    /// What a type may be used as.
    #[non_exhaustive]
    TypeRole {
        /// The element of a memref.
        MemRefElement = GraftTypeRoleMemRefElement,
        /// The element of a vector.
        VectorElement = GraftTypeRoleVectorElement,
    }
}

model!(KindVerifierModel for GraftKindVerifierModel {
    verify(parameters: GraftParameters, verdict: GraftVerdict);
});

/// The definition of a kind of type or of attribute, for a [`Dialect`].
///
/// An instance is a list of parameters, each an attribute, written
/// `!dialect.name<first, second>` by default. MLIR walks and replaces them, so a
/// symbol that one of them names stays alive.
#[must_use]
pub struct Kind {
    name: String,
    /// C has no kind outside a dialect, so calls wait for one.
    steps: Vec<Box<dyn FnOnce(GraftKindDefinition) + Send>>,
}

impl Kind {
    /// Starts a kind. Its name leaves out the dialect's: `money` for `!calc.money`.
    pub fn new(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            steps: Vec::new(),
        }
    }

    /// Adds a parameter.
    pub fn parameter(self, name: &str, constraint: AttributeConstraint) -> Self {
        let name = name.to_owned();
        self.step(move |kind| unsafe {
            graftKindDefinitionAddParameter(kind, string(&name), constraint.create())
        })
    }

    /// Adds a parameter that may be left out, as may all that follow it.
    pub fn parameter_with_default(
        self,
        name: &str,
        constraint: AttributeConstraint,
        default: &str,
    ) -> Self {
        let (name, default) = (name.to_owned(), default.to_owned());
        self.step(move |kind| unsafe {
            graftKindDefinitionAddParameterWithDefault(
                kind,
                string(&name),
                constraint.create(),
                string(&default),
            );
        })
    }

    /// Adds a parameter that is a type.
    pub fn type_parameter(self, name: &str, constraint: TypeConstraint) -> Self {
        let name = name.to_owned();
        self.step(move |kind| unsafe {
            graftKindDefinitionAddTypeParameter(kind, string(&name), constraint.create())
        })
    }

    /// Makes an attribute a `TypedAttr`, whose type is this parameter. It is
    /// written after the rest, as in `#calc.amount<3> : i32`.
    pub fn self_type(self, name: &str, constraint: TypeConstraint) -> Self {
        let name = name.to_owned();
        self.step(move |kind| unsafe {
            graftKindDefinitionAddSelfType(kind, string(&name), constraint.create())
        })
    }

    /// Lets a type be used in another.
    pub fn role(self, role: TypeRole) -> Self {
        self.step(move |kind| unsafe { graftKindDefinitionAddRole(kind, role as i32) })
    }

    /// Adds a verifier. It runs whenever an instance is parsed or asked for,
    /// once the parameters meet their constraints.
    pub fn verifier(self, verify: impl Fn(Parameters) -> Verdict + Send + Sync + 'static) -> Self {
        let model = KindVerifierModel {
            verify: Some(Box::new(move |parameters, verdict| unsafe {
                verify(Parameters::from_raw(parameters))
                    .or_else(|rejection| rejection.deliver(verdict))
            })),
        };
        self.step(|kind| unsafe { graftKindDefinitionAddVerifier(kind, &model.into_raw()) })
    }

    pub(crate) fn step(mut self, step: impl FnOnce(GraftKindDefinition) + Send + 'static) -> Self {
        self.steps.push(Box::new(step));
        self
    }

    pub(crate) fn add_to(
        self,
        dialect: Dialect,
        add: unsafe extern "C" fn(GraftDialect, MlirStringRef) -> GraftKindDefinition,
    ) -> Dialect {
        let kind = unsafe { add(dialect.0.raw, string(&self.name)) };
        self.steps.into_iter().for_each(|step| step(kind));
        dialect
    }
}

impl Dialect {
    /// Adds a kind of type.
    pub fn type_kind(self, kind: Kind) -> Self {
        kind.add_to(self, graftDialectAddType)
    }

    /// Adds a kind of attribute.
    pub fn attribute_kind(self, kind: Kind) -> Self {
        kind.add_to(self, graftDialectAddAttribute)
    }
}

view! {
    /// The parameters of a type or an attribute whose [`Kind`] this library defined.
    Parameters(GraftParameters)
}

impl<'a> Parameters<'a> {
    /// The context, for melior's constructors of types and attributes.
    pub fn context(self) -> &'a Context {
        unsafe { context::borrow(graftParametersGetContext(self.raw)) }
    }

    /// All of them, in the order of their declaration.
    pub fn all(self) -> impl ExactSizeIterator<Item = Attribute<'a>> + DoubleEndedIterator {
        (0..unsafe { graftParametersGetSize(self.raw) } as usize).map(move |index| self.get(index))
    }

    /// The parameter at a position, or of a name.
    ///
    /// # Panics
    ///
    /// If there is none, as indexing does.
    #[track_caller]
    pub fn get<'k>(self, key: impl Into<Key<'k>>) -> Attribute<'a> {
        let key = key.into();
        let raw = match key {
            Key::Index(index) => unsafe { graftParametersGetAt(self.raw, signed(index)) },
            Key::Name(name) => unsafe { graftParametersGet(self.raw, string(name)) },
        };
        assert!(!raw.ptr.is_null(), "there is no parameter {key}");
        unsafe { Attribute::from_raw(raw) }
    }

    /// That parameter as [`int_value`] reads it.
    #[track_caller]
    pub fn int<'k>(self, key: impl Into<Key<'k>>) -> Option<i64> {
        int_value(self.get(key))
    }

    /// That parameter, if it is a type.
    #[track_caller]
    pub fn r#type<'k>(self, key: impl Into<Key<'k>>) -> Option<Type<'a>> {
        TypeAttribute::try_from(self.get(key))
            .ok()
            .map(|attribute| attribute.value())
    }
}
