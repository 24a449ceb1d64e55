// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_REGISTRATION_INFERENCE_H
#define GRAFT_REGISTRATION_INFERENCE_H

#include "Registration/Installer.h"
#include "Registration/OpView.h"
#include "Support/Lists.h"
#include "Support/Thunk.h"

namespace graft {

/// The static methods of InferTypeOpInterface for one op.
class Inference {
public:
  /// Is given operands and attributes that meet their constraints. It emits
  /// only if the adaptor has a location.
  using Infer = std::function<LogicalResult(Adaptor &, TypeList &)>;
  using Compare = std::function<bool(TypeRange inferred, TypeRange actual)>;

  /// `op` is sealed. `refine` and `compare` may be empty.
  Error bind(const OpDefinition &op, const Infer &infer, Infer refine,
             const Compare &compare);

  void install(Installer &installer, bool verifies) const;
  LogicalResult verify(Operation *op) const;

private:
  using InferThunk = Thunk<LogicalResult(
      MLIRContext *, std::optional<Location>, ValueRange, DictionaryAttr,
      OpaqueProperties, RegionRange, SmallVectorImpl<Type> &)>;

  InferThunk inferThunk;
  InferThunk refineThunk;
  Thunk<bool(TypeRange, TypeRange)> compareThunk;
};

/// Gives the op InferTypeOpInterface if its results follow from its rules.
void implyInference(OpDefinition &op);

} // namespace graft

#endif // GRAFT_REGISTRATION_INFERENCE_H
