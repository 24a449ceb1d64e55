// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Binds the format of a kind to a context.

#include "Syntax/KindSyntax.h"

using namespace graft;
using Kind = Element::Kind;

namespace {
/// Collects the tokens with which some elements can start.
struct StartFinder {
  /// These return whether what they are given may be empty.
  bool addAll(ArrayRef<Element> elements) {
    return llvm::all_of(elements,
                        [&](const Element &each) { return add(each); });
  }
  bool add(const Element &element);

  const KindDefinition &kind;
  function_ref<TokenSet(const Element &variable)> getStart;
  TokenSet start = {};
};
} // namespace

bool StartFinder::add(const Element &element) {
  auto isOptional = [&](const Element &each) {
    return kind.parameters[getParameter(each)].isOptional;
  };
  switch (element.kind) {
  case Kind::Literal:
    start.add(element.token->getLexeme());
    return false;
  case Kind::Field:
    start.add(getStart(element));
    return isOptional(element) ||
           (kind.format->place == Spelling::Place::KindFormat &&
            kind.parameters[getParameter(element)].constraint.getElement());
  case Kind::Params:
    return addAll(element.children);
  case Kind::Struct:
    for (const Element &entry : element.children)
      start.keywords.push_back(kind.parameters[getParameter(entry)].name);
    return llvm::all_of(element.children, isOptional);
  case Kind::Group:
    addAll(element.children);
    return addAll(element.otherwise);
  case Kind::Custom:
    start.classes |= lex::AttributeStart | lex::Keyword | lex::Less |
                     lex::Question | lex::Star | lex::Plus;
    return false;
  default:
    return true;
  }
}

static Spelling spell(const KindDefinition &kind, const Element &variable,
                      SpellingBinder &binder) {
  return {kind.parameters[getParameter(variable)].constraint, binder,
          kind.format->place, variable.isQualified};
}

TokenSet KindSyntax::findStart(const DefinedKind &kind,
                               SpellingBinder &binder) {
  const KindDefinition &definition = kind.definition;
  if (!definition.format)
    return {lex::Less};
  constexpr size_t maxOpen = 16;
  if (llvm::is_contained(binder.open, &kind) || binder.open.size() == maxOpen) {
    binder.binder.mistake.record(invalidDefinition(
        "the format of {0} starts with the kind itself, or with a chain of "
        "more than {1} kinds; start it with a literal, or use `qualified`",
        definition.describe(), maxOpen));
    return {};
  }
  binder.open.push_back(&kind);
  auto getStart = [&](const Element &variable) {
    return spell(definition, variable, binder).getStart();
  };
  StartFinder finder = {definition, getStart};
  finder.addAll(definition.format->elements);
  binder.open.pop_back();
  return finder.start;
}

TokenSet KindSyntax::getStart(const Element &element) const {
  auto getBound = [&](const Element &variable) {
    return getSpelling(variable).getStart();
  };
  StartFinder finder = {kind.definition, getBound};
  finder.add(element);
  return finder.start;
}

KindSyntax::KindSyntax(const DefinedKind &kind, Binder &binder)
    : kind(kind), spellings(kind.definition.parameters.size()) {
  SpellingBinder spellingBinder = {binder};
  if (kind.definition.format)
    bind(kind.definition.format->elements, spellingBinder);
}

void KindSyntax::bind(ArrayRef<Element> elements, SpellingBinder &binder) {
  for (const Element &element : elements) {
    bind(element.children, binder);
    bind(element.otherwise, binder);
    if (element.is(Kind::Field))
      spellings[getParameter(element)] =
          spell(kind.definition, element, binder);
  }
}
