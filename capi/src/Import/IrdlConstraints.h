// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_IMPORT_IRDLCONSTRAINTS_H
#define GRAFT_IMPORT_IRDLCONSTRAINTS_H

#include "Definition/Constraint.h"
#include "mlir/Dialect/IRDL/IR/IRDL.h"
#include "mlir/Dialect/IRDL/IRDLVerifiers.h"
#include "llvm/ADT/StringSet.h"

namespace graft {

/// The constraint variables of one IRDL op, type or attribute. They belong to
/// no context. A variable that is used twice stands for the same thing both
/// times.
class ConstraintGraph {
public:
  /// Reads the constraints in `body`, and notes the dialects that they name.
  Error read(Region &body, llvm::StringSet<> &dialects);

  /// The number of a variable. Only while the IRDL is alive.
  unsigned indexOf(Value variable) const { return indices.lookup(variable); }

  /// As much of a variable as a constraint on one type, or one attribute, can
  /// say.
  TypeConstraint toTypeConstraint(unsigned variable) const;
  AttributeConstraint toAttributeConstraint(unsigned variable) const;

  /// For `irdl::ConstraintVerifier`.
  using Bound = std::vector<std::unique_ptr<irdl::Constraint>>;
  Bound bind(Binder &binder) const;

private:
  struct Node {
    enum class Kind : uint8_t {
      Any,
      Is,
      Base,
      Parametric,
      AnyOf,
      AllOf
    } kind = Kind::Any;
    /// An attribute's text, or a kind's full name.
    std::string text;
    bool isType = false;
    SmallVector<unsigned> arguments;
  };

  std::vector<Node> nodes;
  DenseMap<Value, unsigned> indices;
};

} // namespace graft

#endif // GRAFT_IMPORT_IRDLCONSTRAINTS_H
