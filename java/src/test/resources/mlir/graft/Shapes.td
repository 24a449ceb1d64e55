// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// A dialect with a part of each shape, and an attribute of each sort that has a Java value.

include "mlir/Dialect/Arith/IR/ArithBase.td"
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"

def Shapes : Dialect {
  let name = "shapes";
  let cppNamespace = "::shapes";
  let useDefaultTypePrinterParser = 1;
  let useDefaultAttributePrinterParser = 1;
  let dependentDialects = ["::mlir::arith::ArithDialect"];
}

def Side : I32EnumAttr<"Side", "a side", [
    I32EnumAttrCase<"Left", 3, "left">, I32EnumAttrCase<"FarRight", 7, "farRight">]> {
  let cppNamespace = "::shapes";
}

def Cap : I32Enum<"Cap", "the end of a line", [
    I32EnumCase<"Flat", 0, "flat">, I32EnumCase<"Round", 5, "round">]> {
  let cppNamespace = "::shapes";
}
def CapAttr : EnumAttr<Shapes, Cap, "cap"> { let assemblyFormat = "`<` $value `>`"; }

def Bold : I32BitEnumAttrCaseBit<"Bold", 0, "bold">;
def Dashed : I32BitEnumAttrCaseBit<"Dashed", 31, "dashed">;
def Style : I32BitEnumAttr<"Style", "how a line is drawn", [
    I32BitEnumAttrCaseNone<"None", "none">, Bold, Dashed,
    I32BitEnumAttrCaseGroup<"Loud", [Bold, Dashed], "loud">]> {
  let cppNamespace = "::shapes";
}

def Grid : TypeDef<Shapes, "Grid"> {
  let mnemonic = "grid";
  let parameters = (ins "int64_t":$cells, "::mlir::Type":$element,
                        DefaultValuedParameter<"int64_t", "1">:$gap);
  let assemblyFormat = "`<` $cells `,` $element (`,` $gap^)? `>`";
}

def Pen : AttrDef<Shapes, "Pen"> {
  let mnemonic = "pen";
  let parameters = (ins StringRefParameter<>:$color,
                        OptionalParameter<"::mlir::StringAttr">:$maker);
  let assemblyFormat = "`<` $color (`,` $maker^)? `>`";
}

def ValuesOp : Op<Shapes, "values"> {
  let arguments = (ins
      UnitAttr:$unit, OptionalAttr<BoolAttr>:$truth, OptionalAttr<SI8Attr>:$small,
      OptionalAttr<UI32Attr>:$count, OptionalAttr<I64Attr>:$large, OptionalAttr<UI64Attr>:$huge,
      OptionalAttr<IndexAttr>:$position, OptionalAttr<F32Attr>:$single, OptionalAttr<F64Attr>:$twice,
      OptionalAttr<StrAttr>:$text, OptionalAttr<FlatSymbolRefAttr>:$symbol,
      OptionalAttr<TypeAttr>:$type, OptionalAttr<StrArrayAttr>:$texts,
      OptionalAttr<DenseBoolArrayAttr>:$truths, OptionalAttr<DenseI8ArrayAttr>:$bytes,
      OptionalAttr<DenseI16ArrayAttr>:$shorts, OptionalAttr<DenseI32ArrayAttr>:$ints,
      OptionalAttr<DenseI64ArrayAttr>:$longs, OptionalAttr<DictionaryAttr>:$map,
      OptionalAttr<AnyAttr>:$any, UnitProp:$filled);
}

def LineOp : Op<Shapes, "line"> {
  let arguments = (ins
      Side:$side, I32:$length, DefaultValuedAttr<I32Attr, "2">:$width,
      DefaultValuedAttr<CapAttr, "::shapes::Cap::Round">:$cap, OptionalAttr<Style>:$style,
      OptionalAttr<Pen>:$pen, OptionalAttr<Arith_FastMathAttr>:$fastmath);
  let results = (outs I32:$end);
}

def SegmentsOp : Op<Shapes, "segments", [AttrSizedOperandSegments, AttrSizedResultSegments]> {
  let arguments = (ins Variadic<AnyType>:$many, Optional<AnyType>:$maybe, AnyType:$one,
                       VariadicOfVariadic<AnyType, "row_sizes">:$rows, DenseI32ArrayAttr:$row_sizes);
  let results = (outs Optional<AnyType>:$first, Variadic<AnyType>:$rest);
}

def MiddleOp : Op<Shapes, "middle", [NoTerminator]> {
  let arguments = (ins AnyType:$head, Variadic<AnyType>:$body, AnyType:$tail);
  let regions = (region AnyRegion:$main, VariadicRegion<AnyRegion>:$others);
}

def PickOp : Op<Shapes, "pick", [DeclareOpInterfaceMethods<InferTypeOpInterface>]> {
  let arguments = (ins Side:$side, AnyType:$left, AnyType:$right);
  let results = (outs AnyType:$picked);
}
