// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// From a format's text to its elements. FormatCompiler.cpp checks their sense.

#include "Syntax/Format.h"
#include "llvm/ADT/StringExtras.h"

using namespace graft;
using Kind = Element::Kind;
using Holds = Field::Holds;

constexpr size_t maxFormatSize = 65536;
constexpr unsigned maxFormatDepth = 64;

Error graft::formatError(StringRef text, const char *position,
                         const Twine &cause) {
  StringRef before = text.take_front(position - text.data());
  size_t line = before.count('\n');
  size_t column = before.size() - (line == 0 ? 0 : before.rfind('\n') + 1) + 1;
  return invalidDefinition(
      "in its format, at {0}column {1}: {2}",
      text.contains('\n') ? llvm::formatv("line {0}, ", line + 1).str() : "",
      column, cause.str());
}

namespace {
/// Each `read` function returns false once `error` is set.
class Reader {
public:
  Reader(StringRef text, const OpDefinition &op, const Directives &directives)
      : text(text), rest(text.ltrim()), op(op), directives(directives) {}

  /// Reads up to the end of the text, or up to a `)` or `|`.
  bool readSequence(std::vector<Element> &elements, unsigned depth);

  bool isAtEnd() const { return rest.empty(); }
  bool fail(const Twine &cause) { return fail(rest.begin(), cause); }

  Error error;

private:
  bool fail(const char *position, const Twine &cause) {
    error = formatError(text, position, cause);
    return false;
  }

  bool accept(StringRef token) {
    bool isNext = rest.consume_front(token);
    rest = rest.ltrim();
    return isNext;
  }
  bool expect(StringRef token) {
    return accept(token) || fail("expected '" + token + "'");
  }

  StringRef peekWord() const {
    return rest.take_while(
        [](char c) { return llvm::isAlnum(c) || c == '_' || c == '-'; });
  }
  bool acceptWord(StringRef word) { return peekWord() == word && accept(word); }

  bool readElement(Element &element, unsigned depth);
  bool readLiteral(Element &element);
  bool readGroup(Element &element, unsigned depth);
  bool readOIList(Element &element, unsigned depth);
  bool readCustom(Element &element);
  /// A variable, `type(...)`, or all the parts of a kind.
  bool readField(Field &field);
  bool readTyped(Field &field);
  bool readPlain(Field &field);

  StringRef text;
  StringRef rest;
  const OpDefinition &op;
  const Directives &directives;
};
} // namespace

bool Reader::readSequence(std::vector<Element> &elements, unsigned depth) {
  if (depth > maxFormatDepth)
    return fail("groups nest more than " + Twine(maxFormatDepth) + " deep");
  while (!rest.empty() && rest.front() != ')' && rest.front() != '|') {
    Element &element =
        elements.emplace_back(Element{Kind::Field, rest.begin()});
    if (!readElement(element, depth))
      return false;
    element.isAnchor = accept("^");
  }
  return true;
}

bool Reader::readElement(Element &element, unsigned depth) {
  if (rest.starts_with("`"))
    return readLiteral(element);
  if (accept("("))
    return readGroup(element, depth);
  if (acceptWord("oilist"))
    return readOIList(element, depth);
  if (acceptWord("custom"))
    return readCustom(element);
  element.hasKeyword = acceptWord("attr-dict-with-keyword");
  if (element.hasKeyword || acceptWord("attr-dict")) {
    element.kind = Kind::AttrDict;
    return true;
  }
  if (acceptWord("prop-dict")) {
    element.kind = Kind::PropDict;
    return true;
  }
  if (acceptWord("functional-type")) {
    element.kind = Kind::FunctionalType;
    element.fields.resize(2);
    return expect("(") && readTyped(element.fields[0]) && expect(",") &&
           readTyped(element.fields[1]) && expect(")");
  }
  if (!acceptWord("qualified"))
    return readField(element.fields.emplace_back());
  element.isQualified = true;
  if (!expect("(") || !readField(element.fields.emplace_back()))
    return false;
  if (element.fields.front().holds == Holds::Elements)
    return fail(
        element.position,
        "'qualified' directive expects an attribute or a `type` directive");
  return expect(")");
}

bool Reader::readLiteral(Element &element) {
  size_t end = rest.find('`', 1);
  if (end == StringRef::npos)
    return fail("unexpected end of the format in a literal");
  StringRef spelling = rest.slice(1, end);
  element.token = Token::get(spelling);
  if (element.token)
    element.kind = Kind::Literal;
  else if (spelling.empty() || spelling == " ")
    element.kind = spelling.empty() ? Kind::NoSpace : Kind::Space;
  else if (spelling == "\\n" || spelling == "\n")
    element.kind = Kind::Newline;
  else
    return fail("expected a keyword or punctuation as a literal, but got '" +
                spelling + "'");
  rest = rest.drop_front(end + 1).ltrim();
  return true;
}

bool Reader::readGroup(Element &element, unsigned depth) {
  element.kind = Kind::Group;
  if (!readSequence(element.children, depth + 1) || !expect(")"))
    return false;
  if (accept(":") &&
      !(expect("(") && readSequence(element.otherwise, depth + 1) &&
        expect(")")))
    return false;
  return accept("?") || fail("expected '?' after optional group");
}

bool Reader::readOIList(Element &element, unsigned depth) {
  element.kind = Kind::OIList;
  if (!expect("("))
    return false;
  do {
    Element &clause =
        element.children.emplace_back(Element{Kind::Group, rest.begin()});
    if (!readSequence(clause.children, depth + 1))
      return false;
    if (clause.children.empty() || !clause.children.front().is(Kind::Literal))
      return fail(clause.position,
                  "expected a literal to start the clause of an 'oilist'");
  } while (accept("|"));
  return expect(")");
}

bool Reader::readCustom(Element &element) {
  element.kind = Kind::Custom;
  if (!expect("<"))
    return false;
  StringRef name = peekWord();
  element.directive = directives.lookup(name).get();
  if (!element.directive)
    return fail("the op has no directive '" + name + "'");
  if (!accept(name) || !expect(">") || !expect("("))
    return false;
  do {
    Field &field = element.fields.emplace_back();
    field.isReference = acceptWord("ref");
    if (field.isReference && !expect("("))
      return false;
    if (!acceptWord("attr-dict") && !readField(field))
      return false;
    if (field.isReference && !expect(")"))
      return false;
  } while (accept(","));
  return expect(")");
}

bool Reader::readPlain(Field &field) {
  const char *start = rest.begin();
  if (rest.consume_front("$")) {
    StringRef name =
        rest.take_while([](char c) { return llvm::isAlnum(c) || c == '_'; });
    std::optional<Field> found = Field::find(op, name);
    if (!found)
      return fail(start, "'$" + name +
                             "' is no operand, result, attribute, region or "
                             "successor of the op");
    field = {found->holds == Holds::Part ? Holds::Elements : found->holds,
             found->kind, found->index, field.isReference};
    return accept(name);
  }
  for (GraftPartKind kind : {GraftPartOperand, GraftPartResult, GraftPartRegion,
                             GraftPartSuccessor}) {
    if (acceptWord((getNoun(kind) + "s").str())) {
      field = {Holds::Elements, kind, std::nullopt, field.isReference};
      return true;
    }
  }
  if (peekWord() == "ref")
    return fail("'ref' is only valid within a `custom` directive");
  return fail("expected literal, variable, directive, or optional group");
}

bool Reader::readTyped(Field &field) {
  const char *start = rest.begin();
  if (!readPlain(field))
    return false;
  if (field.holds != Holds::Elements || field.kind > GraftPartResult)
    return fail(start, "only operands and results have types here");
  field.holds = Holds::Types;
  return true;
}

bool Reader::readField(Field &field) {
  if (acceptWord("type"))
    return expect("(") && readTyped(field) && expect(")");
  const char *start = rest.begin();
  if (!readPlain(field))
    return false;
  if (field.holds == Holds::Elements && field.kind == GraftPartResult)
    return fail(start, "results can only be used in a 'type' directive");
  return true;
}

Error graft::readFormat(StringRef text, const OpDefinition &op,
                        const Directives &directives,
                        std::vector<Element> &elements) {
  if (text.size() > maxFormatSize)
    return invalidDefinition("its format is longer than {0} bytes",
                             maxFormatSize);
  Reader reader(text, op, directives);
  if (reader.readSequence(elements, /*depth=*/0) && !reader.isAtEnd())
    reader.fail("expected literal, variable, directive, or optional group");
  return std::move(reader.error);
}
