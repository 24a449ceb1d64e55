// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Runtime/Poison.h"
#include "mlir/Dialect/UB/IR/UBOps.h"

using namespace graft;

void graft::loadPoison(MLIRContext *context) {
  context->loadDialect<ub::UBDialect>();
}

Value graft::buildPoison(OpBuilder &builder, Location location, Type type) {
  return ub::PoisonOp::create(builder, location, type);
}

Attribute graft::getPoisonAttribute(MLIRContext *context) {
  return ub::PoisonAttr::get(context);
}
