// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "mlir-graft/Interfaces/LoopLike.h"
#include "Interfaces/Edges.h"
#include "Interfaces/Ranges.h"
#include "Interfaces/Selection.h"
#include "Registration/Interface.h"
#include "Support/LastAnswer.h"
#include "Support/Lists.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/Interfaces/LoopLikeInterface.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace graft;

namespace {
using Bounds = std::optional<SmallVector<OpFoldResult>>;
enum BoundKind : uint8_t { Lower, Upper, Step };

/// What a `GraftLoop` points to.
struct Loop {
  explicit Loop(Operation *op) : op(op), inits(Selection::none(op)) {}

  /// Null, with a mistake recorded, if the op has no such region with a block.
  Region *getRegion(intptr_t index) {
    if (isIndexInto(index, op->getNumRegions()) &&
        !op->getRegion(index).empty())
      return &op->getRegion(index);
    mistake.record(
        wrongAnswer("the op has no region #{0} with a block", index));
    return nullptr;
  }

  template <typename Range>
  Range select(Range range, intptr_t start, intptr_t count, StringRef noun) {
    Span span;
    mistake.record(toSpan(start, count, range.size(), noun, span));
    return span.of(range);
  }

  /// Checks the bounds, and gives them the variables' types.
  void settle();

  /// Whether range analysis would go wrong if it heard of the variables.
  bool misleadsRanges() const;

  Operation *op;
  SmallVector<Region *> regions;
  SmallVector<Value> variables;
  std::array<IndexList, 3> given;
  std::array<Bounds, 3> bounds;
  Selection inits;
  Block::BlockArgListType arguments;
  std::optional<MutableArrayRef<OpOperand>> yielded;
  std::optional<ResultRange> results;
  FirstError mistake;
};
} // namespace

GRAFT_DEFINE_WRAPPERS(GraftLoop, Loop)

void Loop::settle() {
  mistake.record(std::move(inits.mistake.error));
  for (auto [list, converted] : llvm::zip(given, bounds)) {
    // MLIR reads the bounds of a loop with variables without checking for them.
    if (list.size() != variables.size())
      return mistake.record(
          wrongAnswer("it gave {0} bounds or steps for {1} induction variables",
                      list.size(), variables.size()));
    if (variables.empty())
      continue;
    SmallVector<OpFoldResult> &entries = converted.emplace();
    for (auto [index, variable] : llvm::enumerate(variables))
      mistake.record(list.convert(index, variable.getType(), entries));
  }
}

bool Loop::misleadsRanges() const {
  if (variables.empty() || isa<InferIntRangeInterface>(op))
    return false;
  // Counting down, it takes the wrong end of each bound's range.
  for (auto [lower, upper, step] :
       llvm::zip(*bounds[Lower], *bounds[Upper], *bounds[Step]))
    if (getConstantIntValue(step).value_or(1) < 0 &&
        !(getConstantIntValue(lower) && getConstantIntValue(upper)))
      return true;
  // It then gives a range to nothing else that the op itself sets.
  bool hasEdges = isa<RegionBranchOpInterface>(op);
  return llvm::any_of(getOwnValues(op), [&](Value value) {
    return (hasEdges || isa<BlockArgument>(value)) &&
           getRangeWidth(value) != 0 && !llvm::is_contained(variables, value);
  });
}

namespace {
constexpr Interface loopLike = {"LoopLikeOpInterface",
                                LoopLikeOpInterface::getInterfaceID};

/// What MLIR's verifier asks about. It asks many times, and crashes if the
/// answers disagree, as they would after a failure.
struct Carried {
  Operation *op;
  MutableArrayRef<OpOperand> inits;
  Block::BlockArgListType arguments;
  std::optional<MutableArrayRef<OpOperand>> yielded;
  std::optional<ResultRange> results;
};
thread_local const Carried *underVerification = nullptr;

/// The number of induction variables that MLIR has heard of.
thread_local LastAnswer<OpKey, size_t> lastCounted;

struct LoopModel
    : LoopLikeOpInterface::ExternalModel<LoopModel, LoopLikeOpInterface> {
  /// After a failure it is a loop of no regions, from which nothing is hoisted.
  Loop describe(Operation *op) const {
    Loop loop(op);
    if (model->describe &&
        failed(GRAFT_CALL(op, model, describe, wrap(op), wrap(&loop))))
      return Loop(op);
    loop.settle();
    if (failed(check(op, "describe", std::move(loop.mistake.error))))
      return Loop(op);
    if (loop.regions.empty())
      llvm::append_range(loop.regions,
                         llvm::make_pointer_range(op->getRegions()));
    return loop;
  }

  SmallVector<Region *> getLoopRegions(Operation *op) const {
    return describe(op).regions;
  }

  void moveOutOfLoop(Operation *op, Operation *invariant) const {
    if (!op->hasTrait<OpTrait::IsIsolatedFromAbove>())
      invariant->moveBefore(op);
  }

  std::optional<SmallVector<Value>> getLoopInductionVars(Operation *op) const {
    Loop loop = describe(op);
    if (!DeclaredAnswers::areWanted() && loop.misleadsRanges())
      loop.variables.clear();
    lastCounted.remember(toKey(op), loop.variables.size());
    return loop.variables.empty() ? std::nullopt
                                  : std::optional(loop.variables);
  }

  /// Once MLIR has heard of variables it needs bounds, even after a failure.
  Bounds getBounds(Operation *op, BoundKind kind) const {
    uint64_t before = getNumFailuresOnThread();
    Bounds bounds = describe(op).bounds[kind];
    const size_t *count = lastCounted.recall(toKey(op));
    if (bounds || !count || *count == 0)
      return bounds;
    if (getNumFailuresOnThread() == before)
      (void)reportFailure(op, "describe",
                          wrongAnswer("it has just given the loop induction "
                                      "variables, and now gives none"));
    return SmallVector<OpFoldResult>(
        *count, Builder(op->getContext()).getIndexAttr(kind != Lower));
  }

  Bounds getLoopLowerBounds(Operation *op) const {
    return getBounds(op, Lower);
  }
  Bounds getLoopUpperBounds(Operation *op) const {
    return getBounds(op, Upper);
  }
  Bounds getLoopSteps(Operation *op) const { return getBounds(op, Step); }

  Carried getCarried(Operation *op) const {
    if (underVerification && underVerification->op == op)
      return *underVerification;
    Loop loop = describe(op);
    return {op, loop.inits.span.of(op->getOpOperands()), loop.arguments,
            loop.yielded, loop.results};
  }

  LogicalResult verify(Operation *op) const {
    lastCounted.forget();
    uint64_t before = getNumFailuresOnThread();
    Carried carried = getCarried(op);
    if (getNumFailuresOnThread() != before)
      return failure();
    llvm::SaveAndRestore<const Carried *> guard(underVerification, &carried);
    return detail::verifyLoopLikeOpInterface(op);
  }

  MutableArrayRef<OpOperand> getInitsMutable(Operation *op) const {
    return getCarried(op).inits;
  }
  Block::BlockArgListType getRegionIterArgs(Operation *op) const {
    return getCarried(op).arguments;
  }
  std::optional<MutableArrayRef<OpOperand>>
  getYieldedValuesMutable(Operation *op) const {
    return getCarried(op).yielded;
  }
  std::optional<ResultRange> getLoopResults(Operation *op) const {
    return getCarried(op).results;
  }

  const GraftLoopLikeModel *model = nullptr;
};

struct LoopAspect : ModelAspect<LoopAspect, GraftLoopLikeModel, loopLike> {
  void install(Installer &installer) const override {
    auto &attached = installer.attach<LoopModel>();
    attached.model = model.get();
    installer.checks.afterRegions.emplace_back(
        [&attached](Operation *op) { return attached.verify(op); });
  }
};
} // namespace

void graftLoopAddRegion(GraftLoop loop, intptr_t region) {
  if (Region *found = loop.ptr ? unwrap(loop)->getRegion(region) : nullptr)
    unwrap(loop)->regions.push_back(found);
}

void graftLoopAddInductionVariable(GraftLoop loop, MlirValue variable) {
  Loop *self = unwrap(loop);
  auto argument = dyn_cast_if_present<BlockArgument>(unwrap(variable));
  if (self && argument && argument.getOwner()->getParentOp() == self->op)
    self->variables.push_back(argument);
  else if (self)
    self->mistake.record(wrongAnswer(
        "an induction variable is no argument of the op's regions"));
}

static GraftIndexList getList(GraftLoop loop, BoundKind kind) {
  return wrap(loop.ptr ? &unwrap(loop)->given[kind] : nullptr);
}

GraftIndexList graftLoopGetLowerBounds(GraftLoop loop) {
  return getList(loop, Lower);
}

GraftIndexList graftLoopGetUpperBounds(GraftLoop loop) {
  return getList(loop, Upper);
}

GraftIndexList graftLoopGetSteps(GraftLoop loop) { return getList(loop, Step); }

GraftSelection graftLoopGetInits(GraftLoop loop) {
  return wrap(loop.ptr ? &unwrap(loop)->inits : nullptr);
}

void graftLoopSetIterationArguments(GraftLoop loop, intptr_t region,
                                    intptr_t start, intptr_t count) {
  if (Region *found = loop.ptr ? unwrap(loop)->getRegion(region) : nullptr)
    unwrap(loop)->arguments =
        unwrap(loop)->select(found->getArguments(), start, count, "arguments");
}

void graftLoopSetYieldedValues(GraftLoop loop, intptr_t region, intptr_t start,
                               intptr_t count) {
  Loop *self = unwrap(loop);
  Region *found = self ? self->getRegion(region) : nullptr;
  // While a loop is being built, it may have no terminator yet.
  if (found && found->hasOneBlock() && found->front().mightHaveTerminator())
    self->yielded = self->select(found->front().back().getOpOperands(), start,
                                 count, "yielded values");
}

void graftLoopSetResults(GraftLoop loop, intptr_t start, intptr_t count) {
  if (Loop *self = unwrap(loop))
    self->results =
        self->select(self->op->getResults(), start, count, "results");
}

GraftInterface graftInterfaceGetLoopLike() { return loopLike.toHandle(); }

void graftOpDefinitionAddLoopLike(GraftOpDefinition op,
                                  const GraftLoopLikeModel *model) {
  LoopAspect::add(op, model);
}

GraftError graftOperationGetLoopBounds(MlirOperation op,
                                       GraftValueList variables,
                                       GraftIndexList lower,
                                       GraftIndexList upper,
                                       GraftIndexList steps) {
  GRAFT_REQUIRE(op.ptr);
  GRAFT_REQUIRE(variables.ptr);
  GRAFT_REQUIRE(lower.ptr);
  GRAFT_REQUIRE(upper.ptr);
  GRAFT_REQUIRE(steps.ptr);
  DeclaredAnswers declared;
  return query<LoopLikeOpInterface>(
      op, loopLike, [&](LoopLikeOpInterface iface) {
        auto toList = [](const Bounds &bounds) {
          return bounds ? IndexList(*bounds) : IndexList();
        };
        unwrap(variables)->assign(
            iface.getLoopInductionVars().value_or(SmallVector<Value>()));
        *unwrap(lower) = toList(iface.getLoopLowerBounds());
        *unwrap(upper) = toList(iface.getLoopUpperBounds());
        *unwrap(steps) = toList(iface.getLoopSteps());
      });
}
