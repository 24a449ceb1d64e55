// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Prints the nanoseconds that it takes to define a dialect of 1,000 ops, and to
// load it into a context.

#include "mlir-graft/Graft.h"

#include <stdio.h>
#include <time.h>

static long long now(void) {
  struct timespec time;
  timespec_get(&time, TIME_UTC);
  return (time.tv_sec * 1000000000LL) + time.tv_nsec;
}

int main(void) {
  MlirContext context = mlirContextCreateWithThreading(false);
  long long start = now();
  GraftDialect many = graftDialectCreate(GRAFT_STR("many"));
  for (int index = 0; index < 1000; ++index) {
    char name[16];
    snprintf(name, sizeof name, "op%d", index);
    GraftOpDefinition op =
        graftDialectAddOp(many, mlirStringRefCreateFromCString(name));
    graftOpDefinitionAddOperand(op, GRAFT_STR("lhs"),
                                graftTypeConstraintCreate(GraftTypeFloatLike));
    graftOpDefinitionAddOperand(op, GRAFT_STR("rhs"),
                                graftTypeConstraintCreate(GraftTypeFloatLike));
    graftOpDefinitionAddResult(op, GRAFT_STR("result"),
                               graftTypeConstraintCreate(GraftTypeFloatLike));
    graftOpDefinitionAddTrait(op, GraftTraitSameOperandsAndResultType);
    graftOpDefinitionAddPure(op);
    graftOpDefinitionSetFormat(
        op, GRAFT_STR("$lhs `,` $rhs attr-dict `:` type($result)"));
  }
  GraftError error = graftDialectLoad(many, context);
  printf("%lld\n", now() - start);
  int code = graftErrorGetCode(error);
  graftErrorDestroy(error);
  graftDialectDestroy(many);
  mlirContextDestroy(context);
  return code;
}
