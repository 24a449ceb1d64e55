// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Rewriting/Materializer.h"
#include "Registration/DefinedDialect.h"
#include "Runtime/Failure.h"
#include "Runtime/Poison.h"
#include "Runtime/TentativeBuilder.h"
#include "Support/LastAnswer.h"
#include "Support/Lists.h"
#include "mlir-graft/Fold.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "llvm/Support/JSON.h"

using namespace graft;

using Constants = SmallVector<std::pair<Attribute, Type>, 0>;

/// What `promiseConstants` has promised that a dialect will build.
static thread_local LastAnswer<const Dialect *, Constants> promised;

static bool isPromised(const Dialect &dialect, Attribute value, Type type) {
  const Constants *constants = promised.recall(&dialect);
  return constants && llvm::is_contained(*constants, std::pair(value, type));
}

bool graft::promiseConstants(Operation *op, ArrayRef<OpFoldResult> results) {
  Constants tried;
  bool followsValue = false;
  for (auto [result, type] : llvm::zip(results, op->getResultTypes())) {
    auto constant = dyn_cast<Attribute>(result);
    followsValue |= !constant;
    if (!constant || !followsValue)
      continue;
    promised.forget();
    OpBuilder detached(op->getContext());
    Operation *built = op->getDialect()->materializeConstant(
        detached, constant, type, op->getLoc());
    if (!built)
      return false;
    built->erase();
    tried.emplace_back(constant, type);
  }
  if (!tried.empty())
    promised.remember(op->getDialect(), std::move(tried));
  return true;
}

/// Null if the model declines.
static FailureOr<Operation *> askModel(const GraftMaterializerModel *model,
                                       StringRef dialect, OpBuilder &builder,
                                       Attribute value, Type type,
                                       Location location) {
  // Constants that several ops share have no location.
  Block *block = builder.getInsertionBlock();
  Operation *parent = block ? block->getParentOp() : nullptr;
  CallbackSite site(parent && isa<UnknownLoc>(location) ? parent->getLoc()
                                                        : location,
                    dialect, "dialect");
  // Callers with no insertion point place the op themselves, but a callback's
  // ops are verified, and taken back, in a block.
  Block detached;
  OpBuilder inner =
      builder.getInsertionBlock() ? builder : OpBuilder(builder.getContext());
  if (!inner.getInsertionBlock())
    inner.setInsertionPointToEnd(&detached);
  TentativeBuilder tentative(inner);
  MlirValue result = {nullptr};
  if (failed(GRAFT_CALL(site, model, materialize, tentative.handle(),
                        wrap(location), wrap(value), wrap(type), &result)))
    return failure();
  if (!result.ptr)
    return static_cast<Operation *>(nullptr);
  Operation *op = unwrap(result).getDefiningOp();
  Error error = checkValues(unwrap(result), type, type.getContext());
  if (!error && (ArrayRef<Operation *>(tentative.getBuilt()) != ArrayRef(op) ||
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
  void describe(llvm::json::Object &dialect) const override {
    dialect["hasMaterializer"] = true;
  }

  void install(DefinedDialect &dialect) const override {
    dialect.hooks.materialize =
        [this, &dialect](OpBuilder &builder, Attribute value, Type type,
                         Location location) -> Operation * {
      if (model->materialize) {
        FailureOr<Operation *> op =
            askModel(model.get(), dialect.getNamespace(), builder, value, type,
                     location);
        if (failed(op) && isPromised(dialect, value, type))
          return buildPoison(builder, location, type).getDefiningOp();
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
