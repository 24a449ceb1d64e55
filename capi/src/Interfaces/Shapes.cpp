// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Interfaces/Shapes.h"
#include "Support/Lists.h"

using namespace graft;

void Shapes::reset(Operation *op) {
  sizes.clear();
  types.clear();
  mistake = {};
  for (Type type : op->getResultTypes()) {
    auto shaped = dyn_cast<ShapedType>(type);
    bool isRanked = shaped && shaped.hasRank();
    types.push_back(isRanked ? shaped : ShapedType());
    sizes.emplace_back(isRanked ? shaped.getRank() : 0);
  }
}

Error Shapes::checkPosition(intptr_t result,
                            std::optional<intptr_t> dimension) const {
  if (!isIndexInto(result, types.size()))
    return invalidArgument("invalid result index {0}: the op has {1} results",
                           result, types.size());
  if (!types[result])
    return invalidArgument(
        "invalid result index {0}: that result has no ranked shape", result);
  if (dimension && !isIndexInto(*dimension, sizes[result].size()))
    return invalidArgument("invalid dimension {0} of '{1}'", *dimension,
                           types[result]);
  return nullptr;
}

static Error checkSize(ShapedType type, intptr_t dimension, OpFoldResult size) {
  if (auto constant = dyn_cast_if_present<Attribute>(size)) {
    int64_t number = cast<IntegerAttr>(constant).getInt();
    if (number < 0 ||
        (!type.isDynamicDim(dimension) && number != type.getDimSize(dimension)))
      return wrongAnswer("dimension {0} of '{1}' cannot be {2}", dimension,
                         type, number);
    return nullptr;
  }
  Value value = dyn_cast_if_present<Value>(size);
  return checkValues(value, IndexType::get(type.getContext()),
                     type.getContext());
}

void Shapes::set(intptr_t result, intptr_t dimension, OpFoldResult size) {
  Error error = checkPosition(result, dimension);
  if (!error)
    error = checkSize(types[result], dimension, size);
  if (!error)
    sizes[result][dimension] = size;
  mistake.record(std::move(error));
}

OpFoldResult Shapes::get(intptr_t result, intptr_t dimension) const {
  return isIndexInto(result, sizes.size()) &&
                 isIndexInto(dimension, sizes[result].size())
             ? sizes[result][dimension]
             : OpFoldResult();
}

GraftShapes graftShapesCreate() { return wrap(new Shapes()); }

void graftShapesDestroy(GraftShapes shapes) { delete unwrap(shapes); }

void graftShapesSetConstant(GraftShapes shapes, intptr_t result,
                            intptr_t dimension, int64_t size) {
  if (Shapes *self = unwrap(shapes)) {
    ShapedType type = self->getType(result);
    self->set(result, dimension,
              type ? Builder(type.getContext()).getIndexAttr(size)
                   : Attribute());
  }
}

void graftShapesSetValue(GraftShapes shapes, intptr_t result,
                         intptr_t dimension, MlirValue size) {
  if (Shapes *self = unwrap(shapes))
    self->set(result, dimension, unwrap(size));
}

intptr_t graftShapesGetNumResults(GraftShapes shapes) {
  return shapes.ptr ? static_cast<intptr_t>(unwrap(shapes)->sizes.size()) : 0;
}

intptr_t graftShapesGetRank(GraftShapes shapes, intptr_t result) {
  ShapedType type = shapes.ptr ? unwrap(shapes)->getType(result) : ShapedType();
  return type ? type.getRank() : -1;
}

static OpFoldResult getSize(GraftShapes shapes, intptr_t result,
                            intptr_t dimension) {
  return shapes.ptr ? unwrap(shapes)->get(result, dimension) : OpFoldResult();
}

GraftSizeKind graftShapesGetKind(GraftShapes shapes, intptr_t result,
                                 intptr_t dimension) {
  OpFoldResult size = getSize(shapes, result, dimension);
  if (!size)
    return GraftSizeUnknown;
  return isa<Value>(size) ? GraftSizeValue : GraftSizeConstant;
}

int64_t graftShapesGetConstant(GraftShapes shapes, intptr_t result,
                               intptr_t dimension) {
  auto size =
      dyn_cast_if_present<Attribute>(getSize(shapes, result, dimension));
  return size ? cast<IntegerAttr>(size).getInt() : -1;
}

MlirValue graftShapesGetValue(GraftShapes shapes, intptr_t result,
                              intptr_t dimension) {
  return wrap(dyn_cast_if_present<Value>(getSize(shapes, result, dimension)));
}
