// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "TableGen/Cpp/Datum.h"

using namespace graft;
using namespace graft::tablegen;

std::optional<int64_t> Datum::asNumber() const {
  if (const auto *number = std::get_if<int64_t>(&held))
    return *number;
  std::optional<IntegerAttr> attribute = as<IntegerAttr>();
  if (!attribute)
    return std::nullopt;
  if (!attribute->getType().isUnsignedInteger() &&
      !attribute->getType().isInteger(1))
    return attribute->getValue().trySExtValue();
  std::optional<uint64_t> bits = attribute->getValue().tryZExtValue();
  return bits && *bits <= INT64_MAX ? std::optional<int64_t>(*bits)
                                    : std::nullopt;
}

template <typename Array>
static bool append(const Datum &datum, List &list) {
  std::optional<Array> array = datum.as<Array>();
  if (array)
    list.assign(array->asArrayRef().begin(), array->asArrayRef().end());
  return array.has_value();
}

std::optional<List> Datum::asList() const {
  if (const auto *list = std::get_if<List>(&held))
    return *list;
  if (auto array = as<ArrayAttr>())
    return List(array->begin(), array->end());
  List list;
  if (append<DenseI64ArrayAttr>(*this, list) ||
      append<DenseI32ArrayAttr>(*this, list) ||
      append<DenseI16ArrayAttr>(*this, list) ||
      append<DenseI8ArrayAttr>(*this, list) ||
      append<DenseBoolArrayAttr>(*this, list))
    return list;
  return std::nullopt;
}

std::optional<bool> Datum::getTruth() const {
  return std::visit(
      [](const auto &value) -> std::optional<bool> {
        if constexpr (std::is_constructible_v<bool, decltype(value)>)
          return static_cast<bool>(value);
        else
          return std::nullopt;
      },
      held);
}

template <typename T>
static std::optional<bool> compareAs(const Datum &lhs, const Datum &rhs) {
  std::optional<T> first = lhs.as<T>();
  std::optional<T> second = rhs.as<T>();
  return first && second ? std::optional(*first == *second) : std::nullopt;
}

std::optional<bool> Datum::equals(const Datum &other) const {
  for (auto compare : {compareAs<Type>, compareAs<Value>, compareAs<Attribute>,
                       compareAs<int64_t>, compareAs<std::string>})
    if (std::optional<bool> answer = compare(*this, other))
      return answer;
  std::optional<List> first = asList();
  std::optional<List> second = other.asList();
  if (!first || !second)
    return std::nullopt;
  if (first->size() != second->size())
    return false;
  return holdsForAll(llvm::zip(*first, *second), [](auto pair) {
    return std::get<0>(pair).equals(std::get<1>(pair));
  });
}
