// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_SYNTAX_ENUMSPELLING_H
#define GRAFT_SYNTAX_ENUMSPELLING_H

#include "Definition/Enum.h"
#include "Syntax/Lookahead.h"

namespace graft {

/// How an enum that is stored as an integer is written.
class EnumSpelling {
public:
  /// With `isOneToken`, several bits are printed as one string, as ODS has them
  /// in an op. Otherwise they are keywords with the separator between them,
  /// which are read only with `readsList`.
  EnumSpelling(const Enum &enumeration, bool isOneToken, bool readsList)
      : enumeration(&enumeration), isOneToken(isOneToken),
        readsList(readsList) {}

  TokenSet getStart() const;
  /// `name` is for errors.
  ParseResult parse(AsmParser &parser, StringRef name, Attribute &value) const;
  void print(AsmPrinter &printer, Attribute value) const;
  void follow(Lookahead &ahead, Attribute value) const;

private:
  bool isQuotedWhole(IntegerAttr value) const;
  bool isList() const { return enumeration->hasBits() && readsList; }

  const Enum *enumeration;
  bool isOneToken;
  bool readsList;
};

} // namespace graft

#endif // GRAFT_SYNTAX_ENUMSPELLING_H
