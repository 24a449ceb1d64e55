// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "mlir-graft/Builder.h"
#include "Registration/Stock.h"
#include "Rewriting/CppAttributes.h"
#include "Runtime/Changes.h"
#include "Runtime/OpLookup.h"
#include "Runtime/Reach.h"
#include "Runtime/Trust.h"
#include "Runtime/Watch.h"
#include <numeric>

#include "Registration/DefinedOp.h"
#include "Rewriting/StockInference.h"
#include "Runtime/CallbackRewriter.h"
#include "Runtime/Failure.h"
#include "Support/Lists.h"
#include "Support/Names.h"

using namespace graft;

namespace {
/// The operands or the result types of an op that is being put together.
template <typename T>
struct Elements {
  SmallVector<T, 4> unnamed;
  /// With the index of the declared part.
  SmallVector<std::pair<unsigned, T>, 4> named;

  bool empty() const { return unnamed.empty() && named.empty(); }
};

/// What a `GraftOpState` points to.
class PendingOp {
public:
  PendingOp(StringRef opName, MlirLocation location);

  template <typename T>
  void add(GraftPartKind kind, Elements<T> &list, T element,
           std::optional<StringRef> part);

  template <typename T>
  void addDeclared(GraftPartKind kind, Elements<T> &list, T element,
                   intptr_t index);

  /// The index of a part. Empty, with a mistake recorded, if there is none.
  std::optional<unsigned> require(GraftPartKind kind, StringRef part);

  /// False, with a mistake recorded, for a null or foreign element.
  template <typename T>
  bool accepts(T element, StringRef noun);

  /// Reads a stock op's description, which only names make necessary. Null if
  /// the op has none.
  const OpDefinition *declare() {
    if (!declared && state)
      declared = findDeclaration(state->name);
    return declared;
  }

  Error build(RewriterBase *builder, Operation *&op);

  std::string name;
  /// Empty after a mistake in the name or the location.
  std::optional<OperationState> state;
  const DefinedOp *defined = nullptr;
  /// Null until `declare`, unless we defined the op.
  const OpDefinition *declared = nullptr;
  Elements<Value> operands;
  /// The index of the declared operand, and the size, of each group.
  SmallVector<std::pair<unsigned, int32_t>, 0> groups;
  Elements<Type> results;
  bool mayInfer = true;
  FirstError mistake;

private:
  Error checkReach(RewriterBase *builder) const;
  void fillGroupSizes();

  template <typename T>
  Error flatten(GraftPartKind kind, Elements<T> &list,
                SmallVectorImpl<T> &into);
};
} // namespace

GRAFT_DEFINE_WRAPPERS(GraftOpState, PendingOp)

PendingOp::PendingOp(StringRef opName, MlirLocation location) : name(opName) {
  if (!location.ptr) {
    mistake.record(invalidArgument("its location is null"));
    return;
  }
  MLIRContext *context = unwrap(location).getContext();
  if (auto registered = RegisteredOperationName::lookup(opName, context)) {
    state.emplace(unwrap(location), *registered);
    defined = DefinedOp::lookup(*registered);
    declared = defined ? &defined->definition : nullptr;
    return;
  }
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

template <typename T>
bool PendingOp::accepts(T element, StringRef noun) {
  if (!element)
    mistake.record(invalidArgument("one of its {0}s is null", noun));
  else if (state && element.getContext() != state->getContext())
    mistake.record(
        invalidArgument("one of its {0}s belongs to another context", noun));
  return !mistake.error;
}

template <typename T>
void PendingOp::add(GraftPartKind kind, Elements<T> &list, T element,
                    std::optional<StringRef> part) {
  if (!accepts(element, getNoun(kind)))
    return;
  if (!part)
    return list.unnamed.push_back(element);
  if (std::optional<unsigned> index = require(kind, *part))
    list.named.push_back({*index, element});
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
void PendingOp::addDeclared(GraftPartKind kind, Elements<T> &list, T element,
                            intptr_t index) {
  if (!accepts(element, getNoun(kind)))
    return;
  if (declare() && isIndexInto(index, declared->parts[kind].size()))
    return list.named.push_back({index, element});
  mistake.record(invalidArgument("it declares no {0} #{1} to mlir-graft",
                                 getNoun(kind), index));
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
  SmallVector<int32_t> sizes(parts.size());
  for (auto [index, element] : list.named)
    ++sizes[index];
  SmallVector<int32_t> next(parts.size());
  std::exclusive_scan(sizes.begin(), sizes.end(), next.begin(), 0);
  into.resize(list.named.size());
  for (auto [index, element] : list.named)
    into[next[index]++] = element;
  std::optional<int32_t> sharedSize;
  bool hasSegments = declared->hasSegments(kind);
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
                          DenseI32ArrayAttr::get(state->getContext(), sizes));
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
                          DenseI32ArrayAttr::get(state->getContext(), sizes));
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

Error PendingOp::build(RewriterBase *builder, Operation *&op) {
  if (mistake.error)
    return std::move(mistake.error);
  if (builder && builder->getContext() != state->getContext())
    return invalidArgument("the builder belongs to another context");
  if (state->name.isRegistered() && state->regions.empty() &&
      !state->name.hasTrait<OpTrait::ZeroRegions>())
    declare();
  if (Error error = flatten(GraftPartOperand, operands, state->operands))
    return error;
  fillGroupSizes();
  if (Error error = checkReach(builder))
    return error;
  if (Error error = prepareAttributes(*state))
    return error;
  if (declared) {
    size_t fixed =
        llvm::count_if(declared->regions(), std::mem_fn(&Part::isSingle));
    while (state->regions.size() < fixed)
      state->addRegion();
  }
  bool infers = mayInfer && results.empty() &&
                state->name.hasInterface<InferTypeOpInterface>();
  if (Error error = infers ? inferResultTypes(*state)
                           : flatten(GraftPartResult, results, state->types))
    return error;
  op = Operation::create(*state);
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
  if (!error)
    error = checkPassReach(state->operands);
  for (Block *successor : state->successors)
    if (!error)
      error = checkPassReach(successor->getParentOp());
  return error;
}

GraftOpState graftOpStateCreate(MlirStringRef opName, MlirLocation location) {
  return wrap(new PendingOp(toStringRef(opName), location));
}

void graftOpStateDestroy(GraftOpState state) { delete unwrap(state); }

MlirStringRef graftOpStateGetPartSignature(GraftOpState state) {
  const OpDefinition *declared = state.ptr ? unwrap(state)->declare() : nullptr;
  return wrap(declared ? StringRef(declared->signature) : StringRef(""));
}

void graftOpStateRequirePart(GraftOpState state, GraftPartKind kind,
                             MlirStringRef name) {
  PendingOp *op = unwrap(state);
  if (op && (kind < GraftPartOperand || kind > GraftPartSuccessor))
    op->mistake.record(invalidArgument("unknown kind of part {0}", kind));
  else if (op)
    op->require(kind, toStringRef(name));
}

void graftOpStateAddOperand(GraftOpState state, MlirValue value) {
  if (PendingOp *op = unwrap(state))
    op->add(GraftPartOperand, op->operands, unwrap(value), std::nullopt);
}

void graftOpStateAddOperandGroup(GraftOpState state, MlirStringRef name,
                                 GraftValueList values) {
  PendingOp *op = unwrap(state);
  if (!op)
    return;
  std::optional<unsigned> index =
      op->declare()
          ? op->declared->findPart(GraftPartOperand, toStringRef(name))
          : std::nullopt;
  if (op->declared && !index)
    return op->mistake.record(
        op->declared->explainMissing(GraftPartOperand, toStringRef(name)));
  if (!index || !op->declared->operands()[*index].hasGroups())
    return op->mistake.record(
        makeError(GraftErrorNotFound,
                  "it declares no variadic of variadics '{0}' to mlir-graft",
                  toStringRef(name)));
  if (!values.ptr)
    return op->mistake.record(invalidArgument("one of its groups is null"));
  op->groups.emplace_back(*index, unwrap(values)->size());
  for (Value value : *unwrap(values))
    op->addDeclared(GraftPartOperand, op->operands, value, *index);
}

void graftOpStateAddNamedOperand(GraftOpState state, MlirStringRef name,
                                 MlirValue value) {
  if (PendingOp *op = unwrap(state))
    op->add(GraftPartOperand, op->operands, unwrap(value), toStringRef(name));
}

void graftOpStateAddDeclaredOperand(GraftOpState state, intptr_t index,
                                    MlirValue value) {
  if (PendingOp *op = unwrap(state))
    op->addDeclared(GraftPartOperand, op->operands, unwrap(value), index);
}

void graftOpStateAddResult(GraftOpState state, MlirType type) {
  if (PendingOp *op = unwrap(state))
    op->add(GraftPartResult, op->results, unwrap(type), std::nullopt);
}

void graftOpStateAddNamedResult(GraftOpState state, MlirStringRef name,
                                MlirType type) {
  if (PendingOp *op = unwrap(state))
    op->add(GraftPartResult, op->results, unwrap(type), toStringRef(name));
}

void graftOpStateAddDeclaredResult(GraftOpState state, intptr_t index,
                                   MlirType type) {
  if (PendingOp *op = unwrap(state))
    op->addDeclared(GraftPartResult, op->results, unwrap(type), index);
}

void graftOpStateSkipInference(GraftOpState state) {
  if (PendingOp *op = unwrap(state))
    op->mayInfer = false;
}

void graftOpStateSetAttribute(GraftOpState state, MlirStringRef name,
                              MlirAttribute attribute) {
  PendingOp *op = unwrap(state);
  if (op && toStringRef(name).empty())
    op->mistake.record(invalidArgument("one of its attributes has no name"));
  if (op && op->accepts(unwrap(attribute), "attribute"))
    op->state->attributes.set(unwrap(name), unwrap(attribute));
}

void graftOpStateSetDeclaredAttribute(GraftOpState state, intptr_t index,
                                      MlirAttribute attribute) {
  PendingOp *op = unwrap(state);
  if (!op || !op->accepts(unwrap(attribute), "attribute"))
    return;
  if (op->defined &&
      isIndexInto(index, op->defined->definition.attributes.size()))
    op->state->attributes.set(op->defined->getAttributeNames()[index],
                              unwrap(attribute));
  else if (op->declare() && isIndexInto(index, op->declared->attributes.size()))
    op->state->attributes.set(op->declared->attributes[index].name,
                              unwrap(attribute));
  else
    op->mistake.record(
        invalidArgument("it declares no attribute #{0} to mlir-graft", index));
}

void graftOpStateAddRegions(GraftOpState state, intptr_t count) {
  PendingOp *op = unwrap(state);
  if (op && (count < 0 || count > maxListLength))
    op->mistake.record(invalidArgument("it cannot have {0} regions", count));
  while (op && !op->mistake.error && count-- > 0)
    op->state->addRegion();
}

void graftOpStateAddSuccessor(GraftOpState state, MlirBlock block) {
  PendingOp *op = unwrap(state);
  if (op && !block.ptr)
    op->mistake.record(invalidArgument("one of its successors is null"));
  if (!op || op->mistake.error)
    return;
  Operation *holder = unwrap(block)->getParentOp();
  if (!holder || op->accepts(LocationAttr(holder->getLoc()), "successor"))
    op->state->addSuccessors(unwrap(block));
}

GraftError graftOpStateBuild(GraftOpState state, MlirRewriterBase builder,
                             MlirOperation *op) {
  GRAFT_REQUIRE(state.ptr);
  std::unique_ptr<PendingOp> pending(unwrap(state));
  RewriterBase *rewriter = unwrap(builder);
  Operation *built = nullptr;
  Error error = op || (rewriter && rewriter->getInsertionBlock())
                    ? pending->build(rewriter, built)
                    : invalidArgument("nothing would own it; pass 'op', or a "
                                      "builder with an insertion point");
  if (op)
    *op = wrap(built);
  return release(Draft::inContext("cannot build '" + pending->name + "'",
                                  std::move(error)));
}
