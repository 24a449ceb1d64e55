// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "mlir-graft/Fold.h"
#include "Registration/Installer.h"
#include "Registration/OpView.h"
#include "Rewriting/Materializer.h"
#include "Runtime/Failure.h"
#include "Runtime/Poison.h"
#include "Support/Lists.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/Support/JSON.h"

using namespace graft;

namespace {
/// What a `GraftFold` points to.
struct Fold {
  /// Lets an operand stand for its constant, where that is of another type.
  void preferOperands();
  Error check() const;
  bool addsInherentAttribute() const;
  /// Whether that changed anything.
  bool applyInPlace() const;

  const DefinedOp &defined;
  Operation *op;
  ArrayRef<Attribute> constants;

  SmallVector<OpFoldResult, 2> results;
  SmallVector<std::pair<intptr_t, Value>, 2> operands;
  SmallVector<std::pair<std::string, Attribute>, 0> attributes;
  FirstError mistake;
};

struct FoldAspect : Clonable<FoldAspect, OpAspect> {
  Error imply(OpDefinition &op) override;
  void install(Installer &installer) const override;
  void describe(llvm::json::Object &op) const override {
    op["hasFolder"] = true;
  }

  /// One of these two is set.
  Model<GraftFoldModel> model;
  std::optional<std::string> constantName;
};
} // namespace

GRAFT_DEFINE_WRAPPERS(GraftFold, Fold)

/// A dialect's own type may well have a builtin number as its constant.
static bool fits(Attribute constant, Type result) {
  auto typed = dyn_cast<TypedAttr>(constant);
  if (!typed || isa<NoneType>(typed.getType()) ||
      !getElementTypeOrSelf(result).isIntOrIndexOrFloat() ||
      isa<BaseMemRefType>(result))
    return true;
  Type type = typed.getType();
  return type == result ||
         (isa<TensorType>(type) && isa<TensorType>(result) &&
          succeeded(verifyCompatibleShape(type, result)) &&
          getElementTypeOrSelf(type) == getElementTypeOrSelf(result));
}

void Fold::preferOperands() {
  for (auto [result, type] : llvm::zip(results, op->getResultTypes())) {
    auto constant = dyn_cast_if_present<Attribute>(result);
    if (!constant || fits(constant, type))
      continue;
    for (auto [operand, handed] : llvm::zip(op->getOperands(), constants))
      if (handed == constant && operand.getType() == type)
        result = operand;
  }
}

Error Fold::check() const {
  MLIRContext *context = op->getContext();
  for (auto [index, value] : operands) {
    if (!isIndexInto(index, op->getNumOperands()))
      return wrongAnswer("it set operand #{0}, which the op lacks", index);
    if (Error error = checkAnswer(value, context))
      return error;
  }
  for (const auto &[name, value] : attributes)
    if (name.empty() || (value && value.getContext() != context))
      return wrongAnswer("it set an attribute that has no name, or belongs to "
                         "another context");
  if (defined.definition.hasTrait(GraftTraitConstantLike) &&
      (results.empty() || !isa_and_present<Attribute>(results.front())))
    return wrongAnswer("a ConstantLike op must fold to a constant");
  if (results.empty())
    return nullptr;
  if (!operands.empty() || !attributes.empty())
    return wrongAnswer("it both folded in place and replaced results");
  if (results.size() != op->getNumResults())
    return wrongAnswer("it replaced {0} results of {1}", results.size(),
                       op->getNumResults());
  for (auto [index, result, type] :
       llvm::enumerate(results, op->getResultTypes())) {
    auto constant = dyn_cast_if_present<Attribute>(result);
    Value value = dyn_cast_if_present<Value>(result);
    if (Error error = constant ? checkAnswer(constant, context)
                               : checkAnswer(value, context))
      return error;
    if (constant ? !fits(constant, type) : value.getType() != type)
      return wrongAnswer(
          "its result #{0} has type '{1}' instead of '{2}'", index,
          constant ? cast<TypedAttr>(constant).getType() : value.getType(),
          type);
    if (value && op->getNumRegions() != 0 &&
        op->isAncestor(value.getParentRegion()->getParentOp()))
      return wrongAnswer("its result #{0} is defined inside the op", index);
  }
  return nullptr;
}

bool Fold::addsInherentAttribute() const {
  return llvm::any_of(attributes, [&](const auto &entry) {
    std::optional<Attribute> old = op->getInherentAttr(entry.first);
    return entry.second && old && !*old;
  });
}

bool Fold::applyInPlace() const {
  if (operands.empty() && attributes.empty())
    return false;
  // Analyses only try a fold, and take it back in a way that leaves a new
  // inherent attribute behind.
  if (addsInherentAttribute() && !ContextState::isRewritingGreedily())
    return false;

  SmallVector<Value, 4> updated(op->getOperands());
  for (auto [index, value] : operands)
    updated[index] = value;
  // The trait would otherwise undo the fold, and the fold the trait.
  if (defined.definition.hasTrait(GraftTraitCommutative)) {
    auto isConstant = [](Value value) {
      return matchPattern(value, m_Constant());
    };
    auto last = llvm::filter_to_vector(updated, isConstant);
    llvm::erase_if(updated, isConstant);
    updated.append(last);
  }
  // To claim a change that is none would keep the greedy driver going forever.
  bool hasChanged = !llvm::equal(updated, op->getOperands());
  if (hasChanged)
    op->setOperands(updated);
  for (const auto &[name, value] : attributes) {
    hasChanged |= op->getAttr(name) != value;
    if (value)
      op->setAttr(name, value);
    else
      op->removeAttr(name);
  }
  return hasChanged;
}

/// MLIR reads a ConstantLike op's value without checking that it has one.
static LogicalResult giveUp(const DefinedOp &defined,
                            SmallVectorImpl<OpFoldResult> &results) {
  if (!defined.definition.hasTrait(GraftTraitConstantLike))
    return failure();
  results.push_back(getPoisonAttribute(defined.getContext()));
  return success();
}

static LogicalResult runFolder(const GraftFoldModel *model, Fold fold,
                               SmallVectorImpl<OpFoldResult> &results) {
  Operation *op = fold.op;
  if (failed(GRAFT_CALL(op, model, fold, wrap(op), wrap(&fold))))
    return giveUp(fold.defined, results);
  fold.preferOperands();
  if (failed(check(op, "fold",
                   fold.mistake.error ? std::move(fold.mistake.error)
                                      : fold.check())))
    return giveUp(fold.defined, results);
  if (fold.results.empty())
    return success(fold.applyInPlace());
  // In a graph region an op can be its own operand, and so its own answer.
  for (OpFoldResult result : fold.results)
    if (auto value = dyn_cast<Value>(result);
        value && value.getDefiningOp() == op)
      return failure();
  if (fold.results.size() > 1 && !promiseConstants(op, fold.results))
    return failure();
  llvm::append_range(results, fold.results);
  return success();
}

Error FoldAspect::imply(OpDefinition &op) {
  op.hasFolder = true;
  if (!constantName)
    return nullptr;
  auto index = op.findAttribute(*constantName);
  if (!index || (op.attributes[*index].isOptional &&
                 op.attributes[*index].defaultText.empty()))
    return invalidDefinition(
        "its constant value '{0}' is no attribute that it always has",
        *constantName);
  return nullptr;
}

void FoldAspect::install(Installer &installer) const {
  DefinedOp &defined = *installer.defined;
  if (defined.definition.hasTrait(GraftTraitConstantLike))
    loadPoison(defined.getContext());
  if (model) {
    defined.hooks.fold = [&defined, given = model.get()](
                             Operation *op, ArrayRef<Attribute> constants,
                             auto &results) {
      return runFolder(given, {defined, op, constants}, results);
    };
    return;
  }
  defined.hooks.constantIndex =
      defined.definition.findAttribute(constantName.value_or(""));
  defined.hooks.fold = [&defined](Operation *op, ArrayRef<Attribute>,
                                  auto &results) {
    Attribute value = defined.getDeclaredConstant(op);
    if (!value)
      return giveUp(defined, results);
    results.push_back(value);
    return success();
  };
}

MlirAttribute graftFoldGetConstantAt(GraftFold fold, intptr_t index) {
  return wrap(fold.ptr && isIndexInto(index, unwrap(fold)->constants.size())
                  ? unwrap(fold)->constants[index]
                  : Attribute());
}

MlirAttribute graftFoldGetConstant(GraftFold fold, MlirStringRef operand) {
  Fold *self = unwrap(fold);
  if (!self)
    return {nullptr};
  const OpDefinition &declared = self->defined.definition;
  auto index = declared.findPart(GraftPartOperand, toStringRef(operand));
  if (!index) {
    self->mistake.record(
        declared.explainMissing(GraftPartOperand, toStringRef(operand)));
    return {nullptr};
  }
  auto span = locatePart(self->defined, self->op, GraftPartOperand, *index);
  return graftFoldGetConstantAt(
      fold, span && span->count != 0 ? static_cast<intptr_t>(span->start) : -1);
}

void graftFoldAppendValue(GraftFold fold, MlirValue value) {
  if (Fold *self = unwrap(fold))
    self->results.push_back(unwrap(value));
}

void graftFoldAppendConstant(GraftFold fold, MlirAttribute constant) {
  if (Fold *self = unwrap(fold))
    self->results.push_back(unwrap(constant));
}

void graftFoldSetOperand(GraftFold fold, intptr_t index, MlirValue value) {
  if (Fold *self = unwrap(fold))
    self->operands.emplace_back(index, unwrap(value));
}

void graftFoldSetAttribute(GraftFold fold, MlirStringRef name,
                           MlirAttribute attribute) {
  if (Fold *self = unwrap(fold))
    self->attributes.emplace_back(toStringRef(name), unwrap(attribute));
}

static void setFolder(GraftOpDefinition op,
                      function_ref<Error(FoldAspect &)> set) {
  declareFixed(op, "a folder", [&](OpDefinition &definition) {
    if (definition.aspects.find<FoldAspect>())
      return makeError(GraftErrorAlreadyExists,
                       "it has been given a folder already");
    return set(definition.aspects.getOrAdd<FoldAspect>());
  });
}

void graftOpDefinitionSetFolder(GraftOpDefinition op,
                                const GraftFoldModel *model) {
  Model<GraftFoldModel> adopted;
  Error refusal = adoptModel(model, adopted);
  if (!refusal && !adopted->fold)
    refusal = invalidDefinition("the folder has no callback");
  setFolder(op, [&](FoldAspect &aspect) {
    if (!refusal)
      aspect.model = adopted;
    return std::move(refusal);
  });
}

void graftOpDefinitionSetConstantValue(GraftOpDefinition op,
                                       MlirStringRef attribute) {
  setFolder(op, [&](FoldAspect &aspect) -> Error {
    aspect.constantName = toStringRef(attribute);
    return nullptr;
  });
  graftOpDefinitionAddTrait(op, GraftTraitConstantLike);
}
