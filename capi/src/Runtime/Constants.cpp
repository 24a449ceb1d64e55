// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Runtime/Trust.h"
#include "Support/Handles.h"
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

bool graftValueMayEqual(MlirValue handle, int64_t number) {
  auto value = dyn_cast_if_present<OpResult>(unwrap(handle));
  // MLIR's matchers look at an op's first result, whichever they are given.
  if (!value || value.getResultNumber() != 0 || !isSound(value.getOwner()))
    return true;
  APInt constant;
  IntegerValueRange range;
  if (matchPattern(value, m_ConstantInt(&constant)))
    range = ConstantIntRanges::constant(constant);
  else if (!detail::infer_int_range_op_binder(&range).match(value.getOwner()))
    return true;
  const ConstantIntRanges &bounds = range.getValue();
  return bounds.smin().getBitWidth() == 0 ||
         (bounds.smin().sle(number) && bounds.smax().sge(number));
}
