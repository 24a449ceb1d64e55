// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

include "mlir/IR/OpBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Dice_Dialect : Dialect {
  let name = "dice";
  let cppNamespace = "::dice";
}

def Dice_Generator : Resource<"Generator">;

class Dice_Op<string mnemonic, list<Trait> traits> : Op<Dice_Dialect, mnemonic, traits> {
  let arguments = (ins I32:$faces);
  let results = (outs I32:$result);
  let assemblyFormat = "$faces attr-dict";
}

def Dice_RollOp : Dice_Op<"roll", [MemoryEffects<[MemWrite<Dice_Generator>]>]>;
def Dice_MeanOp : Dice_Op<"mean", [Pure]>;
def Dice_OddsOp
    : Dice_Op<"odds", [NoMemoryEffect, DeclareOpInterfaceMethods<ConditionallySpeculatable>]>;
def Dice_PeekOp : Dice_Op<"peek", [DeclareOpInterfaceMethods<MemoryEffectsOpInterface>]>;

def Dice_RepeatOp
    : Op<Dice_Dialect, "repeat", [NoTerminator, SingleBlock, RecursiveMemoryEffects]> {
  let regions = (region AnyRegion:$body);
  let assemblyFormat = "$body attr-dict";
}
