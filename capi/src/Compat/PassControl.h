// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_COMPAT_PASSCONTROL_H
#define GRAFT_COMPAT_PASSCONTROL_H

#include "Support/Handles.h"

namespace mlir {
class AnalysisManager;
class OpPassManager;
class Pass;
} // namespace mlir

namespace graft {

/// What runs a nested pipeline is a pass too.
bool isAdaptor(Pass &pass);

Operation *getRunningPassRoot(Pass &pass);

/// Fails a pass from outside. MLIR reads the flag as soon as the pass returns,
/// inside its action, so this must come before that.
void failRunningPass(Pass &pass);

/// Fails a pass from its action handler, whether or not it has run already.
/// The flag is only read by `run`, so this calls `run`, but with the pass aimed
/// at an empty stand-in for `root`.
void failPassAction(Pass &pass, Operation *root, function_ref<void()> run);

/// Drops the analyses that a running pass has or means to keep, after ops have
/// been replaced behind its back.
void forgetAnalyses(Pass &pass);

/// The analyses that a running pass will be given.
AnalysisManager getAnalyses(Pass &pass);

/// Runs a pipeline that a pass has started on `op`, by calling `run`.
using PipelineWrapper = function_ref<LogicalResult(
    Operation *op, function_ref<LogicalResult()> run)>;

/// Calls `run`, with `wrapper` around each pipeline that `pass` starts. It may
/// start several at once.
void wrapPipelines(Pass &pass, PipelineWrapper wrapper,
                   function_ref<void()> run);

} // namespace graft

#endif // GRAFT_COMPAT_PASSCONTROL_H
