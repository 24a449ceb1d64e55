// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Definition/TypePlan.h"
#include "Support/Names.h"

using namespace graft;

Error graft::resolveTypeRules(OpDefinition &op) {
  TypedParts parts(op);
  for (TypeRule &rule : op.typeRules) {
    for (const std::string &name : rule.names) {
      std::optional<unsigned> part = parts.find(name);
      if (!part)
        return invalidDefinition(
            "a type rule names '{0}', which is no "
            "operand, result or attribute of it{1}",
            name, op.suggest({GraftPartOperand, GraftPartResult}, name));
      rule.indices.push_back(*part);
    }
    if (rule.model && parts.isAttribute(rule.indices.back()))
      return invalidDefinition(
          "the target of a type rule is an operand or a result, unlike '{0}'",
          rule.names.back());
    if (rule.model && llvm::count(rule.indices, rule.indices.back()) > 1)
      return invalidDefinition(
          "a type rule is a cycle: the type of '{0}' cannot follow from itself",
          rule.names.back());
  }
  return nullptr;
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
