// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Rewriting/Converter.h"
#include "Compat/ConversionState.h"
#include "Rewriting/Edit.h"
#include "Rewriting/Structural.h"
#include "Runtime/Changes.h"
#include "Runtime/Flaws.h"
#include "Runtime/Watch.h"
#include "Support/Lists.h"

using namespace graft;

void Replacements::add(Value old, ValueRange values, bool keepsOwner) {
  for (Value value : values)
    entries.emplace_back(old, value);
  hasKeptOwner |= keepsOwner;
}

void Replacements::truncate(size_t count) {
  for (; numIndexed > count; --numIndexed)
    index[entries[numIndexed - 1].first].pop_back();
  entries.truncate(count);
}

bool Replacements::leads(Value value, Value old,
                         ConversionPatternRewriter &driver) {
  if (!hasKeptOwner && !wasTakenAway(driver, value.getDefiningOp()))
    return value == old;
  for (; numIndexed < entries.size(); ++numIndexed)
    index[entries[numIndexed].first].push_back(entries[numIndexed].second);
  llvm::SmallSetVector<Value, 4> reached;
  reached.insert(value);
  for (size_t next = 0; next < reached.size(); ++next)
    if (auto found = index.find(reached[next]); found != index.end())
      reached.insert_range(found->second);
  return reached.contains(old);
}

bool ConvertingRewriter::takeAway(Operation *op) {
  for (Operation *gone = op; gone; gone = gone->getParentOp())
    if (takenAway.contains(gone) || wasTakenAway(real, gone)) {
      mistake.record(
          wrongAnswer("it replaced or erased '{0}' twice", op->getName()));
      return false;
    }
  takenAway.insert(op);
  hasApplied |= op->isAncestor(subject);
  return true;
}

bool ConvertingRewriter::leadsTo(Value replacement, Value old) const {
  // The driver folds an op to constants that it puts just before it.
  Operation *source = replacement.getDefiningOp();
  if (source && isa<OpResult>(old) &&
      old.getDefiningOp()->hasTrait<OpTrait::ConstantLike>() &&
      plainlyDominates(old, source) &&
      real.getRemappedValue(replacement) == old)
    return true;
  return replacements.leads(replacement, old, real);
}

bool ConvertingRewriter::record(Value old, ValueRange values, bool keepsOwner) {
  if (takenAway.contains(old.getDefiningOp()) ||
      wasTakenAway(real, old.getDefiningOp())) {
    mistake.record(wrongAnswer("it replaced or erased '{0}' twice",
                               old.getDefiningOp()->getName()));
    return false;
  }
  if (llvm::any_of(values, [&](Value value) { return leadsTo(value, old); })) {
    mistake.record(wrongAnswer(
        "it replaced a value by one that it has replaced by that value"));
    return false;
  }
  replacements.add(old, values, keepsOwner);
  return true;
}

void ConvertingRewriter::replaceOpWithGroups(Operation *op,
                                             ArrayRef<ValueRange> groups) {
  for (auto [result, group] : llvm::zip(op->getResults(), groups))
    if (!record(result, group))
      return;
  if (takeAway(op))
    real.replaceOpWithMultiple(op, groups);
}

static Error expand(const Converter &self, Type type, TypeList &expanded) {
  if (type.getContext() != self.context)
    return invalidArgument("the type belongs to another context");
  TypeList own;
  if (failed(self.types.convertType(type, own)))
    return wrongAnswer("the conversion of '{0}' has failed", type);
  expanded.append(own);
  return nullptr;
}

GraftError graftConverterExpandType(GraftConverter converter, MlirType type,
                                    GraftTypeList expanded) {
  GRAFT_REQUIRE(converter.ptr);
  GRAFT_REQUIRE(type.ptr);
  GRAFT_REQUIRE(expanded.ptr);
  return release(expand(*unwrap(converter), unwrap(type), *unwrap(expanded)));
}

GraftError graftConverterConvertType(GraftConverter converter, MlirType type,
                                     MlirType *converted) {
  GRAFT_REQUIRE(converter.ptr);
  GRAFT_REQUIRE(type.ptr);
  GRAFT_REQUIRE(converted);
  *converted = {nullptr};
  TypeList expanded;
  if (Error error = expand(*unwrap(converter), unwrap(type), expanded))
    return release(std::move(error));
  if (expanded.size() != 1)
    return release(invalidArgument("'{0}' becomes {1} types, and not one",
                                   unwrap(type), expanded.size()));
  *converted = wrap(expanded.front());
  return graftSuccess();
}

static Error checkInPattern(const Converter &self) {
  return self.rewriter
             ? nullptr
             : invalidArgument("a callback on types may only convert types");
}

GraftError graftConverterGetValues(GraftConverter converter, MlirValue operand,
                                   GraftValueList values) {
  GRAFT_REQUIRE(converter.ptr);
  GRAFT_REQUIRE(operand.ptr);
  GRAFT_REQUIRE(values.ptr);
  const Converter &self = *unwrap(converter);
  if (Error error = checkInPattern(self))
    return release(std::move(error));
  // The adaptor has one that stands for a single value in its place.
  for (auto [old, group] : llvm::zip(self.originals, self.operands))
    if (old == unwrap(operand) ||
        (group.size() == 1 && group.front() == unwrap(operand))) {
      llvm::append_range(*unwrap(values), group);
      return graftSuccess();
    }
  return release(invalidArgument(
      "the value is no operand of the op that is being converted"));
}

/// Cuts `all` into a run for each of `expected` counts.
template <typename Range>
static Error divide(Range &all, const IndexList &given, size_t expected,
                    StringRef noun, SmallVectorImpl<Range> &groups) {
  SmallVector<int64_t> counts;
  if (given.getConstants(counts) || counts.size() != expected)
    return invalidArgument("each of the {0} {1} needs a constant count",
                           expected, noun);
  for (int64_t count : counts) {
    if (!isIndexInto(count, all.size() + 1))
      return invalidArgument("the counts are negative, or add up to too many");
    groups.push_back(all.take_front(count));
    all = all.drop_front(count);
  }
  return nullptr;
}

static Error replaceWithGroups(ConvertingRewriter &rewriter, Operation *op,
                               ValueRange values, const IndexList &counts) {
  if (checkAnswers(values, op->getContext()))
    return invalidArgument("a value is null, or belongs to another context");
  if (llvm::any_of(values, [&](Value each) { return isDefinedIn(each, op); }))
    return invalidArgument("it cannot be replaced by a value that it defines");
  SmallVector<ValueRange> groups;
  Error error = checkOperands(rewriter, op, values);
  if (!error)
    error = divide(values, counts, op->getNumResults(), "results", groups);
  if (error)
    return error;
  if (!values.empty())
    return invalidArgument("the counts leave {0} values over", values.size());
  error = prepareErasure(rewriter, op);
  if (error)
    return error;
  rewriter.replaceOpWithGroups(op, groups);
  return nullptr;
}

GraftError graftConverterReplaceOp(GraftConverter converter, MlirOperation op,
                                   GraftValueList values,
                                   GraftIndexList counts) {
  GRAFT_REQUIRE(converter.ptr);
  GRAFT_REQUIRE(op.ptr);
  GRAFT_REQUIRE(values.ptr);
  GRAFT_REQUIRE(counts.ptr);
  const Converter &self = *unwrap(converter);
  if (Error error = checkInPattern(self))
    return release(std::move(error));
  return edit(self.rewriter->handle(), unwrap(op), /*takesAway=*/true,
              [&](RewriterBase &) {
                return replaceWithGroups(*self.rewriter, unwrap(op),
                                         *unwrap(values), *unwrap(counts));
              });
}

/// `noun` names what `holder` has, for errors.
static Error checkConvertible(const Converter &self, Operation *holder,
                              StringRef noun) {
  if (Error error = checkInPattern(self))
    return error;
  if (!holder || !self.rewriter->root->isAncestor(holder))
    return invalidArgument("the {0} is not in the op that is being converted",
                           noun);
  return nullptr;
}

/// Keeps the rewriter's place, if that is in the block that `replace` replaces.
static Block *replaceBlock(ConvertingRewriter &rewriter, Block *block,
                           function_ref<Block *()> replace) {
  bool pointsIn = rewriter.getInsertionBlock() == block;
  bool pointsAtEnd = pointsIn && rewriter.getInsertionPoint() == block->end();
  Block::iterator point = rewriter.getInsertionPoint();
  block = replace();
  if (block && pointsIn)
    rewriter.setInsertionPoint(block, pointsAtEnd ? block->end() : point);
  if (block)
    tellWatches(block->getParentOp());
  return block;
}

static Error convertArguments(const Converter &self, Block *&block,
                              StringRef noun) {
  block = replaceBlock(*self.rewriter, block, [&] {
    return convertBlock(self.types, self.rewriter->real, block);
  });
  return block
             ? nullptr
             : wrongAnswer(
                   "the conversion of a {0}'s argument types has failed", noun);
}

GraftError graftConverterConvertRegion(GraftConverter converter,
                                       MlirRegion region) {
  GRAFT_REQUIRE(converter.ptr);
  GRAFT_REQUIRE(region.ptr);
  const Converter &self = *unwrap(converter);
  Region &body = *unwrap(region);
  if (Error error = checkConvertible(self, body.getParentOp(), "region"))
    return release(std::move(error));
  Block *entry = body.empty() ? nullptr : &body.front();
  return release(entry ? convertArguments(self, entry, "region") : nullptr);
}

GraftError graftConverterConvertBlock(GraftConverter converter, MlirBlock block,
                                      MlirBlock *converted) {
  GRAFT_REQUIRE(converter.ptr);
  GRAFT_REQUIRE(block.ptr);
  GRAFT_REQUIRE(converted);
  const Converter &self = *unwrap(converter);
  Block *target = unwrap(block);
  *converted = {nullptr};
  Error error = checkConvertible(self, target->getParentOp(), "block");
  if (!error)
    error = convertArguments(self, target, "block");
  if (error)
    return release(std::move(error));
  *converted = wrap(target);
  return graftSuccess();
}

GraftError graftConverterSetBlockSignature(GraftConverter converter,
                                           MlirBlock block, GraftTypeList types,
                                           GraftIndexList counts,
                                           MlirBlock *converted) {
  GRAFT_REQUIRE(converter.ptr);
  GRAFT_REQUIRE(block.ptr);
  GRAFT_REQUIRE(types.ptr);
  GRAFT_REQUIRE(counts.ptr);
  GRAFT_REQUIRE(converted);
  const Converter &self = *unwrap(converter);
  Block *target = unwrap(block);
  *converted = {nullptr};
  ArrayRef<Type> rest = *unwrap(types);
  if (checkAnswers(rest, self.context))
    return release(
        invalidArgument("a type is null, or belongs to another context"));
  SmallVector<ArrayRef<Type>> groups;
  Error error = checkConvertible(self, target->getParentOp(), "block");
  if (!error)
    error = divide(rest, *unwrap(counts), target->getNumArguments(),
                   "arguments", groups);
  if (error)
    return release(std::move(error));
  // MLIR leaves a block whose types stay, whichever arguments they are for.
  if (llvm::equal(target->getArgumentTypes(), *unwrap(types)) &&
      !llvm::all_of(groups, llvm::hasSingleElement<ArrayRef<Type> &>))
    return release(invalidArgument("a block that keeps its types must keep "
                                   "each argument in its place"));

  TypeConverter::SignatureConversion signature(target->getNumArguments());
  for (auto [index, group] : llvm::enumerate(groups))
    if (!group.empty())
      signature.addInputs(index, group);
  if (!rest.empty())
    signature.addInputs(rest);
  *converted = wrap(replaceBlock(*self.rewriter, target, [&] {
    return self.rewriter->real.applySignatureConversion(target, signature,
                                                        &self.types);
  }));
  // It is a change to the op, whose legality the driver then asks again.
  self.rewriter->modifyOpInPlace(unwrap(*converted)->getParentOp(), [] {});
  return graftSuccess();
}
