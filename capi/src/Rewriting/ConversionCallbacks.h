// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_REWRITING_CONVERSIONCALLBACKS_H
#define GRAFT_REWRITING_CONVERSIONCALLBACKS_H

#include "Rewriting/Conversion.h"
#include "Rewriting/Converter.h"

namespace graft {

/// Gives `types` the conversion's callbacks on types. `root` is the op that is
/// being converted. It is null for a converter that a stock pass keeps, where
/// each type must become one, which that converts further.
void addTypeConversions(const Conversion &conversion, TypeConverter &types,
                        Operation *root);

/// Gives a value of each type, or else none.
using Materialization =
    std::function<SmallVector<Value>(OpBuilder &builder, TypeRange wanted,
                                     ValueRange inputs, Location location)>;

/// It serves both ways: to the converted types, and back from them.
void addMaterialization(TypeConverter &types,
                        const Materialization &materialize);

/// Whether nothing stands for a value of this type.
bool convertsToNone(const TypeConverter &types, Type type);

/// `root` is the op that is being converted, or null for that of the pass.
Error addConversionPatterns(const Conversion &conversion,
                            const TypeConverter &types,
                            RewritePatternSet &patterns, Operation *root);

bool isLegalBy(const LegalityRule &rule, const TypeConverter &types,
               Operation *op);

} // namespace graft

#endif // GRAFT_REWRITING_CONVERSIONCALLBACKS_H
