// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// From plain values to the attributes that a kind's constraints ask for.

#include "Definition/Builtins.h"
#include "Registration/KindAccess.h"
#include "Support/Numbers.h"
#include "mlir-graft/RecursiveType.h"

using namespace graft;
using llvm::APSInt;

namespace {
/// What a `GraftParameterList` points to.
struct ParameterList {
  using Nested = std::shared_ptr<const ParameterList>;
  using Value = std::variant<std::monostate, bool, APSInt, double, std::string,
                             Type, Attribute, Nested>;

  std::vector<Value> values;
  unsigned depth = 1;
  /// The values in its nested lists, which may be shared, and so be many more
  /// than have been appended.
  uint64_t numNested = 0;
  std::string mistake;
};

/// Converts one value. What does not suit the constraint keeps its own sort, so
/// that the constraint refuses it in its usual words.
struct Converter {
  Error convert(const ParameterList::Value &value) {
    const DefinedKind *kind = DefinedKind::lookup(context, /*isType=*/false,
                                                  constraint.getKindName());
    if (!kind || !kind->definition.isEnum ||
        std::holds_alternative<std::monostate>(value) ||
        std::holds_alternative<Attribute>(value))
      return std::visit(*this, value);
    SmallVector<Attribute, 1> values(1);
    Error error = Converter{kind->definition.parameters.front().constraint,
                            context, values.front()}
                      .convert(value);
    return error ? std::move(error) : define(*kind, values, result);
  }

  Error give(Attribute attribute) {
    result = attribute;
    return nullptr;
  }

  Error operator()(std::monostate) { return give(nullptr); }
  Error operator()(bool value) { return give(BoolAttr::get(context, value)); }
  Error operator()(Type value) { return (*this)(TypeAttr::get(value)); }
  Error operator()(Attribute value) {
    return value.getContext() == context
               ? give(value)
               : invalidArgument("it belongs to another context");
  }
  Error operator()(const APSInt &value);
  Error operator()(double value);
  Error operator()(const std::string &value);
  Error operator()(const ParameterList::Nested &list);

  const AttributeConstraint &constraint;
  MLIRContext *context;
  Attribute &result;
  Type type = constraint.getValueType(context);
};
} // namespace

GRAFT_DEFINE_WRAPPERS(GraftParameterList, ParameterList)

template <typename... Args>
static Error unfit(const char *format, Args &&...args) {
  return makeError(GraftErrorInvalidIR, format, std::forward<Args>(args)...);
}

Error Converter::operator()(const APSInt &value) {
  if (const Enum *enumeration = constraint.getEnum()) {
    std::optional<int64_t> number = value.tryExtValue();
    result = number ? enumeration->getAttribute(context, *number) : nullptr;
    return result ? nullptr : unfit("the enum has no such value");
  }
  if (auto floatType = dyn_cast_if_present<FloatType>(type)) {
    APFloat number(0.0);
    Error error = roundInteger(value, floatType, number);
    return error ? std::move(error) : give(FloatAttr::get(type, number));
  }
  if (!type || !type.isIntOrIndex())
    type =
        IntegerType::get(context, std::clamp(value.getSignificantBits(), 64U,
                                             unsigned{IntegerType::kMaxWidth}));
  std::optional<APInt> bits = fitInteger(value, type);
  return bits ? give(IntegerAttr::get(type, *bits))
              : unfit("the number does not fit '{0}'", type);
}

Error Converter::operator()(double value) {
  auto floatType = dyn_cast_if_present<FloatType>(type);
  if (!floatType)
    floatType = Float64Type::get(context);
  APFloat number(value);
  Error error = roundFloat(APFloat(value), floatType, number);
  return error ? std::move(error) : give(FloatAttr::get(floatType, number));
}

Error Converter::operator()(const std::string &value) {
  if (const Enum *enumeration = constraint.getEnum()) {
    std::optional<int64_t> number = enumeration->readText(value);
    return number ? give(enumeration->getAttribute(context, *number))
                  : unfit("'{0}' is not among [{1}]", value,
                          enumeration->listKeywords());
  }
  auto string = StringAttr::get(context, value);
  GraftAttributeKind kind = constraint.getKind();
  if (kind != GraftAttributeSymbolRef && kind != GraftAttributeFlatSymbolRef)
    return give(string);
  return value.empty() ? unfit("a symbol needs a name")
                       : give(FlatSymbolRefAttr::get(string));
}

Error Converter::operator()(const ParameterList::Nested &list) {
  AttributeConstraint any = getAttributeConstraint(GraftAttributeAny);
  const AttributeConstraint *each = constraint.getElement();
  Type number = getDenseArrayElement(constraint.getKind(), context);
  SmallVector<Attribute> elements;
  for (const ParameterList::Value &value : list->values) {
    Converter converter = {each ? *each : any, context,
                           elements.emplace_back()};
    if (number)
      converter.type = number;
    if (Error error = converter.convert(value))
      return error;
    if (!elements.back())
      return invalidArgument("an element of a list cannot be absent");
    if (number && !(isa<IntegerAttr, FloatAttr>(elements.back()) &&
                    cast<TypedAttr>(elements.back()).getType() == number))
      return unfit("its elements must be numbers of type '{0}'", number);
  }
  return number ? give(getDenseArray(number, elements))
                : give(ArrayAttr::get(context, elements));
}

/// Appends the attributes for the parameters that follow `values`.
static Error convert(const DefinedKind &kind, const ParameterList &list,
                     SmallVectorImpl<Attribute> &values) {
  const KindDefinition &definition = kind.definition;
  if (!list.mistake.empty())
    return invalidArgument("{0}: {1}", definition.describe(), list.mistake);
  size_t count = values.size() + list.values.size();
  if (count > definition.parameters.size())
    return unfit("{0} has {1} parameters, but got {2}", definition.describe(),
                 definition.parameters.size(), count);
  for (const ParameterList::Value &value : list.values) {
    const AttributeDefinition &parameter = definition.parameters[values.size()];
    if (Error error =
            Converter{parameter.constraint, kind.context, values.emplace_back()}
                .convert(value))
      return Draft::inContext(definition.describe() + ", parameter '" +
                                  parameter.name + "'",
                              std::move(error));
  }
  return nullptr;
}

template <typename T, typename Handle>
static GraftError getWith(MLIRContext *context, StringRef name,
                          const ParameterList &list, Handle &result) {
  const DefinedKind *kind = nullptr;
  SmallVector<Attribute> values;
  T instance;
  Error error = findKind<T>(context, name, kind);
  if (!error)
    error = convert(*kind, list, values);
  if (!error)
    error = instantiate(*kind, values, instance);
  result = wrap(instance);
  return release(std::move(error));
}

GraftError graftTypeGetWith(MlirContext context, MlirStringRef name,
                            GraftParameterList parameters, MlirType *type) {
  GRAFT_REQUIRE(context.ptr);
  GRAFT_REQUIRE(parameters.ptr);
  GRAFT_REQUIRE(type);
  return getWith<Type>(unwrap(context), toStringRef(name), *unwrap(parameters),
                       *type);
}

GraftError graftAttributeGetWith(MlirContext context, MlirStringRef name,
                                 GraftParameterList parameters,
                                 MlirAttribute *attribute) {
  GRAFT_REQUIRE(context.ptr);
  GRAFT_REQUIRE(parameters.ptr);
  GRAFT_REQUIRE(attribute);
  return getWith<Attribute>(unwrap(context), toStringRef(name),
                            *unwrap(parameters), *attribute);
}

GraftError graftTypeSetBody(MlirType type, GraftParameterList body) {
  GRAFT_REQUIRE(type.ptr);
  GRAFT_REQUIRE(body.ptr);
  const Parameters *named = Parameters::of(unwrap(type));
  if (!named || !named->kind->definition.isRecursive)
    return release(makeError(GraftErrorUnsupported,
                             "a type of kind '{0}' is not recursive",
                             unwrap(graftTypeGetKindName(type))));
  SmallVector<Attribute> values(named->values.take_front());
  Type same;
  Error error = convert(*named->kind, *unwrap(body), values);
  return release(error ? std::move(error) : define(*named->kind, values, same));
}

bool graftTypeHasBody(MlirType type) {
  const Parameters *parameters = Parameters::of(unwrap(type));
  return parameters && parameters->hasBody;
}

GraftParameterList graftParameterListCreate() {
  return wrap(new ParameterList());
}

void graftParameterListDestroy(GraftParameterList list) { delete unwrap(list); }

static void append(GraftParameterList handle, ParameterList::Value value,
                   StringRef mistake = "") {
  ParameterList *list = unwrap(handle);
  if (list && list->mistake.empty()) {
    list->mistake = mistake;
    list->values.push_back(std::move(value));
  }
}

void graftParameterListAppendBool(GraftParameterList list, bool value) {
  append(list, value);
}

void graftParameterListAppendInt(GraftParameterList list, int64_t value) {
  append(list, APSInt::get(value));
}

void graftParameterListAppendWideInt(GraftParameterList list, intptr_t size,
                                     const void *bytes) {
  APSInt value;
  Error error = readWideInt(size, bytes, value);
  append(list, value, error ? StringRef(error->message) : "");
}

void graftParameterListAppendFloat(GraftParameterList list, double value) {
  append(list, value);
}

void graftParameterListAppendString(GraftParameterList list,
                                    MlirStringRef value) {
  append(list, toStringRef(value).str());
}

void graftParameterListAppendType(GraftParameterList list, MlirType value) {
  append(list, unwrap(value), value.ptr ? "" : "it was given a null type");
}

void graftParameterListAppendAttribute(GraftParameterList list,
                                       MlirAttribute value) {
  append(list, unwrap(value), value.ptr ? "" : "it was given a null attribute");
}

void graftParameterListAppendAbsent(GraftParameterList list) {
  append(list, std::monostate());
}

void graftParameterListAppendList(GraftParameterList list,
                                  GraftParameterList elements) {
  constexpr unsigned maxDepth = 64;
  if (!list.ptr || !elements.ptr)
    return append(list, std::monostate(), "it was given a null list");
  if (unwrap(elements)->depth > maxDepth)
    return append(list, std::monostate(), "its lists nest more than 64 deep");
  auto copy = std::make_shared<const ParameterList>(*unwrap(elements));
  unwrap(list)->numNested += copy->numNested + copy->values.size();
  if (unwrap(list)->numNested > Extent::maxParts)
    return append(list, std::monostate(),
                  "its lists have more than 16777216 values");
  unwrap(list)->depth = std::max(unwrap(list)->depth, copy->depth + 1);
  append(list, copy, copy->mistake);
}
