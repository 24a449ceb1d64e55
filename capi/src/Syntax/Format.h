// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_SYNTAX_FORMAT_H
#define GRAFT_SYNTAX_FORMAT_H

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
Arity getArity(const OpDefinition &op, Field field);

/// Whether a field is written as groups in parentheses.
bool hasGroups(const OpDefinition &op, Field field);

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

private:
  void bind(ArrayRef<Element> elements, SpellingBinder &binder);

  /// One for each declared attribute, which is set if it is a variable.
  std::vector<std::optional<Spelling>> spellings;
  /// Indexed as `TypedParts`, with one more that knows no kind.
  std::vector<KnownKind<Type>> typeKinds;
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
  /// What `attr-dict` prints.
  SmallVector<NamedAttribute> getDictionary() const;

  const BoundFormat &bound;
  Operation *op;
};

} // namespace graft

#endif // GRAFT_SYNTAX_FORMAT_H
