// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Definition/TypeSolver.h"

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
                                              unsigned target) {
  const OpDefinition &op = parts.op;
  // One type can fill a part only if something else says how many values it
  // has.
  bool hasCount = parts.isOperand(target) || parts.isSingle(target);
  if (hasCount && parts[target].type.build)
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
  for (bool hasProgress = true; hasProgress;) {
    hasProgress = false;
    for (unsigned target : llvm::seq(parts.getNumValues())) {
      if (auto step =
              known[target] ? std::nullopt : findStep(parts, known, target)) {
        steps.push_back(*step);
        known.set(target);
        hasProgress = true;
      }
    }
  }
}

void TypeSolver::setAttribute(unsigned index, Attribute value) {
  if (auto typed = dyn_cast_if_present<TypedAttr>(
          value ? value : defined.getDefault(index)))
    types[parts.getNumValues() + index].assign(1, typed.getType());
}

/// A callback may rely on the constraints of its sources.
static LogicalResult checkSources(const TypeRule &rule,
                                  const TypeSolver &solver,
                                  DefinedOp::Emit emit) {
  const TypedParts &parts = solver.parts;
  for (unsigned source : ArrayRef(rule.indices).drop_back()) {
    ArrayRef<Type> types = solver.types[source];
    bool isRequired =
        parts.isAttribute(source)
            ? !parts.op.attributes[source - parts.getNumValues()].isOptional
            : parts.isSingle(source);
    if (isRequired && types.size() != 1) {
      emit() << "'" << parts.getName(source) << "' must have a type";
      return failure();
    }
    for (Type type : parts.isAttribute(source) ? ArrayRef<Type>() : types) {
      std::optional<bool> allowed = solver.defined.allowsType(
          parts.getKind(source), parts.getIndex(source), type, solver.location);
      if (allowed == false)
        emit() << "'" << parts.getName(source) << "' must be "
               << parts[source].type.summary << ", but got " << type;
      if (allowed != true)
        return failure();
    }
  }
  return success();
}

LogicalResult TypeSolver::solve(const TypePlan &plan,
                                function_ref<size_t(unsigned)> getCount,
                                DefinedOp::Emit emit) {
  for (const auto &[target, sameAs, rule] : plan.steps) {
    size_t count = parts.isOperand(target) ? getCount(target) : 1;
    bool hasCount = parts.isOperand(target) || parts.isSingle(target);
    TypeList &answer = types[target];
    if (count == 0)
      continue;
    if (rule && rule->model) {
      if (failed(checkSources(*rule, *this, emit)) ||
          failed(applyRule(*rule, *this, answer)))
        return failure();
    } else if (!sameAs) {
      if (Type fixed = defined.getFixedType(parts.getKind(target),
                                            parts.getIndex(target)))
        answer.assign(count, fixed);
    } else if (!hasCount || types[*sameAs].size() == count) {
      answer = types[*sameAs];
    } else if (!types[*sameAs].empty()) {
      answer.assign(count, types[*sameAs].front());
    }
    if (!hasCount || answer.size() == count)
      continue;
    InFlightDiagnostic diagnostic = emit();
    diagnostic << "cannot infer the type of '" << parts.getName(target) << "'";
    if (rule)
      diagnostic << " such that " << rule->summary;
    return failure();
  }
  return success();
}
