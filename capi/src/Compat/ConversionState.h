// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_COMPAT_CONVERSIONSTATE_H
#define GRAFT_COMPAT_CONVERSIONSTATE_H

#include "mlir/Transforms/DialectConversion.h"

namespace mlir::detail {
/// MLIR defines this in a source file, and exports its methods.
struct ConversionPatternRewriterImpl {
  bool wasOpReplaced(Operation *op) const;
};
} // namespace mlir::detail

namespace graft {

/// Whether the driver, or an earlier pattern, has replaced or erased the op or
/// one around it. Such an op stays in the IR until the conversion ends.
inline bool wasTakenAway(mlir::ConversionPatternRewriter &rewriter,
                         mlir::Operation *op) {
  return rewriter.getImpl().wasOpReplaced(op);
}

} // namespace graft

#endif // GRAFT_COMPAT_CONVERSIONSTATE_H
