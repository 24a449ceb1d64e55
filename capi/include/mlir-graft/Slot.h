// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// What hand-written syntax fills in when it parses, and reads when it prints.
///
/// A slot stands for a declared part of an op, for a parameter of a kind, or
/// for an argument of a custom directive. Putting into a slot what it cannot
/// hold fails the callback.

#ifndef MLIR_GRAFT_SLOT_H
#define MLIR_GRAFT_SLOT_H

#include "mlir-graft/Support.h"

GRAFT_BEGIN_DECLS

GRAFT_DEFINE_HANDLE(GraftSlot);

/// An SSA name that has been parsed, such as `%x`. It becomes an operand
/// through a slot, or names a region's argument.
GRAFT_DEFINE_HANDLE(GraftValueName);

// While parsing.

GRAFT_API void graftSlotAddOperand(GraftSlot slot, GraftValueName name);

/// Adds the type of the next operand or result. On a slot for an attribute or
/// a parameter, it sets a type attribute.
GRAFT_API void graftSlotAddType(GraftSlot slot, MlirType type);

/// Starts the next group of a variadic of variadics. The operands that are
/// added from now on belong to it, and its sizes are filled in.
GRAFT_API void graftSlotBeginGroup(GraftSlot slot);

/// On the slot for `attr-dict`, it adds the entries of a dictionary.
GRAFT_API void graftSlotSetAttribute(GraftSlot slot, MlirAttribute attribute);

// While printing, and for what has been parsed so far. Each gives null for an
// index out of range, and for what the slot does not hold. Values and regions
// exist only while printing.

/// The number of values, types, regions or successors. For an attribute, 1 if
/// it is there.
GRAFT_API intptr_t graftSlotGetSize(GraftSlot slot);
/// The sizes of the groups of a variadic of variadics, as an `array<i32>`.
GRAFT_API MlirAttribute graftSlotGetGroupSizes(GraftSlot slot);
GRAFT_API MlirValue graftSlotGetValue(GraftSlot slot, intptr_t index);
GRAFT_API MlirType graftSlotGetType(GraftSlot slot, intptr_t index);
GRAFT_API MlirAttribute graftSlotGetAttribute(GraftSlot slot);
GRAFT_API MlirRegion graftSlotGetRegion(GraftSlot slot, intptr_t index);
GRAFT_API MlirBlock graftSlotGetSuccessor(GraftSlot slot, intptr_t index);

GRAFT_END_DECLS

#endif // MLIR_GRAFT_SLOT_H
