// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Definition/Names.h"
#include "Definition/OpView.h"
#include "Definition/TypeSolver.h"
#include "Support/Failure.h"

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

/// Peels off the rules whose targets no remaining rule reads.
static Error checkAcyclic(const OpDefinition &op) {
  SmallVector<unsigned> numReaders(TypedParts(op).size());
  SmallVector<const TypeRule *> remaining;
  for (const TypeRule &rule : op.typeRules) {
    if (!rule.model)
      continue;
    remaining.push_back(&rule);
    for (unsigned source : ArrayRef(rule.indices).drop_back())
      ++numReaders[source];
  }
  while (!remaining.empty()) {
    auto *last = llvm::find_if(remaining, [&](const TypeRule *rule) {
      return numReaders[rule->indices.back()] == 0;
    });
    if (last == remaining.end())
      return invalidDefinition("its type rules form a cycle, which the type of "
                               "'{0}' is part of or leads to",
                               remaining.back()->names.back());
    for (unsigned source : ArrayRef((*last)->indices).drop_back())
      --numReaders[source];
    remaining.erase(last);
  }
  return nullptr;
}

Error graft::resolveTypeRules(OpDefinition &op) {
  TypedParts parts(op);
  for (TypeRule &rule : op.typeRules) {
    for (const std::string &name : rule.names) {
      std::optional<unsigned> part = parts.find(name);
      if (!part)
        return invalidDefinition("a type rule names '{0}', which is no "
                                 "operand, result or attribute of it",
                                 name);
      rule.indices.push_back(*part);
    }
    if (rule.model && parts.isAttribute(rule.indices.back()))
      return invalidDefinition(
          "the target of a type rule is an operand or a result, unlike '{0}'",
          rule.names.back());
  }
  return checkAcyclic(op);
}

static void addRule(GraftOpDefinition op, intptr_t count,
                    const MlirStringRef *names, intptr_t minimum,
                    function_ref<Error(TypeRule &)> finish) {
  constexpr size_t maxRules = 1024;
  declareFixed(op, "a type rule", [&](OpDefinition &definition) -> Error {
    if (count < minimum || count > static_cast<intptr_t>(maxRules) || !names)
      return invalidDefinition("a type rule needs {0} to {1} names", minimum,
                               maxRules);
    if (definition.typeRules.size() == maxRules)
      return invalidDefinition("it has more than {0} type rules", maxRules);
    TypeRule &rule = definition.typeRules.emplace_back();
    for (MlirStringRef name : ArrayRef(names, count))
      rule.names.push_back(toStringRef(name).str());
    return finish(rule);
  });
}

void graftOpDefinitionAddAllTypesMatch(GraftOpDefinition op, intptr_t count,
                                       const MlirStringRef *names) {
  addRule(op, count, names, /*minimum=*/2, [](TypeRule &rule) -> Error {
    rule.summary =
        "all of {" + llvm::join(rule.names, ", ") + "} have same type";
    return nullptr;
  });
}

void graftOpDefinitionAddInferTypesFrom(GraftOpDefinition op,
                                        MlirStringRef summary, intptr_t count,
                                        const MlirStringRef *sources,
                                        MlirStringRef target,
                                        const GraftTypeRuleModel *model) {
  Model<GraftTypeRuleModel> adopted;
  Error refusal = adoptModel(model, adopted);
  addRule(op, count, sources, /*minimum=*/1, [&](TypeRule &rule) -> Error {
    if (refusal)
      return std::move(refusal);
    if (!adopted->infer || toStringRef(summary).empty())
      return invalidDefinition(
          "a type rule needs a summary and the callback 'infer'");
    rule.summary = unwrap(summary);
    rule.names.push_back(toStringRef(target).str());
    rule.model = adopted;
    return nullptr;
  });
}

void graftOpDefinitionAddTypesMatchWith(GraftOpDefinition op,
                                        MlirStringRef summary,
                                        MlirStringRef source,
                                        MlirStringRef target,
                                        const GraftTypeRuleModel *model) {
  graftOpDefinitionAddInferTypesFrom(op, summary, 1, &source, target, model);
}
