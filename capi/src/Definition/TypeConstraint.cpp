// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Definition/Combinators.h"
#include "mlir-graft/Kind.h"

#include "mlir/IR/BuiltinTypes.h"

using namespace graft;
using namespace graft::combinators;

template <typename... Kinds>
static TypeConstraint ofKind(StringRef summary) {
  return simple<TypeConstraint>(summary,
                                [](Type type) { return isa<Kinds...>(type); });
}

static TypeConstraint exactly(const Twine &summary,
                              std::function<Type(Binder &)> build) {
  TypeConstraint result;
  result.summary = summary.str();
  result.bind = [build](Binder &binder) -> Predicate<Type> {
    return [only = build(binder)](Type type, FirstError &) {
      return type == only;
    };
  };
  result.build = std::move(build);
  return result;
}

template <typename Kind>
static TypeConstraint singleton(StringRef summary) {
  return exactly(summary, [](Binder &binder) -> Type {
    return Kind::get(binder.getContext());
  });
}

/// A scalar, or a vector or tensor of it.
static TypeConstraint like(StringRef summary, bool (*isScalar)(Type)) {
  return simple<TypeConstraint>(summary, [isScalar](Type type) {
    if (isScalar(type))
      return true;
    auto shaped = dyn_cast<ShapedType>(type);
    return shaped && type.hasTrait<ValueSemantics>() &&
           isScalar(shaped.getElementType());
  });
}

TypeConstraint graft::getTypeConstraint(GraftTypeKind kind) {
  auto test = [](StringRef summary, bool (*holds)(Type)) {
    return simple<TypeConstraint>(summary, holds);
  };
  auto isSignless = [](Type type) { return type.isSignlessInteger(); };
  auto isSignlessOrIndex = [](Type type) {
    return type.isSignlessIntOrIndex();
  };
  switch (kind) {
  case GraftTypeAny:
    return test("any type", [](Type) { return true; });
  case GraftTypeInteger:
    return ofKind<IntegerType>("integer");
  case GraftTypeSignlessInteger:
    return test("signless integer", isSignless);
  case GraftTypeSignedInteger:
    return test("signed integer", [](Type t) { return t.isSignedInteger(); });
  case GraftTypeUnsignedInteger:
    return test("unsigned integer",
                [](Type t) { return t.isUnsignedInteger(); });
  case GraftTypeIndex:
    return singleton<IndexType>("index");
  case GraftTypeSignlessIntegerOrIndex:
    return test("signless integer or index", isSignlessOrIndex);
  case GraftTypeFloat:
    return ofKind<FloatType>("floating-point");
  case GraftTypeF16:
    return singleton<Float16Type>("16-bit float");
  case GraftTypeBF16:
    return singleton<BFloat16Type>("bfloat16 type");
  case GraftTypeF32:
    return singleton<Float32Type>("32-bit float");
  case GraftTypeF64:
    return singleton<Float64Type>("64-bit float");
  case GraftTypeNone:
    return singleton<NoneType>("none type");
  case GraftTypeFunction:
    return ofKind<FunctionType>("function type");
  case GraftTypeComplex:
    return ofKind<ComplexType>("complex-type");
  case GraftTypeBoolLike:
    return like("bool-like", [](Type t) { return t.isSignlessInteger(1); });
  case GraftTypeSignlessIntegerLike:
    return like("signless-integer", isSignless);
  case GraftTypeSignlessIntegerOrIndexLike:
    return like("signless-integer-like", isSignlessOrIndex);
  case GraftTypeFloatLike:
    return like("floating-point-like",
                [](Type t) { return isa<FloatType>(t); });
  default:
    return invalid<TypeConstraint>("unknown type kind " + Twine(kind));
  }
}

static GraftTypeConstraint integer(intptr_t width, StringRef adjective,
                                   IntegerType::SignednessSemantics sign) {
  if (width < 0 || width > IntegerType::kMaxWidth)
    return toHandle(
        invalid<TypeConstraint>("invalid integer width " + Twine(width)));
  return toHandle(exactly(Twine(width) + "-bit " + adjective + " integer",
                          [width, sign](Binder &binder) -> Type {
                            return IntegerType::get(binder.getContext(), width,
                                                    sign);
                          }));
}

template <typename Kind>
static TypeConstraint shapedOf(StringRef noun, const TypeConstraint &element,
                               bool isStatic = false) {
  return around<TypeConstraint>(
      noun + " of " + element.summary + " values", element,
      [isStatic](Type type, auto isElement) {
        auto shaped = dyn_cast<Kind>(type);
        return shaped && isElement(shaped.getElementType()) &&
               (!isStatic || cast<ShapedType>(type).hasStaticShape());
      });
}

static TypeConstraint container(GraftContainerKind kind,
                                const TypeConstraint &element) {
  switch (kind) {
  case GraftContainerShaped:
    return shapedOf<ShapedType>("shaped", element);
  case GraftContainerTensor:
    return shapedOf<TensorType>("tensor", element);
  case GraftContainerRankedTensor:
    return shapedOf<RankedTensorType>("ranked tensor", element);
  case GraftContainerUnrankedTensor:
    return shapedOf<UnrankedTensorType>("unranked tensor", element);
  case GraftContainerStaticShapeTensor:
    return shapedOf<RankedTensorType>("statically shaped tensor", element,
                                      true);
  case GraftContainerMemRef:
    return shapedOf<MemRefType>("memref", element);
  case GraftContainerUnrankedMemRef:
    return shapedOf<UnrankedMemRefType>("unranked.memref", element);
  case GraftContainerRankedOrUnrankedMemRef:
    return shapedOf<BaseMemRefType>("ranked or unranked memref", element);
  case GraftContainerStaticShapeMemRef:
    return shapedOf<MemRefType>("statically shaped memref", element, true);
  case GraftContainerVector:
    return shapedOf<VectorType>("vector", element);
  case GraftContainerComplex:
    return around<TypeConstraint>(
        "complex type with " + element.summary + " elements", element,
        [](Type type, auto isElement) {
          auto complex = dyn_cast<ComplexType>(type);
          return complex && isElement(complex.getElementType());
        });
  case GraftContainerTuple:
    return around<TypeConstraint>(
        "tuple with any combination of " + element.summary + " values", element,
        [](Type type, auto isElement) {
          auto tuple = dyn_cast<TupleType>(type);
          return tuple && llvm::all_of(tuple.getTypes(), isElement);
        });
  default:
    return invalid<TypeConstraint>("unknown container kind " + Twine(kind));
  }
}

/// ODS lists the ranks, as in "1D/2D". It has no words for a long range.
static std::string describeRanks(intptr_t minimum, intptr_t maximum) {
  if (maximum == INTPTR_MAX)
    return llvm::formatv("{0}D or higher", minimum);
  if (maximum - minimum > 8)
    return llvm::formatv("{0}D to {1}D", minimum, maximum);
  std::string list = llvm::formatv("{0}D", minimum);
  while (minimum < maximum)
    list += llvm::formatv("/{0}D", ++minimum);
  return list;
}

TypeConstraint graft::consume(GraftTypeConstraint handle) {
  return take<TypeConstraint>(handle);
}

GraftTypeConstraint graftTypeConstraintCreate(GraftTypeKind kind) {
  return toHandle(getTypeConstraint(kind));
}

GraftTypeConstraint graftTypeConstraintCreateSignlessInteger(intptr_t width) {
  return integer(width, "signless", IntegerType::Signless);
}

GraftTypeConstraint graftTypeConstraintCreateSignedInteger(intptr_t width) {
  return integer(width, "signed", IntegerType::Signed);
}

GraftTypeConstraint graftTypeConstraintCreateUnsignedInteger(intptr_t width) {
  return integer(width, "unsigned", IntegerType::Unsigned);
}

GraftTypeConstraint graftTypeConstraintCreateExact(MlirStringRef text) {
  return toHandle(exactly(toStringRef(text),
                          [spelling = toStringRef(text).str()](Binder &binder) {
                            return binder.parseType(spelling);
                          }));
}

GraftTypeConstraint graftTypeConstraintCreateSameKindAs(MlirStringRef example,
                                                        MlirStringRef summary) {
  return toHandle(sameKindAs<TypeConstraint>(
      toStringRef(example), toStringRef(summary), &Binder::parseType));
}

GraftTypeConstraint graftTypeConstraintCreateKind(MlirStringRef name) {
  return toHandle(ofKindNamed<TypeConstraint>(toStringRef(name)));
}

GraftTypeConstraint
graftTypeConstraintCreateContainer(GraftContainerKind kind,
                                   GraftTypeConstraint element) {
  return toHandle(container(kind, consume(element)));
}

GraftTypeConstraint graftTypeConstraintCreateRanked(GraftTypeConstraint shaped,
                                                    intptr_t minimum,
                                                    intptr_t maximum) {
  TypeConstraint base = consume(shaped);
  if (minimum < 0 || maximum < minimum)
    return toHandle(invalid<TypeConstraint>(
        "invalid range of ranks " + Twine(minimum) + " to " + Twine(maximum)));
  StringRef noun = base.summary;
  noun.consume_front("ranked ");
  return toHandle(around<TypeConstraint>(
      describeRanks(minimum, maximum) + " " + noun, base,
      [minimum, maximum](Type type, auto isBase) {
        auto ranked = dyn_cast<ShapedType>(type);
        return ranked && ranked.hasRank() && ranked.getRank() >= minimum &&
               ranked.getRank() <= maximum && isBase(type);
      }));
}

GraftTypeConstraint graftTypeConstraintCreateAnyOf(GraftTypeConstraint first,
                                                   GraftTypeConstraint second) {
  return toHandle(anyOf(consume(first), consume(second)));
}

GraftTypeConstraint graftTypeConstraintCreateAllOf(GraftTypeConstraint first,
                                                   GraftTypeConstraint second) {
  return toHandle(allOf(consume(first), consume(second)));
}

GraftTypeConstraint
graftTypeConstraintCreatePredicate(MlirStringRef summary,
                                   const GraftTypePredicateModel *model) {
  return toHandle(byCallback<TypeConstraint>(toStringRef(summary), model));
}

GraftTypeConstraint
graftTypeConstraintCreateWithSummary(GraftTypeConstraint constraint,
                                     MlirStringRef summary) {
  return toHandle(withSummary(consume(constraint), toStringRef(summary)));
}

GraftTypeConstraint graftTypeConstraintClone(GraftTypeConstraint constraint) {
  if (!constraint.ptr)
    return constraint;
  return toHandle(*static_cast<TypeConstraint *>(constraint.ptr));
}

void graftTypeConstraintDestroy(GraftTypeConstraint constraint) {
  consume(constraint);
}
