// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

include "mlir/Dialect/Arith/IR/ArithBase.td"
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/Interfaces/InferTypeOpInterface.td"

def Shop : Dialect {
  let name = "shop";
  let dependentDialects = ["::mlir::arith::ArithDialect"];
  let useDefaultTypePrinterParser = 1;
  let useDefaultAttributePrinterParser = 1;
}

def Speed : I32EnumAttr<"Speed", "a speed", [I32EnumAttrCase<"Slow", 0, "slow">,
                                             I32EnumAttrCase<"NextDay", 5, "next_day">]> {
  let cppNamespace = "::shop";
  let genSpecializedAttr = 0;
}
def OutboundAttr : EnumAttr<Shop, Speed, "outbound">;
def ReturnAttr : EnumAttr<Shop, Speed, "return"> { let cppClassName = "ReturnAttr"; }

def Crate : TypeDef<Shop, "Crate"> {
  let mnemonic = "crate";
  let parameters = (ins "::mlir::Type":$content, ArrayRefParameter<"int64_t">:$sizes);
  let assemblyFormat = "`<` $content `,` $sizes `>`";
}

def Label : AttrDef<Shop, "Label"> {
  let mnemonic = "label";
  let parameters = (ins StringRefParameter<>:$text, DefaultValuedParameter<"unsigned", "1">:$copies);
  let assemblyFormat = "`<` $text (`,` $copies^)? `>`";
}

def Ship : Op<Shop, "ship", [AttrSizedOperandSegments, AllTypesMatch<["parcel", "sent"]>]> {
  let summary = "Sends a crate";
  let arguments = (ins Crate:$parcel, Label:$label, Optional<I32>:$insuredValue, Variadic<I1>:$checks,
                       DefaultValuedAttr<OutboundAttr, "::shop::Speed::Slow">:$speed,
                       OptionalAttr<ReturnAttr>:$returnSpeed,
                       OptionalAttr<Arith_FastMathAttr>:$fastmath,
                       OptionalAttr<I64ArrayAttr>:$route, UnitAttr:$fragile, UnitProp:$urgent);
  let results = (outs Crate:$sent);
}
