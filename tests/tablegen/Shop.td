// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// A dialect with a hole of each sort, and with most of what needs none.

include "mlir/IR/BuiltinTypeInterfaces.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"
include "mlir/IR/RegionKindInterface.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Shop_Dialect : Dialect {
  let name = "shop";
  let summary = "goods and their prices";
  let cppNamespace = "::acme::shop";
  let dependentDialects = ["::mlir::arith::ArithDialect"];
  let hasConstantMaterializer = 1;
  let useDefaultAttributePrinterParser = 1;
  let extraClassDeclaration = "::mlir::Type parseType(::mlir::DialectAsmParser &) const override;";
}

class Shop_Type<string name, string word, list<Trait> traits = []>
    : TypeDef<Shop_Dialect, name, traits> {
  let mnemonic = word;
}

def Shop_Receipt : Shop_Type<"Receipt", "receipt", [MemRefElementTypeInterface]>;
def Shop_Crate : Shop_Type<"Crate", "crate"> {
  let parameters = (ins AnyInteger:$content, DefaultValuedParameter<"unsigned", "12">:$count);
  let assemblyFormat = "`<` $content (`,` $count^)? `>`";
  let genVerifyDecl = 1;
}
def Shop_Shelf : Shop_Type<"Shelf", "shelf"> {
  let parameters = (ins "int64_t":$height);
  let hasCustomAssemblyFormat = 1;
}

def Shop_Label : AttrDef<Shop_Dialect, "Label"> {
  let mnemonic = "label";
  let parameters = (ins "::mlir::Attribute":$subject);
  let hasCustomAssemblyFormat = 1;
}

def Shop_Pace : I32Enum<"Pace", "how soon", [I32EnumCase<"Slow", 0, "slow">,
                                             I32EnumCase<"Fast", 1, "fast">]> {
  let cppNamespace = "::acme::shop";
}
def Shop_PaceAttr : EnumAttr<Shop_Dialect, Shop_Pace, "pace">;

def Shop_Priced : OpInterface<"Priced"> {
  let cppNamespace = "::acme::shop";
  let methods = [InterfaceMethod<"", "int64_t", "getPrice">];
  let verify = "return verifyPrice($_op);";
}
def Shop_Taxed : NativeOpTrait<"Taxed"> { let cppNamespace = "::acme::shop"; }

def Shop_IsSmall : CPred<"isSmall($_self)">;
def Shop_Small : Type<And<[AnyInteger.predicate, Shop_IsSmall]>, "small integer">;

class Shop_Op<string name, list<Trait> traits = []> : Op<Shop_Dialect, name, traits>;

def Shop_AddOp : Shop_Op<"add", [Pure, Commutative, SameOperandsAndResultType, Shop_Taxed]> {
  let summary = "adds two prices";
  let arguments = (ins Shop_Small:$lhs, Shop_Small:$rhs,
                       DefaultValuedAttr<Shop_PaceAttr, "Pace::Slow">:$pace);
  let results = (outs Shop_Small:$sum);
  let assemblyFormat = "$lhs `,` $rhs (`at` $pace^)? attr-dict `:` type($sum)";
  let hasFolder = 1;
  let hasVerifier = 1;
  let hasCanonicalizer = 1;
}

def Shop_PriceOp : Shop_Op<"price", [Pure, ConstantLike,
                                     DeclareOpInterfaceMethods<Shop_Priced>]> {
  let arguments = (ins ConfinedAttr<I32Attr, [IntMaxValue<99>]>:$value);
  let results = (outs I32);
  let assemblyFormat = "custom<Cents>($value) attr-dict";
  let hasFolder = 1;
}

def Shop_TakeOp : Shop_Op<"take", [
    TypesMatchWith<"it gives the content", "crate", "item",
                   "::llvm::cast<CrateType>($_self).getContent()">]> {
  let arguments = (ins Arg<Shop_Crate, "", [MemRead]>:$crate);
  let results = (outs AnyType:$item, Shop_Receipt:$receipt);
  let assemblyFormat = "$crate attr-dict `:` type($crate)";
}

def Shop_WidenOp : Shop_Op<"widen", [
    TypesMatchWith<"it is twice as wide", "input", "output", "widen($_self)">]> {
  let arguments = (ins AnyInteger:$input, DefaultValuedAttr<I64Attr, "getFee()">:$fee,
                       OptionalAttr<ConfinedAttr<StrAttr, [
                           AttrConstraint<CPred<"isPolite($_self)">, "that is polite">]>>:$note);
  let results = (outs AnyInteger:$output);
  let assemblyFormat = "$input attr-dict `:` type($input)";
}

def Shop_SplitOp : Shop_Op<"split", [Pure]> {
  let extraClassDeclaration = "::mlir::Speculation::Speculatability getSpeculatability();";
}

def Shop_DepotOp : Shop_Op<"depot", [Pure, Symbol, SymbolTable, NoTerminator, IsolatedFromAbove]> {
  let regions = (region SizedRegion<1>:$body);
  let extraClassDeclaration = "bool canDiscardOnUseEmpty () { return false; }";
}

def Shop_BitsAttr : Attr<I64Attr.predicate, "bits"> {
  let storageType = I64Attr.storageType;
  let valueType = I64;
  let constBuilderCall = "$_builder.getI64IntegerAttr($0 * 8)";
}
def Shop_WeighOp : Shop_Op<"weigh"> {
  let arguments = (ins DefaultValuedAttr<Shop_BitsAttr, "2">:$scaled,
                       DefaultValuedAttr<I64Attr, "static_cast<uint32_t>(-1)">:$wrapped,
                       DefaultValuedAttr<I64Attr, "-1u">:$negated,
                       DefaultValuedAttr<F32Attr, "static_cast<int>(2.5)">:$cut,
                       DefaultValuedAttr<F64Attr, "1e-5">:$slack);
}

def Shop_PairOp : Shop_Op<"pair", [AllRanksMatch<["lhs", "rhs"]>,
                                   PredOpTrait<"they go together", CPred<"fit($lhs, $rhs)">>]> {
  let arguments = (ins RankedTensorOf<[F32]>:$lhs, RankedTensorOf<[F32]>:$rhs);
  let hasCustomAssemblyFormat = 1;
}

def Shop_VisitOp : Shop_Op<"visit", [RecursiveMemoryEffects, InferTypeOpAdaptor,
                                     DeclareOpInterfaceMethods<MemoryEffectsOpInterface>,
                                     SingleBlockImplicitTerminator<"LeaveOp">]> {
  let results = (outs AnyType:$mood);
  let regions = (region SizedRegion<1>:$body);
  let assemblyFormat = "$body attr-dict";
}
def Shop_LeaveOp : Shop_Op<"leave", [Pure, Terminator, HasParent<"VisitOp">]> {
  let assemblyFormat = "attr-dict";
}

def Shop_PlanOp : Shop_Op<"plan", [Symbol] # GraphRegionNoTerminator.traits> {
  let arguments = (ins SymbolNameAttr:$sym_name, OptionalAttr<StrAttr>:$sym_visibility,
                       UnitProp:$draft, DefaultValuedProp<I64Prop, "3">:$floors);
  let regions = (region AnyRegion:$body);
  let assemblyFormat = "$sym_name (`draft` $draft^)? `floors` $floors $body attr-dict";
}
