// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_DEFINITION_TYPEPLAN_H
#define GRAFT_DEFINITION_TYPEPLAN_H

#include "Definition/OpDefinition.h"
#include "llvm/ADT/SmallBitVector.h"

namespace graft {

/// Numbers the parts that have types: the operands, then the results, and then
/// the attributes.
struct TypedParts {
  explicit TypedParts(const OpDefinition &op) : op(op) {}

  unsigned getNumValues() const {
    return op.operands().size() + op.results().size();
  }
  unsigned size() const { return getNumValues() + op.attributes.size(); }

  unsigned ofValue(GraftPartKind kind, unsigned index) const {
    return kind == GraftPartOperand ? index : op.operands().size() + index;
  }
  std::optional<unsigned> find(StringRef name) const;

  bool isAttribute(unsigned part) const { return part >= getNumValues(); }
  bool isOperand(unsigned part) const { return part < op.operands().size(); }

  /// The rest are only for operands and results.
  GraftPartKind getKind(unsigned part) const {
    return isOperand(part) ? GraftPartOperand : GraftPartResult;
  }
  unsigned getIndex(unsigned part) const {
    return isOperand(part) ? part : part - op.operands().size();
  }
  const Part &operator[](unsigned part) const {
    return op.parts[getKind(part)][getIndex(part)];
  }

  bool isSingle(unsigned part) const {
    return isAttribute(part) || (*this)[part].isSingle();
  }
  StringRef getName(unsigned part) const;

  const OpDefinition &op;
};

/// How the types that are not known follow from those that are.
struct TypePlan {
  /// `known` is indexed as `TypedParts`. Attributes are always known.
  TypePlan(const OpDefinition &op, llvm::SmallBitVector known);

  struct Step {
    unsigned target;
    /// With neither of these, the target's constraint fixes its type.
    std::optional<unsigned> sameAs;
    const TypeRule *rule = nullptr;
  };

  SmallVector<Step, 4> steps;
  /// What is known after the steps.
  llvm::SmallBitVector known;
};

/// Finds the names in the op's rules.
Error resolveTypeRules(OpDefinition &op);

} // namespace graft

#endif // GRAFT_DEFINITION_TYPEPLAN_H
