// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "mlir-graft/Interfaces/ViewLike.h"
#include "Registration/Interface.h"
#include "Registration/OpView.h"
#include "mlir/Interfaces/ViewLikeInterface.h"

using namespace graft;

namespace {
constexpr Interface viewLike = {"ViewLikeOpInterface",
                                ViewLikeOpInterface::getInterfaceID};

struct ViewAspect : ModelAspect<ViewAspect, GraftViewLikeModel, viewLike> {
  Error complete(const OpDefinition &op) override;
  Error checkAttachable(RegisteredOperationName op) const override;
  void install(Installer &installer) const override;
  FailureOr<Value> findSource(Operation *op) const;

  /// Set if there is no model, and resolved to `index`.
  std::optional<std::string> operand;
  unsigned index = 0;
};

struct ViewModel
    : ViewLikeOpInterface::ExternalModel<ViewModel, ViewLikeOpInterface> {
  /// MLIR follows the answer unchecked, so even a failure must give an operand.
  Value getViewSource(Operation *op) const {
    return aspect->findSource(op).value_or(
        op->getNumOperands() == 0 ? Value() : op->getOperand(0));
  }

  Value getViewDest(Operation *op) const { return op->getResult(0); }

  const ViewAspect *aspect = nullptr;
};
} // namespace

Error ViewAspect::complete(const OpDefinition &op) {
  if (operand && model)
    return invalidDefinition("it has both a view source and a model for {0}",
                             viewLike.name);
  if (!op.isAttachment &&
      (op.results().empty() || !op.results().front().isSingle()))
    return invalidDefinition("a view needs a first result that it always has");
  if (!operand)
    return nullptr;
  std::optional<unsigned> found = op.findPart(GraftPartOperand, *operand);
  if (!found || !op.operands()[*found].isSingle())
    return invalidDefinition(
        "its view source '{0}' is no operand that it always has{1}", *operand,
        found ? "" : op.suggest(GraftPartOperand, *operand));
  index = *found;
  return nullptr;
}

Error ViewAspect::checkAttachable(RegisteredOperationName op) const {
  if (op.hasTrait<OpTrait::ZeroOperands>() ||
      op.hasTrait<OpTrait::ZeroResults>())
    return invalidDefinition("a view needs an operand and a result");
  return nullptr;
}

FailureOr<Value> ViewAspect::findSource(Operation *op) const {
  intptr_t position = 0;
  if (!model) {
    std::optional<Span> span = locatePart(*DefinedOp::lookup(op->getName()), op,
                                          GraftPartOperand, index);
    position = span ? static_cast<intptr_t>(span->start) : -1;
  } else if (failed(GRAFT_CALL(op, model, getSource, wrap(op), &position))) {
    return failure();
  }
  if (isIndexInto(position, op->getNumOperands()))
    return op->getOperand(position);
  return reportFailure(op, "getSource",
                       wrongAnswer("the op has no operand #{0}", position));
}

void ViewAspect::install(Installer &installer) const {
  installer.attach<ViewModel>().aspect = this;
  installer.checks.beforeRegions.emplace_back(
      [this](Operation *op) -> LogicalResult {
        if (op->getNumResults() == 0)
          return op->emitOpError("is a view, and so requires a result");
        return findSource(op);
      });
}

GraftInterface graftInterfaceGetViewLike() { return viewLike.toHandle(); }

void graftOpDefinitionAddViewLike(GraftOpDefinition op,
                                  const GraftViewLikeModel *model) {
  ViewAspect::add(op, model, [](const auto &given) {
    return requireCallback(given.getSource, "'getSource'");
  });
}

void graftOpDefinitionSetViewSource(GraftOpDefinition op,
                                    MlirStringRef operand) {
  declareModel(op, [&](OpDefinition &definition) -> Error {
    if (std::exchange(definition.aspects.getOrAdd<ViewAspect>().operand,
                      toStringRef(operand).str()))
      return makeError(GraftErrorAlreadyExists,
                       "it has been given a view source already");
    return nullptr;
  });
}

GraftError graftOperationGetViewSource(MlirOperation op, MlirValue *source) {
  GRAFT_REQUIRE(op.ptr);
  GRAFT_REQUIRE(source);
  *source = {nullptr};
  return query<ViewLikeOpInterface>(
      op, viewLike, [&](auto iface) { *source = wrap(iface.getViewSource()); });
}
