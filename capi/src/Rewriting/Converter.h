// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_REWRITING_CONVERTER_H
#define GRAFT_REWRITING_CONVERTER_H

#include "Runtime/CallbackRewriter.h"
#include "mlir-graft/Conversion.h"
#include "mlir/Transforms/DialectConversion.h"

namespace graft {

/// What the patterns of one conversion have put in the place of each value.
using Replacements = DenseMap<Value, Value>;

/// Passes every change on to the driver, and sees whether one was to the op
/// that is being converted. A `GraftConverter` points to it too.
class ConvertingRewriter final : public CallbackRewriter {
public:
  ConvertingRewriter(ConversionPatternRewriter &real,
                     const TypeConverter &types, Operation *subject,
                     Operation *root, Replacements &replacements)
      : CallbackRewriter(real, root), real(real), types(types),
        subject(subject), replacements(replacements) {
    leavesDoubts = true;
  }

  bool isConverting() const override { return true; }

  void replaceOp(Operation *op, ValueRange values) override {
    if (record(op->getResults(), values) && takeAway(op))
      real.replaceOp(op, values);
  }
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
  const TypeConverter &types;
  bool hasApplied = false;
  FirstError mistake;

private:
  /// The driver keeps an erased op until the end, and must hear of it only
  /// once.
  bool takeAway(Operation *op);
  /// The driver would follow a cycle of replacements for ever.
  bool record(ValueRange from, ValueRange to);

  Operation *subject;
  SmallPtrSet<Operation *, 2> takenAway;
  Replacements &replacements;
  SmallVector<Value, 2> replaced;
};

} // namespace graft

GRAFT_DEFINE_WRAPPERS(GraftConverter, graft::ConvertingRewriter)

#endif // GRAFT_REWRITING_CONVERTER_H
