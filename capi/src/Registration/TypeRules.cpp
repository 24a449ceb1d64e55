// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Asking and verifying the type rules of an op.

#include "Registration/OpView.h"
#include "Registration/TypeSolver.h"
#include "Runtime/Failure.h"

using namespace graft;

namespace {
/// What a `GraftTypeSources` points to.
struct Sources {
  TypeSolver &solver;
  ArrayRef<unsigned> indices;
  /// Filled on demand.
  TypeList all;
};
} // namespace

GRAFT_DEFINE_WRAPPERS(GraftTypeSources, Sources)

MlirContext graftTypeSourcesGetContext(GraftTypeSources sources) {
  return wrap(sources.ptr ? unwrap(sources)->solver.location.getContext()
                          : nullptr);
}

GraftTypeList graftTypeSourcesGet(GraftTypeSources sources, intptr_t index) {
  Sources *self = unwrap(sources);
  return wrap(self && isIndexInto(index, self->indices.size())
                  ? &self->solver.types[self->indices[index]]
                  : nullptr);
}

GraftTypeList graftTypeSourcesGetAll(GraftTypeSources sources) {
  Sources *self = unwrap(sources);
  if (self && self->all.empty())
    for (unsigned index : self->indices)
      llvm::append_range(self->all, self->solver.types[index]);
  return wrap(self ? &self->all : nullptr);
}

LogicalResult graft::applyRule(const TypeRule &rule, TypeSolver &solver,
                               TypeList &target) {
  CallbackSite site(solver.location, solver.parts.op.name);
  Sources sources = {solver, ArrayRef(rule.indices).drop_back()};
  target.clear();
  if (failed(
          GRAFT_CALL(site, rule.model, infer, wrap(&sources), wrap(&target))))
    return failure();
  Error error = checkAnswers(target, solver.location.getContext());
  if (!error && target.size() > 1 &&
      solver.parts[rule.indices.back()].arity != Arity::Variadic)
    error = wrongAnswer("it gave {0} types for '{1}'", target.size(),
                        rule.names.back());
  return check(site, "infer", std::move(error));
}

/// Parts that are all variadic match as lists, and any others type by type.
static bool allMatch(const TypeRule &rule, const TypeSolver &solver) {
  bool matchAsLists = llvm::all_of(rule.indices, [&](unsigned part) {
    return !solver.parts.isAttribute(part) &&
           solver.parts[part].arity == Arity::Variadic;
  });
  TypeList all;
  for (unsigned part : rule.indices) {
    if (matchAsLists &&
        solver.types[part] != solver.types[rule.indices.front()])
      return false;
    llvm::append_range(all, solver.types[part]);
  }
  return matchAsLists || llvm::all_equal(all);
}

static FailureOr<bool> holds(const TypeRule &rule, TypeSolver &solver,
                             Operation *op) {
  const TypedParts &parts = solver.parts;
  for (unsigned part : rule.indices)
    if (parts.isAttribute(part) && solver.types[part].empty() &&
        solver.defined.layout.getAttributes(
            op->getPropertiesStorage())[part - parts.getNumValues()])
      return false;
  if (!rule.model)
    return allMatch(rule, solver);

  ArrayRef<Type> actual = solver.types[rule.indices.back()];
  if (actual.empty() && parts[rule.indices.back()].arity == Arity::Optional)
    return true;
  TypeList inferred;
  if (failed(applyRule(rule, solver, inferred)))
    return failure();
  if (inferred.size() != actual.size())
    return false;
  for (auto [expected, type] : llvm::zip(inferred, actual)) {
    bool matches = expected == type;
    if (!matches && rule.model->matches &&
        failed(GRAFT_CALL(op, rule.model, matches, wrap(expected), wrap(type),
                          &matches)))
      return failure();
    if (!matches)
      return false;
  }
  return true;
}

LogicalResult graft::verifyTypeRules(const DefinedOp &defined, Operation *op) {
  if (defined.definition.typeRules.empty())
    return success();
  TypeSolver solver(defined, op->getLoc());
  const TypedParts &parts = solver.parts;
  for (const TypeRule &rule : defined.definition.typeRules) {
    for (unsigned part : rule.indices) {
      if (parts.isAttribute(part)) {
        unsigned index = part - parts.getNumValues();
        solver.setAttribute(index, defined.layout.getAttributes(
                                       op->getPropertiesStorage())[index]);
        continue;
      }
      Span span =
          locatePart(defined, op, parts.getKind(part), parts.getIndex(part))
              .value_or(Span());
      solver.types[part].clear();
      for (size_t position : llvm::seq(span.start, span.end()))
        solver.types[part].push_back(parts.isOperand(part)
                                         ? op->getOperand(position).getType()
                                         : op->getResult(position).getType());
    }
    FailureOr<bool> outcome = holds(rule, solver, op);
    if (failed(outcome))
      return failure();
    if (!*outcome)
      return op->emitOpError("failed to verify that ") << rule.summary;
  }
  return success();
}
