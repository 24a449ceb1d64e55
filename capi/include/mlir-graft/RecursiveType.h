// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Types that are identified by a name, and so can contain themselves.
///
/// The first parameter, `name`, is a string, and is all that identifies an
/// instance in its context. The others are its body, which is set once. Until
/// then they are all absent.
///
/// `!t.node<"list">` names an instance, and `!t.node<"list", BODY>` also sets
/// its body. BODY is written in the kind's format or hand-written syntax, or
/// else as `params`. `graftTypeGet` and `graftTypeGetWith` likewise only name
/// an instance if they are given one parameter, and otherwise set its body too.
///
/// Bodies that would nest over 32 deep are printed after the outermost one, as
/// in `!t<node<"a", BODY> with [!t.node<"z", BODY>]>`.
///
/// MLIR's walks see the body, but no replacement changes it.

#ifndef MLIR_GRAFT_RECURSIVETYPE_H
#define MLIR_GRAFT_RECURSIVETYPE_H

#include "mlir-graft/Parameters.h"

GRAFT_BEGIN_DECLS

/// Starts a kind that has the parameter `name`. Those that are added to it are
/// the body, and its verifiers run when that is set.
GRAFT_API GraftKindDefinition graftDialectAddRecursiveType(GraftDialect dialect,
                                                           MlirStringRef name);

/// `body` has the parameters after `name`. Setting the same body again does
/// nothing, and another one is a `GraftErrorInvalidIR`.
GRAFT_API GraftError graftTypeSetBody(MlirType type, GraftParameterList body);

/// Whether `type` is of a recursive kind, and has been given its body.
GRAFT_API bool graftTypeHasBody(MlirType type);

GRAFT_END_DECLS

#endif // MLIR_GRAFT_RECURSIVETYPE_H
