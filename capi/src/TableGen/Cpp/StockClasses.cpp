// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// MLIR's classes that no one kind's name stands for.

#include "TableGen/Cpp/Library.h"
#include "mlir/Dialect/Bufferization/IR/BufferizationTypeInterfaces.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/LLVMIR/LLVMTypes.h"
#include "mlir/Dialect/PDL/IR/PDLTypes.h"
#include "mlir/Dialect/Quant/IR/QuantTypes.h"
#include "mlir/Dialect/SCF/IR/DeviceMappingInterface.h"
#include "mlir/Dialect/SPIRV/IR/SPIRVTypes.h"
#include "mlir/Dialect/Transform/Interfaces/TransformInterfaces.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/IR/VectorTypes.h"
#include "llvm/ADT/StringSwitch.h"

using namespace graft;
using namespace graft::tablegen;

ClassTest tablegen::findClassTest(StringRef cppName) {
#define GRAFT_CLASS(Class)                                                     \
  Case(#Class, [](const Datum &value) { return value.as<Class>().has_value(); })
  return llvm::StringSwitch<ClassTest>(cppName)
      .GRAFT_CLASS(Type)
      .GRAFT_CLASS(FloatType)
      .GRAFT_CLASS(ShapedType)
      .GRAFT_CLASS(TensorType)
      .GRAFT_CLASS(BaseMemRefType)
      .GRAFT_CLASS(FixedVectorType)
      .GRAFT_CLASS(ScalableVectorType)
      .GRAFT_CLASS(PtrLikeTypeInterface)
      .GRAFT_CLASS(MemRefElementTypeInterface)
      .GRAFT_CLASS(VectorElementTypeInterface)
      // Builtin types get these two only when that dialect is loaded.
      .Case("bufferization::TensorLikeType",
            [](const Datum &value) {
              return value.as<TensorType>() ||
                     value.as<bufferization::TensorLikeType>();
            })
      .Case("bufferization::BufferLikeType",
            [](const Datum &value) {
              return value.as<BaseMemRefType>() ||
                     value.as<bufferization::BufferLikeType>();
            })
      .GRAFT_CLASS(pdl::PDLType)
      .GRAFT_CLASS(LLVM::LLVMTokenType)
      .GRAFT_CLASS(LLVM::LLVMVoidType)
      .GRAFT_CLASS(gpu::AsyncTokenType)
      .GRAFT_CLASS(gpu::MMAMatrixType)
      .GRAFT_CLASS(spirv::PointerType)
      .GRAFT_CLASS(spirv::StructType)
      .GRAFT_CLASS(quant::QuantizedType)
      .GRAFT_CLASS(quant::UniformQuantizedType)
      .GRAFT_CLASS(quant::UniformQuantizedPerAxisType)
      .GRAFT_CLASS(transform::TransformHandleTypeInterface)
      .GRAFT_CLASS(transform::TransformValueHandleTypeInterface)
      .GRAFT_CLASS(transform::TransformParamTypeInterface)
      .GRAFT_CLASS(Attribute)
      .GRAFT_CLASS(BoolAttr)
      .GRAFT_CLASS(TypedAttr)
      .GRAFT_CLASS(LocationAttr)
      .GRAFT_CLASS(DistinctAttr)
      .GRAFT_CLASS(FlatSymbolRefAttr)
      .GRAFT_CLASS(ElementsAttr)
      .GRAFT_CLASS(DenseElementsAttr)
      .GRAFT_CLASS(DenseIntElementsAttr)
      .GRAFT_CLASS(DenseFPElementsAttr)
      .GRAFT_CLASS(SplatElementsAttr)
      .GRAFT_CLASS(DenseBoolArrayAttr)
      .GRAFT_CLASS(DenseI8ArrayAttr)
      .GRAFT_CLASS(DenseI16ArrayAttr)
      .GRAFT_CLASS(DenseI32ArrayAttr)
      .GRAFT_CLASS(DenseI64ArrayAttr)
      .GRAFT_CLASS(DenseF32ArrayAttr)
      .GRAFT_CLASS(DenseF64ArrayAttr)
      .GRAFT_CLASS(MemRefLayoutAttrInterface)
      .GRAFT_CLASS(DeviceMappingAttrInterface)
      .GRAFT_CLASS(DeviceMaskingAttrInterface)
      .GRAFT_CLASS(ub::PoisonAttrInterface)
      .Default(nullptr);
}
