// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Reading an op's parts by their declared names or indices, and matching
/// constants. The op is one of ours, or a stock one, which has the names of its
/// `.td` file. No access to one of ours hashes a string or allocates.

#ifndef MLIR_GRAFT_OPERATION_H
#define MLIR_GRAFT_OPERATION_H

#include "mlir-graft/Error.h"
#include "mlir-graft/Lists.h"

GRAFT_BEGIN_DECLS

typedef int32_t GraftPartKind;
enum {
  GraftPartOperand = 0,
  GraftPartResult = 1,
  GraftPartRegion = 2,
  GraftPartSuccessor = 3,
};

/// Where the part declared as `name` lies among the op's operands, results,
/// regions or successors. Fails for an op that is neither, if it
/// has no such part, or if the op's counts do not fit its definition.
GRAFT_API GraftError graftOperationGetRange(MlirOperation op,
                                            GraftPartKind kind,
                                            MlirStringRef name, intptr_t *start,
                                            intptr_t *count);

/// As `graftOperationGetRange`, for the part of this kind that is declared at
/// `index`.
GRAFT_API GraftError graftOperationGetDeclaredRange(MlirOperation op,
                                                    GraftPartKind kind,
                                                    intptr_t index,
                                                    intptr_t *start,
                                                    intptr_t *count);

/// What the op declares, as one text that lives as long as its context. Code
/// that was generated for an op compares it before it trusts an index. It is
/// empty for an op that is neither ours nor stock.
///
/// It has the operands, results, regions, successors and attributes, with a
/// newline between each two kinds. Each part is its name, then `?` if it is
/// optional or `*` if it is variadic, and a tab. An attribute has neither mark,
/// and those that traits and interfaces imply come last.
GRAFT_API MlirStringRef graftOperationGetPartSignature(MlirOperation op);

/// Where a group of the variadic of variadics `name` lies among the operands.
GRAFT_API GraftError graftOperationGetGroupRange(MlirOperation op,
                                                 MlirStringRef name,
                                                 intptr_t group,
                                                 intptr_t *start,
                                                 intptr_t *count);

/// The number of groups of the variadic of variadics `name`.
GRAFT_API GraftError graftOperationGetNumGroups(MlirOperation op,
                                                MlirStringRef name,
                                                intptr_t *count);

/// The first value or region of a part. Null if the part is empty, and
/// wherever `graftOperationGetRange` fails, which says why.
GRAFT_API MlirValue graftOperationGetOperand(MlirOperation op,
                                             MlirStringRef name);
GRAFT_API MlirValue graftOperationGetResult(MlirOperation op,
                                            MlirStringRef name);
GRAFT_API MlirRegion graftOperationGetRegion(MlirOperation op,
                                             MlirStringRef name);

/// An inherent or discardable attribute of any op, or else its declared
/// default, or else null. A C++ op's native property is read as the attribute
/// that it converts to.
GRAFT_API MlirAttribute graftOperationGetAttribute(MlirOperation op,
                                                   MlirStringRef name);

/// The attribute that is declared at `index`, or else its default, or else
/// null. Fails for an op that is neither ours nor stock, or that declares
/// fewer. A stock op has the defaults that its description gives.
GRAFT_API GraftError graftOperationGetDeclaredAttribute(
    MlirOperation op, intptr_t index, MlirAttribute *attribute);

/// Null for a region that no op holds.
GRAFT_API MlirOperation graftRegionGetParentOperation(MlirRegion region);

/// The value of the ConstantLike op that defines `value`, or null.
GRAFT_API MlirAttribute graftValueGetConstant(MlirValue value);

/// Reads an integer attribute, or a splat of one, of any width. Returns false
/// for anything else, and for a number outside `int64_t`. Signless integers
/// are read as signed, so `true` is -1.
GRAFT_API bool graftAttributeGetInt(MlirAttribute attribute, int64_t *number);

/// False only if `value` is known not to be `number`, read as signed, in any
/// of its elements: it is another constant, or the range that its defining op
/// infers excludes it. This is the test by which `arith` hoists divisions.
GRAFT_API bool graftValueMayEqual(MlirValue value, int64_t number);

/// Appends the values that `op`, or an op in it, uses and that are defined
/// outside it, each once.
GRAFT_API GraftError graftOperationGetCapturedValues(MlirOperation op,
                                                     GraftValueList values);

/// The first place in a file that a location names, at any depth, or null.
GRAFT_API MlirLocation graftLocationFindPosition(MlirLocation location);

GRAFT_END_DECLS

#endif // MLIR_GRAFT_OPERATION_H
