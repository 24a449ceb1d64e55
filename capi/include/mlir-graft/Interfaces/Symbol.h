// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// SymbolOpInterface. A symbol's name is its string attribute `sym_name`, and
/// its visibility the optional one `sym_visibility`.

#ifndef MLIR_GRAFT_INTERFACES_SYMBOL_H
#define MLIR_GRAFT_INTERFACES_SYMBOL_H

#include "mlir-graft/Interface.h"
#include "mlir-graft/OpDefinition.h"

GRAFT_BEGIN_DECLS

typedef int32_t GraftVisibility;
enum {
  GraftVisibilityPublic = 0,
  GraftVisibilityPrivate = 1,
  GraftVisibilityNested = 2,
};

/// Every callback is optional, and its answer starts as the default.
typedef struct GraftSymbolModel {
  GRAFT_MODEL_HEADER;
  /// By default false, but true for a function without a body. A declaration
  /// cannot be public.
  GraftError (*isDeclaration)(void *userData, MlirOperation op,
                              bool *isDeclaration);
  /// Whether it may be erased once unused. By default, if it is not public.
  GraftError (*canDiscardOnUseEmpty)(void *userData, MlirOperation op,
                                     bool *canDiscard);
  /// By default what `sym_visibility` says. That attribute cannot then hide the
  /// symbol more than this does, and a pass sets it only if this follows.
  GraftError (*getVisibility)(void *userData, MlirOperation op,
                              GraftVisibility *visibility);
} GraftSymbolModel;

GRAFT_API GraftInterface graftInterfaceGetSymbol(void);

/// Makes the op a symbol, and declares the two attributes unless the op does.
/// An op whose `sym_name` is declared optional is a symbol only when it has
/// one. A null `model` takes all the defaults.
GRAFT_API void graftOpDefinitionAddSymbol(GraftOpDefinition op,
                                          const GraftSymbolModel *model);

// The rest fail with `GraftErrorUnsupported` for an op that is no symbol.

/// The name lives as long as the context.
GRAFT_API GraftError graftOperationGetSymbolName(MlirOperation op,
                                                 MlirStringRef *name);
GRAFT_API GraftError graftOperationGetVisibility(MlirOperation op,
                                                 GraftVisibility *visibility);
GRAFT_API GraftError graftOperationSetVisibility(MlirOperation op,
                                                 GraftVisibility visibility);
GRAFT_API GraftError graftOperationIsDeclaration(MlirOperation op,
                                                 bool *isDeclaration);

GRAFT_END_DECLS

#endif // MLIR_GRAFT_INTERFACES_SYMBOL_H
