// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "mlir-graft/Interfaces/SelectLike.h"
#include "Interfaces/Selection.h"
#include "Registration/Interface.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"

using namespace graft;

namespace {
constexpr Interface selectLike = {"SelectLikeOpInterface",
                                  SelectLikeOpInterface::getInterfaceID};

struct SelectModel : SelectLikeOpInterface::FallbackModel<SelectModel> {
  using Positions = std::array<intptr_t, 3>;

  LogicalResult locate(Operation *op, Positions &positions) const {
    auto &[condition, ifTrue, ifFalse] = positions = {0, 1, 2};
    if (model->locateOperands &&
        failed(GRAFT_CALL(op, model, locateOperands, wrap(op), &condition,
                          &ifTrue, &ifFalse)))
      return failure();
    return checkPositions(op, "locateOperands", model->locateOperands,
                          positions);
  }

  /// MLIR takes no refusal. That the result is itself says nothing.
  Value get(Operation *op, size_t which) const {
    if (Positions positions; succeeded(locate(op, positions)))
      return op->getOperand(positions[which]);
    return op->getNumResults() == 0 ? Value() : op->getResult(0);
  }

  Value getCondition(Operation *op) const { return get(op, 0); }
  Value getTrueValue(Operation *op) const { return get(op, 1); }
  Value getFalseValue(Operation *op) const { return get(op, 2); }

  const GraftSelectLikeModel *model = nullptr;
};

struct SelectAspect
    : ModelAspect<SelectAspect, GraftSelectLikeModel, selectLike> {
  void install(Installer &installer) const override {
    auto &attached = installer.attach<SelectModel>();
    attached.model = model.get();
    installer.checks.beforeRegions.emplace_back(
        [&attached](Operation *op) -> LogicalResult {
          if (op->getNumResults() != 1)
            return op->emitOpError("selects, and so requires one result");
          SelectModel::Positions unused;
          return attached.locate(op, unused);
        });
  }
};
} // namespace

GraftInterface graftInterfaceGetSelectLike() { return selectLike.toHandle(); }

void graftOpDefinitionAddSelectLike(GraftOpDefinition op,
                                    const GraftSelectLikeModel *model) {
  SelectAspect::add(op, model);
}

GraftError graftOperationGetSelectOperands(MlirOperation op,
                                           MlirValue *condition,
                                           MlirValue *trueValue,
                                           MlirValue *falseValue) {
  GRAFT_REQUIRE(op.ptr);
  GRAFT_REQUIRE(condition);
  GRAFT_REQUIRE(trueValue);
  GRAFT_REQUIRE(falseValue);
  *condition = *trueValue = *falseValue = {nullptr};
  return query<SelectLikeOpInterface>(op, selectLike, [&](auto iface) {
    *condition = wrap(iface.getCondition());
    *trueValue = wrap(iface.getTrueValue());
    *falseValue = wrap(iface.getFalseValue());
  });
}
