// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_REWRITING_PATTERNS_H
#define GRAFT_REWRITING_PATTERNS_H

#include "Definition/Draft.h"
#include "Support/Model.h"
#include "mlir-graft/Patterns.h"
#include "mlir/IR/PatternMatch.h"

namespace graft {

/// A pattern as the caller declares it. It belongs to no context.
template <typename CModel>
struct PatternDefinition {
  /// Takes over `given`, whatever the outcome.
  Error init(StringRef rootName, intptr_t givenBenefit, const CModel *given);

  /// Empty for any op.
  std::string root;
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

/// Finds out whether `context` can hold ops named `root`, without loading a
/// dialect or leaving an unregistered name behind. A misspelling is an error.
Error checkRoot(MLIRContext *context, StringRef root, bool &mayOccur);

using PatternList = std::vector<PatternDefinition<GraftPatternModel>>;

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
