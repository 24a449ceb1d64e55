// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Registration/DefinedKind.h"
#include "Registration/Caution.h"
#include "Registration/DefinedDialect.h"
#include "Runtime/ContextState.h"
#include "Runtime/Verdict.h"

using namespace graft;

namespace {
/// The one trait of every kind that we define.
struct KindMarker {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(KindMarker)
};

struct DefinedKinds {
  /// Attributes, and then types.
  std::array<llvm::StringMap<std::unique_ptr<DefinedKind>>, 2> byName;
};

template <typename Base>
struct Storage : Base {
  using KeyTy = Parameters;

  explicit Storage(Parameters parameters) : parameters(parameters) {}
  bool operator==(const KeyTy &key) const {
    return key.values == parameters.values;
  }
  static llvm::hash_code hashKey(const KeyTy &key) {
    return llvm::hash_value(key.values);
  }

  static Storage *construct(StorageUniquer::StorageAllocator &allocator,
                            const KeyTy &key) {
    return new (allocator.allocate<Storage>())
        Storage({key.kind, allocator.copyInto(key.values)});
  }

  Parameters parameters;
};

struct DefinedType : Type {
  using Type::Type;
  using ImplType = Storage<TypeStorage>;
};

struct DefinedAttribute : Attribute {
  using Attribute::Attribute;
  using ImplType = Storage<AttributeStorage>;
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

const Parameters *Parameters::of(Type type) {
  if (!type || !type.getAbstractType().hasTrait(TypeID::get<KindMarker>()))
    return nullptr;
  return &static_cast<DefinedType::ImplType *>(type.getImpl())->parameters;
}

const Parameters *Parameters::of(Attribute attribute) {
  if (!attribute ||
      !attribute.getAbstractAttribute().hasTrait(TypeID::get<KindMarker>()))
    return nullptr;
  return &static_cast<DefinedAttribute::ImplType *>(attribute.getImpl())
              ->parameters;
}

static bool hasTrait(TypeID id) { return id == TypeID::get<KindMarker>(); }

template <typename T>
static void walk(T instance, function_ref<void(Attribute)> visit,
                 function_ref<void(Type)>) {
  llvm::for_each(Parameters::of(instance)->values, visit);
}

static Type replaceInType(Type type, ArrayRef<Attribute> values,
                          ArrayRef<Type>) {
  return Parameters::of(type)->kind->getType(values);
}

static Attribute replaceInAttribute(Attribute attribute,
                                    ArrayRef<Attribute> values,
                                    ArrayRef<Type>) {
  return Parameters::of(attribute)->kind->getAttribute(values);
}

DefinedKind &DefinedKind::insert(const KindDefinition &definition,
                                 DefinedDialect &dialect) {
  MLIRContext *context = dialect.getContext();
  TypeID id = getIdentity(definition);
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
  if (definition.isType) {
    dialect.add(AbstractType::get(dialect, std::move(interfaces), hasTrait,
                                  walk<Type>, replaceInType, id,
                                  definition.name));
    detail::TypeUniquer::registerType<DefinedType>(context, id);
  } else {
    dialect.add(AbstractAttribute::get(dialect, std::move(interfaces), hasTrait,
                                       walk<Attribute>, replaceInAttribute, id,
                                       definition.name));
    detail::AttributeUniquer::registerAttribute<DefinedAttribute>(context, id);
  }
  auto &kind = ContextState::get(context)
                   .getPart<DefinedKinds>()
                   .byName[definition.isType][definition.name];
  kind = std::make_unique<DefinedKind>(definition, context);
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
    defaults.push_back(parameter.isOptional
                           ? binder.parseAttribute(parameter.defaultText)
                           : Attribute());
  }
  for (const auto &check : definition.checks)
    checks.push_back(check(binder));
  isBound = !binder.mistake.error;
  return Draft::inContext(definition.describe(),
                          std::move(binder.mistake.error));
}

LogicalResult
DefinedKind::complete(SmallVectorImpl<Attribute> &values, Location location,
                      function_ref<void(const Twine &)> reject) const {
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

  for (const auto &check : checks)
    if (std::string reason = check(values); !reason.empty())
      return fail(reason);
  Parameters parameters = {this, values};
  for (const auto &model : definition.verifiers) {
    Verdict verdict(getSite(location));
    if (succeeded(verdict.conclude(
            "verify",
            model->verify(model->userData, wrap(&parameters), wrap(&verdict)),
            /*silent=*/true)))
      continue;
    if (verdict.isRejected())
      reject(verdict.summarize());
    return failure();
  }
  return success();
}

Type DefinedKind::getType(ArrayRef<Attribute> values) const {
  return detail::TypeUniquer::getWithTypeID<DefinedType>(
      context, getIdentity(definition), Parameters{this, values});
}

Attribute DefinedKind::getAttribute(ArrayRef<Attribute> values) const {
  return detail::AttributeUniquer::getWithTypeID<DefinedAttribute>(
      context, getIdentity(definition), Parameters{this, values});
}
