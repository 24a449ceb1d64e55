// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_REGISTRATION_TYPESOLVER_H
#define GRAFT_REGISTRATION_TYPESOLVER_H

#include "Definition/TypePlan.h"
#include "Registration/DefinedOp.h"
#include "Support/Lists.h"

namespace graft {

/// The types of an op that may not exist yet.
struct TypeSolver {
  TypeSolver(const DefinedOp &defined, Location location)
      : defined(defined), parts(defined.definition), location(location),
        types(parts.size()) {}

  /// Notes the type of an attribute, which may be null or untyped.
  void setAttribute(unsigned index, Attribute value);

  /// Carries out a plan. `getCount` gives the number of values of an operand.
  LogicalResult solve(const TypePlan &plan,
                      function_ref<size_t(unsigned)> getCount,
                      DefinedOp::Emit emit);

  const DefinedOp &defined;
  TypedParts parts;
  Location location;
  /// Indexed as `parts`.
  SmallVector<TypeList, 6> types;
};

/// For an op whose operands, results and attributes meet their constraints.
LogicalResult verifyTypeRules(const DefinedOp &defined, Operation *op);

/// Asks a rule with a model for its target's types.
LogicalResult applyRule(const TypeRule &rule, TypeSolver &solver,
                        TypeList &target);

} // namespace graft

#endif // GRAFT_REGISTRATION_TYPESOLVER_H
