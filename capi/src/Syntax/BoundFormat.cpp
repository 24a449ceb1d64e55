// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Syntax/Format.h"
#include "Syntax/HandWritten.h"

using namespace graft;
using Kind = Element::Kind;
using Holds = Field::Holds;

BoundFormat::BoundFormat(const Format &format, const DefinedOp &defined)
    : format(format), defined(defined),
      listsInherent(llvm::any_of(defined.getAttributeNames(),
                                 [&](StringAttr name) {
                                   return !llvm::is_contained(format.elided,
                                                              name.strref());
                                 })),
      spellings(defined.definition.attributes.size()),
      typeKinds(TypedParts(defined.definition).getNumValues() + 1) {
  Binder binder(defined.getContext());
  SpellingBinder spellingBinder = {binder};
  bind(format.elements, spellingBinder);
}

void BoundFormat::bind(ArrayRef<Element> elements, SpellingBinder &binder) {
  const OpDefinition &op = defined.definition;
  for (const Element &element : elements) {
    bind(element.children, binder);
    bind(element.otherwise, binder);
    if (!element.is(Kind::Field) || !element.fields.front().index)
      continue;
    Field field = element.fields.front();
    unsigned index = field.index.value_or(0);
    if (element.isAttribute()) {
      Spelling &spelling =
          spellings[index].emplace(op.attributes[index].constraint, binder,
                                   Spelling::Place::Op, element.isQualified);
      if (element.mayEnd)
        spelling.excludeLocation();
      if (element.mayMeetAngle && spelling.isOfCppKind() && isOptional(element))
        spelling.spellInFull();
    } else if (field.holds == Holds::Types && !element.isQualified &&
               op.parts[field.kind][index].isSingle()) {
      typeKinds[TypedParts(op).ofValue(field.kind, index)] = {
          op.parts[field.kind][index].type, binder, /*stripsForeign=*/true};
    }
  }
}

const KnownKind<Type> &BoundFormat::getTypeKind(const Element &element) const {
  Field field = element.fields.front();
  return field.index ? typeKinds[TypedParts(defined.definition)
                                     .ofValue(field.kind, *field.index)]
                     : typeKinds.back();
}

bool BoundFormat::isOptional(const Element &element) const {
  unsigned index = element.fields.front().index.value_or(0);
  // An anchor is there once its group is, whatever it starts with.
  return element.isOptional ||
         (defined.definition.attributes[index].isOptional &&
          (!element.isAnchor || getSpelling(element).isStartExact()));
}

const TokenSet &BoundFormat::getStart(const Element &element) const {
  static const TokenSet groups = {lex::LParen};
  static const TokenSet types = {lex::TypeStart};
  static const TokenSet parts[] = {
      {lex::Value}, {}, {lex::LBrace}, {lex::Block}};
  Field field = element.fields.front();
  if (element.isAttribute())
    return getSpelling(element).getStart();
  if (hasGroups(defined.definition, field))
    return groups;
  return field.holds == Holds::Types ? types : parts[field.kind];
}

bool FieldReader::isPresent(Field field) const {
  Slot slot = read(field);
  if (field.holds == Holds::Attribute)
    return slot.attribute &&
           slot.attribute != bound.defined.getDefault(field.index.value_or(0));
  if (slot.groupSizes)
    return !slot.groupSizes.empty();
  if (!slot.regions.empty() &&
      getArity(bound.defined.definition, field) == Arity::Single)
    return !slot.regions.front().empty();
  return slot.size() != 0;
}

bool FieldReader::isTaken(const Element &group) const {
  return llvm::any_of(group.fields, [&](Field field) {
           return isPresent(field);
         }) != group.isInverted;
}

SmallVector<StringRef> FieldReader::getElidedProperties() const {
  SmallVector<StringRef> elided = bound.format.elided;
  for (auto [index, value] : llvm::enumerate(
           bound.defined.layout.getAttributes(op->getPropertiesStorage())))
    if (value == bound.defined.getDefault(index))
      elided.push_back(bound.defined.definition.attributes[index].name);
  return elided;
}

SmallVector<NamedAttribute> FieldReader::getDictionary() const {
  return bound.format.hasPropDict
             ? SmallVector<NamedAttribute>(
                   op->getRawDictionaryAttrs().getValue())
             : listAttributes(bound.defined, op, bound.format.elided);
}
