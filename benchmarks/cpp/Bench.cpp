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

/// Reads one of the dialect's own constants without folding it, as the library
/// does for the other languages.
static std::optional<APInt> getConstant(Value value) {
  if (auto constant = value.getDefiningOp<ConstantOp>())
    return constant.getValueAttr().getValue();
  APInt number;
  return matchPattern(value, m_ConstantInt(&number)) ? std::optional(number)
                                                     : std::nullopt;
}

LogicalResult AddOp::canonicalize(AddOp op, PatternRewriter &rewriter) {
  auto inner = op.getLhs().getDefiningOp<AddOp>();
  std::optional<APInt> second = inner ? getConstant(op.getRhs()) : std::nullopt;
  std::optional<APInt> first =
      second ? getConstant(inner.getRhs()) : std::nullopt;
  if (!first || !second)
    return failure();
  Value sum =
      ConstantOp::create(rewriter, op.getLoc(), op.getType(),
                         IntegerAttr::get(op.getType(), *first + *second));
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
  auto constant = getRhs().getDefiningOp<ConstantOp>();
  bool isSafe = constant ? constant.getValue() != 0
                         : matchPattern(getRhs(), m_IntRangeWithoutZeroU());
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
            registerPasses();
          }};
}
