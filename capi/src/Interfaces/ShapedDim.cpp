// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "mlir-graft/Interfaces/ShapedDim.h"
#include "Interfaces/Selection.h"
#include "Registration/Interface.h"
#include "Support/Lists.h"
#include "mlir/Interfaces/ShapedOpInterfaces.h"

using namespace graft;

namespace {
constexpr Interface shapedDim = {"ShapedDimOpInterface",
                                 ShapedDimOpInterface::getInterfaceID};

struct DimModel : ShapedDimOpInterface::FallbackModel<DimModel> {
  LogicalResult locate(Operation *op, Value &shaped,
                       OpFoldResult &dimension) const;

  // MLIR takes no refusal. Of a dimension that is the op's own result, it knows
  // nothing.

  Value getShapedValue(Operation *op) const {
    Value shaped;
    if (OpFoldResult unused; succeeded(locate(op, shaped, unused)))
      return shaped;
    return op->getNumOperands() == 0 ? Value() : op->getOperand(0);
  }

  OpFoldResult getDimension(Operation *op) const {
    OpFoldResult dimension;
    if (Value unused; succeeded(locate(op, unused, dimension)))
      return dimension;
    return op->getNumResults() == 0 ? Value() : op->getResult(0);
  }

  const GraftShapedDimModel *model = nullptr;
};

struct DimAspect : ModelAspect<DimAspect, GraftShapedDimModel, shapedDim> {
  void install(Installer &installer) const override;
};
} // namespace

LogicalResult DimModel::locate(Operation *op, Value &shaped,
                               OpFoldResult &dimension) const {
  intptr_t position = 0;
  IndexList given;
  if ((model->locateDimension &&
       failed(GRAFT_CALL(op, model, locateDimension, wrap(op), &position,
                         wrap(&given)))) ||
      failed(checkPositions(op, "locateDimension", model->locateDimension,
                            {position, given.size() == 0 ? 1 : position})))
    return failure();
  shaped = op->getOperand(position);
  if (given.size() == 0) {
    dimension = op->getOperand(1);
    return success();
  }
  SmallVector<OpFoldResult, 1> converted;
  if (failed(check(
          op, "locateDimension",
          given.size() == 1
              ? given.convert(0, IndexType::get(op->getContext()), converted)
              : wrongAnswer("it gave {0} dimensions", given.size()))))
    return failure();
  dimension = converted.front();
  return success();
}

void DimAspect::install(Installer &installer) const {
  auto &attached = installer.attach<DimModel>();
  attached.model = model.get();
  installer.checks.beforeRegions.emplace_back(
      [&attached](Operation *op) -> LogicalResult {
        Value shaped;
        OpFoldResult dimension;
        if (failed(detail::verifyShapedDimOpInterface(op)) ||
            failed(attached.locate(op, shaped, dimension)))
          return failure();
        auto value = dyn_cast<Value>(dimension);
        if (isa<ShapedType>(shaped.getType()) &&
            (!value || value.getType().isIndex()))
          return success();
        return op->emitOpError(
            "requires a shaped operand, and a dimension of type 'index'");
      });
}

GraftInterface graftInterfaceGetShapedDim() { return shapedDim.toHandle(); }

void graftOpDefinitionAddShapedDim(GraftOpDefinition op,
                                   const GraftShapedDimModel *model) {
  DimAspect::add(op, model);
}

GraftError graftOperationGetShapedDim(MlirOperation op, MlirValue *shaped,
                                      GraftIndexList dimension) {
  GRAFT_REQUIRE(op.ptr);
  GRAFT_REQUIRE(shaped);
  GRAFT_REQUIRE(dimension.ptr);
  *shaped = {nullptr};
  graftIndexListClear(dimension);
  return query<ShapedDimOpInterface>(op, shapedDim, [&](auto iface) {
    *shaped = wrap(iface.getShapedValue());
    *unwrap(dimension) =
        IndexList(ArrayRef<OpFoldResult>(iface.getDimension()));
  });
}
