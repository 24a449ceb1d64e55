// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Registration/TypeSolver.h"

using namespace graft;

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
