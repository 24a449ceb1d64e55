// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_REWRITING_CONVERSION_H
#define GRAFT_REWRITING_CONVERSION_H

#include "Rewriting/Patterns.h"
#include "mlir-graft/Conversion.h"

namespace graft {

struct LegalityRule {
  GraftLegality fixed = GraftIllegal;
  /// If it is set, it decides.
  Model<GraftLegalityModel> model;
  /// How many were declared before it.
  size_t position = 0;
};

/// It has one of the two.
struct TypeConversion {
  Model<GraftTypeConversionModel> toOne;
  Model<GraftTypeExpansionModel> toMany;
};

/// What a `GraftConversion` points to. It belongs to no context.
struct Conversion {
  /// By the name of an op, an interface or a dialect, or by the empty name.
  llvm::StringMap<LegalityRule> rules;
  std::vector<TypeConversion> typeConversions;
  std::vector<PatternDefinition<GraftConversionPatternModel>> patterns;
  bool hasStructuralPatterns = false;
  FirstError mistake;
};

} // namespace graft

GRAFT_DEFINE_WRAPPERS(GraftConversion, graft::Conversion)

#endif // GRAFT_REWRITING_CONVERSION_H
