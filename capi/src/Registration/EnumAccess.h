// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_REGISTRATION_ENUMACCESS_H
#define GRAFT_REGISTRATION_ENUMACCESS_H

#include "Definition/Constraint.h"

namespace graft {

/// A value, and the enum that has it.
struct EnumValue {
  /// Reads an integer that `constraint`, which may be null, declares as an
  /// enum, or an attribute whose one parameter is an enum.
  static std::optional<EnumValue> read(Attribute attribute,
                                       const AttributeConstraint *constraint);

  /// Its keywords, which the context keeps.
  StringRef getText(MLIRContext *context) const {
    return StringAttr::get(context, enumeration->getText(value));
  }

  const Enum *enumeration;
  int64_t value;
};

} // namespace graft

#endif // GRAFT_REGISTRATION_ENUMACCESS_H
