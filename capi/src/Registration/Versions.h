// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_REGISTRATION_VERSIONS_H
#define GRAFT_REGISTRATION_VERSIONS_H

#include "Registration/DefinedDialect.h"
#include "Registration/DefinedKind.h"
#include "Registration/DefinedOp.h"
#include "mlir/Bytecode/BytecodeImplementation.h"

/// Reading files of a dialect's earlier versions, and writing them.
namespace graft {

struct OldFile;

/// The version of one of our dialects in a file that is read or written.
struct FileVersion : DialectVersion {
  explicit FileVersion(intptr_t number) : number(number) {}

  intptr_t number;
  /// Set while a file without properties is read.
  std::shared_ptr<OldFile> old;
  /// Set once a downgrade has failed, which MLIR's writer cannot be told.
  mutable bool hasFailed = false;
  /// What each dictionary of an op or a kind has been downgraded to.
  mutable DenseMap<std::pair<const void *, Attribute>, DictionaryAttr> answers;
};

// Upgrade.cpp

/// Refuses a later version than the dialect's.
std::unique_ptr<DialectVersion> readVersion(const DefinedDialect &dialect,
                                            DialectBytecodeReader &reader);

/// Upgrades the properties that have been read for an op, and gives them to it.
LogicalResult adoptProperties(const DefinedOp &op,
                              DialectBytecodeReader &reader,
                              DictionaryAttr stored, OperationState &state);

/// Does the same, if an op is being created from a file without properties.
void adoptOldAttributes(const DefinedOp &op, NamedAttrList &attributes);

/// The sizes that an op was stored with, until an upgrade gives it new ones.
Attribute getStoredSegments(Operation *op, GraftPartKind kind);

LogicalResult upgradeParameters(const DefinedKind &kind,
                                DialectBytecodeReader &reader,
                                DictionaryAttr &stored);

/// Runs once the whole file has been read.
LogicalResult upgrade(const DefinedDialect &dialect, Operation *root,
                      const FileVersion &version);

/// Runs a callback that may replace the dictionary of an op or a kind.
using DictionaryStep = GraftError (*)(void *, intptr_t, const MlirStringRef *,
                                      MlirAttribute *, GraftVerdict);
LogicalResult runStep(DictionaryStep step, StringRef callback, void *userData,
                      intptr_t version, const CallbackSite &site,
                      DictionaryAttr &dictionary);

/// Runs a callback that may change all in `root`, which need not be valid.
using TreeStep = GraftError (*)(void *, intptr_t, MlirOperation,
                                MlirRewriterBase, GraftVerdict);
LogicalResult runStep(TreeStep step, StringRef callback, void *userData,
                      intptr_t version, StringRef dialect, Operation *root);

// Downgrade.cpp

/// The version for which the dialect is being written.
intptr_t getTargetVersion(const DefinedDialect &dialect,
                          DialectBytecodeWriter &writer);

/// These two give what is to be written for that version.
DictionaryAttr downgradeProperties(Operation *op, DialectBytecodeWriter &writer,
                                   DictionaryAttr properties);
DictionaryAttr downgradeParameters(const DefinedKind &kind,
                                   DialectBytecodeWriter &writer,
                                   DictionaryAttr parameters);

} // namespace graft

#endif // GRAFT_REGISTRATION_VERSIONS_H
