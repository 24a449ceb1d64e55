// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_EXECUTION_TARGET_H
#define GRAFT_EXECUTION_TARGET_H

#include "Support/Error.h"
#include "mlir-graft/Target.h"
#include "llvm/Target/TargetMachine.h"

namespace graft {

/// What a `GraftTarget` points to. LLVM's machines are for one thread, so each
/// compilation makes its own.
struct Target {
  static Error create(StringRef triple, StringRef cpu, StringRef features,
                      intptr_t level, Target &target);

  std::unique_ptr<llvm::TargetMachine> createMachine(bool isForJit) const;

  const llvm::Target *backend = nullptr;
  llvm::Triple triple;
  std::string cpu;
  std::string features;
  unsigned level = 0;
};

} // namespace graft

GRAFT_DEFINE_WRAPPERS(GraftTarget, graft::Target)

#endif // GRAFT_EXECUTION_TARGET_H
