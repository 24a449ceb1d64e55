// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_SUPPORT_LISTS_H
#define GRAFT_SUPPORT_LISTS_H

#include "Support/Error.h"
#include "mlir-graft/Lists.h"

namespace graft {

using TypeList = SmallVector<Type, 4>;
using ValueList = SmallVector<Value, 4>;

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

#endif // GRAFT_SUPPORT_LISTS_H
