// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "mlir-graft/Interfaces/InferShapedType.h"
#include "Registration/Interface.h"
#include "Registration/OpView.h"
#include "Runtime/TentativeBuilder.h"
#include "Runtime/Verdict.h"
#include "Support/Lists.h"
#include "Support/Names.h"
#include "Support/Thunk.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"

using namespace graft;

namespace {
/// What a `GraftShapeComponents` points to.
struct Components {
  SmallVector<ShapedTypeComponents> results;
  FirstError mistake;
};
} // namespace

GRAFT_DEFINE_WRAPPERS(GraftShapeComponents, Components)

static LogicalResult infer(const GraftInferShapedTypeModel *model,
                           Adaptor adaptor,
                           SmallVectorImpl<ShapedTypeComponents> &answer) {
  if (failed(adaptor.verifyConstraints()))
    return failure();
  CallbackSite site(adaptor.location, adaptor.name.getStringRef());
  Components components;
  Verdict verdict(site);
  if (failed(verdict.conclude(
          "inferComponents",
          model->inferComponents(model->userData, wrap(&adaptor),
                                 wrap(&components), wrap(&verdict)),
          /*silent=*/!adaptor.hasLocation)))
    return failure();
  MLIRContext *context = adaptor.location.getContext();
  for (const ShapedTypeComponents &result : components.results) {
    if (result.getElementType())
      components.mistake.record(checkAnswer(result.getElementType(), context));
    if (result.getAttribute())
      components.mistake.record(checkAnswer(result.getAttribute(), context));
  }
  if (failed(
          check(site, "inferComponents", std::move(components.mistake.error))))
    return failure();
  llvm::append_range(answer, components.results);
  return success(!components.results.empty());
}

static Error checkShapeTensors(ArrayRef<Value> shapes, Operation *op) {
  if (shapes.size() != op->getNumResults())
    return wrongAnswer("it gave {0} shapes for {1} results", shapes.size(),
                       op->getNumResults());
  if (Error error = checkAnswers(shapes, op->getContext()))
    return error;
  for (auto [shape, result] : llvm::zip(shapes, op->getResultTypes())) {
    auto type = dyn_cast<RankedTensorType>(shape.getType());
    auto shaped = dyn_cast<ShapedType>(result);
    if (!type || type.getRank() != 1 || !type.getElementType().isIndex() ||
        (shaped && shaped.hasRank() && type.hasStaticShape() &&
         type.getDimSize(0) != shaped.getRank()))
      return wrongAnswer("'{0}' cannot hold the shape of '{1}'",
                         shape.getType(), result);
  }
  return nullptr;
}

namespace {
constexpr Interface inferShapedType = {
    "InferShapedTypeOpInterface", InferShapedTypeOpInterface::getInterfaceID};

struct InferShapedModel
    : InferShapedTypeOpInterface::ExternalModel<InferShapedModel,
                                                InferShapedTypeOpInterface> {
  LogicalResult reifyReturnTypeShapes(Operation *op, OpBuilder &builder,
                                      ValueRange operands,
                                      SmallVectorImpl<Value> &answer) const {
    if (!model->reifyShapeTensors)
      return failure();
    TentativeBuilder tentative(builder);
    tentative.pin(op);
    ValueList given(operands);
    ValueList shapes;
    if (failed(GRAFT_CALL(op, model, reifyShapeTensors, wrap(op),
                          tentative.handle(), wrap(&given), wrap(&shapes))) ||
        shapes.empty() ||
        failed(tentative.checkBuilt(op, "reifyShapeTensors")) ||
        failed(check(op, "reifyShapeTensors", checkShapeTensors(shapes, op))))
      return failure();
    tentative.commit();
    llvm::append_range(answer, shapes);
    return success();
  }

  const GraftInferShapedTypeModel *model = nullptr;
};

struct InferShapedAspect
    : ModelAspect<InferShapedAspect, GraftInferShapedTypeModel,
                  inferShapedType> {
  Error complete(const OpDefinition &op) override {
    if (!model->inferComponents)
      return nullptr;
    return inferComponents.bind(
        "inferComponents",
        [&op, model = model.get()](
            MLIRContext *context, std::optional<Location> location,
            ValueShapeRange operands, DictionaryAttr attributes,
            OpaqueProperties properties, RegionRange regions, auto &answer) {
          return infer(model,
                       {getNameIn(context, op), location, operands.getValues(),
                        attributes, properties, regions},
                       answer);
        });
  }

  void install(Installer &installer) const override {
    auto &attached = installer.attach<InferShapedModel>();
    attached.model = model.get();
    if (inferComponents)
      attached.Concept::inferReturnTypeComponents = inferComponents.get();
  }

  Thunk<LogicalResult(MLIRContext *, std::optional<Location>, ValueShapeRange,
                      DictionaryAttr, OpaqueProperties, RegionRange,
                      SmallVectorImpl<ShapedTypeComponents> &)>
      inferComponents;
};
} // namespace

GraftShapeComponents graftShapeComponentsCreate() {
  return wrap(new Components());
}

void graftShapeComponentsDestroy(GraftShapeComponents components) {
  delete unwrap(components);
}

void graftShapeComponentsAppendRanked(GraftShapeComponents components,
                                      intptr_t rank, const int64_t *sizes,
                                      MlirType elementType,
                                      MlirAttribute encoding) {
  Components *self = unwrap(components);
  if (!self)
    return;
  if (rank < 0 || rank > maxListLength || (rank != 0 && !sizes))
    return self->mistake.record(
        wrongAnswer("it gave no {0} sizes for that rank", rank));
  ArrayRef<int64_t> shape(sizes, rank);
  for (int64_t size : shape)
    if (size < 0 && ShapedType::isStatic(size))
      return self->mistake.record(wrongAnswer("it gave the size {0}", size));
  self->results.emplace_back(shape, unwrap(elementType), unwrap(encoding));
}

void graftShapeComponentsAppendUnranked(GraftShapeComponents components,
                                        MlirType elementType) {
  if (Components *self = unwrap(components))
    self->results.emplace_back(unwrap(elementType));
}

intptr_t graftShapeComponentsGetSize(GraftShapeComponents components) {
  return components.ptr
             ? static_cast<intptr_t>(unwrap(components)->results.size())
             : 0;
}

/// Knows nothing for a result out of range.
static const ShapedTypeComponents &at(GraftShapeComponents components,
                                      intptr_t result) {
  static const ShapedTypeComponents nothing;
  return isIndexInto(result, graftShapeComponentsGetSize(components))
             ? unwrap(components)->results[result]
             : nothing;
}

intptr_t graftShapeComponentsGetRank(GraftShapeComponents components,
                                     intptr_t result) {
  const ShapedTypeComponents &known = at(components, result);
  return known.hasRank() ? static_cast<intptr_t>(known.getDims().size()) : -1;
}

int64_t graftShapeComponentsGetDimension(GraftShapeComponents components,
                                         intptr_t result, intptr_t dimension) {
  ArrayRef<int64_t> sizes = at(components, result).getDims();
  return isIndexInto(dimension, sizes.size()) ? sizes[dimension]
                                              : ShapedType::kDynamic;
}

MlirType graftShapeComponentsGetElementType(GraftShapeComponents components,
                                            intptr_t result) {
  return wrap(at(components, result).getElementType());
}

MlirAttribute graftShapeComponentsGetEncoding(GraftShapeComponents components,
                                              intptr_t result) {
  return wrap(at(components, result).getAttribute());
}

GraftInterface graftInterfaceGetInferShapedType() {
  return inferShapedType.toHandle();
}

void graftOpDefinitionAddInferShapedType(
    GraftOpDefinition op, const GraftInferShapedTypeModel *model) {
  InferShapedAspect::add(op, model, [](const auto &given) {
    return requireCallback(given.inferComponents || given.reifyShapeTensors,
                           "'inferComponents' or 'reifyShapeTensors'");
  });
}

GraftError graftOperationInferShapeComponents(MlirOperation op,
                                              GraftShapeComponents components) {
  GRAFT_REQUIRE(op.ptr);
  GRAFT_REQUIRE(components.ptr);
  auto &results = unwrap(components)->results;
  results.clear();
  return query<InferShapedTypeOpInterface>(
      op, inferShapedType, Reliance::Inputs, [&](auto iface) {
        if (failed(iface.inferReturnTypeComponents(
                iface->getContext(), iface->getLoc(), iface->getOperands(),
                iface->getRawDictionaryAttrs(), iface->getPropertiesStorage(),
                iface->getRegions(), results)))
          results.clear();
      });
}

GraftError graftOperationReifyShapeTensors(MlirOperation op,
                                           MlirRewriterBase builder,
                                           GraftValueList shapes) {
  GRAFT_REQUIRE(op.ptr);
  GRAFT_REQUIRE(shapes.ptr);
  unwrap(shapes)->clear();
  return query<InferShapedTypeOpInterface>(
      op, inferShapedType, Reliance::Sources, [&](auto iface) -> Error {
        std::optional<OpBuilder> real;
        Error error = getQueryBuilder(iface, builder, real);
        if (error || !real)
          return error;
        TentativeBuilder tentative(*real);
        if (succeeded(iface.reifyReturnTypeShapes(
                tentative, iface->getOperands(), *unwrap(shapes))))
          tentative.commit();
        else
          unwrap(shapes)->clear();
        return nullptr;
      });
}
