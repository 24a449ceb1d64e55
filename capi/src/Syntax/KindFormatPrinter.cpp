// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Prints the body of a type or an attribute by its compiled format, and finds
// whether that would read back.

#include "Support/Stack.h"
#include "Syntax/HandWritten.h"
#include "Syntax/KindSyntax.h"
#include "Syntax/Verbatim.h"

using namespace graft;
using Kind = Element::Kind;

namespace {
/// Decides what is printed of one instance.
struct Body {
  /// A parameter at its default counts as absent.
  bool isPresent(unsigned index) const {
    return values[index] != syntax.kind.getDefault(index);
  }
  bool hasAny(const Element &element) const {
    return llvm::any_of(element.fields, [&](Field field) {
      return isPresent(field.index.value_or(0));
    });
  }
  bool isTaken(const Element &group) const {
    return hasAny(group) != group.isInverted;
  }
  /// An absent one takes its space with it.
  bool isSkipped(const Element &element) const {
    return (element.is(Kind::Field) || element.is(Kind::Params) ||
            element.is(Kind::Struct)) &&
           !hasAny(element);
  }
  bool isShown(const Element &list, const Element &entry) const {
    return list.isPositional
               ? std::any_of(&entry, &list.children.back() + 1,
                             [&](const Element &each) { return hasAny(each); })
               : hasAny(entry);
  }
  StringRef getName(const Element &entry) const {
    return syntax.kind.definition.parameters[getParameter(entry)].name;
  }

  const KindSyntax &syntax;
  ArrayRef<Attribute> values;
};

struct BodyPrinter : Body {
  void printAll(ArrayRef<Element> elements) {
    for (const Element &element : elements)
      if (!isSkipped(element) &&
          !printFixed(printer, element, /*isForOp=*/false))
        print(element);
  }
  void print(const Element &element);

  AsmPrinter &printer;
};

struct BodyCheck : Body {
  void followAll(ArrayRef<Element> elements, bool isGroupOpen = false) {
    for (const Element &element : elements)
      follow(element, isGroupOpen && element.isAnchor);
  }
  /// With `isThere`, the parser does not look whether a variable is.
  void follow(const Element &element, bool isThere);
  void followValue(const Element &element, bool isThere);
  void followParams(const Element &list);
  void followStruct(const Element &list);
  void followGroup(const Element &group);

  Lookahead &ahead;
  /// The parameters that the text gives.
  llvm::SmallBitVector given = llvm::SmallBitVector(values.size());
};
} // namespace

void BodyPrinter::print(const Element &element) {
  switch (element.kind) {
  case Kind::Field:
    return syntax.getSpelling(element).print(printer,
                                             values[getParameter(element)]);
  case Kind::Custom:
    return printByHand(*element.directive, syntax.kind, printer, values,
                       element.fields);
  case Kind::Group:
    return printAll(isTaken(element) ? element.children : element.otherwise);
  default:
    llvm::ListSeparator comma;
    for (const Element &entry : element.children) {
      if (!isShown(element, entry))
        continue;
      printer << StringRef(comma);
      if (element.is(Kind::Struct))
        printer << getName(entry) << " = ";
      print(entry);
    }
  }
}

void BodyCheck::followValue(const Element &element, bool isThere) {
  for (Field field : element.fields)
    if (!field.isReference)
      given.set(field.index.value_or(0));
  if (element.is(Kind::Custom))
    return ahead.meetUnknown();
  const Spelling &spelling = syntax.getSpelling(element);
  Attribute value = values[getParameter(element)];
  if (!value)
    ahead.fail();
  else if (isThere || !syntax.isOptional(element))
    spelling.follow(ahead, value);
  else
    ahead.expect(spelling.getStart(), [&] { spelling.follow(ahead, value); });
}

void BodyCheck::followParams(const Element &list) {
  bool isFirst = true;
  // Those that the parser would look for before it came to the next one.
  SmallVector<const Element *> skipped;
  for (const Element &entry : list.children) {
    if (!isShown(list, entry)) {
      skipped.push_back(&entry);
      continue;
    }
    if (!isFirst) {
      ahead.meet({lex::Comma | lex::ListComma});
      ahead.space();
    }
    for (const Element *each : std::exchange(skipped, {}))
      ahead.avoid(syntax.getSpelling(*each).getStart());
    followValue(entry, list.isPositional &&
                           !(isFirst && syntax.kind.definition.isRecursive));
    isFirst = false;
  }
  if (!skipped.empty())
    ahead.avoid(lex::Comma);
}

void BodyCheck::followStruct(const Element &list) {
  bool isFirst = true;
  for (const Element &entry : list.children) {
    if (!isShown(list, entry))
      continue;
    if (!std::exchange(isFirst, false)) {
      ahead.meet({lex::Comma});
      ahead.space();
    }
    ahead.meet(Lexeme::ofKeyword(getName(entry)));
    ahead.space();
    ahead.meet({lex::Equal});
    ahead.space();
    followValue(entry, /*isThere=*/true);
  }
  if (llvm::any_of(list.children, [&](const Element &each) {
        return syntax.isOptional(each);
      }))
    ahead.avoid(lex::Comma);
}

void BodyCheck::followGroup(const Element &group) {
  const Element &first = *getDeciding(group).begin();
  if (!isTaken(group)) {
    if (!first.is(Kind::Custom))
      ahead.avoid(syntax.getStart(first));
    return followAll(group.otherwise);
  }
  ArrayRef<Element> elements = group.children;
  size_t numDeciding = &first - elements.data() + 1;
  ahead.expectToken([&] { followAll(elements.take_front(numDeciding)); });
  followAll(elements.drop_front(numDeciding), /*isGroupOpen=*/true);
}

void BodyCheck::follow(const Element &element, bool isThere) {
  if (isSkipped(element))
    return ahead.avoid(syntax.getStart(element));
  if (followFixed(ahead, element))
    return;
  switch (element.kind) {
  case Kind::Params:
    return followParams(element);
  case Kind::Struct:
    return followStruct(element);
  case Kind::Group:
    return followGroup(element);
  default:
    return followValue(element, isThere);
  }
}

void KindSyntax::printBody(AsmPrinter &printer,
                           ArrayRef<Attribute> values) const {
  const KindDefinition &definition = kind.definition;
  if (definition.isVerbatim)
    printVerbatim(printer, values.front());
  else if (definition.syntax)
    printByHand(*definition.syntax, kind, printer, values);
  else
    BodyPrinter{{*this, values}, printer}.printAll(definition.format->elements);
}

void KindSyntax::follow(Lookahead &ahead, ArrayRef<Attribute> values) const {
  const KindDefinition &definition = kind.definition;
  BodyCheck check = {{*this, values}, ahead};
  recurse([&] { check.followAll(definition.format->elements); });
  for (unsigned index :
       llvm::seq<unsigned>(definition.isRecursive, values.size()))
    if (!check.given[index] && index != definition.selfType &&
        check.isPresent(index))
      ahead.fail();
}
