// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Definition/Combinators.h"
#include "Support/Names.h"
#include "mlir-graft/Kind.h"

#include "Definition/Builtins.h"
#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/BuiltinTypes.h"

using namespace graft;
using namespace graft::combinators;

/// The node that decides the syntax, if that is a `Form`.
template <typename Form>
static const Form *getBase(const AttributeConstraint &constraint) {
  const auto &node = constraint.form;
  if (const auto *both = std::get_if<form::AllOf<AttributeConstraint>>(&node))
    return getBase<Form>(*both->first);
  if (const auto *confined = std::get_if<form::Confined>(&node))
    return getBase<Form>(*confined->base);
  return std::get_if<Form>(&node);
}

GraftAttributeKind AttributeConstraint::getKind() const {
  if (const auto *builtin = getBase<form::BuiltinAttribute>(*this))
    return builtin->kind;
  if (getBase<form::IntegerOfWidth>(*this))
    return GraftAttributeInteger;
  if (getBase<form::TypeOf>(*this))
    return GraftAttributeType;
  return getElement() ? GraftAttributeArray : GraftAttributeAny;
}

Type AttributeConstraint::getValueType(MLIRContext *context) const {
  if (const auto *integer = getBase<form::IntegerOfWidth>(*this))
    return IntegerType::get(context, integer->type.width,
                            integer->type.signedness);
  auto *getType = getBuiltinAttribute(getKind()).getType;
  return getType ? getType(context) : Type();
}

const Enum *AttributeConstraint::getEnum() const {
  const auto *integer = getBase<form::IntegerOfWidth>(*this);
  return integer ? integer->enumeration.get() : nullptr;
}

const TypeConstraint *AttributeConstraint::getHeldType() const {
  const auto *holder = getBase<form::TypeOf>(*this);
  return holder ? holder->type.get() : nullptr;
}

const AttributeConstraint *AttributeConstraint::getElement() const {
  const auto *array = getBase<form::ArrayOf>(*this);
  return array ? array->element.get() : nullptr;
}

StringRef AttributeConstraint::getKindName() const {
  const auto *kind = getBase<form::KindNamed>(*this);
  return kind ? StringRef(kind->name) : StringRef();
}

const AbstractAttribute *AttributeConstraint::findKind(Binder &binder) const {
  if (const auto *same = getBase<form::SameKindAs>(*this)) {
    Attribute example = binder.parseAttribute(same->example);
    return example ? &example.getAbstractAttribute() : nullptr;
  }
  auto found = AbstractAttribute::lookup(getKindName(), binder.getContext());
  return found ? &found->get() : nullptr;
}

AttributeConstraint graft::getAttributeConstraint(GraftAttributeKind kind) {
  Builtin<Attribute> builtin = getBuiltinAttribute(kind);
  if (!builtin.test)
    return invalid<AttributeConstraint>("unknown attribute kind " +
                                        Twine(kind));
  return make<AttributeConstraint>(builtin.summary,
                                   form::BuiltinAttribute{kind});
}

AttributeConstraint graft::getTypeAttributeOf(const TypeConstraint &type) {
  return make<AttributeConstraint>("type attribute of " + type.summary,
                                   form::TypeOf{child(type)}, type);
}

AttributeConstraint
graft::getArrayAttributeOf(const AttributeConstraint &element) {
  // ODS names each such constraint by hand; these are its two patterns.
  StringRef noun = element.summary;
  noun.consume_back(" attribute");
  return make<AttributeConstraint>(
      element.getKind() == GraftAttributeDictionary
          ? std::string("Array of dictionary attributes")
          : (noun + " array attribute").str(),
      form::ArrayOf{child(element)}, element);
}

static GraftAttributeConstraint integerOf(GraftTypeConstraint handle) {
  TypeConstraint type = consume(handle);
  if (!type.mistake.empty())
    return toHandle(invalid<AttributeConstraint>(type.mistake));
  return toHandle(make<AttributeConstraint>(
      type.summary + " attribute",
      form::IntegerOfWidth{std::get<form::Integer>(type.form), nullptr}));
}

/// Empty for an unknown confinement.
static std::string describe(GraftConfinement confinement, int64_t bound) {
  switch (confinement) {
  case GraftConfineIntMinValue:
    return llvm::formatv("whose minimum value is {0}", bound);
  case GraftConfineIntMaxValue:
    return llvm::formatv("whose maximum value is {0}", bound);
  case GraftConfineIntPositive:
    return "whose value is positive";
  case GraftConfineIntNonNegative:
    return "whose value is non-negative";
  case GraftConfineIntPowerOf2:
    return "whose value is a power of two > 0";
  case GraftConfineArrayMinCount:
    return llvm::formatv("with at least {0} elements", bound);
  case GraftConfineArrayMaxCount:
    return llvm::formatv("with at most {0} elements", bound);
  case GraftConfineArrayCount:
    return llvm::formatv("with exactly {0} elements", bound);
  default:
    return "";
  }
}

static AttributeConstraint confine(const AttributeConstraint &base,
                                   GraftConfinement confinement,
                                   int64_t bound) {
  std::string clause = describe(confinement, bound);
  if (clause.empty())
    return invalid<AttributeConstraint>("unknown confinement " +
                                        Twine(confinement));
  return make<AttributeConstraint>(
      base.summary + " " + clause,
      form::Confined{confinement, bound, child(base)}, base);
}

AttributeConstraint graft::getEnumConstraint(const Enum &enumeration) {
  if (std::string mistake = enumeration.findMistake(); !mistake.empty())
    return invalid<AttributeConstraint>(mistake);
  auto values = llvm::map_to_vector(enumeration.cases,
                                    [](const auto &c) { return c.value; });
  return make<AttributeConstraint>(
      llvm::formatv("allowed {0}-bit signless integer {1}: {2}",
                    enumeration.width, enumeration.hasBits() ? "bits" : "cases",
                    llvm::make_range(values.begin(), values.end())),
      form::IntegerOfWidth{{enumeration.width, IntegerType::Signless},
                           std::make_shared<Enum>(enumeration)});
}

AttributeConstraint graft::consume(GraftAttributeConstraint handle) {
  return take<AttributeConstraint>(handle);
}

GraftAttributeConstraint
graftAttributeConstraintCreate(GraftAttributeKind kind) {
  return toHandle(getAttributeConstraint(kind));
}

GraftAttributeConstraint
graftAttributeConstraintCreateSignlessInteger(intptr_t width) {
  return integerOf(graftTypeConstraintCreateSignlessInteger(width));
}

GraftAttributeConstraint
graftAttributeConstraintCreateSignedInteger(intptr_t width) {
  return integerOf(graftTypeConstraintCreateSignedInteger(width));
}

GraftAttributeConstraint
graftAttributeConstraintCreateUnsignedInteger(intptr_t width) {
  return integerOf(graftTypeConstraintCreateUnsignedInteger(width));
}

GraftAttributeConstraint
graftAttributeConstraintCreateFromEnum(GraftEnum enumeration) {
  return toHandle(enumeration.ptr
                      ? getEnumConstraint(*unwrap(enumeration))
                      : invalid<AttributeConstraint>("the enum is null"));
}

GraftAttributeConstraint
graftAttributeConstraintCreateEnum(intptr_t width, intptr_t count,
                                   const MlirStringRef *keywords,
                                   const int64_t *values) {
  if (count < 1 || count > maxListLength || !keywords || !values)
    return toHandle(invalid<AttributeConstraint>(
        "an enum needs 1 to " + Twine(maxListLength) + " cases"));
  Enum enumeration(width, std::nullopt);
  for (intptr_t index : llvm::seq(count))
    enumeration.addCase(toStringRef(keywords[index]), values[index]);
  return toHandle(getEnumConstraint(enumeration));
}

GraftAttributeConstraint
graftAttributeConstraintCreateSameKindAs(MlirStringRef example,
                                         MlirStringRef summary) {
  return toHandle(sameKindAs<AttributeConstraint>(toStringRef(example),
                                                  toStringRef(summary)));
}

GraftAttributeConstraint
graftAttributeConstraintCreateInterface(GraftInterface iface) {
  return toHandle(withInterface<AttributeConstraint>(unwrap(iface)));
}

GraftAttributeConstraint
graftAttributeConstraintCreateKind(MlirStringRef name) {
  return toHandle(ofKindNamed<AttributeConstraint>(toStringRef(name)));
}

GraftAttributeConstraint
graftAttributeConstraintCreateTypeOf(GraftTypeConstraint type) {
  return toHandle(getTypeAttributeOf(consume(type)));
}

GraftAttributeConstraint
graftAttributeConstraintCreateArrayOf(GraftAttributeConstraint element) {
  return toHandle(getArrayAttributeOf(consume(element)));
}

GraftAttributeConstraint
graftAttributeConstraintCreateConfined(GraftAttributeConstraint base,
                                       GraftConfinement confinement,
                                       int64_t bound) {
  return toHandle(confine(consume(base), confinement, bound));
}

GraftAttributeConstraint
graftAttributeConstraintCreateAnyOf(GraftAttributeConstraint first,
                                    GraftAttributeConstraint second) {
  return toHandle(anyOf(consume(first), consume(second)));
}

GraftAttributeConstraint
graftAttributeConstraintCreateAllOf(GraftAttributeConstraint first,
                                    GraftAttributeConstraint second) {
  return toHandle(allOf(consume(first), consume(second)));
}

GraftAttributeConstraint graftAttributeConstraintCreatePredicate(
    MlirStringRef summary, const GraftAttributePredicateModel *model) {
  return toHandle(byCallback<AttributeConstraint>(toStringRef(summary), model));
}

GraftAttributeConstraint
graftAttributeConstraintCreateWithSummary(GraftAttributeConstraint constraint,
                                          MlirStringRef summary) {
  return toHandle(withSummary(consume(constraint), toStringRef(summary)));
}

GraftAttributeConstraint
graftAttributeConstraintClone(GraftAttributeConstraint constraint) {
  if (!constraint.ptr)
    return constraint;
  return toHandle(*static_cast<AttributeConstraint *>(constraint.ptr));
}

void graftAttributeConstraintDestroy(GraftAttributeConstraint constraint) {
  consume(constraint);
}
