// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Syntax/Token.h"
#include "Support/Names.h"

using namespace graft;

struct Token::Punctuation {
  const char *spelling;
  ParseResult (AsmParser::*required)();
  ParseResult (AsmParser::*optional)();
};

Token::Token(StringRef spelling, const Punctuation *punctuation)
    : spelling(spelling), punctuation(punctuation),
      lexeme(punctuation ? Lexeme::at(punctuation->spelling)
                         : Lexeme::ofKeyword(spelling)) {}

std::optional<Token> Token::get(StringRef spelling) {
#define GRAFT_TOKEN(text, Name)                                                \
  {                                                                            \
    text, &AsmParser::parse##Name, &AsmParser::parseOptional##Name             \
  }
  static constexpr Punctuation table[] = {
      GRAFT_TOKEN(",", Comma),     GRAFT_TOKEN(":", Colon),
      GRAFT_TOKEN("(", LParen),    GRAFT_TOKEN(")", RParen),
      GRAFT_TOKEN("->", Arrow),    GRAFT_TOKEN("=", Equal),
      GRAFT_TOKEN("<", Less),      GRAFT_TOKEN(">", Greater),
      GRAFT_TOKEN("{", LBrace),    GRAFT_TOKEN("}", RBrace),
      GRAFT_TOKEN("[", LSquare),   GRAFT_TOKEN("]", RSquare),
      GRAFT_TOKEN("?", Question),  GRAFT_TOKEN("+", Plus),
      GRAFT_TOKEN("-", Minus),     GRAFT_TOKEN("*", Star),
      GRAFT_TOKEN("/", Slash),     GRAFT_TOKEN("|", VerticalBar),
      GRAFT_TOKEN("...", Ellipsis)};
#undef GRAFT_TOKEN
  for (const Punctuation &entry : table)
    if (entry.spelling == spelling)
      return Token(spelling, &entry);
  return isKeyword(spelling) ? std::optional(Token(spelling, nullptr))
                             : std::nullopt;
}

ParseResult Token::parse(AsmParser &parser) const {
  return punctuation ? (parser.*punctuation->required)()
                     : parser.parseKeyword(spelling);
}

bool Token::parseOptional(AsmParser &parser) const {
  return succeeded(punctuation ? (parser.*punctuation->optional)()
                               : parser.parseOptionalKeyword(spelling));
}
