// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_CALLS_CALLVIEW_H
#define GRAFT_CALLS_CALLVIEW_H

#include "Interfaces/Selection.h"
#include "mlir-graft/Interfaces/Call.h"
#include "mlir/Interfaces/CallInterfaces.h"

namespace mlir::LLVM {
class LLVMFunctionType;
} // namespace mlir::LLVM

namespace graft {

/// How the ops of one name are calls.
struct CallKind {
  /// Null for a C++ call without a model.
  const GraftCallModel *model = nullptr;
  /// A C++ call keeps its own callee and arguments.
  bool isCpp = true;

  /// True if MLIR's analyses, which pair every value, would misread the op.
  bool needsSplit() const {
    return model && (model->getForwardedOperands ||
                     model->getForwardedResults || model->areTypesCompatible);
  }
};

/// The call models of one context.
struct CallKinds {
  /// Null if the context has none.
  static const CallKinds *lookup(MLIRContext *context);

  DenseMap<OperationName, CallKind> byName;
};

/// Empty for an op that is no call.
std::optional<CallKind> findCallKind(OperationName name);

/// What a call of ours shows MLIR as its callee: null unless that is callable.
/// Analyses would wait for ever for any other symbol to return.
Operation *resolveToCallable(Operation *call, SymbolTableCollection *tables);

/// The signature that a variadic `llvm.call` or `llvm.invoke` states, or null.
LLVM::LLVMFunctionType getVariadicSignature(Operation *call);

/// Where one call keeps its callee and its forwarded values.
struct CallView {
  /// Fails with a diagnostic if a callback does, or if its answer does not fit.
  static FailureOr<CallView> of(Operation *op, CallKind kind);

  CallInterfaceCallable getCallee() const;
  /// Null if the callee resolves to no callable. `tables` may be null.
  CallableOpInterface resolve(SymbolTableCollection *tables) const;
  /// The callee, if a pass on `root` can see into it. Looking further would
  /// race with passes on other ops, and cost a symbol table for each.
  CallableOpInterface resolveWithin(Operation *root,
                                    SymbolTableCollection &tables) const;

  OperandRange getArguments() const { return operands.of(op->getOperands()); }
  ResultRange getResults() const { return results.of(op->getResults()); }

  /// Whether a pass may add forwarded values, or remove some.
  bool isResizable() const;

  /// Pairs the forwarded values with a signature.
  LogicalResult verifyAgainst(TypeRange inputs, TypeRange outputs) const;
  LogicalResult verify(SymbolTableCollection *tables) const;

  Operation *op;
  CallKind kind;
  /// A direct call has the first two, and an indirect one the third. The name
  /// is empty if a C++ op keeps its callee outside its attributes.
  SymbolRefAttr symbol;
  SmallString<16> symbolName;
  std::optional<size_t> calleeOperand;
  Span operands;
  Span results;
};

} // namespace graft

#endif // GRAFT_CALLS_CALLVIEW_H
