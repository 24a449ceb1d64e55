// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Syntax/KnownKind.h"
#include "Compat/Stripping.h"
#include "Support/Names.h"
#include "Syntax/KindSyntax.h"
#include "mlir/IR/BuiltinDialect.h"

using namespace graft;

static Lexeme getFirstToken(const std::string &text) {
  return Lexeme::at(text.c_str() +
                    StringRef(text).take_while(llvm::isSpace).size());
}

/// Whether the `<` that starts `text` is closed by its last character.
static bool isEnclosed(StringRef text) {
  size_t depth = 0;
  for (auto [index, each] : llvm::enumerate(text)) {
    depth += each == '<';
    if (each == '>' && depth != 0 && text[index - 1] != '-')
      --depth;
    if (depth == 0)
      return index != 0 && index + 1 == text.size();
  }
  return false;
}

template <typename T>
template <typename Constraint>
KnownKind<T>::KnownKind(const Constraint &constraint, SpellingBinder &binder,
                        bool stripsForeign) {
  const auto *kind = constraint.findKind(binder.binder);
  if (!kind || isa<BuiltinDialect>(kind->getDialect()))
    return;
  own =
      DefinedKind::lookup(binder.binder.getContext(), isType, kind->getName());
  mnemonic = kind->getName().split('.').second;
  if (!isKeyword(mnemonic) ||
      (own && (own->definition.selfType || own->definition.isRecursive))) {
    own = nullptr;
    return;
  }
  dialect = &kind->getDialect();
  id = kind->getTypeID();
  isStripped = own || stripsForeign;
  start = own ? KindSyntax::findStart(*own, binder) : TokenSet{lex::Less};
  start.classes |= sigil;
}

template <typename T>
ParseResult KnownKind<T>::parse(AsmParser &parser, T &instance,
                                const char *end) const {
  Lexeme next = Lexeme::next(parser);
  // A builtin type gets the verifier's error, which says what was wanted.
  if (!dialect || next.is(sigil) ||
      (isStartExact() ? !start.contains(next)
                      : isType && next.is(lex::TypeKeyword))) {
    if constexpr (isType)
      return parser.parseType(instance);
    else
      return parser.parseAttribute(instance);
  }
  if (!own)
    return parseWithoutMnemonic(parser, *dialect, mnemonic, instance);
  instance = KindSyntax::parse<T>(*own, parser, /*selfType=*/nullptr, end);
  return success(static_cast<bool>(instance));
}

template <typename T>
bool KnownKind<T>::strips(T instance, std::string &body) const {
  if (!isStripped || instance.getTypeID() != id)
    return false;
  const Parameters *parameters = Parameters::of(instance);
  // The limit also keeps the checks of nested kinds short.
  if (parameters && parameters->extent.wantsAlias())
    return false;
  if (isStartExact())
    return parameters->fitsWithoutName.get([&] {
      Lookahead alone;
      alone.space();
      alone.avoid(sigil);
      alone.expect(start,
                   [&] { own->syntax->follow(alone, parameters->values); });
      return !alone.isAmbiguous();
    });
  if constexpr (!isType)
    if (auto typed = dyn_cast<TypedAttr>(instance);
        typed && !isa<NoneType>(typed.getType()))
      return false;
  body = sketch(instance);
  StringRef rest = body;
  if (!rest.consume_front(mnemonic) || rest.trim().empty() ||
      Lexeme::at(body.c_str() + mnemonic.size()).is(lex::InKeyword))
    return false;
  body = rest.str();
  // Only its brackets can tell where verbatim text ends.
  if (own && own->definition.isVerbatim)
    return isEnclosed(body);
  Lexeme first = getFirstToken(body);
  return first.keyword != "_" && !first.is(sigil) &&
         !(isType && first.is(lex::TypeKeyword));
}

template <typename T>
void KnownKind<T>::print(AsmPrinter &printer, T instance) const {
  std::string body;
  if (!strips(instance, body))
    printer << instance;
  else if (succeeded(printer.printAlias(instance)))
    return;
  else if (own)
    own->syntax->printBody(printer, Parameters::of(instance)->values);
  else
    printWithoutMnemonic(printer, instance, mnemonic);
}

template <typename T>
void KnownKind<T>::follow(Lookahead &ahead, T instance) const {
  std::string body;
  if (!strips(instance, body)) {
    if constexpr (isType)
      return ahead.meet(instance);
    else
      return ahead.meet(instance, /*withType=*/true);
  }
  ahead.allowAlias(instance, sigil);
  if (isStartExact()) {
    own->syntax->follow(ahead, Parameters::of(instance)->values);
    ahead.endKind();
  } else {
    if (llvm::isSpace(body.front()))
      ahead.space();
    Lexeme first = getFirstToken(body);
    ahead.meet(first);
    ahead.meetUnknown();
    if (first.is(lex::Less))
      ahead.meet({lex::Greater});
    else if (!llvm::isPunct(body.back()) || body.back() == '_')
      ahead.meet({lex::Keyword});
  }
  ahead.mayEndInAlias(instance);
}

template class graft::KnownKind<Type>;
template class graft::KnownKind<Attribute>;
template KnownKind<Type>::KnownKind(const TypeConstraint &, SpellingBinder &,
                                    bool);
template KnownKind<Attribute>::KnownKind(const AttributeConstraint &,
                                         SpellingBinder &, bool);
