// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Applying a conversion through MLIR's driver.

#include "Definition/Draft.h"
#include "Rewriting/ConversionCallbacks.h"
#include "Rewriting/Driver.h"
#include "Rewriting/Structural.h"
#include "Runtime/Failure.h"
#include "Runtime/OwnOps.h"
#include "Runtime/Watch.h"
#include "mlir/IR/RegionGraphTraits.h"
#include "mlir/Transforms/DialectConversion.h"
#include "llvm/ADT/DepthFirstIterator.h"

using namespace graft;

namespace {
/// One application of a conversion.
class Driver {
public:
  Driver(const Conversion &conversion, Operation *root)
      : conversion(conversion), root(root), patterns(root->getContext()) {}

  GraftError run(bool isFull);

private:
  void addTypes();
  Error addPatterns();
  const LegalityRule *findRule(StringRef name) const;
  std::optional<bool> isLegal(Operation *op) const;

  const Conversion &conversion;
  Operation *root;
  TypeConverter types;
  RewritePatternSet patterns;
  std::optional<StructuralOps> structural;
  SmallVector<std::pair<const Interface *, const LegalityRule *>>
      interfaceRules;
};
} // namespace

void Driver::addTypes() {
  // What is added first is asked last.
  types.addConversion([](Type type) { return type; });
  auto cast = [this](OpBuilder &builder, TypeRange wanted, ValueRange inputs,
                     Location location) -> SmallVector<Value> {
    // Nothing can stand for the result of an op that was erased.
    if (wanted.empty() || (inputs.empty() && !convertsToNone(types, wanted[0])))
      return {};
    return UnrealizedConversionCastOp::create(builder, location, wanted, inputs)
        .getResults();
  };
  addMaterialization(types, cast);
  addTypeConversions(conversion, types, root);
}

Error Driver::addPatterns() {
  MLIRContext *context = root->getContext();
  for (const auto &[key, rule] : conversion.rules) {
    StringRef name = key;
    if (name.contains('.')) {
      Root named;
      if (Error error = named.resolve(context, name))
        return error;
      if (named.iface)
        interfaceRules.emplace_back(named.iface, &rule);
    } else if (!name.empty() && !context->getLoadedDialect(name) &&
               !context->getDialectRegistry().getDialectAllocator(name) &&
               !context->allowsUnregisteredDialects()) {
      return makeError(GraftErrorNotFound,
                       "'{0}' is no dialect that the context knows", name);
    }
  }
  llvm::sort(interfaceRules, [](const auto &lhs, const auto &rhs) {
    return lhs.second->position < rhs.second->position;
  });
  if (Error error = addConversionPatterns(conversion, types, patterns, root))
    return error;
  if (conversion.hasStructuralPatterns)
    structural.emplace(types, patterns);
  return nullptr;
}

const LegalityRule *Driver::findRule(StringRef name) const {
  auto found = conversion.rules.find(name);
  return found == conversion.rules.end() ? nullptr : &found->second;
}

std::optional<bool> Driver::isLegal(Operation *op) const {
  const LegalityRule *rule = findRule(op->getName().getStringRef());
  for (auto [iface, own] : interfaceRules)
    if (!rule && iface->isOn(op->getName()))
      rule = own;
  if (!rule) {
    rule = findRule(op->getName().getDialectNamespace());
    bool isBanned = rule && !rule->model && rule->fixed == GraftIllegal;
    if (structural && !isBanned)
      if (std::optional<bool> legal = structural->isLegal(op))
        return legal;
  }
  if (!rule)
    rule = findRule("");
  if (!rule)
    return structural && structural->hasConverted(op) ? std::optional(true)
                                                      : std::nullopt;
  return isLegalBy(*rule, types, op);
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
  bool hasAllSuccessors = true;
  forEachOp(root, [&](Operation *op) {
    for (OpOperand &operand : op->getOpOperands())
      if (!operand.get())
        lost.push_back(&operand);
    for (BlockOperand &successor : op->getBlockOperands())
      if (!successor.get()) {
        successor.set(op->getBlock());
        hasAllSuccessors = false;
        op->emitOpError("branches to a block that the conversion has erased");
      }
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
  return success(lost.empty() && hasAllSuccessors);
}

GraftError Driver::run(bool isFull) {
  if (conversion.mistake.error)
    return release(copyError(conversion.mistake.error));
  addTypes();
  if (Error error = addPatterns())
    return release(Draft::inContext("conversion", std::move(error)));

  if (Error error = prepareDriver(root))
    return release(std::move(error));

  ConversionTarget target(*root->getContext());
  FailureScope scope(root->getContext());
  RewriteScope rewriting(root);
  rewriting.isConversion = true;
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
  // The driver can also fail after its changes have become final.
  bool isWhole = succeeded(replaceLostOperands(root));
  if (!isConverted || !isWhole || scope.hasFailed())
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
