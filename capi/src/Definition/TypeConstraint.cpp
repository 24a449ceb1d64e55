// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Definition/Combinators.h"
#include "mlir-graft/Kind.h"

#include "Definition/Builtins.h"
#include "mlir/IR/BuiltinTypes.h"

using namespace graft;
using namespace graft::combinators;

/// The node that decides the syntax, if that is a `Form`.
template <typename Form>
static const Form *getBase(const TypeConstraint &constraint) {
  const auto *both = std::get_if<form::AllOf<TypeConstraint>>(&constraint.form);
  return both ? getBase<Form>(*both->first)
              : std::get_if<Form>(&constraint.form);
}

bool TypeConstraint::isBuildable() const {
  if (usualType)
    return true;
  const auto *builtin = getBase<form::BuiltinType>(*this);
  return builtin
             ? getBuiltinType(builtin->kind).getType != nullptr
             : getBase<form::Integer>(*this) || getBase<form::Exactly>(*this);
}

Type TypeConstraint::build(Binder &binder) const {
  MLIRContext *context = binder.getContext();
  if (usualType)
    return usualType(context);
  if (const auto *integer = getBase<form::Integer>(*this))
    return IntegerType::get(context, integer->width, integer->signedness);
  if (const auto *exactly = getBase<form::Exactly>(*this))
    return binder.parseType(exactly->text);
  const auto *builtin = getBase<form::BuiltinType>(*this);
  auto *getType = builtin ? getBuiltinType(builtin->kind).getType : nullptr;
  return getType ? getType(context) : Type();
}

StringRef TypeConstraint::getKindName() const {
  const auto *kind = getBase<form::KindNamed>(*this);
  return kind ? StringRef(kind->name) : StringRef();
}

const AbstractType *TypeConstraint::findKind(Binder &binder) const {
  if (const auto *same = getBase<form::SameKindAs>(*this)) {
    Type example = binder.parseType(same->example);
    return example ? &example.getAbstractType() : nullptr;
  }
  auto found = AbstractType::lookup(getKindName(), binder.getContext());
  return found ? &found->get() : nullptr;
}

TypeConstraint graft::getTypeConstraint(GraftTypeKind kind) {
  Builtin<Type> builtin = getBuiltinType(kind);
  if (!builtin.test)
    return invalid<TypeConstraint>("unknown type kind " + Twine(kind));
  return make<TypeConstraint>(builtin.summary, form::BuiltinType{kind});
}

static GraftTypeConstraint integer(intptr_t width, StringRef adjective,
                                   IntegerType::SignednessSemantics sign) {
  if (width < 0 || width > IntegerType::kMaxWidth)
    return toHandle(
        invalid<TypeConstraint>("invalid integer width " + Twine(width)));
  return toHandle(
      make<TypeConstraint>(Twine(width) + "-bit " + adjective + " integer",
                           form::Integer{static_cast<unsigned>(width), sign}));
}

static TypeConstraint container(GraftContainerKind kind,
                                const TypeConstraint &element) {
  Builtin<Type> builtin = getBuiltinContainer(kind);
  if (!builtin.test)
    return invalid<TypeConstraint>("unknown container kind " + Twine(kind));
  const char *pattern = "{0} of {1} values";
  if (kind == GraftContainerComplex)
    pattern = "{0} with {1} elements";
  else if (kind == GraftContainerTuple)
    pattern = "{0} with any combination of {1} values";
  return make<TypeConstraint>(
      llvm::formatv(pattern, builtin.summary, element.summary),
      form::Container{kind, child(element)}, element);
}

/// ODS lists the ranks, as in "1D/2D". It has no words for a long range.
static std::string describeRanks(intptr_t minimum, intptr_t maximum) {
  if (maximum == INTPTR_MAX)
    return llvm::formatv("{0}D or higher", minimum);
  if (maximum - minimum > 8)
    return llvm::formatv("{0}D to {1}D", minimum, maximum);
  std::string list = llvm::formatv("{0}D", minimum);
  while (minimum < maximum)
    list += llvm::formatv("/{0}D", ++minimum);
  return list;
}

TypeConstraint graft::consume(GraftTypeConstraint handle) {
  return take<TypeConstraint>(handle);
}

GraftTypeConstraint graftTypeConstraintCreate(GraftTypeKind kind) {
  return toHandle(getTypeConstraint(kind));
}

GraftTypeConstraint graftTypeConstraintCreateSignlessInteger(intptr_t width) {
  return integer(width, "signless", IntegerType::Signless);
}

GraftTypeConstraint graftTypeConstraintCreateSignedInteger(intptr_t width) {
  return integer(width, "signed", IntegerType::Signed);
}

GraftTypeConstraint graftTypeConstraintCreateUnsignedInteger(intptr_t width) {
  return integer(width, "unsigned", IntegerType::Unsigned);
}

GraftTypeConstraint graftTypeConstraintCreateExact(MlirStringRef text) {
  return toHandle(make<TypeConstraint>(toStringRef(text),
                                       form::Exactly{toStringRef(text).str()}));
}

GraftTypeConstraint graftTypeConstraintCreateSameKindAs(MlirStringRef example,
                                                        MlirStringRef summary) {
  return toHandle(
      sameKindAs<TypeConstraint>(toStringRef(example), toStringRef(summary)));
}

GraftTypeConstraint graftTypeConstraintCreateInterface(GraftInterface iface) {
  return toHandle(withInterface<TypeConstraint>(unwrap(iface)));
}

GraftTypeConstraint graftTypeConstraintCreateKind(MlirStringRef name) {
  return toHandle(ofKindNamed<TypeConstraint>(toStringRef(name)));
}

GraftTypeConstraint
graftTypeConstraintCreateContainer(GraftContainerKind kind,
                                   GraftTypeConstraint element) {
  return toHandle(container(kind, consume(element)));
}

GraftTypeConstraint graftTypeConstraintCreateRanked(GraftTypeConstraint shaped,
                                                    intptr_t minimum,
                                                    intptr_t maximum) {
  TypeConstraint base = consume(shaped);
  if (minimum < 0 || maximum < minimum)
    return toHandle(invalid<TypeConstraint>(
        "invalid range of ranks " + Twine(minimum) + " to " + Twine(maximum)));
  StringRef noun = base.summary;
  noun.consume_front("ranked ");
  return toHandle(
      make<TypeConstraint>(describeRanks(minimum, maximum) + " " + noun,
                           form::Ranked{minimum, maximum, child(base)}, base));
}

GraftTypeConstraint graftTypeConstraintCreateAnyOf(GraftTypeConstraint first,
                                                   GraftTypeConstraint second) {
  return toHandle(anyOf(consume(first), consume(second)));
}

GraftTypeConstraint graftTypeConstraintCreateAllOf(GraftTypeConstraint first,
                                                   GraftTypeConstraint second) {
  return toHandle(allOf(consume(first), consume(second)));
}

GraftTypeConstraint
graftTypeConstraintCreatePredicate(MlirStringRef summary,
                                   const GraftTypePredicateModel *model) {
  return toHandle(byCallback<TypeConstraint>(toStringRef(summary), model));
}

GraftTypeConstraint
graftTypeConstraintCreateWithSummary(GraftTypeConstraint constraint,
                                     MlirStringRef summary) {
  return toHandle(withSummary(consume(constraint), toStringRef(summary)));
}

GraftTypeConstraint graftTypeConstraintClone(GraftTypeConstraint constraint) {
  if (!constraint.ptr)
    return constraint;
  return toHandle(*static_cast<TypeConstraint *>(constraint.ptr));
}

void graftTypeConstraintDestroy(GraftTypeConstraint constraint) {
  consume(constraint);
}
