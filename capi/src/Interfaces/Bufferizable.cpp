// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "mlir-graft/Interfaces/Bufferizable.h"
#include "Interfaces/CustomTensors.h"
#include "Interfaces/Edges.h"
#include "Interfaces/TensorLike.h"
#include "Interfaces/UnknownBufferizable.h"
#include "Registration/Interface.h"
#include "Runtime/CallbackRewriter.h"
#include "Runtime/Verdict.h"
#include "Support/Lists.h"
#include "mlir/Dialect/Bufferization/IR/BufferizableOpInterface.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Interfaces/DestinationStyleOpInterface.h"

using namespace graft;
using namespace mlir::bufferization;

namespace {
/// What a `GraftBufferUse` points to.
struct BufferUse {
  Operation *op;
  bool reads = true;
  bool writes = false;
  bool mustBeInPlace = false;
  AliasingValueList aliases;
  FirstError mistake;
};

/// What a `GraftBufferizer` points to.
struct Bufferizer {
  Operation *op;
  const BufferizationOptions &options;
  const BufferizationState &state;
  /// The first is null in `getBufferType`, and the second in `bufferize`.
  RewriterBase *rewriter;
  SmallVector<Value> *invocationStack;
};
} // namespace

GRAFT_DEFINE_WRAPPERS(GraftBufferUse, BufferUse)
GRAFT_DEFINE_WRAPPERS(GraftBufferizer, Bufferizer)

static Error checkBufferType(Type buffer, Type tensor) {
  if (isCustomTensor(tensor))
    return checkCustomBuffer(buffer, tensor);
  auto memref = dyn_cast<BaseMemRefType>(buffer);
  auto shaped = cast<TensorType>(tensor);
  if (memref && memref.getElementType() == shaped.getElementType() &&
      memref.hasRank() == shaped.hasRank() &&
      (!memref.hasRank() || memref.getShape() == shaped.getShape()))
    return nullptr;
  return wrongAnswer("'{0}' is no buffer for '{1}'", buffer, tensor);
}

static Error checkResults(ArrayRef<Value> values, Operation *op) {
  if (values.size() != op->getNumResults())
    return wrongAnswer("it gave {0} values for {1} results", values.size(),
                       op->getNumResults());
  if (Error error = checkAnswers(values, op->getContext()))
    return error;
  for (auto [value, type] : llvm::zip(values, op->getResultTypes())) {
    if (op->isAncestor(getOwnerOfValue(value)))
      return wrongAnswer("it replaced the op by a value that the op defines");
    if (Error error = isTensor(type)
                          ? checkBufferType(value.getType(), type)
                          : checkValues(value, type, op->getContext()))
      return error;
  }
  return nullptr;
}

static void loadDialects(MLIRContext *context) {
  context->loadDialect<BufferizationDialect, memref::MemRefDialect>();
}

namespace {
constexpr Interface bufferizable = {"BufferizableOpInterface",
                                    BufferizableOpInterface::getInterfaceID};

struct BufferizableModel : BufferizableBase<BufferizableModel> {
  BufferUse describe(OpOperand &operand) const;

  /// Whether nothing is said of the op's operands.
  bool isSilent(Operation *op) const {
    return !model->describeOperand && !isa<DestinationStyleOpInterface>(op);
  }

  /// Whether the value is a new buffer, and whether it is writable.
  std::pair<bool, bool> describe(Operation *op, Value value) const {
    bool allocates = false;
    bool isWritable = isa<OpResult>(value);
    if (model->describeValue &&
        failed(GRAFT_CALL(op, model, describeValue, wrap(op), wrap(value),
                          &allocates, &isWritable)))
      return {false, false};
    return {allocates, isWritable};
  }

  bool bufferizesToMemoryRead(Operation *, OpOperand &operand,
                              const AnalysisState &) const {
    return describe(operand).reads;
  }
  bool bufferizesToMemoryWrite(Operation *, OpOperand &operand,
                               const AnalysisState &) const {
    return describe(operand).writes;
  }
  bool mustBufferizeInPlace(Operation *, OpOperand &operand,
                            const AnalysisState &) const {
    return describe(operand).mustBeInPlace;
  }
  AliasingValueList getAliasingValues(Operation *, OpOperand &operand,
                                      const AnalysisState &) const {
    // The analysis can follow no alias of a custom tensor. One that a builtin
    // operand has is given a copy.
    AliasingValueList all = describe(operand).aliases;
    if (isCustomTensor(operand.get().getType()))
      return all;
    AliasingValueList builtin;
    for (AliasingValue alias : all)
      if (!isCustomTensor(alias.value.getType()))
        builtin.addAlias(alias);
    return builtin;
  }

  bool bufferizesToAllocation(Operation *op, Value value) const {
    return describe(op, value).first;
  }

  /// MLIR follows these backwards, and overflows the stack if they lead round a
  /// loop. Of a value that has none it assumes nothing, and takes it to be
  /// written, as a block argument and a result of a silent op are anyway.
  AliasingOpOperandList
  getAliasingOpOperands(Operation *op, Value value,
                        const AnalysisState &state) const {
    AliasingOpOperandList sources =
        bufferization::detail::defaultGetAliasingOpOperands(value, state);
    if (sources.getNumAliases() != 0 && isSilent(op))
      return {};
    for (Region &region : op->getRegions())
      for (Operation *exit : getExits(region))
        for (OpOperand &yielded : exit->getOpOperands())
          if (isa<TensorType>(yielded.get().getType()))
            for (AliasingValue alias : state.getAliasingValues(yielded)) {
              if (alias.value != value)
                continue;
              if (isa<BlockArgument>(value))
                return {};
              sources.addAlias({&yielded, alias.relation, alias.isDefinite});
            }
    return sources;
  }

  /// MLIR's default looks for a write inside the op, and may come round a loop
  /// of blocks to the same question.
  bool resultBufferizesToMemoryWrite(Operation *op, OpResult result,
                                     const AnalysisState &state) const {
    if (op->getNumRegions() != 0)
      return bufferization::detail::defaultResultBufferizesToMemoryWrite(result,
                                                                         state);
    AliasingOpOperandList sources = getAliasingOpOperands(op, result, state);
    return sources.getNumAliases() == 0 ||
           llvm::any_of(sources, [&](AliasingOpOperand source) {
             return state.bufferizesToMemoryWrite(*source.opOperand);
           });
  }

  bool isWritable(Operation *op, Value value,
                  const AnalysisState &state) const {
    if (mayBeCustomOperand(op, value, state))
      return false;
    if (model->describeValue)
      return describe(op, value).second;
    // Of any other buffer nothing is known: it may be a constant's.
    return isa<OpResult>(value) && !isSilent(op) &&
           bufferization::detail::defaultGetAliasingOpOperands(value, state)
                   .getNumAliases() != 0;
  }

  bool bufferizesToElementwiseAccess(Operation *op, const AnalysisState &,
                                     ArrayRef<OpOperand *>) const {
    bool elementwise = false;
    return model->isElementwise &&
           succeeded(
               GRAFT_CALL(op, model, isElementwise, wrap(op), &elementwise)) &&
           elementwise;
  }

  FailureOr<BufferLikeType> getBufferType(Operation *op, Value value,
                                          const BufferizationOptions &options,
                                          const BufferizationState &state,
                                          SmallVector<Value> &stack) const {
    Bufferizer bufferizer = {op, options, state, nullptr, &stack};
    MlirType type = {nullptr};
    if (model->getBufferType && isTensor(value.getType()) &&
        failed(GRAFT_CALL(op, model, getBufferType, wrap(op), wrap(value),
                          wrap(&bufferizer), &type)))
      return failure();
    if (!type.ptr)
      return BufferizableBase::getBufferType(op, value, options, state, stack);
    if (failed(check(op, "getBufferType",
                     checkBufferType(unwrap(type), value.getType()))))
      return failure();
    return cast<BufferLikeType>(unwrap(type));
  }

  LogicalResult resolveConflicts(Operation *op, RewriterBase &rewriter,
                                 const AnalysisState &analysis,
                                 const BufferizationState &state) const {
    if (failed(checkCustomWrites(op, analysis)) ||
        failed(op->hasTrait<OpTrait::IsTerminator>()
                   ? copyOperands(op, rewriter, analysis, state)
                   : ExternalModel::resolveConflicts(op, rewriter, analysis,
                                                     state)))
      return failure();
    for (OpOperand &operand : op->getOpOperands())
      if (isa<TensorType>(operand.get().getType()) &&
          llvm::any_of(describe(operand).aliases,
                       [](AliasingValue alias) {
                         return isCustomTensor(alias.value.getType());
                       }) &&
          failed(copyOperand(operand, rewriter, analysis, state)))
        return failure();
    return success();
  }

  LogicalResult bufferize(Operation *op, RewriterBase &real,
                          const BufferizationOptions &options,
                          BufferizationState &state) const {
    CallbackRewriter rewriter(real);
    rewriter.pin(op);
    Bufferizer bufferizer = {op, options, state, &rewriter, nullptr};
    ValueList results;
    if (failed(GRAFT_JUDGE(op, model, bufferize, wrap(op), wrap(&bufferizer),
                           rewriter.handle(), wrap(&results))) ||
        failed(check(op, "bufferize", rewriter.screenChanges())) ||
        failed(check(op, "bufferize", checkResults(results, op))))
      return failure();
    replaceOpWithBufferizedValues(real, op, results);
    return success();
  }

  const GraftBufferizableModel *model = nullptr;
};

using BufferizableAspect =
    PlainAspect<BufferizableModel, GraftBufferizableModel, bufferizable,
                loadDialects>;
} // namespace

BufferUse BufferizableModel::describe(OpOperand &operand) const {
  Operation *op = operand.getOwner();
  auto destinations = dyn_cast<DestinationStyleOpInterface>(op);
  bool isInit = destinations && destinations.isDpsInit(&operand);
  BufferUse use = {op, /*reads=*/true, /*writes=*/isInit,
                   isa<UnrankedTensorType>(operand.get().getType())};
  if (model->describeOperand &&
      (failed(GRAFT_CALL(op, model, describeOperand, wrap(op),
                         operand.getOperandNumber(), wrap(&use))) ||
       failed(check(op, "describeOperand", std::move(use.mistake.error)))))
    return {op, /*reads=*/true, /*writes=*/true, /*mustBeInPlace=*/false,
            bufferization::detail::unknownGetAliasingValues(operand)};
  if (use.aliases.getNumAliases() != 0)
    return use;
  if (isInit) {
    use.aliases.addAlias(
        {destinations.getTiedOpResult(&operand), BufferRelation::Equivalent});
  } else if (isSilent(op)) {
    addPossibleAliases(op, use.aliases);
    use.writes = use.aliases.getNumAliases() != 0;
  }
  if (op->hasTrait<OpTrait::IsTerminator>())
    addPossibleTargets(op, use.aliases);
  return use;
}

void graftBufferUseSetReads(GraftBufferUse use, bool reads) {
  if (use.ptr)
    unwrap(use)->reads = reads;
}

void graftBufferUseSetWrites(GraftBufferUse use, bool writes) {
  if (use.ptr)
    unwrap(use)->writes = writes;
}

void graftBufferUseSetMustBeInPlace(GraftBufferUse use, bool inPlace) {
  if (use.ptr)
    unwrap(use)->mustBeInPlace = inPlace;
}

static bool mayReach(Operation *op, Value value) {
  Operation *owner = getOwnerOfValue(value);
  return owner == op ||
         (owner == op->getParentOp() && op->hasTrait<OpTrait::IsTerminator>());
}

void graftBufferUseAddAlias(GraftBufferUse use, MlirValue value,
                            bool isEquivalent, bool isDefinite) {
  BufferUse *self = unwrap(use);
  if (self && value.ptr && isTensor(unwrap(value).getType()) &&
      mayReach(self->op, unwrap(value)))
    self->aliases.addAlias(
        {unwrap(value),
         isEquivalent ? BufferRelation::Equivalent : BufferRelation::Unknown,
         isDefinite});
  else if (self)
    self->mistake.record(
        wrongAnswer("an alias is no tensor that the op defines, or yields to"));
}

static Error checkTensor(const Bufferizer &bufferizer, Value tensor,
                         bool builds) {
  if (builds &&
      (!bufferizer.rewriter || !bufferizer.rewriter->getInsertionBlock()))
    return invalidArgument("nothing can be built here");
  if (tensor.getContext() != bufferizer.op->getContext() ||
      !isTensor(tensor.getType()))
    return invalidArgument(
        "a value of type '{0}' is no tensor of this bufferization",
        tensor.getType());
  return nullptr;
}

static GraftError cannotBufferize(Value tensor) {
  return release(
      makeError(GraftErrorInvalidIR,
                "MLIR found no buffer for a '{0}'; its diagnostic says why",
                tensor.getType()));
}

GraftError graftBufferizerGetBuffer(GraftBufferizer bufferizer,
                                    MlirValue tensor, MlirValue *buffer) {
  GRAFT_REQUIRE(bufferizer.ptr);
  GRAFT_REQUIRE(tensor.ptr);
  GRAFT_REQUIRE(buffer);
  const Bufferizer &self = *unwrap(bufferizer);
  if (Error error = checkTensor(self, unwrap(tensor), /*builds=*/true))
    return release(std::move(error));
  if (unwrap(tensor).getDefiningOp() == self.op)
    return release(
        invalidArgument("a result of the op has no buffer yet; allocate one"));
  *buffer =
      wrap(getBuffer(*self.rewriter, unwrap(tensor), self.options, self.state)
               .value_or(Value()));
  return buffer->ptr ? graftSuccess() : cannotBufferize(unwrap(tensor));
}

GraftError graftBufferizerGetBufferType(GraftBufferizer bufferizer,
                                        MlirValue tensor, MlirType *type) {
  GRAFT_REQUIRE(bufferizer.ptr);
  GRAFT_REQUIRE(tensor.ptr);
  GRAFT_REQUIRE(type);
  const Bufferizer &self = *unwrap(bufferizer);
  if (Error error = checkTensor(self, unwrap(tensor), /*builds=*/false))
    return release(std::move(error));
  SmallVector<Value> empty;
  SmallVector<Value> &stack =
      self.invocationStack ? *self.invocationStack : empty;
  // MLIR's loops ask about a value twice on their way round.
  constexpr ptrdiff_t maxVisits = 8;
  if (llvm::count(stack, unwrap(tensor)) > maxVisits)
    return release(invalidArgument("the type of a buffer depends on itself"));
  *type = wrap(getBufferType(unwrap(tensor), self.options, self.state, stack)
                   .value_or(BufferLikeType()));
  return type->ptr ? graftSuccess() : cannotBufferize(unwrap(tensor));
}

GraftError graftBufferizerAllocate(GraftBufferizer bufferizer, MlirValue tensor,
                                   bool copy, MlirValue *buffer) {
  GRAFT_REQUIRE(bufferizer.ptr);
  GRAFT_REQUIRE(tensor.ptr);
  GRAFT_REQUIRE(buffer);
  const Bufferizer &self = *unwrap(bufferizer);
  if (Error error = checkTensor(self, unwrap(tensor), /*builds=*/true))
    return release(std::move(error));
  auto type = dyn_cast<TensorType>(unwrap(tensor).getType());
  if (!type)
    return release(
        invalidArgument("MLIR cannot allocate a '{0}'; build an op that does",
                        unwrap(tensor).getType()));
  if (!type.hasRank() ||
      (unwrap(tensor).getDefiningOp() == self.op &&
       (copy || (!type.hasStaticShape() &&
                 !isa<ReifyRankedShapedTypeOpInterface>(self.op)))))
    return release(invalidArgument(
        "cannot allocate a '{0}': it needs a rank, and a result of the op can "
        "only be "
        "allocated without a copy, and with static or reified sizes",
        type));
  Location location = self.op->getLoc();
  FailureOr<Value> allocated = allocateTensorForShapedValue(
      *self.rewriter, location, unwrap(tensor), self.options, self.state, copy);
  if (failed(allocated))
    return cannotBufferize(unwrap(tensor));
  FailureOr<BufferLikeType> bufferType =
      getBufferType(*allocated, self.options, self.state);
  if (failed(bufferType))
    return cannotBufferize(unwrap(tensor));
  *buffer = wrap(Value(
      ToBufferOp::create(*self.rewriter, location, *bufferType, *allocated)));
  return graftSuccess();
}

MlirType graftMemRefTypeGetWithDynamicLayout(MlirType memref) {
  auto type = dyn_cast_if_present<BaseMemRefType>(unwrap(memref));
  if (!type)
    return {nullptr};
  return wrap(Type(getMemRefTypeWithFullyDynamicLayout(
      cast<TensorType>(memref::getTensorTypeFromMemRefType(type)),
      type.getMemorySpace())));
}

GraftInterface graftInterfaceGetBufferizable() {
  return bufferizable.toHandle();
}

void graftOpDefinitionAddBufferizable(GraftOpDefinition op,
                                      const GraftBufferizableModel *model) {
  BufferizableAspect::add(op, model, [](const auto &given) {
    return requireCallback(given.bufferize, "'bufferize'");
  });
}
