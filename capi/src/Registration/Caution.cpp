// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Registration/Caution.h"

#include "Runtime/ContextState.h"
#include "Runtime/Failure.h"

#include "mlir/Pass/Pass.h"

using namespace graft;

void *WithheldModels::find(OperationName name, TypeID iface) {
  const ContextState *state = ContextState::lookup(name.getContext());
  const auto *models = state ? state->findPart<WithheldModels>() : nullptr;
  if (!models)
    return nullptr;
  auto found = models->concepts.find({name, iface});
  return found == models->concepts.end() ? nullptr : found->second.get();
}

bool graft::isInPass(StringRef argument, MLIRContext *context) {
  Pass *pass = FailureScope::getPass(context);
  return pass && pass->getArgument() == argument;
}

void *DefinedOp::findFallback(TypeID iface) const {
  for (const Fallback &fallback : fallbacks)
    if (fallback.iface == iface && (fallback.onlyPass.empty() ||
                                    isInPass(fallback.onlyPass, getContext())))
      return fallback.model;
  return nullptr;
}

bool graft::forwardsNothing(Operation *terminator) {
  Operation *parent = terminator->getParentOp();
  const DefinedOp *owner =
      parent ? DefinedOp::lookup(parent->getName()) : nullptr;
  return owner && owner->hooks.hidesValues &&
         DefinedOp::lookup(terminator->getName()) &&
         owner->hooks.hidesValues(parent);
}
