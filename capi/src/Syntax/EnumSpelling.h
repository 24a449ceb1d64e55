// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_SYNTAX_ENUMSPELLING_H
#define GRAFT_SYNTAX_ENUMSPELLING_H

#include "Definition/Enum.h"
#include "Syntax/Lookahead.h"

namespace graft {

/// How an enum that is stored as an integer is written.
class EnumSpelling {
public:
  /// With `isOneToken`, several bits are joined in one string, as ODS has them
  /// in an op. Otherwise they are keywords with the separator between them.
  EnumSpelling(const Enum &enumeration, bool isOneToken)
      : enumeration(&enumeration), isOneToken(isOneToken) {}

  TokenSet getStart() const;
  /// `name` is for errors.
  ParseResult parse(AsmParser &parser, StringRef name, Attribute &value) const;
  void print(AsmPrinter &printer, Attribute value) const;
  void follow(Lookahead &ahead, Attribute value) const;

private:
  bool isList() const { return enumeration->hasBits() && !isOneToken; }

  const Enum *enumeration;
  bool isOneToken;
};

} // namespace graft

#endif // GRAFT_SYNTAX_ENUMSPELLING_H
