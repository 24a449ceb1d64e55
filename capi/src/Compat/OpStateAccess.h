// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_COMPAT_OPSTATEACCESS_H
#define GRAFT_COMPAT_OPSTATEACCESS_H

#include "mlir/IR/OpDefinition.h"

namespace graft {

/// Never instantiated: it only names protected members of `OpState`.
struct OpStateAccess : mlir::OpState {
  using OpState::genericParseProperties;
  using OpState::genericPrintProperties;
  using OpState::parse;
  using OpState::print;
  using OpState::printOpName;
};

} // namespace graft

#endif // GRAFT_COMPAT_OPSTATEACCESS_H
