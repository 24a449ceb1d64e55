// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "mlir-graft/Interfaces/Branch.h"
#include "Definition/Interface.h"
#include "Interfaces/Selection.h"
#include "Support/Lists.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"

using namespace graft;

namespace {
constexpr Interface branch = {"BranchOpInterface",
                              BranchOpInterface::getInterfaceID};

struct BranchModel : BranchOpInterface::FallbackModel<BranchModel> {
  FailureOr<SuccessorOperands> ask(Operation *op, unsigned successor) const {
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
    return SuccessorOperands(numProduced, forwarded.toRange());
  }

  /// After a failure, nothing is known of any argument.
  SuccessorOperands getSuccessorOperands(Operation *op,
                                         unsigned successor) const {
    FailureOr<SuccessorOperands> operands = ask(op, successor);
    return succeeded(operands)
               ? *operands
               : SuccessorOperands(
                     op->getSuccessor(successor)->getNumArguments(),
                     Selection::none(op).toRange());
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

  LogicalResult verify(Operation *op) const {
    for (unsigned successor : llvm::seq(op->getNumSuccessors())) {
      FailureOr<SuccessorOperands> operands = ask(op, successor);
      if (failed(operands) || failed(detail::verifyBranchSuccessorOperands(
                                  op, successor, *operands)))
        return failure();
    }
    return success();
  }

  const GraftBranchModel *model = nullptr;
};

struct BranchAspect : ModelAspect<BranchAspect, GraftBranchModel, branch> {
  Error complete(const OpDefinition &op) override {
    return op.isAttachment || !op.successors().empty()
               ? nullptr
               : invalidDefinition("a branch needs a successor");
  }

  void install(Installer &installer) const override {
    auto &attached = installer.attach<BranchModel>();
    attached.model = model.get();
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
