// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Growable lists, through which callbacks and queries pass several
/// things. A null element in a callback's answer fails the callback.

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

GRAFT_DEFINE_HANDLE(GraftAttributeList);

GRAFT_API GraftAttributeList graftAttributeListCreate(void);
GRAFT_API void graftAttributeListDestroy(GraftAttributeList list);
GRAFT_API void graftAttributeListAppend(GraftAttributeList list,
                                        MlirAttribute attribute);
GRAFT_API void graftAttributeListClear(GraftAttributeList list);
GRAFT_API intptr_t graftAttributeListGetSize(GraftAttributeList list);
/// Null if `index` is out of range.
GRAFT_API MlirAttribute graftAttributeListGet(GraftAttributeList list,
                                              intptr_t index);

GRAFT_DEFINE_HANDLE(GraftOperationList);

GRAFT_API GraftOperationList graftOperationListCreate(void);
GRAFT_API void graftOperationListDestroy(GraftOperationList list);
GRAFT_API void graftOperationListAppend(GraftOperationList list,
                                        MlirOperation op);
GRAFT_API void graftOperationListClear(GraftOperationList list);
GRAFT_API intptr_t graftOperationListGetSize(GraftOperationList list);
/// Null if `index` is out of range.
GRAFT_API MlirOperation graftOperationListGet(GraftOperationList list,
                                              intptr_t index);

/// Integers, each of which is a constant or a value.
GRAFT_DEFINE_HANDLE(GraftIndexList);

GRAFT_API GraftIndexList graftIndexListCreate(void);
GRAFT_API void graftIndexListDestroy(GraftIndexList list);
GRAFT_API void graftIndexListAppendConstant(GraftIndexList list,
                                            int64_t constant);
GRAFT_API void graftIndexListAppendValue(GraftIndexList list, MlirValue value);
GRAFT_API void graftIndexListClear(GraftIndexList list);
GRAFT_API intptr_t graftIndexListGetSize(GraftIndexList list);
/// Returns false for a value, and if `index` is out of range.
GRAFT_API bool graftIndexListGetConstant(GraftIndexList list, intptr_t index,
                                         int64_t *constant);
/// Null for a constant, and if `index` is out of range.
GRAFT_API MlirValue graftIndexListGetValue(GraftIndexList list, intptr_t index);

GRAFT_END_DECLS

#endif // MLIR_GRAFT_LISTS_H
