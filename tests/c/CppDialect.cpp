// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Calls.h"
#include "mlir/CAPI/IR.h"
#include "mlir/IR/Action.h"
#include "mlir/Interfaces/CallInterfaces.h"

using namespace mlir;

namespace {
struct PlainOp
    : Op<PlainOp, OpTrait::VariadicOperands, OpTrait::VariadicResults> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(PlainOp)
  using Op::Op;
  static StringRef getOperationName() { return "cpp.plain"; }
  static ArrayRef<StringRef> getAttributeNames() { return {}; }
};

struct CallOp
    : Op<CallOp, OpTrait::VariadicOperands, OpTrait::VariadicResults,
         ArgAndResultAttrsOpInterface::Trait, CallOpInterface::Trait> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(CallOp)
  using Op::Op;
  static StringRef getOperationName() { return "cpp.call"; }
  static ArrayRef<StringRef> getAttributeNames() { return {}; }

  CallInterfaceCallable getCallableForCallee() {
    return (*this)->getAttrOfType<SymbolRefAttr>("callee");
  }
  void setCalleeFromCallable(CallInterfaceCallable callee) {
    (*this)->setAttr("callee", cast<SymbolRefAttr>(callee));
  }
  OperandRange getArgOperands() { return getOperands(); }
  MutableOperandRange getArgOperandsMutable() { return {*this}; }

  ArrayAttr getArgAttrsAttr() { return nullptr; }
  ArrayAttr getResAttrsAttr() { return nullptr; }
  void setArgAttrsAttr(ArrayAttr) {}
  void setResAttrsAttr(ArrayAttr) {}
  Attribute removeArgAttrsAttr() { return nullptr; }
  Attribute removeResAttrsAttr() { return nullptr; }
};

struct CppDialect : Dialect {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(CppDialect)
  explicit CppDialect(MLIRContext *owner)
      : Dialect(getDialectNamespace(), owner, TypeID::get<CppDialect>()) {
    addOperations<PlainOp, CallOp>();
  }
  static StringRef getDialectNamespace() { return "cpp"; }
};
} // namespace

void loadCppDialect(MlirContext target) {
  unwrap(target)->loadDialect<CppDialect>();
}

void replaceActionHandler(MlirContext target) {
  unwrap(target)->registerActionHandler(
      [](function_ref<void()> action, const tracing::Action &) { action(); });
}
