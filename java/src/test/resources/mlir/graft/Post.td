// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// A dialect with a hole of each sort.

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Post : Dialect {
  let name = "post";
  let cppNamespace = "::post";
  let useDefaultTypePrinterParser = 1;
  let useDefaultAttributePrinterParser = 1;
  let hasConstantMaterializer = 1;
  let hasOperationAttrVerify = 1;
}

def Post_Parcel : TypeDef<Post, "Parcel"> {
  let mnemonic = "parcel";
  let parameters = (ins "int64_t":$grams);
  let assemblyFormat = "`<` $grams `>`";
  let genVerifyDecl = 1;
}

def Post_Zone : AttrDef<Post, "Zone"> {
  let mnemonic = "zone";
  let parameters = (ins "int64_t":$number);
  let hasCustomAssemblyFormat = 1;
}

def Post_Coin : Type<And<[AnySignlessInteger.predicate, CPred<"isCoin($_self)">]>, "coin">;
def Post_Code : ConfinedAttr<StrAttr, [AttrConstraint<CPred<"isCode($_self)">, "of five digits">]>;

def Post_Priced : OpInterface<"Priced"> {
  let cppNamespace = "::post";
  let methods = [InterfaceMethod<"In cents.", "int64_t", "getPrice">];
  let verify = [{ return verifyPrice($_op); }];
}

def Post_SendOp : Op<Post, "send", [Post_Priced]> {
  let summary = "Sends a parcel";
  let arguments = (ins Post_Parcel:$parcel, Post_Code:$code,
                       DefaultValuedAttr<I64Attr, "::post::kUsualDays">:$days);
  let assemblyFormat = "$parcel custom<Address>($code) attr-dict `:` qualified(type($parcel))";
  let hasVerifier = 1;
}

def Post_AddOp : Op<Post, "add", [Pure, AllTypesMatch<["lhs", "rhs", "sum"]>]> {
  let arguments = (ins Post_Coin:$lhs, Post_Coin:$rhs);
  let results = (outs Post_Coin:$sum);
  let assemblyFormat = "$lhs `,` $rhs attr-dict `:` type($sum)";
  let hasFolder = 1;
}

def Post_WidenOp : Op<Post, "widen", [
    TypesMatchWith<"it doubles the width", "narrow", "wide", "doubleWidth($_self)">,
    PredOpTrait<"it has a result", CPred<"$_op.getNumResults() == 1">>]> {
  let arguments = (ins AnySignlessInteger:$narrow);
  let results = (outs AnyInteger:$wide);
  let assemblyFormat = "$narrow attr-dict `:` type($narrow)";
}
