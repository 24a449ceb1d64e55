// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// ArithFastMathInterface, ArithIntegerOverflowFlagsInterface and
/// ArithRoundingModeInterface. Each `Add` function declares its attribute as
/// `arith` does, unless the op has one of that name, and depends on that
/// dialect. Each query fails with `GraftErrorUnsupported` for an op without the
/// interface.

#ifndef MLIR_GRAFT_INTERFACES_ARITHFLAGS_H
#define MLIR_GRAFT_INTERFACES_ARITHFLAGS_H

#include "mlir-graft/Interface.h"
#include "mlir-graft/OpDefinition.h"

GRAFT_BEGIN_DECLS

/// A set of bits.
typedef int32_t GraftFastMathFlags;
enum {
  GraftFastMathReassoc = 1,
  GraftFastMathNoNaNs = 2,
  GraftFastMathNoInfs = 4,
  GraftFastMathNoSignedZeros = 8,
  GraftFastMathAllowReciprocal = 16,
  GraftFastMathContract = 32,
  GraftFastMathApproximateFunctions = 64,
};

GRAFT_API GraftInterface graftInterfaceGetFastMath(void);

/// The attribute is `fastmath`, by default `#arith.fastmath<none>`.
GRAFT_API void graftOpDefinitionAddFastMath(GraftOpDefinition op);

GRAFT_API GraftError graftOperationGetFastMathFlags(MlirOperation op,
                                                    GraftFastMathFlags *flags);

/// A set of bits.
typedef int32_t GraftOverflowFlags;
enum {
  GraftOverflowNoSignedWrap = 1,
  GraftOverflowNoUnsignedWrap = 2,
};

GRAFT_API GraftInterface graftInterfaceGetOverflowFlags(void);

/// The attribute is `overflowFlags`, by default `#arith.overflow<none>`.
GRAFT_API void graftOpDefinitionAddOverflowFlags(GraftOpDefinition op);

GRAFT_API GraftError graftOperationGetOverflowFlags(MlirOperation op,
                                                    GraftOverflowFlags *flags);

typedef int32_t GraftRoundingMode;
enum {
  /// The op names none.
  GraftRoundingUnspecified = -1,
  GraftRoundingToNearestEven = 0,
  GraftRoundingDownward = 1,
  GraftRoundingUpward = 2,
  GraftRoundingTowardZero = 3,
  GraftRoundingToNearestAway = 4,
};

GRAFT_API GraftInterface graftInterfaceGetRoundingMode(void);

/// The attribute is the optional i32 enum `roundingmode`.
GRAFT_API void graftOpDefinitionAddRoundingMode(GraftOpDefinition op);

GRAFT_API GraftError graftOperationGetRoundingMode(MlirOperation op,
                                                   GraftRoundingMode *mode);

GRAFT_END_DECLS

#endif // MLIR_GRAFT_INTERFACES_ARITHFLAGS_H
