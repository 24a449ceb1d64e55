// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Calls/InternalOps.h"

using namespace graft;

/// The numbers of a layout, in the order of their encoding.
enum Field : uint8_t {
  OperandStart,
  OperandCount,
  ResultStart,
  ResultCount,
  CalleeOperand,
  IsInlinable,
  IsResizable,
  FirstUnequalResult
};

Attribute SplitLayout::encode() const {
  SmallVector<int64_t> numbers;
  llvm::append_values(numbers, operands.start, operands.count, results.start,
                      results.count,
                      calleeOperand ? static_cast<int64_t>(*calleeOperand) : -1,
                      isInlinable, isResizable);
  llvm::append_range(numbers, unequalResults);
  Builder builder(opName.getContext());
  return builder.getArrayAttr({opName, symbolName, TypeAttr::get(types),
                               builder.getDenseI64ArrayAttr(numbers)});
}

SplitLayout SplitLayout::decode(Attribute encoded) {
  auto parts = cast<ArrayAttr>(encoded);
  ArrayRef<int64_t> numbers = cast<DenseI64ArrayAttr>(parts[3]).asArrayRef();
  auto size = [&](Field field) { return static_cast<size_t>(numbers[field]); };
  return {cast<StringAttr>(parts[0]),
          cast<StringAttr>(parts[1]),
          cast<FunctionType>(cast<TypeAttr>(parts[2]).getValue()),
          {size(OperandStart), size(OperandCount)},
          {size(ResultStart), size(ResultCount)},
          numbers[CalleeOperand] < 0 ? std::nullopt
                                     : std::optional(size(CalleeOperand)),
          llvm::to_vector_of<size_t>(numbers.drop_front(FirstUnequalResult)),
          numbers[IsInlinable] != 0,
          numbers[IsResizable] != 0};
}

CallInterfaceCallable InnerCallOp::getCallableForCallee() {
  if (SymbolRefAttr symbol = getSymbol())
    return symbol;
  return getOperand(0);
}

void InnerCallOp::setCalleeFromCallable(CallInterfaceCallable callee) {
  if (auto symbol = dyn_cast<SymbolRefAttr>(callee))
    (*this)->setAttr("callee", symbol);
  else
    setOperand(0, cast<Value>(callee));
}

MutableOperandRange InnerCallOp::getArgOperandsMutable() {
  unsigned start = getSymbol() ? 0 : 1;
  return {*this, start, getNumOperands() - start};
}
