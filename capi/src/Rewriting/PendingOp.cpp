// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Rewriting/PendingOp.h"
#include "Rewriting/CppAttributes.h"
#include "Rewriting/StockInference.h"
#include "Runtime/CallbackRewriter.h"
#include "Runtime/Changes.h"
#include "Runtime/OpLookup.h"
#include "Runtime/Reach.h"
#include "Runtime/Trust.h"
#include "Runtime/Watch.h"
#include "Support/Names.h"

#include <numeric>

using namespace graft;

PendingOp::PendingOp(StringRef opName, MlirLocation location) {
  if (!location.ptr) {
    unknownName = opName;
    mistake.record(invalidArgument("its location is null"));
    return;
  }
  context = unwrap(location).getContext();
  if (auto registered = RegisteredOperationName::lookup(opName, context)) {
    state.emplace(unwrap(location), *registered);
    defined = DefinedOp::lookup(*registered);
    declared = defined ? &defined->definition : nullptr;
    return;
  }
  unknownName = opName;
  // Loading it here would race with the other threads of a pass.
  StringRef dialectName = opName.split('.').first;
  Dialect *dialect = context->getLoadedDialect(dialectName);
  bool isAvailable = static_cast<bool>(
      context->getDialectRegistry().getDialectAllocator(dialectName));
  if (dialect ? dialect->allowsUnknownOperations()
              : !opName.empty() && !isAvailable &&
                    context->allowsUnregisteredDialects())
    state.emplace(unwrap(location), opName);
  else if (dialect)
    mistake.record(makeError(GraftErrorNotFound,
                             "dialect '{0}' has no such op{1}", dialectName,
                             suggestOp(context, opName)));
  else
    mistake.record(makeError(
        GraftErrorNotFound,
        "dialect '{0}' is not loaded; load it, or declare it as a dependency",
        dialectName));
}

std::optional<unsigned> PendingOp::require(GraftPartKind kind, StringRef part) {
  if (auto index = declare() ? declared->findPart(kind, part) : std::nullopt)
    return index;
  SmallVector<StringRef> names;
  for (const Part &each :
       declared ? ArrayRef(declared->parts[kind]) : ArrayRef<Part>())
    names.push_back(each.name);
  mistake.record(makeError(GraftErrorNotFound,
                           "it declares no {0} '{1}', only [{2}]{3}",
                           getNoun(kind), part, llvm::join(names, ", "),
                           suggestNearest(part, names)));
  return std::nullopt;
}

template <typename T>
Error PendingOp::flatten(GraftPartKind kind, Elements<T> &list,
                         SmallVectorImpl<T> &into) {
  // A stock op that is given none of a kind is left to its verifier, unless all
  // that it lacks are segment sizes.
  auto needsOnlySizes = [&] {
    return declared->hasSegments(kind) &&
           !state->attributes.get(getSegmentsName(kind)) &&
           llvm::none_of(declared->parts[kind], std::mem_fn(&Part::isSingle));
  };
  if (!list.unnamed.empty() || !declared ||
      (!defined && list.empty() && !needsOnlySizes())) {
    if (!list.named.empty())
      return invalidArgument("it has both named and unnamed {0}s",
                             getNoun(kind));
    if (defined && defined->definition.hasSegments(kind) &&
        !state->attributes.get(getSegmentsName(kind)))
      return invalidArgument("name its {0}s, or set '{1}'", getNoun(kind),
                             getSegmentsName(kind));
    into.assign(list.unnamed);
    return nullptr;
  }

  ArrayRef<Part> parts = declared->parts[kind];
  bool hasSegments = declared->hasSegments(kind);
  if (!hasSegments && list.named.size() == parts.size() &&
      llvm::all_of(llvm::enumerate(list.named), [&](auto each) {
        return each.value().first == each.index() &&
               parts[each.index()].isSingle();
      })) {
    llvm::append_range(into, llvm::make_second_range(list.named));
    return nullptr;
  }
  SmallVector<int32_t> sizes(parts.size());
  for (auto [index, element] : list.named)
    ++sizes[index];
  SmallVector<int32_t> next(parts.size());
  std::exclusive_scan(sizes.begin(), sizes.end(), next.begin(), 0);
  into.resize(list.named.size());
  for (auto [index, element] : list.named)
    into[next[index]++] = element;
  std::optional<int32_t> sharedSize;
  for (auto [part, size] : llvm::zip(parts, sizes)) {
    if (part.isSingle() ? size != 1 : part.arity == Arity::Optional && size > 1)
      return invalidArgument("{0} '{1}' was given {2} times", getNoun(kind),
                             part.name, size);
    if (!part.isSingle() && !hasSegments &&
        std::exchange(sharedSize, size).value_or(size) != size)
      return invalidArgument("its variadic {0}s differ in size", getNoun(kind));
  }
  if (hasSegments)
    state->attributes.set(getSegmentsName(kind),
                          DenseI32ArrayAttr::get(context, sizes));
  return nullptr;
}

void PendingOp::fillGroupSizes() {
  if (!declared || (!defined && !operands.unnamed.empty()))
    return;
  for (auto [index, part] : llvm::enumerate(declared->operands())) {
    if (!part.hasGroups() || state->attributes.get(part.groupSizes))
      continue;
    SmallVector<int32_t> sizes;
    for (auto [operand, size] : groups)
      if (operand == index)
        sizes.push_back(size);
    state->attributes.set(part.groupSizes,
                          DenseI32ArrayAttr::get(context, sizes));
  }
}

/// Verifies a new op where it will stand, before any listener hears of it.
static Error insertVerified(RewriterBase &builder, Operation *&op) {
  builder.getInsertionBlock()->getOperations().insert(
      builder.getInsertionPoint(), op);
  if (Error error = verifyAlone(op)) {
    std::exchange(op, nullptr)->erase();
    return error;
  }
  if (OpBuilder::Listener *listener = builder.getListener())
    listener->notifyOperationInserted(op, /*previous=*/{});
  Operation *next = op->getNextNode();
  if (!llvm::all_of(op->getOperands(), [&](Value operand) {
        return plainlyDominates(operand, op) ||
               (next && !(getDoubts(next) & DoubtPlace) &&
                llvm::is_contained(next->getOperands().take_front(4), operand));
      }))
    noteDoubts(&builder, op, DoubtPlace);
  return nullptr;
}

Error PendingOp::create(Operation *&op) {
  bool infers = mayInfer && results.empty() &&
                ((defined && defined->hooks.deriveResults) ||
                 state->name.hasInterface<InferTypeOpInterface>());
  if (Error error =
          infers ? nullptr : flatten(GraftPartResult, results, state->types))
    return error;
  SmallVector<uint64_t, 8> storage;
  OpaqueProperties properties =
      defined ? defined->takeProperties(state->attributes, storage) : nullptr;
  if (Error error = infers ? inferResultTypes(*state, properties) : nullptr)
    return error;
  op = state->propertiesAttr
           ? Operation::create(*state)
           : Operation::create(state->location, state->name, state->types,
                               state->operands, std::move(state->attributes),
                               properties, state->successors,
                               state->regions.size());
  return nullptr;
}

Error PendingOp::build(RewriterBase *builder, Operation *&op) {
  if (mistake.error)
    return std::move(mistake.error);
  if (builder && builder->getContext() != context)
    return invalidArgument("the builder belongs to another context");
  if (!declared && state->name.isRegistered() && state->regions.empty() &&
      !state->name.hasTrait<OpTrait::ZeroRegions>())
    declare();
  if (Error error = flatten(GraftPartOperand, operands, state->operands))
    return error;
  fillGroupSizes();
  if (Error error = checkReach(builder))
    return error;
  if (Error error = defined ? nullptr : prepareAttributes(*state))
    return error;
  if (declared) {
    size_t fixed =
        llvm::count_if(declared->regions(), std::mem_fn(&Part::isSingle));
    while (state->regions.size() < fixed)
      state->addRegion();
  }
  if (Error error = create(op))
    return error;
  // One that has outlived its op is not this op's.
  if (hasSuspects())
    acquit(op);
  const CallbackRewriter *own = CallbackRewriter::from(builder);
  bool isPlaced = builder && builder->getInsertionBlock();
  if (own && !own->isOwned() && isPlaced && op->getNumRegions() == 0 &&
      op->getNumSuccessors() == 0 &&
      !op->mightHaveTrait<OpTrait::IsTerminator>()) {
    if (Error error = insertVerified(*builder, op))
      return error;
  } else {
    if (isPlaced)
      builder->insert(op);
    noteOp(isPlaced ? builder : nullptr, op);
  }
  notePlace(builder, op);
  tellWatches(op);
  return nullptr;
}

Error PendingOp::checkReach(RewriterBase *builder) const {
  Error error = builder ? checkPlace(*builder) : nullptr;
  // What is defined at the place is as much within reach as that is.
  Block *place = builder ? builder->getInsertionBlock() : nullptr;
  if (!error && !(place && llvm::all_of(state->operands, [&](Value operand) {
                    return operand.getParentBlock() == place;
                  })))
    error = checkPassReach(state->operands);
  for (Block *successor : state->successors)
    if (!error)
      error = checkPassReach(successor->getParentOp());
  return error;
}
