// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Caution/PinnedSymbols.h"
#include "Compat/StockFaults.h"

#include "Calls/InternalOps.h"
#include "Caution/Guards.h"
#include "Compat/PassControl.h"
#include "Interfaces/Bases.h"
#include "Interfaces/Edges.h"
#include "Registration/DefinedOp.h"

#include "mlir/Interfaces/FunctionInterfaces.h"

using namespace graft;

static bool mayHaveAttributes(Operation *op) {
  return op->getPropertiesStorageSize() != 0 ||
         !op->getRawDictionaryAttrs().empty();
}

/// Visits each symbol that an attribute of `op` names, once for each attribute.
static void forEachSymbol(Operation *op,
                          function_ref<void(SymbolRefAttr)> visit) {
  for (NamedAttribute attribute : op->getAttrDictionary()) {
    Attribute value = attribute.getValue();
    if (auto symbol = dyn_cast<SymbolRefAttr>(value))
      visit(symbol);
    else if (!isa<IntegerAttr, FloatAttr, StringAttr, UnitAttr>(value) &&
             !(isa<InnerCallOp>(op) && attribute.getName() == "layout"))
      value.walk<WalkOrder::PreOrder>([&](SymbolRefAttr nested) {
        visit(nested);
        return WalkResult::skip();
      });
  }
}

/// Visits each symbol table under `root`, with each op whose symbols it holds.
/// Tables further out may be in another thread's hands.
static void forEachUser(Operation *op, Operation *table,
                        function_ref<void(Operation *, Operation *)> visit) {
  if (table)
    visit(table, op);
  if (op->hasTrait<OpTrait::SymbolTable>())
    table = op;
  for (Region &region : op->getRegions())
    for (Operation &nested : region.getOps())
      forEachUser(&nested, table, visit);
}

/// Pins what `user` names, apart from one mention of `callee`.
static void pinOthers(PinnedSymbols &pins, SymbolTableCollection &tables,
                      Operation *table, Operation *user, SymbolRefAttr callee) {
  forEachSymbol(user, [&](SymbolRefAttr symbol) {
    if (symbol == callee)
      callee = nullptr;
    else
      pins.pin(tables.lookupSymbolIn(table, symbol));
  });
}

static SymbolRefAttr getCallee(Operation *op) {
  auto call = dyn_cast<CallOpInterface>(op);
  return call ? dyn_cast_if_present<SymbolRefAttr>(call.getCallableForCallee())
              : nullptr;
}

static bool isResizableCall(Operation *op) {
  if (auto inner = dyn_cast<InnerCallOp>(op))
    return SplitLayout::decode(inner.getLayout()).isResizable;
  std::optional<CallKind> kind =
      isa<CallOpInterface>(op) ? findCallKind(op->getName()) : std::nullopt;
  if (!kind)
    return false;
  FailureOr<CallView> call = CallView::of(op, *kind);
  return succeeded(call) && call->isResizable();
}

/// A pass removes a result from a ReturnLike op alone, and without a thought
/// for its definition.
static bool isResizableExit(Operation *exit, size_t numResults) {
  return exit->getNumOperands() == 0 ||
         (exit->hasTrait<OpTrait::ReturnLike>() &&
          exit->getNumOperands() == numResults &&
          !exit->hasTrait<OpTrait::AttrSizedOperandSegments>() &&
          canResize(exit, GraftPartOperand, {0, numResults}));
}

static bool isFuncCall(Operation *op) {
  return op->getName().getStringRef() == "func.call";
}

Operation *graft::findOtherUser(Operation *root, SymbolRefAttr symbol) {
  Operation *found = nullptr;
  forEachUser(root, nullptr, [&](Operation *table, Operation *user) {
    if (table == root && !isFuncCall(user) &&
        user->getName().getDialectNamespace() != "transform")
      forEachSymbol(user, [&](SymbolRefAttr named) {
        found = named == symbol ? user : found;
      });
  });
  return found;
}

PinnedSymbols::~PinnedSymbols() {
  for (auto [op, stated] : pinned) {
    op->removeDiscardableAttr(pinnedSymbolMark);
    if (stated)
      op->setAttr(SymbolTable::getVisibilityAttrName(), stated);
  }
}

void PinnedSymbols::pin(Operation *op) {
  auto symbol = dyn_cast_if_present<SymbolOpInterface>(op);
  auto callable = dyn_cast_if_present<CallableOpInterface>(op);
  if (!symbol || !callable || symbol.isPublic() ||
      !callable.getCallableRegion())
    return;
  // Through the interface, a callback could refuse the change.
  pinned.emplace_back(op, op->getAttr(SymbolTable::getVisibilityAttrName()));
  SymbolTable::setSymbolVisibility(op, SymbolTable::Visibility::Public);
  if (!symbol.isPublic())
    op->setDiscardableAttr(pinnedSymbolMark, UnitAttr::get(op->getContext()));
}

void PinnedSymbols::pinOverlooked(Operation *root) {
  SymbolTableCollection tables;
  forEachUser(root, nullptr, [&](Operation *table, Operation *user) {
    if (mayHaveAttributes(user) &&
        (table != root || isa<CallOpInterface>(user)))
      pinOthers(*this, tables, table, user, getCallee(user));
  });
}

void PinnedSymbols::pinSignatures(Operation *root) {
  // Its callers are out of the pass's sight.
  pin(root);
  SymbolTableCollection tables;
  forEachUser(root, nullptr, [&](Operation *table, Operation *user) {
    SymbolRefAttr callee = getCallee(user);
    pinOthers(*this, tables, table, user,
              callee && isResizableCall(user) ? callee : nullptr);
    auto function = dyn_cast<FunctionOpInterface>(user);
    if (function &&
        !llvm::all_of(getExits(function.getFunctionBody()),
                      [&](Operation *exit) {
                        return isResizableExit(exit, function.getNumResults());
                      }))
      pin(user);
  });
}

void PinnedSymbols::pinUnlessOnlyCalled(Operation *root) {
  SymbolTableCollection tables;
  forEachUser(root, nullptr, [&](Operation *table, Operation *user) {
    if (!isFuncCall(user))
      pinOthers(*this, tables, table, user, /*callee=*/nullptr);
  });
}

/// Where no pin holds, a function that one of ours names must not return a
/// buffer.
static LogicalResult checkBufferResults(Operation *root) {
  SymbolTableCollection tables;
  Operation *found = nullptr;
  forEachUser(root, nullptr, [&](Operation *table, Operation *user) {
    if (isCppOp(user->getName()) && !findCallKind(user->getName()))
      return;
    forEachSymbol(user, [&](SymbolRefAttr symbol) {
      auto function = tables.lookupSymbolIn<FunctionOpInterface>(table, symbol);
      if (!isFuncCall(user) && function &&
          llvm::any_of(function.getResultTypes(),
                       llvm::IsaPred<BaseMemRefType>))
        found = user;
    });
  });
  return found ? found->emitOpError(
                     "names a function that returns a buffer, whose signature "
                     "this pass of MLIR 21 would change without it")
               : success();
}

LogicalResult graft::guardBufferResults(Pass &pass, function_ref<void()> run) {
  if (changesPublicBufferResults &&
      failed(checkBufferResults(getRunningPassRoot(pass))))
    return failure();
  PinnedSymbols pins;
  pins.pinUnlessOnlyCalled(getRunningPassRoot(pass));
  run();
  return success();
}

LogicalResult graft::guardForwardAnalysis(Pass &pass,
                                          function_ref<void()> run) {
  PinnedSymbols pins;
  pins.pinOverlooked(getRunningPassRoot(pass));
  run();
  return success();
}

/// The pass knows that a global is touched only from stock ops and calls.
LogicalResult graft::guardGlobals(Pass &pass, function_ref<void()> run) {
  bool isHidden = false;
  getRunningPassRoot(pass)->walk([&](Operation *op) {
    if (!isa<CallOpInterface>(op) &&
        (DefinedOp::lookup(op->getName()) || findCallKind(op->getName())) &&
        !isMemoryEffectFree(op))
      forEachSymbol(op, [&](SymbolRefAttr) { isHidden = true; });
  });
  if (!isHidden)
    run();
  return success();
}
