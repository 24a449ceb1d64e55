// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Applying a conversion through MLIR's driver.

#include "Registration/OpView.h"
#include "Rewriting/Conversion.h"
#include "Rewriting/Driver.h"
#include "Rewriting/Structural.h"
#include "Runtime/Failure.h"
#include "Runtime/OwnOps.h"
#include "Runtime/TentativeBuilder.h"
#include "Support/Lists.h"
#include "mlir/IR/RegionGraphTraits.h"
#include "mlir/Transforms/DialectConversion.h"
#include "llvm/ADT/DepthFirstIterator.h"

using namespace graft;

namespace {
/// Passes every change on to the driver, and sees whether one was to the op
/// that is being converted. A `GraftConverter` points to it too.
class ConvertingRewriter final : public CallbackRewriter {
public:
  ConvertingRewriter(ConversionPatternRewriter &real,
                     const TypeConverter &types, Operation *subject,
                     Operation *root)
      : CallbackRewriter(real, root), real(real), types(types),
        subject(subject) {
    leavesDoubts = true;
  }

  bool isConverting() const override { return true; }

  void replaceOp(Operation *op, ValueRange values) override {
    if (takeAway(op))
      real.replaceOp(op, values);
  }
  void replaceOp(Operation *op, Operation *replacement) override {
    replaceOp(op, replacement->getResults());
  }
  void eraseOp(Operation *op) override {
    if (takeAway(op))
      real.eraseOp(op);
  }
  void eraseBlock(Block *block) override { real.eraseBlock(block); }

  using RewriterBase::inlineBlockBefore;
  void inlineBlockBefore(Block *source, Block *destination,
                         Block::iterator before,
                         ValueRange arguments) override {
    real.inlineBlockBefore(source, destination, before, arguments);
  }

  void startOpModification(Operation *op) override {
    real.startOpModification(op);
  }
  void cancelOpModification(Operation *op) override {
    real.cancelOpModification(op);
  }
  void finalizeOpModification(Operation *op) override {
    hasApplied |= op == subject;
    real.finalizeOpModification(op);
  }

  using RewriterBase::replaceAllUsesWith;
  void replaceAllUsesWith(Value from, Value to) override {
    real.replaceAllUsesWith(from, to);
  }

  ConversionPatternRewriter &real;
  const TypeConverter &types;
  bool hasApplied = false;
  FirstError mistake;

private:
  /// The driver keeps an erased op until the end, and must hear of it only
  /// once.
  bool takeAway(Operation *op) {
    Operation *gone = op;
    while (gone && !takenAway.contains(gone))
      gone = gone->getParentOp();
    if (gone) {
      mistake.record(
          wrongAnswer("it replaced or erased '{0}' twice", op->getName()));
      return false;
    }
    takenAway.insert(op);
    acquitAllIn(op);
    hasApplied |= op->isAncestor(subject);
    return true;
  }

  Operation *subject;
  SmallPtrSet<Operation *, 2> takenAway;
};
} // namespace

GRAFT_DEFINE_WRAPPERS(GraftConverter, ConvertingRewriter)

namespace {
class CallbackPattern final : public ConversionPattern {
public:
  using ConversionPattern::MatchAnyOpTypeTag;
  template <typename Root>
  CallbackPattern(
      const TypeConverter &types, Root name,
      const PatternDefinition<GraftConversionPatternModel> &definition,
      Operation *root)
      : ConversionPattern(types, name, definition.benefit, root->getContext()),
        model(definition.model.get()), root(root) {}

  using ConversionPattern::matchAndRewrite;
  LogicalResult
  matchAndRewrite(Operation *op, ArrayRef<Value> operands,
                  ConversionPatternRewriter &real) const override {
    PatternScope inPattern(root);
    ConvertingRewriter rewriter(real, *getTypeConverter(), op, root);
    Adaptor adaptor(op->getName(), op->getLoc(), operands,
                    op->getRawDictionaryAttrs(), op->getPropertiesStorage(),
                    op->getRegions());
    return success(
        succeeded(GRAFT_CALL(op, model, rewrite, wrap(op), wrap(&adaptor),
                             rewriter.handle(), wrap(&rewriter))) &&
        succeeded(check(op, "rewrite", std::move(rewriter.mistake.error))) &&
        rewriter.hasApplied);
  }

private:
  const GraftConversionPatternModel *model;
  Operation *root;
};

/// One application of a conversion.
class Driver {
public:
  Driver(const Conversion &conversion, Operation *root)
      : conversion(conversion), root(root), patterns(root->getContext()) {}

  GraftError run(bool isFull);

private:
  void addTypeConversion(const GraftTypeConversionModel *model);
  Error addPatterns();
  std::optional<bool> isLegal(Operation *op) const;

  const Conversion &conversion;
  Operation *root;
  TypeConverter types;
  RewritePatternSet patterns;
  std::optional<StructuralOps> structural;
};
} // namespace

void Driver::addTypeConversion(const GraftTypeConversionModel *model) {
  if (model->convertType)
    types.addConversion([model, this](Type type) -> std::optional<Type> {
      MlirType converted = {nullptr};
      if (failed(GRAFT_CALL(root, model, convertType, wrap(type), &converted)))
        return Type();
      if (!converted.ptr)
        return std::nullopt;
      return succeeded(
                 check(root, "convertType",
                       checkAnswer(unwrap(converted), root->getContext())))
                 ? unwrap(converted)
                 : Type();
    });
  if (!model->materialize)
    return;
  auto materialize = [model, this](OpBuilder &builder, Type type,
                                   ValueRange inputs,
                                   Location location) -> Value {
    CallbackSite site(location, root->getName().getStringRef());
    TentativeBuilder tentative(builder);
    MlirValue result = {nullptr};
    if (inputs.size() != 1 ||
        failed(GRAFT_CALL(site, model, materialize, tentative.handle(),
                          wrap(location), wrap(inputs.front()), wrap(type),
                          &result)) ||
        !result.ptr || failed(tentative.checkBuilt(site, "materialize")) ||
        failed(check(site, "materialize",
                     checkValues(unwrap(result), type, type.getContext()))))
      return nullptr;
    tentative.commit();
    return unwrap(result);
  };
  types.addSourceMaterialization(materialize);
  types.addTargetMaterialization(materialize);
}

Error Driver::addPatterns() {
  MLIRContext *context = root->getContext();
  bool mayOccur = false;
  for (StringRef name : conversion.rules.keys()) {
    if (name.contains('.')) {
      if (Error error = checkRoot(context, name, mayOccur))
        return error;
    } else if (!name.empty() && !context->getLoadedDialect(name) &&
               !context->getDialectRegistry().getDialectAllocator(name) &&
               !context->allowsUnregisteredDialects()) {
      return makeError(GraftErrorNotFound,
                       "'{0}' is no dialect that the context knows", name);
    }
  }
  for (const auto &pattern : conversion.patterns) {
    if (Error error = checkRoot(context, pattern.root, mayOccur))
      return error;
    if (pattern.root.empty())
      patterns.add<CallbackPattern>(types, CallbackPattern::MatchAnyOpTypeTag(),
                                    pattern, root);
    else if (mayOccur)
      patterns.add<CallbackPattern>(types, StringRef(pattern.root), pattern,
                                    root);
  }
  if (conversion.hasStructuralPatterns)
    structural.emplace(types, patterns);
  return nullptr;
}

std::optional<bool> Driver::isLegal(Operation *op) const {
  const auto &rules = conversion.rules;
  auto found = rules.find(op->getName().getStringRef());
  if (found == rules.end()) {
    found = rules.find(op->getName().getDialectNamespace());
    bool isBanned = found != rules.end() && !found->second.model &&
                    found->second.fixed == GraftIllegal;
    if (structural && !isBanned)
      if (std::optional<bool> legal = structural->isLegal(op))
        return legal;
  }
  if (found == rules.end())
    found = rules.find("");
  if (found == rules.end())
    return structural && structural->hasConverted(op) ? std::optional(true)
                                                      : std::nullopt;
  const auto &[fixed, model] = found->second;
  bool legal = false;
  if (model)
    return succeeded(GRAFT_CALL(op, model, isLegal, wrap(op), &legal)) && legal;
  return fixed == GraftLegalIfTypesAre ? hasLegalTypes(types, op)
                                       : fixed == GraftLegal;
}

/// The root, and the ops in unreachable blocks, which MLIR's driver passes
/// over.
static SmallVector<Operation *> getStartingOps(Operation *root) {
  SmallVector<Operation *> ops = {root};
  root->walk<WalkOrder::PreOrder>([&](Region *region) {
    if (region->empty() || region->hasOneBlock())
      return;
    DenseSet<Block *> reachable(llvm::from_range,
                                llvm::depth_first(&region->front()));
    for (Block &block : *region)
      if (!reachable.contains(&block))
        llvm::append_range(ops, llvm::make_pointer_range(block));
  });
  return ops;
}

/// MLIR leaves a null operand where a pattern has used a value from the regions
/// of an op that goes. This fails for those, and puts a cast in their place, so
/// that the IR can still be read.
static LogicalResult replaceLostOperands(Operation *root) {
  SmallVector<OpOperand *> lost;
  forEachOp(root, [&](Operation *op) {
    for (OpOperand &operand : op->getOpOperands())
      if (!operand.get())
        lost.push_back(&operand);
  });
  for (OpOperand *operand : lost) {
    Operation *user = operand->getOwner();
    OpBuilder builder(user);
    Value standIn =
        UnrealizedConversionCastOp::create(builder, user->getLoc(),
                                           builder.getNoneType(), ValueRange())
            .getResult(0);
    operand->set(standIn);
    user->emitOpError("uses a value that the conversion has erased");
  }
  return success(lost.empty());
}

GraftError Driver::run(bool isFull) {
  if (conversion.mistake.error)
    return release(copyError(conversion.mistake.error));
  // What is added first is asked last.
  types.addConversion([](Type type) { return type; });
  auto cast = [](OpBuilder &builder, Type type, ValueRange inputs,
                 Location location) -> Value {
    // Nothing can stand for the result of an op that was erased.
    if (inputs.empty())
      return nullptr;
    return UnrealizedConversionCastOp::create(builder, location, type, inputs)
        .getResult(0);
  };
  types.addSourceMaterialization(cast);
  types.addTargetMaterialization(cast);
  for (const auto &model : conversion.typeConversions)
    addTypeConversion(model.get());
  if (Error error = addPatterns())
    return release(Draft::inContext("conversion", std::move(error)));

  if (Error error = prepareDriver(root))
    return release(std::move(error));

  ConversionTarget target(*root->getContext());
  FailureScope scope(root->getContext());
  target.markUnknownOpDynamicallyLegal([&](Operation *op) {
    // The driver folds each op that is not legal, so one that a pattern has
    // spoilt is passed over.
    if (hasSuspects() && failed(reportDistrust(op, trust(op, Reliance::Parts))))
      return std::optional(true);
    // After a failed callback nothing else is legal, so the driver rolls back.
    std::optional<bool> legal = scope.hasFailed() ? false : isLegal(op);
    if (legal != true && hasSuspects() && (getDoubts(op) & DoubtRules) &&
        isCppOp(op->getName()) && failed(reportDistrust(op, verifyAlone(op))))
      return std::optional(true);
    // The root cannot be replaced, so it needs no legality of its own.
    return op == root && !legal.has_value() ? std::optional(true) : legal;
  });
  FrozenRewritePatternSet frozen(std::move(patterns));
  SmallVector<Operation *> ops = getStartingOps(root);
  bool isConverted =
      succeeded(isFull ? applyFullConversion(ops, target, frozen)
                       : applyPartialConversion(ops, target, frozen));
  bool isWhole = !isConverted || succeeded(replaceLostOperands(root));
  if (isConverted && (scope.hasFailed() || !isWhole))
    suspect(root, DoubtContents);
  if (scope.hasFailed())
    return scope.take();
  if (isConverted && isWhole)
    if (Error error = verifyAllIn(root);
        !error || error->code != GraftErrorInvalidIR)
      return release(std::move(error));
  return release(makeError(
      GraftErrorInvalidIR,
      isConverted
          ? "the conversion has left '{0}' invalid; its diagnostic says why"
          : "an op in '{0}' could not be converted; its diagnostic says which",
      root->getName()));
}

GraftError graftConverterConvertType(GraftConverter converter, MlirType type,
                                     MlirType *converted) {
  GRAFT_REQUIRE(converter.ptr);
  GRAFT_REQUIRE(type.ptr);
  GRAFT_REQUIRE(converted);
  *converted = {nullptr};
  if (unwrap(type).getContext() != unwrap(converter)->getContext())
    return release(invalidArgument("the type belongs to another context"));
  *converted = wrap(unwrap(converter)->types.convertType(unwrap(type)));
  return converted->ptr
             ? graftSuccess()
             : release(wrongAnswer("the conversion of '{0}' has failed",
                                   unwrap(type)));
}

/// `noun` names what holds the block, for errors.
static Error convertArguments(ConvertingRewriter &self, Block *&block,
                              StringRef noun) {
  bool pointsIn = self.getInsertionBlock() == block;
  bool pointsAtEnd = pointsIn && self.getInsertionPoint() == block->end();
  Block::iterator point = self.getInsertionPoint();
  block = convertBlock(self.types, self.real, block);
  if (!block)
    return wrongAnswer("the conversion of a {0}'s argument types has failed",
                       noun);
  if (pointsIn)
    self.setInsertionPoint(block, pointsAtEnd ? block->end() : point);
  return nullptr;
}

GraftError graftConverterConvertRegion(GraftConverter converter,
                                       MlirRegion region) {
  GRAFT_REQUIRE(converter.ptr);
  GRAFT_REQUIRE(region.ptr);
  ConvertingRewriter &self = *unwrap(converter);
  Region &body = *unwrap(region);
  if (!self.root->isAncestor(body.getParentOp()))
    return release(
        invalidArgument("the region is not in the op that is being converted"));
  Block *entry = body.empty() ? nullptr : &body.front();
  return release(entry ? convertArguments(self, entry, "region") : nullptr);
}

GraftError graftConverterConvertBlock(GraftConverter converter, MlirBlock block,
                                      MlirBlock *converted) {
  GRAFT_REQUIRE(converter.ptr);
  GRAFT_REQUIRE(block.ptr);
  GRAFT_REQUIRE(converted);
  ConvertingRewriter &self = *unwrap(converter);
  Block *target = unwrap(block);
  *converted = {nullptr};
  if (!target->getParentOp() || !self.root->isAncestor(target->getParentOp()))
    return release(
        invalidArgument("the block is not in the op that is being converted"));
  Error error = convertArguments(self, target, "block");
  *converted = wrap(target);
  return release(std::move(error));
}

GraftError graftConversionApplyPartial(GraftConversion conversion,
                                       MlirOperation op) {
  GRAFT_REQUIRE(conversion.ptr);
  GRAFT_REQUIRE(op.ptr);
  return Driver(*unwrap(conversion), unwrap(op)).run(/*isFull=*/false);
}

GraftError graftConversionApplyFull(GraftConversion conversion,
                                    MlirOperation op) {
  GRAFT_REQUIRE(conversion.ptr);
  GRAFT_REQUIRE(op.ptr);
  return Driver(*unwrap(conversion), unwrap(op)).run(/*isFull=*/true);
}
