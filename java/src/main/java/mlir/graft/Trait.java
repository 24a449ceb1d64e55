// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.internal.Native.*;

/** ODS's traits. Each brings its stock verifier. */
public enum Trait {
  /** The op ends its block. */
  TERMINATOR(GraftTraitTerminator),
  /** The op forwards all its operands to the parent op. It needs {@link #TERMINATOR}. */
  RETURN_LIKE(GraftTraitReturnLike),

  /** The op's regions use no value from outside it. */
  ISOLATED_FROM_ABOVE(GraftTraitIsolatedFromAbove),

  /** Each region has at most one block. */
  SINGLE_BLOCK(GraftTraitSingleBlock),

  /** The blocks of the op's regions need no terminator. */
  NO_TERMINATOR(GraftTraitNoTerminator),

  /** No region has arguments. */
  NO_REGION_ARGUMENTS(GraftTraitNoRegionArguments),

  /** What is allocated on the stack in the op's regions is freed when control leaves them. */
  AUTOMATIC_ALLOCATION_SCOPE(GraftTraitAutomaticAllocationScope),

  /**
   * The op starts an affine scope: {@code index} values at the top of its regions are affine
   * symbols.
   */
  AFFINE_SCOPE(GraftTraitAffineScope),

  /** The op's one region holds symbols, whose names differ. */
  SYMBOL_TABLE(GraftTraitSymbolTable),

  /** The order of the operands does not matter. */
  COMMUTATIVE(GraftTraitCommutative),

  /** Applying the op twice is applying it once. Two ops fold only if their attributes are equal. */
  IDEMPOTENT(GraftTraitIdempotent),

  /**
   * Applying the op twice gives back the operand. Two ops fold only if their attributes are equal.
   */
  INVOLUTION(GraftTraitInvolution),

  /** All operands have one type. */
  SAME_TYPE_OPERANDS(GraftTraitSameTypeOperands),

  /** All operands and results have one type, but for shapes that need only be compatible. */
  SAME_OPERANDS_AND_RESULT_TYPE(GraftTraitSameOperandsAndResultType),

  /** All operands have compatible shapes. */
  SAME_OPERANDS_SHAPE(GraftTraitSameOperandsShape),

  /** All operands and results have compatible shapes. */
  SAME_OPERANDS_AND_RESULT_SHAPE(GraftTraitSameOperandsAndResultShape),

  /** All operands have one element type, which for a scalar is its own type. */
  SAME_OPERANDS_ELEMENT_TYPE(GraftTraitSameOperandsElementType),

  /** All operands and results have one element type, which for a scalar is its own type. */
  SAME_OPERANDS_AND_RESULT_ELEMENT_TYPE(GraftTraitSameOperandsAndResultElementType),

  /** All operands and results that are ranked have one rank. */
  SAME_OPERANDS_AND_RESULT_RANK(GraftTraitSameOperandsAndResultRank),

  /** {@code operandSegmentSizes} says how many values each declared operand has. */
  ATTR_SIZED_OPERAND_SEGMENTS(GraftTraitAttrSizedOperandSegments),

  /** {@code resultSegmentSizes} says how many values each declared result has. */
  ATTR_SIZED_RESULT_SEGMENTS(GraftTraitAttrSizedResultSegments),
  /** All variadic operands have the same number of values. C++ ops keep no record of this trait. */
  SAME_VARIADIC_OPERAND_SIZE(GraftTraitSameVariadicOperandSize),

  /** All variadic results have the same number of values. C++ ops keep no record of this trait. */
  SAME_VARIADIC_RESULT_SIZE(GraftTraitSameVariadicResultSize),

  /** On vectors and tensors, the op works on each element by itself. */
  ELEMENTWISE(GraftTraitElementwise),

  /** An {@link #ELEMENTWISE} op on vectors or tensors can be made one on their scalars. */
  SCALARIZABLE(GraftTraitScalarizable),

  /** An {@link #ELEMENTWISE} op on scalars can be made one on vectors. */
  VECTORIZABLE(GraftTraitVectorizable),

  /** An {@link #ELEMENTWISE} op on scalars can be made one on tensors. */
  TENSORIZABLE(GraftTraitTensorizable),

  /** {@code normalize-memrefs} may give the op's memrefs the identity layout. */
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
