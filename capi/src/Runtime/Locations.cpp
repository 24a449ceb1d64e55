// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Support/Handles.h"
#include "mlir-graft/Operation.h"

using namespace graft;

MlirLocation graftLocationFindPosition(MlirLocation location) {
  // MLIR's own search recurses, and a chain of inlined calls has any length.
  SmallVector<LocationAttr> pending;
  DenseSet<Attribute> seen;
  if (location.ptr)
    pending.push_back(unwrap(location));
  while (!pending.empty()) {
    LocationAttr next = pending.pop_back_val();
    if (isa<FileLineColRange>(next))
      return wrap(Location(next));
    if (!seen.insert(next).second)
      continue;
    size_t start = pending.size();
    next.walkImmediateSubElements(
        [&](Attribute part) {
          if (auto child = dyn_cast<LocationAttr>(part))
            pending.push_back(child);
        },
        [](Type) {});
    std::reverse(pending.begin() + start, pending.end());
  }
  return {nullptr};
}
