// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Versions of a dialect in bytecode.
///
/// A dialect without a version has version 0, and writes none. One with a
/// version writes it, refuses a file of a later one, and upgrades a file of an
/// earlier one. A tool that lacks the dialect cannot read a file that has its
/// version.
///
/// Adding an optional or defaulted attribute to an op needs no new version, and
/// neither does adding such a parameter to a kind.

#ifndef MLIR_GRAFT_BYTECODE_H
#define MLIR_GRAFT_BYTECODE_H

#include "mlir-graft/Dialect.h"
#include "mlir-graft/Rewriter.h"

GRAFT_BEGIN_DECLS

/// Every callback is optional. A rejection refuses the file.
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
  /// a version, so give a dialect version 1 from its first release. An op whose
  /// segment sizes have another length than its definition still gives them,
  /// and must be given new ones, or be replaced.
  GraftError (*upgrade)(void *userData, intptr_t fromVersion,
                        MlirOperation root, MlirRewriterBase rewriter,
                        GraftVerdict verdict);
  /// Runs for each type and attribute that was stored by its parameters, before
  /// it is made. `*kindName` is as in "!calc.money" or "#calc.mode".
  /// `*parameters` starts as their dictionary, and may be replaced. It may be
  /// asked about one instance several times.
  GraftError (*upgradeParameters)(void *userData, intptr_t fromVersion,
                                  const MlirStringRef *kindName,
                                  MlirAttribute *parameters,
                                  GraftVerdict verdict);
} GraftUpgradeModel;

/// `version` is 1 or more. With a null `model`, earlier files are read as they
/// are.
GRAFT_API void graftDialectSetVersion(GraftDialect dialect, intptr_t version,
                                      const GraftUpgradeModel *model);

/// An upgrade's steps in reverse, each for a file of `toVersion`. Every
/// callback is optional. A rejection refuses to write the file.
typedef struct GraftDowngradeModel {
  GRAFT_MODEL_HEADER;
  /// Runs first, on a copy of what is to be written. It may change anything
  /// nested in `root`, and need not leave it valid.
  GraftError (*downgrade)(void *userData, intptr_t toVersion,
                          MlirOperation root, MlirRewriterBase rewriter,
                          GraftVerdict verdict);
  /// Runs for the ops that declare attributes or segment sizes, once for those
  /// that are alike. `*attributes` starts as their dictionary.
  GraftError (*downgradeAttributes)(void *userData, intptr_t toVersion,
                                    const MlirStringRef *opName,
                                    MlirAttribute *attributes,
                                    GraftVerdict verdict);
  /// Runs for each type and attribute of the dialect.
  /// `*parameters` starts as their dictionary.
  GraftError (*downgradeParameters)(void *userData, intptr_t toVersion,
                                    const MlirStringRef *kindName,
                                    MlirAttribute *parameters,
                                    GraftVerdict verdict);
} GraftDowngradeModel;

/// Lets a dialect write files for its versions from `oldestVersion` on. With a
/// null `model`, they differ only in their version.
GRAFT_API void graftDialectSetDowngrade(GraftDialect dialect,
                                        intptr_t oldestVersion,
                                        const GraftDowngradeModel *model);

/// Writes `op` as bytecode, for the given versions of `count` dialects and the
/// current versions of all others. `op` does not change. Fails, with nothing
/// written, if a dialect cannot write its version, or if a downgrade rejects.
GRAFT_API GraftError graftOperationWriteBytecodeFor(
    MlirOperation op, intptr_t count, const MlirStringRef *dialects,
    const intptr_t *versions, MlirStringCallback callback, void *userData);

GRAFT_END_DECLS

#endif // MLIR_GRAFT_BYTECODE_H
