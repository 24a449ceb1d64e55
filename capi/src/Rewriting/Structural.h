// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_REWRITING_STRUCTURAL_H
#define GRAFT_REWRITING_STRUCTURAL_H

#include "Support/Handles.h"

#include "mlir/Transforms/DialectConversion.h"

/// The ops that only pass values on, and so can be converted without a pattern
/// of the caller's.
namespace graft {

class StructuralOps {
public:
  /// Adds the patterns, at benefit 0 so that the caller's own come first.
  StructuralOps(const TypeConverter &types, RewritePatternSet &patterns);

  /// Empty for any other op.
  std::optional<bool> isLegal(Operation *op) const;

  /// Whether the op is a return or a branch that the patterns have converted.
  bool hasConverted(Operation *op) const { return converted.contains(op); }

private:
  const TypeConverter &types;
  /// Knows the ops of MLIR's own patterns.
  ConversionTarget stock;
  DenseSet<Operation *> converted;
};

/// Whether no type in or around the op needs converting.
bool hasLegalTypes(const TypeConverter &types, Operation *op);

/// Converts the arguments of `block`. Returns the block that takes its place,
/// or null if a type cannot be converted.
Block *convertBlock(const TypeConverter &types,
                    ConversionPatternRewriter &rewriter, Block *block);

} // namespace graft

#endif // GRAFT_REWRITING_STRUCTURAL_H
