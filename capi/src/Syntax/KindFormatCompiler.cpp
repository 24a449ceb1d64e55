// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Checks that a kind's format says everything about an instance, once.

#include "Support/Names.h"
#include "Syntax/KindSyntax.h"

using namespace graft;
using Kind = Element::Kind;
using Holds = Field::Holds;

namespace {
/// Each `check` function returns false once `error` is set.
class Compiler {
public:
  Compiler(StringRef text, const KindDefinition &kind)
      : text(text), kind(kind), bound(kind.parameters.size()) {
    if (kind.selfType)
      bound.set(*kind.selfType);
    if (kind.isRecursive)
      bound.set(0);
  }

  Error run(std::vector<Element> &elements) {
    if (checkSequence(elements, /*isInGroup=*/false) && checkComplete())
      space(elements);
    return std::move(error);
  }

private:
  bool fail(const char *position, const Twine &cause) {
    error = formatError(text, position, cause);
    return false;
  }

  bool bind(Field field, const char *position, bool isInGroup);
  bool checkSequence(std::vector<Element> &elements, bool isInGroup);
  bool checkBrackets(ArrayRef<Element> elements);
  bool checkEntries(Element &list, bool isInGroup);
  bool checkGroup(Element &group);
  bool checkComplete();
  void space(std::vector<Element> &elements);

  StringRef text;
  const KindDefinition &kind;
  llvm::SmallBitVector bound;
  Spacing spacing = Spacing(/*isForKind=*/true);
  Error error;
};
} // namespace

bool Compiler::bind(Field field, const char *position, bool isInGroup) {
  if (field.holds == Holds::Text)
    return true;
  unsigned index = field.index.value_or(0);
  std::string subject = "parameter '" + kind.parameters[index].name + "'";
  if (field.isReference)
    return bound[index] ||
           fail(position, subject + " must be bound before it is referenced");
  if (index == kind.selfType || (kind.isRecursive && index == 0))
    return fail(position, subject + " is written outside the format");
  if (bound[index])
    return fail(position, subject + " is already bound");
  bound.set(index);
  return !isInGroup || kind.parameters[index].isOptional ||
         fail(position, subject + " is always there, so it cannot be in an "
                                  "optional group");
}

/// MLIR finds the end of a type or an attribute by its brackets.
bool Compiler::checkBrackets(ArrayRef<Element> elements) {
  constexpr StringLiteral openers = "<([{";
  constexpr StringLiteral closers = ">)]}";
  SmallVector<const Element *> open;
  for (const Element &element : elements) {
    StringRef spelling = element.token ? element.token->getSpelling() : "";
    if (spelling.size() != 1)
      continue;
    if (openers.contains(spelling))
      open.push_back(&element);
    else if (closers.contains(spelling) &&
             (open.empty() ||
              openers.find(open.pop_back_val()->token->getSpelling()) !=
                  closers.find(spelling)))
      return fail(element.position,
                  "`" + spelling + "` closes no such bracket");
  }
  return open.empty() ||
         fail(open.back()->position,
              "`" + open.back()->token->getSpelling() + "` is not closed");
}

bool Compiler::checkEntries(Element &list, bool isInGroup) {
  for (const Element &entry : list.children) {
    if (!bind(entry.fields.front(), entry.position, isInGroup))
      return false;
    list.fields.push_back(entry.fields.front());
    StringRef name = kind.parameters[getParameter(entry)].name;
    if (list.is(Kind::Struct) && !isKeyword(name))
      return fail(entry.position,
                  "'" + name + "' cannot be the key of a `struct`");
  }
  return true;
}

bool Compiler::checkSequence(std::vector<Element> &elements, bool isInGroup) {
  for (Element &element : elements) {
    if (element.isAnchor && !isInGroup)
      return fail(element.position,
                  "an anchor is only valid directly in an optional group");
    bool isSound = true;
    if (element.is(Kind::Group))
      isSound = checkGroup(element);
    else if (element.is(Kind::Params) || element.is(Kind::Struct))
      isSound = checkEntries(element, isInGroup);
    else
      isSound = llvm::all_of(element.fields, [&](Field field) {
        return bind(field, element.position, isInGroup);
      });
    if (!isSound)
      return false;
  }
  return checkBrackets(elements);
}

bool Compiler::checkGroup(Element &group) {
  if (!checkSequence(group.children, /*isInGroup=*/true) ||
      !checkSequence(group.otherwise, /*isInGroup=*/true))
    return false;
  if (getDeciding(group).empty() || getDeciding(group).begin()->is(Kind::Group))
    return fail(group.position, "an optional group must start with a literal, "
                                "a variable or a directive");
  Element *anchor = nullptr;
  error = findAnchor(text, group, anchor);
  if (error)
    return false;
  llvm::copy_if(anchor->fields, std::back_inserter(group.fields),
                [](Field field) { return !field.isReference; });
  return !group.fields.empty() ||
         fail(anchor->position, "a directive that binds no parameter cannot "
                                "anchor an optional group");
}

bool Compiler::checkComplete() {
  for (auto [index, parameter] : llvm::enumerate(kind.parameters))
    if (!bound[index] && !parameter.isOptional)
      return fail(text.end(), "parameter '" + parameter.name + "' is missing");
  return true;
}

void Compiler::space(std::vector<Element> &elements) {
  for (Element &element : elements) {
    if (!element.is(Kind::Group)) {
      spacing.place(element);
      continue;
    }
    Spacing before = spacing;
    space(element.children);
    spacing = before;
    space(element.otherwise);
  }
}

/// `<first, second>`, or nothing if all the parameters are left out.
static Error compileDefault(const KindDefinition &kind, KindFormat &format) {
  const AttributeDefinition *firstOptional = nullptr;
  size_t numRequired = 0;
  for (auto [index, parameter] : llvm::enumerate(kind.parameters)) {
    if (index == kind.selfType)
      continue;
    if (!parameter.isOptional && firstOptional)
      return invalidDefinition("parameter '{0}' has no default, so it must "
                               "come before those that do",
                               parameter.name);
    if (parameter.isOptional && !firstOptional)
      firstOptional = &parameter;
    numRequired += !parameter.isOptional;
  }
  StringRef text = numRequired != 0 ? "`<` params `>`" : "(`<` params^ `>`)?";
  if (kind.isRecursive)
    text = "params";
  else if (numRequired == 0 && !firstOptional)
    text = "";
  Error error = readFormat(text, kind, format.elements);
  if (!error)
    error = Compiler(text, kind).run(format.elements);
  for (Element &element : format.elements) {
    element.isPositional = true;
    for (Element &child : element.children)
      child.isPositional = true;
  }
  format.place = Spelling::Place::DefaultSyntax;
  return error;
}

Error KindFormat::compile(const KindDefinition &kind,
                          std::shared_ptr<const KindFormat> &format) {
  auto compiled = std::make_shared<KindFormat>();
  format = compiled;
  if (!kind.formatText && !kind.directives.empty())
    return invalidDefinition("it has a directive but no format");
  if (kind.syntax) {
    format = nullptr;
    return nullptr;
  }
  if (!kind.formatText && !kind.isEnum)
    return compileDefault(kind, *compiled);
  StringRef text = kind.formatText ? StringRef(*kind.formatText) : "$value";
  Error error = readFormat(text, kind, compiled->elements);
  return error ? std::move(error)
               : Compiler(text, kind).run(compiled->elements);
}
