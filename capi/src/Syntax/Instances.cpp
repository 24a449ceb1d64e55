// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The whole text of a type or an attribute: its name and its body, the frame
// around that of a recursive type, and the generic form.

#include "Syntax/Instances.h"
#include "Compat/Aliases.h"
#include "Registration/Cycles.h"
#include "Support/Names.h"
#include "Support/Stack.h"
#include "Syntax/KindSyntax.h"
#include "Syntax/Verbatim.h"
#include "mlir/IR/DialectImplementation.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace graft;

// What runs before or after the parameters are read is kept out of line, so
// that nested instances do not pay for its frames.

/// Makes a place for each parameter.
LLVM_ATTRIBUTE_NOINLINE static ParseResult
prepare(const DefinedKind &kind, AsmParser &parser, Type selfType,
        SmallVectorImpl<Attribute> &values) {
  constexpr size_t reserve = size_t{32} << 10;
  const KindDefinition &definition = kind.definition;
  if (!kind.syntax || getRemainingStack() < reserve)
    return parser.emitError(parser.getCurrentLocation())
           << definition.describe()
           << (kind.syntax
                   ? " is nested too deeply for this thread's stack"
                   : " cannot be used before its dialect has loaded it");
  values.resize(definition.parameters.size());
  if (definition.selfType)
    values[*definition.selfType] =
        TypeAttr::get(selfType ? selfType : NoneType::get(kind.context));
  return success();
}

template <typename T>
LLVM_ATTRIBUTE_NOINLINE static T make(const DefinedKind &kind,
                                      AsmParser &parser, SMLoc start,
                                      SmallVectorImpl<Attribute> &values) {
  // Only a callback's failure needs a location, and making one is slow.
  return kind.make<T>(values,
                      kind.definition.verifiers.empty() &&
                              kind.interfaceVerifiers.empty()
                          ? UnknownLoc::get(kind.context)
                          : parser.getEncodedSourceLoc(start),
                      [&](const Twine &why) { parser.emitError(start, why); });
}

/// `parse` reads the parameters into `values`.
template <typename T, typename Parse>
static T parseAndMake(const DefinedKind &kind, AsmParser &parser, Type selfType,
                      SmallVectorImpl<Attribute> &values, const Parse &parse) {
  SMLoc start = parser.getCurrentLocation();
  if (prepare(kind, parser, selfType, values) || parse())
    return nullptr;
  return make<T>(kind, parser, start, values);
}

/// `<"name">` or `<"name", BODY>`.
LLVM_ATTRIBUTE_NOINLINE static Type parseRecursive(const DefinedKind &kind,
                                                   AsmParser &parser) {
  std::string text;
  if (parser.parseLess() || parser.parseString(&text))
    return nullptr;
  auto name = StringAttr::get(kind.context, text);
  if (succeeded(parser.parseOptionalGreater()))
    return kind.getNamed(name);
  SmallVector<Attribute> values = {name};
  return parseAndMake<Type>(
      kind, parser, nullptr, values, [&]() -> ParseResult {
        return failure(
            parser.parseComma() ||
            kind.syntax->parseBody(parser, values, /*end=*/nullptr) ||
            parser.parseGreater());
      });
}

template <typename T>
T KindSyntax::parse(const DefinedKind &kind, AsmParser &parser, Type selfType,
                    const char *end) {
  if constexpr (std::is_same_v<T, Type>)
    if (kind.definition.isRecursive)
      return parseRecursive(kind, parser);
  SmallVector<Attribute> values;
  return parseAndMake<T>(kind, parser, selfType, values, [&] {
    return kind.syntax->parseBody(parser, values, end);
  });
}

template Type KindSyntax::parse(const DefinedKind &, AsmParser &, Type,
                                const char *);
template Attribute KindSyntax::parse(const DefinedKind &, AsmParser &, Type,
                                     const char *);

/// `<{first = 1 : i32}>`.
template <typename T>
LLVM_ATTRIBUTE_NOINLINE static T
parseGeneric(const DefinedKind &kind, AsmParser &parser, Type selfType) {
  SmallVector<Attribute> values;
  return parseAndMake<T>(kind, parser, selfType, values, [&]() -> ParseResult {
    SMLoc start = parser.getCurrentLocation();
    DictionaryAttr entries;
    if (parser.parseLess() || parser.parseAttribute(entries) ||
        parser.parseGreater())
      return failure();
    return kind.fromDictionary(
        entries.getValue(), values,
        [&](const Twine &why) { parser.emitError(start, why); });
  });
}

/// Null after an error.
LLVM_ATTRIBUTE_NOINLINE static const DefinedKind *
parseName(const Dialect &dialect, bool isType, AsmParser &parser) {
  SMLoc start = parser.getCurrentLocation();
  std::string mnemonic;
  if (parser.parseKeywordOrString(&mnemonic))
    return nullptr;
  SmallString<64> name = {dialect.getNamespace(), ".", mnemonic};
  const DefinedKind *kind =
      DefinedKind::lookup(dialect.getContext(), isType, name);
  if (!kind)
    parser.emitError(start)
        << "unknown " << (isType ? "type" : "attribute") << " `" << mnemonic
        << "` in dialect `" << dialect.getNamespace() << "`";
  return kind;
}

/// Reads the bodies that a recursive type has postponed. MLIR would skip
/// whatever else is left of the text.
LLVM_ATTRIBUTE_NOINLINE static ParseResult parseEnd(const DefinedKind &kind,
                                                    DialectAsmParser &parser) {
  SMLoc place = parser.getCurrentLocation();
  if (place.getPointer() >= parser.getFullSymbolSpec().end())
    return success();
  if (kind.definition.isRecursive &&
      succeeded(parser.parseOptionalKeyword("with"))) {
    Type postponed;
    return failure(parser.parseCommaSeparatedList(
                       AsmParser::Delimiter::Square,
                       [&] { return parser.parseType(postponed); }) ||
                   parseEnd(kind, parser));
  }
  return parser.emitError(place)
         << "unexpected text after " << kind.definition.describe();
}

/// The kind of an instance whose text is to be kept as it is, or null. `start`
/// is where that text starts.
LLVM_ATTRIBUTE_NOINLINE static const DefinedKind *
findVerbatim(const DefinedDialect &dialect, bool isType, AsmParser &parser,
             const char *&start) {
  if (!dialect.hooks.hasVerbatimKinds)
    return nullptr;
  auto find = [&](StringRef mnemonic) {
    SmallString<64> name = {dialect.getNamespace(), ".", mnemonic};
    return DefinedKind::lookup(dialect.getContext(), isType, name);
  };
  start = parser.getCurrentLocation().getPointer();
  Lexeme next = Lexeme::next(parser);
  const DefinedKind *kind = find(next.keyword);
  if (!kind)
    return next.is(lex::String) ? nullptr : find(catchAllMnemonic);
  start += next.keyword.size();
  return kind->definition.isVerbatim ? kind : nullptr;
}

template <typename T>
LLVM_ATTRIBUTE_NOINLINE static T
parseWholeVerbatim(const DefinedKind &kind, DialectAsmParser &parser,
                   Type selfType, const char *start) {
  SmallVector<Attribute> values;
  return parseAndMake<T>(kind, parser, selfType, values, [&]() -> ParseResult {
    return parseVerbatim(parser, start, parser.getFullSymbolSpec().end(),
                         values.front());
  });
}

template <typename T>
static T parseInstance(const DefinedDialect &dialect, DialectAsmParser &parser,
                       Type selfType) {
  const char *start = nullptr;
  if (const auto *kind =
          findVerbatim(dialect, std::is_same_v<T, Type>, parser, start))
    return parseWholeVerbatim<T>(*kind, parser, selfType, start);
  bool isGeneric = Lexeme::next(parser).is(lex::String);
  const DefinedKind *kind = parseName(dialect, std::is_same_v<T, Type>, parser);
  if (!kind)
    return nullptr;
  T instance = isGeneric
                   ? parseGeneric<T>(*kind, parser, selfType)
                   : KindSyntax::parse<T>(*kind, parser, selfType,
                                          parser.getFullSymbolSpec().end());
  return instance && succeeded(parseEnd(*kind, parser)) ? instance : nullptr;
}

/// Whether what the kind's own syntax prints would read back.
static bool fitsFormat(const Parameters &parameters) {
  const KindDefinition &definition = parameters.kind->definition;
  if (!isKeyword(definition.getMnemonic()))
    return false;
  if (!definition.format)
    return true;
  Lookahead ahead;
  if (definition.isRecursive)
    ahead.space();
  parameters.kind->syntax->follow(ahead, parameters.values);
  ahead.allow({lex::Greater});
  return !ahead.isAmbiguous() &&
         (definition.isRecursive || !ahead.looksEnclosed());
}

static void printWhole(const Parameters &parameters, AsmPrinter &printer) {
  const DefinedKind &kind = *parameters.kind;
  const KindDefinition &definition = kind.definition;
  if (definition.isVerbatim && definition.getMnemonic() == catchAllMnemonic)
    return printVerbatim(printer, parameters.values.front());
  if (!parameters.fitsFormat.get([&] { return fitsFormat(parameters); })) {
    SmallVector<Attribute> values(parameters.values);
    if (definition.selfType)
      values[*definition.selfType] = nullptr;
    printer.printString(definition.getMnemonic());
    printer << '<' << kind.toDictionary(values) << '>';
    return;
  }
  printer << definition.getMnemonic();
  if (!definition.isRecursive)
    return kind.syntax->printBody(printer, parameters.values);
  printer << '<';
  printer.printString(cast<StringAttr>(parameters.values.front()));
  printer << ',';
  if (!definition.format || definition.format->elements.empty() ||
      !definition.format->elements.front().hasSpaceBefore)
    printer << ' ';
  kind.syntax->printBody(printer, parameters.values);
  printer << '>';
}

namespace {
/// What the text of an outermost recursive type has shown. To show each body
/// once, and not once on each path, keeps it short.
struct Shown {
  DenseSet<Type> bodies;
  /// The number of bodies that are open, and the types that would have nested
  /// too deeply among them.
  unsigned depth = 0;
  std::deque<Type> postponed;
};
} // namespace

static thread_local Shown *shown = nullptr;

static void descend(const Parameters &parameters, AsmPrinter &printer,
                    Shown *state) {
  parameters.extent.descend([&] {
    llvm::SaveAndRestore scope(shown, state);
    printWhole(parameters, printer);
  });
}

static void printNested(Type type, AsmPrinter &printer, Shown &state) {
  constexpr unsigned maxDepth = 32;
  const Parameters &parameters = *Parameters::of(type);
  if (parameters.hasBody && state.bodies.insert(type).second) {
    if (state.depth < maxDepth || !isWritingText(printer)) {
      llvm::SaveAndRestore nesting(state.depth, state.depth + 1);
      return descend(parameters, printer, &state);
    }
    state.postponed.push_back(type);
  }
  printer << parameters.kind->definition.getMnemonic() << '<';
  printer.printString(cast<StringAttr>(parameters.values.front()));
  printer << '>';
}

/// The first alias of a cycle's types has all their bodies, and so the others
/// need only their own.
static void skipDefinedCycle(Type type, AsmPrinter &printer, Shown &state) {
  if (!Parameters::of(type)->hasBody || !isWritingText(printer))
    return;
  std::shared_ptr<const Cycle> cycle = openCycle(type);
  if (llvm::none_of(cycle->types,
                    [&](Type each) { return hasDefinedAlias(printer, each); }))
    return;
  state.bodies.insert_range(cycle->types);
  state.bodies.erase(type);
}

static void printType(Type type, DialectAsmPrinter &printer) {
  const Parameters &parameters = *Parameters::of(type);
  if (!parameters.kind->definition.isRecursive)
    return descend(parameters, printer, shown);
  if (shown)
    return printNested(type, printer, *shown);
  Shown state;
  skipDefinedCycle(type, printer, state);
  printNested(type, printer, state);
  if (state.postponed.empty())
    return;
  llvm::SaveAndRestore scope(shown, &state);
  printer << " with [";
  for (llvm::ListSeparator comma; !state.postponed.empty();
       state.postponed.pop_front()) {
    state.bodies.erase(state.postponed.front());
    printer << StringRef(comma) << state.postponed.front();
  }
  printer << ']';
}

void graft::addInstanceHooks(DefinedDialect &dialect) {
  dialect.hooks.hasVerbatimKinds = llvm::any_of(
      dialect.definition->kinds, std::mem_fn(&KindDefinition::isVerbatim));
  dialect.hooks.printType = printType;
  dialect.hooks.printAttribute = [](Attribute attribute,
                                    DialectAsmPrinter &printer) {
    descend(*Parameters::of(attribute), printer, shown);
  };
  dialect.hooks.parseType = [&dialect](DialectAsmParser &parser) {
    return parseInstance<Type>(dialect, parser, nullptr);
  };
  dialect.hooks.parseAttribute = [&dialect](DialectAsmParser &parser,
                                            Type type) {
    return parseInstance<Attribute>(dialect, parser, type);
  };
}
