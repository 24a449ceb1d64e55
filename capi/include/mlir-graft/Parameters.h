// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// The parameters of types and attributes, given and read as plain values.
///
/// A parameter's constraint decides which attribute a value becomes. An integer
/// takes the constraint's type, and must fit it; a float is rounded to it. An
/// enum, in either form, is given by its value or by its keywords. A string
/// also gives a symbol reference, and a list a dense array.

#ifndef MLIR_GRAFT_PARAMETERS_H
#define MLIR_GRAFT_PARAMETERS_H

#include "mlir-graft/Kind.h"

GRAFT_BEGIN_DECLS

/// Values for the parameters of a kind, in their order. It keeps its first
/// mistake for whatever uses it.
GRAFT_DEFINE_HANDLE(GraftParameterList);

GRAFT_API GraftParameterList graftParameterListCreate(void);
GRAFT_API void graftParameterListDestroy(GraftParameterList list);

GRAFT_API void graftParameterListAppendBool(GraftParameterList list,
                                            bool value);
GRAFT_API void graftParameterListAppendInt(GraftParameterList list,
                                           int64_t value);
/// An integer of any width, as Numbers.h passes one.
GRAFT_API void graftParameterListAppendWideInt(GraftParameterList list,
                                               intptr_t size,
                                               const void *bytes);
GRAFT_API void graftParameterListAppendFloat(GraftParameterList list,
                                             double value);
GRAFT_API void graftParameterListAppendString(GraftParameterList list,
                                              MlirStringRef value);
GRAFT_API void graftParameterListAppendType(GraftParameterList list,
                                            MlirType value);
/// An attribute that is taken as it is.
GRAFT_API void graftParameterListAppendAttribute(GraftParameterList list,
                                                 MlirAttribute value);
/// Leaves a parameter absent, or at its default.
GRAFT_API void graftParameterListAppendAbsent(GraftParameterList list);
/// Appends a copy of `elements` as one value. Lists nest at most 64 deep.
GRAFT_API void graftParameterListAppendList(GraftParameterList list,
                                            GraftParameterList elements);

/// Gives the instance of a kind that this library defined, by its full name,
/// and fails as `graftTypeGet` does. The last parameters may be left out if
/// they are optional or have defaults.
GRAFT_API GraftError graftTypeGetWith(MlirContext context, MlirStringRef name,
                                      GraftParameterList parameters,
                                      MlirType *type);
GRAFT_API GraftError graftAttributeGetWith(MlirContext context,
                                           MlirStringRef name,
                                           GraftParameterList parameters,
                                           MlirAttribute *attribute);

/// The number of values in a parameter: 0 if it is absent, the length of an
/// array or a dense array, and otherwise 1.
GRAFT_API GraftError graftParametersGetCount(GraftParameters parameters,
                                             MlirStringRef name,
                                             intptr_t *count);

// These read the value at `index` among those, and fail if it is of another
// sort.

GRAFT_API GraftError graftParametersGetElement(GraftParameters parameters,
                                               MlirStringRef name,
                                               intptr_t index,
                                               MlirAttribute *value);
GRAFT_API GraftError graftParametersGetBool(GraftParameters parameters,
                                            MlirStringRef name, intptr_t index,
                                            bool *value);
/// An integer that fits, or an enum's value. A signless one is read as signed.
GRAFT_API GraftError graftParametersGetInt(GraftParameters parameters,
                                           MlirStringRef name, intptr_t index,
                                           int64_t *value);
/// A float that needs no rounding.
GRAFT_API GraftError graftParametersGetFloat(GraftParameters parameters,
                                             MlirStringRef name, intptr_t index,
                                             double *value);
/// A string, a flat symbol reference or an enum's keywords. It lives as long as
/// the context.
GRAFT_API GraftError graftParametersGetString(GraftParameters parameters,
                                              MlirStringRef name,
                                              intptr_t index,
                                              MlirStringRef *value);
GRAFT_API GraftError graftParametersGetType(GraftParameters parameters,
                                            MlirStringRef name, intptr_t index,
                                            MlirType *value);

GRAFT_END_DECLS

#endif // MLIR_GRAFT_PARAMETERS_H
