// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_SUPPORT_MODEL_H
#define GRAFT_SUPPORT_MODEL_H

#include "Support/Error.h"

namespace graft {

/// The library's copy of a caller's model. The last owner runs its `destroy`.
template <typename T>
using Model = std::shared_ptr<const T>;

/// Copies the fields that both sides know into the zeroed `copy`.
Error copyModel(const void *model, void *copy, size_t size);

/// Takes over a caller's model. `result` owns it even if it is refused, so
/// `destroy` runs exactly once on every path. Null gives an empty model.
template <typename T>
Error adoptModel(const T *model, Model<T> &result) {
  std::shared_ptr<T> copy(new T(), [](T *owned) {
    if (owned->destroy)
      owned->destroy(owned->userData);
    delete owned;
  });
  result = copy;
  return model ? copyModel(model, copy.get(), sizeof(T)) : nullptr;
}

} // namespace graft

#endif // GRAFT_SUPPORT_MODEL_H
