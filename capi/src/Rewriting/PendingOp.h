// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_REWRITING_PENDINGOP_H
#define GRAFT_REWRITING_PENDINGOP_H

#include "Registration/DefinedOp.h"
#include "Registration/Stock.h"
#include "mlir/IR/PatternMatch.h"

namespace graft {

/// What a `GraftOpState` points to.
class PendingOp {
public:
  /// The operands or the result types of an op that is being put together.
  template <typename T>
  struct Elements {
    SmallVector<T, 4> unnamed;
    /// With the index of the declared part.
    SmallVector<std::pair<unsigned, T>, 4> named;

    bool empty() const { return unnamed.empty() && named.empty(); }
  };

  PendingOp(StringRef opName, MlirLocation location);

  template <typename T>
  void add(GraftPartKind kind, Elements<T> &list, T element,
           std::optional<StringRef> part);

  template <typename T>
  void addDeclared(GraftPartKind kind, Elements<T> &list, T element,
                   intptr_t index);

  /// The index of a part. Empty, with a mistake recorded, if there is none.
  std::optional<unsigned> require(GraftPartKind kind, StringRef part);

  /// False, with a mistake recorded, for a null or foreign element.
  template <typename T>
  bool accepts(T element, StringRef noun);

  /// Reads a stock op's description, which only names make necessary. Null if
  /// the op has none.
  const OpDefinition *declare() {
    if (!declared && state)
      declared = findDeclaration(state->name);
    return declared;
  }

  Error build(RewriterBase *builder, Operation *&op);

  StringRef getName() const {
    return state ? state->name.getStringRef() : StringRef(unknownName);
  }

  MLIRContext *context = nullptr;
  /// Empty after a mistake in the name or the location.
  std::optional<OperationState> state;
  const DefinedOp *defined = nullptr;
  /// Null until `declare`, unless we defined the op.
  const OpDefinition *declared = nullptr;
  Elements<Value> operands;
  /// The index of the declared operand, and the size, of each group.
  SmallVector<std::pair<unsigned, int32_t>, 0> groups;
  Elements<Type> results;
  bool mayInfer = true;
  FirstError mistake;

private:
  Error create(Operation *&op);
  Error checkReach(RewriterBase *builder) const;
  void fillGroupSizes();

  template <typename T>
  Error flatten(GraftPartKind kind, Elements<T> &list,
                SmallVectorImpl<T> &into);

  /// Set only without a `state`.
  std::string unknownName;
};

template <typename T>
bool PendingOp::accepts(T element, StringRef noun) {
  if (!element)
    mistake.record(invalidArgument("one of its {0}s is null", noun));
  else if (state && element.getContext() != context)
    mistake.record(
        invalidArgument("one of its {0}s belongs to another context", noun));
  return !mistake.error;
}

template <typename T>
void PendingOp::add(GraftPartKind kind, Elements<T> &list, T element,
                    std::optional<StringRef> part) {
  if (!accepts(element, getNoun(kind)))
    return;
  if (!part)
    return list.unnamed.push_back(element);
  if (std::optional<unsigned> index = require(kind, *part))
    list.named.push_back({*index, element});
}

template <typename T>
void PendingOp::addDeclared(GraftPartKind kind, Elements<T> &list, T element,
                            intptr_t index) {
  if (!accepts(element, getNoun(kind)))
    return;
  if (declare() && isIndexInto(index, declared->parts[kind].size()))
    return list.named.push_back({index, element});
  mistake.record(invalidArgument("it declares no {0} #{1} to mlir-graft",
                                 getNoun(kind), index));
}

} // namespace graft

#endif // GRAFT_REWRITING_PENDINGOP_H
