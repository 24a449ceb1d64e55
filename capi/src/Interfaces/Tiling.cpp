// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Interfaces/Tile.h"
#include "Registration/Interface.h"
#include "Runtime/TentativeBuilder.h"
#include "Support/LastAnswer.h"
#include "Support/Names.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/Interfaces/DestinationStyleOpInterface.h"
#include "mlir/Interfaces/TilingInterface.h"

using namespace graft;

static Error checkTiled(Operation *op, Operation *tiled, ArrayRef<Value> values,
                        ArrayRef<Operation *> built) {
  if (!llvm::is_contained(built, tiled))
    return wrongAnswer("the tiled op is none that it built");
  if (values.size() != op->getNumResults())
    return wrongAnswer("it gave {0} tiles for {1} results", values.size(),
                       op->getNumResults());
  if (Error error = checkAnswers(values, op->getContext()))
    return error;
  for (auto [value, type] : llvm::zip(values, op->getResultTypes())) {
    auto tile = dyn_cast<RankedTensorType>(value.getType());
    auto whole = dyn_cast<RankedTensorType>(type);
    if (!tile || !whole || tile.getRank() != whole.getRank() ||
        tile.getElementType() != whole.getElementType())
      return wrongAnswer("'{0}' is no tile of '{1}'", value.getType(), type);
  }
  return nullptr;
}

static void loadDialects(MLIRContext *context) {
  loadSlices(context);
  context->loadDialect<affine::AffineDialect>();
}

namespace {
constexpr Interface tiling = {"TilingInterface",
                              TilingInterface::getInterfaceID};

using Indices = ArrayRef<OpFoldResult>;

struct TilingModel
    : TilingInterface::ExternalModel<TilingModel, TilingInterface> {
  /// Stands in for a failed count. `tile_using_forall` crashes when no tile
  /// size finds a loop, so this errs on the side of too many.
  static size_t guessLoops(Operation *op) {
    size_t count = 1;
    for (Type type : op->getOperandTypes())
      if (auto shaped = dyn_cast<ShapedType>(type); shaped && shaped.hasRank())
        count += shaped.getRank();
    return count;
  }

  /// MLIR indexes the answer to one question by the answer to another. So from
  /// a failure on, an op keeps the count that MLIR last heard for it.
  size_t countLoops(Operation *op) const {
    static thread_local LastAnswer<OpKey, size_t> last;
    intptr_t count = -1;
    if (!FailureScope::hasSeenFailure(op->getContext()) &&
        succeeded(GRAFT_CALL(op, model, countLoops, wrap(op), &count)) &&
        succeeded(check(op, "countLoops",
                        isIndexInto(count, maxListLength)
                            ? nullptr
                            : wrongAnswer("it has {0} loops", count))))
      return last.remember(toKey(op), count);
    const size_t *heard = last.recall(toKey(op));
    return heard ? *heard : last.remember(toKey(op), guessLoops(op));
  }

  /// Whether each iteration has an element of each destination to itself.
  bool writesEachOnce(Operation *op, size_t numLoops) const {
    auto destinations = dyn_cast<DestinationStyleOpInterface>(op);
    return llvm::all_of(destinations ? TypeRange(destinations.getDpsInits())
                                     : TypeRange(op->getResults()),
                        [&](Type type) {
                          auto shaped = dyn_cast<ShapedType>(type);
                          return shaped && shaped.hasRank() &&
                                 shaped.getShape().size() >= numLoops;
                        });
  }

  SmallVector<utils::IteratorType> getLoopIteratorTypes(Operation *op) const {
    size_t numLoops = countLoops(op);
    bool mayReduce = !model->isReduction && !writesEachOnce(op, numLoops);
    return llvm::map_to_vector(
        llvm::seq<intptr_t>(numLoops), [&](intptr_t loop) {
          bool reduces = mayReduce;
          if (model->isReduction &&
              failed(
                  GRAFT_CALL(op, model, isReduction, wrap(op), loop, &reduces)))
            reduces = true;
          return reduces ? utils::IteratorType::reduction
                         : utils::IteratorType::parallel;
        });
  }

  FailureOr<Box> askDomain(Operation *op, size_t rank,
                           TentativeBuilder &tentative) const {
    tentative.pin(op);
    Tile domain;
    Box box;
    if (failed(GRAFT_CALL(op, model, getIterationDomain, wrap(op),
                          tentative.handle(), wrap(&domain))) ||
        failed(tentative.checkBuilt(op, "getIterationDomain")) ||
        failed(check(op, "getIterationDomain",
                     domain.convert(rank, op->getContext(), box))))
      return failure();
    return box;
  }

  /// MLIR's loops take a range's size for their upper bound, so it is given
  /// that bound.
  SmallVector<Range> getIterationDomain(Operation *op,
                                        OpBuilder &builder) const {
    size_t rank = countLoops(op);
    TentativeBuilder tentative(builder);
    FailureOr<Box> box = askDomain(op, rank, tentative);
    // This method cannot fail, and MLIR needs a range for each loop.
    if (failed(box))
      return SmallVector<Range>(rank, {builder.getIndexAttr(0),
                                       builder.getIndexAttr(1),
                                       builder.getIndexAttr(1)});
    tentative.commit();
    AffineExpr sum = builder.getAffineDimExpr(0) + builder.getAffineDimExpr(1);
    SmallVector<Range> ranges;
    for (auto [offset, size, stride] :
         llvm::zip(box->offsets, box->sizes, box->strides))
      ranges.push_back({offset,
                        isZeroInteger(offset)
                            ? size
                            : affine::makeComposedFoldedAffineApply(
                                  builder, op->getLoc(), sum, {offset, size}),
                        stride});
    return ranges;
  }

  /// A loop that MLIR leaves whole comes back with its upper bound for a size,
  /// so a tile is cut to the domain. It fails for a domain that MLIR's tiles do
  /// not cover exactly.
  FailureOr<Tile> cutToDomain(Operation *op, OpBuilder &builder,
                              Indices offsets, Indices sizes) const {
    TentativeBuilder tentative(builder);
    FailureOr<Box> box = askDomain(op, sizes.size(), tentative);
    if (failed(box) || !llvm::all_of(box->strides, isOneInteger) ||
        llvm::any_of(box->offsets, [](OpFoldResult offset) {
          return getConstantIntValue(offset).value_or(0) < 0;
        }))
      return failure();
    SmallVector<OpFoldResult> cut(sizes);
    for (auto [size, offset, whole] :
         llvm::zip(cut, box->offsets, box->sizes)) {
      if (isZeroInteger(offset))
        continue;
      tentative.commit();
      size = affine::makeComposedFoldedAffineMin(
          builder, op->getLoc(), builder.getMultiDimIdentityMap(2),
          {size, whole});
    }
    return Tile(offsets, cut);
  }

  FailureOr<TilingResult> getTiledImplementation(Operation *op,
                                                 OpBuilder &builder,
                                                 Indices offsets,
                                                 Indices sizes) const {
    TentativeBuilder tentative(builder);
    tentative.pin(op);
    FailureOr<Tile> cut = cutToDomain(op, tentative, offsets, sizes);
    if (failed(cut))
      return failure();
    Tile &tile = *cut;
    MlirOperation tiled = {nullptr};
    ValueList values;
    if (failed(GRAFT_CALL(op, model, buildTile, wrap(op), tentative.handle(),
                          wrap(&tile), &tiled, wrap(&values))) ||
        !tiled.ptr || failed(tentative.checkBuilt(op, "buildTile")))
      return failure();
    if (values.empty() &&
        llvm::is_contained(tentative.getBuilt(), unwrap(tiled)))
      llvm::append_range(values, unwrap(tiled)->getResults());
    if (failed(
            check(op, "buildTile",
                  checkTiled(op, unwrap(tiled), values, tentative.getBuilt()))))
      return failure();
    TilingResult result = {
        {unwrap(tiled)},
        llvm::to_vector(values),
        llvm::filter_to_vector(tentative.getBuilt(), isSlice)};
    tentative.commit();
    return result;
  }

  /// Runs a callback that maps one tile to another of `rank` dimensions. An
  /// empty answer declines, or with `isSameByDefault` stands for the given
  /// tile.
  LogicalResult mapTile(Operation *op, OpBuilder &builder, StringRef name,
                        decltype(GraftTilingModel::getResultTile) callback,
                        unsigned result, Tile given, size_t rank,
                        bool isSameByDefault,
                        SmallVectorImpl<OpFoldResult> &offsets,
                        SmallVectorImpl<OpFoldResult> &sizes) const {
    TentativeBuilder tentative(builder);
    tentative.pin(op);
    Tile answer;
    if (callback && failed(check(op, name,
                                 adopt(callback(model->userData, wrap(op),
                                                tentative.handle(), result,
                                                wrap(&given), wrap(&answer))))))
      return failure();
    Box box;
    if ((answer.empty() && !isSameByDefault && (rank != 0 || !callback)) ||
        failed(tentative.checkBuilt(op, name)) ||
        failed(check(op, name,
                     (answer.empty() && isSameByDefault ? given : answer)
                         .convert(rank, op->getContext(), box))))
      return failure();
    tentative.commit();
    offsets.assign(box.offsets);
    sizes.assign(box.sizes);
    return success();
  }

  LogicalResult
  getResultTilePosition(Operation *op, OpBuilder &builder, unsigned result,
                        Indices offsets, Indices sizes,
                        SmallVector<OpFoldResult> &resultOffsets,
                        SmallVector<OpFoldResult> &resultSizes) const {
    auto type =
        result < op->getNumResults()
            ? dyn_cast<RankedTensorType>(op->getResult(result).getType())
            : nullptr;
    FailureOr<Tile> tile = cutToDomain(op, builder, offsets, sizes);
    if (failed(tile))
      return failure();
    return mapTile(op, builder, "getResultTile", model->getResultTile, result,
                   *tile, type ? type.getRank() : sizes.size(),
                   /*isSameByDefault=*/true, resultOffsets, resultSizes);
  }

  LogicalResult getIterationDomainTileFromResultTile(
      Operation *op, OpBuilder &builder, unsigned result, Indices resultOffsets,
      Indices resultSizes, SmallVectorImpl<OpFoldResult> &offsets,
      SmallVectorImpl<OpFoldResult> &sizes) const {
    return mapTile(op, builder, "getIterationTile", model->getIterationTile,
                   result, {resultOffsets, resultSizes}, countLoops(op),
                   /*isSameByDefault=*/false, offsets, sizes);
  }

  FailureOr<TilingResult>
  generateResultTileValue(Operation *op, OpBuilder &builder, unsigned result,
                          Indices offsets, Indices sizes) const {
    TentativeBuilder tentative(builder);
    Box box;
    if (failed(getIterationDomainTileFromResultTile(
            op, tentative, result, offsets, sizes, box.offsets, box.sizes)))
      return failure();
    FailureOr<TilingResult> tiled =
        getTiledImplementation(op, tentative, box.offsets, box.sizes);
    if (failed(tiled))
      return failure();
    tentative.commit();
    tiled->tiledValues = {tiled->tiledValues[result]};
    return tiled;
  }

  LogicalResult generateScalarImplementation(Operation *op, OpBuilder &builder,
                                             Location,
                                             ValueRange variables) const {
    TentativeBuilder tentative(builder);
    tentative.pin(op);
    ValueList indices(variables);
    bool built = false;
    if (!model->buildScalar ||
        failed(GRAFT_CALL(op, model, buildScalar, wrap(op), tentative.handle(),
                          wrap(&indices), &built)) ||
        !built || failed(tentative.checkBuilt(op, "buildScalar")))
      return failure();
    tentative.commit();
    return success();
  }

  const GraftTilingModel *model = nullptr;
};

using TilingAspect =
    PlainAspect<TilingModel, GraftTilingModel, tiling, loadDialects>;
} // namespace

GraftInterface graftInterfaceGetTiling() { return tiling.toHandle(); }

void graftOpDefinitionAddTiling(GraftOpDefinition op,
                                const GraftTilingModel *model) {
  TilingAspect::add(op, model, [](const auto &given) {
    return requireCallback(
        given.countLoops && given.getIterationDomain && given.buildTile,
        "'countLoops', 'getIterationDomain' and 'buildTile'");
  });
}
