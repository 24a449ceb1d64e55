// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Registration/Interface.h"

#include "Runtime/OpLookup.h"
#include "Support/Names.h"

using namespace graft;

GraftError graft::queryFlag(MlirOperation op, bool *answer,
                            bool (*ask)(Operation *)) {
  *answer = false;
  if (Error error = trust(unwrap(op), Reliance::Nested))
    return release(std::move(error));
  FailureScope scope(unwrap(op)->getContext());
  *answer = ask(unwrap(op));
  return scope.take();
}

GraftError graftOpNameHasInterface(MlirContext context, MlirStringRef opName,
                                   GraftInterface iface, bool *hasInterface) {
  GRAFT_REQUIRE(context.ptr);
  GRAFT_REQUIRE(iface.ptr);
  GRAFT_REQUIRE(hasInterface);
  std::optional<RegisteredOperationName> name;
  Error error = lookupOp(unwrap(context), toStringRef(opName), name);
  *hasInterface = name && unwrap(iface)->isOn(*name);
  return release(std::move(error));
}
