// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The C functions that read parameters as plain values.

#include "Registration/DefinedKind.h"
#include "Registration/EnumAccess.h"
#include "Support/Numbers.h"
#include "mlir-graft/Numbers.h"
#include "mlir-graft/Parameters.h"

using namespace graft;

namespace {
/// A parameter, or one value in it.
struct Entry {
  Error find(const Parameters &parameters, StringRef name) {
    const KindDefinition &kind = parameters.kind->definition;
    std::optional<unsigned> index = kind.findParameter(name);
    if (!index)
      return makeError(GraftErrorNotFound, "{0} has no parameter '{1}'",
                       kind.describe(), name);
    value = parameters.values[*index];
    constraint = &kind.parameters[*index].constraint;
    return nullptr;
  }

  size_t getCount() const {
    if (auto array = dyn_cast_if_present<ArrayAttr>(value))
      return array.size();
    if (auto array = dyn_cast_if_present<DenseArrayAttr>(value))
      return array.size();
    return value ? 1 : 0;
  }

  void select(size_t index) {
    if (auto array = dyn_cast<ArrayAttr>(value)) {
      value = array[index];
      constraint = constraint->getElement();
    } else if (auto dense = dyn_cast<DenseArrayAttr>(value)) {
      value = getElement(dense, index);
    }
  }

  std::optional<EnumValue> readEnum() const {
    return EnumValue::read(value, constraint);
  }

  Attribute value;
  /// It may be null.
  const AttributeConstraint *constraint = nullptr;
};
} // namespace

/// `convert` says whether the entry is `noun`, and then writes `value`.
static GraftError read(GraftParameters parameters, MlirStringRef name,
                       intptr_t index, const void *value, StringRef noun,
                       function_ref<bool(const Entry &)> convert) {
  if (!parameters.ptr || !value)
    return release(invalidArgument("the parameters or the result are null"));
  Entry entry;
  if (Error error = entry.find(*unwrap(parameters), toStringRef(name)))
    return release(std::move(error));
  auto describe = [&] {
    return llvm::formatv("parameter '{0}' of {1}", unwrap(name),
                         unwrap(parameters)->kind->definition.describe())
        .str();
  };
  if (!entry.value)
    return release(makeError(GraftErrorNotFound, "{0} is absent", describe()));
  if (!isIndexInto(index, entry.getCount()))
    return release(invalidArgument("invalid index {1}: {0} has {2} values",
                                   describe(), index, entry.getCount()));
  entry.select(index);
  return convert(entry)
             ? graftSuccess()
             : release(invalidArgument("{0} is not {1}", describe(), noun));
}

GraftError graftParametersGetCount(GraftParameters parameters,
                                   MlirStringRef name, intptr_t *count) {
  GRAFT_REQUIRE(parameters.ptr);
  GRAFT_REQUIRE(count);
  Entry entry;
  Error error = entry.find(*unwrap(parameters), toStringRef(name));
  *count = static_cast<intptr_t>(entry.getCount());
  return release(std::move(error));
}

GraftError graftParametersGetElement(GraftParameters parameters,
                                     MlirStringRef name, intptr_t index,
                                     MlirAttribute *value) {
  return read(parameters, name, index, value, "", [&](const Entry &entry) {
    *value = wrap(entry.value);
    return true;
  });
}

GraftError graftParametersGetBool(GraftParameters parameters,
                                  MlirStringRef name, intptr_t index,
                                  bool *value) {
  return read(parameters, name, index, value, "a boolean",
              [&](const Entry &entry) {
                auto truth = dyn_cast<BoolAttr>(entry.value);
                *value = truth && truth.getValue();
                return static_cast<bool>(truth);
              });
}

GraftError graftParametersGetInt(GraftParameters parameters, MlirStringRef name,
                                 intptr_t index, int64_t *value) {
  return read(parameters, name, index, value, "an integer of 64 signed bits",
              [&](const Entry &entry) {
                std::optional<EnumValue> found = entry.readEnum();
                if (found)
                  *value = found->value;
                return found || graftAttributeGetInt(wrap(entry.value), value);
              });
}

GraftError graftParametersGetFloat(GraftParameters parameters,
                                   MlirStringRef name, intptr_t index,
                                   double *value) {
  return read(parameters, name, index, value, "a float that fits 64 bits",
              [&](const Entry &entry) {
                return graftAttributeGetFloat(wrap(entry.value), value);
              });
}

GraftError graftParametersGetString(GraftParameters parameters,
                                    MlirStringRef name, intptr_t index,
                                    MlirStringRef *value) {
  return read(parameters, name, index, value, "a string",
              [&](const Entry &entry) {
                if (std::optional<EnumValue> found = entry.readEnum())
                  *value = wrap(found->getText(entry.value.getContext()));
                else if (auto string = dyn_cast<StringAttr>(entry.value))
                  *value = wrap(string.getValue());
                else if (auto symbol = dyn_cast<FlatSymbolRefAttr>(entry.value))
                  *value = wrap(symbol.getValue());
                else
                  return false;
                return true;
              });
}

GraftError graftParametersGetType(GraftParameters parameters,
                                  MlirStringRef name, intptr_t index,
                                  MlirType *value) {
  return read(parameters, name, index, value, "a type",
              [&](const Entry &entry) {
                auto holder = dyn_cast<TypeAttr>(entry.value);
                *value = wrap(holder ? holder.getValue() : Type());
                return static_cast<bool>(holder);
              });
}
