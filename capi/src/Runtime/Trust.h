// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_RUNTIME_TRUST_H
#define GRAFT_RUNTIME_TRUST_H

#include "Runtime/Suspects.h"
#include "Support/Error.h"

namespace graft {

/// How much of the IR the code behind a query relies on.
enum class Reliance : uint8_t {
  /// The op's operands and attributes are of the declared kinds.
  Inputs,
  /// So are its results. Its body may be unfinished.
  Parts,
  /// It verifies, as do the plain ops that define its operands.
  Op,
  /// So does each op in it.
  Nested,
  /// So do the ops on which its indices and shapes depend.
  Sources,
};

Error trustSuspects(Operation *op, Reliance reliance);

/// Verifies as much of what has been built or changed through us as `reliance`
/// needs. What passes is not verified again.
inline Error trust(Operation *op, Reliance reliance = Reliance::Op) {
  // A conversion leaves sources that no op holds, without putting any in doubt.
  return LLVM_UNLIKELY(hasSuspects() || reliance == Reliance::Sources)
             ? trustSuspects(op, reliance)
             : nullptr;
}

/// For an op whose discardable attributes are read, and whose body is not.
Error trustAttributes(Operation *op);

/// For the ops on which an index or a shape depends.
Error trustSourcesOf(Value value);

/// Where one of these errors cannot be returned, this reports it as a failure.
LogicalResult reportDistrust(Operation *op, Error error);

/// Whether a pass may run on `root`, or go on from it. Invalid IR is a
/// diagnostic and no more, as it is from the pass manager's verifier.
LogicalResult verifyForPass(Operation *root);

bool isSuspectSound(Operation *op);

/// Whether a constant or a range may be read from `op`. It reports why not.
inline bool isSound(Operation *op) {
  return LLVM_LIKELY(!hasSuspects()) || isSuspectSound(op);
}

/// Verifies one op and the ends of its blocks, but not what is nested in it.
Error verifyAlone(Operation *op);

/// Verifies `root` and all in it.
Error verifyAllIn(Operation *root);

/// What a driver does first: the same, if anything in `root` is in doubt.
Error verifyChangesIn(Operation *root);

} // namespace graft

#endif // GRAFT_RUNTIME_TRUST_H
