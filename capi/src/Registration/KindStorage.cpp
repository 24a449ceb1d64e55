// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Registration/KindStorage.h"
#include "Registration/Cycles.h"
#include "Registration/DefinedDialect.h"
#include "Runtime/OwnKinds.h"

#include <atomic>

using namespace graft;
using Allocator = StorageUniquer::StorageAllocator;

static ArrayRef<Attribute> getKey(const Parameters &parameters) {
  return parameters.kind->definition.isRecursive
             ? parameters.values.take_front()
             : parameters.values;
}

static Extent measure(const DefinedKind &kind, ArrayRef<Attribute> key) {
  const KindDefinition &definition = kind.definition;
  Extent extent = Extent::of(key);
  // Text leaves out defaults, which another version may change.
  if (definition.isRecursive || kind.dialect->definition->version != 0)
    extent.fidelity = Extent::Fidelity::Lossy;
  else if (definition.syntax || !definition.directives.empty())
    extent.fidelity = std::max(extent.fidelity, Extent::Fidelity::Unsure);
  return extent;
}

namespace {
template <typename Base>
struct Storage : Base {
  using KeyTy = Parameters;

  explicit Storage(const Parameters &first) : first(first) {}

  bool operator==(const KeyTy &key) const {
    return getKey(key) == getKey(first) && key.isStandIn == first.isStandIn;
  }
  static llvm::hash_code hashKey(const KeyTy &key) {
    return llvm::hash_value(getKey(key));
  }

  static Storage *construct(Allocator &allocator, const KeyTy &key) {
    SmallVector<Attribute> values(getKey(key));
    values.resize(key.kind->definition.parameters.size());
    return new (allocator.allocate<Storage>())
        Storage({key.kind, allocator.copyInto(ArrayRef(values)),
                 measure(*key.kind, values), /*hasBody=*/false, key.isStandIn});
  }

  LogicalResult mutate(Allocator &allocator, ArrayRef<Attribute> values) {
    if (current.load()->hasBody)
      return success(current.load()->values == values);
    Extent extent = first.extent;
    extent.foreignDepth = Extent::of(values).foreignDepth;
    current = new (allocator.allocate<Parameters>()) Parameters{
        first.kind, allocator.copyInto(values), extent, /*hasBody=*/true};
    return success();
  }

  const Parameters first;
  /// Readers take no lock, so a body is published whole.
  std::atomic<const Parameters *> current = &first;
};

struct DefinedType : Type {
  using Type::Type;
  using ImplType = Storage<TypeStorage>;
};

struct DefinedAttribute : Attribute {
  using Attribute::Attribute;
  using ImplType = Storage<AttributeStorage>;
};
} // namespace

const Parameters *Parameters::of(Type type) {
  if (!type || !isOwnKind(type))
    return nullptr;
  return static_cast<DefinedType::ImplType *>(type.getImpl())->current;
}

const Parameters *Parameters::of(Attribute attribute) {
  if (!attribute ||
      !attribute.getAbstractAttribute().hasTrait(TypeID::get<KindMarker>()))
    return nullptr;
  return static_cast<DefinedAttribute::ImplType *>(attribute.getImpl())
      ->current;
}

template <>
Type graft::getInstance(const Parameters &parameters) {
  return detail::TypeUniquer::getWithTypeID<DefinedType>(
      parameters.kind->context, getIdentity(parameters.kind->definition),
      parameters);
}

template <>
Attribute graft::getInstance(const Parameters &parameters) {
  return detail::AttributeUniquer::getWithTypeID<DefinedAttribute>(
      parameters.kind->context, getIdentity(parameters.kind->definition),
      parameters);
}

LogicalResult graft::setBody(Type type, ArrayRef<Attribute> values) {
  bool isNew = !Parameters::of(type)->hasBody;
  LogicalResult outcome = type.getContext()->getTypeUniquer().mutate(
      type.getTypeID(), static_cast<DefinedType::ImplType *>(type.getImpl()),
      values);
  if (isNew)
    forgetCycles(type.getContext());
  return outcome;
}

/// A recursive type does not own up to `IsMutable`. All that MLIR does for that
/// trait is to store the type as text, without asking its dialect.
static bool hasTrait(TypeID id) { return id == TypeID::get<KindMarker>(); }

template <typename T>
static void walk(T instance, function_ref<void(Attribute)> visit,
                 function_ref<void(Type)>) {
  const Parameters &parameters = *Parameters::of(instance);
  parameters.extent.descend([&] {
    for (Attribute value : parameters.values)
      if (value)
        visit(value);
  });
}

template <typename T>
static T replace(T instance, ArrayRef<Attribute> replacements, ArrayRef<Type>) {
  const Parameters &old = *Parameters::of(instance);
  if (old.kind->definition.isRecursive)
    return instance;
  SmallVector<Attribute> values(old.values);
  for (Attribute &value : values)
    if (value)
      value = replacements.consume_front();
  return getInstance<T>({old.kind, values});
}

void graft::registerKind(const KindDefinition &definition,
                         DefinedDialect &dialect,
                         detail::InterfaceMap interfaces) {
  MLIRContext *context = dialect.getContext();
  TypeID id = getIdentity(definition);
  if (definition.isRecursive)
    expectCycles(context);
  if (definition.isType) {
    dialect.add(AbstractType::get(dialect, std::move(interfaces), hasTrait,
                                  walk<Type>, replace<Type>, id,
                                  definition.name));
    detail::TypeUniquer::registerType<DefinedType>(context, id);
  } else {
    dialect.add(AbstractAttribute::get(dialect, std::move(interfaces), hasTrait,
                                       walk<Attribute>, replace<Attribute>, id,
                                       definition.name));
    detail::AttributeUniquer::registerAttribute<DefinedAttribute>(context, id);
  }
}
