// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Bits_Dialect : Dialect {
  let name = "bits";
  let summary = "Rearranges the bits of machine words";
  let cppNamespace = "::bits";
  let hasConstantMaterializer = 1;
}

def Bits_IsWord : CPred<"::bits::isWord($_self)">;
def Bits_Word : Type<Bits_IsWord, "a word of 1 to 8 bytes">;

def Bits_Costed : OpInterface<"Costed"> {
  let description = "An op that takes time to run.";
  let cppNamespace = "::bits";
  let methods = [InterfaceMethod<"How long it takes.", "int64_t", "getCycles">];
}

class Bits_Op<string mnemonic, list<Trait> traits>
    : Op<Bits_Dialect, mnemonic, !listconcat(traits, [Pure])>;

def Bits_ConstantOp
    : Bits_Op<"constant", [ConstantLike, AllTypesMatch<["value", "result"]>]> {
  let summary = "A known word";
  let arguments = (ins TypedAttrInterface:$value);
  let results = (outs Bits_Word:$result);
  let assemblyFormat = "attr-dict $value";
  let hasFolder = 1;
}

def Bits_RotateOp : Bits_Op<"rotate", [AllTypesMatch<["input", "result"]>,
                                       DeclareOpInterfaceMethods<Bits_Costed>]> {
  let summary = "Rotates a word to the left, or by a negative amount to the right";
  let arguments = (ins Bits_Word:$input, I32Attr:$amount);
  let results = (outs Bits_Word:$result);
  let assemblyFormat = "$input custom<Direction>($amount) attr-dict `:` type($input)";
  let hasVerifier = 1;
  let hasFolder = 1;
}

def Bits_SwapBytesOp : Bits_Op<"swap_bytes", [AllTypesMatch<["input", "result"]>,
                                              DeclareOpInterfaceMethods<Bits_Costed>]> {
  let summary = "Reverses the bytes of a word";
  let arguments = (ins Bits_Word:$input);
  let results = (outs Bits_Word:$result);
  let assemblyFormat = "$input attr-dict `:` type($input)";
}
