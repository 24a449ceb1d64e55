// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! `Debug` for the types whose contents are handles and closures, so that a
//! user's struct that holds one can derive it.

use crate::*;
use std::fmt;

macro_rules! opaque {
    (@ $name:ident, $($header:tt)*) => {
        $($header)* {
            fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
                formatter.debug_struct(stringify!($name)).finish_non_exhaustive()
            }
        }
    };
    (for<T> $($name:ident),* $(,)?) => {
        $(opaque!(@ $name, impl<T> fmt::Debug for $name<T>);)*
    };
    ($($name:ident $(<$($lifetime:lifetime),*>)?),* $(,)?) => {
        $(opaque!(@ $name, impl fmt::Debug for $name $(<$($lifetime),*>)?);)*
    };
}

opaque! {
    Aliases<'_>, AttributeConstraint, AttributeEditor<'_>, Bounds<'_>, BufferUse<'_>,
    Bufferizer<'_>, Builder<'_>, ConversionRewriter<'_>, DataLayout<'_>, Deallocator<'_>,
    Destructuring<'_>, Dialect, DialectAliases, Downgrade, Effects<'_>, Enumeration, Extension,
    Inliner, InsertionPoint<'_>, InterfaceDefinition, Kind, Loop<'_>, MemRefLayout, Names<'_>,
    OpState<'_, '_>, OperationMut<'_>, ParameterList<'_>, Parser<'_>, Pass, Patterns, Plugin,
    Printer<'_>, Promotion<'_>, PtrLike, Ranges<'_>, Rewriter<'_>, RuntimeChecks<'_>, ShapedType,
    SlotMut<'_>, SymbolTables<'_>, TableGen, TensorLike, TransformState<'_>, TypeConstraint,
    TypeRule, Upgrade,
}

opaque! { Analyses<'_>, Mapping<'_, '_>, SymbolTable<'_> }
opaque!(@ DataFlow, impl<L> fmt::Debug for DataFlow<'_, L>);
opaque!(@ Transfer, impl<L> fmt::Debug for Transfer<'_, L>);
opaque!(Converter<'_>, Jit, JitOptions, RunOptions<'_>);

opaque! {
    for<T>
    Branch, BufferDeallocation, Bufferizable, Call, Conversion, DestructurableAllocation,
    MemorySpaceCast, MemorySpaceCastConsumer, Op, PatternSet, PromotableAccess,
    PromotableAllocation, PromotableUser, RegionBranch, RegionTerminator, Subset, Tiling,
}
