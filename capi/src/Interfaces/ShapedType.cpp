// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "mlir-graft/Interfaces/ShapedType.h"
#include "Registration/DefinedKind.h"
#include "Registration/Interface.h"
#include "Runtime/LastAnswers.h"
#include "Support/Lists.h"

using namespace graft;

/// Empty for an unranked type.
using Shape = std::optional<ArrayRef<int64_t>>;

static bool isShape(ArrayRef<int64_t> sizes) {
  return llvm::all_of(sizes, [](int64_t size) {
    return size >= 0 || ShapedType::isDynamic(size);
  });
}

namespace {
constexpr Interface shapedType = {"ShapedType", ShapedType::getInterfaceID,
                                  nullptr, GraftSubjectType};

/// `Derived` has `describe`, and a `clone` that gives null where there is none.
template <typename Derived>
struct ShapedBase : ShapedType::FallbackModel<Derived> {
  const Derived &self() const { return static_cast<const Derived &>(*this); }

  Type getElementType(Type type) const { return self().describe(type).second; }
  bool hasRank(Type type) const {
    return self().describe(type).first.has_value();
  }
  ArrayRef<int64_t> getShape(Type type) const {
    return self().describe(type).first.value_or(ArrayRef<int64_t>());
  }

  /// MLIR takes no refusal.
  ShapedType cloneWith(Type type, Shape shape, Type element) const {
    if (!shape)
      shape = self().describe(type).first;
    if (Type clone = self().clone(type, shape, element))
      return cast<ShapedType>(clone);
    (void)reportFailure(
        UnknownLoc::get(type.getContext()),
        makeError(GraftErrorInvalidArgument,
                  "there is no type like '{0}' that holds '{1}' in that shape",
                  type, element));
    return cast<ShapedType>(type);
  }

private:
  ShapedBase() = default;
  friend Derived;
};

struct CallbackModel : ShapedBase<CallbackModel> {
  std::pair<Shape, Type> describe(Type type) const;
  Type clone(Type type, Shape shape, Type element) const;

  const GraftShapedTypeModel *model = nullptr;
};

struct ParameterModel : ShapedBase<ParameterModel> {
  std::pair<Shape, Type> describe(Type type) const {
    ArrayRef<Attribute> values = Parameters::of(type)->values;
    auto sizes = dyn_cast_if_present<DenseI64ArrayAttr>(values[shapeIndex]);
    auto element = dyn_cast_if_present<TypeAttr>(values[elementIndex]);
    // A walk that replaces parameters does not verify them.
    return {sizes ? Shape(sizes.asArrayRef()) : std::nullopt,
            element ? element.getValue() : NoneType::get(type.getContext())};
  }

  Type clone(Type type, Shape shape, Type element) const {
    const Parameters &parameters = *Parameters::of(type);
    SmallVector<Attribute> values(parameters.values);
    if (shape)
      values[shapeIndex] = DenseI64ArrayAttr::get(type.getContext(), *shape);
    values[elementIndex] = TypeAttr::get(element);
    return parameters.kind->make<Type>(
        values, UnknownLoc::get(type.getContext()), [](const Twine &) {});
  }

  unsigned shapeIndex = 0;
  unsigned elementIndex = 0;
};
} // namespace

std::pair<Shape, Type> CallbackModel::describe(Type type) const {
  MLIRContext *context = type.getContext();
  MlirType element = {nullptr};
  IndexList given;
  bool isRanked = true;
  SmallVector<int64_t> sizes;
  Error error = adopt(model->describe(model->userData, wrap(type), &element,
                                      wrap(&given), &isRanked));
  if (!error)
    error = checkAnswer(unwrap(element), context);
  if (!error)
    error = given.getConstants(sizes);
  if (!error && (!isShape(sizes) || unwrap(element) == type))
    error = wrongAnswer("a size is negative, or the type is its own element");
  LastAnswers::Answer answer;
  // MLIR keeps the shape for as long as the type.
  if (succeeded(check(getSite(type), "describe", std::move(error))))
    answer = {unwrap(element),
              isRanked ? DenseI64ArrayAttr::get(context, sizes) : nullptr};
  answer = LastAnswers::settle<ShapedType>(type, answer);
  auto shape = cast_if_present<DenseI64ArrayAttr>(answer.attribute);
  return {shape ? Shape(shape.asArrayRef()) : std::nullopt,
          answer.type ? answer.type : NoneType::get(context)};
}

Type CallbackModel::clone(Type type, Shape shape, Type element) const {
  std::pair<Shape, Type> wanted = {shape, element};
  if (describe(type) == wanted)
    return type;
  IndexList sizes(shape.value_or(ArrayRef<int64_t>()));
  MlirType given = {nullptr};
  if (!model->clone ||
      failed(GRAFT_CALL(getSite(type), model, clone, wrap(type), wrap(element),
                        wrap(&sizes), shape.has_value(), &given)) ||
      !given.ptr)
    return nullptr;
  auto shaped = dyn_cast<ShapedType>(unwrap(given));
  if (shaped && shaped.getElementType() == element &&
      (shaped.hasRank() ? Shape(shaped.getShape()) : std::nullopt) == shape)
    return shaped;
  (void)reportFailure(
      getSite(type), "clone",
      wrongAnswer("'{0}' has another element or shape", unwrap(given)));
  return nullptr;
}

GraftInterface graftInterfaceGetShapedType() { return shapedType.toHandle(); }

void graftKindDefinitionAddShapedType(GraftKindDefinition kind,
                                      const GraftShapedTypeModel *model) {
  addKindModel<CallbackModel>(
      kind, shapedType, model, [](const KindDefinition &, const auto &given) {
        return requireCallback(given.describe, "'describe'");
      });
}

static Error setShape(KindDefinition &kind, StringRef shapeName,
                      StringRef elementName) {
  std::optional<unsigned> shape = kind.findParameter(shapeName);
  std::optional<unsigned> element = kind.findParameter(elementName);
  if (!shape || kind.parameters[*shape].constraint.getKind() !=
                    GraftAttributeDenseI64Array)
    return invalidDefinition(
        "its shape '{0}' is no parameter that is an i64 dense "
        "array; add that first",
        shapeName);
  if (!element ||
      kind.parameters[*element].constraint.getKind() != GraftAttributeType ||
      (kind.parameters[*element].isOptional &&
       kind.parameters[*element].defaultText.empty()))
    return invalidDefinition(
        "its element '{0}' is no type parameter that it always "
        "has; add that first",
        elementName);
  if (kind.isRecursive)
    return invalidDefinition("a recursive type needs a model for its shape");
  kind.checks.emplace_back([index = *shape](Binder &) {
    return [index](ArrayRef<Attribute> values) -> std::string {
      auto sizes = cast_if_present<DenseI64ArrayAttr>(values[index]);
      return !sizes || isShape(sizes) ? "" : "has a negative size";
    };
  });
  return addKindModel<ParameterModel>(
      kind, shapedType,
      [shape = *shape, element = *element](ParameterModel &own) {
        own.shapeIndex = shape;
        own.elementIndex = element;
      });
}

void graftKindDefinitionSetShape(GraftKindDefinition kind, MlirStringRef shape,
                                 MlirStringRef element) {
  declare(kind, [&](KindDefinition &self) {
    return setShape(self, toStringRef(shape), toStringRef(element));
  });
}

GraftError graftTypeGetShape(MlirType type, MlirType *element,
                             GraftIndexList shape, bool *isRanked) {
  GRAFT_REQUIRE(type.ptr);
  GRAFT_REQUIRE(element);
  GRAFT_REQUIRE(shape.ptr);
  GRAFT_REQUIRE(isRanked);
  *element = {nullptr};
  *isRanked = false;
  graftIndexListClear(shape);
  return queryKind<ShapedType>(unwrap(type), shapedType,
                               [&](auto iface) -> Error {
                                 *element = wrap(iface.getElementType());
                                 *isRanked = iface.hasRank();
                                 if (*isRanked)
                                   *unwrap(shape) = IndexList(iface.getShape());
                                 return nullptr;
                               });
}
