// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_EXECUTION_SIGNATURE_H
#define GRAFT_EXECUTION_SIGNATURE_H

#include "Execution/NativeValues.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

#include <forward_list>

namespace graft {

/// A scalar or a memref type, apart from any context.
///
/// Its values cross in words of 64 bits, in the order of MLIR's convention: a
/// scalar in one; a memref as its two pointers, its offset, its sizes and its
/// strides; and one without a rank as the rank, and the address of those.
struct NativeType {
  /// Empty for a type that cannot cross.
  static std::optional<NativeType> of(Type type);

  /// The kind of each word.
  void appendWordKinds(SmallVectorImpl<GraftScalar> &kinds) const;
  bool accepts(const NativeValue &value) const;

  GraftScalar kind;
  intptr_t rank = GRAFT_SCALAR_RANK;
  std::string text;
  /// Each of these may be dynamic. There are no strides in a dense layout.
  SmallVector<int64_t, 2> sizes;
  std::optional<SmallVector<int64_t, 2>> strides;
  int64_t offset = 0;
};

/// The words of a list of values.
class Words {
public:
  /// `type` must accept `value`.
  void append(const NativeType &type, const NativeValue &value);

  SmallVector<int64_t, 16> words;

private:
  /// Of the memrefs without a rank.
  std::forward_list<SmallVector<int64_t>> descriptors;
};

/// Appends the values in `words`. With `takesOver`, the list comes to own the
/// memory that they lie in.
void readWords(ArrayRef<NativeType> types, const int64_t *words, bool takesOver,
               NativeValues &list);

struct Signature {
  /// Empty unless all its types can cross.
  static std::optional<Signature> of(FunctionOpInterface function);
  static Signature of(ArrayRef<NativeType> arguments,
                      ArrayRef<NativeType> results);

  SmallVector<NativeType> arguments;
  SmallVector<NativeType> results;
  std::string text;
  bool hasOnlyScalars = true;
};

SmallVector<GraftScalar> getWordKinds(ArrayRef<NativeType> types);

/// Fails unless each value is of its type. `noun` is "argument" or "result".
Error checkNativeValues(const NativeValues &list, ArrayRef<NativeType> types,
                        StringRef noun);

} // namespace graft

#endif // GRAFT_EXECUTION_SIGNATURE_H
