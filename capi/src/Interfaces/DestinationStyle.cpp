// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "mlir-graft/Interfaces/DestinationStyle.h"
#include "Interfaces/Selection.h"
#include "Registration/Interface.h"
#include "mlir/Interfaces/DestinationStyleOpInterface.h"

using namespace graft;

namespace {
constexpr Interface destinationStyle = {
    "DestinationStyleOpInterface", DestinationStyleOpInterface::getInterfaceID};

struct DestinationAspect
    : ModelAspect<DestinationAspect, GraftDestinationStyleModel,
                  destinationStyle> {
  Error complete(const OpDefinition &op) override {
    if (operand && model)
      return invalidDefinition("it has both a destination and a model for {0}",
                               destinationStyle.name);
    if (operand && !op.findPart(GraftPartOperand, *operand))
      return invalidDefinition(
          "its destination '{0}' is no operand that it declares{1}", *operand,
          op.suggest(GraftPartOperand, *operand));
    return nullptr;
  }

  void install(Installer &installer) const override;

  /// Set if there is no model.
  std::optional<std::string> operand;
};

struct DestinationModel
    : DestinationStyleOpInterface::FallbackModel<DestinationModel> {
  MutableOperandRange getDpsInitsMutable(Operation *op) const {
    Selection inits = Selection::none(op);
    const auto &model = aspect->model;
    if (aspect->operand)
      graftSelectionSetPart(wrap(&inits), wrap(StringRef(*aspect->operand)));
    if (succeeded(inits.conclude(
            "getInits",
            model ? model->getInits(model->userData, wrap(op), wrap(&inits))
                  : graftSuccess())))
      return inits.toRange();
    // MLIR indexes the inits by result, so there must still be as many.
    size_t count = std::min(op->getNumOperands(), op->getNumResults());
    return Selection{op, {op->getNumOperands() - count, count}}.toRange();
  }

  const DestinationAspect *aspect = nullptr;
};
} // namespace

void DestinationAspect::install(Installer &installer) const {
  installer.attach<DestinationModel>().aspect = this;
  installer.checks.afterRegions.emplace_back(
      withoutFailures(detail::verifyDestinationStyleOpInterface));
}

GraftInterface graftInterfaceGetDestinationStyle() {
  return destinationStyle.toHandle();
}

void graftOpDefinitionAddDestinationStyle(
    GraftOpDefinition op, const GraftDestinationStyleModel *model) {
  DestinationAspect::add(op, model, [](const auto &given) {
    return requireCallback(given.getInits, "'getInits'");
  });
}

void graftOpDefinitionSetDestination(GraftOpDefinition op,
                                     MlirStringRef operand) {
  declareModel(op, [&](OpDefinition &definition) -> Error {
    if (std::exchange(definition.aspects.getOrAdd<DestinationAspect>().operand,
                      toStringRef(operand).str()))
      return makeError(GraftErrorAlreadyExists,
                       "it has been given a destination already");
    return nullptr;
  });
}

GraftError graftOperationGetDestinations(MlirOperation op, intptr_t *start,
                                         intptr_t *count) {
  GRAFT_REQUIRE(op.ptr);
  GRAFT_REQUIRE(start);
  GRAFT_REQUIRE(count);
  *start = *count = 0;
  return query<DestinationStyleOpInterface>(
      op, destinationStyle, [&](auto iface) {
        OperandRange inits = iface.getDpsInits();
        *start = inits.empty() ? iface->getNumOperands()
                               : inits.getBeginOperandIndex();
        *count = static_cast<intptr_t>(inits.size());
      });
}
