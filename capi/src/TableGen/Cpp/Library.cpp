// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "TableGen/Cpp/Library.h"
#include "mlir/Dialect/LLVMIR/LLVMTypes.h"
#include "mlir/Dialect/PDL/IR/PDLTypes.h"
#include "mlir/Dialect/Quant/IR/QuantTypes.h"
#include "mlir/IR/TypeUtilities.h"

using namespace graft;
using namespace graft::tablegen;

namespace {
/// Functions by their names, each with its overloads.
class Table {
public:
  /// The parameters of `body` say which arguments it takes.
  template <typename Body>
  void add(StringRef name, Body body) {
    constexpr size_t count = llvm::function_traits<Body>::num_args;
    overloads[name].emplace_back(count, [body](ArrayRef<Datum> arguments) {
      return call(body, arguments, std::make_index_sequence<count>());
    });
  }

  Function find(StringRef name, size_t count) const;

private:
  template <typename Body, size_t... Indices>
  static Datum call(Body body, ArrayRef<Datum> arguments,
                    std::index_sequence<Indices...>) {
    std::tuple converted = {
        arguments[Indices]
            .template as<std::decay_t<typename llvm::function_traits<
                Body>::template arg_t<Indices>>>()...};
    if ((std::get<Indices>(converted) && ...))
      return body(*std::get<Indices>(converted)...);
    return {};
  }

  llvm::StringMap<std::vector<std::pair<size_t, Function>>> overloads;
};
} // namespace

Function Table::find(StringRef name, size_t count) const {
  std::vector<Function> fitting;
  for (const auto &[arity, body] : overloads.lookup(name))
    if (arity == count)
      fitting.push_back(body);
  if (fitting.empty())
    return nullptr;
  return [fitting](ArrayRef<Datum> arguments) {
    for (const Function &body : fitting)
      if (Datum answer = body(arguments); answer.isKnown())
        return answer;
    return Datum();
  };
}

/// Adds a method without arguments as it is.
#define GRAFT_FORWARD(Class, method)                                           \
  table.add(#method, [](Class self) { return self.method(); })

template <typename Range>
static Datum at(const Range &range, int64_t index) {
  return isIndexInto(index, llvm::range_size(range)) ? Datum(range[index])
                                                     : Datum();
}

static void addScalarMethods(Table &table) {
  GRAFT_FORWARD(Type, isIndex);
  GRAFT_FORWARD(Type, isBF16);
  GRAFT_FORWARD(Type, isF16);
  GRAFT_FORWARD(Type, isTF32);
  GRAFT_FORWARD(Type, isF32);
  GRAFT_FORWARD(Type, isF64);
  GRAFT_FORWARD(Type, isF80);
  GRAFT_FORWARD(Type, isF128);
  GRAFT_FORWARD(Type, isInteger);
  GRAFT_FORWARD(Type, isSignlessInteger);
  GRAFT_FORWARD(Type, isSignedInteger);
  GRAFT_FORWARD(Type, isUnsignedInteger);
  GRAFT_FORWARD(Type, isSignlessIntOrIndex);
  GRAFT_FORWARD(Type, isSignlessIntOrFloat);
  GRAFT_FORWARD(Type, isSignlessIntOrIndexOrFloat);
  GRAFT_FORWARD(Type, isIntOrIndex);
  GRAFT_FORWARD(Type, isIntOrFloat);
  GRAFT_FORWARD(Type, isIntOrIndexOrFloat);
  table.add("isInteger",
            [](Type self, int64_t width) { return self.isInteger(width); });
  table.add("isSignlessInteger", [](Type self, int64_t width) {
    return self.isSignlessInteger(width);
  });
  table.add("isSignedInteger", [](Type self, int64_t width) {
    return self.isSignedInteger(width);
  });
  table.add("isUnsignedInteger", [](Type self, int64_t width) {
    return self.isUnsignedInteger(width);
  });
  table.add("getIntOrFloatBitWidth", [](Type self) {
    return self.isIntOrFloat() ? Datum(self.getIntOrFloatBitWidth()) : Datum();
  });
  table.add("getTypeID",
            [](Type self) { return self.getAbstractType().getName(); });
  GRAFT_FORWARD(Type, getContext);
  GRAFT_FORWARD(IntegerType, getWidth);
  GRAFT_FORWARD(IntegerType, isSignless);
  GRAFT_FORWARD(IntegerType, isSigned);
  GRAFT_FORWARD(IntegerType, isUnsigned);
  GRAFT_FORWARD(FloatType, getWidth);
  GRAFT_FORWARD(ComplexType, getElementType);
  GRAFT_FORWARD(TupleType, getTypes);
  GRAFT_FORWARD(TupleType, size);
  GRAFT_FORWARD(FunctionType, getInputs);
  GRAFT_FORWARD(FunctionType, getResults);
  GRAFT_FORWARD(FunctionType, getNumInputs);
  GRAFT_FORWARD(FunctionType, getNumResults);
  table.add("getInput", [](FunctionType self, int64_t index) {
    return at(self.getInputs(), index);
  });
  table.add("getResult", [](FunctionType self, int64_t index) {
    return at(self.getResults(), index);
  });
  GRAFT_FORWARD(quant::QuantizedType, isSigned);
  GRAFT_FORWARD(quant::QuantizedType, getStorageType);
  GRAFT_FORWARD(quant::QuantizedType, getExpressedType);
  GRAFT_FORWARD(quant::QuantizedType, getStorageTypeIntegralWidth);
}

static Datum withElement(ShapedType shaped, Type element) {
  bool fits =
      isa<VectorType>(shaped)
          ? VectorType::isValidElementType(element)
          : isa<TensorType>(shaped) && TensorType::isValidElementType(element);
  return fits ? Datum(shaped.clone(element)) : Datum();
}

static void addShapedMethods(Table &table) {
  GRAFT_FORWARD(ShapedType, getElementType);
  GRAFT_FORWARD(ShapedType, hasRank);
  GRAFT_FORWARD(ShapedType, hasStaticShape);
  table.add("getRank", [](ShapedType self) {
    return self.hasRank() ? Datum(self.getRank()) : Datum();
  });
  table.add("getShape", [](ShapedType self) {
    return self.hasRank() ? Datum(self.getShape()) : Datum();
  });
  table.add("getDimSize", [](ShapedType self, int64_t index) {
    return self.hasRank() ? at(self.getShape(), index) : Datum();
  });
  table.add("getNumElements", [](ShapedType self) {
    return self.hasStaticShape() ? Datum(self.getNumElements()) : Datum();
  });
  table.add("getElementTypeBitWidth", [](ShapedType self) {
    return self.getElementType().isIntOrFloat()
               ? Datum(self.getElementTypeBitWidth())
               : Datum();
  });
  table.add("clone", [](ShapedType self, Type element) {
    return withElement(self, element);
  });
  table.add("cloneWith", [](ShapedType self, const List &shape, Type element) {
    return shape.empty() ? withElement(self, element) : Datum();
  });
  GRAFT_FORWARD(VectorType, isScalable);
  GRAFT_FORWARD(VectorType, allDimsScalable);
  GRAFT_FORWARD(VectorType, getScalableDims);
  GRAFT_FORWARD(RankedTensorType, getEncoding);
  GRAFT_FORWARD(MemRefType, isStrided);
  GRAFT_FORWARD(MemRefType, getMemorySpace);
  GRAFT_FORWARD(MemRefType, getLayout);
  GRAFT_FORWARD(MemRefLayoutAttrInterface, isIdentity);
}

static void addAttributeMethods(Table &table) {
  GRAFT_FORWARD(TypedAttr, getType);
  GRAFT_FORWARD(TypeAttr, getValue);
  GRAFT_FORWARD(DenseArrayAttr, size);
  GRAFT_FORWARD(DenseArrayAttr, getElementType);
  GRAFT_FORWARD(ElementsAttr, getElementType);
  GRAFT_FORWARD(ElementsAttr, getNumElements);
  GRAFT_FORWARD(ElementsAttr, isSplat);
  table.add("getValue", [](BoolAttr self) { return self.getValue(); });
  // It stands for its `APInt`, which the next three ask about.
  table.add("getValue", [](IntegerAttr self) { return self; });
  table.add("isNegative",
            [](IntegerAttr self) { return self.getValue().isNegative(); });
  table.add("isStrictlyPositive", [](IntegerAttr self) {
    return self.getValue().isStrictlyPositive();
  });
  table.add("isPowerOf2",
            [](IntegerAttr self) { return self.getValue().isPowerOf2(); });
  table.add("isZero",
            [](IntegerAttr self) { return self.getValue().isZero(); });
  for (StringRef name : {"getInt", "getSInt", "getUInt", "getSExtValue"})
    table.add(name, [](int64_t self) { return self; });
  table.add("getValue", [](const std::string &self) { return self; });
  table.add("empty", [](const std::string &self) { return self.empty(); });
}

static void addListMethods(Table &table) {
  for (StringRef name : {"getValue", "asArrayRef"})
    table.add(name, [](const List &self) { return self; });
  table.add("size", [](const List &self) { return self.size(); });
  table.add("empty", [](const List &self) { return self.empty(); });
  table.add("front", [](const List &self) { return at(self, 0); });
  table.add("back", [](const List &self) {
    return at(self, int64_t(self.size()) - 1);
  });
  table.add("[",
            [](const List &self, int64_t index) { return at(self, index); });
  table.add("drop_front", [](const List &self) {
    return ArrayRef(self).drop_front(!self.empty());
  });
  table.add("drop_back", [](const List &self) {
    return ArrayRef(self).drop_back(!self.empty());
  });
  for (StringRef name : {"getType", "getTypes"})
    table.add(name, [](const List &self) {
      List types;
      for (const Datum &each : self) {
        std::optional<Value> value = each.as<Value>();
        types.push_back(value ? Datum(value->getType()) : Datum());
      }
      return types;
    });
}

static void addOpMethods(Table &table) {
  GRAFT_FORWARD(Value, getType);
  table.add("getNumOperands",
            [](Operation *op) { return op->getNumOperands(); });
  table.add("getNumResults", [](Operation *op) { return op->getNumResults(); });
  table.add("getOperandTypes",
            [](Operation *op) { return op->getOperandTypes(); });
  table.add("getResultTypes",
            [](Operation *op) { return op->getResultTypes(); });
  table.add("getOperand", [](Operation *op, int64_t index) {
    return at(op->getOperands(), index);
  });
  table.add("getResult", [](Operation *op, int64_t index) {
    return at(op->getResults(), index);
  });
}

static Datum
makeInteger(MLIRContext *context, int64_t width,
            IntegerType::SignednessSemantics sign = IntegerType::Signless) {
  return isIndexInto(width, IntegerType::kMaxWidth + 1)
             ? Datum(IntegerType::get(context, width, sign))
             : Datum();
}

/// A builder is its context.
static void addBuilderMethods(Table &table) {
  table.add("getContext", [](MLIRContext *self) { return self; });
  table.add("getIntegerType", [](MLIRContext *self, int64_t width) {
    return makeInteger(self, width);
  });
  table.add("getIntegerType", [](MLIRContext *self, int64_t width,
                                 int64_t isSigned) {
    return makeInteger(self, width,
                       isSigned ? IntegerType::Signed : IntegerType::Unsigned);
  });
  for (int64_t width : {1, 2, 4, 8, 16, 32, 64})
    table.add(("getI" + Twine(width) + "Type").str(),
              [width](MLIRContext *self) { return makeInteger(self, width); });
#define GRAFT_BUILD(method)                                                    \
  table.add(#method, [](MLIRContext *self) { return Builder(self).method(); })
  GRAFT_BUILD(getIndexType);
  GRAFT_BUILD(getNoneType);
  GRAFT_BUILD(getBF16Type);
  GRAFT_BUILD(getF16Type);
  GRAFT_BUILD(getF32Type);
  GRAFT_BUILD(getF64Type);
  GRAFT_BUILD(getF80Type);
  GRAFT_BUILD(getF128Type);
}

/// Those of stock kinds outside `builtin` go by the kind's name.
static void addDialectMethods(Table &table) {
  table.add("llvm.ptr.getAddressSpace",
            [](LLVM::LLVMPointerType self) { return self.getAddressSpace(); });
  table.add("llvm.struct.getBody",
            [](LLVM::LLVMStructType self) { return self.getBody(); });
  table.add("pdl.range.getElementType",
            [](pdl::RangeType self) { return self.getElementType(); });
}

Function tablegen::findMethod(StringRef name, size_t count) {
  static const Table &methods = *[] {
    auto *table = new Table();
    for (auto *add :
         {addScalarMethods, addShapedMethods, addAttributeMethods,
          addListMethods, addOpMethods, addBuilderMethods, addDialectMethods})
      add(*table);
    return table;
  }();
  return methods.find(name, count);
}

static Datum makeVector(const List &sizes, Type element) {
  SmallVector<int64_t> shape;
  for (const Datum &size : sizes)
    shape.push_back(size.as<int64_t>().value_or(0));
  return llvm::all_of(shape, [](int64_t size) { return size > 0; }) &&
                 VectorType::isValidElementType(element)
             ? Datum(VectorType::get(shape, element))
             : Datum();
}

static void addFunctions(Table &table) {
  for (StringRef name : {"succeeded", "ArrayRef", "SmallVector", "TypeRange"})
    table.add(name, [](const Datum &value) { return value; });
  table.add("SmallVector", [](int64_t count, const Datum &each) {
    return isIndexInto(count, size_t{1} << 20) ? Datum(List(count, each))
                                               : Datum();
  });
  for (StringRef name : {"equal", "equal_to"})
    table.add(name, [](const Datum &lhs, const Datum &rhs) {
      return fromTruth(lhs.equals(rhs));
    });
  table.add("is_contained", [](const List &all, const Datum &wanted) {
    return fromTruth(holdsForAny(
        all, [&](const Datum &each) { return each.equals(wanted); }));
  });
  table.add("bool",
            [](const Datum &value) { return fromTruth(value.getTruth()); });
  table.add("is_sorted", [](const List &all) {
    return fromTruth(holdsForAll(
        llvm::zip(all, llvm::drop_begin(all, !all.empty())), [](auto pair) {
          std::optional<int64_t> first =
              std::get<0>(pair).template as<int64_t>();
          std::optional<int64_t> second =
              std::get<1>(pair).template as<int64_t>();
          return first && second ? std::optional(*first <= *second)
                                 : std::nullopt;
        }));
  });
  // Each dialect with comparisons has a function of this name and meaning.
  table.add("getI1SameShape", [](Type type) {
    Type flag = IntegerType::get(type.getContext(), 1);
    return isa<ShapedType>(type) ? withElement(cast<ShapedType>(type), flag)
                                 : Datum(flag);
  });
  table.add("min", [](int64_t lhs, int64_t rhs) { return std::min(lhs, rhs); });
  table.add("max", [](int64_t lhs, int64_t rhs) { return std::max(lhs, rhs); });
  table.add("isPowerOf2_64",
            [](int64_t value) { return llvm::isPowerOf2_64(value); });
  table.add("Log2_64_Ceil",
            [](int64_t value) { return llvm::Log2_64_Ceil(value); });
  table.add("getElementTypeOrSelf",
            [](Type type) { return getElementTypeOrSelf(type); });
  table.add("getElementTypeOrSelf",
            [](Value value) { return getElementTypeOrSelf(value); });
  table.add("getElementTypeOrSelf", [](TypedAttr value) {
    return getElementTypeOrSelf(value.getType());
  });
  table.add("getFlattenedTypes",
            [](TupleType tuple) { return getFlattenedTypes(tuple); });
  table.add("verifyCompatibleShape", [](Type lhs, Type rhs) {
    return succeeded(verifyCompatibleShape(lhs, rhs));
  });
  table.add("ShapedType::isDynamic",
            [](int64_t size) { return ShapedType::isDynamic(size); });
  table.add("IntegerType::get", [](MLIRContext *context, int64_t width) {
    return makeInteger(context, width);
  });
  table.add("IndexType::get",
            [](MLIRContext *context) { return IndexType::get(context); });
  table.add("NoneType::get",
            [](MLIRContext *context) { return NoneType::get(context); });
  table.add("BFloat16Type::get",
            [](MLIRContext *context) { return BFloat16Type::get(context); });
  table.add("VectorType::get", [](const List &shape, Type element) {
    return makeVector(shape, element);
  });
  table.add("ComplexType::get", [](Type element) {
    return element.isIntOrFloat() ? Datum(ComplexType::get(element)) : Datum();
  });
}

/// Each name starts with its dialect's namespace.
static void addDialectFunctions(Table &table) {
  table.add("LLVM::isCompatibleType",
            [](Type type) { return LLVM::isCompatibleType(type); });
  table.add("LLVM::isCompatibleOuterType",
            [](Type type) { return LLVM::isCompatibleOuterType(type); });
  table.add("LLVM::isCompatibleVectorType",
            [](Type type) { return LLVM::isCompatibleVectorType(type); });
  table.add("LLVM::isCompatibleFloatingPointType", [](Type type) {
    return LLVM::isCompatibleFloatingPointType(type);
  });
  table.add("pdl::RangeType::get", [](Type element) {
    return isa<pdl::PDLType>(element) && !isa<pdl::RangeType>(element)
               ? Datum(pdl::RangeType::get(element))
               : Datum();
  });
}

Function tablegen::findFunction(StringRef name, size_t count) {
  static const Table &functions = *[] {
    auto *table = new Table();
    addFunctions(*table);
    addDialectFunctions(*table);
    return table;
  }();
  return functions.find(name, count);
}
