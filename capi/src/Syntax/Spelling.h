// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_SYNTAX_SPELLING_H
#define GRAFT_SYNTAX_SPELLING_H

#include "Registration/DefinedKind.h"

namespace graft {

/// How a syntax writes an attribute of which it knows the constraint: without
/// whatever that constraint fixes.
class Spelling {
public:
  /// With `byElement`, the elements of an array are spelled so too, which ODS
  /// does for parameters and not for an op's attributes.
  Spelling(const AttributeConstraint &constraint, Binder &binder,
           bool byElement);

  /// `name` is for errors. If `isOptional`, `value` may stay null.
  ParseResult parse(AsmParser &parser, StringRef name, bool isOptional,
                    Attribute &value) const;
  void print(AsmPrinter &printer, Attribute value) const;

private:
  ParseResult parseEnum(AsmParser &parser, StringRef name, bool isOptional,
                        Attribute &value) const;
  /// Whether the next token can start the attribute, if one character tells.
  std::optional<bool> isNext(AsmParser &parser) const;

  const AttributeConstraint *constraint;
  Type valueType;
  /// Set if it is of one kind of ours, whose name is then left out.
  const DefinedKind *kind = nullptr;
  std::shared_ptr<const Spelling> element;
};

/// Parses what follows the name of a kind, and gives the verified parameters.
ParseResult parseParameters(AsmParser &parser, const DefinedKind &kind,
                            Type selfType, SmallVectorImpl<Attribute> &values);

/// The same as `Spelling` for a type. `kind` may be null.
ParseResult parseStripped(AsmParser &parser, const DefinedKind *kind,
                          Type &type);
void printStripped(AsmPrinter &printer, const DefinedKind *kind, Type type);

} // namespace graft

#endif // GRAFT_SYNTAX_SPELLING_H
