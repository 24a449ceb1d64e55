// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// FunctionOpInterface. A function is a callable symbol with one region. Its
/// type is in the attribute `function_type`, and the attributes of its
/// arguments and results are in `arg_attrs` and `res_attrs`.

#ifndef MLIR_GRAFT_INTERFACES_FUNCTION_H
#define MLIR_GRAFT_INTERFACES_FUNCTION_H

#include "mlir-graft/Interface.h"
#include "mlir-graft/Lists.h"
#include "mlir-graft/OpDefinition.h"

GRAFT_BEGIN_DECLS

/// For a function whose type is not the builtin function type. One callback
/// needs the other. With neither, it is as a null model.
typedef struct GraftFunctionModel {
  GRAFT_MODEL_HEADER;
  /// Takes the op's function type apart.
  GraftError (*getSignature)(void *userData, MlirOperation op, MlirType type,
                             GraftTypeList inputs, GraftTypeList results);
  /// Makes a type like the op's with another signature.
  GraftError (*makeType)(void *userData, MlirOperation op, GraftTypeList inputs,
                         GraftTypeList results, MlirType *type);
} GraftFunctionModel;

GRAFT_API GraftInterface graftInterfaceGetFunction(void);

/// Makes the op a function, a callable and a symbol, and declares their
/// attributes unless the op does. The op declares its one region itself. With a
/// null `model`, its type is the builtin function type.
GRAFT_API void graftOpDefinitionAddFunction(GraftOpDefinition op,
                                            const GraftFunctionModel *model);

// The rest fail with `GraftErrorUnsupported` for an op that is no function. A
// null attribute stands for an absent one, in both directions.

GRAFT_API GraftError graftOperationGetArgumentAttribute(MlirOperation op,
                                                        intptr_t index,
                                                        MlirStringRef name,
                                                        MlirAttribute *value);
GRAFT_API GraftError graftOperationSetArgumentAttribute(MlirOperation op,
                                                        intptr_t index,
                                                        MlirStringRef name,
                                                        MlirAttribute value);
GRAFT_API GraftError graftOperationGetResultAttribute(MlirOperation op,
                                                      intptr_t index,
                                                      MlirStringRef name,
                                                      MlirAttribute *value);
GRAFT_API GraftError graftOperationSetResultAttribute(MlirOperation op,
                                                      intptr_t index,
                                                      MlirStringRef name,
                                                      MlirAttribute value);

GRAFT_END_DECLS

#endif // MLIR_GRAFT_INTERFACES_FUNCTION_H
