// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Versions of a dialect in bytecode.
///
/// A dialect without a version has version 0, and writes none. One with a
/// version writes it, refuses a file of a later one, and upgrades a file of an
/// earlier one. A tool that lacks the dialect cannot read a file that has its
/// version.
///
/// Adding an optional or defaulted attribute to an op needs no new version.

#ifndef MLIR_GRAFT_BYTECODE_H
#define MLIR_GRAFT_BYTECODE_H

#include "mlir-graft/Dialect.h"
#include "mlir-graft/Rewriter.h"

GRAFT_BEGIN_DECLS

/// Both callbacks are optional. A rejection refuses the file.
typedef struct GraftUpgradeModel {
  GRAFT_MODEL_HEADER;
  /// Runs for each op that was stored with inherent attributes, before the op
  /// is created. `*attributes` starts as their dictionary, and may be replaced.
  GraftError (*upgradeAttributes)(void *userData, intptr_t fromVersion,
                                  const MlirStringRef *opName,
                                  MlirAttribute *attributes,
                                  GraftVerdict verdict);
  /// Runs once the whole file has been read, before it is verified, and may
  /// change anything nested in `root`. MLIR does not call it for a file without
  /// a version, so give a dialect version 1 from its first release.
  GraftError (*upgrade)(void *userData, intptr_t fromVersion,
                        MlirOperation root, MlirRewriterBase rewriter,
                        GraftVerdict verdict);
} GraftUpgradeModel;

/// `version` is 1 or more. With a null `model`, earlier files are read as they
/// are.
GRAFT_API void graftDialectSetVersion(GraftDialect dialect, intptr_t version,
                                      const GraftUpgradeModel *model);

GRAFT_END_DECLS

#endif // MLIR_GRAFT_BYTECODE_H
