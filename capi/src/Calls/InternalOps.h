// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_CALLS_INTERNALOPS_H
#define GRAFT_CALLS_INTERNALOPS_H

#include "Calls/CallView.h"
#include "Compat/LaterInterfaces.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

/// The ops into which a call is split. They exist only while a pass runs.
namespace graft {

/// What it takes to put a split call back together, apart from its attributes.
/// Both halves carry it, as one attribute.
struct SplitLayout {
  static SplitLayout decode(Attribute encoded);
  Attribute encode() const;

  StringAttr opName;
  /// The attribute that held a direct call's callee. It may be empty.
  StringAttr symbolName;
  /// All the operands' and results' types, as they were.
  FunctionType types;
  Span operands;
  Span results;
  std::optional<size_t> calleeOperand;
  /// The forwarded results whose type is not the callee's.
  SmallVector<size_t> unequalResults;
  bool isInlinable = false;
  bool isResizable = false;
};

/// Rejects an internal op that was written by hand.
LogicalResult verifyInternal(Operation *op);

template <typename Derived, template <typename> class... Traits>
class InternalOp : public Op<Derived, OpTrait::ZeroRegions,
                             OpTrait::ZeroSuccessors, OpTrait::VariadicOperands,
                             OpTrait::VariadicResults, Traits...> {
public:
  using InternalOp::Op::Op;
  static ArrayRef<StringRef> getAttributeNames() { return {}; }
  LogicalResult verify() { return verifyInternal(*this); }
  Attribute getLayout() { return (*this)->getDiscardableAttr("layout"); }
};

/// A call that forwards everything, at the callee's types. An indirect one has
/// its callee as its first operand.
class InnerCallOp
    : public InternalOp<InnerCallOp, ArgAndResultAttrsOpInterface::Trait,
                        CallOpInterface::Trait> {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(InnerCallOp)
  using InternalOp::InternalOp;
  static StringRef getOperationName() { return "graft.inner_call"; }

  SymbolRefAttr getSymbol() {
    return (*this)->getAttrOfType<SymbolRefAttr>("callee");
  }

  CallInterfaceCallable getCallableForCallee();
  void setCalleeFromCallable(CallInterfaceCallable callee);
  OperandRange getArgOperands() {
    return getOperands().drop_front(getSymbol() ? 0 : 1);
  }
  MutableOperandRange getArgOperandsMutable();
  Operation *resolveCallableInTable(SymbolTableCollection *tables) {
    return resolveToCallable(*this, tables);
  }
  Operation *resolveCallable() { return resolveToCallable(*this, nullptr); }

  // The original's are among its stored attributes.
  ArrayAttr getArgAttrsAttr() { return nullptr; }
  ArrayAttr getResAttrsAttr() { return nullptr; }
  void setArgAttrsAttr(ArrayAttr) {}
  void setResAttrsAttr(ArrayAttr) {}
  Attribute removeArgAttrsAttr() { return nullptr; }
  Attribute removeResAttrsAttr() { return nullptr; }
};

/// What the call does besides calling, with unknown effects. It takes the
/// consumed operands and then the unequal results, and gives the produced
/// results and then the unequal ones at the call's types.
class ResidualOp : public InternalOp<ResidualOp> {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ResidualOp)
  using InternalOp::InternalOp;
  static StringRef getOperationName() { return "graft.residual"; }
};

/// Gives an argument the callee's type, and lets no fact about it through.
class OpaqueCastOp
    : public InternalOp<OpaqueCastOp, MemoryEffectOpInterface::Trait> {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(OpaqueCastOp)
  using InternalOp::InternalOp;
  static StringRef getOperationName() { return "graft.opaque_cast"; }

  void getEffects(SmallVectorImpl<MemoryEffects::EffectInstance> &) {}
};

} // namespace graft

#endif // GRAFT_CALLS_INTERNALOPS_H
