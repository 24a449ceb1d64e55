// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Analysis/CallGraph.h"
#include "Calls/CallView.h"
#include "llvm/ADT/SCCIterator.h"

using namespace graft;

namespace {
/// A callable, as LLVM's algorithms on graphs take it.
struct Node {
  CallGraph::Callable *callable = nullptr;
  SmallVector<Node *> callees;
};
} // namespace

template <>
struct llvm::GraphTraits<Node *> {
  using NodeRef = Node *;
  using ChildIteratorType = Node **;
  // NOLINTBEGIN(readability-identifier-naming): LLVM names these.
  static Node *getEntryNode(Node *node) { return node; }
  static Node **child_begin(Node *node) { return node->callees.begin(); }
  static Node **child_end(Node *node) { return node->callees.end(); }
  // NOLINTEND(readability-identifier-naming)
};

CallGraph::CallGraph(Operation *root) : root(root) {
  SmallVector<Operation *> callOps;
  SmallVector<Operation *> tableOps;
  const CallKinds *kinds = CallKinds::lookup(root->getContext());
  root->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (isa<CallOpInterface>(op) ||
        (kinds && kinds->byName.contains(op->getName())))
      callOps.push_back(op);
    if (op->hasTrait<OpTrait::SymbolTable>())
      tableOps.push_back(op);
    if (isa<CallableOpInterface>(op))
      addCallable(op);
    gaps.note(op);
  });
  SymbolTableCollection tables;
  for (Operation *op : callOps)
    addCall(op, tables);
  for (Operation *op : tableOps)
    findEscapes(op, tables);
  for (Callable &callable : callables)
    callable.isClosed = !callable.hasUnknownCallers &&
                        llvm::all_of(callable.callsTo, [](const Call *call) {
                          return call->mayFollow;
                        });
  findGroups();
}

void CallGraph::addCallable(Operation *op) {
  Callable &callable = callables.emplace_back(Callable{op});
  callablesByOp[op] = &callable;
  if (Region *body = cast<CallableOpInterface>(op).getCallableRegion();
      body && !body->empty()) {
    callable.body = body;
    for (Block &block : *body)
      if (!block.empty() && block.getNumSuccessors() == 0)
        callable.exits.push_back(&block.back());
  }
  auto symbol = dyn_cast<SymbolOpInterface>(op);
  callable.hasUnknownCallers =
      op == root || !symbol || symbol.isPublic() ||
      (symbol.isNested() && root->getParentOp()) ||
      !op->getAttr(SymbolTable::getSymbolAttrName()) ||
      !op->getParentOp()->hasTrait<OpTrait::SymbolTable>();
}

void CallGraph::addCall(Operation *op, SymbolTableCollection &tables) {
  CallKind kind = findCallKind(op->getName()).value_or(CallKind());
  std::optional<CallView> view = CallView::of(op, kind);
  if (!view) {
    isSound = false;
    return;
  }
  Call &call = calls.emplace_back(Call{op});
  callsByOp[op] = &call;
  call.operands = view->operands;
  call.results = view->results;
  call.isPlain = !kind.needsSplit();
  // A terminator may go on elsewhere, if its callee does not return.
  call.mayFollow = view->symbol && op->getNumRegions() == 0 &&
                   !op->mightHaveTrait<OpTrait::IsTerminator>();
  call.callee = callablesByOp.lookup(view->resolveWithin(root, tables));
  if (call.callee)
    call.callee->callsTo.push_back(&call);
  for (Operation *holder = op; holder != root;) {
    holder = holder->getParentOp();
    if (Callable *caller = callablesByOp.lookup(holder)) {
      caller->callsIn.push_back(&call);
      break;
    }
  }
}

void CallGraph::findEscapes(Operation *table, SymbolTableCollection &tables) {
  auto note = [&](SymbolRefAttr reference, const Call *call) {
    Callable *named =
        callablesByOp.lookup(tables.lookupSymbolIn(table, reference));
    if (named && (!call || call->callee != named))
      named->hasUnknownCallers = true;
  };
  table->getAttrDictionary().walk(
      [&](SymbolRefAttr reference) { note(reference, nullptr); });
  auto uses = SymbolTable::getSymbolUses(&table->getRegion(0));
  if (uses) {
    for (const SymbolTable::SymbolUse &use : *uses)
      note(use.getSymbolRef(), findCall(use.getUser()));
    return;
  }
  for (Callable &callable : callables)
    callable.hasUnknownCallers |= table->isAncestor(callable.op);
}

void CallGraph::findGroups() {
  std::vector<Node> nodes(callables.size());
  DenseMap<const Callable *, Node *> nodeOf;
  Node entry;
  for (auto [node, callable] : llvm::zip(nodes, callables)) {
    node.callable = &callable;
    entry.callees.push_back(nodeOf[&callable] = &node);
  }
  for (Node &node : nodes)
    for (const Call *call : node.callable->callsIn)
      if (call->callee)
        node.callees.push_back(nodeOf.lookup(call->callee));
  for (auto group = llvm::scc_begin(&entry); !group.isAtEnd(); ++group) {
    if (group->front() == &entry)
      continue;
    groups.emplace_back();
    for (Node *node : *group) {
      node->callable->isRecursive = group.hasCycle();
      groups.back().push_back(node->callable);
    }
  }
}

const CallGraph::Callable *CallGraph::findOwner(Region *region) const {
  const Callable *callable =
      region ? findCallable(region->getParentOp()) : nullptr;
  return callable && callable->body == region ? callable : nullptr;
}
