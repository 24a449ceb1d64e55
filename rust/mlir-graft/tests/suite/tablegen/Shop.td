// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// A dialect with a hole of each sort.

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Shop : Dialect {
  let name = "shop";
  let cppNamespace = "::shop";
  let hasConstantMaterializer = 1;
  let useDefaultTypePrinterParser = 1;
  let useDefaultAttributePrinterParser = 1;
}

def IsSmall : CPred<"isSmall($_self)">;
def Small : Type<IsSmall, "a small type">;
def Code : Attr<CPred<"isCode($_self)">, "a code">;

def Audited : NativeOpTrait<"Audited"> {
  let cppNamespace = "::shop";
}

def Priced : OpInterface<"Priced"> {
  let cppNamespace = "::shop";
  let methods = [InterfaceMethod<"", "int64_t", "getPrice">];
}

def Crate : TypeDef<Shop, "Crate"> {
  let mnemonic = "crate";
  let parameters = (ins "int64_t":$size);
  let assemblyFormat = "`<` $size `>`";
  let genVerifyDecl = 1;
}

def Label : TypeDef<Shop, "Label"> {
  let mnemonic = "label";
  let parameters = (ins "int64_t":$number);
  let hasCustomAssemblyFormat = 1;
}

def Wrap : Op<Shop, "wrap", [Pure, Audited, Priced]> {
  let arguments = (ins Small:$item, OptionalAttr<Code>:$code);
  let results = (outs AnyType:$parcel);
  let assemblyFormat = "$item attr-dict `:` type($item) `to` type($parcel)";
  let hasFolder = 1;
}

def Order : Op<Shop, "order"> {
  let arguments = (ins I64Attr:$count, DefaultValuedAttr<I64Attr, "usualDays()">:$days);
  let assemblyFormat = "custom<Dozens>($count) attr-dict";
  let hasVerifier = 1;
}

def Weigh : Op<Shop, "weigh", [
    TypesMatchWith<"it has the item's scale", "item", "weight", "getScale($_self)">,
    PredOpTrait<"the item is used once", CPred<"isUsedOnce($item)">>]> {
  let arguments = (ins AnyType:$item);
  let results = (outs AnyType:$weight);
  let assemblyFormat = "$item attr-dict `:` type($item)";
}
