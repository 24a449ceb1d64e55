// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_SUPPORT_HANDLES_H
#define GRAFT_SUPPORT_HANDLES_H

#include "mlir-graft/Support.h"

#include "mlir/CAPI/IR.h"
#include "mlir/CAPI/Rewrite.h"
#include "mlir/CAPI/Support.h"

/// Defines `wrap` and `unwrap` between a C handle and the class behind it.
#define GRAFT_DEFINE_WRAPPERS(Handle, Class)                                   \
  inline Handle wrap(Class *object) { return Handle{object}; }                 \
  inline Class *unwrap(Handle handle) {                                        \
    return static_cast<Class *>(handle.ptr);                                   \
  }

namespace graft {
using namespace mlir;

/// Like `unwrap`, but a string without data is empty whatever its length.
inline StringRef toStringRef(MlirStringRef string) {
  return string.data ? unwrap(string) : StringRef();
}

/// Like `unwrap`, but a null location becomes `fallback`.
inline Location toLocation(MlirLocation location, Location fallback) {
  return location.ptr ? unwrap(location) : fallback;
}

/// Stands for an op that may be gone, and whose address another may have.
using OpKey = std::pair<Operation *, LocationAttr>;

inline OpKey toKey(Operation *op) { return {op, op->getLoc()}; }

inline Operation *getOutermost(Operation *op) {
  while (Operation *parent = op->getParentOp())
    op = parent;
  return op;
}

/// The op that defines a result, or that holds an argument's block. It may be
/// null.
inline Operation *getOwner(Value value) {
  return isa<OpResult>(value) ? value.getDefiningOp()
                              : value.getParentBlock()->getParentOp();
}

/// Whether `value` is a result of `op`, or is defined in its regions.
inline bool isDefinedIn(Value value, Operation *op) {
  Operation *owner = value ? getOwner(value) : nullptr;
  return owner && op->isAncestor(owner);
}

/// Visits `root` and all in it, holders first. Unlike MLIR's walk it does not
/// recurse, and so suits IR of unknown depth.
inline void forEachOp(Operation *root, function_ref<void(Operation *)> visit) {
  visit(root);
  SmallVector<Operation *> holders = {root};
  while (!holders.empty())
    for (Region &region : holders.pop_back_val()->getRegions())
      for (Operation &op : region.getOps()) {
        visit(&op);
        if (op.getNumRegions() != 0)
          holders.push_back(&op);
      }
}

inline bool isIndexInto(intptr_t index, size_t size) {
  return index >= 0 && static_cast<size_t>(index) < size;
}

} // namespace graft

#endif // GRAFT_SUPPORT_HANDLES_H
