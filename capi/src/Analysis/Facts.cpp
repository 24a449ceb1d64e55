// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Analysis/Facts.h"
#include "Runtime/Failure.h"
#include "Runtime/Interruption.h"

using namespace graft;

bool Facts::fails(Location location, StringRef callback, Error error) {
  if (error)
    hasFailed = failed(reportFailure({location, "data-flow", "analysis"},
                                     callback, std::move(error)));
  return hasFailed;
}

static Location locate(LatticeAnchor place) {
  if (auto value = dyn_cast<Value>(place))
    return value.getLoc();
  auto *point = cast<ProgramPoint *>(place);
  if (!point->getBlock())
    return point->getOperation()->getLoc();
  return point->isBlockStart() ? point->getBlock()->getParent()->getLoc()
                               : point->getPrevOp()->getLoc();
}

ChangeResult Facts::joinOther(Cell &cell, intptr_t added, LatticeAnchor place) {
  intptr_t joined = cell.fact == 0 ? added : cell.fact;
  Error error =
      cell.fact == 0
          ? nullptr
          : adopt(model->join(model->userData, cell.fact, added, &joined));
  if (!error && joined == cell.fact)
    return ChangeResult::NoChange;
  if (!error && joined == 0)
    error = wrongAnswer("it joined two facts to none");
  if (!error && ++cell.numChanges > maxChanges)
    error = wrongAnswer("the lattice does not settle: the fact at {0} has "
                        "changed {1} times; widen in the join, or allow more "
                        "changes",
                        locate(place), maxChanges);
  if (error && fails(locate(place), "join", std::move(error)))
    return ChangeResult::NoChange;
  cell.fact = joined;
  return ChangeResult::Change;
}

intptr_t Facts::getUnknown(Value value) {
  intptr_t fact = 0;
  if (hasFailed)
    return 0;
  Error error = adopt(model->getUnknown(model->userData, wrap(value), &fact));
  if (!error && fact == 0)
    error = wrongAnswer("it gave no fact");
  return fails(value ? value.getLoc() : root->getLoc(), "getUnknown",
               std::move(error))
             ? 0
             : fact;
}

LogicalResult Facts::run(Operation *op, Transfer &transfer) {
  hasFailed =
      hasFailed || failed(checkUninterrupted(op)) ||
      failed(GRAFT_CALL(op, model, transfer, wrap(op), wrap(&transfer))) ||
      failed(check(op, "transfer", std::move(transfer.mistake.error)));
  return failure(hasFailed);
}

intptr_t graftTransferGetNumInputs(GraftTransfer transfer) {
  return transfer.ptr ? static_cast<intptr_t>(unwrap(transfer)->inputs.size())
                      : 0;
}

intptr_t graftTransferGetNumOutputs(GraftTransfer transfer) {
  return transfer.ptr ? static_cast<intptr_t>(unwrap(transfer)->outputs.size())
                      : 0;
}

intptr_t graftTransferGetInput(GraftTransfer transfer, intptr_t index) {
  Transfer *self = unwrap(transfer);
  if (self && isIndexInto(index, self->inputs.size()))
    return self->inputs[index];
  if (self)
    self->mistake.record(wrongAnswer("there is no input #{0}", index));
  return 0;
}

intptr_t graftTransferGetFact(GraftTransfer transfer, MlirValue value) {
  Transfer *self = unwrap(transfer);
  if (self && self->getFact && value.ptr)
    return self->getFact(unwrap(value));
  if (self)
    self->mistake.record(wrongAnswer(
        "it asked for the fact of a null value, or in a dense analysis"));
  return 0;
}

void graftTransferSetOutput(GraftTransfer transfer, intptr_t index,
                            intptr_t fact) {
  Transfer *self = unwrap(transfer);
  if (self && isIndexInto(index, self->outputs.size()))
    self->outputs[index] = fact;
  else if (self)
    self->mistake.record(wrongAnswer("there is no output #{0}", index));
}
