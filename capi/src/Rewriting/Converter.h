// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_REWRITING_CONVERTER_H
#define GRAFT_REWRITING_CONVERTER_H

#include "Compat/Backports.h"
#include "Runtime/CallbackRewriter.h"
#include "Runtime/Flaws.h"
#include "mlir-graft/Conversion.h"
#include "mlir/Transforms/DialectConversion.h"
#include "llvm/ADT/TinyPtrVector.h"

namespace graft {

/// What the patterns of one conversion have put in the place of each value.
/// Most conversions never have to look one up, so it is indexed only when
/// asked.
class Replacements {
public:
  void add(Value old, ValueRange values, bool keepsOwner);
  /// Forgets all but the first `count` entries.
  void truncate(size_t count);
  size_t size() const { return entries.size(); }

  /// Whether replacements lead from `value` to `old`, or it is that.
  bool leads(Value value, Value old, ConversionPatternRewriter &driver);

private:
  SmallVector<std::pair<Value, Value>, 0> entries;
  DenseMap<Value, TinyPtrVector<Value>> index;
  size_t numIndexed = 0;
  /// Whether a value has been replaced whose op or block has stayed.
  bool hasKeptOwner = false;
};

/// Passes every change on to the driver, and sees whether one was to the op
/// that is being converted.
class ConvertingRewriter final : public CallbackRewriter {
public:
  ConvertingRewriter(ConversionPatternRewriter &real, Operation *subject,
                     Operation *root, Replacements &replacements)
      : CallbackRewriter(real, root), real(real), subject(subject),
        replacements(replacements), numEarlier(replacements.size()) {
    classes.add(this);
    leavesDoubts = true;
  }

  /// Null for any other rewriter.
  static ConvertingRewriter *from(RewriterBase *rewriter) {
    CallbackRewriter *own = CallbackRewriter::from(rewriter);
    return own && own->isConverting() ? static_cast<ConvertingRewriter *>(own)
                                      : nullptr;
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

  bool wouldFeed(Operation *op, ValueRange operands) const {
    return wouldFeedItself(op, operands,
                           op == subject ? given : ArrayRef<Value>());
  }

  using RewriterBase::replaceAllUsesWith;
  void replaceAllUsesWith(Value from, Value to) GRAFT_OVERRIDE_SINCE_22 {
    if (record(from, to, /*keepsOwner=*/true))
      real.replaceAllUsesWith(from, to);
  }

  /// For a pattern that the driver will roll back.
  void forgetReplacements() { replacements.truncate(numEarlier); }

  ConversionPatternRewriter &real;
  /// The driver has given these for the op's operands, so none depends on it.
  ArrayRef<Value> given;
  bool hasApplied = false;
  FirstError mistake;

private:
  /// The driver keeps an erased op until the end, and must hear of it only
  /// once.
  bool takeAway(Operation *op);
  /// The driver would follow a cycle of replacements for ever.
  bool record(Value old, ValueRange values, bool keepsOwner = false);
  bool leadsTo(Value replacement, Value old) const;

  Operation *subject;
  SmallPtrSet<Operation *, 2> takenAway;
  Replacements &replacements;
  size_t numEarlier;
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
