// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// What the tests of calls need from C++.

#ifndef CALLS_H
#define CALLS_H

#include "Test.h"

GRAFT_BEGIN_DECLS

/// Loads `cpp.call`, which has CallOpInterface, and `cpp.plain`, which does
/// not.
void loadCppDialect(MlirContext target);

void replaceActionHandler(MlirContext target);

GRAFT_END_DECLS

#endif // CALLS_H
