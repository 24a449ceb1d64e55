// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Registration/Interface.h"

#include "Runtime/OpLookup.h"
#include "Support/Names.h"

using namespace graft;

static const Interface *unwrap(GraftInterface handle) {
  return static_cast<const Interface *>(handle.ptr);
}

GraftError Interface::missingOn(Operation *op) const {
  Dialect *dialect = op->getDialect();
  bool isPromised = dialect && dialect->hasPromisedInterface(
                                   op->getName().getTypeID(), getId());
  return release(makeError(
      GraftErrorUnsupported, "'{0}' does not implement {1}{2}", op->getName(),
      name,
      isPromised ? "; it is only promised, so register the dialect's extensions"
                 : ""));
}

GraftError graft::queryFlag(MlirOperation op, bool *answer,
                            bool (*ask)(Operation *)) {
  *answer = false;
  if (Error error = trust(unwrap(op), Reliance::Nested))
    return release(std::move(error));
  FailureScope scope(unwrap(op)->getContext());
  *answer = ask(unwrap(op));
  return scope.take();
}

MlirStringRef graftInterfaceGetName(GraftInterface iface) {
  return wrap(iface.ptr ? unwrap(iface)->name : StringRef(""));
}

bool graftOperationHasInterface(MlirOperation op, GraftInterface iface) {
  return op.ptr && iface.ptr && unwrap(iface)->isOn(unwrap(op)->getName());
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
