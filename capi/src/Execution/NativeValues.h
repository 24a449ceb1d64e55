// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_EXECUTION_NATIVEVALUES_H
#define GRAFT_EXECUTION_NATIVEVALUES_H

#include "Support/Error.h"
#include "mlir-graft/NativeValues.h"

namespace graft {

/// As MLIR spells it.
StringRef getScalarName(GraftScalar kind);
size_t getScalarSize(GraftScalar kind);

/// The strides of a dense buffer, with the last dimension innermost.
SmallVector<int64_t, 4> getDenseStrides(ArrayRef<int64_t> sizes);

/// A scalar, or a view of a buffer.
struct NativeValue {
  intptr_t getRank() const {
    return isBuffer ? static_cast<intptr_t>(sizes.size())
                    : intptr_t{GRAFT_SCALAR_RANK};
  }
  /// Whether each element lies where these strides would have it.
  bool fitsStrides(ArrayRef<int64_t> wanted) const;
  /// As in "i32", or "a buffer of 2x3xf32".
  std::string describe() const;

  GraftScalar kind;
  /// A scalar's bits, or the address of a buffer's first element.
  int64_t word = 0;
  bool isBuffer = false;
  SmallVector<int64_t, 2> sizes;
  SmallVector<int64_t, 2> strides;
};

/// What a `GraftNativeValues` points to.
struct NativeValues {
  NativeValues() = default;
  NativeValues(const NativeValues &) = delete;
  NativeValues &operator=(const NativeValues &) = delete;
  ~NativeValues() { clear(); }

  void clear();

  SmallVector<NativeValue, 4> values;
  /// What compiled code has got from `malloc`.
  SmallVector<void *, 1> owned;
  FirstError mistake;
};

} // namespace graft

GRAFT_DEFINE_WRAPPERS(GraftNativeValues, graft::NativeValues)

#endif // GRAFT_EXECUTION_NATIVEVALUES_H
