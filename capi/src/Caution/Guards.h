// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_CAUTION_GUARDS_H
#define GRAFT_CAUTION_GUARDS_H

#include "Runtime/ContextState.h"

/// Some stock passes go wrong on true facts whatever a model answers. A guard
/// stands around such a pass, which `run` runs on the op of `pass`. It fails,
/// with a diagnostic and without running the pass, if that cannot be made safe.
namespace graft {

/// For the passes that propagate values forward through calls.
LogicalResult guardForwardAnalysis(Pass &pass, function_ref<void()> run);
/// For those that change a function's results, and update only `func.call`.
LogicalResult guardBufferResults(Pass &pass, function_ref<void()> run);
LogicalResult guardGlobals(Pass &pass, function_ref<void()> run);
LogicalResult guardDeadValues(Pass &pass, function_ref<void()> run);
LogicalResult guardBufferization(Pass &pass, function_ref<void()> run);
LogicalResult guardCanonicalization(Pass &pass, function_ref<void()> run);
LogicalResult guardHoisting(Pass &pass, function_ref<void()> run);
LogicalResult guardLoopHoisting(Pass &pass, function_ref<void()> run);
LogicalResult guardStackPromotion(Pass &pass, function_ref<void()> run);
LogicalResult guardAllocationLiveness(Pass &pass, function_ref<void()> run);
LogicalResult guardDeallocation(Pass &pass, function_ref<void()> run);

/// What `guardBufferization` checks, with or without the bodies of functions.
LogicalResult checkTensorBranches(Operation *root, bool hasFunctions);
/// What it checks afterwards, of the casts between tensors and buffers.
LogicalResult checkTensorBorders(Operation *root);

/// Has the few transform ops that need it checked too, once they are loaded.
void guardTransformOps(MLIRContext *context);

/// Registers the op by which the guards keep a pass off an allocation.
void registerHoldOp(ContextState &state);

} // namespace graft

#endif // GRAFT_CAUTION_GUARDS_H
