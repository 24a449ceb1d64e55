// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// ODS's traits, under ODS's names, with their stock verifiers. MLIR fixes
/// traits when an op is registered, so they cannot be attached to an existing
/// op.

#ifndef MLIR_GRAFT_TRAITS_H
#define MLIR_GRAFT_TRAITS_H

#include "mlir-graft/OpDefinition.h"

GRAFT_BEGIN_DECLS

typedef int32_t GraftTrait;
enum {
  GraftTraitTerminator = 0,
  /// Also forwards all operands through RegionBranchTerminatorOpInterface. It
  /// needs `Terminator`.
  GraftTraitReturnLike = 1,
  GraftTraitIsolatedFromAbove = 2,
  GraftTraitSingleBlock = 3,
  GraftTraitNoTerminator = 4,
  GraftTraitNoRegionArguments = 5,
  GraftTraitAutomaticAllocationScope = 6,
  GraftTraitAffineScope = 7,
  GraftTraitSymbolTable = 8,
  GraftTraitCommutative = 9,
  /// This one and the next fold two ops only if their attributes are equal.
  GraftTraitIdempotent = 10,
  GraftTraitInvolution = 11,
  GraftTraitSameTypeOperands = 12,
  GraftTraitSameOperandsAndResultType = 13,
  GraftTraitSameOperandsShape = 14,
  GraftTraitSameOperandsAndResultShape = 15,
  GraftTraitSameOperandsElementType = 16,
  GraftTraitSameOperandsAndResultElementType = 17,
  GraftTraitSameOperandsAndResultRank = 18,
  GraftTraitAttrSizedOperandSegments = 19,
  GraftTraitAttrSizedResultSegments = 20,
  GraftTraitSameVariadicOperandSize = 21,
  GraftTraitSameVariadicResultSize = 22,
  GraftTraitElementwise = 23,
  GraftTraitScalarizable = 24,
  GraftTraitVectorizable = 25,
  GraftTraitTensorizable = 26,
  GraftTraitMemRefsNormalizable = 27,
  /// The op has no operands and one result, and folds to its value.
  GraftTraitConstantLike = 28,
  GraftTraitResultsBroadcastableShape = 29,
  GraftTraitResultsAreFloatLike = 30,
};

GRAFT_API void graftOpDefinitionAddTrait(GraftOpDefinition op,
                                         GraftTrait trait);

/// `HasParent`, by the parent's full name. Several calls make `ParentOneOf`.
GRAFT_API void graftOpDefinitionAddParent(GraftOpDefinition op,
                                          MlirStringRef parentName);

/// `SingleBlockImplicitTerminator`, by the terminator's full name.
GRAFT_API void
graftOpDefinitionSetImplicitTerminator(GraftOpDefinition op,
                                       MlirStringRef terminatorName);

/// Makes a region that has been added a graph region, in which a use may come
/// before its definition (RegionKindInterface).
GRAFT_API void graftOpDefinitionSetGraphRegion(GraftOpDefinition op,
                                               MlirStringRef region);

/// Whether any op, a C++ one too, has the trait. False for a null op or an
/// unknown trait. C++ ops keep no record of the two `SameVariadic` traits.
GRAFT_API bool graftOperationHasTrait(MlirOperation op, GraftTrait trait);

/// Whether the op of this full name has the trait. Fails if the context knows
/// no such op. Loads the op's dialect if need be.
GRAFT_API GraftError graftOpNameHasTrait(MlirContext context,
                                         MlirStringRef opName, GraftTrait trait,
                                         bool *hasTrait);

GRAFT_END_DECLS

#endif // MLIR_GRAFT_TRAITS_H
