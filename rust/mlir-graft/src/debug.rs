// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! `Debug` for the types whose contents are handles and closures, so that a
//! user's struct that holds one can derive it.

use crate::*;
use std::fmt;

macro_rules! opaque {
    ($($name:ident $(<$($lifetime:lifetime),*>)?),* $(,)?) => {$(
        impl fmt::Debug for $name $(<$($lifetime),*>)? {
            fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
                formatter.debug_struct(stringify!($name)).finish_non_exhaustive()
            }
        }
    )*};
}

opaque! {
    Aliases<'_>, AttributeConstraint, AttributeEditor<'_>, Bounds<'_>, Branch, BufferDeallocation,
    BufferUse<'_>, Bufferizable, Bufferizer<'_>, Builder<'_>, Call, Conversion,
    ConversionRewriter<'_>, DataLayout<'_>, Deallocator<'_>, DestructurableAllocation,
    Destructuring<'_>, Dialect, DialectAliases, Downgrade, Effects<'_>, Enumeration, Extension,
    Inliner, InsertionPoint<'_>, InterfaceDefinition, Kind, Loop<'_>, MemRefLayout, MemorySpaceCast,
    MemorySpaceCastConsumer, Names<'_>, Op, OpState<'_, '_>, OperationMut<'_>, ParameterList<'_>,
    Parser<'_>, Pass, PatternSet, Patterns, Plugin, Printer<'_>, PromotableAccess,
    PromotableAllocation, PromotableUser, Promotion<'_>, PtrLike, Ranges<'_>, RegionBranch,
    RegionTerminator, Rewriter<'_>, RuntimeChecks<'_>, ShapedType, SlotMut<'_>, Subset,
    SymbolTables<'_>, TableGen, TensorLike, Tiling, TransformState<'_>, TypeConstraint, TypeRule,
    Upgrade,
}
