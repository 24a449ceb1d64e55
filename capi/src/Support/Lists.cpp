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
GRAFT_DEFINE_LIST(Attribute)
GRAFT_DEFINE_LIST(Operation)

IndexList::IndexList(ArrayRef<OpFoldResult> list) {
  for (OpFoldResult entry : list) {
    if (auto constant = dyn_cast_if_present<IntegerAttr>(
            dyn_cast_if_present<Attribute>(entry)))
      entries.emplace_back(constant.getValue().getSExtValue());
    else
      entries.emplace_back(dyn_cast_if_present<Value>(entry));
  }
}

Error IndexList::convert(size_t index, Type type,
                         SmallVectorImpl<OpFoldResult> &into) const {
  if (const auto *constant = std::get_if<int64_t>(&entries[index])) {
    if (!type.isIndex() &&
        !(type.isInteger() &&
          llvm::isIntN(type.getIntOrFloatBitWidth(), *constant)))
      return wrongAnswer("{0} is no '{1}'", *constant, type);
    into.push_back(IntegerAttr::get(type, *constant));
    return nullptr;
  }
  Value value = std::get<Value>(entries[index]);
  into.push_back(value);
  return checkValues(value, type, type.getContext());
}

Error IndexList::getConstants(SmallVectorImpl<int64_t> &into) const {
  for (const auto &entry : entries) {
    const auto *constant = std::get_if<int64_t>(&entry);
    if (!constant)
      return wrongAnswer("it gave a value where only constants can be");
    into.push_back(*constant);
  }
  return nullptr;
}

GraftIndexList graftIndexListCreate() { return wrap(new IndexList()); }

void graftIndexListDestroy(GraftIndexList list) { delete unwrap(list); }

void graftIndexListAppendConstant(GraftIndexList list, int64_t constant) {
  if (list.ptr)
    unwrap(list)->entries.emplace_back(constant);
}

void graftIndexListAppendValue(GraftIndexList list, MlirValue value) {
  if (list.ptr)
    unwrap(list)->entries.emplace_back(unwrap(value));
}

void graftIndexListClear(GraftIndexList list) {
  if (list.ptr)
    unwrap(list)->entries.clear();
}

intptr_t graftIndexListGetSize(GraftIndexList list) {
  return list.ptr ? static_cast<intptr_t>(unwrap(list)->size()) : 0;
}

template <typename T>
static const T *getEntry(GraftIndexList list, intptr_t index) {
  return isIndexInto(index, graftIndexListGetSize(list))
             ? std::get_if<T>(&unwrap(list)->entries[index])
             : nullptr;
}

bool graftIndexListGetConstant(GraftIndexList list, intptr_t index,
                               int64_t *constant) {
  const auto *entry = constant ? getEntry<int64_t>(list, index) : nullptr;
  if (entry)
    *constant = *entry;
  return entry;
}

MlirValue graftIndexListGetValue(GraftIndexList list, intptr_t index) {
  const auto *entry = getEntry<Value>(list, index);
  return wrap(entry ? *entry : Value());
}
