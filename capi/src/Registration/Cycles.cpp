// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Registration/Cycles.h"
#include "Registration/DefinedKind.h"
#include "llvm/ADT/SetVector.h"

using namespace graft;

static bool hasBody(Type type) {
  const Parameters *parameters = Parameters::of(type);
  return parameters && parameters->hasBody;
}

/// Another dialect's recursive type cannot be rebuilt, and is stored as text.
static bool isOpaque(Type type) {
  return type.hasTrait<TypeTrait::IsMutable>();
}

static llvm::SetVector<Type> findCycle(Type start) {
  // For each recursive type that is reached, those that have it in their body.
  DenseMap<Type, SmallVector<Type, 2>> holders = {{start, {}}};
  for (SmallVector<Type> pending = {start}; !pending.empty();) {
    Type holder = pending.pop_back_val();
    AttrTypeWalker walker;
    walker.addWalk([&](Type type) {
      if (hasBody(type)) {
        auto [entry, isNew] = holders.try_emplace(type);
        entry->second.push_back(holder);
        if (isNew)
          pending.push_back(type);
      }
      return isOpaque(type) ? WalkResult::skip() : WalkResult::advance();
    });
    for (Attribute value : Parameters::of(holder)->values)
      if (value)
        walker.walk<WalkOrder::PreOrder>(value);
  }
  llvm::SetVector<Type> cycle;
  cycle.insert(start);
  for (size_t next = 0; next < cycle.size(); ++next)
    cycle.insert_range(holders[cycle[next]]);
  return cycle;
}

static Type getStandIn(Type type) {
  const Parameters &parameters = *Parameters::of(type);
  return parameters.kind->getNamed(cast<StringAttr>(parameters.values.front()),
                                   /*isStandIn=*/true);
}

SmallVector<CycleMember, 1> graft::openCycle(Type type) {
  llvm::SetVector<Type> cycle = findCycle(type);
  AttrTypeReplacer replacer;
  replacer.addReplacement(
      [&](Type each) -> AttrTypeReplacer::ReplaceFnResult<Type> {
        if (!isOpaque(each))
          return std::nullopt;
        return std::pair(cycle.contains(each) ? getStandIn(each) : each,
                         WalkResult::skip());
      });

  auto getName = [](Type each) {
    const Parameters &parameters = *Parameters::of(each);
    return std::pair(StringRef(parameters.kind->definition.name),
                     cast<StringAttr>(parameters.values.front()).strref());
  };
  SmallVector<Type> sorted(cycle.getArrayRef());
  llvm::sort(sorted,
             [&](Type lhs, Type rhs) { return getName(lhs) < getName(rhs); });
  return llvm::map_to_vector<1>(sorted, [&](Type each) {
    return CycleMember{
        getStandIn(each),
        llvm::map_to_vector(Parameters::of(each)->values, [&](Attribute value) {
          return value ? replacer.replace(value) : value;
        })};
  });
}
