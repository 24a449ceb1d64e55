// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The C API for filling holes.

#include "Syntax/HandWritten.h"
#include "TableGen/Holes.h"
#include "mlir-graft/TableGen.h"

using namespace graft;
using namespace graft::tablegen;
using Sort = Hole::Sort;

static Error findHoles(DialectDefinition &dialect, Holes *&holes) {
  holes = dialect.aspects.find<Holes>();
  return holes ? nullptr
               : makeError(GraftErrorNotFound,
                           "it has no holes, as it is not from TableGen");
}

/// `sort` is empty to take a hole of any.
static void withHole(GraftDialect handle, MlirStringRef name,
                     std::optional<Sort> sort,
                     function_ref<Error(Hole &, DialectDefinition &)> use) {
  static constexpr StringLiteral needs[] = {
      "a predicate", "a directive", "a type rule",   "a default",
      "its op",      "its kind",    "its interface", "the dialect itself"};
  declare(handle, [&](DialectDefinition &dialect) -> Error {
    Holes *holes = nullptr;
    if (Error error = findHoles(dialect, holes))
      return error;
    Hole *hole = holes->find(toStringRef(name));
    if (!hole)
      return holes->explainMissing(toStringRef(name), sort);
    if (!sort)
      return use(*hole, dialect);
    if (hole->sort != sort)
      return invalidDefinition(
          "the hole '{0}' is filled with {1}, not with {2}", hole->name,
          needs[static_cast<size_t>(hole->sort)],
          needs[static_cast<size_t>(*sort)]);
    if (std::exchange(hole->isTaken, true) && sort < Sort::Op)
      return makeError(GraftErrorAlreadyExists,
                       "the hole '{0}' has been filled already", hole->name);
    return Draft::inContext("hole '" + hole->name + "'", use(*hole, dialect));
  });
}

template <typename Definition>
static Definition *takeOwner(GraftDialect handle, MlirStringRef name, Sort sort,
                             std::deque<Definition> DialectDefinition::*list) {
  Definition *owner = nullptr;
  withHole(handle, name, sort,
           [&](Hole &hole, DialectDefinition &dialect) -> Error {
             owner = &(dialect.*list)[hole.index];
             return nullptr;
           });
  return owner;
}

GraftOpDefinition graftDialectFillOp(GraftDialect dialect, MlirStringRef hole) {
  return wrap(takeOwner(dialect, hole, Sort::Op, &DialectDefinition::ops));
}

GraftKindDefinition graftDialectFillKind(GraftDialect dialect,
                                         MlirStringRef hole) {
  return wrap(takeOwner(dialect, hole, Sort::Kind, &DialectDefinition::kinds));
}

GraftInterfaceDefinition graftDialectFillInterface(GraftDialect dialect,
                                                   MlirStringRef hole) {
  return wrap(takeOwner(dialect, hole, Sort::Interface,
                        &DialectDefinition::interfaces));
}

template <typename CModel>
static void fillPredicate(GraftDialect handle, MlirStringRef name,
                          const CModel *given,
                          DenseMap<unsigned, Model<CModel>> Fills::*list) {
  Model<CModel> model;
  Error refusal = adoptModel(given, model);
  withHole(handle, name, Sort::Predicate,
           [&](Hole &hole, DialectDefinition &dialect) {
             if (!refusal && !model->matches)
               refusal =
                   invalidDefinition("the predicate has no 'matches' callback");
             if (!refusal)
               (dialect.aspects.find<Holes>()->fills.*list)[hole.index] = model;
             return std::move(refusal);
           });
}

void graftDialectFillTypePredicate(GraftDialect dialect, MlirStringRef hole,
                                   const GraftTypePredicateModel *model) {
  fillPredicate(dialect, hole, model, &Fills::types);
}

void graftDialectFillAttributePredicate(
    GraftDialect dialect, MlirStringRef hole,
    const GraftAttributePredicateModel *model) {
  fillPredicate(dialect, hole, model, &Fills::attributes);
}

void graftDialectFillDirective(GraftDialect dialect, MlirStringRef hole,
                               const GraftSyntaxModel *model) {
  Model<GraftSyntaxModel> adopted;
  Error refusal = adoptSyntax(model, adopted);
  withHole(dialect, hole, Sort::Directive,
           [&](Hole &found, DialectDefinition &) {
             if (!refusal)
               found.directive = adopted;
             return std::move(refusal);
           });
}

void graftDialectFillTypeRule(GraftDialect dialect, MlirStringRef hole,
                              const GraftTypeRuleModel *model) {
  Model<GraftTypeRuleModel> adopted;
  Error refusal = adoptModel(model, adopted);
  withHole(
      dialect, hole, Sort::TypeRule, [&](Hole &found, DialectDefinition &) {
        if (!refusal && !adopted->infer)
          refusal = invalidDefinition("a type rule needs the callback 'infer'");
        if (!refusal)
          found.rule.model = adopted;
        return std::move(refusal);
      });
}

void graftDialectFillDefault(GraftDialect dialect, MlirStringRef hole,
                             MlirStringRef defaultText) {
  withHole(dialect, hole, Sort::Default, [&](Hole &found, DialectDefinition &) {
    found.defaultText = toStringRef(defaultText);
    return found.defaultText.empty() ? invalidDefinition("the default is empty")
                                     : nullptr;
  });
}

void graftDialectCloseHole(GraftDialect dialect, MlirStringRef hole) {
  withHole(dialect, hole, std::nullopt,
           [](Hole &found, DialectDefinition &) -> Error {
             found.isClosed = true;
             return nullptr;
           });
}

void graftDialectRefuseOpenHoles(GraftDialect dialect) {
  declare(dialect, [](DialectDefinition &definition) {
    Holes *holes = nullptr;
    Error error = findHoles(definition, holes);
    if (!error)
      holes->refusesOpen = true;
    return error;
  });
}
