// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Growable lists, through which callbacks and queries pass several types or
/// values. A null element in a callback's answer fails the callback.

#ifndef MLIR_GRAFT_LISTS_H
#define MLIR_GRAFT_LISTS_H

#include "mlir-graft/Support.h"

GRAFT_BEGIN_DECLS

GRAFT_DEFINE_HANDLE(GraftTypeList);

GRAFT_API GraftTypeList graftTypeListCreate(void);
GRAFT_API void graftTypeListDestroy(GraftTypeList list);
GRAFT_API void graftTypeListAppend(GraftTypeList list, MlirType type);
GRAFT_API void graftTypeListClear(GraftTypeList list);
GRAFT_API intptr_t graftTypeListGetSize(GraftTypeList list);
/// Null if `index` is out of range.
GRAFT_API MlirType graftTypeListGet(GraftTypeList list, intptr_t index);

GRAFT_DEFINE_HANDLE(GraftValueList);

GRAFT_API GraftValueList graftValueListCreate(void);
GRAFT_API void graftValueListDestroy(GraftValueList list);
GRAFT_API void graftValueListAppend(GraftValueList list, MlirValue value);
GRAFT_API void graftValueListClear(GraftValueList list);
GRAFT_API intptr_t graftValueListGetSize(GraftValueList list);
/// Null if `index` is out of range.
GRAFT_API MlirValue graftValueListGet(GraftValueList list, intptr_t index);

GRAFT_END_DECLS

#endif // MLIR_GRAFT_LISTS_H
