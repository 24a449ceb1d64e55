// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Definition/KindDefinition.h"
#include "Support/Names.h"

using namespace graft;

constexpr size_t maxParameters = 1024;

std::optional<unsigned> KindDefinition::findParameter(StringRef name) const {
  for (auto [index, parameter] : llvm::enumerate(parameters))
    if (name == parameter.name)
      return index;
  return std::nullopt;
}

void graft::declare(GraftKindDefinition handle,
                    function_ref<Error(KindDefinition &)> declaration) {
  if (KindDefinition *kind = unwrap(handle))
    kind->draft->change(kind->describe(), declaration(*kind));
}

Error graft::addKindInterface(KindDefinition &kind, const Interface &iface,
                              const KindDefinition::Install &install) {
  if (iface.subject != kind.getSubject())
    return invalidDefinition("only {0}s have {1}",
                             getSubjectNoun(iface.subject), iface.name);
  if (!kind.interfaces.try_emplace(&iface, install).second)
    return makeError(GraftErrorAlreadyExists,
                     "it has been given a model for {0} already", iface.name);
  return nullptr;
}

static Error addParameter(KindDefinition &kind, StringRef name,
                          AttributeConstraint constraint,
                          bool isOptional = false, StringRef defaultText = "") {
  if (Error error = checkPartName("parameter", name))
    return error;
  if (!constraint.mistake.empty())
    return invalidDefinition("parameter '{0}': {1}", name, constraint.mistake);
  if (kind.findParameter(name))
    return invalidDefinition("it declares parameter '{0}' twice", name);
  if (kind.parameters.size() == maxParameters)
    return invalidDefinition("it declares more than {0} parameters",
                             maxParameters);
  kind.parameters.push_back(
      {name.str(), std::move(constraint), isOptional, defaultText.str()});
  return nullptr;
}

void graftKindDefinitionAddParameter(GraftKindDefinition kind,
                                     MlirStringRef name,
                                     GraftAttributeConstraint value) {
  AttributeConstraint constraint = consume(value);
  declare(kind, [&](KindDefinition &self) {
    return addParameter(self, toStringRef(name), constraint);
  });
}

void graftKindDefinitionAddParameterWithDefault(GraftKindDefinition kind,
                                                MlirStringRef name,
                                                GraftAttributeConstraint value,
                                                MlirStringRef defaultText) {
  AttributeConstraint constraint = consume(value);
  declare(kind, [&](KindDefinition &self) {
    if (toStringRef(defaultText).empty())
      return invalidDefinition("the default of parameter '{0}' is empty",
                               toStringRef(name));
    return addParameter(self, toStringRef(name), constraint,
                        /*isOptional=*/true, unwrap(defaultText));
  });
}

void graftKindDefinitionAddOptionalParameter(GraftKindDefinition kind,
                                             MlirStringRef name,
                                             GraftAttributeConstraint value) {
  AttributeConstraint constraint = consume(value);
  declare(kind, [&](KindDefinition &self) {
    return addParameter(self, toStringRef(name), constraint,
                        /*isOptional=*/true);
  });
}

void graftKindDefinitionAddTypeParameter(GraftKindDefinition kind,
                                         MlirStringRef name,
                                         GraftTypeConstraint type) {
  graftKindDefinitionAddParameter(kind, name,
                                  graftAttributeConstraintCreateTypeOf(type));
}

void graftKindDefinitionAddSelfType(GraftKindDefinition kind,
                                    MlirStringRef name,
                                    GraftTypeConstraint type) {
  AttributeConstraint constraint = getTypeAttributeOf(consume(type));
  declare(kind, [&](KindDefinition &self) {
    if (self.isType || self.selfType)
      return invalidDefinition(
          "only an attribute has a self type, and only one");
    self.selfType = self.parameters.size();
    return addParameter(self, toStringRef(name), constraint);
  });
}

void graftKindDefinitionAddRole(GraftKindDefinition kind, GraftTypeRole role) {
  declare(kind, [&](KindDefinition &self) -> Error {
    if (!self.isType || !isIndexInto(role, self.roles.size()))
      return invalidDefinition("it cannot have the type role {0}", role);
    self.roles.set(role);
    return nullptr;
  });
}

void graftKindDefinitionAddVerifier(GraftKindDefinition kind,
                                    const GraftKindVerifierModel *model) {
  Model<GraftKindVerifierModel> adopted;
  Error refusal = adoptModel(model, adopted);
  declare(kind, [&](KindDefinition &self) -> Error {
    if (refusal)
      return std::move(refusal);
    if (!adopted->verify)
      return invalidDefinition("the verifier has no callback");
    self.verifiers.push_back(adopted);
    return nullptr;
  });
}
