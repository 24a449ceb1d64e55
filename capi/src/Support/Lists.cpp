// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Support/Lists.h"

using namespace graft;

Error graft::checkValues(ArrayRef<Value> values, TypeRange types,
                         MLIRContext *context) {
  if (values.size() != types.size())
    return wrongAnswer("it gave {0} values where {1} are needed", values.size(),
                       types.size());
  if (Error error = checkAnswers(values, context))
    return error;
  for (auto [index, value, type] : llvm::enumerate(values, types))
    if (value.getType() != type)
      return wrongAnswer("its value #{0} has type '{1}' instead of '{2}'",
                         index, value.getType(), type);
  return nullptr;
}

#define GRAFT_DEFINE_LIST(Element)                                             \
  Graft##Element##List graft##Element##ListCreate() {                          \
    return wrap(new Element##List());                                          \
  }                                                                            \
  void graft##Element##ListDestroy(Graft##Element##List list) {                \
    delete unwrap(list);                                                       \
  }                                                                            \
  void graft##Element##ListAppend(Graft##Element##List list,                   \
                                  Mlir##Element element) {                     \
    if (list.ptr)                                                              \
      unwrap(list)->push_back(unwrap(element));                                \
  }                                                                            \
  void graft##Element##ListClear(Graft##Element##List list) {                  \
    if (list.ptr)                                                              \
      unwrap(list)->clear();                                                   \
  }                                                                            \
  intptr_t graft##Element##ListGetSize(Graft##Element##List list) {            \
    return list.ptr ? static_cast<intptr_t>(unwrap(list)->size()) : 0;         \
  }                                                                            \
  Mlir##Element graft##Element##ListGet(Graft##Element##List list,             \
                                        intptr_t index) {                      \
    if (!list.ptr || !isIndexInto(index, unwrap(list)->size()))                \
      return {nullptr};                                                        \
    return wrap((*unwrap(list))[index]);                                       \
  }

GRAFT_DEFINE_LIST(Type)
GRAFT_DEFINE_LIST(Value)
