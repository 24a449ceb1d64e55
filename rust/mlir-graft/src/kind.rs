// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Defining kinds of types and of attributes.

use crate::{
    AttributeConstraint, Dialect, Parameters, TypeConstraint, Verdict,
    aliases::KindNames,
    callback::{Model, model},
    ffi::*,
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
/// `!dialect.name<first, second>` unless it has a [`format`](Self::format). MLIR
/// walks and replaces them. So a symbol that one of them names stays alive where the instance
/// is in an op's attributes. `symbol-dce` does not look in the types of values.
///
/// An instance nests at most 4,096 types and attributes deep. Written out without
/// aliases, it has at most 16,777,216 of them.
///
/// ```
/// # let context = mlir_graft::melior::Context::new();
/// use mlir_graft::{ContextExt, Dialect, Kind, attributes};
///
/// let money = Kind::new("money").parameter("currency", attributes::STRING);
/// Dialect::new("calc").type_kind(money).load(&context)?;
///
/// let euro = context.get_type_with("calc.money", ("EUR",))?;
/// assert_eq!(euro.to_string(), r#"!calc.money<"EUR">"#);
/// # Ok::<(), mlir_graft::Error>(())
/// ```
#[must_use]
pub struct Kind {
    name: String,
    /// How a typed kind is added. Its name starts with its dialect's.
    typed: Option<Add>,
    /// C has no kind outside a dialect, so calls wait for one.
    steps: Vec<Box<dyn FnOnce(GraftKindDefinition) + Send>>,
    pub(crate) names: KindNames,
}

type Add = fn(GraftDialect, MlirStringRef) -> GraftKindDefinition;

impl Kind {
    /// Starts a kind. Its name leaves out the dialect's: `money` for `!calc.money`.
    pub fn new(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            typed: None,
            steps: Vec::new(),
            names: KindNames::default(),
        }
    }

    pub(crate) fn typed(full_name: &str, add: Add) -> Self {
        Self {
            typed: Some(add),
            ..Self::new(full_name)
        }
    }

    /// Adds a parameter.
    pub fn parameter(self, name: &str, constraint: AttributeConstraint) -> Self {
        let name = name.to_owned();
        self.step(move |kind| unsafe {
            graftKindDefinitionAddParameter(kind, string(&name), constraint.create())
        })
    }

    /// `OptionalParameter`: adds a parameter that may be absent. Without a format,
    /// those that may be left out must come last.
    pub fn optional_parameter(self, name: &str, constraint: AttributeConstraint) -> Self {
        let name = name.to_owned();
        self.step(move |kind| unsafe {
            graftKindDefinitionAddOptionalParameter(kind, string(&name), constraint.create())
        })
    }

    /// `DefaultValuedParameter`: adds a parameter that is what `default` spells if it
    /// is left out. Without a format, those that may be left out must come last.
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
        add: impl FnOnce(GraftDialect, MlirStringRef) -> GraftKindDefinition,
    ) -> Dialect {
        let kind = match (self.typed, self.name.split_once('.')) {
            (None, _) => add(dialect.0.raw, string(&self.name)),
            (Some(add), Some((prefix, mnemonic))) if prefix == dialect.name() => {
                add(dialect.0.raw, string(mnemonic))
            }
            _ => {
                dialect.report_mistake(&format!(
                    "the kind '{}' is not one of this dialect",
                    self.name
                ));
                return dialect;
            }
        };
        self.steps.into_iter().for_each(|step| step(kind));
        unsafe { self.names.add_to(kind) };
        dialect
    }
}

impl Dialect {
    /// Adds a kind of type.
    pub fn type_kind(self, kind: Kind) -> Self {
        kind.add_to(self, |dialect, name| unsafe {
            graftDialectAddType(dialect, name)
        })
    }

    /// Adds a kind of attribute.
    pub fn attribute_kind(self, kind: Kind) -> Self {
        kind.add_to(self, |dialect, name| unsafe {
            graftDialectAddAttribute(dialect, name)
        })
    }

    /// Adds a kind of type that is identified by a name, and so can contain itself.
    ///
    /// Its first parameter is the string `name`. Those of `kind` are its body, which
    /// is [set](crate::TypeExt::set_body) once, and verified then. Until then they are
    /// all absent. `!t.node<"list">` names an instance, and `!t.node<"list", BODY>`
    /// also sets its body, which is written in the kind's syntax.
    ///
    /// ```
    /// use mlir_graft::{ContextExt, Dialect, Kind, TypeExt, melior::Context, types};
    ///
    /// let context = Context::new();
    /// let node = Kind::new("node").type_parameter("next", types::ANY);
    /// Dialect::new("t").recursive_type(node).load(&context)?;
    ///
    /// let ring = context.get_type_with("t.node", ("ring",))?;
    /// ring.set_body((ring,))?;
    /// assert_eq!(ring.parameters().unwrap().r#type("next"), Some(ring));
    /// # Ok::<(), mlir_graft::Error>(())
    /// ```
    pub fn recursive_type(self, kind: Kind) -> Self {
        kind.add_to(self, |dialect, name| unsafe {
            graftDialectAddRecursiveType(dialect, name)
        })
    }
}
