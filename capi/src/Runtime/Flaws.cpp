// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Runtime/Flaws.h"
#include "Compat/VerifierGaps.h"
#include "Runtime/DiagnosticCapture.h"

#include "mlir/IR/RegionKindInterface.h"
#include "llvm/Support/Regex.h"

using namespace graft;

Error Flaw::report() const {
  op->emitOpError() << message;
  return makeError(GraftErrorInvalidIR, "'{0}' op at {1} does not verify: {2}",
                   op->getName(), op->getLoc(), message);
}

/// MLIR has no way to run only the checks that ODS derives from an op's parts,
/// so they are known by their words.
static std::optional<Flaw::Kind> classify(StringRef complaint) {
  static const auto &kinds =
      *new std::array<std::pair<llvm::Regex, Flaw::Kind>, 4>{
          {{llvm::Regex(
                "^(expected|requires) [a-z0-9 ]*(operand|region|successor)s?"
                "($|,| but)|^(operand (#|group|count)|attribute '|property '|"
                "requires ([a-z0-9 ]* )?attribute|'(operand|result)"
                "SegmentSizes'|expects parent op|visibility expected)"),
            Flaw::Inputs},
           {llvm::Regex("^(expected|requires) [a-z0-9 ]*results?($|,| but)|"
                        "^result count"),
            Flaw::ResultCount},
           {llvm::Regex("^result (#|group)"), Flaw::Results},
           {llvm::Regex(
                "^(region #[0-9]+ .*failed to verify constraint|expects "
                "(region #[0-9]+ to have 0 or 1|a non-empty block))"),
            Flaw::Regions}}};
  for (const auto &[words, kind] : kinds)
    if (words.match(complaint))
      return kind;
  return std::nullopt;
}

std::optional<Flaw> graft::findFlawInParts(Operation *op) {
  if (StringRef gap = findVerifierGap(op); !gap.empty())
    return Flaw{Flaw::Inputs, op, gap.str()};
  DiagnosticCapture capture(op->getContext());
  if (succeeded(op->getName().verifyInvariants(op)))
    return std::nullopt;
  // This complaint comes early, and would hide those about the operands.
  if (op->getParentRegion() &&
      capture.getMessage().contains("block defined in another region"))
    return Flaw{Flaw::Inputs, op, "branches to a block of another region"};
  StringRef complaint = capture.getMessage().split("' op ").second;
  if (std::optional<Flaw::Kind> kind = classify(complaint))
    return Flaw{*kind, op, complaint.str()};
  return std::nullopt;
}

std::optional<Flaw> graft::findFlawInInputs(Operation *op) {
  // A verifier stops at its first complaint. So it is given stand-ins, until
  // one has the right number of results.
  constexpr size_t maxFixedResults = 8;
  Type none = NoneType::get(op->getContext());
  for (size_t count = op->hasTrait<OpTrait::OneResult>();
       count <= maxFixedResults; ++count) {
    OwningOpRef<Operation *> standIn = Operation::create(
        op->getLoc(), op->getName(), SmallVector<Type>(count, none),
        op->getOperands(), op->getRawDictionaryAttrs(),
        op->getPropertiesStorage(), op->getSuccessors(), op->getNumRegions());
    std::optional<Flaw> flaw = findFlawInParts(standIn.get());
    if (flaw && flaw->kind == Flaw::ResultCount)
      continue;
    if (!flaw || flaw->kind != Flaw::Inputs ||
        StringRef(flaw->message).starts_with("expects parent op"))
      break;
    flaw->op = op;
    return flaw;
  }
  return std::nullopt;
}

std::optional<Flaw> graft::findFlawInEnd(Block &block) {
  Operation *parent = block.getParentOp();
  if (!parent ||
      (block.getParent()->hasOneBlock() &&
       parent->mightHaveTrait<OpTrait::NoTerminator>()) ||
      block.mightHaveTerminator())
    return std::nullopt;
  return Flaw{Flaw::Regions, parent,
              block.empty() ? "has an empty block: expect at least a terminator"
                            : "has a block with no terminator"};
}

bool graft::canSee(Operation *user, Value value) {
  if (!value)
    return false;
  Region *home = value.getParentRegion();
  for (Operation *op = user; op; op = op->getParentOp()) {
    if (op != user && op->hasTrait<OpTrait::IsIsolatedFromAbove>())
      return false;
    // What is in no region yet may still be put in the right one.
    if (!op->getParentRegion() || op->getParentRegion() == home)
      return true;
  }
  return true;
}

bool graft::wouldFeedItself(Operation *op, ValueRange operands,
                            ArrayRef<Value> known) {
  Region *region = op->getParentRegion();
  if (!region || !region->getParentOp() || mayBeGraphRegion(*region))
    return false;
  constexpr size_t maxVisited = 32;
  SmallVector<Operation *, maxVisited> sources;
  for (size_t next = 0;; operands = sources[next++]->getOperands()) {
    for (Value operand : operands) {
      Operation *source = operand ? operand.getDefiningOp() : nullptr;
      if (source == op)
        return true;
      if (source && sources.size() < maxVisited &&
          !llvm::is_contained(known, operand) &&
          !llvm::is_contained(sources, source))
        sources.push_back(source);
    }
    if (next == sources.size())
      return false;
  }
}

std::optional<Flaw> graft::findFlawInPlace(Operation *op) {
  auto flaw = [&](const Twine &message) {
    return Flaw{Flaw::Inputs, op, message.str()};
  };
  for (OpOperand &operand : op->getOpOperands())
    if (!canSee(op, operand.get()))
      return flaw("operand #" + Twine(operand.getOperandNumber()) +
                  " does not dominate this use");
  Region *region = op->getParentRegion();
  if (!region)
    return std::nullopt;
  for (Block *successor : op->getSuccessors())
    if (successor->getParent() != region || successor->isEntryBlock())
      return flaw(
          "branches to an entry block, or to one of a different region");
  if (op->getNumSuccessors() != 0 && op->getNextNode())
    return flaw("has block successors, and must terminate its parent block");
  if (wouldFeedItself(op, op->getOperands()))
    return flaw("has an operand that depends on its own result, and so does "
                "not dominate this use");
  return std::nullopt;
}

std::optional<Flaw>
graft::visitSources(Operation *op, function_ref<bool(Value)> follows,
                    function_ref<std::optional<Flaw>(Operation *)> visit) {
  llvm::SmallDenseMap<Operation *, bool> isDone = {{op, false}};
  // Each op with the number of its operands that have been followed.
  SmallVector<std::pair<Operation *, unsigned>> path = {{op, 0}};
  while (true) {
    auto &[last, next] = path.back();
    if (next == last->getNumOperands()) {
      Operation *done = path.pop_back_val().first;
      if (path.empty())
        return std::nullopt;
      isDone[done] = true;
      if (std::optional<Flaw> flaw = visit(done))
        return flaw;
      continue;
    }
    Value operand = last->getOperand(next++);
    Operation *source =
        operand && follows(operand) ? getOwner(operand) : nullptr;
    if (!source)
      continue;
    auto [entry, isNew] = isDone.try_emplace(source, false);
    if (isNew)
      path.emplace_back(source, 0);
    else if (!entry->second && isa<OpResult>(operand))
      return Flaw{Flaw::Inputs, source,
                  "has an operand that depends on its own result, and so does "
                  "not dominate this use"};
  }
}
