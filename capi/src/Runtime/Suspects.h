// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_RUNTIME_SUSPECTS_H
#define GRAFT_RUNTIME_SUSPECTS_H

#include "Support/Handles.h"
#include <atomic>

namespace graft {

/// What is not known of an op since it was built or changed through us.
using Doubts = uint8_t;
enum : uint8_t {
  /// Whether its counts, attributes and types are those that it declares.
  DoubtParts = 1,
  /// Whether it verifies.
  DoubtRules = 2,
  /// Whether it can see its operands from where it stands.
  DoubtPlace = 4,
  DoubtAll = DoubtParts | DoubtRules | DoubtPlace,
  /// All that, of each op in it. It is what a failed verifier or driver leaves.
  DoubtContents = 8,
};

/// The ops that are in doubt, in the whole process.
///
/// An op has no room for a mark, and nothing tells us when MLIR destroys one.
/// So marks are kept aside and never followed. One that outlives its op
/// stays until another op gets the address.
extern std::atomic<size_t> numSuspects;

inline bool hasSuspects() {
  return numSuspects.load(std::memory_order_relaxed) != 0;
}

Doubts getDoubts(Operation *op);

/// Whether there is a mark at this address, where there may be no op.
bool isMarked(const Operation *address);

void suspect(Operation *op, Doubts doubts);

/// It only looks at the address.
void acquit(const Operation *op, Doubts doubts = DoubtAll | DoubtContents);

void acquitAllIn(Operation *root);

/// Turns `DoubtContents` of `op`, if it has that, into doubts of each op in it.
void spreadDoubts(Operation *op);

/// Takes an op's doubts away while it lives. A verifier may then query the op
/// that it is verifying.
class BenefitOfDoubt {
public:
  explicit BenefitOfDoubt(Operation *op)
      : op(op), doubts(hasSuspects() ? getDoubts(op) : 0) {
    if (doubts)
      acquit(op);
  }
  BenefitOfDoubt(const BenefitOfDoubt &) = delete;
  BenefitOfDoubt &operator=(const BenefitOfDoubt &) = delete;
  ~BenefitOfDoubt() {
    if (doubts)
      suspect(op, doubts);
  }

private:
  Operation *op;
  Doubts doubts;
};

} // namespace graft

#endif // GRAFT_RUNTIME_SUSPECTS_H
