// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Compat/LaterInterfaces.h"
#include "Interfaces/Shapes.h"
#include "Registration/Interface.h"
#include "Runtime/TentativeBuilder.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"

using namespace graft;

namespace {
constexpr Interface reifyShapes = {
    "ReifyRankedShapedTypeOpInterface",
    ReifyRankedShapedTypeOpInterface::getInterfaceID};

/// One dimension, one result's shape, or all results' shapes.
struct Question {
  std::optional<intptr_t> result;
  std::optional<intptr_t> dimension;

  bool covers(intptr_t r) const { return result.value_or(r) == r; }
  bool covers(intptr_t r, intptr_t d) const {
    return covers(r) && dimension.value_or(d) == d;
  }

  /// Visits each position that is asked about, until `visit` fails.
  LogicalResult
  forEach(const Shapes &shapes,
          function_ref<LogicalResult(intptr_t, intptr_t)> visit) const {
    for (intptr_t r : llvm::seq<intptr_t>(shapes.sizes.size()))
      for (intptr_t d : llvm::seq<intptr_t>(shapes.sizes[r].size()))
        if (covers(r, d) && failed(visit(r, d)))
          return failure();
    return success();
  }
};

enum class Outcome : uint8_t { Declined, Partial, Whole };

struct ReifyModel
    : ReifyRankedShapedTypeOpInterface::FallbackModel<ReifyModel> {
  LogicalResult reifyResultShapes(Operation *op, OpBuilder &builder,
                                  ReifiedRankedShapedTypeDims &answer) const {
    Shapes shapes;
    if (failed(reifyWhole(op, builder, {}, shapes)))
      return failure();
    llvm::append_range(answer, shapes.sizes);
    return success();
  }

  FailureOr<SmallVector<OpFoldResult>>
  reifyShapeOfResult(Operation *op, OpBuilder &builder, int result) const {
    Shapes shapes;
    if (failed(reifyWhole(op, builder, {result}, shapes)))
      return failure();
    return std::move(shapes.sizes[result]);
  }

  FailureOr<OpFoldResult> reifyDimOfResult(Operation *op, OpBuilder &builder,
                                           int result, int dimension) const {
    Shapes shapes;
    if (failed(reifyWhole(op, builder, {result, dimension}, shapes)))
      return failure();
    return shapes.get(result, dimension);
  }

  /// MLIR gets no partial answer: bufferization crashes on an unknown size.
  LogicalResult reifyWhole(Operation *op, OpBuilder &builder, Question question,
                           Shapes &shapes) const;
  LogicalResult ask(Operation *op, OpBuilder &builder, Question question,
                    Shapes &shapes) const;

  const GraftReifyShapesModel *model = nullptr;
};

using ReifyAspect = PlainAspect<ReifyModel, GraftReifyShapesModel, reifyShapes>;
} // namespace

/// Forgets the sizes that were not asked for, and fills in the static ones.
static Outcome settle(Shapes &shapes, Question question) {
  bool isAnswered = false;
  bool hasUnknown = false;
  for (auto [r, sizes] : llvm::enumerate(shapes.sizes)) {
    for (auto [d, size] : llvm::enumerate(sizes)) {
      if (!question.covers(static_cast<intptr_t>(r), static_cast<intptr_t>(d)))
        size = nullptr;
      else if (size)
        isAnswered = true;
      else
        hasUnknown |= shapes.getType(static_cast<intptr_t>(r)).isDynamicDim(d);
    }
  }
  if (hasUnknown && !isAnswered)
    return Outcome::Declined;
  (void)question.forEach(shapes, [&](intptr_t r, intptr_t d) {
    if (ShapedType type = shapes.getType(r); !type.isDynamicDim(d))
      graftShapesSetConstant(wrap(&shapes), r, d, type.getDimSize(d));
    return success();
  });
  return hasUnknown ? Outcome::Partial : Outcome::Whole;
}

/// Runs one callback, and keeps what it built if it answered any of `question`.
template <typename Call>
static LogicalResult attempt(Operation *op, OpBuilder &builder,
                             Question question, Shapes &shapes,
                             StringRef callback, Call call) {
  TentativeBuilder tentative(builder);
  tentative.pin(op);
  Shapes answer;
  answer.reset(op);
  if (failed(check(op, callback,
                   adopt(call(tentative.handle(), wrap(&answer))))) ||
      failed(check(op, callback, std::move(answer.mistake.error))) ||
      failed(tentative.checkBuilt(op, callback)))
    return failure();
  return question.forEach(answer, [&](intptr_t r, intptr_t d) {
    shapes.sizes[r][d] = answer.get(r, d);
    if (answer.get(r, d))
      tentative.commit();
    return success();
  });
}

LogicalResult ReifyModel::ask(Operation *op, OpBuilder &builder,
                              Question question, Shapes &shapes) const {
  void *data = model->userData;
  bool hasOwnLevel = question.result ? !question.dimension && model->reifyShape
                                     : model->reifyShapes != nullptr;
  if (model->reifyDimension && !hasOwnLevel)
    return question.forEach(shapes, [&](intptr_t r, intptr_t d) {
      if (!shapes.getType(r).isDynamicDim(d))
        return success();
      return attempt(op, builder, {r, d}, shapes, "reifyDimension",
                     [&](auto b, auto sink) {
                       return model->reifyDimension(data, wrap(op), b, r, d,
                                                    sink);
                     });
    });
  if (!model->reifyShape || (!question.result && hasOwnLevel))
    return attempt(op, builder, question, shapes, "reifyShapes",
                   [&](auto b, auto sink) {
                     return model->reifyShapes(data, wrap(op), b, sink);
                   });
  for (intptr_t r : llvm::seq<intptr_t>(shapes.sizes.size()))
    if (question.covers(r) && shapes.getType(r) &&
        failed(attempt(op, builder, {r, question.dimension}, shapes,
                       "reifyShape", [&](auto b, auto sink) {
                         return model->reifyShape(data, wrap(op), b, r, sink);
                       })))
      return failure();
  return success();
}

LogicalResult ReifyModel::reifyWhole(Operation *op, OpBuilder &builder,
                                     Question question, Shapes &shapes) const {
  shapes.reset(op);
  if (question.result &&
      shapes.checkPosition(*question.result, question.dimension))
    return failure();
  TentativeBuilder tentative(builder);
  if (failed(ask(op, tentative, question, shapes)) ||
      settle(shapes, question) != Outcome::Whole)
    return failure();
  tentative.commit();
  return success();
}

/// Stock models take the rank of operands that need not have one.
static bool lacksRank(Operation *op) {
  return llvm::is_contained({"bufferization", "linalg", "tosa"},
                            op->getName().getDialectNamespace()) &&
         llvm::any_of(op->getOperandTypes(),
                      llvm::IsaPred<UnrankedTensorType, UnrankedMemRefType>);
}

/// Asks a C++ op at the question's level, and then dimension by dimension:
/// MLIR's defaults only lead from the narrow levels to the wide ones.
static void askCpp(ReifyRankedShapedTypeOpInterface op, OpBuilder &builder,
                   Question question, Shapes &shapes) {
  if (!question.dimension) {
    TentativeBuilder tentative(builder);
    ReifiedRankedShapedTypeDims all;
    if (question.result) {
      if (auto shape = reifyShapeOfResult(op, tentative,
                                          static_cast<int>(*question.result));
          succeeded(shape))
        all.assign(shapes.sizes.size(), *shape);
    } else if (failed(op.reifyResultShapes(tentative, all))) {
      all.clear();
    }
    // Some ops list only their shaped results.
    for (auto [r, type] : llvm::enumerate(op->getResultTypes()))
      if (!isa<ShapedType>(type) && all.size() < shapes.sizes.size() &&
          r <= all.size() && !all.empty())
        all.insert(all.begin() + r, SmallVector<OpFoldResult>());
    (void)question.forEach(shapes, [&](intptr_t r, intptr_t d) {
      if (isIndexInto(r, all.size()) && isIndexInto(d, all[r].size()) &&
          all[r][d]) {
        shapes.sizes[r][d] = all[r][d];
        tentative.commit();
      }
      return success();
    });
    if (!all.empty())
      return;
  }
  (void)question.forEach(shapes, [&](intptr_t r, intptr_t d) {
    if (!shapes.getType(r).isDynamicDim(d))
      return success();
    TentativeBuilder tentative(builder);
    shapes.sizes[r][d] = reifyDimOfResult(op, tentative, static_cast<int>(r),
                                          static_cast<int>(d))
                             .value_or(OpFoldResult());
    if (shapes.sizes[r][d])
      tentative.commit();
    return success();
  });
}

static GraftError reify(MlirOperation handle, MlirRewriterBase given,
                        Question question, Shapes &shapes) {
  Operation *op = unwrap(handle);
  shapes.reset(op);
  return query<ReifyRankedShapedTypeOpInterface>(
      handle, reifyShapes, Reliance::Sources, [&](auto iface) -> Error {
        if (question.result)
          if (Error error =
                  shapes.checkPosition(*question.result, question.dimension))
            return error;
        std::optional<OpBuilder> builder;
        Error error = getQueryBuilder(op, given, builder);
        if (error || !builder)
          return error;
        TentativeBuilder tentative(*builder);
        const auto *attached =
            op->getName().getInterface<ReifyRankedShapedTypeOpInterface>();
        bool hasFailed = false;
        if (attached->reifyResultShapes ==
            &ReifyModel::FallbackModel::reifyResultShapes)
          hasFailed = failed(static_cast<const ReifyModel *>(attached)->ask(
              op, tentative, question, shapes));
        else if (!lacksRank(op))
          askCpp(iface, tentative, question, shapes);
        if (hasFailed || settle(shapes, question) == Outcome::Declined)
          shapes.reset(op);
        else
          tentative.commit();
        return nullptr;
      });
}

GraftInterface graftInterfaceGetReifyShapes() { return reifyShapes.toHandle(); }

void graftOpDefinitionAddReifyShapes(GraftOpDefinition op,
                                     const GraftReifyShapesModel *model) {
  ReifyAspect::add(op, model, [](const auto &given) {
    return requireCallback(given.reifyDimension || given.reifyShape ||
                               given.reifyShapes,
                           "'reifyDimension', 'reifyShape' or 'reifyShapes'");
  });
}

GraftError graftOperationReifyDimension(MlirOperation op,
                                        MlirRewriterBase builder,
                                        intptr_t result, intptr_t dimension,
                                        GraftShapes shapes) {
  GRAFT_REQUIRE(op.ptr);
  GRAFT_REQUIRE(shapes.ptr);
  return reify(op, builder, {result, dimension}, *unwrap(shapes));
}

GraftError graftOperationReifyShape(MlirOperation op, MlirRewriterBase builder,
                                    intptr_t result, GraftShapes shapes) {
  GRAFT_REQUIRE(op.ptr);
  GRAFT_REQUIRE(shapes.ptr);
  return reify(op, builder, {result}, *unwrap(shapes));
}

GraftError graftOperationReifyShapes(MlirOperation op, MlirRewriterBase builder,
                                     GraftShapes shapes) {
  GRAFT_REQUIRE(op.ptr);
  GRAFT_REQUIRE(shapes.ptr);
  return reify(op, builder, {}, *unwrap(shapes));
}
