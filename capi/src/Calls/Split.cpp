// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Calls/Split.h"
#include "Interfaces/Inliner.h"

using namespace graft;

CallableOpInterface Splitter::resolveWithin(const CallView &call) {
  std::scoped_lock lock(mutex);
  return call.resolveWithin(root, tables);
}

/// The callee is named once, on the inner call: a copy would count as a use.
static Attribute withoutCallee(Attribute attributes, StringRef name) {
  auto dictionary = dyn_cast_if_present<DictionaryAttr>(attributes);
  if (!dictionary || !dictionary.contains(name))
    return attributes;
  NamedAttrList list(dictionary);
  list.erase(name);
  return list.getDictionary(attributes.getContext());
}

template <typename Internal>
static Operation *build(OpBuilder &builder, Location location,
                        ValueRange operands, TypeRange results,
                        ArrayRef<NamedAttribute> attributes = {}) {
  OperationState state(location,
                       *RegisteredOperationName::lookup(TypeID::get<Internal>(),
                                                        location.getContext()),
                       operands, results, attributes);
  return builder.create(state);
}

/// Builds both halves, and moves the op's uses to them. Returns the inner call.
static Operation *buildHalves(const CallView &call,
                              CallableOpInterface callee) {
  Operation *op = call.op;
  OpBuilder builder(op);
  SplitLayout layout = {
      op->getName().getIdentifier(),
      builder.getStringAttr(call.symbolName),
      builder.getFunctionType(op->getOperandTypes(), op->getResultTypes()),
      call.operands,
      call.results,
      call.calleeOperand};
  const GraftCallModel &model = *call.kind.model;
  layout.isInlinable = model.expand || (!model.getForwardedOperands &&
                                        !model.getForwardedResults &&
                                        convertsCallTypes(op->getDialect()));
  layout.isResizable = call.isResizable();

  SmallVector<Value> arguments = call.getArguments();
  SmallVector<Type> returnedTypes(call.getResults().getTypes());
  if (callee) {
    for (auto [argument, type] :
         llvm::zip(arguments, callee.getArgumentTypes())) {
      if (argument.getType() != type)
        argument = build<OpaqueCastOp>(builder, op->getLoc(), argument, type)
                       ->getResult(0);
    }
    for (auto [index, own, type] :
         llvm::zip(llvm::seq(returnedTypes.size()), returnedTypes,
                   callee.getResultTypes())) {
      if (std::exchange(own, type) != type)
        layout.unequalResults.push_back(index);
    }
  }
  if (call.calleeOperand)
    arguments.insert(arguments.begin(), op->getOperand(*call.calleeOperand));

  NamedAttribute shared = builder.getNamedAttr("layout", layout.encode());
  SmallVector<NamedAttribute> attributes = {
      shared, builder.getNamedAttr(
                  "discardable",
                  withoutCallee(op->getRawDictionaryAttrs(), call.symbolName))};
  if (op->getPropertiesStorageSize() != 0)
    if (Attribute properties =
            withoutCallee(op->getPropertiesAsAttribute(), call.symbolName))
      attributes.push_back(builder.getNamedAttr("properties", properties));
  if (call.symbol)
    attributes.push_back(builder.getNamedAttr("callee", call.symbol));
  Operation *inner = build<InnerCallOp>(builder, op->getLoc(), arguments,
                                        returnedTypes, attributes);

  SmallVector<Value> consumed;
  for (auto [index, operand] : llvm::enumerate(op->getOperands()))
    if (!call.operands.contains(index) && index != call.calleeOperand)
      consumed.push_back(operand);
  SmallVector<Value> produced;
  for (OpResult result : op->getResults())
    if (!call.results.contains(result.getResultNumber()))
      produced.push_back(result);
  for (size_t index : layout.unequalResults) {
    consumed.push_back(inner->getResult(index));
    produced.push_back(call.getResults()[index]);
  }
  Operation *residual = build<ResidualOp>(
      builder, op->getLoc(), consumed, ValueRange(produced).getTypes(), shared);

  for (auto [old, replacement] : llvm::zip(produced, residual->getResults()))
    old.replaceAllUsesWith(replacement);
  call.getResults().replaceAllUsesWith(inner);
  return inner;
}

LogicalResult Splitter::split(Operation *top, bool &changed) {
  const CallKinds *kinds = CallKinds::lookup(top->getContext());
  if (!kinds)
    return success();

  std::vector<std::pair<CallView, CallableOpInterface>> calls;
  WalkResult walk = top->walk([&](Operation *op) -> WalkResult {
    CallKind kind = kinds->byName.lookup(op->getName());
    // A call that cannot be split stays a mere user of its callee.
    if (!kind.needsSplit() || op == top || op->getNumRegions() != 0 ||
        op->mightHaveTrait<OpTrait::IsTerminator>())
      return WalkResult::advance();
    FailureOr<CallView> call = CallView::of(op, kind);
    if (failed(call))
      return WalkResult::interrupt();
    calls.emplace_back(
        *call, kind.model->areTypesCompatible ? resolveWithin(*call) : nullptr);
    return WalkResult::advance();
  });
  if (walk.wasInterrupted())
    return failure();

  for (const auto &[call, callee] : calls) {
    Operation *inner = buildHalves(call, callee);
    call.op->remove();
    call.op->dropAllReferences();
    std::scoped_lock lock(mutex);
    originals[inner] = {call.op, inner->getRawDictionaryAttrs()};
  }
  changed |= !calls.empty();
  return success();
}
