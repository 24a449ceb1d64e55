// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The custom directives of OdsPlugin.cpp, through the C API.

#ifndef ODS_DIRECTIVES_H
#define ODS_DIRECTIVES_H

#include "mlir-graft/Graft.h"

GRAFT_BEGIN_DECLS

void addKindDirectives(GraftKindDefinition kind);
void addOpDirectives(GraftOpDefinition op);

GRAFT_END_DECLS

#endif // ODS_DIRECTIVES_H
