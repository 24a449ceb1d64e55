// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_COMPAT_INTERFACEMAPS_H
#define GRAFT_COMPAT_INTERFACEMAPS_H

#include "Support/Handles.h"

/// MLIR adds an interface to an op, a type or an attribute, and looks it up,
/// only by a C++ class. These do so by an ID that is made at run time.
namespace graft {

namespace access {
/// An explicit instantiation may name a private member.
template <typename Tag, auto Member>
struct Grant {
  friend constexpr auto get(Tag) { return Member; }
};

#define GRAFT_GRANT(Tag, ...)                                                  \
  struct Tag {                                                                 \
    friend constexpr auto get(Tag);                                            \
  };                                                                           \
  template struct Grant<Tag, __VA_ARGS__>;

using Map = detail::InterfaceMap;
GRAFT_GRANT(Insert, &Map::insert)
GRAFT_GRANT(Lookup, static_cast<void *(Map::*)(TypeID) const>(&Map::lookup))
GRAFT_GRANT(OfType, &AbstractType::interfaceMap)
GRAFT_GRANT(OfAttribute, &AbstractAttribute::interfaceMap)
#undef GRAFT_GRANT
} // namespace access

inline detail::InterfaceMap &getInterfaces(OperationName name) {
  return static_cast<OperationName::Impl *>(name.getAsOpaquePointer())
      ->getInterfaceMap();
}

inline detail::InterfaceMap &getInterfaces(const AbstractType &kind) {
  return const_cast<AbstractType &>(kind).*get(access::OfType());
}

inline detail::InterfaceMap &getInterfaces(const AbstractAttribute &kind) {
  return const_cast<AbstractAttribute &>(kind).*get(access::OfAttribute());
}

/// Null if the map lacks the interface.
inline void *findModel(const detail::InterfaceMap &map, TypeID id) {
  return (map.*get(access::Lookup()))(id);
}

/// The map will `free` the model.
inline void insertModel(detail::InterfaceMap &map, TypeID id, void *model) {
  (map.*get(access::Insert()))(id, model);
}

} // namespace graft

#endif // GRAFT_COMPAT_INTERFACEMAPS_H
