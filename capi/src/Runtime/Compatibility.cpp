// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Runtime/Compatibility.h"

#include "Runtime/ContextState.h"

#include "mlir/IR/BuiltinDialect.h"
#include "mlir/IR/BuiltinOps.h"

using namespace graft;

static Error secondMlir() {
  return makeError(
      GraftErrorIncompatibleLibrary,
      "the host uses another copy of MLIR than mlir-graft does; link both "
      "against the shared libMLIR {0}, or link libmlir-graft.a into a host "
      "that links MLIR statically",
      graftGetMlirMajorVersion());
}

static Error secondLibrary() {
  return makeError(GraftErrorIncompatibleLibrary,
                   "another copy of mlir-graft is in use here; link the host "
                   "and all its plugins against the shared libmlir-graft");
}

Error graft::checkCompatible(const DialectRegistry &registry) {
  if (getRegisteredTypeID(registry, BuiltinDialect::getDialectNamespace()) !=
      TypeID::get<BuiltinDialect>())
    return secondMlir();
  std::optional<TypeID> state =
      getRegisteredTypeID(registry, ContextState::getDialectNamespace());
  if (state && *state != TypeID::get<ContextState>())
    return secondLibrary();
  return nullptr;
}

Error graft::checkCompatible(MLIRContext *context) {
  // Op, interface and trait IDs are each resolved in another way.
  auto module =
      RegisteredOperationName::lookup(ModuleOp::getOperationName(), context);
  if (!module || module->getTypeID() != TypeID::get<ModuleOp>() ||
      !module->hasInterface<SymbolOpInterface>() ||
      !module->hasTrait<OpTrait::IsIsolatedFromAbove>())
    return secondMlir();
  if (context->getLoadedDialect(ContextState::getDialectNamespace()) &&
      !ContextState::lookup(context))
    return secondLibrary();
  return checkCompatible(context->getDialectRegistry());
}
