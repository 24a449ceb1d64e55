// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_REWRITING_CONVERTER_H
#define GRAFT_REWRITING_CONVERTER_H

#include "Runtime/CallbackRewriter.h"
#include "mlir-graft/Conversion.h"
#include "mlir/Transforms/DialectConversion.h"
#include "llvm/ADT/TinyPtrVector.h"

namespace graft {

/// What the patterns of one conversion have put in the place of each value.
using Replacements = DenseMap<Value, TinyPtrVector<Value>>;

/// Passes every change on to the driver, and sees whether one was to the op
/// that is being converted.
class ConvertingRewriter final : public CallbackRewriter {
public:
  ConvertingRewriter(ConversionPatternRewriter &real, Operation *subject,
                     Operation *root, Replacements &replacements)
      : CallbackRewriter(real, root), real(real), subject(subject),
        replacements(replacements) {
    leavesDoubts = true;
  }

  bool isConverting() const override { return true; }

  void replaceOp(Operation *op, ValueRange values) override {
    if (llvm::all_of(llvm::zip(op->getResults(), values),
                     [&](auto pair) {
                       Value replacement = std::get<1>(pair);
                       return record(std::get<0>(pair), replacement);
                     }) &&
        takeAway(op))
      real.replaceOp(op, values);
  }
  void replaceOpWithGroups(Operation *op, ArrayRef<ValueRange> groups);
  void replaceOp(Operation *op, Operation *replacement) override {
    replaceOp(op, replacement->getResults());
  }
  void eraseOp(Operation *op) override {
    if (takeAway(op))
      real.eraseOp(op);
  }
  void eraseBlock(Block *block) override { real.eraseBlock(block); }

  using RewriterBase::inlineBlockBefore;
  void inlineBlockBefore(Block *source, Block *destination,
                         Block::iterator before,
                         ValueRange arguments) override {
    real.inlineBlockBefore(source, destination, before, arguments);
  }

  void startOpModification(Operation *op) override {
    real.startOpModification(op);
  }
  void cancelOpModification(Operation *op) override {
    real.cancelOpModification(op);
  }
  void finalizeOpModification(Operation *op) override {
    hasApplied |= op == subject;
    real.finalizeOpModification(op);
  }

  using RewriterBase::replaceAllUsesWith;
  void replaceAllUsesWith(Value from, Value to) override {
    if (record(from, to))
      real.replaceAllUsesWith(from, to);
  }

  /// For a pattern that the driver will roll back.
  void forgetReplacements();

  ConversionPatternRewriter &real;
  bool hasApplied = false;
  FirstError mistake;

private:
  /// The driver keeps an erased op until the end, and must hear of it only
  /// once.
  bool takeAway(Operation *op);
  /// The driver would follow a cycle of replacements for ever.
  bool record(Value old, ValueRange values);
  bool leadsTo(Value replacement, Value old) const;

  Operation *subject;
  SmallPtrSet<Operation *, 2> takenAway;
  Replacements &replacements;
  SmallVector<Value, 2> replaced;
};

/// What a `GraftConverter` points to.
struct Converter {
  const TypeConverter &types;
  MLIRContext *context;
  /// The rest is for a pattern.
  ConvertingRewriter *rewriter = nullptr;
  /// The op's operands as they were, and what stands for each.
  ArrayRef<Value> originals;
  ArrayRef<ValueRange> operands;
};

} // namespace graft

GRAFT_DEFINE_WRAPPERS(GraftConverter, graft::Converter)

#endif // GRAFT_REWRITING_CONVERTER_H
