// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Compat/Registry.h"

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
