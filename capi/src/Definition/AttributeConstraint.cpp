// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Definition/Combinators.h"
#include "Definition/Names.h"
#include "mlir-graft/Kind.h"

#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/BuiltinTypes.h"
#include "llvm/ADT/StringSet.h"

using namespace graft;
using namespace graft::combinators;

static Type buildNoneType(Binder &binder) {
  return NoneType::get(binder.getContext());
}

template <typename Kind>
static AttributeConstraint ofKind(StringRef summary) {
  return simple<AttributeConstraint>(
      summary, [](Attribute attribute) { return isa<Kind>(attribute); });
}

/// A kind after which a format must not look for `: type`.
template <typename Kind>
static AttributeConstraint untyped(StringRef summary) {
  AttributeConstraint result = ofKind<Kind>(summary);
  result.buildValueType = buildNoneType;
  return result;
}

/// A number of the one type that `type` allows.
template <typename Kind>
static AttributeConstraint number(const TypeConstraint &type) {
  auto result = around<AttributeConstraint>(
      type.summary + " attribute", type, [](Attribute attribute, auto isType) {
        auto typed = dyn_cast<Kind>(attribute);
        return typed && isType(typed.getType());
      });
  result.buildValueType = type.build;
  return result;
}

static AttributeConstraint describe(GraftAttributeKind kind) {
  switch (kind) {
  case GraftAttributeAny:
    return ofKind<Attribute>("any attribute");
  case GraftAttributeUnit:
    return untyped<UnitAttr>("unit attribute");
  case GraftAttributeBool: {
    AttributeConstraint result = ofKind<BoolAttr>("bool attribute");
    result.buildValueType = [](Binder &binder) -> Type {
      return IntegerType::get(binder.getContext(), 1);
    };
    return result;
  }
  case GraftAttributeInteger:
    return ofKind<IntegerAttr>("arbitrary integer attribute");
  case GraftAttributeIndex:
    return number<IntegerAttr>(getTypeConstraint(GraftTypeIndex));
  case GraftAttributeF32:
    return number<FloatAttr>(getTypeConstraint(GraftTypeF32));
  case GraftAttributeF64:
    return number<FloatAttr>(getTypeConstraint(GraftTypeF64));
  case GraftAttributeString:
  case GraftAttributeSymbolName:
    return untyped<StringAttr>("string attribute");
  case GraftAttributeSymbolRef:
    return untyped<SymbolRefAttr>("symbol reference attribute");
  case GraftAttributeFlatSymbolRef:
    return untyped<FlatSymbolRefAttr>("flat symbol reference attribute");
  case GraftAttributeType:
    return untyped<TypeAttr>("any type attribute");
  case GraftAttributeArray:
    return untyped<ArrayAttr>("array attribute");
  case GraftAttributeDictionary:
    return untyped<DictionaryAttr>("dictionary of named attribute values");
  case GraftAttributeDenseBoolArray:
    return ofKind<DenseBoolArrayAttr>("i1 dense array attribute");
  case GraftAttributeDenseI32Array:
    return ofKind<DenseI32ArrayAttr>("i32 dense array attribute");
  case GraftAttributeDenseI64Array:
    return ofKind<DenseI64ArrayAttr>("i64 dense array attribute");
  case GraftAttributeElements:
    return ofKind<ElementsAttr>("constant vector/tensor attribute");
  case GraftAttributeTyped:
    return ofKind<TypedAttr>("TypedAttr instance");
  case GraftAttributeAffineMap:
    return untyped<AffineMapAttr>("AffineMap attribute");
  case GraftAttributeLocation:
    return ofKind<LocationAttr>("location attribute");
  default:
    return invalid<AttributeConstraint>("unknown attribute kind " +
                                        Twine(kind));
  }
}

AttributeConstraint graft::getAttributeConstraint(GraftAttributeKind kind) {
  AttributeConstraint result = describe(kind);
  result.kind = kind;
  return result;
}

AttributeConstraint graft::getTypeAttributeOf(const TypeConstraint &type) {
  auto result =
      around<AttributeConstraint>("type attribute of " + type.summary, type,
                                  [](Attribute attribute, auto isType) {
                                    auto holder = dyn_cast<TypeAttr>(attribute);
                                    return holder && isType(holder.getValue());
                                  });
  result.kind = GraftAttributeType;
  result.buildValueType = buildNoneType;
  return result;
}

AttributeConstraint
graft::getArrayAttributeOf(const AttributeConstraint &element) {
  // ODS names each such constraint by hand; these are its two patterns.
  StringRef noun = element.summary;
  noun.consume_back(" attribute");
  auto result = around<AttributeConstraint>(
      element.kind == GraftAttributeDictionary
          ? std::string("Array of dictionary attributes")
          : (noun + " array attribute").str(),
      element, [](Attribute attribute, auto isElement) {
        auto array = dyn_cast<ArrayAttr>(attribute);
        return array && llvm::all_of(array, isElement);
      });
  result.kind = GraftAttributeArray;
  result.element = std::make_shared<AttributeConstraint>(element);
  result.buildValueType = buildNoneType;
  return result;
}

static AttributeConstraint signlessInteger(intptr_t width) {
  AttributeConstraint result = number<IntegerAttr>(
      consume(graftTypeConstraintCreateSignlessInteger(width)));
  result.kind = GraftAttributeInteger;
  return result;
}

/// Narrows `base` by a test, and keeps what is known of its syntax.
template <typename Test>
static AttributeConstraint narrow(const AttributeConstraint &base,
                                  const Twine &clause, const Test &test) {
  AttributeConstraint result =
      allOf(base, simple<AttributeConstraint>("", test));
  result.summary = (base.summary + " " + clause).str();
  return result;
}

static AttributeConstraint confine(const AttributeConstraint &base,
                                   GraftConfinement confinement,
                                   int64_t bound) {
  auto byValue = [&](const Twine &clause, auto test) {
    return narrow(base, clause, [test](Attribute attribute) {
      auto integer = dyn_cast<IntegerAttr>(attribute);
      return integer &&
             test(llvm::APSInt(integer.getValue(),
                               integer.getType().isUnsignedInteger()));
    });
  };
  auto byCount = [&](StringRef adverb, auto compare) {
    return narrow(base, "with " + adverb + " " + Twine(bound) + " elements",
                  [bound, compare](Attribute attribute) {
                    if (auto dense = dyn_cast<DenseArrayAttr>(attribute))
                      return compare(dense.size(), bound);
                    auto array = dyn_cast<ArrayAttr>(attribute);
                    return array &&
                           compare(static_cast<int64_t>(array.size()), bound);
                  });
  };
  using llvm::APSInt;
  switch (confinement) {
  case GraftConfineIntMinValue:
    return byValue("whose minimum value is " + Twine(bound),
                   [bound](const APSInt &value) { return value >= bound; });
  case GraftConfineIntMaxValue:
    return byValue("whose maximum value is " + Twine(bound),
                   [bound](const APSInt &value) { return value <= bound; });
  case GraftConfineIntPositive:
    return byValue("whose value is positive",
                   [](const APSInt &value) { return value > 0; });
  case GraftConfineIntNonNegative:
    return byValue("whose value is non-negative",
                   [](const APSInt &value) { return value >= 0; });
  case GraftConfineIntPowerOf2:
    return byValue("whose value is a power of two > 0",
                   [](const APSInt &value) { return value.isPowerOf2(); });
  case GraftConfineArrayMinCount:
    return byCount("at least", std::greater_equal<>());
  case GraftConfineArrayMaxCount:
    return byCount("at most", std::less_equal<>());
  case GraftConfineArrayCount:
    return byCount("exactly", std::equal_to<>());
  default:
    return invalid<AttributeConstraint>("unknown confinement " +
                                        Twine(confinement));
  }
}

static AttributeConstraint enumOf(intptr_t width, ArrayRef<EnumCase> cases) {
  if (width < 1 || width > 64)
    return invalid<AttributeConstraint>("an enum is 1 to 64 bits wide, not " +
                                        Twine(width));
  llvm::StringSet<> keywords;
  std::vector<uint64_t> patterns;
  for (const auto &[keyword, value] : cases) {
    if (keyword.empty() || !keywords.insert(keyword).second)
      return invalid<AttributeConstraint>("the enum keyword '" + keyword +
                                          "' is empty or repeated");
    if (!llvm::isIntN(width, value) && !llvm::isUIntN(width, value))
      return invalid<AttributeConstraint>("the enum case '" + keyword +
                                          "' does not fit its width");
    patterns.push_back(value & llvm::maskTrailingOnes<uint64_t>(width));
  }
  llvm::sort(patterns);
  if (std::adjacent_find(patterns.begin(), patterns.end()) != patterns.end())
    return invalid<AttributeConstraint>("two enum cases have one value");

  AttributeConstraint result =
      narrow(signlessInteger(width), "", [patterns](Attribute attribute) {
        return llvm::binary_search(
            patterns, cast<IntegerAttr>(attribute).getValue().getZExtValue());
      });
  auto values = llvm::map_to_vector(cases, [](auto &c) { return c.value; });
  result.summary =
      llvm::formatv("allowed {0}-bit signless integer cases: {1}", width,
                    llvm::make_range(values.begin(), values.end()));
  result.cases = cases.vec();
  return result;
}

AttributeConstraint graft::consume(GraftAttributeConstraint handle) {
  return take<AttributeConstraint>(handle);
}

GraftAttributeConstraint
graftAttributeConstraintCreate(GraftAttributeKind kind) {
  return toHandle(getAttributeConstraint(kind));
}

GraftAttributeConstraint
graftAttributeConstraintCreateSignlessInteger(intptr_t width) {
  return toHandle(signlessInteger(width));
}

GraftAttributeConstraint
graftAttributeConstraintCreateEnum(intptr_t width, intptr_t count,
                                   const MlirStringRef *keywords,
                                   const int64_t *values) {
  if (count < 1 || count > maxListLength || !keywords || !values)
    return toHandle(invalid<AttributeConstraint>(
        "an enum needs 1 to " + Twine(maxListLength) + " cases"));
  std::vector<EnumCase> cases;
  for (intptr_t index : llvm::seq(count))
    cases.push_back({toStringRef(keywords[index]).str(), values[index]});
  return toHandle(enumOf(width, cases));
}

GraftAttributeConstraint
graftAttributeConstraintCreateSameKindAs(MlirStringRef example,
                                         MlirStringRef summary) {
  return toHandle(sameKindAs<AttributeConstraint>(
      toStringRef(example), toStringRef(summary), &Binder::parseAttribute));
}

GraftAttributeConstraint
graftAttributeConstraintCreateKind(MlirStringRef name) {
  return toHandle(ofKindNamed<AttributeConstraint>(toStringRef(name)));
}

GraftAttributeConstraint
graftAttributeConstraintCreateTypeOf(GraftTypeConstraint type) {
  return toHandle(getTypeAttributeOf(consume(type)));
}

GraftAttributeConstraint
graftAttributeConstraintCreateArrayOf(GraftAttributeConstraint element) {
  return toHandle(getArrayAttributeOf(consume(element)));
}

GraftAttributeConstraint
graftAttributeConstraintCreateConfined(GraftAttributeConstraint base,
                                       GraftConfinement confinement,
                                       int64_t bound) {
  return toHandle(confine(consume(base), confinement, bound));
}

GraftAttributeConstraint
graftAttributeConstraintCreateAnyOf(GraftAttributeConstraint first,
                                    GraftAttributeConstraint second) {
  return toHandle(anyOf(consume(first), consume(second)));
}

GraftAttributeConstraint
graftAttributeConstraintCreateAllOf(GraftAttributeConstraint first,
                                    GraftAttributeConstraint second) {
  return toHandle(allOf(consume(first), consume(second)));
}

GraftAttributeConstraint graftAttributeConstraintCreatePredicate(
    MlirStringRef summary, const GraftAttributePredicateModel *model) {
  return toHandle(byCallback<AttributeConstraint>(toStringRef(summary), model));
}

GraftAttributeConstraint
graftAttributeConstraintCreateWithSummary(GraftAttributeConstraint constraint,
                                          MlirStringRef summary) {
  return toHandle(withSummary(consume(constraint), toStringRef(summary)));
}

GraftAttributeConstraint
graftAttributeConstraintClone(GraftAttributeConstraint constraint) {
  if (!constraint.ptr)
    return constraint;
  return toHandle(*static_cast<AttributeConstraint *>(constraint.ptr));
}

void graftAttributeConstraintDestroy(GraftAttributeConstraint constraint) {
  consume(constraint);
}
