// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The interfaces of ops that choose by a condition.

#include "Twin.h"

static GraftError selectOwnership(void *data, MlirOperation op,
                                  MlirValue result,
                                  GraftDeallocator deallocator,
                                  MlirRewriterBase builder,
                                  MlirValue *ownership) {
  MlirValue a = graftDeallocatorGetOwnership(
      deallocator, graftOperationGetOperand(op, STR("a")));
  MlirValue b = graftDeallocatorGetOwnership(
      deallocator, graftOperationGetOperand(op, STR("b")));
  if (mlirValueIsNull(a) || mlirValueIsNull(b))
    return graftSuccess();
  GraftOpState select =
      graftOpStateCreate(STR("arith.select"), mlirOperationGetLocation(op));
  graftOpStateAddOperand(select,
                         graftOperationGetOperand(op, STR("condition")));
  graftOpStateAddOperand(select, a);
  graftOpStateAddOperand(select, b);
  return buildValue(select, builder, ownership);
}

void twinAddChoices(GraftDialect twin) {
  graftOpDefinitionAddWeightedBranch(
      graftDialectGetOp(twin, STR("cf.cond_br")));
  GraftOpDefinition select = graftDialectGetOp(twin, STR("arith.select"));
  graftOpDefinitionAddSelectLike(select, NULL);
  graftOpDefinitionAddVectorUnroll(select, NULL);
  graftOpDefinitionAddBufferDeallocation(
      select, MODEL(GraftBufferDeallocationModel,
                    .materializeOwnership = selectOwnership));
}
