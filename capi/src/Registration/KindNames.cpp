// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Aliases, and the names of values by their types.

#include "Registration/KindNames.h"
#include "Registration/DefinedDialect.h"
#include "Registration/DefinedKind.h"
#include "Registration/Interface.h"
#include "Support/Names.h"

using namespace graft;

/// Runs a naming callback, which may be null. Empty if it gives no name.
template <typename Subject>
static std::string ask(GraftError (*callback)(void *, Subject, GraftName),
                       StringRef callbackName, void *userData, Subject subject,
                       const CallbackSite &site) {
  std::string name;
  if (callback &&
      failed(check(site, callbackName,
                   adopt(callback(userData, subject, GraftName{&name})))))
    name.clear();
  return name;
}

static std::string askKind(const Parameters &parameters, bool wantsAlias) {
  const DefinedKind &kind = *parameters.kind;
  std::string name;
  if (const auto &model = kind.definition.names)
    name = ask(wantsAlias ? model->getAlias : model->getValueName,
               wantsAlias ? "getAlias" : "getValueName", model->userData,
               wrap(const_cast<Parameters *>(&parameters)),
               kind.getSite(UnknownLoc::get(kind.context)));
  if (!name.empty())
    return name;
  return wantsAlias ? kind.definition.alias : kind.definition.valueName;
}

static OpAsmAliasResult writeAlias(const Parameters &parameters,
                                   raw_ostream &stream) {
  if (std::string alias = askKind(parameters, /*wantsAlias=*/true);
      !alias.empty()) {
    stream << alias;
    return OpAsmAliasResult::FinalAlias;
  }
  if (!parameters.hasBody && !parameters.extent.wantsAlias())
    return OpAsmAliasResult::NoAlias;
  StringRef name =
      parameters.hasBody ? cast<StringAttr>(parameters.values[0]).strref() : "";
  stream << (name.empty() ? parameters.kind->definition.getMnemonic() : name);
  return OpAsmAliasResult::OverridableAlias;
}

namespace {
struct TypeNames : OpAsmTypeInterface::FallbackModel<TypeNames> {
  void getAsmName(Type type, OpAsmSetNameFn set) const {
    if (std::string name = askKind(*Parameters::of(type), /*wantsAlias=*/false);
        !name.empty())
      set(name);
  }
  OpAsmAliasResult getAlias(Type type, raw_ostream &stream) const {
    return writeAlias(*Parameters::of(type), stream);
  }
};

struct AttributeNames : OpAsmAttrInterface::FallbackModel<AttributeNames> {
  OpAsmAliasResult getAlias(Attribute attribute, raw_ostream &stream) const {
    return writeAlias(*Parameters::of(attribute), stream);
  }
};

struct AliasesInterface final : OpAsmDialectInterface {
  AliasesInterface(Dialect *dialect, const GraftAliasesModel &model)
      : OpAsmDialectInterface(dialect), model(model) {}

  AliasResult getAlias(Type type, raw_ostream &stream) const override {
    return write(model.getTypeAlias, "getTypeAlias", wrap(type), stream);
  }
  AliasResult getAlias(Attribute attribute,
                       raw_ostream &stream) const override {
    return write(model.getAttributeAlias, "getAttributeAlias", wrap(attribute),
                 stream);
  }

  template <typename Subject>
  AliasResult write(GraftError (*callback)(void *, Subject, GraftName),
                    StringRef callbackName, Subject subject,
                    raw_ostream &stream) const {
    std::string alias = ask(callback, callbackName, model.userData, subject,
                            {UnknownLoc::get(getContext()),
                             getDialect()->getNamespace(), "dialect"});
    stream << alias;
    return alias.empty() ? AliasResult::NoAlias : AliasResult::FinalAlias;
  }

  const GraftAliasesModel &model;
};

struct AliasesAspect : Clonable<AliasesAspect, DialectAspect> {
  void install(DefinedDialect &dialect) const override {
    dialect.addInterface(std::make_unique<AliasesInterface>(&dialect, *model));
  }

  Model<GraftAliasesModel> model;
};
} // namespace

void graft::addNamingModel(const KindDefinition &kind,
                           detail::InterfaceMap &interfaces) {
  if (kind.isType)
    interfaces.insertModels<TypeNames>();
  else
    interfaces.insertModels<AttributeNames>();
}

static Error refuseSecondModel() {
  return makeError(GraftErrorAlreadyExists,
                   "it has been given a model for names already");
}

static Error checkHasValues(const KindDefinition &kind) {
  return kind.isType ? nullptr : invalidDefinition("only a type has values");
}

void graftNameSet(GraftName name, MlirStringRef text) {
  if (name.ptr)
    *static_cast<std::string *>(name.ptr) = toStringRef(text);
}

void graftKindDefinitionSetAlias(GraftKindDefinition kind,
                                 MlirStringRef alias) {
  declare(kind, [&](KindDefinition &self) {
    self.alias = toStringRef(alias);
    return checkIdentifier("alias", self.alias);
  });
}

void graftKindDefinitionSetValueName(GraftKindDefinition kind,
                                     MlirStringRef name) {
  declare(kind, [&](KindDefinition &self) {
    self.valueName = toStringRef(name);
    Error error = checkHasValues(self);
    return error ? std::move(error) : checkDottedName("value", self.valueName);
  });
}

void graftKindDefinitionAddNames(GraftKindDefinition kind,
                                 const GraftKindNamesModel *model) {
  Model<GraftKindNamesModel> adopted;
  Error refusal = adoptModel(model, adopted);
  declare(kind, [&](KindDefinition &self) {
    if (refusal)
      return std::move(refusal);
    if (std::exchange(self.names, adopted))
      return refuseSecondModel();
    return adopted->getValueName
               ? checkHasValues(self)
               : requireCallback(adopted->getAlias,
                                 "'getAlias' or 'getValueName'");
  });
}

void graftDialectAddAliases(GraftDialect dialect,
                            const GraftAliasesModel *model) {
  Model<GraftAliasesModel> adopted;
  Error refusal = adoptModel(model, adopted);
  declare(dialect, [&](DialectDefinition &definition) {
    if (refusal)
      return std::move(refusal);
    if (std::exchange(definition.aspects.getOrAdd<AliasesAspect>().model,
                      adopted))
      return refuseSecondModel();
    return requireCallback(adopted->getTypeAlias || adopted->getAttributeAlias,
                           "'getTypeAlias' or 'getAttributeAlias'");
  });
}
