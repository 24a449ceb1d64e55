// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Registration/DefinedDialect.h"
#include "Runtime/Verdict.h"

using namespace graft;

LogicalResult
DefinedDialect::verifyOperationAttribute(Operation *op,
                                         NamedAttribute attribute) {
  bool isSound = false;
  for (const auto &model : definition->attributeVerifiers) {
    if (!model->verifyOnOp)
      continue;
    // MLIR asks before the op's own verifier, on which a callback's queries
    // rely.
    if (!std::exchange(isSound, true) &&
        failed(op->getName().verifyInvariants(op)))
      return failure();
    if (failed(GRAFT_JUDGE(op, model, verifyOnOp, wrap(op),
                           wrap(attribute.getName()),
                           wrap(attribute.getValue()))))
      return failure();
  }
  return success();
}

LogicalResult DefinedDialect::verifyRegionArgAttribute(
    Operation *op, unsigned, unsigned argument, NamedAttribute attribute) {
  for (const auto &model : definition->attributeVerifiers)
    if (model->verifyOnArgument &&
        failed(GRAFT_JUDGE(op, model, verifyOnArgument, wrap(op), argument,
                           wrap(attribute.getName()),
                           wrap(attribute.getValue()))))
      return failure();
  return success();
}

LogicalResult DefinedDialect::verifyRegionResultAttribute(
    Operation *op, unsigned, unsigned result, NamedAttribute attribute) {
  for (const auto &model : definition->attributeVerifiers)
    if (model->verifyOnResult &&
        failed(GRAFT_JUDGE(op, model, verifyOnResult, wrap(op), result,
                           wrap(attribute.getName()),
                           wrap(attribute.getValue()))))
      return failure();
  return success();
}

void graftDialectAddAttributeVerifier(
    GraftDialect dialect, const GraftAttributeVerifierModel *model) {
  Model<GraftAttributeVerifierModel> adopted;
  Error refusal = adoptModel(model, adopted);
  declare(dialect, [&](DialectDefinition &self) -> Error {
    if (refusal)
      return std::move(refusal);
    if (!adopted->verifyOnOp && !adopted->verifyOnArgument &&
        !adopted->verifyOnResult)
      return invalidDefinition("the attribute verifier has no callback");
    self.attributeVerifiers.push_back(adopted);
    return nullptr;
  });
}
