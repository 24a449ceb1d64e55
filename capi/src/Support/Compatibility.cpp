// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Support/Compatibility.h"

#include "Support/ContextState.h"

#include "mlir/IR/BuiltinDialect.h"
#include "mlir/IR/BuiltinOps.h"

using namespace graft;

namespace {
// A registry has no getter for its TypeIDs. An explicit instantiation may name
// a private member, and hands it out through the friend function.
using RegistryMap =
    std::map<std::string, std::pair<TypeID, DialectAllocatorFunction>,
             std::less<>>;
const RegistryMap &getEntries(const DialectRegistry &registry);
template <RegistryMap DialectRegistry::*Member>
struct RegistryAccess {
  friend const RegistryMap &getEntries(const DialectRegistry &registry) {
    return registry.*Member;
  }
};
template struct RegistryAccess<&DialectRegistry::registry>;
} // namespace

std::optional<TypeID>
graft::getRegisteredTypeID(const DialectRegistry &registry, StringRef name) {
  const RegistryMap &entries = getEntries(registry);
  auto found = entries.find(name);
  if (found == entries.end())
    return std::nullopt;
  return found->second.first;
}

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
