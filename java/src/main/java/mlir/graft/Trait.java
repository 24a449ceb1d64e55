// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.internal.Native.*;

/** ODS's traits. Each brings its stock verifier. */
public enum Trait {
  TERMINATOR(GraftTraitTerminator),
  /** Also forwards all operands to the parent op. It needs {@link #TERMINATOR}. */
  RETURN_LIKE(GraftTraitReturnLike),
  ISOLATED_FROM_ABOVE(GraftTraitIsolatedFromAbove),
  SINGLE_BLOCK(GraftTraitSingleBlock),
  NO_TERMINATOR(GraftTraitNoTerminator),
  NO_REGION_ARGUMENTS(GraftTraitNoRegionArguments),
  AUTOMATIC_ALLOCATION_SCOPE(GraftTraitAutomaticAllocationScope),
  AFFINE_SCOPE(GraftTraitAffineScope),
  SYMBOL_TABLE(GraftTraitSymbolTable),
  COMMUTATIVE(GraftTraitCommutative),
  IDEMPOTENT(GraftTraitIdempotent),
  INVOLUTION(GraftTraitInvolution),
  SAME_TYPE_OPERANDS(GraftTraitSameTypeOperands),
  SAME_OPERANDS_AND_RESULT_TYPE(GraftTraitSameOperandsAndResultType),
  SAME_OPERANDS_SHAPE(GraftTraitSameOperandsShape),
  SAME_OPERANDS_AND_RESULT_SHAPE(GraftTraitSameOperandsAndResultShape),
  SAME_OPERANDS_ELEMENT_TYPE(GraftTraitSameOperandsElementType),
  SAME_OPERANDS_AND_RESULT_ELEMENT_TYPE(GraftTraitSameOperandsAndResultElementType),
  SAME_OPERANDS_AND_RESULT_RANK(GraftTraitSameOperandsAndResultRank),
  ATTR_SIZED_OPERAND_SEGMENTS(GraftTraitAttrSizedOperandSegments),
  ATTR_SIZED_RESULT_SEGMENTS(GraftTraitAttrSizedResultSegments),
  /** C++ ops keep no record of this trait, nor of the next. */
  SAME_VARIADIC_OPERAND_SIZE(GraftTraitSameVariadicOperandSize),
  SAME_VARIADIC_RESULT_SIZE(GraftTraitSameVariadicResultSize),
  ELEMENTWISE(GraftTraitElementwise),
  SCALARIZABLE(GraftTraitScalarizable),
  VECTORIZABLE(GraftTraitVectorizable),
  TENSORIZABLE(GraftTraitTensorizable),
  MEMREFS_NORMALIZABLE(GraftTraitMemRefsNormalizable),
  /** The op has no operands and one result, and folds to its value. */
  CONSTANT_LIKE(GraftTraitConstantLike),
  /** The results have the shape to which the operands broadcast. */
  RESULTS_BROADCASTABLE_SHAPE(GraftTraitResultsBroadcastableShape),
  /** Each result is a float, or a vector or a tensor of floats. */
  RESULTS_ARE_FLOAT_LIKE(GraftTraitResultsAreFloatLike);

  final int raw;

  Trait(int raw) {
    this.raw = raw;
  }
}
