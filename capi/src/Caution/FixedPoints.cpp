// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Caution/FixedPoints.h"

#include "mlir/IR/Builders.h"
#include "mlir/IR/OwningOpRef.h"

using namespace graft;

void FixedPoints::runOn(Operation *root, function_ref<void()> run) {
  std::unique_lock lock(mutex);
  roots.push_back(root);
  lock.unlock();
  run();
  lock.lock();
  roots.erase(llvm::find(roots, root));
}

bool FixedPoints::isRunningAround(Operation *op) {
  std::scoped_lock lock(mutex);
  return llvm::any_of(roots,
                      [&](Operation *root) { return root->isAncestor(op); });
}

static bool isConstant(Operation &op) {
  return op.hasTrait<OpTrait::ConstantLike>();
}

using ConstantKey = std::tuple<OperationName, Attribute, Type>;

static ConstantKey getKey(Operation *constant) {
  return {constant->getName(), constant->getAttrDictionary(),
          constant->getResult(0).getType()};
}

void FixedPoints::runKeepingConstants(Operation *root,
                                      function_ref<void()> run) {
  if (!isRunningAround(root))
    return run();

  // The pass gets copies to erase. It erases no block.
  llvm::MapVector<Block *, std::vector<OwningOpRef<Operation *>>> originals;
  root->walk([&](Operation *op) {
    if (op == root || !isConstant(*op))
      return;
    op->replaceAllUsesWith(OpBuilder(op).clone(*op));
    originals[op->getBlock()].emplace_back(op);
    op->remove();
  });
  run();

  for (auto &[block, constants] : originals) {
    DenseMap<ConstantKey, Operation *> made;
    for (Operation &op : llvm::make_filter_range(*block, isConstant))
      made.try_emplace(getKey(&op), &op);
    for (OwningOpRef<Operation *> &original : llvm::reverse(constants)) {
      Operation *copy = std::exchange(made[getKey(*original)], nullptr);
      if (!copy)
        continue;
      copy->replaceAllUsesWith(*original);
      copy->erase();
      block->push_front(original.release());
    }
  }
}
