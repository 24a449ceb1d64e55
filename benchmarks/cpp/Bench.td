// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The benchmark dialect as TableGen has it, against which the others are timed.

include "mlir/IR/OpBase.td"
include "mlir/Interfaces/CallInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "mlir/IR/SymbolInterfaces.td"

def Bench : Dialect {
  let name = "bench";
  let cppNamespace = "::bench";
  let hasConstantMaterializer = 1;
  let dependentDialects = ["::mlir::arith::ArithDialect", "::mlir::tensor::TensorDialect"];
}

def ConstantOp : Op<Bench, "constant", [Pure, ConstantLike]> {
  let arguments = (ins I64Attr:$value);
  let results = (outs I64:$result);
  let assemblyFormat = "$value attr-dict";
  let hasFolder = 1;
}

def Costed : OpInterface<"Costed"> {
  let cppNamespace = "::bench";
  let methods = [InterfaceMethod<"", "intptr_t", "getCycles">];
}

class BinaryOp<string mnemonic, list<Trait> traits>
    : Op<Bench, mnemonic, traits # [DeclareOpInterfaceMethods<Costed>]> {
  let arguments = (ins I64:$lhs, I64:$rhs);
  let results = (outs I64:$result);
  let assemblyFormat = "$lhs `,` $rhs attr-dict";
  let hasFolder = 1;
}

def AddOp : BinaryOp<"add", [Pure, Commutative]> {
  let hasCanonicalizeMethod = 1;
}

def DivOp : BinaryOp<"div", [NoMemoryEffect, ConditionallySpeculatable]> {
  let extraClassDeclaration = "::mlir::Speculation::Speculatability getSpeculatability();";
}

def ScaleOp : Op<Bench, "scale", [
    Pure, AllTypesMatch<["input", "result"]>,
    DeclareOpInterfaceMethods<ReifyRankedShapedTypeOpInterface, ["reifyDimOfResult"]>]> {
  let arguments = (ins AnyRankedTensor:$input, I64Attr:$factor);
  let results = (outs AnyRankedTensor:$result);
  let assemblyFormat = "$input `,` $factor attr-dict `:` type($input)";
}

def CallOp : Op<Bench, "call", [
    DeclareOpInterfaceMethods<CallOpInterface>, DeclareOpInterfaceMethods<SymbolUserOpInterface>]> {
  let arguments = (ins FlatSymbolRefAttr:$callee, Variadic<AnyType>:$inputs,
                       OptionalAttr<DictArrayAttr>:$arg_attrs, OptionalAttr<DictArrayAttr>:$res_attrs);
  let results = (outs Variadic<AnyType>:$values);
  let assemblyFormat = "$callee `(` $inputs `)` attr-dict `:` functional-type($inputs, $values)";
}
