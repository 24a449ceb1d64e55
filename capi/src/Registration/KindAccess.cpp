// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The C functions that make instances of kinds from attributes, and read them
// as attributes.

#include "Registration/KindAccess.h"
#include "Support/Names.h"

using namespace graft;

template <typename T>
static Error get(MLIRContext *context, StringRef name, intptr_t count,
                 const MlirAttribute *parameters, T &instance) {
  const DefinedKind *kind = nullptr;
  if (Error error = findKind<T>(context, name, kind))
    return error;
  const KindDefinition &definition = kind->definition;
  if (count < 0 || count > maxListLength || (count != 0 && !parameters))
    return invalidArgument("{0} cannot be given {1} parameters",
                           definition.describe(), count);
  SmallVector<Attribute> values;
  for (auto [index, parameter] : llvm::enumerate(ArrayRef(parameters, count))) {
    if (parameter.ptr ? unwrap(parameter).getContext() != context
                      : index >= definition.parameters.size() ||
                            !definition.parameters[index].isOptional)
      return invalidArgument(
          "a parameter of {0} is null, or belongs to another context",
          definition.describe());
    values.push_back(unwrap(parameter));
  }
  return instantiate(*kind, values, instance);
}

GraftError graftTypeGet(MlirContext context, MlirStringRef name, intptr_t count,
                        const MlirAttribute *parameters, MlirType *type) {
  GRAFT_REQUIRE(context.ptr);
  GRAFT_REQUIRE(type);
  Type instance;
  Error error =
      get(unwrap(context), toStringRef(name), count, parameters, instance);
  *type = wrap(instance);
  return release(std::move(error));
}

GraftError graftAttributeGet(MlirContext context, MlirStringRef name,
                             intptr_t count, const MlirAttribute *parameters,
                             MlirAttribute *attribute) {
  GRAFT_REQUIRE(context.ptr);
  GRAFT_REQUIRE(attribute);
  // `attribute` may point among the parameters.
  Attribute instance;
  Error error =
      get(unwrap(context), toStringRef(name), count, parameters, instance);
  *attribute = wrap(instance);
  return release(std::move(error));
}

MlirStringRef graftTypeGetKindName(MlirType type) {
  return wrap(type.ptr ? unwrap(type).getAbstractType().getName()
                       : StringRef(""));
}

MlirStringRef graftAttributeGetKindName(MlirAttribute attribute) {
  return wrap(attribute.ptr ? unwrap(attribute).getAbstractAttribute().getName()
                            : StringRef(""));
}

GraftParameters graftTypeGetParameters(MlirType type) {
  return wrap(const_cast<Parameters *>(Parameters::of(unwrap(type))));
}

GraftParameters graftAttributeGetParameters(MlirAttribute attribute) {
  return wrap(const_cast<Parameters *>(Parameters::of(unwrap(attribute))));
}

MlirContext graftParametersGetContext(GraftParameters parameters) {
  return wrap(parameters.ptr ? unwrap(parameters)->kind->context : nullptr);
}

intptr_t graftParametersGetSize(GraftParameters parameters) {
  return parameters.ptr
             ? static_cast<intptr_t>(unwrap(parameters)->values.size())
             : 0;
}

MlirAttribute graftParametersGetAt(GraftParameters parameters, intptr_t index) {
  return wrap(isIndexInto(index, graftParametersGetSize(parameters))
                  ? unwrap(parameters)->values[index]
                  : Attribute());
}

MlirAttribute graftParametersGet(GraftParameters parameters,
                                 MlirStringRef name) {
  auto index = parameters.ptr
                   ? unwrap(parameters)
                         ->kind->definition.findParameter(toStringRef(name))
                   : std::nullopt;
  return wrap(index ? unwrap(parameters)->values[*index] : Attribute());
}
