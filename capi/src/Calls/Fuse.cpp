// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Calls/Split.h"
#include "Runtime/Failure.h"
#include "Runtime/Poison.h"

using namespace graft;

SplitCall::SplitCall(InnerCallOp inner, Operation *first)
    : inner(inner), layout(SplitLayout::decode(inner.getLayout())) {
  while (first && !isa<InnerCallOp, ResidualOp>(first))
    first = first->getNextNode();
  auto found = dyn_cast_if_present<ResidualOp>(first);
  if (found && found.getLayout() == inner.getLayout())
    residual = found;
}

ResultRange SplitCall::getProduced() const {
  return residual->getResults().drop_back(layout.unequalResults.size());
}

/// For each unequal result, its index among the inner call's results now.
static FailureOr<SmallVector<size_t>>
locateUnequalResults(const SplitCall &call) {
  const SplitLayout &layout = call.layout;
  if (call.inner->getNumResults() == layout.results.count)
    return layout.unequalResults;
  // Results have been removed, and only the residual's operands tell which.
  SmallVector<size_t> indices;
  if (!call.residual)
    return indices;
  for (Value link :
       call.residual->getOperands().take_back(layout.unequalResults.size())) {
    auto result = dyn_cast_if_present<OpResult>(link);
    if (!result || result.getOwner() != call.inner)
      return failure();
    indices.push_back(result.getResultNumber());
  }
  return indices;
}

static SmallVector<Value> gatherOperands(const SplitCall &call,
                                         OpBuilder &builder) {
  const SplitLayout &layout = call.layout;
  InnerCallOp inner = call.inner;
  auto orPoison = [&](Value value, function_ref<Type()> getType) {
    return value ? value : buildPoison(builder, inner.getLoc(), getType());
  };

  SmallVector<Value> operands;
  unsigned next = 0;
  for (size_t index : llvm::seq<size_t>(layout.types.getNumInputs())) {
    if (layout.operands.contains(index))
      continue;
    Value value;
    if (index == layout.calleeOperand)
      value = inner->getOperand(0);
    else if (call.residual)
      value = call.residual->getOperand(next++);
    operands.push_back(
        orPoison(value, [&] { return layout.types.getInput(index); }));
  }

  SmallVector<Value> arguments = inner.getArgOperands();
  for (size_t index : llvm::seq(arguments.size())) {
    Value &argument = arguments[index];
    if (auto opaque =
            argument ? argument.getDefiningOp<OpaqueCastOp>() : nullptr)
      argument = opaque->getOperand(0);
    argument = orPoison(argument, [&]() -> Type {
      if (arguments.size() == layout.operands.count)
        return layout.types.getInput(layout.operands.start + index);
      auto callee =
          dyn_cast_if_present<CallableOpInterface>(inner.resolveCallable());
      return callee && index < callee.getArgumentTypes().size()
                 ? callee.getArgumentTypes()[index]
                 : builder.getNoneType();
    });
  }
  operands.insert(operands.begin() + layout.operands.start, arguments.begin(),
                  arguments.end());
  return operands;
}

static void resizeSegment(Operation *op, GraftPartKind kind, Span was,
                          size_t count) {
  auto stored = op->getAttrOfType<DenseI32ArrayAttr>(getSegmentsName(kind));
  std::optional<unsigned> index =
      stored ? findSegment(stored, was) : std::nullopt;
  if (!index)
    return;
  SmallVector<int32_t> sizes(stored.asArrayRef());
  sizes[*index] +=
      static_cast<int32_t>(count) - static_cast<int32_t>(was.count);
  op->setAttr(getSegmentsName(kind),
              DenseI32ArrayAttr::get(op->getContext(), sizes));
}

/// Tells the op its new counts, and checks that it then finds its values.
static LogicalResult resize(Operation *op, const SplitLayout &layout,
                            size_t numOperands, size_t numResults) {
  resizeSegment(op, GraftPartOperand, layout.operands, numOperands);
  resizeSegment(op, GraftPartResult, layout.results, numResults);
  CallKind kind = findCallKind(op->getName()).value_or(CallKind());
  if (kind.model->resize &&
      failed(GRAFT_CALL(op, kind.model, resize, wrap(op),
                        static_cast<intptr_t>(numOperands),
                        static_cast<intptr_t>(numResults))))
    return failure();
  FailureOr<CallView> view = CallView::of(op, kind);
  auto agree = [](Span found, Span meant) {
    return found == meant || (found.count == 0 && meant.count == 0);
  };
  if (succeeded(view) &&
      agree(view->operands, {layout.operands.start, numOperands}) &&
      agree(view->results, {layout.results.start, numResults}))
    return success();
  return reportFailure(
      op, "resize",
      wrongAnswer(
          "a pass left {0} forwarded operands and {1} forwarded results, but "
          "the op says otherwise; its model needs a 'resize' that updates it",
          numOperands, numResults));
}

Operation *SplitCall::rebuild(LogicalResult &outcome) const {
  OpBuilder builder(inner);
  OperationState state(inner->getLoc(), layout.opName.getValue());
  state.operands = gatherOperands(*this, builder);

  SmallVector<Type> returned(inner->getResultTypes());
  FailureOr<SmallVector<size_t>> unequal = locateUnequalResults(*this);
  if (succeeded(unequal))
    for (auto [now, was] : llvm::zip(*unequal, layout.unequalResults))
      returned[now] = layout.types.getResult(layout.results.start + was);
  else
    outcome =
        inner->emitError("a pass both folded and removed results of '")
        << layout.opName.getValue()
        << "', which can no longer be told apart; run such passes one by one";
  state.addTypes(layout.types.getResults().take_front(layout.results.start));
  state.addTypes(returned);
  state.addTypes(layout.types.getResults().drop_front(layout.results.end()));

  state.attributes = inner->getAttrOfType<DictionaryAttr>("discardable");
  state.propertiesAttr = inner->getAttr("properties");
  SymbolRefAttr symbol = InnerCallOp(inner).getSymbol();
  // A C++ op refuses properties that lack a required attribute, and the others
  // with it.
  if (auto properties =
          dyn_cast_if_present<DictionaryAttr>(state.propertiesAttr);
      properties && symbol &&
      llvm::is_contained(state.name.getAttributeNames(), layout.symbolName)) {
    NamedAttrList list(properties);
    list.set(layout.symbolName, symbol);
    state.propertiesAttr = list.getDictionary(builder.getContext());
  } else if (symbol && !layout.symbolName.empty()) {
    state.attributes.set(layout.symbolName, symbol);
  }
  Operation *op = builder.create(state);
  if (symbol && layout.symbolName.empty())
    cast<CallOpInterface>(op).setCalleeFromCallable(symbol);

  size_t numArguments = InnerCallOp(inner).getArgOperands().size();
  if ((numArguments != layout.operands.count ||
       returned.size() != layout.results.count) &&
      failed(resize(op, layout, numArguments, returned.size())))
    outcome = failure();
  return op;
}

/// Erases an internal op whose results nothing can stand for.
static void discard(Operation *op) {
  OpBuilder builder(op);
  for (Value result : op->getResults())
    if (!result.use_empty())
      result.replaceAllUsesWith(
          buildPoison(builder, op->getLoc(), result.getType()));
  op->erase();
}

Operation *Splitter::restore(const SplitCall &call) {
  InnerCallOp inner = call.inner;
  const SplitLayout &layout = call.layout;
  Original original;
  {
    std::scoped_lock lock(mutex);
    auto found = originals.find(inner);
    if (found == originals.end())
      return nullptr;
    original = std::move(found->second);
    originals.erase(found);
  }
  if (original.attributes != inner->getRawDictionaryAttrs() ||
      inner.getArgOperands().size() != layout.operands.count ||
      inner->getNumResults() != layout.results.count)
    return nullptr;
  for (auto [index, now, before] :
       llvm::enumerate(inner->getResultTypes(),
                       layout.results.of(layout.types.getResults())))
    if (now != before && !llvm::is_contained(layout.unequalResults, index))
      return nullptr;

  OpBuilder builder(inner);
  Operation *op = original.op.release();
  op->setOperands(gatherOperands(call, builder));
  op->setLoc(inner.getLoc());
  return builder.insert(op);
}

LogicalResult Splitter::fuse(const SplitCall &call) {
  // A pass may have put a constant for a consumed operand between the halves.
  if (call.residual)
    for (Operation &between : llvm::make_early_inc_range(
             llvm::make_range(std::next(call.inner->getIterator()),
                              call.residual->getIterator())))
      if (between.hasTrait<OpTrait::ConstantLike>())
        between.moveBefore(call.inner);

  LogicalResult outcome = success();
  Operation *op = restore(call);
  if (!op)
    op = call.rebuild(outcome);
  Span forwarded = {call.layout.results.start, call.inner->getNumResults()};
  if (call.residual) {
    SmallVector<Value> replacements;
    for (OpResult result : op->getResults())
      if (!forwarded.contains(result.getResultNumber()))
        replacements.push_back(result);
    for (size_t index :
         locateUnequalResults(call).value_or(SmallVector<size_t>()))
      replacements.push_back(op->getResult(forwarded.start + index));
    for (auto [old, replacement] :
         llvm::zip(call.residual->getResults(), replacements))
      old.replaceAllUsesWith(replacement);
    discard(call.residual);
  }
  call.inner->replaceAllUsesWith(forwarded.of(op->getResults()));
  call.inner->erase();
  return outcome;
}

LogicalResult Splitter::fuse(Operation *top, bool &changed) {
  std::vector<SplitCall> calls;
  std::vector<Operation *> orphans;
  std::vector<Operation *> casts;
  DenseSet<Operation *> paired;
  top->walk([&](Operation *op) {
    if (auto inner = dyn_cast<InnerCallOp>(op))
      paired.insert(calls.emplace_back(inner).residual);
    else if (isa<ResidualOp>(op) && !paired.contains(op))
      orphans.push_back(op);
    else if (isa<OpaqueCastOp>(op))
      casts.push_back(op);
  });

  bool isWhole = orphans.empty();
  for (const SplitCall &call : calls)
    isWhole &= succeeded(fuse(call));
  for (Operation *orphan : orphans) {
    emitError(orphan->getLoc(), "a pass removed the call in '")
        << SplitLayout::decode(cast<ResidualOp>(orphan).getLayout())
               .opName.getValue()
        << "' but not what the op does besides";
    discard(orphan);
  }
  llvm::for_each(casts, discard);
  changed |= !calls.empty() || !orphans.empty() || !casts.empty();
  return success(isWhole);
}
