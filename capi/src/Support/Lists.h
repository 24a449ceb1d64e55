// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_SUPPORT_LISTS_H
#define GRAFT_SUPPORT_LISTS_H

#include "Support/Error.h"
#include "mlir-graft/Lists.h"
#include "mlir/IR/OpDefinition.h"

#include <variant>

namespace graft {

using TypeList = SmallVector<Type, 4>;
using ValueList = SmallVector<Value, 4>;
using AttributeList = SmallVector<Attribute, 4>;
using OperationList = SmallVector<Operation *, 4>;

/// What a `GraftIndexList` points to. Unlike an `OpFoldResult`, a constant
/// needs no context.
struct IndexList {
  IndexList() = default;
  explicit IndexList(ArrayRef<OpFoldResult> list);
  explicit IndexList(ArrayRef<int64_t> constants)
      : entries(constants.begin(), constants.end()) {}

  size_t size() const { return entries.size(); }

  /// Appends entry `index` as an integer of `type`, or says why it is none.
  Error convert(size_t index, Type type,
                SmallVectorImpl<OpFoldResult> &into) const;

  /// Appends all the entries, or says that one is a value.
  Error getConstants(SmallVectorImpl<int64_t> &into) const;

  SmallVector<std::variant<int64_t, Value>, 4> entries;
};

/// Refuses a type, value or attribute from a callback that is null or belongs
/// to another context.
template <typename T>
Error checkAnswer(T answer, MLIRContext *context) {
  if (!answer)
    return wrongAnswer("it answered with a null handle");
  if (answer.getContext() != context)
    return wrongAnswer("its answer belongs to another context");
  return nullptr;
}

template <typename Range>
Error checkAnswers(const Range &answers, MLIRContext *context) {
  for (auto answer : answers)
    if (Error error = checkAnswer(answer, context))
      return error;
  return nullptr;
}

/// Also refuses values that are not of exactly these types.
Error checkValues(ArrayRef<Value> values, TypeRange types,
                  MLIRContext *context);

} // namespace graft

GRAFT_DEFINE_WRAPPERS(GraftTypeList, graft::TypeList)
GRAFT_DEFINE_WRAPPERS(GraftValueList, graft::ValueList)
GRAFT_DEFINE_WRAPPERS(GraftAttributeList, graft::AttributeList)
GRAFT_DEFINE_WRAPPERS(GraftOperationList, graft::OperationList)
GRAFT_DEFINE_WRAPPERS(GraftIndexList, graft::IndexList)

#endif // GRAFT_SUPPORT_LISTS_H
