// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The workloads `build`, `interface`, `conversion` and `dataflow`.

#include "Bench.h"
#include "mlir/Analysis/DataFlow/SparseAnalysis.h"
#include "mlir/Analysis/DataFlow/Utils.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Transforms/DialectConversion.h"

using namespace mlir;
using namespace bench;

namespace {
struct BuildPass : PassWrapper<BuildPass, OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(BuildPass)
  StringRef getArgument() const override { return "bench-build"; }

  void runOnOperation() override {
    constexpr int steps = 25;
    Location location = getOperation()->getLoc();
    getOperation()->walk([&](func::ReturnOp end) {
      OpBuilder builder(end);
      Value value = end.getOperand(0);
      for (int step = 1; step <= steps; ++step) {
        Value constant = ConstantOp::create(builder, location, step);
        Value sum = AddOp::create(builder, location, value, constant);
        Value quotient = DivOp::create(builder, location, sum, constant);
        value = arith::MulIOp::create(builder, location, quotient, sum);
      }
    });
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

struct LowerConstant : OpConversionPattern<ConstantOp> {
  using Base::Base;
  LogicalResult
  matchAndRewrite(ConstantOp op, OpAdaptor,
                  ConversionPatternRewriter &rewriter) const override {
    rewriter.replaceOpWithNewOp<arith::ConstantOp>(op, op.getValueAttr());
    return success();
  }
};

template <typename From, typename To>
struct LowerBinary : OpConversionPattern<From> {
  using OpConversionPattern<From>::OpConversionPattern;
  LogicalResult
  matchAndRewrite(From op, typename From::Adaptor operands,
                  ConversionPatternRewriter &rewriter) const override {
    rewriter.replaceOpWithNewOp<To>(op, operands.getLhs(), operands.getRhs());
    return success();
  }
};

struct ConversionPass : PassWrapper<ConversionPass, OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ConversionPass)
  StringRef getArgument() const override { return "bench-convert"; }

  void runOnOperation() override {
    ConversionTarget target(getContext());
    target.addLegalDialect<arith::ArithDialect>();
    target.addIllegalOp<ConstantOp, AddOp, DivOp>();
    TypeConverter types;
    types.addConversion([](Type type) { return type; });
    RewritePatternSet patterns(&getContext());
    patterns.add<LowerConstant, LowerBinary<AddOp, arith::AddIOp>,
                 LowerBinary<DivOp, arith::DivUIOp>>(types, &getContext());
    if (failed(applyPartialConversion(getOperation(), target,
                                      std::move(patterns))))
      signalPassFailure();
  }
};

/// How many low bits are known to be zero.
struct Zeros {
  static Zeros join(const Zeros &lhs, const Zeros &rhs) {
    return !lhs.count || (rhs.count && rhs.count < lhs.count) ? rhs : lhs;
  }
  bool operator==(const Zeros &other) const { return count == other.count; }
  void print(raw_ostream &out) const { out << count; }

  std::optional<int> count;
};

struct ZerosLattice : dataflow::Lattice<Zeros> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ZerosLattice)
  using Lattice::Lattice;
};

struct ZerosAnalysis : dataflow::SparseForwardDataFlowAnalysis<ZerosLattice> {
  using SparseForwardDataFlowAnalysis::SparseForwardDataFlowAnalysis;

  void setToEntryState(ZerosLattice *lattice) override {
    propagateIfChanged(lattice, lattice->join(Zeros{0}));
  }

  LogicalResult visitOperation(Operation *op,
                               ArrayRef<const ZerosLattice *> operands,
                               ArrayRef<ZerosLattice *> results) override {
    if (llvm::any_of(operands, [](const ZerosLattice *operand) {
          return !operand->getValue().count;
        }))
      return success();
    if (auto constant = dyn_cast<ConstantOp>(op))
      propagateIfChanged(
          results[0],
          results[0]->join(Zeros{llvm::countr_zero(constant.getValue())}));
    else if (isa<AddOp>(op))
      propagateIfChanged(
          results[0], results[0]->join(Zeros::join(operands[0]->getValue(),
                                                   operands[1]->getValue())));
    else
      setAllToEntryStates(results);
    return success();
  }
};

struct DataFlowPass : PassWrapper<DataFlowPass, OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(DataFlowPass)
  StringRef getArgument() const override { return "bench-dataflow"; }

  void runOnOperation() override {
    DataFlowSolver solver;
    dataflow::loadBaselineAnalyses(solver);
    solver.load<ZerosAnalysis>();
    if (failed(solver.initializeAndRun(getOperation())))
      return signalPassFailure();
    int64_t total = 0;
    getOperation()->walk([&](AddOp op) {
      if (const auto *lattice =
              solver.lookupState<ZerosLattice>(op.getResult()))
        total += lattice->getValue().count.value_or(0);
    });
    getOperation()->setAttr("bench.zeros",
                            Builder(&getContext()).getI64IntegerAttr(total));
  }
};
} // namespace

void bench::registerPasses() {
  PassRegistration<BuildPass>();
  PassRegistration<CostPass>();
  PassRegistration<ConversionPass>();
  PassRegistration<DataFlowPass>();
}
