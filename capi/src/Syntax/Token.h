// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_SYNTAX_TOKEN_H
#define GRAFT_SYNTAX_TOKEN_H

#include "Syntax/Lexeme.h"

namespace graft {

/// A keyword, or a piece of punctuation. It borrows its spelling.
class Token {
public:
  /// Empty if `spelling` is neither.
  static std::optional<Token> get(StringRef spelling);

  ParseResult parse(AsmParser &parser) const;
  /// Whether it was there.
  bool parseOptional(AsmParser &parser) const;

  StringRef getSpelling() const { return spelling; }
  Lexeme getLexeme() const { return lexeme; }

private:
  struct Punctuation;
  Token(StringRef spelling, const Punctuation *punctuation);

  StringRef spelling;
  /// Null for a keyword.
  const Punctuation *punctuation;
  Lexeme lexeme;
};

} // namespace graft

#endif // GRAFT_SYNTAX_TOKEN_H
