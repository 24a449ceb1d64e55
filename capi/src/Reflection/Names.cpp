// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Reflection/Names.h"

using namespace graft;

#define GRAFT_NAME(Prefix, Name)                                               \
  case Prefix##Name:                                                           \
    return #Name;

StringRef graft::getTraitName(GraftTrait trait) {
  switch (trait) {
    GRAFT_NAME(GraftTrait, Terminator)
    GRAFT_NAME(GraftTrait, ReturnLike)
    GRAFT_NAME(GraftTrait, IsolatedFromAbove)
    GRAFT_NAME(GraftTrait, SingleBlock)
    GRAFT_NAME(GraftTrait, NoTerminator)
    GRAFT_NAME(GraftTrait, NoRegionArguments)
    GRAFT_NAME(GraftTrait, AutomaticAllocationScope)
    GRAFT_NAME(GraftTrait, AffineScope)
    GRAFT_NAME(GraftTrait, SymbolTable)
    GRAFT_NAME(GraftTrait, Commutative)
    GRAFT_NAME(GraftTrait, Idempotent)
    GRAFT_NAME(GraftTrait, Involution)
    GRAFT_NAME(GraftTrait, SameTypeOperands)
    GRAFT_NAME(GraftTrait, SameOperandsAndResultType)
    GRAFT_NAME(GraftTrait, SameOperandsShape)
    GRAFT_NAME(GraftTrait, SameOperandsAndResultShape)
    GRAFT_NAME(GraftTrait, SameOperandsElementType)
    GRAFT_NAME(GraftTrait, SameOperandsAndResultElementType)
    GRAFT_NAME(GraftTrait, SameOperandsAndResultRank)
    GRAFT_NAME(GraftTrait, AttrSizedOperandSegments)
    GRAFT_NAME(GraftTrait, AttrSizedResultSegments)
    GRAFT_NAME(GraftTrait, SameVariadicOperandSize)
    GRAFT_NAME(GraftTrait, SameVariadicResultSize)
    GRAFT_NAME(GraftTrait, Elementwise)
    GRAFT_NAME(GraftTrait, Scalarizable)
    GRAFT_NAME(GraftTrait, Vectorizable)
    GRAFT_NAME(GraftTrait, Tensorizable)
    GRAFT_NAME(GraftTrait, MemRefsNormalizable)
    GRAFT_NAME(GraftTrait, ConstantLike)
    GRAFT_NAME(GraftTrait, ResultsBroadcastableShape)
    GRAFT_NAME(GraftTrait, ResultsAreFloatLike)
  default:
    return {};
  }
}

StringRef graft::getTypeKindName(GraftTypeKind kind) {
  switch (kind) {
    GRAFT_NAME(GraftType, Any)
    GRAFT_NAME(GraftType, Integer)
    GRAFT_NAME(GraftType, SignlessInteger)
    GRAFT_NAME(GraftType, SignedInteger)
    GRAFT_NAME(GraftType, UnsignedInteger)
    GRAFT_NAME(GraftType, Index)
    GRAFT_NAME(GraftType, SignlessIntegerOrIndex)
    GRAFT_NAME(GraftType, Float)
    GRAFT_NAME(GraftType, F16)
    GRAFT_NAME(GraftType, BF16)
    GRAFT_NAME(GraftType, F32)
    GRAFT_NAME(GraftType, F64)
    GRAFT_NAME(GraftType, None)
    GRAFT_NAME(GraftType, Function)
    GRAFT_NAME(GraftType, Complex)
    GRAFT_NAME(GraftType, BoolLike)
    GRAFT_NAME(GraftType, SignlessIntegerLike)
    GRAFT_NAME(GraftType, SignlessIntegerOrIndexLike)
    GRAFT_NAME(GraftType, FloatLike)
  default:
    return {};
  }
}

StringRef graft::getContainerName(GraftContainerKind kind) {
  switch (kind) {
    GRAFT_NAME(GraftContainer, Shaped)
    GRAFT_NAME(GraftContainer, Tensor)
    GRAFT_NAME(GraftContainer, RankedTensor)
    GRAFT_NAME(GraftContainer, UnrankedTensor)
    GRAFT_NAME(GraftContainer, StaticShapeTensor)
    GRAFT_NAME(GraftContainer, MemRef)
    GRAFT_NAME(GraftContainer, UnrankedMemRef)
    GRAFT_NAME(GraftContainer, RankedOrUnrankedMemRef)
    GRAFT_NAME(GraftContainer, StaticShapeMemRef)
    GRAFT_NAME(GraftContainer, Vector)
    GRAFT_NAME(GraftContainer, Complex)
    GRAFT_NAME(GraftContainer, Tuple)
  default:
    return {};
  }
}

StringRef graft::getAttributeKindName(GraftAttributeKind kind) {
  switch (kind) {
    GRAFT_NAME(GraftAttribute, Any)
    GRAFT_NAME(GraftAttribute, Unit)
    GRAFT_NAME(GraftAttribute, Bool)
    GRAFT_NAME(GraftAttribute, Integer)
    GRAFT_NAME(GraftAttribute, Index)
    GRAFT_NAME(GraftAttribute, F32)
    GRAFT_NAME(GraftAttribute, F64)
    GRAFT_NAME(GraftAttribute, String)
    GRAFT_NAME(GraftAttribute, SymbolName)
    GRAFT_NAME(GraftAttribute, SymbolRef)
    GRAFT_NAME(GraftAttribute, FlatSymbolRef)
    GRAFT_NAME(GraftAttribute, Type)
    GRAFT_NAME(GraftAttribute, Array)
    GRAFT_NAME(GraftAttribute, Dictionary)
    GRAFT_NAME(GraftAttribute, DenseBoolArray)
    GRAFT_NAME(GraftAttribute, DenseI32Array)
    GRAFT_NAME(GraftAttribute, DenseI64Array)
    GRAFT_NAME(GraftAttribute, Elements)
    GRAFT_NAME(GraftAttribute, Typed)
    GRAFT_NAME(GraftAttribute, AffineMap)
    GRAFT_NAME(GraftAttribute, Location)
    GRAFT_NAME(GraftAttribute, DenseI8Array)
    GRAFT_NAME(GraftAttribute, DenseI16Array)
    GRAFT_NAME(GraftAttribute, DenseF32Array)
    GRAFT_NAME(GraftAttribute, DenseF64Array)
    GRAFT_NAME(GraftAttribute, Float)
    GRAFT_NAME(GraftAttribute, F16)
    GRAFT_NAME(GraftAttribute, BF16)
    GRAFT_NAME(GraftAttribute, F80)
    GRAFT_NAME(GraftAttribute, F128)
    GRAFT_NAME(GraftAttribute, DenseResource)
    GRAFT_NAME(GraftAttribute, IntegerSet)
  default:
    return {};
  }
}

StringRef graft::getConfinementName(GraftConfinement confinement) {
  switch (confinement) {
    GRAFT_NAME(GraftConfine, IntMinValue)
    GRAFT_NAME(GraftConfine, IntMaxValue)
    GRAFT_NAME(GraftConfine, IntPositive)
    GRAFT_NAME(GraftConfine, IntNonNegative)
    GRAFT_NAME(GraftConfine, IntPowerOf2)
    GRAFT_NAME(GraftConfine, ArrayMinCount)
    GRAFT_NAME(GraftConfine, ArrayMaxCount)
    GRAFT_NAME(GraftConfine, ArrayCount)
  default:
    return {};
  }
}
