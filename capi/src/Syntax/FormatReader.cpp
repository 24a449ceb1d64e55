// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// From a format's text to its elements. The compilers check their sense.

#include "Syntax/Element.h"
#include "llvm/ADT/StringExtras.h"

using namespace graft;
using Kind = Element::Kind;
using Holds = Field::Holds;

constexpr size_t maxFormatSize = 65536;
constexpr unsigned maxFormatDepth = 64;

namespace {
/// Each `read` function returns false once `error` is set.
class Reader {
public:
  /// One of `op` and `kind` is null.
  Reader(StringRef text, const OpDefinition *op, const KindDefinition *kind,
         const Directives &directives)
      : text(text), rest(text.ltrim()), op(op), kind(kind),
        directives(directives) {}

  Error run(std::vector<Element> &elements) {
    if (text.size() > maxFormatSize)
      return invalidDefinition("its format is longer than {0} bytes",
                               maxFormatSize);
    if (readSequence(elements, /*depth=*/0) && !rest.empty())
      fail("expected literal, variable, directive, or optional group");
    return std::move(error);
  }

private:
  bool fail(const Twine &cause) { return fail(rest.begin(), cause); }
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

  /// Reads up to the end of the text, or up to a `)` or `|`.
  bool readSequence(std::vector<Element> &elements, unsigned depth);
  bool readElement(Element &element, unsigned depth);
  /// These two are for what only one sort of format has.
  bool readForOp(Element &element, unsigned depth);
  bool readForKind(Element &element);
  bool readStruct(Element &element);
  void addAllParameters(Element &element);
  /// A field, which may be `qualified`.
  bool readVariable(Element &element);
  bool readArgument(Field &field);
  bool readText(Field &field);
  bool readParameter(Field &field);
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
  const OpDefinition *op;
  const KindDefinition *kind;
  const Directives &directives;
  Error error;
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
  if (acceptWord("custom"))
    return readCustom(element);
  return op ? readForOp(element, depth) : readForKind(element);
}

void Reader::addAllParameters(Element &element) {
  for (unsigned index :
       llvm::seq<unsigned>(kind->isRecursive, kind->parameters.size()))
    if (index != kind->selfType)
      element.children.emplace_back(Element{Kind::Field, element.position})
          .fields.push_back({Holds::Attribute, GraftPartOperand, index});
}

bool Reader::readForKind(Element &element) {
  if (acceptWord("struct"))
    return readStruct(element);
  if (!acceptWord("params"))
    return readVariable(element);
  element.kind = Kind::Params;
  addAllParameters(element);
  return true;
}

bool Reader::readStruct(Element &element) {
  element.kind = Kind::Struct;
  if (!expect("("))
    return false;
  if (acceptWord("params")) {
    addAllParameters(element);
    return expect(")");
  }
  do {
    Element &entry =
        element.children.emplace_back(Element{Kind::Field, rest.begin()});
    if (!(acceptWord("custom") ? readCustom(entry) : readVariable(entry)))
      return false;
    if (entry.fields.size() != 1 || entry.fields.front().isReference)
      return fail(entry.position, "a directive in a `struct` takes one "
                                  "argument, which is a parameter");
  } while (accept(","));
  return expect(")");
}

bool Reader::readForOp(Element &element, unsigned depth) {
  if (acceptWord("oilist"))
    return readOIList(element, depth);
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
  return readVariable(element);
}

bool Reader::readVariable(Element &element) {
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
    return fail("the " + (op ? "op" : kind->getNoun()) + " has no directive '" +
                name + "'");
  if (!accept(name) || !expect(">") || !expect("("))
    return false;
  do
    if (!readArgument(element.fields.emplace_back()))
      return false;
  while (accept(","));
  return expect(")");
}

bool Reader::readArgument(Field &field) {
  if (rest.starts_with("\""))
    return readText(field);
  // A directive spells its arguments itself, so `qualified` changes nothing.
  unsigned numOpen = 0;
  for (StringRef wrapper : {"qualified", "ref", "qualified"}) {
    if (!acceptWord(wrapper))
      continue;
    field.isReference |= wrapper == "ref";
    ++numOpen;
    if (!expect("("))
      return false;
  }
  if (!(op && acceptWord("attr-dict")) && !readField(field))
    return false;
  for (; numOpen != 0; --numOpen)
    if (!expect(")"))
      return false;
  return true;
}

bool Reader::readText(Field &field) {
  size_t end = 1;
  while (end < rest.size() && rest[end] != '"')
    end += rest[end] == '\\' ? 2 : 1;
  if (end >= rest.size())
    return fail("unexpected end of the format in a string");
  field.holds = Holds::Text;
  field.isReference = true;
  field.quoted = rest.slice(1, end);
  return accept(rest.take_front(end + 1));
}

static StringRef takeName(StringRef text) {
  return text.take_while([](char c) { return llvm::isAlnum(c) || c == '_'; });
}

bool Reader::readParameter(Field &field) {
  const char *start = rest.begin();
  if (peekWord() == "ref")
    return fail("'ref' is only valid within a `custom` directive");
  if (!rest.consume_front("$"))
    return fail("expected literal, variable, directive, or optional group");
  StringRef name = takeName(rest);
  field.holds = Holds::Attribute;
  field.index = kind->findParameter(name);
  if (!field.index)
    return fail(start, "'$" + name + "' is no parameter of the " +
                           kind->getNoun() +
                           Field::suggest(nullptr, kind, name));
  return accept(name);
}

bool Reader::readPlain(Field &field) {
  const char *start = rest.begin();
  if (rest.consume_front("$")) {
    StringRef name = takeName(rest);
    std::optional<Field> found = Field::find(*op, name);
    if (!found)
      return fail(start, "'$" + name +
                             "' is no operand, result, attribute, region or "
                             "successor of the op" +
                             Field::suggest(op, nullptr, name));
    field = {found->holds == Holds::Part ? Holds::Elements : found->holds,
             found->kind, found->index, field.isReference};
    return accept(name);
  }
  for (GraftPartKind part : {GraftPartOperand, GraftPartResult, GraftPartRegion,
                             GraftPartSuccessor}) {
    if (acceptWord((getNoun(part) + "s").str())) {
      field = {Holds::Elements, part, std::nullopt, field.isReference};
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
  if (kind)
    return readParameter(field);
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
  return Reader(text, &op, nullptr, directives).run(elements);
}

Error graft::readFormat(StringRef text, const KindDefinition &kind,
                        std::vector<Element> &elements) {
  return Reader(text, nullptr, &kind, kind.directives).run(elements);
}
