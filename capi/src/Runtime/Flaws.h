// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_RUNTIME_FLAWS_H
#define GRAFT_RUNTIME_FLAWS_H

#include "Support/Error.h"

namespace graft {

/// Why C++ code cannot be run on an op. Looking for one emits nothing.
struct Flaw {
  /// What it concerns, from the gravest.
  enum Kind : uint8_t { Inputs, ResultCount, Results, Regions };

  /// Emits it, and returns it as a `GraftErrorInvalidIR`.
  Error report() const;

  Kind kind;
  Operation *op;
  /// What follows "'dialect.name' op ".
  std::string message;
};

/// Runs a C++ op's verifier, and keeps only complaints about what its accessors
/// rely on: counts, kinds of attributes, types and its parent. An op that is
/// still being built may well break the other rules.
std::optional<Flaw> findFlawInParts(Operation *op);

/// As `findFlawInParts`, for the operands and attributes alone, whatever
/// results, blocks and parent the op has.
std::optional<Flaw> findFlawInInputs(Operation *op);

/// Looks for a block that is empty, or that lacks the terminator that it needs.
std::optional<Flaw> findFlawInEnd(Block &block);

/// Whether `value` is defined in a region around `user`, with no isolated op
/// between them.
bool canSee(Operation *user, Value value);

/// Whether a short chain of definitions leads from `operands` back to `op`, in
/// a region that is no graph.
/// The search stops at those of `known`.
bool wouldFeedItself(Operation *op, ValueRange operands,
                     ArrayRef<Value> known = {});

/// Looks for an operand or a successor that the op cannot see, and for a short
/// chain of definitions that leads back to it. Dominance is left to the
/// verifier: after each insertion it would cost as much as the block is long.
std::optional<Flaw> findFlawInPlace(Operation *op);

/// Visits the ops on which the operands of `op` depend, through values that
/// `follows` accepts, definitions first. It ends at the first flaw, and a cycle
/// is one.
std::optional<Flaw>
visitSources(Operation *op, function_ref<bool(Value)> follows,
             function_ref<std::optional<Flaw>(Operation *)> visit);

} // namespace graft

#endif // GRAFT_RUNTIME_FLAWS_H
