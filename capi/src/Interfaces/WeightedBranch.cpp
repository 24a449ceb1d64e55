// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "mlir-graft/Interfaces/WeightedBranch.h"
#include "Registration/Interface.h"
#include "Support/Lists.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"

using namespace graft;

constexpr StringLiteral weightsName = "branch_weights";

namespace {
constexpr Interface weightedBranch = {
    "WeightedBranchOpInterface", WeightedBranchOpInterface::getInterfaceID};

struct WeightsModel : WeightedBranchOpInterface::FallbackModel<WeightsModel> {
  ArrayRef<int32_t> getWeights(Operation *op) const {
    auto weights = op->getAttrOfType<DenseI32ArrayAttr>(weightsName);
    return weights ? weights.asArrayRef() : ArrayRef<int32_t>();
  }

  void setWeights(Operation *op, ArrayRef<int32_t> weights) const {
    op->setAttr(weightsName, DenseI32ArrayAttr::get(op->getContext(), weights));
  }
};

struct WeightsAspect : MarkerAspect<WeightsAspect, weightedBranch> {
  Error imply(OpDefinition &op) override {
    op.implyAttribute(weightsName,
                      getAttributeConstraint(GraftAttributeDenseI32Array),
                      /*isOptional=*/true);
    return op.isAttachment || !op.successors().empty()
               ? nullptr
               : invalidDefinition("a weighted branch needs successors");
  }

  void install(Installer &installer) const override {
    installer.attach<WeightsModel>();
    installer.checks.beforeRegions.emplace_back(detail::verifyBranchWeights);
  }
};
} // namespace

GraftInterface graftInterfaceGetWeightedBranch() {
  return weightedBranch.toHandle();
}

void graftOpDefinitionAddWeightedBranch(GraftOpDefinition op) {
  WeightsAspect::add(op);
}

GraftError graftOperationGetBranchWeights(MlirOperation op,
                                          GraftIndexList weights) {
  GRAFT_REQUIRE(op.ptr);
  GRAFT_REQUIRE(weights.ptr);
  graftIndexListClear(weights);
  return query<WeightedBranchOpInterface>(op, weightedBranch, [&](auto iface) {
    for (int32_t weight : iface.getWeights())
      graftIndexListAppendConstant(weights, static_cast<uint32_t>(weight));
  });
}
