// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The C functions that make instances of kinds, and read them.

#include "Registration/DefinedKind.h"
#include "Support/Names.h"

using namespace graft;

/// Calls `make` with the kind and its verified parameters.
static GraftError
instantiate(MLIRContext *context, bool isType, StringRef name, intptr_t count,
            const MlirAttribute *parameters,
            function_ref<void(const DefinedKind &, ArrayRef<Attribute>)> make) {
  const DefinedKind *kind = DefinedKind::lookup(context, isType, name);
  if (!kind)
    return release(makeError(
        GraftErrorNotFound,
        "no loaded dialect has defined the {0} '{1}' through mlir-graft",
        isType ? "type" : "attribute", name));
  if (count < 0 || count > maxListLength || (count != 0 && !parameters))
    return release(invalidArgument("{0} cannot be given {1} parameters",
                                   kind->definition.describe(), count));
  SmallVector<Attribute> values;
  for (MlirAttribute parameter : ArrayRef(parameters, count)) {
    if (!parameter.ptr || unwrap(parameter).getContext() != context)
      return release(invalidArgument(
          "a parameter of {0} is null, or belongs to another context",
          kind->definition.describe()));
    values.push_back(unwrap(parameter));
  }
  FailureScope scope(context);
  Error rejection;
  if (succeeded(kind->complete(
          values, UnknownLoc::get(context), [&](const Twine &why) {
            rejection = makeError(GraftErrorInvalidIR, "{0}", why.str());
          })))
    make(*kind, values);
  return scope.hasFailed() ? scope.take() : release(std::move(rejection));
}

GraftError graftTypeGet(MlirContext context, MlirStringRef name, intptr_t count,
                        const MlirAttribute *parameters, MlirType *type) {
  GRAFT_REQUIRE(context.ptr);
  GRAFT_REQUIRE(type);
  *type = {nullptr};
  return instantiate(unwrap(context), /*isType=*/true, toStringRef(name), count,
                     parameters,
                     [&](const DefinedKind &kind, ArrayRef<Attribute> values) {
                       *type = wrap(kind.getType(values));
                     });
}

GraftError graftAttributeGet(MlirContext context, MlirStringRef name,
                             intptr_t count, const MlirAttribute *parameters,
                             MlirAttribute *attribute) {
  GRAFT_REQUIRE(context.ptr);
  GRAFT_REQUIRE(attribute);
  *attribute = {nullptr};
  return instantiate(unwrap(context), /*isType=*/false, toStringRef(name),
                     count, parameters,
                     [&](const DefinedKind &kind, ArrayRef<Attribute> values) {
                       *attribute = wrap(kind.getAttribute(values));
                     });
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
