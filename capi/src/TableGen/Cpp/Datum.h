// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_TABLEGEN_CPP_DATUM_H
#define GRAFT_TABLEGEN_CPP_DATUM_H

#include "Support/Handles.h"
#include "mlir/IR/BuiltinAttributes.h"

#include <variant>

namespace graft::tablegen {

struct Datum;
using List = std::vector<Datum>;

/// What an expression of C++ comes to. It is unknown if that depends on a hole,
/// or on a cast that fails. A `bool` and an enum are numbers.
struct Datum {
  Datum() = default;

  template <typename T>
  using Begin = decltype(std::declval<const T &>().begin());
  template <typename T>
  static constexpr bool canHold =
      std::is_scalar_v<T> || std::is_base_of_v<Type, T> ||
      std::is_base_of_v<Attribute, T> || std::is_base_of_v<Value, T> ||
      llvm::is_detected<Begin, T>::value;

  template <typename T, typename = std::enable_if_t<canHold<T>>>
  Datum(const T &value) {
    if constexpr (std::is_arithmetic_v<T>)
      held = static_cast<int64_t>(value);
    else if constexpr (std::is_base_of_v<Type, T>)
      held = Type(value);
    else if constexpr (std::is_base_of_v<Attribute, T>)
      held = Attribute(value);
    else if constexpr (std::is_base_of_v<Value, T>)
      held = Value(value);
    else if constexpr (std::is_convertible_v<T, StringRef>)
      held = StringRef(value).str();
    else if constexpr (std::is_pointer_v<T>)
      held = value;
    else
      held = List(value.begin(), value.end());
  }

  bool isKnown() const { return held.index() != 0; }

  /// Empty if it is no `T`, or is a null one. An attribute stands for its
  /// value.
  template <typename T>
  std::optional<T> as() const;

  /// What it is as a condition. Empty if that is unknown.
  std::optional<bool> getTruth() const;
  /// Empty if that is unknown.
  std::optional<bool> equals(const Datum &other) const;

  std::variant<std::monostate, int64_t, std::string, Type, Attribute, Value,
               Operation *, MLIRContext *, List>
      held;

private:
  template <typename Base, typename T>
  std::optional<T> asHandle() const {
    const auto *handle = std::get_if<Base>(&held);
    if (!handle || !*handle)
      return std::nullopt;
    if constexpr (std::is_same_v<Base, T>)
      return *handle;
    else
      return isa<T>(*handle) ? std::optional(cast<T>(*handle)) : std::nullopt;
  }

  std::optional<int64_t> asNumber() const;
  std::optional<List> asList() const;
};

template <typename T>
std::optional<T> Datum::as() const {
  if constexpr (std::is_same_v<T, Datum>) {
    return isKnown() ? std::optional(*this) : std::nullopt;
  } else if constexpr (std::is_same_v<T, int64_t>) {
    return asNumber();
  } else if constexpr (std::is_same_v<T, List>) {
    return asList();
  } else if constexpr (std::is_same_v<T, std::string>) {
    if (auto attribute = as<StringAttr>())
      return attribute->str();
    return std::holds_alternative<T>(held) ? std::optional(std::get<T>(held))
                                           : std::nullopt;
  } else if constexpr (std::is_base_of_v<Type, T>) {
    return asHandle<Type, T>();
  } else if constexpr (std::is_base_of_v<Attribute, T>) {
    return asHandle<Attribute, T>();
  } else {
    return asHandle<T, T>();
  }
}

/// Unknown for an empty one.
inline Datum fromTruth(std::optional<bool> truth) {
  return truth ? Datum(*truth) : Datum();
}

/// Whether `test` holds for all of `range`, with unknown answers among them:
/// one that is false decides.
template <typename Range, typename Test>
std::optional<bool> holdsForAll(Range &&range, Test test) {
  std::optional<bool> all = true;
  for (auto &&each : range) {
    std::optional<bool> truth = test(each);
    if (truth == false)
      return false;
    if (!truth)
      all.reset();
  }
  return all;
}

inline std::optional<bool> negate(std::optional<bool> truth) {
  return truth ? std::optional(!*truth) : std::nullopt;
}

template <typename Range, typename Test>
std::optional<bool> holdsForAny(Range &&range, Test test) {
  return negate(
      holdsForAll(range, [&](auto &&each) { return negate(test(each)); }));
}

} // namespace graft::tablegen

#endif // GRAFT_TABLEGEN_CPP_DATUM_H
