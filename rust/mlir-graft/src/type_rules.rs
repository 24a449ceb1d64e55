// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Relations between the types of an op's operands, results and typed attributes.

use crate::{
    Answer, Op, OpView, Result,
    callback::{Model, answer, model},
    context,
    ffi::*,
    list,
    view::view,
};
use melior::{Context, ir::Type};

view! {
    /// The types of a [`TypeRule`]'s sources.
    TypeSources(GraftTypeSources)
}

impl<'a> TypeSources<'a> {
    /// The context, for melior's constructors of types and attributes.
    pub fn context(self) -> &'a Context {
        unsafe { context::borrow(graftTypeSourcesGetContext(self.raw)) }
    }

    /// The types of one source: one, unless it is optional or variadic.
    ///
    /// # Panics
    ///
    /// If the rule has no source at `index`.
    #[track_caller]
    pub fn get(self, index: usize) -> Vec<Type<'a>> {
        let types = unsafe { graftTypeSourcesGet(self.raw, signed(index)) };
        assert!(!types.ptr.is_null(), "the rule has no source #{index}");
        unsafe { list::types(types) }
    }

    /// The types of all the sources, one after another.
    pub fn all(self) -> Vec<Type<'a>> {
        unsafe { list::types(graftTypeSourcesGetAll(self.raw)) }
    }
}

model!(pub(crate) TypeRuleModel for GraftTypeRuleModel {
    infer(sources: GraftTypeSources, target: GraftTypeList);
    matches(inferred: MlirType, actual: MlirType, matches: *mut bool);
});

impl TypeRuleModel {
    pub(crate) fn new(
        infer: impl Fn(TypeSources) -> Result<Vec<Type>> + Send + Sync + 'static,
    ) -> Self {
        Self {
            infer: Some(Box::new(move |sources, target| unsafe {
                infer(TypeSources::from_raw(sources)).map(|types| list::set_types(target, types))
            })),
            matches: None,
        }
    }

    pub(crate) fn matches_if<A: Answer<bool>>(
        mut self,
        matches: impl for<'a> Fn(Type<'a>, Type<'a>) -> A + Send + Sync + 'static,
    ) -> Self {
        self.matches = Some(Box::new(move |inferred, actual, out| unsafe {
            answer(
                out,
                matches(Type::from_raw(inferred), Type::from_raw(actual)),
            )
        }));
        self
    }
}

/// Says that the type of an operand or a result follows from those of other
/// operands, results or typed attributes.
///
/// One rule verifies the op, lets its syntax leave the target's type out, and
/// infers a result's type when the op is built. Rules may chain, and may run
/// both ways. A rule runs only once its sources meet their constraints.
#[must_use]
pub struct TypeRule {
    summary: String,
    sources: Vec<String>,
    target: String,
    model: TypeRuleModel,
}

impl TypeRule {
    /// `summary` completes "failed to verify that ...". `infer` gives a type for
    /// each value of the target, or none if the sources allow none.
    pub fn new<'k>(
        summary: &str,
        sources: impl IntoIterator<Item = &'k str>,
        target: &str,
        infer: impl Fn(TypeSources) -> Result<Vec<Type>> + Send + Sync + 'static,
    ) -> Self {
        Self {
            summary: summary.to_owned(),
            sources: owned(sources),
            target: target.to_owned(),
            model: TypeRuleModel::new(infer),
        }
    }

    /// Accepts some unequal pairs of the inferred type and the actual one.
    pub fn matches_if<A: Answer<bool>>(
        mut self,
        matches: impl for<'a> Fn(Type<'a>, Type<'a>) -> A + Send + Sync + 'static,
    ) -> Self {
        self.model = self.model.matches_if(matches);
        self
    }
}

impl<V: OpView + 'static> Op<V> {
    /// `AllTypesMatch`, of two or more declared names. Any of them gives the others.
    pub fn all_types_match<'k>(self, names: impl IntoIterator<Item = &'k str>) -> Self {
        let names = owned(names);
        self.step(move |op| {
            let names = borrowed(&names);
            unsafe { graftOpDefinitionAddAllTypesMatch(op, signed(names.len()), names.as_ptr()) }
        })
    }

    /// `TypesMatchWith`: the [`TypeRule`] in which each type of `target` follows
    /// from the one at its position in `source`.
    pub fn types_match_with(
        self,
        summary: &str,
        source: &str,
        target: &str,
        infer: impl for<'a> Fn(&'a Context, Type<'a>) -> Result<Type<'a>> + Send + Sync + 'static,
    ) -> Self {
        self.infer_types_from(TypeRule::new(summary, [source], target, move |sources| {
            sources
                .all()
                .into_iter()
                .map(|source| infer(sources.context(), source))
                .collect()
        }))
    }

    /// `InferTypesFrom`: adds a rule with any number of sources.
    pub fn infer_types_from(self, rule: TypeRule) -> Self {
        self.step(move |op| unsafe {
            let sources = borrowed(&rule.sources);
            graftOpDefinitionAddInferTypesFrom(
                op,
                string(&rule.summary),
                signed(sources.len()),
                sources.as_ptr(),
                string(&rule.target),
                &rule.model.into_raw(),
            );
        })
    }
}

fn owned<'k>(names: impl IntoIterator<Item = &'k str>) -> Vec<String> {
    names.into_iter().map(str::to_owned).collect()
}

fn borrowed(names: &[String]) -> Vec<MlirStringRef> {
    names.iter().map(|name| string(name)).collect()
}
