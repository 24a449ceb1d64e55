// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Syntax/EnumSpelling.h"
#include "Support/Names.h"

using namespace graft;

TokenSet EnumSpelling::getStart() const {
  TokenSet start = {lex::String};
  for (const EnumCase &each : enumeration->cases)
    start.add(Lexeme::ofKeywordOrString(each.keyword));
  return start;
}

ParseResult EnumSpelling::parse(AsmParser &parser, StringRef name,
                                Attribute &value) const {
  int64_t number = 0;
  do {
    SMLoc start = parser.getCurrentLocation();
    bool isQuoted = Lexeme::next(parser).is(lex::String);
    std::string text;
    std::optional<int64_t> read =
        succeeded(parser.parseOptionalKeywordOrString(&text))
            ? enumeration->readText(text)
            : std::nullopt;
    if (!read && isQuoted)
      return parser.emitError(start, "invalid ")
             << name << " attribute specification: \"" << text << '"';
    if (!read)
      return parser.emitError(start,
                              "expected string or keyword containing one of "
                              "the following enum values for attribute '")
             << name << "' [" << enumeration->listKeywords() << "]";
    number |= *read;
  } while (isList() && (enumeration->isCommaSeparated()
                            ? parseListComma(parser)
                            : succeeded(parser.parseOptionalVerticalBar())));
  value = enumeration->getAttribute(parser.getContext(), number);
  return success();
}

/// ODS quotes all that is not one bit in an op, even a keyword, and all that is
/// no case in a kind.
bool EnumSpelling::isQuotedWhole(IntegerAttr value) const {
  if (!isOneToken || !enumeration->hasBits())
    return false;
  return readsList ? !enumeration->findCase(value.getValue().getZExtValue())
                   : !value.getValue().isPowerOf2();
}

void EnumSpelling::print(AsmPrinter &printer, Attribute value) const {
  std::optional<int64_t> number = enumeration->getValue(value);
  if (!number)
    return printer.printAttribute(value);
  SmallVector<StringRef, 2> keywords = enumeration->getKeywords(*number);
  if (keywords.empty() || isQuotedWhole(cast<IntegerAttr>(value)))
    return printer.printString(enumeration->getText(*number));
  llvm::interleave(
      keywords, printer,
      [&](StringRef keyword) { printer.printKeywordOrString(keyword); },
      enumeration->separator);
}

void EnumSpelling::follow(Lookahead &ahead, Attribute value) const {
  std::optional<int64_t> number = enumeration->getValue(value);
  if (!number)
    return ahead.fail();
  SmallVector<StringRef, 2> keywords = enumeration->getKeywords(*number);
  if (keywords.empty() || isQuotedWhole(cast<IntegerAttr>(value)))
    keywords = {""};
  ahead.meet(Lexeme::ofKeywordOrString(keywords.front()));
  if (keywords.size() > 1) {
    ahead.meetUnknown();
    ahead.meet(Lexeme::ofKeywordOrString(keywords.back()));
  }
  if (isList() && enumeration->isCommaSeparated())
    ahead.avoid(keywords.size() > 1 ? lex::ListComma | lex::Equal
                                    : lex::Classes{lex::ListComma});
  else if (isList())
    ahead.avoid(lex::Bar);
}
