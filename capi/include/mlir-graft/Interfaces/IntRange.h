// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// InferIntRangeInterface: bounds on integers, exact at any width. An `index`
/// has 64 bits, and the range of a vector or a tensor is that of its elements.

#ifndef MLIR_GRAFT_INTERFACES_INTRANGE_H
#define MLIR_GRAFT_INTERFACES_INTRANGE_H

#include "mlir-graft/Interface.h"
#include "mlir-graft/OpDefinition.h"

GRAFT_BEGIN_DECLS

/// Four inclusive bounds, two unsigned and two signed. It lives as long as the
/// `GraftRanges` that it came from. A null range is one that is not known yet.
GRAFT_DEFINE_HANDLE(GraftIntRange);

/// The ranges of an op's operands, and of the values that it defines. Giving it
/// a range of the wrong width, or bounds in the wrong order, fails the
/// callback.
GRAFT_DEFINE_HANDLE(GraftRanges);

GRAFT_API GraftRanges graftRangesCreate(void);
GRAFT_API void graftRangesDestroy(GraftRanges ranges);

GRAFT_API GraftIntRange graftRangesGet(GraftRanges ranges, MlirValue value);

/// In a callback, `value` is a result of the op or an entry argument of one of
/// its regions. One that is not set gets the full range, unless the callback is
/// `inferFromKnown` and an operand's range is not known yet.
GRAFT_API void graftRangesSet(GraftRanges ranges, MlirValue value,
                              GraftIntRange range);

typedef int32_t GraftRangeBound;
enum {
  GraftUnsignedMinimum = 0,
  GraftUnsignedMaximum = 1,
  GraftSignedMinimum = 2,
  GraftSignedMaximum = 3,
};

/// -1 for a null range.
GRAFT_API intptr_t graftIntRangeGetWidth(GraftIntRange range);

/// Writes a bound as `numWords` words, the lowest first, extended by its sign
/// or by zeros. Returns false if it does not fit them, or if the range is null.
GRAFT_API bool graftIntRangeGetBound(GraftIntRange range, GraftRangeBound bound,
                                     intptr_t numWords, uint64_t *words);

/// MLIR's `fromSigned` or `fromUnsigned`. Each bound has `numWords` words as
/// above, and must fit `width`.
GRAFT_API GraftIntRange graftRangesMake(GraftRanges ranges, intptr_t width,
                                        bool isSigned, intptr_t numWords,
                                        const uint64_t *minimum,
                                        const uint64_t *maximum);

/// The range with exactly these bounds: four times `numWords` words, in the
/// order of `GraftRangeBound`.
GRAFT_API GraftIntRange graftRangesMakeExact(GraftRanges ranges, intptr_t width,
                                             intptr_t numWords,
                                             const uint64_t *bounds);

/// The first two are on sets, and a null range adds nothing to a union. The
/// rest give what the `arith` op of that name infers. Otherwise null gives
/// null.
typedef int32_t GraftRangeOperation;
enum {
  GraftRangeUnion = 0,
  GraftRangeIntersection = 1,
  GraftRangeAdd = 2,
  GraftRangeSub = 3,
  GraftRangeMul = 4,
  GraftRangeDivS = 5,
  GraftRangeDivU = 6,
  GraftRangeRemS = 7,
  GraftRangeRemU = 8,
  GraftRangeAnd = 9,
  GraftRangeOr = 10,
  GraftRangeXor = 11,
  GraftRangeShl = 12,
  GraftRangeShrS = 13,
  GraftRangeShrU = 14,
  GraftRangeMinS = 15,
  GraftRangeMinU = 16,
  GraftRangeMaxS = 17,
  GraftRangeMaxU = 18,
};

/// Bits that say that an addition, a subtraction, a multiplication or a left
/// shift does not wrap.
typedef int32_t GraftOverflowFlags;
enum {
  GraftMayWrap = 0,
  GraftNoSignedWrap = 1,
  GraftNoUnsignedWrap = 2,
};

GRAFT_API GraftIntRange graftRangesCombine(GraftRanges ranges,
                                           GraftRangeOperation operation,
                                           GraftIntRange lhs, GraftIntRange rhs,
                                           GraftOverflowFlags flags);

/// Truncates, or extends by sign or by zeros.
GRAFT_API GraftIntRange graftRangesResize(GraftRanges ranges,
                                          GraftIntRange range, intptr_t width,
                                          bool isSigned);

/// Exactly one callback is needed.
typedef struct GraftIntRangeModel {
  GRAFT_MODEL_HEADER;
  /// Runs once the ranges of all the integer operands are known.
  GraftError (*infer)(void *userData, MlirOperation op, GraftRanges ranges);
  /// Also runs before that, and may then set nothing.
  GraftError (*inferFromKnown)(void *userData, MlirOperation op,
                               GraftRanges ranges);
} GraftIntRangeModel;

GRAFT_API GraftInterface graftInterfaceGetIntRange(void);

/// An analysis asks about region arguments with the full range for each operand
/// that is no constant. It is not shown the model of an op that has both
/// results and a RegionBranch model, and goes by the edges.
GRAFT_API void graftOpDefinitionAddIntRange(GraftOpDefinition op,
                                            const GraftIntRangeModel *model);

/// Adds to `ranges` what the op infers from the ranges that it holds for the
/// op's operands; one without a range has the full one. Fails with
/// `GraftErrorUnsupported` for an op without the interface.
GRAFT_API GraftError graftOperationInferIntRanges(MlirOperation op,
                                                  GraftRanges ranges);

GRAFT_END_DECLS

#endif // MLIR_GRAFT_INTERFACES_INTRANGE_H
