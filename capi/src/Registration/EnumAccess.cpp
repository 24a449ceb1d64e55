// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Registration/EnumAccess.h"
#include "Compat/EnumStorage.h"
#include "Registration/DefinedOp.h"
#include "Registration/KindAccess.h"
#include "Registration/Stock.h"

using namespace graft;

std::optional<EnumValue>
EnumValue::read(Attribute attribute, const AttributeConstraint *constraint) {
  if (const Parameters *own = Parameters::of(attribute);
      own && own->values.size() == 1) {
    attribute = own->values.front();
    constraint = &own->kind->definition.parameters.front().constraint;
  }
  const Enum *enumeration = constraint ? constraint->getEnum() : nullptr;
  if (auto value =
          enumeration ? enumeration->getValue(attribute) : std::nullopt)
    return EnumValue{enumeration, *value};
  return std::nullopt;
}

static Error checkUsable(const Enum &enumeration) {
  std::string mistake = enumeration.findMistake();
  return mistake.empty() ? nullptr : invalidDefinition("{0}", mistake);
}

GraftError graftEnumGetAttribute(GraftEnum enumeration, MlirContext context,
                                 int64_t value, MlirAttribute *attribute) {
  GRAFT_REQUIRE(enumeration.ptr);
  GRAFT_REQUIRE(context.ptr);
  GRAFT_REQUIRE(attribute);
  *attribute = {nullptr};
  if (Error error = checkUsable(*unwrap(enumeration)))
    return release(std::move(error));
  *attribute = wrap(unwrap(enumeration)->getAttribute(unwrap(context), value));
  return attribute->ptr
             ? graftSuccess()
             : release(invalidArgument("the enum has no value {0}", value));
}

GraftError graftEnumGetValue(GraftEnum enumeration, MlirAttribute attribute,
                             int64_t *value) {
  GRAFT_REQUIRE(enumeration.ptr);
  GRAFT_REQUIRE(attribute.ptr);
  GRAFT_REQUIRE(value);
  const Enum &self = *unwrap(enumeration);
  if (Error error = checkUsable(self))
    return release(std::move(error));
  std::optional<int64_t> found = self.getValue(unwrap(attribute));
  if (auto own = EnumValue::read(unwrap(attribute), nullptr);
      own && *own->enumeration == self)
    found = own->value;
  if (!found)
    return release(invalidArgument(
        "the attribute is no value of the enum [{0}]", self.listKeywords()));
  *value = *found;
  return graftSuccess();
}

static Error makeOwn(const DefinedKind &kind, int64_t value,
                     Attribute &attribute) {
  ArrayRef<AttributeDefinition> parameters = kind.definition.parameters;
  const Enum *enumeration = parameters.size() == 1
                                ? parameters.front().constraint.getEnum()
                                : nullptr;
  if (!enumeration)
    return invalidArgument("it does not hold just an enum");
  SmallVector<Attribute, 1> values{
      enumeration->getAttribute(kind.context, value)};
  return values.front() ? define(kind, values, attribute)
                        : invalidArgument("its enum has no value {0}", value);
}

static Error makeStock(MLIRContext *context, StringRef name, int64_t value,
                       Attribute &attribute) {
  auto kind = AbstractAttribute::lookup(name, context);
  if (!kind)
    return makeError(GraftErrorNotFound, "no loaded dialect has it");
  const StockEnum *stock = findStockEnum(*kind);
  if (!stock)
    return invalidArgument("it is not known to hold just an enum");
  if (!stock->enumeration.getAttribute(context, value))
    return invalidArgument("its enum has no value {0}", value);
  std::optional<std::string> text =
      stock->format.empty() ? std::nullopt
                            : stock->enumeration.spell(
                                  value, name, stock->format, stock->parameter);
  return text ? parseStock(context, *text, attribute)
              : makeError(GraftErrorUnsupported,
                          "only its C++ knows its syntax; parse it from text");
}

GraftError graftEnumAttributeGet(MlirContext context, MlirStringRef name,
                                 int64_t value, MlirAttribute *attribute) {
  GRAFT_REQUIRE(context.ptr);
  GRAFT_REQUIRE(attribute);
  StringRef kind = toStringRef(name);
  Attribute made;
  const DefinedKind *own =
      DefinedKind::lookup(unwrap(context), /*isType=*/false, kind);
  Error error = own ? makeOwn(*own, value, made)
                    : makeStock(unwrap(context), kind, value, made);
  *attribute = wrap(made);
  return error ? release(Draft::inContext(
                     ("cannot make the attribute '" + kind + "'").str(),
                     std::move(error)))
               : graftSuccess();
}

GraftError graftEnumAttributeGetValue(MlirAttribute attribute, int64_t *value) {
  GRAFT_REQUIRE(attribute.ptr);
  GRAFT_REQUIRE(value);
  const AbstractAttribute &kind = unwrap(attribute).getAbstractAttribute();
  std::optional<int64_t> found;
  if (auto own = EnumValue::read(unwrap(attribute), nullptr))
    found = own->value;
  else if (const StockEnum *stock = findStockEnum(kind))
    found = stock->enumeration.getValue(
        readStoredEnum(unwrap(attribute), stock->enumeration.width));
  if (!found)
    return release(
        invalidArgument("the attribute '{0}' is not known to hold just an enum",
                        kind.getName()));
  *value = *found;
  return graftSuccess();
}

GraftError graftOperationGetEnum(MlirOperation op, MlirStringRef name,
                                 int64_t *value, MlirStringRef *keywords) {
  GRAFT_REQUIRE(op.ptr);
  GRAFT_REQUIRE(value);
  GRAFT_REQUIRE(keywords);
  OperationName opName = unwrap(op)->getName();
  Attribute attribute = unwrap(graftOperationGetAttribute(op, name));
  if (!attribute)
    return release(makeError(GraftErrorNotFound,
                             "this '{0}' has no attribute '{1}'", opName,
                             toStringRef(name)));
  const DefinedOp *defined = DefinedOp::lookup(opName);
  auto index =
      defined ? defined->definition.findAttribute(unwrap(name)) : std::nullopt;
  std::optional<EnumValue> found = EnumValue::read(
      attribute,
      index ? &defined->definition.attributes[*index].constraint : nullptr);
  if (!found)
    return release(invalidArgument(
        "attribute '{1}' of '{0}' is no enum that mlir-graft has defined",
        opName, unwrap(name)));
  *value = found->value;
  *keywords = wrap(found->getText(attribute.getContext()));
  return graftSuccess();
}
