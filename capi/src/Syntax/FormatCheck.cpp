// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Finds whether what its format prints for an op would read back as that op.

#include "Registration/OpView.h"
#include "Syntax/Format.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"

using namespace graft;
using Kind = Element::Kind;
using Holds = Field::Holds;

namespace {
struct FormatCheck : FieldReader {
  /// Whether a field that is there lies in what is not printed.
  bool hides(ArrayRef<Element> elements, bool isPrinted) const;
  /// Whether the types that are left out would be inferred as they are.
  bool infersTypes() const;

  template <typename Range>
  void followAll(Range &&elements) {
    for (const Element &element : elements)
      if (!followFixed(ahead, element) && !element.isSilent)
        follow(element);
  }
  void follow(const Element &element);
  void followAttribute(const Element &element);
  void followPart(const Element &element);
  void followRegion(Region &region);
  void followGroup(const Element &group);
  void followFunctionalType(const Element &element);
  void followProperties();
  /// What comes after the op.
  void followEnd();

  Lookahead ahead = {};
};
} // namespace

bool FormatCheck::hides(ArrayRef<Element> elements, bool isPrinted) const {
  return llvm::any_of(elements, [&](const Element &element) {
    if (element.is(Kind::OIList))
      return hides(element.children, isPrinted);
    if (element.is(Kind::Group)) {
      bool taken = isTaken(element);
      return hides(element.children, isPrinted && taken) ||
             hides(element.otherwise, isPrinted && !taken);
    }
    return !isPrinted && llvm::any_of(element.fields, [&](Field field) {
      return !field.isReference && isPresent(field);
    });
  });
}

/// A rule or a trait may allow other types than the one that it infers.
bool FormatCheck::infersTypes() const {
  const TypePlan &plan = *bound.format.plan;
  TypedParts parts(bound.defined.definition);
  auto getTypes = [&](unsigned part) {
    return read({Holds::Types, parts.getKind(part), parts.getIndex(part)})
        .values.getTypes();
  };
  auto isSure = [&](const TypePlan::Step &step) {
    if (!step.sameAs)
      return step.rule ? !step.rule->model->matches
                       : !parts[step.target].type.usualType;
    if (!parts.isSingle(*step.sameAs))
      return false;
    if (parts.isAttribute(*step.sameAs))
      return !parts.op.attributes[*step.sameAs - parts.getNumValues()]
                  .isOptional;
    return step.rule || llvm::all_of(getTypes(step.target), [&](Type type) {
             return llvm::is_contained(getTypes(*step.sameAs), type);
           });
  };
  if (llvm::all_of(plan.steps, isSure))
    return true;

  TypeSolver solver(bound.defined, op->getLoc());
  for (unsigned part : llvm::seq(parts.getNumValues()))
    llvm::append_range(solver.types[part], getTypes(part));
  for (auto [index, value] : llvm::enumerate(
           bound.defined.layout.getAttributes(op->getPropertiesStorage())))
    solver.setAttribute(index, value);
  for (const TypePlan::Step &step : plan.steps)
    solver.types[step.target].clear();
  return succeeded(solver.solve(
             plan, [&](unsigned part) { return getTypes(part).size(); },
             [] { return InFlightDiagnostic(); })) &&
         llvm::all_of(plan.steps, [&](const TypePlan::Step &step) {
           return llvm::equal(solver.types[step.target], getTypes(step.target));
         });
}

static bool infersResults(const BoundFormat &bound, Operation *op) {
  if (!bound.format.given.infersResults ||
      !bound.defined.definition.mayDifferFromInferred)
    return true;
  SmallVector<Type> types;
  return succeeded(cast<InferTypeOpInterface>(op).inferReturnTypes(
             op->getContext(), std::nullopt, op->getOperands(),
             op->getRawDictionaryAttrs(), op->getPropertiesStorage(),
             op->getRegions(), types)) &&
         llvm::equal(types, op->getResultTypes());
}

void FormatCheck::followAttribute(const Element &element) {
  const Spelling &spelling = bound.getSpelling(element);
  Attribute value = read(element.fields.front()).attribute;
  if (!bound.isOptional(element))
    return value ? spelling.follow(ahead, value) : ahead.fail();
  if (value)
    ahead.expect(spelling.getStart(), [&] { spelling.follow(ahead, value); });
  else
    ahead.avoid(spelling.getStart());
}

void FormatCheck::followRegion(Region &region) {
  // `{}` is read as no block, unless the op's traits want one.
  if (bound.defined.definition.hasTrait(GraftTraitSingleBlock)
          ? region.empty()
          : region.hasOneBlock() && region.front().empty() &&
                region.getNumArguments() == 0)
    ahead.fail();
  ahead.meet({lex::LBrace});
  ahead.meet({lex::RBrace});
}

void FormatCheck::followPart(const Element &element) {
  Field field = element.fields.front();
  Arity arity = getArity(bound.defined.definition, field);
  if (arity == Arity::Single && field.holds == Holds::Elements &&
      field.kind == GraftPartOperand)
    return ahead.meet({lex::Value});
  Slot slot = read(field);
  if (slot.groupSizes ? slot.groupSizes.empty() : slot.size() == 0)
    return ahead.avoid(bound.getStart(element));
  if (slot.groupSizes) {
    ahead.meet({lex::LParen});
    ahead.meet({lex::RParen});
  } else if (field.holds == Holds::Types) {
    bound.getTypeKind(element).follow(ahead, slot.values.front().getType());
    if (slot.values.size() > 1) {
      ahead.meet({lex::Comma});
      ahead.meet(slot.values.back().getType());
    }
  } else if (field.kind == GraftPartRegion) {
    for (Region &region : slot.regions)
      followRegion(region);
  } else {
    ahead.meet({bound.getStart(element).classes});
  }
  if (arity == Arity::Variadic)
    ahead.avoid(lex::Comma);
}

void FormatCheck::followGroup(const Element &group) {
  const Element &first = *getDeciding(group).begin();
  if (!isTaken(group)) {
    if (first.token)
      ahead.avoid(first.token->getLexeme());
    else if (first.is(Kind::Field))
      ahead.avoid(bound.getStart(first));
    return followAll(group.otherwise);
  }
  ArrayRef<Element> elements = group.children;
  size_t numDeciding = &first - elements.data() + 1;
  ahead.expectToken([&] { followAll(elements.take_front(numDeciding)); });
  followAll(elements.drop_front(numDeciding));
}

void FormatCheck::followFunctionalType(const Element &element) {
  ValueRange results = read(element.fields[1]).values;
  ahead.meet({lex::LParen});
  if (results.size() == 1 && !isa<FunctionType>(results.front().getType()))
    ahead.meet(results.front().getType());
}

void FormatCheck::followProperties() {
  auto properties =
      cast_if_present<DictionaryAttr>(op->getPropertiesAsAttribute());
  SmallVector<StringRef> elided = getElidedProperties();
  ahead.space();
  if (!properties || llvm::all_of(properties, [&](NamedAttribute entry) {
        return llvm::is_contained(elided, entry.getName().strref());
      }))
    return ahead.avoid(lex::Less);
  ahead.meet({lex::Less});
  ahead.meet({lex::Greater});
}

void FormatCheck::follow(const Element &element) {
  switch (element.kind) {
  case Kind::Field:
    return element.isAttribute() ? followAttribute(element)
                                 : followPart(element);
  case Kind::FunctionalType:
    return followFunctionalType(element);
  case Kind::AttrDict: {
    Lexeme start = element.hasKeyword ? Lexeme{lex::Keyword, "attributes"}
                                      : Lexeme{lex::LBrace};
    if (!mayHaveDictionary() || getDictionary().empty())
      return ahead.avoid(start);
    ahead.space();
    ahead.meet(start);
    ahead.space();
    return ahead.meet({lex::RBrace});
  }
  case Kind::PropDict:
    return followProperties();
  case Kind::Custom:
    return ahead.meetUnknown();
  case Kind::Group:
    return followGroup(element);
  default:
    for (const Element &clause : element.children)
      if (isTaken(clause))
        followAll(clause.children);
    for (const Element &clause : element.children)
      ahead.avoid(clause.children.front().token->getLexeme());
  }
}

/// The name that the printer gives an op that is not in the generic form.
static StringRef getPrintedName(Operation *op) {
  StringRef name = op->getName().getStringRef();
  auto holder = dyn_cast_if_present<OpAsmOpInterface>(op->getParentOp());
  auto [dialect, mnemonic] = name.split('.');
  return holder && holder.getDefaultDialect() == dialect &&
                 !mnemonic.contains('.')
             ? mnemonic
             : name;
}

void FormatCheck::followEnd() {
  if (ahead.isIdleAfterSpace())
    return;
  ahead.space();
  ahead.allow({lex::Keyword, "loc"});
  Block *block = op->getBlock();
  Operation *next = block ? op->getNextNode() : nullptr;
  // The next op may be a terminator that is left out.
  if (block && (!next || next == &block->back()))
    ahead.allow({block->getParent() && block->getNextNode() ? lex::Block
                                                            : lex::RBrace});
  if (!next)
    return;
  if (!bound.format.recognizesNextOp ||
      (next->getNumResults() == 0 && ahead.endsInOpenKind()))
    ahead.allow({next->getNumResults() != 0 ? lex::Value : lex::String});
  if (next->getNumResults() == 0)
    ahead.allow(Lexeme::ofKeyword(getPrintedName(next)));
}

bool BoundFormat::readsBack(Operation *op) const {
  OpMemo::Key key(memo, op);
  if (key.isKnown())
    return infersResults(*this, op);
  FormatCheck check = {{*this, op}};
  if ((format.mayHide && check.hides(format.elements, /*isPrinted=*/true)) ||
      !check.infersTypes() || !infersResults(*this, op))
    return false;
  check.followAll(format.elements);
  if (check.ahead.isAmbiguous())
    return false;
  if (check.ahead.mayEndAnywhere() && !check.ahead.hasAskedForAlias())
    key.remember();
  check.followEnd();
  return !check.ahead.isAmbiguous();
}
