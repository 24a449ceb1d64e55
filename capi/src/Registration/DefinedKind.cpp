// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Registration/DefinedKind.h"
#include "Registration/Caution.h"
#include "Registration/DefinedDialect.h"
#include "Registration/KindNames.h"
#include "Registration/KindStorage.h"
#include "Runtime/ContextState.h"
#include "Runtime/Verdict.h"

using namespace graft;

namespace {
struct DefinedKinds {
  /// Attributes, and then types.
  std::array<llvm::StringMap<std::unique_ptr<DefinedKind>>, 2> byName;
};

struct MemRefElementModel
    : MemRefElementTypeInterface::FallbackModel<MemRefElementModel> {};
struct VectorElementModel
    : VectorElementTypeInterface::FallbackModel<VectorElementModel> {};

struct TypedModel : TypedAttr::FallbackModel<TypedModel> {
  Type getType(Attribute attribute) const {
    const Parameters &parameters = *Parameters::of(attribute);
    return cast<TypeAttr>(
               parameters
                   .values[parameters.kind->definition.selfType.value_or(0)])
        .getValue();
  }
};
} // namespace

DefinedKind &DefinedKind::insert(const KindDefinition &definition,
                                 DefinedDialect &dialect) {
  MLIRContext *context = dialect.getContext();
  detail::InterfaceMap interfaces;
  if (definition.roles[GraftTypeRoleMemRefElement])
    interfaces.insertModels<MemRefElementModel>();
  if (definition.roles[GraftTypeRoleVectorElement])
    interfaces.insertModels<VectorElementModel>();
  if (definition.selfType)
    interfaces.insertModels<TypedModel>();
  for (const auto &[key, install] : definition.interfaces)
    install(interfaces);
  addCautiousModels(definition, interfaces);
  addNamingModel(definition, interfaces);
  registerKind(definition, dialect, std::move(interfaces));
  auto &kind = ContextState::get(context)
                   .getPart<DefinedKinds>()
                   .byName[definition.isType][definition.name];
  kind = std::make_unique<DefinedKind>(definition, context);
  kind->dialect = &dialect;
  return *kind;
}

DefinedKind *DefinedKind::lookup(MLIRContext *context, bool isType,
                                 StringRef name) {
  const ContextState *state = ContextState::lookup(context);
  const auto *kinds = state ? state->findPart<DefinedKinds>() : nullptr;
  if (!kinds)
    return nullptr;
  auto found = kinds->byName[isType].find(name);
  return found == kinds->byName[isType].end() ? nullptr : found->second.get();
}

Error DefinedKind::bind(Binder &binder) {
  for (const AttributeDefinition &parameter : definition.parameters) {
    predicates.push_back(parameter.constraint.bind(binder));
    defaults.push_back(parameter.defaultText.empty()
                           ? Attribute()
                           : binder.parseAttribute(parameter.defaultText));
  }
  for (const auto &check : definition.checks)
    checks.push_back(check(binder));
  isBound = !binder.mistake.error;
  return Draft::inContext(definition.describe(),
                          std::move(binder.mistake.error));
}

LogicalResult DefinedKind::complete(SmallVectorImpl<Attribute> &values,
                                    Location location, Reject reject) const {
  auto fail = [&](const Twine &message) {
    reject(getSite(location).describe() + " " + message);
    return failure();
  };
  if (!isBound)
    return fail("cannot be used before its dialect has loaded it");
  if (values.size() > definition.parameters.size())
    return fail("has " + Twine(definition.parameters.size()) +
                " parameters, but got " + Twine(values.size()));
  values.resize(definition.parameters.size());
  for (auto [value, parameter, matches, fallback] :
       llvm::zip(values, definition.parameters, predicates, defaults)) {
    if (!value)
      value = fallback;
    if (!value && parameter.isOptional)
      continue;
    if (!value)
      return fail("requires parameter '" + parameter.name + "'");
    FirstError callback;
    if (matches(value, callback))
      continue;
    if (callback.error)
      return reportFailure(getSite(location), "matches",
                           std::move(callback.error));
    return fail(
        "parameter '" + parameter.name +
        "' failed to satisfy constraint: " + parameter.constraint.summary);
  }

  if (std::string excess = Extent::of(values).findExcess(); !excess.empty())
    return fail(excess);
  for (const auto &check : checks)
    if (std::string reason = check(values); !reason.empty())
      return fail(reason);
  Parameters parameters = {this, values};
  for (const auto &model : definition.verifiers)
    if (failed(judgeQuietly(
            getSite(location), "verify", reject, [&](GraftVerdict verdict) {
              return model->verify(model->userData, wrap(&parameters), verdict);
            })))
      return failure();
  return success();
}

template <typename T>
T DefinedKind::make(SmallVectorImpl<Attribute> &values, Location location,
                    Reject reject) const {
  if (failed(complete(values, location, reject)))
    return nullptr;
  T instance = getInstance<T>({this, values});
  if constexpr (std::is_same_v<T, Type>) {
    if (definition.isRecursive && failed(setBody(instance, values))) {
      reject(getSite(location).describe() + " \"" +
             cast<StringAttr>(values.front()).strref() +
             "\" has been given another body in this context");
      return nullptr;
    }
  }
  for (const GraftInterfaceVerifierModel *model : interfaceVerifiers) {
    auto verify = [&](GraftVerdict verdict) {
      if constexpr (std::is_same_v<T, Type>)
        return model->verifyType(model->userData, wrap(instance), verdict);
      else
        return model->verifyAttribute(model->userData, wrap(instance), verdict);
    };
    if (failed(
            judgeQuietly(getSite(location),
                         definition.isType ? "verifyType" : "verifyAttribute",
                         reject, verify)))
      return nullptr;
  }
  return instance;
}

template Type DefinedKind::make(SmallVectorImpl<Attribute> &, Location,
                                Reject) const;
template Attribute DefinedKind::make(SmallVectorImpl<Attribute> &, Location,
                                     Reject) const;

Type DefinedKind::getNamed(StringAttr name, bool isStandIn) const {
  Attribute key = name;
  return getInstance<Type>({this, key, {}, /*hasBody=*/false, isStandIn});
}

DictionaryAttr DefinedKind::toDictionary(ArrayRef<Attribute> values) const {
  NamedAttrList entries;
  for (auto [parameter, value] : llvm::zip(definition.parameters, values))
    if (value)
      entries.append(parameter.name, value);
  return entries.getDictionary(context);
}

LogicalResult DefinedKind::fromDictionary(ArrayRef<NamedAttribute> entries,
                                          SmallVectorImpl<Attribute> &values,
                                          Reject reject) const {
  values.resize(definition.parameters.size());
  for (NamedAttribute entry : entries) {
    std::optional<unsigned> index = definition.findParameter(entry.getName());
    if (!index) {
      reject(definition.describe() + " has no parameter '" +
             entry.getName().strref() + "'");
      return failure();
    }
    values[*index] = entry.getValue();
  }
  return success();
}
