// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Definition/Builtins.h"

#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/BuiltinTypes.h"

using namespace graft;

template <typename Kind, typename Subject>
static bool is(Subject subject) {
  return isa<Kind>(subject);
}

template <typename Kind>
static Type get(MLIRContext *context) {
  return Kind::get(context);
}

static bool isBool(Type type) { return type.isSignlessInteger(1); }
static bool isSignless(Type type) { return type.isSignlessInteger(); }
static bool isSignlessOrIndex(Type type) { return type.isSignlessIntOrIndex(); }

/// A scalar, or a vector or tensor of it.
template <bool (*IsScalar)(Type)>
static bool isLike(Type type) {
  auto shaped = dyn_cast<ShapedType>(type);
  return IsScalar(type) || (shaped && type.hasTrait<ValueSemantics>() &&
                            IsScalar(shaped.getElementType()));
}

Builtin<Type> graft::getBuiltinType(GraftTypeKind kind) {
  switch (kind) {
  case GraftTypeAny:
    return {"any type", is<Type>};
  case GraftTypeInteger:
    return {"integer", is<IntegerType>};
  case GraftTypeSignlessInteger:
    return {"signless integer", isSignless};
  case GraftTypeSignedInteger:
    return {"signed integer", [](Type type) { return type.isSignedInteger(); }};
  case GraftTypeUnsignedInteger:
    return {"unsigned integer",
            [](Type type) { return type.isUnsignedInteger(); }};
  case GraftTypeIndex:
    return {"index", is<IndexType>, get<IndexType>};
  case GraftTypeSignlessIntegerOrIndex:
    return {"signless integer or index", isSignlessOrIndex};
  case GraftTypeFloat:
    return {"floating-point", is<FloatType>};
  case GraftTypeF16:
    return {"16-bit float", is<Float16Type>, get<Float16Type>};
  case GraftTypeBF16:
    return {"bfloat16 type", is<BFloat16Type>, get<BFloat16Type>};
  case GraftTypeF32:
    return {"32-bit float", is<Float32Type>, get<Float32Type>};
  case GraftTypeF64:
    return {"64-bit float", is<Float64Type>, get<Float64Type>};
  case GraftTypeNone:
    return {"none type", is<NoneType>, get<NoneType>};
  case GraftTypeFunction:
    return {"function type", is<FunctionType>};
  case GraftTypeComplex:
    return {"complex-type", is<ComplexType>};
  case GraftTypeBoolLike:
    return {"bool-like", isLike<isBool>};
  case GraftTypeSignlessIntegerLike:
    return {"signless-integer", isLike<isSignless>};
  case GraftTypeSignlessIntegerOrIndexLike:
    return {"signless-integer-like", isLike<isSignlessOrIndex>};
  case GraftTypeFloatLike:
    return {"floating-point-like", isLike<is<FloatType, Type>>};
  default:
    return {};
  }
}

template <typename Kind>
static bool isStatic(Type type) {
  return isa<Kind>(type) && cast<ShapedType>(type).hasStaticShape();
}

Builtin<Type> graft::getBuiltinContainer(GraftContainerKind kind) {
  switch (kind) {
  case GraftContainerShaped:
    return {"shaped", is<ShapedType>};
  case GraftContainerTensor:
    return {"tensor", is<TensorType>};
  case GraftContainerRankedTensor:
    return {"ranked tensor", is<RankedTensorType>};
  case GraftContainerUnrankedTensor:
    return {"unranked tensor", is<UnrankedTensorType>};
  case GraftContainerStaticShapeTensor:
    return {"statically shaped tensor", isStatic<RankedTensorType>};
  case GraftContainerMemRef:
    return {"memref", is<MemRefType>};
  case GraftContainerUnrankedMemRef:
    return {"unranked.memref", is<UnrankedMemRefType>};
  case GraftContainerRankedOrUnrankedMemRef:
    return {"ranked or unranked memref", is<BaseMemRefType>};
  case GraftContainerStaticShapeMemRef:
    return {"statically shaped memref", isStatic<MemRefType>};
  case GraftContainerVector:
    return {"vector", is<VectorType>};
  case GraftContainerComplex:
    return {"complex type", is<ComplexType>};
  case GraftContainerTuple:
    return {"tuple", is<TupleType>};
  default:
    return {};
  }
}

Type graft::getDenseArrayElement(GraftAttributeKind kind,
                                 MLIRContext *context) {
  switch (kind) {
  case GraftAttributeDenseBoolArray:
    return IntegerType::get(context, 1);
  case GraftAttributeDenseI8Array:
    return IntegerType::get(context, 8);
  case GraftAttributeDenseI16Array:
    return IntegerType::get(context, 16);
  case GraftAttributeDenseI32Array:
    return IntegerType::get(context, 32);
  case GraftAttributeDenseI64Array:
    return IntegerType::get(context, 64);
  case GraftAttributeDenseF32Array:
    return Float32Type::get(context);
  case GraftAttributeDenseF64Array:
    return Float64Type::get(context);
  default:
    return nullptr;
  }
}

template <typename Kind, typename Number>
static bool isNumber(Attribute attribute) {
  auto number = dyn_cast<Kind>(attribute);
  return number && isa<Number>(number.getType());
}

Builtin<Attribute> graft::getBuiltinAttribute(GraftAttributeKind kind) {
  // After such an attribute, a format must not look for `: type`.
  constexpr Type (*untyped)(MLIRContext *) = get<NoneType>;
  switch (kind) {
  case GraftAttributeAny:
    return {"any attribute", is<Attribute>};
  case GraftAttributeUnit:
    return {"unit attribute", is<UnitAttr>, untyped};
  case GraftAttributeBool:
    return {"bool attribute", is<BoolAttr>, [](MLIRContext *context) -> Type {
              return IntegerType::get(context, 1);
            }};
  case GraftAttributeInteger:
    return {"arbitrary integer attribute", is<IntegerAttr>};
  case GraftAttributeIndex:
    return {"index attribute", isNumber<IntegerAttr, IndexType>,
            get<IndexType>};
  case GraftAttributeF32:
    return {"32-bit float attribute", isNumber<FloatAttr, Float32Type>,
            get<Float32Type>};
  case GraftAttributeF64:
    return {"64-bit float attribute", isNumber<FloatAttr, Float64Type>,
            get<Float64Type>};
  case GraftAttributeString:
  case GraftAttributeSymbolName:
    return {"string attribute", is<StringAttr>, untyped};
  case GraftAttributeSymbolRef:
    return {"symbol reference attribute", is<SymbolRefAttr>, untyped};
  case GraftAttributeFlatSymbolRef:
    return {"flat symbol reference attribute", is<FlatSymbolRefAttr>, untyped};
  case GraftAttributeType:
    return {"any type attribute", is<TypeAttr>, untyped};
  case GraftAttributeArray:
    return {"array attribute", is<ArrayAttr>, untyped};
  case GraftAttributeDictionary:
    return {"dictionary of named attribute values", is<DictionaryAttr>,
            untyped};
  case GraftAttributeDenseBoolArray:
    return {"i1 dense array attribute", is<DenseBoolArrayAttr>};
  case GraftAttributeDenseI32Array:
    return {"i32 dense array attribute", is<DenseI32ArrayAttr>};
  case GraftAttributeDenseI64Array:
    return {"i64 dense array attribute", is<DenseI64ArrayAttr>};
  case GraftAttributeElements:
    return {"constant vector/tensor attribute", is<ElementsAttr>};
  case GraftAttributeTyped:
    return {"TypedAttr instance", is<TypedAttr>};
  case GraftAttributeAffineMap:
    return {"AffineMap attribute", is<AffineMapAttr>, untyped};
  case GraftAttributeLocation:
    return {"location attribute", is<LocationAttr>};
  case GraftAttributeDenseI8Array:
    return {"i8 dense array attribute", is<DenseI8ArrayAttr>};
  case GraftAttributeDenseI16Array:
    return {"i16 dense array attribute", is<DenseI16ArrayAttr>};
  case GraftAttributeDenseF32Array:
    return {"f32 dense array attribute", is<DenseF32ArrayAttr>};
  case GraftAttributeDenseF64Array:
    return {"f64 dense array attribute", is<DenseF64ArrayAttr>};
  case GraftAttributeFloat:
    return {"arbitrary float attribute", is<FloatAttr>};
  case GraftAttributeF16:
    return {"16-bit float attribute", isNumber<FloatAttr, Float16Type>,
            get<Float16Type>};
  case GraftAttributeBF16:
    return {"bfloat16 attribute", isNumber<FloatAttr, BFloat16Type>,
            get<BFloat16Type>};
  case GraftAttributeF80:
    return {"80-bit float attribute", isNumber<FloatAttr, Float80Type>,
            get<Float80Type>};
  case GraftAttributeF128:
    return {"128-bit float attribute", isNumber<FloatAttr, Float128Type>,
            get<Float128Type>};
  case GraftAttributeDenseResource:
    return {"dense resource attribute", is<DenseResourceElementsAttr>};
  case GraftAttributeIntegerSet:
    return {"IntegerSet attribute", is<IntegerSetAttr>, untyped};
  default:
    return {};
  }
}
