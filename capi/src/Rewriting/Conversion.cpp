// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Declaring a conversion. ConversionDriver.cpp applies it.

#include "Rewriting/Conversion.h"
#include "Support/Names.h"

using namespace graft;

/// Runs a declaration, unless its arguments have been refused.
static void declare(GraftConversion conversion, Error refusal,
                    function_ref<Error(Conversion &)> declaration) {
  if (Conversion *self = unwrap(conversion))
    self->mistake.record(Draft::inContext(
        "conversion", refusal ? std::move(refusal) : declaration(*self)));
}

static Error addRule(Conversion &conversion, StringRef name,
                     LegalityRule rule) {
  if (Error error =
          name.empty() ? nullptr : checkMnemonic("op or dialect", name))
    return error;
  rule.position = conversion.rules.size();
  if (!conversion.rules.try_emplace(name, std::move(rule)).second)
    return makeError(GraftErrorAlreadyExists,
                     "'{0}' has been given a legality already", name);
  return nullptr;
}

GraftConversion graftConversionCreate() { return wrap(new Conversion()); }

void graftConversionDestroy(GraftConversion conversion) {
  delete unwrap(conversion);
}

void graftConversionSetLegality(GraftConversion conversion, MlirStringRef name,
                                GraftLegality legality) {
  declare(conversion, nullptr, [&](Conversion &self) {
    if (legality < GraftIllegal || legality > GraftLegalIfTypesAre)
      return invalidDefinition("unknown legality {0}", legality);
    return addRule(self, toStringRef(name), {legality});
  });
}

void graftConversionSetDynamicLegality(GraftConversion conversion,
                                       MlirStringRef name,
                                       const GraftLegalityModel *model) {
  Model<GraftLegalityModel> adopted;
  declare(conversion, adoptModel(model, adopted), [&](Conversion &self) {
    if (!adopted->isLegal)
      return invalidDefinition("a legality needs the callback 'isLegal'");
    return addRule(self, toStringRef(name), {GraftIllegal, adopted});
  });
}

void graftConversionAddTypeConversion(GraftConversion conversion,
                                      const GraftTypeConversionModel *model) {
  Model<GraftTypeConversionModel> adopted;
  declare(conversion, adoptModel(model, adopted),
          [&](Conversion &self) -> Error {
            if (!adopted->convertType && !adopted->materialize)
              return invalidDefinition("a type conversion needs the callback "
                                       "'convertType' or 'materialize'");
            self.typeConversions.push_back({adopted, nullptr});
            return nullptr;
          });
}

void graftConversionAddTypeExpansion(GraftConversion conversion,
                                     const GraftTypeExpansionModel *model) {
  Model<GraftTypeExpansionModel> adopted;
  declare(conversion, adoptModel(model, adopted),
          [&](Conversion &self) -> Error {
            if (!adopted->expandType && !adopted->materialize)
              return invalidDefinition("a type expansion needs the callback "
                                       "'expandType' or 'materialize'");
            self.typeConversions.push_back({nullptr, adopted});
            return nullptr;
          });
}

void graftConversionAddPattern(GraftConversion conversion, MlirStringRef root,
                               intptr_t benefit,
                               const GraftConversionPatternModel *model) {
  PatternDefinition<GraftConversionPatternModel> pattern;
  declare(conversion, pattern.init(toStringRef(root), benefit, model),
          [&](Conversion &self) -> Error {
            self.patterns.push_back(pattern);
            return nullptr;
          });
}

void graftConversionAddStructuralPatterns(GraftConversion conversion) {
  if (Conversion *self = unwrap(conversion))
    self->hasStructuralPatterns = true;
}

GraftError graftConversionVerify(GraftConversion conversion) {
  GRAFT_REQUIRE(conversion.ptr);
  return release(copyError(unwrap(conversion)->mistake.error));
}
