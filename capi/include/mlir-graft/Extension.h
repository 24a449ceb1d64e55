// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Attaching interface models to ops that exist already: C++ ops, IRDL ops and
/// ours. An extension belongs to no context, and is copied as a dialect is.

#ifndef MLIR_GRAFT_EXTENSION_H
#define MLIR_GRAFT_EXTENSION_H

#include "mlir-graft/OpDefinition.h"

GRAFT_BEGIN_DECLS

GRAFT_DEFINE_HANDLE(GraftExtension);

GRAFT_API GraftExtension graftExtensionCreate(void);
GRAFT_API void graftExtensionDestroy(GraftExtension extension);

/// Names a dialect whose ops the models create.
GRAFT_API void graftExtensionAddDependency(GraftExtension extension,
                                           MlirStringRef name);

/// Selects an op by its full name. The result takes the functions of the
/// headers under `Interfaces/`. Giving it a part, a trait or a verifier is a
/// mistake: MLIR fixes those when the op is registered.
GRAFT_API GraftOpDefinition graftExtensionAddOp(GraftExtension extension,
                                                MlirStringRef opName);

/// Reports the first mistake in the extension, if any.
GRAFT_API GraftError graftExtensionVerify(GraftExtension extension);

/// Attaches the models now, loading the ops' dialects if need be. Fails,
/// attaching none, if an op is unknown or has one of the interfaces already.
/// No other thread may be using the context.
GRAFT_API GraftError graftExtensionApply(GraftExtension extension,
                                         MlirContext context);

/// Attaches each op's models in every context of the registry, once that loads
/// the op's dialect. A refusal then becomes a diagnostic and the context's
/// failure. Registering the same extension again does nothing. Ops that MLIR's
/// own IRDL loader adds later get their models when the first pass starts.
GRAFT_API GraftError graftExtensionRegister(GraftExtension extension,
                                            MlirDialectRegistry registry);

/// MLIR never runs the verifier of an attached interface. This runs those of
/// `root` and of the ops nested in it, which must pass MLIR's own verifier. A
/// rejection is a diagnostic and a `GraftErrorInvalidIR`.
GRAFT_API GraftError graftOperationVerifyAttachedModels(MlirOperation root);

GRAFT_END_DECLS

#endif // MLIR_GRAFT_EXTENSION_H
