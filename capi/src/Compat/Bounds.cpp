// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Compat/Bounds.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"

using namespace graft;

namespace {
/// Never instantiated: it only names a protected member.
struct BoundsAccess : ValueBoundsConstraintSet {
  static auto &getConstraints(ValueBoundsConstraintSet &set) {
    return set.*&BoundsAccess::cstr;
  }
};
} // namespace

bool graft::hasConstantBound(ValueBoundsConstraintSet &set,
                             presburger::BoundType type) {
  return BoundsAccess::getConstraints(set)
      .getConstantBound64(type, 0)
      .has_value();
}

/// Its model takes each operand for a shaped one, until it has found the loop.
static bool passesScalar(linalg::IndexOp index) {
  auto parent = dyn_cast_if_present<linalg::LinalgOp>(index->getParentOp());
  AffineMap map = parent ? parent.getShapesToLoopsMap() : AffineMap();
  auto place = map && index.getDim() < map.getNumResults()
                   ? dyn_cast<AffineDimExpr>(map.getResult(index.getDim()))
                   : nullptr;
  if (!place)
    return true;
  int64_t passed = 0;
  for (Type type : parent->getOperandTypes()) {
    auto shaped = dyn_cast<ShapedType>(type);
    if (!shaped || !shaped.hasRank())
      break;
    passed += shaped.getRank();
  }
  return place.getPosition() >= passed;
}

bool graft::crashesItsModel(Value value) {
  if (auto index = value.getDefiningOp<linalg::IndexOp>())
    return passesScalar(index);
  // These know only of their results.
  Operation *owner = isa<BlockArgument>(value) ? getOwner(value) : nullptr;
  return owner && owner->getName().getDialectNamespace() == "tensor";
}
