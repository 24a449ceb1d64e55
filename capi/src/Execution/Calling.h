// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_EXECUTION_CALLING_H
#define GRAFT_EXECUTION_CALLING_H

#include "Execution/Glue.h"
#include "Support/Model.h"
#include "mlir-graft/Jit.h"

namespace graft {

/// The host's side of a function that a module declares.
struct HostFunction {
  std::string name;
  Model<GraftHostFunctionModel> model;
  Signature signature;
};

/// The `Exit` of every host function, whose `data` is a `HostFunction`.
void callHostFunction(const void *data, const int64_t *arguments,
                      int64_t *results);

/// Abandons the compiled code that calls it.
[[noreturn]] void trap(const char *message);

/// Runs compiled code that no call has entered, such as a constructor.
void runOutsideCalls(function_ref<void()> run);

/// What a `GraftJitFunction` points to.
struct JitFunction {
  std::string name;
  Signature signature;
  Entry entry = nullptr;
  size_t numResultWords = 0;
  bool mayCallHost = false;
  bool mayTrap = false;
  std::shared_ptr<const void> code;
};

} // namespace graft

GRAFT_DEFINE_WRAPPERS(GraftJitFunction, graft::JitFunction)

#endif // GRAFT_EXECUTION_CALLING_H
