// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Definition/TypePlan.h"

using namespace graft;

std::optional<unsigned> TypedParts::find(StringRef name) const {
  for (unsigned part : llvm::seq(size()))
    if (getName(part) == name)
      return part;
  return std::nullopt;
}

StringRef TypedParts::getName(unsigned part) const {
  return isAttribute(part) ? op.attributes[part - getNumValues()].name
                           : (*this)[part].name;
}

/// A known part among `group` whose type `target` can take. One that is always
/// there is better than one that may be empty.
template <typename Range>
static std::optional<unsigned> findSame(const TypedParts &parts,
                                        const llvm::SmallBitVector &known,
                                        const Range &group) {
  std::optional<unsigned> found;
  for (unsigned part : group)
    if (known[part] &&
        (!found || (!parts.isSingle(*found) && parts.isSingle(part))))
      found = part;
  return found;
}

static std::optional<TypePlan::Step> findStep(const TypedParts &parts,
                                              const llvm::SmallBitVector &known,
                                              unsigned target,
                                              bool takesUsual) {
  const OpDefinition &op = parts.op;
  // One type can fill a part only if something else says how many values it
  // has.
  bool hasCount = parts.isOperand(target) || parts.isSingle(target);
  if (hasCount && parts[target].type.isBuildable() &&
      (takesUsual || !parts[target].type.usualType))
    return TypePlan::Step{target};

  for (const TypeRule &rule : op.typeRules) {
    if (rule.model) {
      if (rule.indices.back() == target &&
          llvm::all_of(ArrayRef(rule.indices).drop_back(),
                       [&](unsigned source) { return known[source]; }))
        return TypePlan::Step{target, std::nullopt, &rule};
    } else if (llvm::is_contained(rule.indices, target) &&
               (hasCount || llvm::none_of(rule.indices, [&](unsigned part) {
                  return parts.isSingle(part);
                }))) {
      if (auto source = findSame(parts, known, rule.indices))
        return TypePlan::Step{target, source, &rule};
    }
  }

  unsigned numSame = 0;
  if (op.hasTrait(GraftTraitSameOperandsAndResultType))
    numSame = parts.getNumValues();
  else if (op.hasTrait(GraftTraitSameTypeOperands))
    numSame = op.operands().size();
  if (hasCount && target < numSame)
    if (auto source = findSame(parts, known, llvm::seq(numSame)))
      return TypePlan::Step{target, source};
  return std::nullopt;
}

TypePlan::TypePlan(const OpDefinition &op, llvm::SmallBitVector given)
    : known(std::move(given)) {
  TypedParts parts(op);
  known.resize(parts.getNumValues());
  known.resize(parts.size(), true);
  auto advance = [&](bool takesUsual) {
    size_t before = steps.size();
    for (unsigned target : llvm::seq(parts.getNumValues())) {
      if (auto step = known[target]
                          ? std::nullopt
                          : findStep(parts, known, target, takesUsual)) {
        steps.push_back(*step);
        known.set(target);
        if (takesUsual)
          break;
      }
    }
    return steps.size() != before;
  };
  // A type that is only the usual one gives way to any rule.
  while (advance(/*takesUsual=*/false) || advance(/*takesUsual=*/true))
    continue;
}
