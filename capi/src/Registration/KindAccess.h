// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_REGISTRATION_KINDACCESS_H
#define GRAFT_REGISTRATION_KINDACCESS_H

#include "Registration/DefinedKind.h"

/// What the C functions that make instances share.
namespace graft {

/// Finds the kind of a `Type` or an `Attribute`, by its full name.
template <typename T>
Error findKind(MLIRContext *context, StringRef name, const DefinedKind *&kind) {
  constexpr bool isType = std::is_same_v<T, Type>;
  kind = DefinedKind::lookup(context, isType, name);
  return kind ? nullptr
              : makeError(GraftErrorNotFound,
                          "no loaded dialect has defined the {0} '{1}' through "
                          "mlir-graft",
                          isType ? "type" : "attribute", name);
}

/// `DefinedKind::make`, with an error instead of a diagnostic.
template <typename T>
Error define(const DefinedKind &kind, SmallVectorImpl<Attribute> &values,
             T &instance) {
  FailureScope scope(kind.context);
  Error rejection;
  instance = kind.make<T>(
      values, UnknownLoc::get(kind.context), [&](const Twine &why) {
        rejection = makeError(GraftErrorInvalidIR, "{0}", why.str());
      });
  return scope.hasFailed() ? adopt(scope.take()) : std::move(rejection);
}

/// As `define`, but one value only names a recursive type.
template <typename T>
Error instantiate(const DefinedKind &kind, SmallVectorImpl<Attribute> &values,
                  T &instance) {
  if constexpr (std::is_same_v<T, Type>) {
    if (kind.definition.isRecursive && values.size() == 1 &&
        isa_and_present<StringAttr>(values.front())) {
      instance = kind.getNamed(cast<StringAttr>(values.front()));
      return nullptr;
    }
  }
  return define(kind, values, instance);
}

} // namespace graft

#endif // GRAFT_REGISTRATION_KINDACCESS_H
