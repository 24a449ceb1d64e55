// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "mlir-graft/Interfaces/VectorUnroll.h"
#include "Registration/Interface.h"
#include "Support/Lists.h"
#include "mlir/Interfaces/VectorInterfaces.h"

using namespace graft;

using Shape = SmallVector<int64_t, 4>;

static std::optional<Shape> getResultShape(Operation *op) {
  auto vector = op->getNumResults() == 1
                    ? dyn_cast<VectorType>(op->getResult(0).getType())
                    : nullptr;
  return vector ? std::optional(Shape(vector.getShape())) : std::nullopt;
}

static Error checkShape(Operation *op, const Shape &shape) {
  if (llvm::any_of(shape, [](int64_t size) { return size <= 0; }))
    return wrongAnswer("a size is not positive");
  // Stock patterns cut its operands and its result by this shape.
  if (op->hasTrait<OpTrait::Elementwise>() && !shape.empty() &&
      shape != getResultShape(op))
    return wrongAnswer("an Elementwise op has the shape of its only result");
  return nullptr;
}

namespace {
constexpr Interface vectorUnroll = {"VectorUnrollOpInterface",
                                    VectorUnrollOpInterface::getInterfaceID};

struct UnrollModel : VectorUnrollOpInterface::FallbackModel<UnrollModel> {
  std::optional<Shape> getShapeForUnroll(Operation *op) const {
    if (!model->getShape)
      return getResultShape(op);
    IndexList given;
    Shape shape;
    if (failed(GRAFT_CALL(op, model, getShape, wrap(op), wrap(&given))) ||
        failed(check(op, "getShape", given.getConstants(shape))) ||
        failed(check(op, "getShape", checkShape(op, shape))) || shape.empty())
      return std::nullopt;
    return shape;
  }

  const GraftVectorUnrollModel *model = nullptr;
};

using UnrollAspect =
    PlainAspect<UnrollModel, GraftVectorUnrollModel, vectorUnroll>;
} // namespace

GraftInterface graftInterfaceGetVectorUnroll() {
  return vectorUnroll.toHandle();
}

void graftOpDefinitionAddVectorUnroll(GraftOpDefinition op,
                                      const GraftVectorUnrollModel *model) {
  UnrollAspect::add(op, model);
}

GraftError graftOperationGetUnrollShape(MlirOperation op,
                                        GraftIndexList shape) {
  GRAFT_REQUIRE(op.ptr);
  GRAFT_REQUIRE(shape.ptr);
  graftIndexListClear(shape);
  return query<VectorUnrollOpInterface>(op, vectorUnroll, [&](auto iface) {
    *unwrap(shape) = IndexList(iface.getShapeForUnroll().value_or(Shape()));
  });
}
