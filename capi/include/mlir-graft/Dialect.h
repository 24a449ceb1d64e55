// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Defining a dialect.
///
/// A definition belongs to no context. Registering or loading takes a copy of
/// it as it stands, so it may be destroyed right afterwards. Any number of
/// threads may register and load one definition, while none changes it.

#ifndef MLIR_GRAFT_DIALECT_H
#define MLIR_GRAFT_DIALECT_H

#include "mlir-graft/OpDefinition.h"

GRAFT_BEGIN_DECLS

GRAFT_DEFINE_HANDLE(GraftDialect);

GRAFT_API GraftDialect graftDialectCreate(MlirStringRef name);
GRAFT_API void graftDialectDestroy(GraftDialect dialect);

/// Names a dialect whose ops, types or attributes this one's definitions and
/// callbacks create. It is loaded first, from the context's registry.
GRAFT_API void graftDialectAddDependency(GraftDialect dialect,
                                         MlirStringRef name);

/// Starts an op. `name` leaves out the dialect's: "div" for `calc.div`. It has
/// no spaces, quotes or control characters. An op whose full name is no
/// identifier, as `hlo.cross-replica-sum` is not, prints in the generic form.
GRAFT_API GraftOpDefinition graftDialectAddOp(GraftDialect dialect,
                                              MlirStringRef name);

/// Makes the definition invalid, with a mistake that a wrapper has found. It is
/// reported as any other would be.
GRAFT_API void graftDialectAddMistake(GraftDialect dialect,
                                      MlirStringRef message);

/// Reports the first mistake in the definition, if any.
GRAFT_API GraftError graftDialectVerify(GraftDialect dialect);

/// Adds the dialect to a registry, whose contexts load it on demand. Fails,
/// changing nothing, if the definition is invalid or another dialect has its
/// name. Registering the same definition again does nothing. A problem that
/// only shows when a context loads it, such as a missing dependency, becomes a
/// diagnostic and that context's failure.
GRAFT_API GraftError graftDialectRegister(GraftDialect dialect,
                                          MlirDialectRegistry registry);

/// Loads the dialect into a context now. Fails as registering does, and also
/// if a dependency is missing, or if the context has met one of the ops as an
/// unregistered op. No other thread may be using the context.
GRAFT_API GraftError graftDialectLoad(GraftDialect dialect,
                                      MlirContext context);

GRAFT_END_DECLS

#endif // MLIR_GRAFT_DIALECT_H
