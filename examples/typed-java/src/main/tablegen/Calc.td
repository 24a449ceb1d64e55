// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"

def Calc : Dialect { let name = "calc"; }

def Rounding : I32EnumAttr<"Rounding", "how a quotient is rounded",
    [I32EnumAttrCase<"Down", 0, "down">, I32EnumAttrCase<"Up", 1, "up">]>;

def Money : TypeDef<Calc, "Money"> {
  let mnemonic = "money";
  let parameters = (ins StringRefParameter<>:$currency, "int":$decimals);
  let assemblyFormat = "`<` $currency `,` $decimals `>`";
}

def DivOp : Op<Calc, "div"> {
  let summary = "Divides unsigned numbers";
  let arguments = (ins I32:$lhs, I32:$rhs, DefaultValuedAttr<Rounding, "Rounding::Down">:$rounding);
  let results = (outs I32:$quotient);
  let assemblyFormat = "$lhs `,` $rhs ($rounding^)? attr-dict";
  let hasFolder = 1;
}
