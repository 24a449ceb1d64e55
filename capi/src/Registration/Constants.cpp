// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Registration/DefinedOp.h"
#include "Runtime/Trust.h"
#include "mlir-graft/Operation.h"

#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"

using namespace graft;

bool graftAttributeGetInt(MlirAttribute attribute, int64_t *number) {
  if (!attribute.ptr || !number)
    return false;
  auto integer = dyn_cast<IntegerAttr>(unwrap(attribute));
  if (!integer)
    if (auto splat = dyn_cast<SplatElementsAttr>(unwrap(attribute)))
      integer = dyn_cast<IntegerAttr>(splat.getSplatValue<Attribute>());
  if (!integer)
    return false;
  APInt value = integer.getValue();
  bool isUnsigned =
      value.getBitWidth() == 0 ||
      (value.isNegative() && integer.getType().isUnsignedInteger());
  if (LLVM_LIKELY(!isUnsigned && value.isSingleWord())) {
    *number = value.getSExtValue();
    return true;
  }
  std::optional<int64_t> fitted = llvm::APSInt(value, isUnsigned).tryExtValue();
  if (fitted)
    *number = *fitted;
  return fitted.has_value();
}

/// What an op of ours holds as its value, which needs no fold. It may be null.
LLVM_ATTRIBUTE_ALWAYS_INLINE static Attribute
getDeclaredConstant(Operation *op) {
  const DefinedOp *defined = DefinedOp::lookup(op->getName());
  return defined ? defined->getDeclaredConstant(op) : nullptr;
}

MlirAttribute graftValueGetConstant(MlirValue value) {
  auto result = dyn_cast_if_present<OpResult>(unwrap(value));
  Operation *op = result ? result.getOwner() : nullptr;
  if (!op || !op->hasTrait<OpTrait::ConstantLike>() || !isSound(op))
    return {nullptr};
  Attribute constant = getDeclaredConstant(op);
  if (!constant)
    matchPattern(op, m_Constant(&constant));
  return wrap(constant);
}

static bool mayEqual(const APInt &constant, int64_t number) {
  return constant.getBitWidth() == 0 ||
         (constant.isSingleWord() ? std::optional(constant.getSExtValue())
                                  : constant.trySExtValue()) == number;
}

/// It is not inlined, so that a declared constant pays nothing for the
/// matchers.
LLVM_ATTRIBUTE_NOINLINE static bool mayInferToEqual(OpResult value,
                                                    int64_t number) {
  APInt constant;
  if (matchPattern(value, m_ConstantInt(&constant)))
    return mayEqual(constant, number);
  IntegerValueRange range;
  if (!detail::infer_int_range_op_binder(&range).match(value.getOwner()))
    return true;
  const ConstantIntRanges &bounds = range.getValue();
  return bounds.smin().getBitWidth() == 0 ||
         (bounds.smin().sle(number) && bounds.smax().sge(number));
}

bool graftValueMayEqual(MlirValue handle, int64_t number) {
  auto value = dyn_cast_if_present<OpResult>(unwrap(handle));
  // MLIR's matchers look at an op's first result, whichever they are given.
  if (!value || value.getResultNumber() != 0)
    return true;
  Operation *op = value.getOwner();
  if (!isSound(op))
    return true;
  auto declared = dyn_cast_if_present<IntegerAttr>(getDeclaredConstant(op));
  if (!declared || !isa<IntegerType, IndexType>(value.getType()))
    return mayInferToEqual(value, number);
  return mayEqual(declared.getValue(), number);
}
