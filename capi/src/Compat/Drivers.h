// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_COMPAT_DRIVERS_H
#define GRAFT_COMPAT_DRIVERS_H

#include "Support/Handles.h"

namespace llvm {
class MCSubtargetInfo;
class Target;
class Triple;
} // namespace llvm

namespace mlir {
class ConversionTarget;
class ExecutionEngine;
class OutputStrategy;
class RewritePatternSet;
class TypeConverter;
} // namespace mlir

namespace graft {

// What conversions, pipelines and compilations ask differently of each version.

/// MLIR's structural patterns for `scf`, which any other pattern comes before.
void addScfPatternsAsLastResort(const TypeConverter &types,
                                RewritePatternSet &patterns,
                                ConversionTarget &target);

/// Writes a timing report as text.
std::unique_ptr<OutputStrategy> createTimingText(raw_ostream &stream);

llvm::MCSubtargetInfo *createSubtargetInfo(const llvm::Target &backend,
                                           const llvm::Triple &triple,
                                           StringRef cpu, StringRef features);

/// Runs the module's global constructors, unless making the engine has.
void runConstructors(ExecutionEngine &engine);

} // namespace graft

#endif // GRAFT_COMPAT_DRIVERS_H
