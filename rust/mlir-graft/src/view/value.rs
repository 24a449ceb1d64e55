// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

use super::view;
use crate::{BlockView, OperationView, TypeExt, ffi::*};
use melior::ir::{Attribute, AttributeLike, Location, OperationRef, Type, Value, ValueLike};

view! {
    /// A read-only result or block argument.
    ValueView(MlirValue)
}

impl<'a> ValueView<'a> {
    /// The value's type.
    #[inline]
    pub fn r#type(self) -> Type<'a> {
        unsafe { Type::from_raw(mlirValueGetType(self.raw)) }
    }

    /// Where the value came from.
    pub fn location(self) -> Location<'a> {
        unsafe { Location::from_raw(mlirValueGetLocation(self.raw)) }
    }

    /// The rank of the value's type, if that is shaped and ranked.
    pub fn rank(self) -> Option<usize> {
        self.r#type().rank()
    }

    /// The size of a dimension of the value's type, if it has that and it is static.
    pub fn static_size(self, dimension: usize) -> Option<i64> {
        self.r#type().static_size(dimension)
    }

    /// The op that this is a result of. `None` for a block argument.
    #[inline]
    pub fn defining_op(self) -> Option<OperationView<'a>> {
        unsafe {
            mlirValueIsAOpResult(self.raw)
                .then(|| OperationView::from_raw(mlirOpResultGetOwner(self.raw)))
        }
    }

    /// The op that this is a result of, or that holds the block of which it is an argument.
    pub fn owner(self) -> Option<OperationView<'a>> {
        self.defining_op().or_else(|| self.argument_of()?.parent())
    }

    /// The block that this is an argument of. `None` for a result.
    pub fn argument_of(self) -> Option<BlockView<'a>> {
        unsafe {
            mlirValueIsABlockArgument(self.raw)
                .then(|| BlockView::from_raw(mlirBlockArgumentGetOwner(self.raw)))
        }
    }

    /// The block that this is an argument of, or that holds the op of which it is a result.
    pub fn block(self) -> Option<BlockView<'a>> {
        self.argument_of().or_else(|| self.defining_op()?.block())
    }

    /// The position among the results of its op, or among the arguments of its block.
    pub fn index(self) -> usize {
        unsafe {
            match mlirValueIsAOpResult(self.raw) {
                true => mlirOpResultGetResultNumber(self.raw) as usize,
                false => mlirBlockArgumentGetArgNumber(self.raw) as usize,
            }
        }
    }

    /// The value of the `ConstantLike` op that defines it. If that op is malformed,
    /// it is `None`, with an error diagnostic. In a context that has loaded a
    /// [`Dialect`](crate::Dialect), that counts as a callback's [failure].
    ///
    /// [failure]: crate::ContextExt::take_failure
    #[inline]
    pub fn constant(self) -> Option<Attribute<'a>> {
        unsafe { Attribute::from_option_raw(graftValueGetConstant(self.raw)) }
    }

    /// That constant as [`int_value`] reads it.
    #[inline]
    pub fn constant_int(self) -> Option<i64> {
        // melior's handle conversions are not inlined, and this is on hot paths.
        let mut number = 0;
        unsafe { graftAttributeGetInt(graftValueGetConstant(self.raw), &mut number) }
            .then_some(number)
    }

    /// False only if the value is known not to be `number`, read as signed, in
    /// any of its elements. This is the test by which `arith` hoists divisions.
    /// A malformed op that defines it is reported as by [`constant`](Self::constant).
    #[inline]
    pub fn may_equal(self, number: i64) -> bool {
        unsafe { graftValueMayEqual(self.raw, number) }
    }

    /// melior's reference to this value, if it is defined in `root`. Having
    /// `root` shows that you may change that IR.
    pub fn to_melior<'c, 'r>(self, root: OperationRef<'c, 'r>) -> Option<Value<'c, 'r>> {
        self.owner()?
            .to_melior(root)
            .map(|_| unsafe { Value::from_raw(self.raw) })
    }
}

impl<'a> From<Value<'a, 'a>> for ValueView<'a> {
    fn from(value: Value<'a, 'a>) -> Self {
        unsafe { Self::from_raw(value.to_raw()) }
    }
}

/// Reads an integer attribute, or a splat of one, of any width, if it fits.
/// Signless integers are read as signed, so `true` is -1.
#[inline]
pub fn int_value(attribute: Attribute) -> Option<i64> {
    let mut number = 0;
    unsafe { graftAttributeGetInt(attribute.to_raw(), &mut number) }.then_some(number)
}
