// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_SYNTAX_FORMAT_H
#define GRAFT_SYNTAX_FORMAT_H

#include "Support/OpMemo.h"
#include "Syntax/Element.h"
#include "Syntax/Spelling.h"

namespace graft {

/// The compiled format of an op. It belongs to no context, and borrows its
/// text.
struct Format {
  /// `op` is sealed.
  static Error compile(StringRef text, const OpDefinition &op,
                       const Directives &directives,
                       std::shared_ptr<const Format> &format);

  std::vector<Element> elements;
  ParsedOp::Given given;
  std::optional<TypePlan> plan;
  /// The attributes that the elements print, or that parsing computes.
  SmallVector<StringRef> elided;
  bool hasPropDict = false;
  /// Whether a group may hide more than what decides if it is printed.
  bool mayHide = false;
  /// Whether `isAtNextOp` cannot mistake a part of this op for the next.
  bool recognizesNextOp = true;
};

/// How many values, regions or successors a field may have.
inline Arity getArity(const OpDefinition &op, Field field) {
  if (field.holds == Field::Holds::Dictionary ||
      field.holds == Field::Holds::Text)
    return Arity::Optional;
  if (!field.index)
    return Arity::Variadic;
  if (field.holds != Field::Holds::Attribute)
    return op.parts[field.kind][*field.index].arity;
  const AttributeDefinition &attribute = op.attributes[*field.index];
  return attribute.isOptional || !attribute.defaultText.empty()
             ? Arity::Optional
             : Arity::Single;
}

/// Whether a field is written as groups in parentheses.
inline bool hasGroups(const OpDefinition &op, Field field) {
  return field.isPart() && field.index &&
         op.parts[field.kind][*field.index].hasGroups();
}

/// A `Format` as one context knows it.
struct BoundFormat {
  BoundFormat(const Format &format, const DefinedOp &defined);

  ParseResult parse(OpAsmParser &parser, OperationState &state) const;
  void print(Operation *op, OpAsmPrinter &printer) const;
  /// Whether parsing what `print` prints would give the same op.
  bool readsBack(Operation *op) const;

  /// For an element that is a field.
  const Spelling &getSpelling(const Element &element) const {
    return *spellings[element.fields.front().index.value_or(0)];
  }
  const KnownKind<Type> &getTypeKind(const Element &element) const;
  /// Whether the parser looks at the next token to see if an attribute is
  /// there.
  bool isOptional(const Element &element) const;
  /// The tokens by which the parser sees that a field is there.
  const TokenSet &getStart(const Element &element) const;

  const Format &format;
  const DefinedOp &defined;
  /// Whether `attr-dict` may have an inherent attribute to print.
  bool listsInherent;

private:
  void bind(ArrayRef<Element> elements, SpellingBinder &binder);

  /// One for each declared attribute, which is set if it is a variable.
  std::vector<std::optional<Spelling>> spellings;
  /// Indexed as `TypedParts`, with one more that knows no kind.
  std::vector<KnownKind<Type>> typeKinds;
  /// Ops that read back, whatever follows them.
  OpMemo memo;
};

/// Reads the fields of one op.
struct FieldReader {
  Slot read(Field field) const {
    return Slot::toPrint(bound.defined, op, field);
  }

  /// An attribute at its default counts as absent, as does an empty region.
  bool isPresent(Field field) const;
  /// Whether the first branch of a group, or a clause, is printed.
  bool isTaken(const Element &group) const;

  /// What `prop-dict` leaves out.
  SmallVector<StringRef> getElidedProperties() const;
  /// False only if `attr-dict` prints nothing.
  bool mayHaveDictionary() const {
    return bound.listsInherent || !op->getRawDictionaryAttrs().empty();
  }
  /// What `attr-dict` prints.
  SmallVector<NamedAttribute> getDictionary() const;

  const BoundFormat &bound;
  Operation *op;
};

} // namespace graft

#endif // GRAFT_SYNTAX_FORMAT_H
