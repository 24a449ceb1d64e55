// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Interfaces that MLIR 21 lacks, as far as this library uses them. Users' ops
// can have them and be asked for them. No stock op or pass knows them.

include "mlir/IR/OpBase.td"

class LaterInterface<string name> : OpInterface<name> {
  let cppNamespace = "::mlir";
}

class Method<string result, string name, dag arguments = (ins)>
    : InterfaceMethod<"", result, name, arguments>;

def : LaterInterface<"ArgAndResultAttrsOpInterface">;

def : LaterInterface<"AlignmentAttrOpInterface"> {
  let methods = [Method<"::llvm::MaybeAlign", "getMaybeAlign">];
}

defvar pointerType = "::mlir::PtrLikeTypeInterface";
defvar pointer = !strconcat("::mlir::TypedValue<", pointerType, ">");

def : LaterInterface<"MemorySpaceCastOpInterface"> {
  let methods = [
    Method<pointer, "getSourcePtr">,
    Method<pointer, "getTargetPtr">,
    Method<"bool", "isValidMemorySpaceCast", (ins pointerType:$to, pointerType:$from)>,
    Method<"::mlir::MemorySpaceCastOpInterface", "cloneMemorySpaceCastOp",
           (ins "::mlir::OpBuilder &":$builder, pointerType:$to, pointer:$from)>,
    Method<"bool", "isSourcePromotable">,
  ];
  let extraClassDeclaration = [{
    static MemorySpaceCastOpInterface getIfPromotableCast(::mlir::Value value);
  }];
}

def : LaterInterface<"MemorySpaceCastConsumerOpInterface"> {
  let methods = [
    Method<"::llvm::FailureOr<std::optional<::llvm::SmallVector<::mlir::Value>>>",
           "bubbleDownCasts", (ins "::mlir::OpBuilder &":$builder)>,
  ];
}
