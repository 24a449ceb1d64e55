// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Runtime/UndoLog.h"
#include "Runtime/Suspects.h"

using namespace graft;

void UndoLog::noteBuilt(Operation *op) {
  if (built.insert(op).second)
    builtInOrder.push_back(op);
}

void UndoLog::noteBuilt(Block *block) { builtBlocks.push_back(block); }

void UndoLog::noteMoved(Operation *op, Block *from, Operation *next) {
  changes.emplace_back(MovedOp{op, from, next});
}

void UndoLog::noteMoved(Block *block, Region *from, Block *next) {
  changes.emplace_back(MovedBlock{block, from, next});
}

void UndoLog::noteToChange(Operation *op) {
  if (!saved.insert(op).second)
    return;
  for (auto [index, successor] : llvm::enumerate(op->getSuccessors()))
    changes.emplace_back(
        OldSuccessor{op, static_cast<unsigned>(index), successor});
  changes.emplace_back(
      OldOp{op,
            Operation::create(op->getLoc(), op->getName(), {}, {},
                              op->getRawDictionaryAttrs(),
                              op->getPropertiesStorage(), {}, /*numRegions=*/0),
            SmallVector<Value, 0>(op->getOperands())});
}

void UndoLog::setOperand(OpOperand &operand, Value value) {
  changes.emplace_back(OldOperand{operand.getOwner(),
                                  operand.getOperandNumber(), operand.get()});
  if (value)
    operand.set(value);
  else
    operand.drop();
}

void UndoLog::setType(Value value, Type type) {
  changes.emplace_back(OldType{value, value.getType()});
  value.setType(type);
}

void UndoLog::dropReferences(Operation *op) {
  for (OpOperand &operand : op->getOpOperands())
    setOperand(operand, nullptr);
  for (BlockOperand &successor : op->getBlockOperands()) {
    changes.emplace_back(
        OldSuccessor{op, successor.getOperandNumber(), successor.get()});
    successor.drop();
  }
}

void UndoLog::bury(Operation *op) {
  if (op->getBlock()) {
    noteMoved(op, op->getBlock(), op->getNextNode());
    op->remove();
  }
  buriedOps.push_back(op);
}

void UndoLog::bury(Block *block) {
  noteMoved(block, block->getParent(), block->getNextNode());
  block->getParent()->getBlocks().remove(block);
  buriedBlocks.push_back(block);
}

bool UndoLog::isBuilt(Operation *op) const {
  while (op && !built.empty() && !built.contains(op))
    op = op->getParentOp();
  return op && !built.empty();
}

SmallVector<Operation *> UndoLog::getBuilt() const {
  return llvm::filter_to_vector<6>(
      builtInOrder, [&](Operation *op) { return built.contains(op); });
}

void UndoLog::revert(MovedOp &change) {
  auto &[op, from, next] = change;
  if (op->getBlock())
    op->remove();
  from->getOperations().insert(next ? next->getIterator() : from->end(), op);
}

void UndoLog::revert(MovedBlock &change) {
  auto &[block, from, next] = change;
  if (block->getParent())
    block->getParent()->getBlocks().remove(block);
  from->getBlocks().insert(next ? next->getIterator() : from->end(), block);
}

void UndoLog::revert(OldOperand &change) {
  // If the op has fewer by now, an earlier `OldOp` has them all.
  if (change.value && change.index < change.op->getNumOperands())
    change.op->setOperand(change.index, change.value);
}

void UndoLog::revert(OldSuccessor &change) {
  if (change.block)
    change.op->setSuccessor(change.block, change.index);
}

void UndoLog::revert(OldType &change) { change.value.setType(change.type); }

void UndoLog::revert(OldOp &change) {
  Operation *op = change.op;
  Operation *holder = change.holder.get();
  op->setLoc(holder->getLoc());
  op->setDiscardableAttrs(holder->getRawDictionaryAttrs());
  if (op->getPropertiesStorage())
    op->copyProperties(holder->getPropertiesStorage());
  if (!llvm::equal(op->getOperands(), change.operands))
    op->setOperands(change.operands);
}

void UndoLog::removeBuilt(function_ref<void(Operation *)> removing) {
  // An op that older IR has come to use behind our back stays, as erasing it
  // would corrupt that.
  for (Operation *op : llvm::reverse(builtInOrder))
    if (llvm::any_of(op->getUsers(),
                     [&](Operation *user) { return !isBuilt(user); }))
      built.erase(op);
  SmallVector<Operation *> doomed = llvm::filter_to_vector<6>(
      getBuilt(), [&](Operation *op) { return !isBuilt(op->getParentOp()); });
  SmallVector<Block *> doomedBlocks =
      llvm::filter_to_vector<6>(builtBlocks, [&](Block *block) {
        return !isBuilt(block->getParentOp());
      });
  // A listener that saw an op's operands would take up their ops again.
  for (Operation *op : doomed)
    op->dropAllReferences();
  for (Operation *op : doomed) {
    forEachOp(op, removing);
    acquitAllIn(op);
  }
  for (Operation *op : doomed)
    op->erase();
  for (Block *block : doomedBlocks)
    if (block->empty() && block->use_empty())
      block->erase();
}

void UndoLog::undo(function_ref<void(Operation *)> removing) {
  for (Change &change : llvm::reverse(changes))
    std::visit([](auto &kind) { revert(kind); }, change);
  buriedOps.clear();
  buriedBlocks.clear();
  built.insert_range(builtInOrder);
  if (!builtInOrder.empty() || !builtBlocks.empty())
    removeBuilt(removing);
  clear();
}

void UndoLog::clear() {
  for (Operation *op : buriedOps)
    op->destroy();
  for (Block *block : buriedBlocks)
    delete block;
  buriedOps.clear();
  buriedBlocks.clear();
  changes.clear();
  builtInOrder.clear();
  built.clear();
  builtBlocks.clear();
  saved.clear();
}
