// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Checks that a format's elements say everything about an op, once and without
// ambiguity, and settles what parsing and printing need.

#include "Syntax/Format.h"

using namespace graft;
using Kind = Element::Kind;
using Holds = Field::Holds;

namespace {
/// What the text after some point may be.
struct Rest {
  bool mayBeEmpty = true;
  bool mayStartWithAngle = false;
};

/// Each `check` function returns false once `error` is set.
class Compiler {
public:
  Compiler(StringRef text, const OpDefinition &op, Format &format)
      : text(text), op(op), format(format) {
    for (GraftPartKind kind : {GraftPartOperand, GraftPartResult,
                               GraftPartRegion, GraftPartSuccessor})
      for (auto &bits : bound)
        bits[kind].resize(op.parts[kind].size());
    attributes.resize(op.attributes.size());
  }

  Error run() {
    if (checkSequence(format.elements, /*isOptional=*/false) &&
        checkComplete() && checkAmbiguity(format.elements)) {
      space(format.elements);
      noteWhatFollows(format.elements, {});
    }
    return std::move(error);
  }

private:
  bool fail(const char *position, const Twine &cause) {
    error = formatError(text, position, cause);
    return false;
  }

  std::string describe(Field field) const;
  bool isUnit(const Element &element) const {
    return element.isAttribute() &&
           op.attributes[element.fields.front().index.value_or(0)]
                   .constraint.getKind() == GraftAttributeUnit;
  }
  bool mayBeAbsent(Field field) const {
    // An absent region is an empty one.
    return getArity(op, field) != Arity::Single ||
           (field.holds == Holds::Elements && field.kind == GraftPartRegion);
  }

  bool bind(Field field, const char *position);
  bool checkSequence(std::vector<Element> &elements, bool isOptional,
                     bool allowsAnchor = false);
  bool checkGroup(Element &group);
  bool checkOIList(Element &list);
  bool checkComplete();
  bool checkAmbiguity(ArrayRef<Element> elements);
  void space(std::vector<Element> &elements);
  Rest noteWhatFollows(std::vector<Element> &elements, Rest rest);

  StringRef text;
  const OpDefinition &op;
  Format &format;
  Error error;

  /// The parts whose elements, and whose types, have been bound.
  std::array<std::array<llvm::SmallBitVector, 4>, 2> bound;
  std::array<std::array<bool, 4>, 2> isWhole = {};
  llvm::SmallBitVector attributes;
  bool hasAttrDict = false;
  /// The attributes that parsing groups computes.
  SmallVector<StringRef> groupSizes;
  Spacing spacing = Spacing(/*isForKind=*/false);
};
} // namespace

std::string Compiler::describe(Field field) const {
  if (field.holds == Holds::Dictionary)
    return "'attr-dict'";
  if (field.holds == Holds::Attribute)
    return "attribute '" + op.attributes[field.index.value_or(0)].name + "'";
  std::string part = field.index
                         ? (getNoun(field.kind) + " '" +
                            op.parts[field.kind][*field.index].name + "'")
                               .str()
                         : ("'" + getNoun(field.kind) + "s'").str();
  return field.holds == Holds::Types ? "the type of " + part : part;
}

bool Compiler::bind(Field field, const char *position) {
  if (field.holds == Holds::Text)
    return true;
  bool wasBound = false;
  bool binds = !field.isReference;
  if (field.holds == Holds::Dictionary) {
    wasBound = std::exchange(hasAttrDict, hasAttrDict || binds);
  } else if (field.holds == Holds::Attribute) {
    unsigned index = field.index.value_or(0);
    wasBound = attributes[index];
    attributes[index] = wasBound || binds;
    format.elided.push_back(op.attributes[index].name);
  } else {
    llvm::SmallBitVector &bits = bound[field.holds == Holds::Types][field.kind];
    bool &whole = isWhole[field.holds == Holds::Types][field.kind];
    wasBound = binds ? whole || (field.index ? bits[*field.index] : bits.any())
                     : (field.index ? !whole && bits[*field.index] : whole);
    if (binds && field.index)
      bits.set(*field.index);
    else if (binds)
      whole = bits.set().all();
    if (binds && field.holds == Holds::Elements && hasGroups(op, field))
      groupSizes.push_back(op.operands()[*field.index].groupSizes);
  }
  if (wasBound == binds)
    return fail(position,
                describe(field) +
                    (binds ? " is already bound"
                           : " must be bound before it is referenced"));
  return true;
}

bool Compiler::checkSequence(std::vector<Element> &elements, bool isOptional,
                             bool allowsAnchor) {
  for (Element &element : elements) {
    if (element.isAnchor && !allowsAnchor)
      return fail(element.position,
                  "an anchor is only valid directly in an optional group");
    if (element.is(Kind::Newline) ||
        (element.token && element.token->getLexeme().is(lex::Equal)))
      format.recognizesNextOp = false;
    if (element.is(Kind::Group) || element.is(Kind::OIList)) {
      format.mayHide |= isOptional;
      if (!(element.is(Kind::Group) ? checkGroup(element)
                                    : checkOIList(element)))
        return false;
      continue;
    }
    if (isOptional &&
        (element.is(Kind::AttrDict) || element.is(Kind::PropDict)))
      return fail(element.position,
                  "a dictionary can only be used as a top-level directive");
    if (element.is(Kind::AttrDict) && !bind(Field(), element.position))
      return false;
    if (element.is(Kind::PropDict) && std::exchange(format.hasPropDict, true))
      return fail(element.position, "'prop-dict' is already bound");
    for (Field field : element.fields) {
      if (!bind(field, element.position))
        return false;
      if (!isOptional || field.isReference)
        continue;
      if (field.holds != Holds::Attribute && !mayBeAbsent(field))
        return fail(
            element.position,
            describe(field) +
                " is always there, so it cannot be in an optional group");
      format.mayHide |= !element.isAnchor;
    }
  }
  return true;
}

bool Compiler::checkGroup(Element &group) {
  if (!checkSequence(group.children, /*isOptional=*/true,
                     /*allowsAnchor=*/true) ||
      !checkSequence(group.otherwise, /*isOptional=*/true,
                     /*allowsAnchor=*/true))
    return false;
  auto first = getDeciding(group).begin();
  if (first == group.children.end() ||
      !(first->is(Kind::Literal) || first->is(Kind::Field) ||
        first->is(Kind::Custom)))
    return fail(group.position, "an optional group must start with a literal, "
                                "a variable, a type or a custom directive");

  Element *anchor = nullptr;
  error = findAnchor(text, group, anchor);
  if (error)
    return false;
  for (Field field : anchor->fields) {
    if (field.isReference)
      continue;
    if (!mayBeAbsent(field))
      return fail(
          anchor->position,
          describe(field) +
              " is always there, so it cannot anchor an optional group");
    group.fields.push_back(field);
  }
  first->isOptional = true;
  anchor->isSilent = isUnit(*anchor) && anchor != &*first;
  return true;
}

bool Compiler::checkOIList(Element &list) {
  for (auto [index, clause] : llvm::enumerate(list.children)) {
    auto getKeyword = [](const Element &each) {
      return each.children.front().token->getSpelling();
    };
    StringRef keyword = getKeyword(clause);
    if (llvm::any_of(
            ArrayRef(list.children).take_front(index),
            [&](const Element &each) { return getKeyword(each) == keyword; }))
      return fail(clause.position,
                  "two clauses of the 'oilist' start with `" + keyword + "`");
    if (!checkSequence(clause.children, /*isOptional=*/true))
      return false;
    for (const Element &element : clause.children) {
      for (Field field : element.fields) {
        if (field.isReference)
          continue;
        if (!mayBeAbsent(field))
          return fail(element.position,
                      describe(field) +
                          " is always there, so it cannot be in an 'oilist'");
        clause.fields.push_back(field);
      }
    }
    if (clause.children.size() == 2)
      clause.children.back().isSilent = isUnit(clause.children.back());
    if (clause.fields.size() == 1)
      for (Element &element : clause.children)
        element.isAnchor = element.is(Kind::Field);
  }
  return true;
}

bool Compiler::checkComplete() {
  if (!hasAttrDict)
    return fail(text.end(),
                "'attr-dict' directive not found in custom assembly format");
  for (GraftPartKind kind :
       {GraftPartOperand, GraftPartRegion, GraftPartSuccessor})
    if (int index = bound[0][kind].find_first_unset(); index >= 0)
      return fail(text.end(),
                  describe({Holds::Elements, kind, index}) + " is missing");

  format.given.allOperands = isWhole[0][GraftPartOperand];
  format.given.allTypes = {isWhole[1][GraftPartOperand],
                           isWhole[1][GraftPartResult]};
  format.given.infersResults = op.hasInferenceModel &&
                               !isWhole[1][GraftPartResult] &&
                               bound[1][GraftPartResult].none();
  // ODS has them in `prop-dict` all the same.
  if (!format.hasPropDict)
    format.elided.append(groupSizes);
  if (!format.given.allOperands)
    format.elided.push_back(getSegmentsName(GraftPartOperand));
  if (!format.given.allTypes[GraftPartResult] && !format.given.infersResults)
    format.elided.push_back(getSegmentsName(GraftPartResult));

  TypedParts parts(op);
  llvm::SmallBitVector known(parts.getNumValues());
  for (unsigned part : llvm::seq(parts.getNumValues()))
    known[part] = bound[1][parts.getKind(part)][parts.getIndex(part)];
  const TypePlan &plan = format.plan.emplace(op, known);
  for (unsigned part : llvm::seq(parts.getNumValues()))
    if (!plan.known[part] &&
        (parts.isOperand(part) || !format.given.infersResults))
      return fail(
          text.end(),
          describe({Holds::Types, parts.getKind(part), parts.getIndex(part)}) +
              " can be neither read nor inferred; add 'type($" +
              parts.getName(part) + ")', or a type rule");
  return true;
}

static bool isAnything(const AttributeConstraint &constraint) {
  const auto *builtin = std::get_if<form::BuiltinAttribute>(&constraint.form);
  return builtin && builtin->kind == GraftAttributeAny;
}

/// Refuses two neighbours that ODS refuses too. Of any other ambiguity, it is
/// only an instance that has it which takes the generic form.
bool Compiler::checkAmbiguity(ArrayRef<Element> elements) {
  for (auto [index, element] : llvm::enumerate(elements)) {
    if (!checkAmbiguity(element.children) || !checkAmbiguity(element.otherwise))
      return false;
    ArrayRef<Element> rest = elements.drop_front(index + 1).drop_while(
        std::mem_fn(&Element::isWhitespace));
    if (rest.empty())
      continue;
    const Element &next = rest.front();
    if (element.is(Kind::AttrDict) && !element.hasKeyword &&
        next.is(Kind::Field) && next.fields.front().holds == Holds::Elements &&
        next.fields.front().kind == GraftPartRegion)
      return fail(element.position, "'attr-dict' before a region is ambiguous; "
                                    "use 'attr-dict-with-keyword'");
    if (!element.isAttribute() || !next.token ||
        !next.token->getLexeme().is(lex::Colon))
      continue;
    Field field = element.fields.front();
    if (isAnything(op.attributes[field.index.value_or(0)].constraint))
      return fail(element.position,
                  "`:` after " + describe(field) +
                      " is ambiguous, as that has no fixed type");
  }
  return true;
}

void Compiler::space(std::vector<Element> &elements) {
  for (Element &element : elements) {
    if (element.is(Kind::Group) || element.is(Kind::OIList)) {
      space(element.children);
      space(element.otherwise);
    } else {
      spacing.place(element);
    }
  }
}

/// Goes backwards. `rest` is about what follows `elements`, and the result
/// includes them.
Rest Compiler::noteWhatFollows(std::vector<Element> &elements, Rest rest) {
  auto note = [](Element &element, Rest after) {
    element.mayEnd = after.mayBeEmpty;
    element.mayMeetAngle = after.mayStartWithAngle;
  };
  for (Element &element : llvm::reverse(elements)) {
    if (element.is(Kind::OIList)) {
      for (Element &clause : element.children)
        rest.mayStartWithAngle |=
            noteWhatFollows(clause.children, rest).mayStartWithAngle;
    } else if (element.is(Kind::Group)) {
      Rest taken = noteWhatFollows(element.children, rest);
      rest = noteWhatFollows(element.otherwise, rest);
      note(*getDeciding(element).begin(), rest);
      rest.mayStartWithAngle |= taken.mayStartWithAngle;
    } else if (element.is(Kind::Field)) {
      Field field = element.fields.front();
      // An anchor is there once its group is.
      note(element, element.isAnchor ? Rest{false, false} : rest);
      if (getArity(op, field) == Arity::Single)
        rest = {false, false};
      // It may be a stripped kind.
      rest.mayStartWithAngle |= field.holds != Holds::Elements;
    } else if (element.token || element.is(Kind::FunctionalType)) {
      rest = {false, element.token && element.token->getLexeme().is(lex::Less)};
    } else if (element.is(Kind::PropDict) || element.is(Kind::Custom)) {
      rest.mayStartWithAngle = true;
    }
  }
  return rest;
}

Error Format::compile(StringRef text, const OpDefinition &op,
                      const Directives &directives,
                      std::shared_ptr<const Format> &format) {
  auto compiled = std::make_shared<Format>();
  format = compiled;
  if (Error error = readFormat(text, op, directives, compiled->elements))
    return error;
  return Compiler(text, op, *compiled).run();
}
