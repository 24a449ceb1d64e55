// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Syntax/Element.h"
#include "Compat/Layout.h"

using namespace graft;
using Kind = Element::Kind;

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

Error graft::findAnchor(StringRef text, Element &group, Element *&anchor) {
  anchor = nullptr;
  for (Element &element :
       llvm::concat<Element>(group.children, group.otherwise))
    if (element.isAnchor && std::exchange(anchor, &element))
      return formatError(
          text, element.position,
          "only one element can be marked as the anchor of an optional group");
  if (!anchor)
    return formatError(text, group.position,
                       "optional group has no anchor element");
  if (anchor->fields.empty() || anchor->is(Kind::Group))
    return formatError(text, anchor->position,
                       "only variables, types and custom directives can anchor "
                       "an optional group");
  group.isInverted =
      llvm::any_of(group.otherwise, std::mem_fn(&Element::isAnchor));
  return nullptr;
}

void Spacing::place(Element &element) {
  if (element.token) {
    StringRef spelling = element.token->getSpelling();
    bool isShort = spelling.size() == 1;
    bool clings =
        isShort && StringRef(isAfterPunctuation ? ">)}]," : "<>(){}[],")
                       .contains(spelling.front());
    element.hasSpaceBefore = wantsSpace && !clings;
    wantsSpace = !(isShort && StringRef("<({[").contains(spelling.front()));
    isAfterPunctuation = !element.token->getLexeme().is(lex::Keyword);
  } else if (isForKind && element.isWhitespace()) {
    wantsSpace = false;
    isAfterPunctuation |= element.is(Kind::NoSpace);
  } else if (element.is(Kind::Space) || element.is(Kind::NoSpace)) {
    wantsSpace = false;
    isAfterPunctuation = element.is(Kind::NoSpace);
  } else if (element.is(Kind::AttrDict) || element.is(Kind::PropDict)) {
    isAfterPunctuation = false;
  } else if (!element.is(Kind::Newline) && !element.isSilent) {
    element.hasSpaceBefore = wantsSpace || !isAfterPunctuation;
    wantsSpace = true;
    isAfterPunctuation = false;
  }
}

bool graft::printFixed(AsmPrinter &printer, const Element &element,
                       bool isForOp) {
  raw_ostream &out = printer.getStream();
  if (element.hasSpaceBefore || element.is(Kind::Space))
    out << ' ';
  if (element.token)
    out << element.token->getSpelling();
  else if (element.is(Kind::Newline))
    printNewline(printer, isForOp);
  return element.token || element.isWhitespace();
}

bool graft::followFixed(Lookahead &ahead, const Element &element) {
  if (element.hasSpaceBefore || element.is(Kind::Space) ||
      element.is(Kind::Newline))
    ahead.space();
  if (element.token)
    ahead.meet(element.token->getLexeme());
  return element.token || element.isWhitespace();
}
