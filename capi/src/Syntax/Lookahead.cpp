// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Syntax/Lookahead.h"
#include "Compat/Layout.h"
#include "Compat/Stripping.h"
#include "Registration/DefinedKind.h"
#include "mlir/IR/BuiltinDialect.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace graft;

template <typename Interface, typename T>
static bool isAliased(T instance) {
  llvm::raw_null_ostream ignored;
  if (auto own = dyn_cast<Interface>(instance);
      own && own.getAlias(ignored) != OpAsmAliasResult::NoAlias)
    return true;
  return llvm::any_of(
      instance.getContext()->getLoadedDialects(), [&](Dialect *dialect) {
        auto *namer = dialect->getRegisteredInterface<OpAsmDialectInterface>();
        return namer &&
               namer->getAlias(instance, ignored) != OpAsmAliasResult::NoAlias;
      });
}

bool Lookahead::hasAlias(Type type) const {
  hasAsked = true;
  return isAliased<OpAsmTypeInterface>(type);
}

bool Lookahead::hasAlias(Attribute attribute) const {
  hasAsked = true;
  return isAliased<OpAsmAttrInterface>(attribute);
}

/// Whether it is printed as `!t.name`, with no brackets.
template <typename T>
static bool isBareName(T instance) {
  if (isa<BuiltinDialect>(instance.getDialect()))
    return true;
  const Parameters *parameters = Parameters::of(instance);
  if (parameters && parameters->kind->definition.isRecursive)
    return false;
  return llvm::all_of(sketch(instance), [](char c) {
    return llvm::isAlnum(c) || c == '.' || c == '_';
  });
}

bool Lookahead::continuesName(Lexeme lexeme) const {
  auto holds = [](Instance instance, auto test) {
    return isa<Type>(instance) ? test(cast<Type>(instance))
                               : test(cast<Attribute>(instance));
  };
  // A kind's own parser may look for its `<` even beyond a space.
  if (!lexeme.is(isAdjacent ? lex::InName | lex::Less : lex::Less))
    return false;
  return (named && holds(named, [](auto each) { return isBareName(each); })) ||
         (isAdjacent && llvm::any_of(aliased, [&](Instance instance) {
            return holds(instance,
                         [this](auto each) { return hasAlias(each); });
          }));
}

bool Lookahead::minds(Lexeme lexeme) const {
  return lexeme.is(glue) || traps.contains(lexeme) ||
         llvm::any_of(
             expected,
             [&](const TokenSet *start) { return !start->contains(lexeme); }) ||
         (!aliased.empty() && continuesName(lexeme));
}

bool Lookahead::expectToken(function_ref<void()> follow) {
  unsigned before = count;
  follow();
  hasFailed |= count == before;
  return count != before;
}

void Lookahead::expect(const TokenSet &start, function_ref<void()> follow) {
  expected.push_back(&start);
  if (!expectToken(follow))
    expected.pop_back();
}

void Lookahead::allow(Lexeme lexeme) { hasFailed |= minds(lexeme); }

void Lookahead::advance() {
  goesOnAfterAngle |= count++ != 0 && angles == 0;
  traps.classes = 0;
  traps.keywords.clear();
  expected.clear();
  glue = 0;
  isAdjacent = true;
  aliased.clear();
  named = nullptr;
  isAfterBrace = mayEndInAngle = isKindOpen = false;
}

void Lookahead::meet(Lexeme lexeme) {
  allow(lexeme);
  bool startsTwoColons =
      lexeme.is(lex::Colon) && (traps.classes & lex::TwoColons);
  bool isRightAfterBrace = isAfterBrace && isAdjacent;
  startsWithAngle |= count == 0 && isAdjacent && lexeme.is(lex::Less);
  advance();
  angles += lexeme.is(lex::Less) - lexeme.is(lex::Greater);
  mayEndInAngle = lexeme.is(lex::Greater | lex::Arrow);
  // It would be read as the number of a result.
  if (lexeme.is(lex::Value))
    avoid(lex::Hash);
  if (startsTwoColons)
    avoid(lex::Colon);
  else if (lexeme.is(lex::Keyword | lex::Symbol))
    glue = lex::InKeyword;
  else if (lexeme.is(lex::Value | lex::Block))
    glue = lex::InName;
  else if (lexeme.is(lex::Number))
    glue = lex::Number | lex::Ellipsis | lex::HexTail;
  else if (lexeme.is(lex::Minus | lex::Slash))
    glue = lexeme.is(lex::Minus) ? lex::Greater : lex::Slash;
  // MLIR has a token for `{-#`.
  if (lexeme.is(lex::Minus) && isRightAfterBrace)
    glue |= lex::Hash;
  isAfterBrace = lexeme.is(lex::LBrace);
}

void Lookahead::meetUnknown() { advance(); }

static bool isScalar(Type type) {
  return type.isIntOrIndexOrFloat() || isa<NoneType>(type);
}

static bool isOfDialect(Type type) {
  return isa<OpaqueType>(type) || !isa<BuiltinDialect>(type.getDialect());
}

static Lexeme getStart(Type type, SmallVectorImpl<char> &storage) {
  if (isOfDialect(type))
    return {lex::Bang};
  if (isWrittenAsFunction(type))
    return {lex::LParen};
  if (isScalar(type)) {
    llvm::raw_svector_ostream(storage) << type;
    return Lexeme::ofKeyword({storage.data(), storage.size()});
  }
  return Lexeme::ofKeyword(llvm::TypeSwitch<Type, StringRef>(type)
                               .Case([](TensorType) { return "tensor"; })
                               .Case([](BaseMemRefType) { return "memref"; })
                               .Case([](VectorType) { return "vector"; })
                               .Case([](ComplexType) { return "complex"; })
                               .Default(StringRef("tuple")));
}

void Lookahead::endIn(Type type) {
  mayEndInAlias(type);
  auto function = dyn_cast<FunctionType>(type);
  if (function && function.getNumResults() == 1 &&
      !isa<FunctionType>(function.getResult(0)))
    return endIn(function.getResult(0));
  glue = isScalar(type) ? lex::Classes{lex::InKeyword} : 0;
  mayEndInAngle = glue == 0;
  if (glue == 0 && isOfDialect(type))
    named = type;
}

void Lookahead::meet(Type type) {
  if (!isIdle()) {
    SmallString<16> storage;
    allow(getStart(type, storage));
    allowAlias(type, lex::Bang);
  }
  advance();
  endIn(type);
}

static Lexeme getStart(Attribute attribute) {
  auto sign = [](bool isNegative) {
    return Lexeme{isNegative ? lex::Minus : lex::Number};
  };
  auto word = Lexeme::ofKeyword;
  return llvm::TypeSwitch<Attribute, Lexeme>(attribute)
      .Case([&](BoolAttr truth) {
        return word(truth.getValue() ? "true" : "false");
      })
      .Case([&](IntegerAttr number) {
        return sign(!number.getType().isUnsignedInteger() &&
                    number.getValue().getBitWidth() != 0 &&
                    number.getValue().isNegative());
      })
      .Case([&](FloatAttr number) {
        return sign(number.getValue().isNegative());
      })
      .Case([](StringAttr) { return Lexeme{lex::String}; })
      .Case([](SymbolRefAttr) { return Lexeme{lex::Symbol}; })
      .Case([](ArrayAttr) { return Lexeme{lex::LSquare}; })
      .Case([](DictionaryAttr) { return Lexeme{lex::LBrace}; })
      .Case([&](UnitAttr) { return word("unit"); })
      .Case([&](DenseArrayAttr) { return word("array"); })
      .Case([&](DenseElementsAttr) { return word("dense"); })
      .Case([&](DenseResourceElementsAttr) { return word("dense_resource"); })
      .Case([&](SparseElementsAttr) { return word("sparse"); })
      .Case([&](AffineMapAttr) { return word("affine_map"); })
      .Case([&](IntegerSetAttr) { return word("affine_set"); })
      .Case([&](StridedLayoutAttr) { return word("strided"); })
      .Case([&](DistinctAttr) { return word("distinct"); })
      .Case([&](LocationAttr) { return word("loc"); })
      .Default(Lexeme{lex::Hash});
}

/// That has no sign.
static bool mayBeHexadecimal(FloatAttr number) {
  std::string text;
  llvm::raw_string_ostream(text) << number;
  return text.front() == '0' || number.getType().getIntOrFloatBitWidth() > 64;
}

void Lookahead::meet(Attribute attribute, bool withType) {
  allowAlias(attribute, lex::Hash);
  if (auto holder = dyn_cast<TypeAttr>(attribute)) {
    meet(holder.getValue());
    return mayEndInAlias(attribute);
  }
  Lexeme start = getStart(attribute);
  if (auto number = dyn_cast<FloatAttr>(attribute);
      number && start.is(lex::Minus) && !isIdle() && mayBeHexadecimal(number))
    allow({lex::Number});
  meet(start);
  mayEndInAlias(attribute);

  auto typed = dyn_cast<TypedAttr>(attribute);
  bool hasType = typed && !isa<NoneType>(typed.getType());
  if (hasType && withType && !isa<BoolAttr>(attribute))
    return endIn(typed.getType());
  if (isa<IntegerAttr>(attribute) && !isa<BoolAttr>(attribute)) {
    glue = lex::Number | lex::Ellipsis | lex::HexTail;
  } else if (isa<FloatAttr, BoolAttr, UnitAttr>(attribute)) {
    glue = lex::InKeyword;
  } else if (auto symbol = dyn_cast<SymbolRefAttr>(attribute)) {
    avoid(lex::TwoColons);
    hasFailed |= symbol.getLeafReference().empty();
  } else if (isa<StringAttr>(attribute)) {
    avoid(withType ? lex::Classes{lex::Colon} : 0);
    hasFailed |= hasType;
  } else {
    glue = 0;
    mayEndInAngle = true;
    if (start.is(lex::Hash)) {
      avoid(lex::Colon);
      named = attribute;
    }
  }
}
