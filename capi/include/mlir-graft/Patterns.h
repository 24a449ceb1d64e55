// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Rewrite patterns: an op's canonicalizations, and sets that you apply
/// yourself.

#ifndef MLIR_GRAFT_PATTERNS_H
#define MLIR_GRAFT_PATTERNS_H

#include "mlir-graft/Dialect.h"
#include "mlir-graft/Rewriter.h"

GRAFT_BEGIN_DECLS

typedef struct GraftPatternModel {
  GRAFT_MODEL_HEADER;
  /// Required. `rewriter` points before `op`, and every change must go through
  /// it. The pattern has applied if it has changed, replaced or erased anything
  /// that was there before. Otherwise it has declined, and what it built is
  /// removed. If it fails, or leaves an op invalid, all that it did is undone.
  GraftError (*rewrite)(void *userData, MlirOperation op,
                        MlirRewriterBase rewriter);
} GraftPatternModel;

/// Patterns of a higher `benefit`, from 0 to 65534, are tried first. MLIR's own
/// mostly have 1.
GRAFT_API void
graftOpDefinitionAddCanonicalization(GraftOpDefinition op, intptr_t benefit,
                                     const GraftPatternModel *model);

/// A canonicalization that `canonicalize{disable-patterns=name}` and
/// `enable-patterns` can select. They select all those of an op by its full
/// name. `name` has letters, digits, `_`, `-` and `.`.
GRAFT_API void
graftOpDefinitionAddNamedCanonicalization(GraftOpDefinition op,
                                          MlirStringRef name, intptr_t benefit,
                                          const GraftPatternModel *model);

/// A named canonicalization that applies while the dialect is loaded, to any
/// `root` that `graftPatternSetAdd` takes. The dialect's name selects them all.
GRAFT_API void graftDialectAddCanonicalization(GraftDialect dialect,
                                               MlirStringRef name,
                                               MlirStringRef root,
                                               intptr_t benefit,
                                               const GraftPatternModel *model);

/// It belongs to no context, and keeps its first mistake as a dialect does.
/// Several threads may apply it at once, while none changes it.
GRAFT_DEFINE_HANDLE(GraftPatternSet);

GRAFT_API GraftPatternSet graftPatternSetCreate(void);
GRAFT_API void graftPatternSetDestroy(GraftPatternSet set);

/// `root` is the full name of the ops to try it on, or that of an interface or
/// a trait of your own that they have, or empty for all.
GRAFT_API void graftPatternSetAdd(GraftPatternSet set, MlirStringRef root,
                                  intptr_t benefit,
                                  const GraftPatternModel *model);

/// Reports the first mistake in the set, if any.
GRAFT_API GraftError graftPatternSetVerify(GraftPatternSet set);

/// Applies the patterns, and folds, in the regions of `op` until nothing
/// changes or MLIR's limit is reached. `op` must be IsolatedFromAbove.
/// `converged` may be null.
GRAFT_API GraftError graftPatternSetApplyGreedily(GraftPatternSet set,
                                                  MlirOperation op,
                                                  bool *converged);

GRAFT_END_DECLS

#endif // MLIR_GRAFT_PATTERNS_H
