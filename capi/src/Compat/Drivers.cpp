// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Compat/Drivers.h"
#include "mlir/Dialect/SCF/Transforms/Patterns.h"
#include "mlir/ExecutionEngine/ExecutionEngine.h"
#include "mlir/Support/Timing.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/FormatVariadic.h"

using namespace graft;

#if LLVM_VERSION_MAJOR >= 22

void graft::addScfPatternsAsLastResort(const TypeConverter &types,
                                       RewritePatternSet &patterns,
                                       ConversionTarget &target) {
  scf::populateSCFStructuralTypeConversionsAndLegality(types, patterns, target,
                                                       /*benefit=*/0);
}

std::unique_ptr<OutputStrategy> graft::createTimingText(raw_ostream &stream) {
  return createOutputStrategy(DefaultTimingManager::OutputFormat::Text, stream);
}

llvm::MCSubtargetInfo *graft::createSubtargetInfo(const llvm::Target &backend,
                                                  const llvm::Triple &triple,
                                                  StringRef cpu,
                                                  StringRef features) {
  return backend.createMCSubtargetInfo(triple, cpu, features);
}

void graft::runConstructors(ExecutionEngine &engine) { engine.initialize(); }

#else

namespace {
struct LastResort final : RewritePattern {
  explicit LastResort(std::unique_ptr<RewritePattern> given)
      : RewritePattern(given->getRootKind()->getStringRef(), /*benefit=*/0,
                       given->getContext()),
        inner(std::move(given)) {}

  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override {
    return inner->matchAndRewrite(op, rewriter);
  }

  std::unique_ptr<RewritePattern> inner;
};

struct TimingText final : OutputStrategy {
  using OutputStrategy::OutputStrategy;

  void printHeader(const TimeRecord &total) override {
    os << llvm::formatv(
        "Execution time report\n  Total Execution Time: {0:f4} seconds\n\n",
        total.wall);
  }
  void printFooter() override { os.flush(); }
  void printTime(const TimeRecord &time, const TimeRecord &total) override {
    os << llvm::formatv("{0,10:f4} ({1,6:p1})  ", time.wall,
                        time.wall / total.wall);
  }
  void printListEntry(StringRef name, const TimeRecord &time,
                      const TimeRecord &total, bool) override {
    printTreeEntry(0, name, time, total);
  }
  void printTreeEntry(unsigned indent, StringRef name, const TimeRecord &time,
                      const TimeRecord &total) override {
    printTime(time, total);
    os.indent(indent) << name << "\n";
  }
  void printTreeEntryEnd(unsigned, bool) override {}
};
} // namespace

void graft::addScfPatternsAsLastResort(const TypeConverter &types,
                                       RewritePatternSet &patterns,
                                       ConversionTarget &target) {
  RewritePatternSet stock(patterns.getContext());
  scf::populateSCFStructuralTypeConversionsAndLegality(types, stock, target);
  for (std::unique_ptr<RewritePattern> &pattern : stock.getNativePatterns())
    patterns.add<LastResort>(std::move(pattern));
}

std::unique_ptr<OutputStrategy> graft::createTimingText(raw_ostream &stream) {
  return std::make_unique<TimingText>(stream);
}

llvm::MCSubtargetInfo *graft::createSubtargetInfo(const llvm::Target &backend,
                                                  const llvm::Triple &triple,
                                                  StringRef cpu,
                                                  StringRef features) {
  return backend.createMCSubtargetInfo(triple.str(), cpu, features);
}

void graft::runConstructors(ExecutionEngine &) {}

#endif
