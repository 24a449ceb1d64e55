// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_HOST_TABLEGENFLAGS_H
#define GRAFT_HOST_TABLEGENFLAGS_H

#include "Support/Error.h"
#include "mlir/IR/DialectRegistry.h"
#include "llvm/Support/CommandLine.h"

namespace graft {

/// The flags that import dialects. LLVM's options are global, so a process has
/// one of these, and only once it runs a tool.
class TableGenFlags {
public:
  static TableGenFlags &get();

  /// Imports and registers what the command line has named, which gives
  /// `names`.
  Error load(DialectRegistry &registry, std::vector<std::string> &names) const;

private:
  TableGenFlags();

  llvm::cl::list<std::string> files;
  llvm::cl::list<std::string> includes;
  llvm::cl::list<std::string> renames;
};

} // namespace graft

#endif // GRAFT_HOST_TABLEGENFLAGS_H
