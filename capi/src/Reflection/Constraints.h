// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_REFLECTION_CONSTRAINTS_H
#define GRAFT_REFLECTION_CONSTRAINTS_H

#include "Definition/Constraint.h"
#include "llvm/Support/JSON.h"

namespace graft {

/// Describes the constraints of one dialect, and gathers the enums in them.
class ConstraintDescriber {
public:
  /// `user` names an enum that has no name of its own.
  llvm::json::Object describe(const TypeConstraint &constraint, StringRef user);
  llvm::json::Object describe(const AttributeConstraint &constraint,
                              StringRef user);

  /// The name under which the enum is listed, which no other has.
  std::string list(const Enum &enumeration, StringRef user);

  llvm::json::Array takeEnums() { return std::move(described); }

private:
  llvm::StringMap<const Enum *> byName;
  /// By their first keywords, which spares comparing all with all.
  llvm::StringMap<SmallVector<StringRef, 1>> byKeyword;
  llvm::json::Array described;
};

} // namespace graft

#endif // GRAFT_REFLECTION_CONSTRAINTS_H
