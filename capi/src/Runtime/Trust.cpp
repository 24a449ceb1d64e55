// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Runtime/Trust.h"
#include "Compat/VerifierGaps.h"
#include "Runtime/Failure.h"
#include "Runtime/Nesting.h"
#include "Runtime/OwnOps.h"
#include "Runtime/Run.h"
#include "Runtime/Screening.h"

#include "mlir/IR/Verifier.h"

using namespace graft;

static Error report(const std::optional<Flaw> &flaw) {
  return flaw ? flaw->report() : nullptr;
}

Error graft::verifyAlone(Operation *op) {
  bool hasGap = isCppOp(op->getName()) && !findVerifierGap(op).empty();
  if (Error error = report(hasGap ? findFlawInParts(op) : screenNeighbours(op)))
    return error;
  for (Region &region : op->getRegions())
    for (Block &block : region)
      if (Error error = report(findFlawInEnd(block)))
        return error;
  // These look at all that is nested.
  bool isCostly = op->getNumRegions() != 0 &&
                  (op->hasTrait<OpTrait::IsIsolatedFromAbove>() ||
                   op->hasTrait<OpTrait::SymbolTable>());
  BenefitOfDoubt benefit(op);
  return adopt(runCheck(op, [&] {
    return success(
        succeeded(op->getName().verifyInvariants(op)) &&
        (isCostly || succeeded(op->getName().verifyRegionInvariants(op))));
  }));
}

/// `suspects` are those in `root`, and have been screened.
static Error verifyScreened(Operation *root, ArrayRef<Operation *> suspects) {
  // Verifiers make queries, on any thread.
  for (Operation *op : suspects)
    acquit(op);
  Run run(root);
  bool isValid = succeeded(verify(root));
  Error error = run.take();
  if (!error && !isValid)
    error = describeInvalid(root);
  if (!error)
    return nullptr;
  // A callback's rewriter will look for these again.
  for (Operation *op : suspects)
    suspect(op, DoubtAll);
  suspect(root, DoubtAll | DoubtContents);
  return error;
}

Error graft::verifyAllIn(Operation *root) {
  SmallVector<Operation *> suspects;
  Error error = checkNesting(root);
  if (!error)
    error = report(screenAllIn(root, suspects));
  return error ? std::move(error) : verifyScreened(root, suspects);
}

Error graft::verifyChangesIn(Operation *root) {
  bool isChanged = false;
  if (hasSuspects())
    forEachOp(root, [&](Operation *op) {
      isChanged = isChanged || getDoubts(op) != 0;
    });
  return isChanged ? verifyAllIn(root) : nullptr;
}

static Error trustOp(Operation *op) {
  Doubts doubts = getDoubts(op);
  if (doubts & DoubtPlace)
    if (Error error = report(findFlawInPlace(op)))
      return error;
  if (!(doubts & DoubtRules))
    return doubts ? report(screen(op)) : nullptr;
  Error error = verifyAllIn(op);
  // Only the verifier of its holder knows whether its operands dominate it.
  if (!error && (doubts & DoubtPlace) && op->getBlock())
    suspect(op, DoubtPlace);
  return error;
}

static bool isPlainCode(Operation *op) {
  return op->getNumRegions() == 0 &&
         (isCppOp(op->getName()) || op->hasTrait<OpTrait::ConstantLike>());
}

/// An op without operands may take its value from its parent, as `linalg.index`
/// does.
static Error trustParentOf(Operation *op) {
  Operation *parent = op->getParentOp();
  return parent && op->getNumOperands() == 0 &&
                 parent->getDialect() == op->getDialect() &&
                 !op->hasTrait<OpTrait::ConstantLike>() &&
                 !parent->hasTrait<OpTrait::IsIsolatedFromAbove>()
             ? trust(parent)
             : nullptr;
}

static Error describeOrphan() {
  return makeError(
      GraftErrorInvalidIR,
      "it depends on an argument of a block that has been replaced; "
      "in a conversion, ask about the converted values");
}

/// Shapes are followed to any depth only with `followsShapes`, as a loop of
/// queries along a chain of tensors would otherwise be quadratic.
static Error trustSources(Operation *op, bool followsShapes) {
  Error error = trustParentOf(op);
  llvm::SmallDenseSet<Operation *> seen = {op};
  (void)visitSources(
      op,
      [&](Value value) {
        Operation *owner = getOwner(value);
        if (!owner && !error)
          error = describeOrphan();
        // Nothing is known of a function's arguments, and it may be unfinished.
        return owner &&
               (value.getType().isIndex() ||
                (isa<ShapedType>(value.getType()) &&
                 (followsShapes ||
                  llvm::is_contained(op->getOperands(), value)))) &&
               !owner->hasTrait<OpTrait::IsIsolatedFromAbove>() &&
               seen.insert(owner).second;
      },
      [&](Operation *source) {
        if (!error)
          error = trustSuspects(source, source->isAncestor(op) ? Reliance::Parts
                                                               : Reliance::Op);
        if (!error)
          error = trustParentOf(source);
        return std::optional<Flaw>();
      });
  return error;
}

Error graft::trustSuspects(Operation *op, Reliance reliance) {
  if (reliance <= Reliance::Parts)
    return report(screen(op, reliance == Reliance::Inputs ? Flaw::Inputs
                                                          : Flaw::Results));
  if (Error error = report(screenNeighbours(op)))
    return error;
  for (Value operand : op->getOperands())
    if (Operation *source = operand ? operand.getDefiningOp() : nullptr)
      if (Error error = isPlainCode(source) ? trustOp(source) : nullptr)
        return error;
  Error error = trustOp(op);
  if (reliance == Reliance::Nested && op->getNumRegions() != 0)
    forEachOp(op, [&](Operation *nested) {
      if (!error)
        error = trustOp(nested);
    });
  return !error && reliance == Reliance::Sources
             ? trustSources(op, /*followsShapes=*/false)
             : std::move(error);
}

LogicalResult graft::reportDistrust(Operation *op, Error error) {
  if (!error)
    return success();
  error->reported = error->code == GraftErrorInvalidIR || error->reported;
  return reportFailure(op->getLoc(), std::move(error), op);
}

Error graft::trustSourcesOf(Value value) {
  Operation *owner = getOwner(value);
  if (!owner)
    return describeOrphan();
  // A loop's body may ask for the bounds of its counter while it is being
  // built.
  auto argument = dyn_cast<BlockArgument>(value);
  bool needsBody =
      !argument ||
      (!owner->hasTrait<OpTrait::IsIsolatedFromAbove>() &&
       (argument.getArgNumber() != 0 || !value.getType().isIndex() ||
        !findFlawInEnd(*argument.getOwner())));
  Error error = trust(owner, needsBody ? Reliance::Op : Reliance::Parts);
  return error ? std::move(error) : trustSources(owner, /*followsShapes=*/true);
}

Error graft::trustAttributes(Operation *op) {
  if (!hasSuspects() || !(getDoubts(op) & (DoubtRules | DoubtContents)))
    return nullptr;
  if (Error error = trust(op, Reliance::Parts))
    return error;
  return adopt(runCheck(op, [&] {
    return success(
        llvm::all_of(op->getDiscardableAttrs(), [&](NamedAttribute attribute) {
          Dialect *dialect = attribute.getNameDialect();
          return !dialect ||
                 succeeded(dialect->verifyOperationAttribute(op, attribute));
        }));
  }));
}

bool graft::isSuspectSound(Operation *op) {
  for (Operation *holder = op; holder; holder = holder->getParentOp())
    spreadDoubts(holder);
  return !(getDoubts(op) & (DoubtParts | DoubtRules)) ||
         succeeded(reportDistrust(op, trust(op)));
}

LogicalResult graft::verifyForPass(Operation *root) {
  Error error = verifyChangesIn(root);
  return error && error->code == GraftErrorInvalidIR
             ? failure()
             : reportDistrust(root, std::move(error));
}
