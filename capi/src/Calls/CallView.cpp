// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Calls/CallView.h"
#include "Registration/Caution.h"
#include "Runtime/ContextState.h"
#include "Runtime/Failure.h"
#include "mlir/Dialect/LLVMIR/LLVMTypes.h"

using namespace graft;

namespace {
/// What a `GraftCallee` points to.
struct CalleePlace {
  SmallString<16> attribute = StringRef("callee");
  std::optional<intptr_t> operand;
};
} // namespace

GRAFT_DEFINE_WRAPPERS(GraftCallee, CalleePlace)

void graftCalleeSetAttribute(GraftCallee callee, MlirStringRef name) {
  if (callee.ptr)
    *unwrap(callee) = {toStringRef(name), std::nullopt};
}

void graftCalleeSetOperand(GraftCallee callee, intptr_t index) {
  if (callee.ptr)
    unwrap(callee)->operand = index;
}

const CallKinds *CallKinds::lookup(MLIRContext *context) {
  const ContextState *state = ContextState::lookup(context);
  return state ? state->findPart<CallKinds>() : nullptr;
}

std::optional<CallKind> graft::findCallKind(OperationName name) {
  if (const CallKinds *kinds = CallKinds::lookup(name.getContext()))
    if (auto found = kinds->byName.find(name); found != kinds->byName.end())
      return found->second;
  return name.hasInterface<CallOpInterface>() ? std::optional(CallKind())
                                              : std::nullopt;
}

Operation *graft::resolveToCallable(Operation *call,
                                    SymbolTableCollection *tables) {
  return dyn_cast_if_present<CallableOpInterface>(
      call_interface_impl::resolveCallable(cast<CallOpInterface>(call),
                                           tables));
}

LLVM::LLVMFunctionType graft::getVariadicSignature(Operation *call) {
  auto stored = call->getAttrOfType<TypeAttr>("var_callee_type");
  return dyn_cast_if_present<LLVM::LLVMFunctionType>(stored ? stored.getValue()
                                                            : Type());
}

static LogicalResult locateInCpp(CallView &view) {
  Operation *op = view.op;
  auto call = cast<CallOpInterface>(op);
  OperandRange arguments = call.getArgOperands();
  view.operands = {arguments.empty() ? op->getNumOperands()
                                     : arguments.getBeginOperandIndex(),
                   arguments.size()};
  if (LLVM::LLVMFunctionType type = getVariadicSignature(op))
    view.operands.count =
        std::min<size_t>(arguments.size(), type.getNumParams());

  CallInterfaceCallable callee = call.getCallableForCallee();
  if (auto symbol = dyn_cast_if_present<SymbolRefAttr>(callee)) {
    view.symbol = symbol;
    for (NamedAttribute attribute : op->getAttrDictionary())
      if (attribute.getValue() == symbol &&
          (view.symbolName.empty() || attribute.getName() == "callee"))
        view.symbolName = attribute.getName().strref();
    // Where there are no arguments yet, MLIR knows where they would go.
    if (arguments.empty() && op->hasTrait<OpTrait::AttrSizedOperandSegments>())
      view.operands.start = 0;
    return success();
  }
  for (OpOperand &operand : op->getOpOperands()) {
    if (operand.get() == dyn_cast_if_present<Value>(callee) &&
        !view.operands.contains(operand.getOperandNumber())) {
      view.calleeOperand = operand.getOperandNumber();
      return success();
    }
  }
  return op->emitOpError("has no callee");
}

static LogicalResult locateByModel(CallView &view) {
  Operation *op = view.op;
  const GraftCallModel *model = view.kind.model;
  CalleePlace place;
  if (model->locateCallee &&
      failed(GRAFT_CALL(op, model, locateCallee, wrap(op), wrap(&place))))
    return failure();
  size_t total = op->getNumOperands();
  view.operands = {0, total};
  if (!place.operand) {
    view.symbolName = place.attribute;
    view.symbol = op->getAttrOfType<SymbolRefAttr>(place.attribute);
    if (!view.symbol)
      return op->emitOpError("requires a '")
             << place.attribute << "' symbol reference attribute";
    return success();
  }
  if (!isIndexInto(*place.operand, total))
    return op->emitOpError("has no operand #") << *place.operand << " to call";
  size_t index = *place.operand;
  view.calleeOperand = index;
  view.operands = index + 1 == total && index != 0
                      ? Span{0, index}
                      : Span{index + 1, total - index - 1};
  return success();
}

/// Lets the callback narrow `span`, which lies among `total` operands or
/// results.
static LogicalResult
narrow(const CallView &view,
       decltype(GraftCallModel::getForwardedResults) callback, StringRef name,
       StringRef noun, size_t total, Span &span) {
  if (!callback)
    return success();
  auto start = static_cast<intptr_t>(span.start);
  auto count = static_cast<intptr_t>(span.count);
  if (failed(check(view.op, name,
                   adopt(callback(view.kind.model->userData, wrap(view.op),
                                  &start, &count)))))
    return failure();
  if (!isIndexInto(start, total + 1) || !isIndexInto(count, total - start + 1))
    return view.op->emitOpError("has ")
           << total << " " << noun << ", so its forwarded " << noun
           << " cannot be " << count << " from #" << start;
  span = {static_cast<size_t>(start), static_cast<size_t>(count)};
  return success();
}

FailureOr<CallView> CallView::of(Operation *op, CallKind kind) {
  CallView view = {op, kind};
  view.results = {0, op->getNumResults()};
  if (failed(kind.isCpp ? locateInCpp(view) : locateByModel(view)))
    return failure();
  if (kind.model && (failed(narrow(view, kind.model->getForwardedOperands,
                                   "getForwardedOperands", "operands",
                                   op->getNumOperands(), view.operands)) ||
                     failed(narrow(view, kind.model->getForwardedResults,
                                   "getForwardedResults", "results",
                                   op->getNumResults(), view.results))))
    return failure();
  if (view.calleeOperand && view.operands.contains(*view.calleeOperand))
    return op->emitOpError("has its callee among its forwarded operands");
  return view;
}

bool CallView::isResizable() const {
  // Passes make such a call anew, without its successors or result segments.
  if (op->getNumSuccessors() != 0 ||
      (!kind.needsSplit() && op->hasTrait<OpTrait::AttrSizedResultSegments>()))
    return false;
  return (kind.isCpp && !kind.model) ||
         ((operands.count == 0 || canResize(op, GraftPartOperand, operands)) &&
          (results.count == 0 || canResize(op, GraftPartResult, results)));
}

CallInterfaceCallable CallView::getCallee() const {
  if (calleeOperand)
    return op->getOperand(*calleeOperand);
  return symbol;
}

CallableOpInterface CallView::resolve(SymbolTableCollection *tables) const {
  Operation *target = nullptr;
  if (kind.isCpp) {
    auto call = cast<CallOpInterface>(op);
    target =
        tables ? call.resolveCallableInTable(tables) : call.resolveCallable();
  } else if (calleeOperand) {
    target = op->getOperand(*calleeOperand).getDefiningOp();
  } else {
    target = tables ? tables->lookupNearestSymbolFrom(op, symbol)
                    : SymbolTable::lookupNearestSymbolFrom(op, symbol);
  }
  return castDeclared<CallableOpInterface>(target);
}

CallableOpInterface
CallView::resolveWithin(Operation *root, SymbolTableCollection &tables) const {
  if (!symbol)
    return resolve(&tables);
  Operation *table = SymbolTable::getNearestSymbolTable(op);
  if (table && root->isAncestor(table))
    return resolve(&tables);
  bool isRecursive =
      symbol.getLeafReference() ==
      root->getAttrOfType<StringAttr>(SymbolTable::getSymbolAttrName());
  return isRecursive && isa<FlatSymbolRefAttr>(symbol)
             ? dyn_cast<CallableOpInterface>(root)
             : nullptr;
}
