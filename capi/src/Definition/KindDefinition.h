// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_DEFINITION_KINDDEFINITION_H
#define GRAFT_DEFINITION_KINDDEFINITION_H

#include "Definition/OpDefinition.h"
#include "mlir-graft/Syntax.h"

namespace graft {

/// A kind of type or attribute as the caller declares it. It belongs to no
/// context.
struct alignas(8) KindDefinition {
  KindDefinition(std::string name, bool isType, Draft *draft)
      : name(std::move(name)), isType(isType), draft(draft) {}

  /// The full name, without `!` or `#`.
  std::string name;
  bool isType;
  /// Only to be used until the dialect is sealed.
  Draft *draft;

  /// Those with a default come last.
  std::vector<AttributeDefinition> parameters;
  std::optional<unsigned> selfType;
  std::bitset<2> roles;
  std::vector<Model<GraftKindVerifierModel>> verifiers;
  /// Null for the default syntax.
  Model<GraftSyntaxModel> syntax;

  std::optional<unsigned> findParameter(StringRef name) const;
  StringRef getNoun() const { return isType ? "type" : "attribute"; }
  std::string describe() const { return (getNoun() + " '" + name + "'").str(); }
};

/// Runs a declaration on a kind, whose dialect keeps its mistake.
void declare(GraftKindDefinition handle,
             function_ref<Error(KindDefinition &)> declaration);

} // namespace graft

GRAFT_DEFINE_WRAPPERS(GraftKindDefinition, graft::KindDefinition)

#endif // GRAFT_DEFINITION_KINDDEFINITION_H
