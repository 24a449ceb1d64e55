// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "mlir-graft/Interfaces/Branch.h"
#include "Compat/StockFaults.h"
#include "Interfaces/Edges.h"
#include "Interfaces/Selection.h"
#include "Registration/Interface.h"
#include "Support/Lists.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"

using namespace graft;

namespace {
constexpr Interface branch = {"BranchOpInterface",
                              BranchOpInterface::getInterfaceID,
                              isWithheld<BranchOpInterface>};

/// What a branch passes to one successor.
struct Passed {
  /// Makes the first `count` forwarded operands count as produced.
  void hide(size_t count) {
    numProduced += count;
    forwarded.span = {forwarded.span.start + count,
                      forwarded.span.count - count};
  }

  SuccessorOperands get() const { return {numProduced, forwarded.toRange()}; }

  unsigned numProduced;
  Selection forwarded;
};
} // namespace

/// Narrows `passed` to the end of a variadic operand, where a pass can add and
/// remove values. Fails if it ends in none.
static LogicalResult fitToPart(const DefinedOp &defined, unsigned successor,
                               Passed &passed) {
  Selection &selection = passed.forwarded;
  Operation *op = selection.op;
  ArrayRef<Part> parts = defined.definition.operands();
  std::optional<std::pair<unsigned, Span>> found;
  // Empty parts lie at one place. The last ones go with the last successors.
  size_t numLater = 0;
  for (unsigned index : llvm::reverse(llvm::seq<unsigned>(parts.size()))) {
    if (!parts[index].isResizable())
      continue;
    bool isLikeliest = successor + ++numLater == op->getNumSuccessors();
    Span place =
        locatePart(defined, op, GraftPartOperand, index).value_or(Span());
    if (place.end() == selection.span.end() &&
        selection.segment.value_or(index) == index && (!found || isLikeliest))
      found = {index, place};
  }
  if (!found)
    return failure();
  selection.segment = found->first;
  passed.hide(selection.span.count -
              std::min(selection.span.count, found->second.count));
  return success();
}

namespace {
struct BranchModel : BranchOpInterface::FallbackModel<BranchModel> {
  FailureOr<Passed> ask(Operation *op, unsigned successor) const {
    Selection forwarded =
        op->getNumSuccessors() == 1 ? Selection::all(op) : Selection::none(op);
    intptr_t numProduced = 0;
    if (model->getSuccessorOperands &&
        failed(forwarded.conclude(
            "getSuccessorOperands",
            model->getSuccessorOperands(model->userData, wrap(op), successor,
                                        wrap(&forwarded), &numProduced))))
      return failure();
    if (!isIndexInto(numProduced, std::numeric_limits<int32_t>::max()))
      return reportFailure(op, "getSuccessorOperands",
                           wrongAnswer("it produces {0} values", numProduced));
    return Passed{static_cast<unsigned>(numProduced), std::move(forwarded)};
  }

  /// After a failure, nothing is known of any argument.
  SuccessorOperands getSuccessorOperands(Operation *op,
                                         unsigned successor) const {
    Block *block = op->getSuccessor(successor);
    FailureOr<Passed> passed = ask(op, successor);
    if (failed(passed))
      return Passed{block->getNumArguments(), Selection::none(op)}.get();
    if (DeclaredAnswers::areWanted())
      return passed->get();
    if (resizable)
      (void)fitToPart(*resizable, successor, *passed);
    if (model->areTypesCompatible)
      hideUnequalNumbers(*passed, block);
    return passed->get();
  }

  /// A constant or a range would cross to a number of another width.
  static void hideUnequalNumbers(Passed &passed, Block *block) {
    if (passed.numProduced > block->getNumArguments())
      return;
    size_t count = 0;
    for (auto [index, operand, argument] :
         llvm::zip(llvm::seq(passed.forwarded.span.count),
                   passed.forwarded.span.of(passed.forwarded.op->getOperands()),
                   block->getArguments().drop_front(passed.numProduced)))
      if (differInElements(operand.getType(), argument.getType()))
        count = index + 1;
    passed.hide(count);
  }

  std::optional<BlockArgument>
  getSuccessorBlockArgument(Operation *op, unsigned operand) const {
    for (auto [index, successor] : llvm::enumerate(op->getSuccessors()))
      if (auto argument = detail::getBranchSuccessorArgument(
              getSuccessorOperands(op, index), operand, successor))
        return argument;
    return std::nullopt;
  }

  Block *getSuccessorForOperands(Operation *op,
                                 ArrayRef<Attribute> operands) const {
    intptr_t taken = op->getNumSuccessors() == 1 ? 0 : -1;
    AttributeList constants(operands);
    if (model->getTakenSuccessor &&
        failed(GRAFT_CALL(op, model, getTakenSuccessor, wrap(op),
                          wrap(&constants), &taken)))
      return nullptr;
    if (isIndexInto(taken, op->getNumSuccessors()))
      return op->getSuccessor(taken);
    if (taken != -1)
      (void)reportFailure(op, "getTakenSuccessor",
                          wrongAnswer("the op has no successor #{0}", taken));
    return nullptr;
  }

  bool areTypesCompatible(Operation *op, Type lhs, Type rhs) const {
    return graft::areTypesCompatible(model, op, lhs, rhs);
  }

  /// In the words of MLIR's verifier, which cannot see a withheld model.
  LogicalResult verifyTypes(Operation *op, unsigned successor,
                            const SuccessorOperands &operands) const {
    Block *block = op->getSuccessor(successor);
    if (operands.size() != block->getNumArguments())
      return op->emitError("branch has ")
             << operands.size() << " operands for successor #" << successor
             << ", but target block has " << block->getNumArguments();
    for (unsigned index :
         llvm::seq(operands.getProducedOperandCount(), operands.size()))
      if (!areTypesCompatible(op, operands[index].getType(),
                              block->getArgument(index).getType()))
        return op->emitError("type mismatch for bb argument #")
               << index << " of successor #" << successor;
    return success();
  }

  LogicalResult verify(Operation *op) const {
    llvm::SmallDenseSet<unsigned, 2> parts;
    for (unsigned successor : llvm::seq(op->getNumSuccessors())) {
      FailureOr<Passed> passed = ask(op, successor);
      if (failed(passed) || failed(verifyTypes(op, successor, passed->get())))
        return failure();
      if (resizable && (failed(fitToPart(*resizable, successor, *passed)) ||
                        !parts.insert(*passed->forwarded.segment).second))
        return op->emitOpError("must select, for successor #")
               << successor
               << ", the end of a variadic operand of that successor's own, "
                  "since passes add values there";
      if (overlooksProducedOperands && isShown && passed->numProduced != 0)
        return op->emitOpError("must forward a variadic operand to all the "
                               "arguments of successor #")
               << successor
               << ", or have no Branch model, since the passes of MLIR 21 "
                  "misread any other";
    }
    return success();
  }

  const GraftBranchModel *model = nullptr;
  /// Set for an op that we defined, unless the model is withheld.
  const DefinedOp *resizable = nullptr;
  bool isShown = false;
};

struct BranchAspect : ModelAspect<BranchAspect, GraftBranchModel, branch> {
  Error complete(const OpDefinition &op) override {
    return op.isAttachment || !op.successors().empty()
               ? nullptr
               : invalidDefinition("a branch needs a successor");
  }

  /// Whether each successor can have a variadic operand to itself.
  bool hasRoom(const Installer &installer) const {
    OperationName name = installer.name;
    bool hasOne = name.hasTrait<OpTrait::OneSuccessor>();
    if (!hasOne && !model->getSuccessorOperands)
      return false;
    if (!installer.defined)
      return name.hasTrait<OpTrait::AttrSizedOperandSegments>() ||
             (hasOne && name.hasTrait<OpTrait::VariadicOperands>());

    const OpDefinition &op = installer.defined->definition;
    auto isVariadic = std::mem_fn(&Part::isResizable);
    // The arguments of a call take one.
    size_t numNeeded = op.successors().size() + op.isCall;
    return !op.hasTrait(GraftTraitSameVariadicOperandSize) &&
           llvm::none_of(op.successors(), isVariadic) &&
           static_cast<size_t>(llvm::count_if(op.operands(), isVariadic)) >=
               numNeeded &&
           (model->getSuccessorOperands || isVariadic(op.operands().back()));
  }

  /// Whether we would tell MLIR of produced operands that the model does not.
  bool mayHideOperands(const Installer &installer) const {
    return model->areTypesCompatible ||
           (installer.defined && !model->getSuccessorOperands &&
            installer.defined->definition.operands().size() > 1);
  }

  /// Passes add and remove the operands of any branch that they can see, and
  /// `sccp` alone is known not to.
  void install(Installer &installer) const override {
    bool isShown = hasRoom(installer) &&
                   !(overlooksProducedOperands && mayHideOperands(installer));
    auto &attached = isShown ? installer.attach<BranchModel>()
                             : installer.withhold<BranchModel>("sccp");
    attached.model = model.get();
    attached.isShown = isShown;
    attached.resizable = isShown ? installer.defined : nullptr;
    installer.checks.beforeRegions.emplace_back(
        [&attached](Operation *op) { return attached.verify(op); });
  }
};
} // namespace

GraftInterface graftInterfaceGetBranch() { return branch.toHandle(); }

void graftOpDefinitionAddBranch(GraftOpDefinition op,
                                const GraftBranchModel *model) {
  BranchAspect::add(op, model);
}

GraftError graftOperationGetSuccessorOperands(MlirOperation op,
                                              intptr_t successor,
                                              GraftValueList values) {
  GRAFT_REQUIRE(op.ptr);
  GRAFT_REQUIRE(values.ptr);
  unwrap(values)->clear();
  DeclaredAnswers declared;
  return query<BranchOpInterface>(op, branch, [&](auto iface) -> Error {
    if (!isIndexInto(successor, iface->getNumSuccessors()))
      return invalidArgument("invalid successor index {0}: the op has {1}",
                             successor, iface->getNumSuccessors());
    SuccessorOperands operands = iface.getSuccessorOperands(successor);
    for (unsigned index : llvm::seq(operands.size()))
      unwrap(values)->push_back(operands[index]);
    return nullptr;
  });
}
