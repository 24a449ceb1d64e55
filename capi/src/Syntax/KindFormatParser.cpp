// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Parses the body of a type or an attribute by its compiled format.

#include "Syntax/HandWritten.h"
#include "Syntax/KindSyntax.h"
#include "Syntax/Verbatim.h"

using namespace graft;
using Kind = Element::Kind;

namespace {
struct BodyParser {
  ParseResult parseAll(ArrayRef<Element> elements) {
    for (const Element &element : elements)
      if (parse(element))
        return failure();
    return success();
  }

  ParseResult parse(const Element &element);
  /// Reads a variable, or an entry of a `struct`, that is known to be there.
  ParseResult parseValue(const Element &element);
  ParseResult parseParams(const Element &list);
  ParseResult parsePositional(const Element &list);
  /// Its frame would cost every nested instance its stack.
  LLVM_ATTRIBUTE_NOINLINE ParseResult parseStruct(const Element &list);
  ParseResult parseGroup(const Element &group);

  Lexeme peek() { return Lexeme::next(parser, end); }
  bool isAbsent(const Element &variable) {
    return syntax.isOptional(variable) &&
           !syntax.getSpelling(variable).getStart().contains(peek());
  }
  bool takeComma() {
    return peek().is(lex::Comma) && succeeded(parser.parseOptionalComma());
  }
  StringRef getName(const Element &element) const {
    return syntax.kind.definition.parameters[getParameter(element)].name;
  }

  const KindSyntax &syntax;
  AsmParser &parser;
  MutableArrayRef<Attribute> values;
  const char *end;
};
} // namespace

ParseResult BodyParser::parseValue(const Element &element) {
  if (element.is(Kind::Custom))
    return parseByHand(*element.directive, syntax.kind, parser, values,
                       element.fields);
  const Spelling &spelling = syntax.getSpelling(element);
  Attribute &value = values[getParameter(element)];
  if (spelling.isList() && !spelling.getStart().contains(peek())) {
    value = ArrayAttr::get(parser.getContext(), {});
    return success();
  }
  return spelling.parse(parser, getName(element), value, end);
}

ParseResult BodyParser::parsePositional(const Element &list) {
  for (auto [index, variable] : llvm::enumerate(list.children)) {
    if (index == 0 ? syntax.kind.definition.isRecursive && isAbsent(variable)
                   : syntax.isOptional(variable) && !takeComma())
      break;
    if ((index != 0 && !syntax.isOptional(variable) && parser.parseComma()) ||
        parseValue(variable))
      return failure();
  }
  return success();
}

ParseResult BodyParser::parseParams(const Element &list) {
  bool needsComma = false;
  // The first parameter that could have followed the last comma.
  const Element *promised = nullptr;
  for (ArrayRef<Element> rest = list.children; !rest.empty();
       rest = rest.drop_front()) {
    if (std::exchange(needsComma, false)) {
      bool mayEnd = llvm::all_of(
          rest, [&](const Element &each) { return syntax.isOptional(each); });
      if (mayEnd && !takeComma())
        return success();
      if (!mayEnd && parser.parseComma())
        return failure();
      promised = &rest.front();
    }
    if (isAbsent(rest.front()))
      continue;
    if (parseValue(rest.front()))
      return failure();
    needsComma = true;
    promised = nullptr;
  }
  return promised ? parseValue(*promised) : success();
}

ParseResult BodyParser::parseStruct(const Element &list) {
  ArrayRef<Element> entries = list.children;
  size_t numOptional = llvm::count_if(
      entries, [&](const Element &entry) { return syntax.isOptional(entry); });
  auto find = [&](StringRef key) {
    return llvm::find_if(
        entries, [&](const Element &entry) { return getName(entry) == key; });
  };
  if (numOptional == entries.size() && find(peek().keyword) == entries.end())
    return success();

  llvm::SmallBitVector seen(entries.size());
  do {
    SMLoc start = parser.getCurrentLocation();
    StringRef key;
    if (parser.parseOptionalKeyword(&key))
      return parser.emitError(start, "expected a parameter name in struct");
    const Element *entry = find(key);
    if (entry == entries.end() || seen[entry - entries.begin()])
      return parser.emitError(start,
                              "duplicate or unknown struct parameter name: ")
             << key;
    seen.set(entry - entries.begin());
    if (parser.parseEqual() || parseValue(*entry))
      return failure();
    // With only required entries, a further comma is not the struct's.
  } while ((numOptional != 0 || !seen.all()) && takeComma());

  for (auto [index, entry] : llvm::enumerate(entries))
    if (!seen[index] && !syntax.isOptional(entry))
      return parser.emitError(parser.getCurrentLocation(),
                              "struct is missing required parameter: ")
             << getName(entry);
  return success();
}

ParseResult BodyParser::parseGroup(const Element &group) {
  const Element &first = *getDeciding(group).begin();
  SMLoc before = parser.getCurrentLocation();
  bool isAtEnd = end && before.getPointer() >= end;
  if (!isAtEnd && first.token)
    first.token->parseOptional(parser);
  else if (!isAtEnd && parse(first))
    return failure();
  if (parser.getCurrentLocation() == before)
    return parseAll(group.otherwise);
  for (const Element &element :
       ArrayRef(&first + 1, &group.children.back() + 1)) {
    // An anchor is there once its group is, whatever it starts with.
    bool isThere = element.isAnchor && element.is(Kind::Field);
    if (isThere ? parseValue(element) : parse(element))
      return failure();
  }
  return success();
}

ParseResult BodyParser::parse(const Element &element) {
  switch (element.kind) {
  case Kind::Literal:
    return element.token->parse(parser);
  case Kind::Field:
    return isAbsent(element) ? success() : parseValue(element);
  case Kind::Custom:
    return parseValue(element);
  case Kind::Params:
    return element.isPositional ? parsePositional(element)
                                : parseParams(element);
  case Kind::Struct:
    return parseStruct(element);
  case Kind::Group:
    return parseGroup(element);
  default:
    return success();
  }
}

ParseResult KindSyntax::parseBody(AsmParser &parser,
                                  MutableArrayRef<Attribute> values,
                                  const char *end) const {
  const KindDefinition &definition = kind.definition;
  if (definition.isVerbatim)
    return parseEnclosedVerbatim(parser, values.front());
  if (definition.syntax)
    return parseByHand(*definition.syntax, kind, parser, values);
  return BodyParser{*this, parser, values, end}.parseAll(
      definition.format->elements);
}
