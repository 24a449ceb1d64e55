// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Definition/DefinedDialect.h"
#include "Support/Failure.h"
#include "Support/Lists.h"
#include "Support/Poison.h"
#include "Support/TentativeBuilder.h"
#include "mlir-graft/Fold.h"
#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace graft;

/// Null if the model declines.
static FailureOr<Operation *> askModel(const GraftMaterializerModel *model,
                                       const CallbackSite &site,
                                       OpBuilder &builder, Attribute value,
                                       Type type) {
  // Callers with no insertion point place the op themselves, but a callback's
  // ops are verified, and taken back, in a block.
  Block detached;
  OpBuilder inner =
      builder.getInsertionBlock() ? builder : OpBuilder::atBlockEnd(&detached);
  TentativeBuilder tentative(inner);
  MlirValue result = {nullptr};
  if (failed(GRAFT_CALL(site, model, materialize, tentative.handle(),
                        wrap(site.getLoc()), wrap(value), wrap(type), &result)))
    return failure();
  if (!result.ptr)
    return static_cast<Operation *>(nullptr);
  Operation *op = unwrap(result).getDefiningOp();
  Error error = checkValues(unwrap(result), type, type.getContext());
  if (!error && (tentative.getBuilt() != ArrayRef(op) ||
                 !op->hasTrait<OpTrait::ConstantLike>()))
    error = wrongAnswer("it must build one ConstantLike op, and nothing else");
  if (failed(check(site, "materialize", std::move(error))))
    return failure();
  tentative.commit();
  if (!builder.getInsertionBlock())
    op->remove();
  return op;
}

namespace {
struct MaterializerAspect : Clonable<MaterializerAspect, DialectAspect> {
  void install(DefinedDialect &dialect) const override {
    dialect.hooks.materialize =
        [this, &dialect](OpBuilder &builder, Attribute value, Type type,
                         Location location) -> Operation * {
      if (model->materialize) {
        FailureOr<Operation *> op =
            askModel(model.get(), {location, dialect.getNamespace(), "dialect"},
                     builder, value, type);
        if (failed(op) || *op)
          return op.value_or(nullptr);
      }
      if (value == getPoisonAttribute(builder.getContext()))
        return buildPoison(builder, location, type).getDefiningOp();
      return arith::ConstantOp::materialize(builder, value, type, location);
    };
  }

  Error bind(DefinedDialect &dialect) const override {
    dialect.getContext()->loadDialect<arith::ArithDialect>();
    loadPoison(dialect.getContext());
    return nullptr;
  }

  Model<GraftMaterializerModel> model;
};
} // namespace

void graftDialectSetMaterializer(GraftDialect dialect,
                                 const GraftMaterializerModel *model) {
  Model<GraftMaterializerModel> adopted;
  Error refusal = adoptModel(model, adopted);
  declare(dialect, [&](DialectDefinition &definition) -> Error {
    if (refusal)
      return std::move(refusal);
    if (model && !adopted->materialize)
      return invalidDefinition("the materializer has no callback");
    if (std::exchange(definition.aspects.getOrAdd<MaterializerAspect>().model,
                      adopted))
      return makeError(GraftErrorAlreadyExists,
                       "it has been given a materializer already");
    return nullptr;
  });
}
