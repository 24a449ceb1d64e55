// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_INTERFACES_CUSTOMTENSORS_H
#define GRAFT_INTERFACES_CUSTOMTENSORS_H

#include "Support/Handles.h"
#include "mlir/Dialect/Bufferization/IR/BufferizableOpInterface.h"

/// What stands in for the analysis that MLIR lacks of tensors that are not
/// builtin: nothing may write to a buffer that anything else can read.
namespace graft {

/// Whether `value`, which `op` defines, may share the buffer of a custom
/// operand.
bool mayBeCustomOperand(Operation *op, Value value,
                        const bufferization::AnalysisState &state);

/// Fails, with a diagnostic, if `op` writes to a custom operand's buffer that
/// is not its own.
LogicalResult checkCustomWrites(Operation *op,
                                const bufferization::AnalysisState &state);

} // namespace graft

#endif // GRAFT_INTERFACES_CUSTOMTENSORS_H
