// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// What the random definitions build on.

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"

def ODialect : Dialect {
  let name = "o";
  let cppNamespace = "::o";
  let extraClassDeclaration = [{
    ::mlir::Attribute parseAttribute(::mlir::DialectAsmParser &, ::mlir::Type) const override;
    void printAttribute(::mlir::Attribute, ::mlir::DialectAsmPrinter &) const override;
    ::mlir::Type parseType(::mlir::DialectAsmParser &) const override;
    void printType(::mlir::Type, ::mlir::DialectAsmPrinter &) const override;
  }];
}

// It has only the generic form.
def Other : Op<ODialect, "other">;

def Pointer : Type<CPred<"::llvm::isa<::mlir::LLVM::LLVMPointerType>($_self)">, "pointer",
                   "::mlir::LLVM::LLVMPointerType">;

def FastMath : Attr<CPred<"::llvm::isa<::mlir::arith::FastMathFlagsAttr>($_self)">, "flags"> {
  let storageType = "::mlir::arith::FastMathFlagsAttr";
  let returnType = storageType;
  let convertFromStorage = "$_self";
}
