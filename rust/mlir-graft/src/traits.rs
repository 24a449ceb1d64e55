// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! ODS's traits, with their stock verifiers.

use crate::{Op, OpView, OperationView, ffi::*};

c_enum! {
    /// A trait of ODS, under its name there. MLIR fixes traits when an op is
    /// registered, so an extension cannot attach one.
    #[non_exhaustive]
    #[allow(missing_docs)]
    Trait {
        Terminator = GraftTraitTerminator,
        ReturnLike = GraftTraitReturnLike,
        IsolatedFromAbove = GraftTraitIsolatedFromAbove,
        SingleBlock = GraftTraitSingleBlock,
        NoTerminator = GraftTraitNoTerminator,
        NoRegionArguments = GraftTraitNoRegionArguments,
        AutomaticAllocationScope = GraftTraitAutomaticAllocationScope,
        AffineScope = GraftTraitAffineScope,
        SymbolTable = GraftTraitSymbolTable,
        Commutative = GraftTraitCommutative,
        Idempotent = GraftTraitIdempotent,
        Involution = GraftTraitInvolution,
        SameTypeOperands = GraftTraitSameTypeOperands,
        SameOperandsAndResultType = GraftTraitSameOperandsAndResultType,
        SameOperandsShape = GraftTraitSameOperandsShape,
        SameOperandsAndResultShape = GraftTraitSameOperandsAndResultShape,
        SameOperandsElementType = GraftTraitSameOperandsElementType,
        SameOperandsAndResultElementType = GraftTraitSameOperandsAndResultElementType,
        SameOperandsAndResultRank = GraftTraitSameOperandsAndResultRank,
        AttrSizedOperandSegments = GraftTraitAttrSizedOperandSegments,
        AttrSizedResultSegments = GraftTraitAttrSizedResultSegments,
        SameVariadicOperandSize = GraftTraitSameVariadicOperandSize,
        SameVariadicResultSize = GraftTraitSameVariadicResultSize,
        Elementwise = GraftTraitElementwise,
        Scalarizable = GraftTraitScalarizable,
        Vectorizable = GraftTraitVectorizable,
        Tensorizable = GraftTraitTensorizable,
        MemRefsNormalizable = GraftTraitMemRefsNormalizable,
        ConstantLike = GraftTraitConstantLike,
        ResultsBroadcastableShape = GraftTraitResultsBroadcastableShape,
        ResultsAreFloatLike = GraftTraitResultsAreFloatLike,
    }
}

impl<V: OpView + 'static> Op<V> {
    /// Adds traits.
    pub fn traits(self, traits: impl IntoIterator<Item = Trait>) -> Self {
        traits.into_iter().fold(self, |op, r#trait| {
            op.step(move |op| unsafe { graftOpDefinitionAddTrait(op, r#trait as i32) })
        })
    }

    /// `HasParent`, by the parent's full name. Several calls make `ParentOneOf`.
    pub fn has_parent(self, name: &str) -> Self {
        self.named_step(name, |op, name| unsafe {
            graftOpDefinitionAddParent(op, name)
        })
    }

    /// `SingleBlockImplicitTerminator`, by the terminator's full name.
    pub fn implicit_terminator(self, name: &str) -> Self {
        self.named_step(name, |op, name| unsafe {
            graftOpDefinitionSetImplicitTerminator(op, name)
        })
    }

    /// Makes a region that has been added a graph region, in which a use may
    /// come before its definition.
    pub fn graph_region(self, region: &str) -> Self {
        self.named_step(region, |op, region| unsafe {
            graftOpDefinitionSetGraphRegion(op, region)
        })
    }
}

impl OperationView<'_> {
    /// Whether the op has a trait. C++ ops keep no record of the two
    /// `SameVariadic` traits.
    pub fn has_trait(self, r#trait: Trait) -> bool {
        unsafe { graftOperationHasTrait(self.to_raw(), r#trait as i32) }
    }
}
