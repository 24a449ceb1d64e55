// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The benchmark dialect in C++, as a plugin for stock mlir-opt.

#include "Bench.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Tools/Plugins/DialectPlugin.h"
#include "mlir/Transforms/InliningUtils.h"

#include "BenchDialect.cpp.inc"
#include "BenchInterfaces.cpp.inc"
#define GET_OP_CLASSES
#include "BenchOps.cpp.inc"

using namespace mlir;
using namespace bench;

namespace {
struct Inliner : DialectInlinerInterface {
  using DialectInlinerInterface::DialectInlinerInterface;
  bool isLegalToInline(Operation *, Operation *, bool) const override {
    return true;
  }
  bool isLegalToInline(Region *, Region *, bool, IRMapping &) const override {
    return true;
  }
  bool isLegalToInline(Operation *, Region *, bool,
                       IRMapping &) const override {
    return true;
  }
};

/// Asks each op for its cost, often enough that the walk does not count.
struct CostPass : PassWrapper<CostPass, OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(CostPass)
  StringRef getArgument() const override { return "bench-cost"; }

  void runOnOperation() override {
    constexpr int repeats = 256;
    int64_t total = 0;
    getOperation()->walk([&](Operation *op) {
      for (int round = 0; round < repeats; ++round)
        if (auto costed = dyn_cast<Costed>(op))
          total += costed.getCycles();
    });
    getOperation()->setAttr("bench.cycles",
                            Builder(&getContext()).getI64IntegerAttr(total));
  }
};
} // namespace

intptr_t AddOp::getCycles() { return 1; }

intptr_t DivOp::getCycles() { return 20; }

void Bench::initialize() {
  addOperations<ConstantOp, AddOp, DivOp, ScaleOp, CallOp>();
  addInterfaces<Inliner>();
}

Operation *Bench::materializeConstant(OpBuilder &builder, Attribute value,
                                      Type type, Location location) {
  if (isa<IntegerAttr>(value) && type.isInteger(64))
    return ConstantOp::create(builder, location, type,
                              cast<IntegerAttr>(value));
  return arith::ConstantOp::materialize(builder, value, type, location);
}

OpFoldResult ConstantOp::fold(FoldAdaptor) { return getValueAttr(); }

OpFoldResult AddOp::fold(FoldAdaptor adaptor) {
  auto lhs = dyn_cast_if_present<IntegerAttr>(adaptor.getLhs());
  auto rhs = dyn_cast_if_present<IntegerAttr>(adaptor.getRhs());
  if (rhs && rhs.getValue().isZero())
    return getLhs();
  return lhs && rhs
             ? IntegerAttr::get(getType(), lhs.getValue() + rhs.getValue())
             : nullptr;
}

LogicalResult AddOp::canonicalize(AddOp op, PatternRewriter &rewriter) {
  auto inner = op.getLhs().getDefiningOp<AddOp>();
  APInt first;
  APInt second;
  if (!inner || !matchPattern(op.getRhs(), m_ConstantInt(&second)) ||
      !matchPattern(inner.getRhs(), m_ConstantInt(&first)))
    return failure();
  Value sum =
      ConstantOp::create(rewriter, op.getLoc(), op.getType(),
                         IntegerAttr::get(op.getType(), first + second));
  rewriter.modifyOpInPlace(op,
                           [&] { op.getLhsMutable().assign(inner.getLhs()); });
  rewriter.modifyOpInPlace(op, [&] { op.getRhsMutable().assign(sum); });
  return success();
}

OpFoldResult DivOp::fold(FoldAdaptor adaptor) {
  auto rhs = dyn_cast_if_present<IntegerAttr>(adaptor.getRhs());
  return rhs && rhs.getValue().isOne() ? getLhs() : Value();
}

Speculation::Speculatability DivOp::getSpeculatability() {
  APInt divisor;
  bool isSafe = matchPattern(getRhs(), m_ConstantInt(&divisor)) &&
                !divisor.isZero() && !divisor.isAllOnes();
  return isSafe ? Speculation::Speculatable : Speculation::NotSpeculatable;
}

FailureOr<OpFoldResult> ScaleOp::reifyDimOfResult(OpBuilder &builder, int,
                                                  int dimension) {
  return OpFoldResult(
      tensor::DimOp::create(builder, getLoc(), getInput(), dimension)
          .getResult());
}

CallInterfaceCallable CallOp::getCallableForCallee() { return getCalleeAttr(); }

void CallOp::setCalleeFromCallable(CallInterfaceCallable callee) {
  setCalleeAttr(cast<FlatSymbolRefAttr>(cast<SymbolRefAttr>(callee)));
}

Operation::operand_range CallOp::getArgOperands() { return getInputs(); }

MutableOperandRange CallOp::getArgOperandsMutable() {
  return getInputsMutable();
}

LogicalResult CallOp::verifySymbolUses(SymbolTableCollection &tables) {
  auto callee = tables.lookupNearestSymbolFrom<CallableOpInterface>(
      *this, getCalleeAttr());
  if (!callee || (llvm::equal(callee.getArgumentTypes(), getOperandTypes()) &&
                  llvm::equal(callee.getResultTypes(), getResultTypes())))
    return success();
  return emitOpError("does not match its callee");
}

extern "C" DialectPluginLibraryInfo mlirGetDialectPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "bench", "1", [](DialectRegistry *registry) {
            registry->insert<Bench>();
            PassRegistration<CostPass>();
            registerPasses();
          }};
}
