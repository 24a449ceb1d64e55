// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Syntax/Slot.h"
#include "Registration/OpView.h"
#include "Support/Names.h"

using namespace graft;
using Holds = Field::Holds;

std::optional<Field> Field::find(const OpDefinition &op, StringRef name) {
  for (GraftPartKind kind :
       {GraftPartOperand, GraftPartResult, GraftPartRegion, GraftPartSuccessor})
    if (auto index = op.findPart(kind, name))
      return Field{Holds::Part, kind, index};
  if (auto index = op.findAttribute(name))
    return Field{Holds::Attribute, GraftPartOperand, index};
  return std::nullopt;
}

std::string Field::suggest(const OpDefinition *op, const KindDefinition *kind,
                           StringRef name) {
  SmallVector<StringRef> names;
  auto list = [&](const auto &declared) {
    for (const auto &each : declared)
      names.push_back(each.name);
  };
  if (op) {
    llvm::for_each(op->parts, list);
    list(op->attributes);
  }
  if (kind)
    list(kind->parameters);
  return suggestNearest(name, names);
}

Error Field::explainMissing(const OpDefinition *op, const DefinedKind *kind,
                            StringRef name) {
  return wrongAnswer("nothing is declared as '{0}'{1}", name,
                     suggest(op, kind ? &kind->definition : nullptr, name));
}

LogicalResult SyntaxCall::conclude(const CallbackSite &site, StringRef callback,
                                   GraftError outcome) {
  Error error = adopt(outcome);
  if (failed(check(site, callback,
                   error ? std::move(error) : std::move(mistake.error))))
    return failure();
  return failure(isRejected);
}

static Slot ofText(MLIRContext *context, StringRef quoted) {
  std::string text;
  while (!quoted.empty()) {
    quoted.consume_front("\\");
    text += quoted.take_front();
    quoted = quoted.substr(1);
  }
  Slot slot;
  slot.attribute = StringAttr::get(context, text);
  return slot;
}

Slot Slot::toFill(const DefinedKind &kind, MutableArrayRef<Attribute> values,
                  Field field) {
  if (field.isReference)
    return toPrint(kind, values, field);
  Slot slot;
  slot.parsedAttribute = &values[field.index.value_or(0)];
  slot.isWritable = true;
  return slot;
}

Slot Slot::toPrint(const DefinedKind &kind, ArrayRef<Attribute> values,
                   Field field) {
  if (field.holds == Holds::Text)
    return ofText(kind.context, field.quoted);
  unsigned index = field.index.value_or(0);
  Slot slot;
  slot.attribute = values[index] ? values[index] : kind.getDefault(index);
  return slot;
}

Slot Slot::toFill(ParsedOp &op, Field field) {
  if (field.holds == Holds::Text)
    return ofText(op.parser.getContext(), field.quoted);
  Slot slot;
  slot.isWritable = !field.isReference;
  if (field.holds == Holds::Dictionary) {
    slot.dictionary = &op.state.attributes;
  } else if (field.holds == Holds::Attribute) {
    slot.parsedAttribute = &op.attributes[field.index.value_or(0)];
  } else if (ParsedPart &part = op.get(field.kind, field.index);
             field.kind == GraftPartRegion) {
    slot.regionPart = &part;
  } else if (field.kind == GraftPartSuccessor) {
    slot.parsedSuccessors = &part.successors;
  } else {
    if (field.holds != Holds::Types && field.kind == GraftPartOperand)
      slot.names = &part.names;
    if (field.holds != Holds::Elements)
      slot.parsedTypes = &part.types;
    if (field.index &&
        op.defined.definition.parts[field.kind][*field.index].hasGroups())
      slot.groupedPart = &part;
  }
  return slot;
}

Slot Slot::toPrint(const DefinedOp &defined, Operation *op, Field field) {
  if (field.holds == Holds::Text)
    return ofText(op->getContext(), field.quoted);
  Slot slot;
  if (field.holds == Holds::Dictionary) {
    slot.attribute = op->getAttrDictionary();
    return slot;
  }
  if (field.holds == Holds::Attribute) {
    unsigned index = field.index.value_or(0);
    slot.attribute =
        defined.layout.getAttributes(op->getPropertiesStorage())[index];
    // A pass may have removed it.
    if (!slot.attribute && !defined.definition.attributes[index].isOptional)
      slot.attribute = defined.getDefault(index);
    return slot;
  }
  Span span =
      field.index
          ? locatePart(defined, op, field.kind, *field.index).value_or(Span())
          : Span{0, countParts(op, field.kind)};
  if (field.kind == GraftPartOperand)
    slot.values = span.of(op->getOperands());
  else if (field.kind == GraftPartResult)
    slot.values = span.of(op->getResults());
  else if (field.kind == GraftPartRegion)
    slot.regions = span.of(op->getRegions());
  else
    slot.successors = span.of(op->getSuccessors());
  if (field.index)
    if (const Part &part = defined.definition.parts[field.kind][*field.index];
        part.hasGroups())
      slot.groupSizes = getGroupSizes(defined, op, part);
  return slot;
}

SmallVector<ValueRange> Slot::getGroups() const {
  SmallVector<ValueRange> groups;
  ValueRange rest = values;
  for (int32_t size : groupSizes.asArrayRef()) {
    groups.push_back(rest.take_front(std::max(size, 0)));
    rest = rest.drop_front(groups.back().size());
  }
  return groups;
}

size_t Slot::size() const {
  if (names || parsedTypes)
    return std::max(names ? names->size() : 0,
                    parsedTypes ? parsedTypes->size() : 0);
  if (regionPart)
    return regionPart->regions.size();
  if (parsedSuccessors)
    return parsedSuccessors->size();
  return attribute || dictionary || (parsedAttribute && *parsedAttribute)
             ? 1
             : values.size() + regions.size() + successors.size();
}

Slot *graft::getWritable(GraftSlot handle,
                         function_ref<bool(const Slot &)> holds,
                         StringRef what) {
  Slot *slot = unwrap(handle);
  if (!slot || slot->call->hasFailed())
    return nullptr;
  if (slot->isWritable && holds(*slot))
    return slot;
  slot->call->mistake.record(
      wrongAnswer("it put {0} into a slot that takes none", what));
  return nullptr;
}

/// False, with a mistake recorded, for a null or foreign element.
template <typename T>
static bool accepts(Slot *slot, T element) {
  if (slot)
    slot->call->mistake.record(checkAnswer(element, slot->call->context));
  return slot && !slot->call->hasFailed();
}

void graftSlotAddOperand(GraftSlot slot, GraftValueName name) {
  Slot *self = getWritable(slot, std::mem_fn(&Slot::names), "an operand");
  if (self && name.ptr)
    self->names->push_back(*unwrap(name));
  else if (self)
    self->call->mistake.record(wrongAnswer("it added a null operand"));
}

void graftSlotAddType(GraftSlot slot, MlirType type) {
  Slot *self = getWritable(
      slot, [](const Slot &s) { return s.parsedTypes || s.parsedAttribute; },
      "a type");
  if (!accepts(self, unwrap(type)))
    return;
  if (self->parsedTypes)
    self->parsedTypes->push_back(unwrap(type));
  else
    *self->parsedAttribute = TypeAttr::get(unwrap(type));
}

void graftSlotBeginGroup(GraftSlot slot) {
  Slot *self = getWritable(slot, std::mem_fn(&Slot::groupedPart), "a group");
  if (self && self->names)
    self->groupedPart->groupStarts.push_back(self->names->size());
}

MlirAttribute graftSlotGetGroupSizes(GraftSlot slot) {
  const Slot *self = unwrap(slot);
  if (!self)
    return {nullptr};
  return wrap(self->groupedPart
                  ? self->groupedPart->getGroupSizes(self->call->context)
                  : self->groupSizes);
}

void graftSlotSetAttribute(GraftSlot slot, MlirAttribute attribute) {
  auto entries = dyn_cast_if_present<DictionaryAttr>(unwrap(attribute));
  Slot *self = getWritable(
      slot,
      [&](const Slot &s) {
        return s.parsedAttribute || (s.dictionary && entries);
      },
      "such an attribute");
  if (!accepts(self, unwrap(attribute)))
    return;
  if (self->parsedAttribute)
    *self->parsedAttribute = unwrap(attribute);
  else
    self->dictionary->append(entries.getValue());
}

intptr_t graftSlotGetSize(GraftSlot slot) {
  return slot.ptr ? static_cast<intptr_t>(unwrap(slot)->size()) : 0;
}

/// An element of a range, or null.
template <typename Range>
static auto at(const Range &range, intptr_t index) {
  using Element = std::decay_t<decltype(range[0])>;
  return isIndexInto(index, range.size()) ? range[index] : Element();
}

MlirValue graftSlotGetValue(GraftSlot slot, intptr_t index) {
  return wrap(slot.ptr ? at(unwrap(slot)->values, index) : Value());
}

MlirType graftSlotGetType(GraftSlot slot, intptr_t index) {
  if (auto stored =
          dyn_cast_if_present<TypeAttr>(unwrap(graftSlotGetAttribute(slot))))
    return wrap(index == 0 ? stored.getValue() : Type());
  const Slot *self = unwrap(slot);
  if (!self)
    return {nullptr};
  return wrap(at(self->parsedTypes ? TypeRange(*self->parsedTypes)
                                   : TypeRange(self->values),
                 index));
}

MlirAttribute graftSlotGetAttribute(GraftSlot slot) {
  const Slot *self = unwrap(slot);
  if (!self)
    return {nullptr};
  if (self->dictionary)
    return wrap(NamedAttrList(*self->dictionary).findDuplicate()
                    ? Attribute()
                    : self->dictionary->getDictionary(self->call->context));
  return wrap(self->parsedAttribute ? *self->parsedAttribute : self->attribute);
}

MlirRegion graftSlotGetRegion(GraftSlot slot, intptr_t index) {
  return wrap(slot.ptr && isIndexInto(index, unwrap(slot)->regions.size())
                  ? &unwrap(slot)->regions[index]
                  : nullptr);
}

MlirBlock graftSlotGetSuccessor(GraftSlot slot, intptr_t index) {
  return wrap(slot.ptr ? at(unwrap(slot)->successors, index) : nullptr);
}
