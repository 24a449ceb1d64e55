// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_REWRITING_PATTERNS_H
#define GRAFT_REWRITING_PATTERNS_H

#include "Definition/Interface.h"
#include "Support/Model.h"
#include "mlir-graft/Patterns.h"
#include "mlir/IR/PatternMatch.h"

namespace graft {

/// A pattern as the caller declares it. It belongs to no context.
template <typename CModel>
struct PatternDefinition {
  /// Takes over `given`, whatever the outcome.
  Error init(StringRef rootName, intptr_t givenBenefit, const CModel *given);

  /// An op or a user's interface, or empty for any op.
  std::string root;
  /// It may be empty.
  std::string name;
  unsigned benefit = 0;
  Model<CModel> model;
};

Error checkPattern(StringRef root, intptr_t benefit, bool hasCallback);

template <typename CModel>
Error PatternDefinition<CModel>::init(StringRef rootName, intptr_t givenBenefit,
                                      const CModel *given) {
  root = rootName;
  benefit = givenBenefit;
  Error error = adoptModel(given, model);
  return error ? std::move(error)
               : checkPattern(root, givenBenefit, model->rewrite);
}

/// What the name of an op or of a user's interface means in one context.
struct Root {
  /// MLIR keeps these to its patterns.
  struct Tags : RewritePattern {
    using RewritePattern::MatchAnyOpTypeTag;
    using RewritePattern::MatchInterfaceOpTypeTag;
  };

  /// Loads no dialect, and leaves no unregistered name behind. A misspelling is
  /// an error.
  Error resolve(MLIRContext *context, StringRef given);

  /// Calls `add` with the arguments by which a pattern is told its root, unless
  /// the context can hold no such op.
  template <typename Add>
  void match(Add add) const {
    if (name.empty())
      add(Tags::MatchAnyOpTypeTag());
    else if (iface)
      add(Tags::MatchInterfaceOpTypeTag(), iface->getId());
    else if (mayOccur)
      add(name);
  }

  StringRef name;
  const Interface *iface = nullptr;
  bool mayOccur = true;
};

using PatternList = std::vector<PatternDefinition<GraftPatternModel>>;

/// Adds those that can apply in the context of `target`. `scope` is the op
/// whose regions they will rewrite, or null.
Error addPatterns(const PatternList &patterns, RewritePatternSet &target,
                  ArrayRef<StringRef> labels, Operation *scope = nullptr);

/// What a `GraftPatternSet` points to.
struct PatternSet {
  /// Adds the patterns that can apply in the context of `target`.
  Error addTo(RewritePatternSet &target, Operation *root = nullptr) const;

  PatternList patterns;
  FirstError mistake;
};

} // namespace graft

GRAFT_DEFINE_WRAPPERS(GraftPatternSet, graft::PatternSet)

#endif // GRAFT_REWRITING_PATTERNS_H
