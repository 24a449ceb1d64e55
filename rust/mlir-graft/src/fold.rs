// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Folding, constants, and turning a folded attribute back into an op.

use crate::{
    Builder, Callback2, Constants, Dialect, Op, OpView, OperationView, Result, ValueView,
    callback::{Model, answer, model, view_of},
    error::check,
    ffi::*,
    list,
};
use melior::ir::{Attribute, AttributeLike, Type};
use std::ptr;

/// The answer of a folder.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Fold<'a> {
    /// The op stays as it is.
    Declined,
    /// What replaces each of the op's results.
    Replace(Vec<Folded<'a>>),
    /// The op stays, with these changes.
    InPlace(Vec<Change<'a>>),
}

/// What a result folds to. It must have the result's type.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Folded<'a> {
    /// A value that exists already.
    Value(ValueView<'a>),
    /// A constant, for which the dialect builds an op.
    Constant(Attribute<'a>),
}

/// One change to an op that folds in place.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Change<'a> {
    /// Sets the operand at a position.
    Operand(usize, ValueView<'a>),
    /// Sets an attribute, or removes it.
    Attribute(&'a str, Option<Attribute<'a>>),
}

impl<'a> Fold<'a> {
    /// The op's one result folds to a value.
    pub fn value(value: ValueView<'a>) -> Self {
        Self::Replace(vec![Folded::Value(value)])
    }

    /// The op's one result folds to a constant.
    pub fn constant(constant: impl Into<Attribute<'a>>) -> Self {
        Self::Replace(vec![Folded::Constant(constant.into())])
    }

    unsafe fn deliver(self, fold: GraftFold) {
        match self {
            Self::Declined => {}
            Self::Replace(results) => results.into_iter().for_each(|result| match result {
                Folded::Value(value) => unsafe { graftFoldAppendValue(fold, value.to_raw()) },
                Folded::Constant(constant) => unsafe {
                    graftFoldAppendConstant(fold, constant.to_raw())
                },
            }),
            Self::InPlace(changes) => changes.into_iter().for_each(|change| match change {
                Change::Operand(index, value) => unsafe {
                    graftFoldSetOperand(fold, signed(index), value.to_raw())
                },
                Change::Attribute(name, value) => unsafe {
                    graftFoldSetAttribute(fold, string(name), attribute_or_null(value))
                },
            }),
        }
    }
}

model!(FoldModel for GraftFoldModel {
    fold(op: MlirOperation, fold: GraftFold);
});

impl<V: OpView + 'static> Op<V> {
    /// Gives the op a folder. For it to fold to constants, the dialect needs
    /// [`stock_constants`](Dialect::stock_constants) or
    /// [`materialize_constants`](Dialect::materialize_constants).
    pub fn folder(
        self,
        fold: impl for<'a> Callback2<V::At<'a>, V::Constants<'a>, Result<Fold<'a>>>
        + Send
        + Sync
        + 'static,
    ) -> Self {
        let model = FoldModel {
            fold: Some(Box::new(move |op, raw| unsafe {
                fold(
                    view_of::<V>(op),
                    V::wrap_constants(Constants::of_fold(op, raw)),
                )
                .map(|answer| answer.deliver(raw))
            })),
        };
        self.model(graftOpDefinitionSetFolder, model)
    }

    /// Makes the op `ConstantLike`, with a declared attribute as its value.
    pub fn constant_value(self, attribute: &str) -> Self {
        self.named_step(attribute, |op, attribute| unsafe {
            graftOpDefinitionSetConstantValue(op, attribute)
        })
    }
}

impl<'a> OperationView<'a> {
    /// What each result would fold to if the operands were `constants`, with `None` for one that is
    /// not known. It is `None` if the op would not fold, and it changes nothing.
    ///
    /// # Errors
    ///
    /// Unless there is an entry for each operand, and if the op is invalid or its folder fails.
    pub fn evaluate(
        self,
        constants: impl IntoIterator<Item = Option<Attribute<'a>>>,
    ) -> Result<Option<Vec<Folded<'a>>>> {
        let (given, folded) = (list::new_attributes([]), list::new_attributes([]));
        let forwarded = list::new_values([]);
        unsafe {
            for constant in constants {
                graftAttributeListAppend(given.raw, attribute_or_null(constant));
            }
            check(graftOperationEvaluate(
                self.to_raw(),
                given.raw,
                folded.raw,
                forwarded.raw,
            ))?;
            let read = |index| match Attribute::from_option_raw(graftAttributeListGet(
                folded.raw, index,
            )) {
                Some(constant) => Folded::Constant(constant),
                None => Folded::Value(ValueView::from_raw(graftValueListGet(forwarded.raw, index))),
            };
            let count = graftAttributeListGetSize(folded.raw);
            Ok((count > 0).then(|| (0..count).map(read).collect()))
        }
    }
}

impl<'a> Builder<'a> {
    /// Builds an op that has the value `constant` and the type of `like`, at its location. It asks
    /// the dialect that defines `like`, then those of the type and the constant, then `arith`, and
    /// is `None` if all decline.
    ///
    /// # Errors
    ///
    /// If a dialect's callback fails, and if the builder may not build where it points.
    pub fn constant_like(
        self,
        like: ValueView<'a>,
        constant: impl Into<Attribute<'a>>,
    ) -> Result<Option<ValueView<'a>>> {
        let constant = constant.into().to_raw();
        query(NULL_VALUE, |result| unsafe {
            graftBuildConstantLike(self.to_raw(), like.to_raw(), constant, result)
        })
        .map(|result| unsafe { ValueView::from_option_raw(result) })
    }
}

model!(MaterializerModel for GraftMaterializerModel {
    materialize(builder: MlirRewriterBase, location: MlirLocation, value: MlirAttribute, expected: MlirType, result: *mut MlirValue);
});

impl Dialect {
    /// Lets the dialect's ops fold to what `arith.constant` or `ub.poison` can hold.
    pub fn stock_constants(self) -> Self {
        unsafe { graftDialectSetMaterializer(self.0.raw, ptr::null()) };
        self
    }

    /// Builds folded constants by a callback, which makes one `ConstantLike` op with
    /// the given value and type, and answers with its result. If it declines,
    /// [`stock_constants`](Self::stock_constants) applies.
    pub fn materialize_constants(
        self,
        materialize: impl for<'a> Fn(
            Builder<'a>,
            Attribute<'a>,
            Type<'a>,
        ) -> Result<Option<ValueView<'a>>>
        + Send
        + Sync
        + 'static,
    ) -> Self {
        let model = MaterializerModel {
            materialize: Some(Box::new(
                move |builder, location, value, expected, out| unsafe {
                    let result = materialize(
                        Builder::from_raw(builder, location),
                        Attribute::from_raw(value),
                        Type::from_raw(expected),
                    )?;
                    answer(out, result.map_or(NULL_VALUE, ValueView::to_raw))
                },
            )),
        };
        unsafe { graftDialectSetMaterializer(self.0.raw, &model.into_raw()) };
        self
    }
}
