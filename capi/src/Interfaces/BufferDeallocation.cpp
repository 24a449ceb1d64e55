// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Interfaces/BufferDeallocation.h"
#include "Registration/Interface.h"
#include "Runtime/TentativeBuilder.h"
#include "Runtime/Verdict.h"
#include "Support/Lists.h"

using namespace graft;
using namespace mlir::bufferization;

namespace {
/// What a `GraftDeallocator` points to.
struct Deallocator {
  Operation *op;
  const DeallocationState &state;
  bool takesResults;
  llvm::SmallMapVector<Value, Value, 2> ownerships = {};
  FirstError mistake = {};
};

struct DeallocationModels {
  DenseMap<OperationName, const GraftBufferDeallocationModel *> byOp;
};

constexpr Interface deallocation = {
    "BufferDeallocationOpInterface",
    BufferDeallocationOpInterface::getInterfaceID,
    [](OperationName name) { return findDeallocationModel(name) != nullptr; }};

struct DeallocationAspect
    : ModelAspect<DeallocationAspect, GraftBufferDeallocationModel,
                  deallocation> {
  void install(Installer &installer) const override {
    installer.state.getPart<DeallocationModels>().byOp[installer.name] =
        model.get();
  }
};
} // namespace

GRAFT_DEFINE_WRAPPERS(GraftDeallocator, Deallocator)

const GraftBufferDeallocationModel *
graft::findDeallocationModel(OperationName name) {
  const ContextState *state = ContextState::lookup(name.getContext());
  const auto *models = state ? state->findPart<DeallocationModels>() : nullptr;
  return models ? models->byOp.lookup(name) : nullptr;
}

static Error checkOwnership(Value ownership, MLIRContext *context) {
  return checkValues(ownership, IntegerType::get(context, 1), context);
}

LogicalResult graft::askOwnerships(const GraftBufferDeallocationModel &model,
                                   Operation *op, DeallocationState &state) {
  if (!model.process)
    return success();
  bool isTerminator = op->hasTrait<OpTrait::IsTerminator>();
  OpBuilder builder(op);
  if (!isTerminator)
    builder.setInsertionPointAfter(op);
  TentativeBuilder tentative(builder);
  tentative.pin(op);
  Deallocator deallocator = {op, state, /*takesResults=*/true};
  if (failed(GRAFT_JUDGE(op, &model, process, wrap(op), wrap(&deallocator),
                         tentative.handle())) ||
      failed(check(op, "process", std::move(deallocator.mistake.error))) ||
      failed(tentative.checkBuilt(op, "process")))
    return failure();
  tentative.commit();
  for (auto [result, ownership] : deallocator.ownerships) {
    state.updateOwnership(result, ownership);
    // The result of a terminator passes to the successors that use it.
    if (!isTerminator)
      state.addMemrefToDeallocate(result, op->getBlock());
  }
  return success();
}

Value graft::buildOwnership(const GraftBufferDeallocationModel &model,
                            OpResult result, DeallocationState &state,
                            OpBuilder &builder) {
  Operation *op = result.getOwner();
  TentativeBuilder tentative(builder);
  tentative.pin(op);
  Deallocator deallocator = {op, state, /*takesResults=*/false};
  MlirValue ownership = {nullptr};
  constexpr StringLiteral callback = "materializeOwnership";
  if (!model.materializeOwnership ||
      failed(GRAFT_CALL(op, &model, materializeOwnership, wrap(op),
                        wrap(Value(result)), wrap(&deallocator),
                        tentative.handle(), &ownership)) ||
      failed(check(op, callback, std::move(deallocator.mistake.error))) ||
      !ownership.ptr ||
      failed(check(op, callback,
                   checkOwnership(unwrap(ownership), op->getContext()))) ||
      failed(tentative.checkBuilt(op, callback)))
    return nullptr;
  tentative.commit();
  return unwrap(ownership);
}

MlirValue graftDeallocatorGetOwnership(GraftDeallocator deallocator,
                                       MlirValue buffer) {
  const Deallocator *self = unwrap(deallocator);
  if (!self || !buffer.ptr)
    return {nullptr};
  Ownership known =
      self->state.getOwnership(unwrap(buffer), self->op->getBlock());
  return wrap(known.isUnique() ? known.getIndicator() : Value());
}

void graftDeallocatorSetOwnership(GraftDeallocator deallocator,
                                  MlirValue result, MlirValue ownership) {
  Deallocator *self = unwrap(deallocator);
  if (!self)
    return;
  Value buffer = unwrap(result);
  if (!self->takesResults)
    self->mistake.record(wrongAnswer("only 'process' can set an ownership"));
  else if (!buffer || buffer.getDefiningOp() != self->op ||
           !isa<BaseMemRefType>(buffer.getType()))
    self->mistake.record(wrongAnswer(
        "it set the ownership of what is no memref result of the op"));
  else if (Error error =
               checkOwnership(unwrap(ownership), self->op->getContext()))
    self->mistake.record(std::move(error));
  else
    self->ownerships[buffer] = unwrap(ownership);
}

GraftInterface graftInterfaceGetBufferDeallocation() {
  return deallocation.toHandle();
}

void graftOpDefinitionAddBufferDeallocation(
    GraftOpDefinition op, const GraftBufferDeallocationModel *model) {
  DeallocationAspect::add(op, model);
}
