// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The syntax of a dialect's types and attributes.

#include "Registration/DefinedDialect.h"
#include "Support/Names.h"
#include "Syntax/HandWritten.h"
#include "Syntax/Spelling.h"
#include "mlir/IR/DialectImplementation.h"

using namespace graft;

namespace {
/// `<first, second>`, or nothing if all the parameters are left out.
class DefaultSyntax {
public:
  DefaultSyntax(const DefinedKind &kind, Binder &binder) : kind(&kind) {
    for (auto [index, parameter] : llvm::enumerate(kind.definition.parameters))
      if (index != kind.definition.selfType)
        written.emplace_back(
            index, Spelling(parameter.constraint, binder, /*byElement=*/true));
  }

  ParseResult operator()(AsmParser &parser,
                         MutableArrayRef<Attribute> values) const {
    bool isOpen = false;
    for (const auto &[index, spelling] : written) {
      const AttributeDefinition &parameter = kind->definition.parameters[index];
      if (parameter.isOptional) {
        if (failed(isOpen ? parser.parseOptionalComma()
                          : parser.parseOptionalLess()))
          break;
      } else if (isOpen ? parser.parseComma() : parser.parseLess()) {
        return failure();
      }
      isOpen = true;
      if (spelling.parse(parser, parameter.name, /*isOptional=*/false,
                         values[index]))
        return failure();
    }
    return isOpen ? parser.parseGreater() : success();
  }

  void operator()(AsmPrinter &printer, ArrayRef<Attribute> values) const {
    ArrayRef<std::pair<unsigned, Spelling>> shown = written;
    while (!shown.empty() &&
           values[shown.back().first] == kind->getDefault(shown.back().first))
      shown = shown.drop_back();
    if (shown.empty())
      return;
    printer << '<';
    llvm::interleaveComma(shown, printer, [&](const auto &entry) {
      entry.second.print(printer, values[entry.first]);
    });
    printer << '>';
  }

private:
  const DefinedKind *kind;
  std::vector<std::pair<unsigned, Spelling>> written;
};

struct KindsAspect : Clonable<KindsAspect, DialectAspect> {
  void install(DefinedDialect &dialect) const override;
  Error bind(DefinedDialect &dialect) const override;
};
} // namespace

/// Parses a kind's name and its parameters. Null after an error.
static const DefinedKind *parseInstance(const Dialect &dialect, bool isType,
                                        DialectAsmParser &parser, Type selfType,
                                        SmallVectorImpl<Attribute> &values) {
  SMLoc start = parser.getCurrentLocation();
  StringRef mnemonic;
  if (parser.parseKeyword(&mnemonic))
    return nullptr;
  SmallString<64> name = {dialect.getNamespace(), ".", mnemonic};
  const DefinedKind *kind =
      DefinedKind::lookup(dialect.getContext(), isType, name);
  if (!kind) {
    parser.emitError(start)
        << "unknown " << (isType ? "type" : "attribute") << " `" << mnemonic
        << "` in dialect `" << dialect.getNamespace() << "`";
    return nullptr;
  }
  if (parseParameters(parser, *kind, selfType, values))
    return nullptr;
  // MLIR would skip whatever is left of the text.
  SMLoc end = parser.getCurrentLocation();
  if (end.getPointer() < parser.getFullSymbolSpec().end()) {
    parser.emitError(end) << "unexpected text after "
                          << kind->definition.describe();
    return nullptr;
  }
  return kind;
}

template <typename T>
static void printInstance(T instance, DialectAsmPrinter &printer) {
  const auto &[kind, values] = *Parameters::of(instance);
  printer << StringRef(kind->definition.name).split('.').second;
  kind->printBody(printer, values);
}

void KindsAspect::install(DefinedDialect &dialect) const {
  for (const KindDefinition &kind : dialect.definition->kinds)
    DefinedKind::insert(kind, dialect);
  dialect.hooks.printType = printInstance<Type>;
  dialect.hooks.printAttribute = printInstance<Attribute>;
  dialect.hooks.parseType = [&dialect](DialectAsmParser &parser) {
    SmallVector<Attribute> values;
    const DefinedKind *kind =
        parseInstance(dialect, /*isType=*/true, parser, nullptr, values);
    return kind ? kind->getType(values) : Type();
  };
  dialect.hooks.parseAttribute = [&dialect](DialectAsmParser &parser,
                                            Type type) {
    SmallVector<Attribute> values;
    const DefinedKind *kind =
        parseInstance(dialect, /*isType=*/false, parser, type, values);
    return kind ? kind->getAttribute(values) : Attribute();
  };
}

Error KindsAspect::bind(DefinedDialect &dialect) const {
  Binder binder(dialect.getContext());
  for (const KindDefinition &definition : dialect.definition->kinds) {
    DefinedKind *kind = DefinedKind::lookup(dialect.getContext(),
                                            definition.isType, definition.name);
    if (Error error = kind->bind(binder))
      return error;
    if (!definition.syntax) {
      DefaultSyntax syntax(*kind, binder);
      kind->parseBody = syntax;
      kind->printBody = syntax;
      continue;
    }
    kind->parseBody = [kind](AsmParser &parser,
                             MutableArrayRef<Attribute> values) {
      return parseByHand(*kind, parser, values);
    };
    kind->printBody = [kind](AsmPrinter &printer, ArrayRef<Attribute> values) {
      printByHand(*kind, printer, values);
    };
  }
  return nullptr;
}

static GraftKindDefinition addKind(GraftDialect handle, bool isType,
                                   StringRef mnemonic) {
  GraftKindDefinition result = {nullptr};
  declare(handle, [&](DialectDefinition &dialect) {
    DialectDraft *draft = unwrap(handle);
    dialect.aspects.getOrAdd<KindsAspect>();
    KindDefinition &kind = dialect.kinds.emplace_back(
        dialect.name + "." + mnemonic.str(), isType, draft);
    result = wrap(&kind);
    if (!draft->names.insert(((isType ? "!" : "#") + mnemonic).str()).second)
      return makeError(GraftErrorAlreadyExists, "it defines {0} twice",
                       kind.describe());
    return checkDottedName(kind.getNoun(), mnemonic);
  });
  return result;
}

GraftKindDefinition graftDialectAddType(GraftDialect dialect,
                                        MlirStringRef name) {
  return addKind(dialect, /*isType=*/true, toStringRef(name));
}

GraftKindDefinition graftDialectAddAttribute(GraftDialect dialect,
                                             MlirStringRef name) {
  return addKind(dialect, /*isType=*/false, toStringRef(name));
}

void graftKindDefinitionSetSyntax(GraftKindDefinition kind,
                                  const GraftSyntaxModel *model) {
  Model<GraftSyntaxModel> adopted;
  Error refusal = adoptSyntax(model, adopted);
  declare(kind, [&](KindDefinition &self) -> Error {
    if (!refusal && std::exchange(self.syntax, adopted))
      return makeError(GraftErrorAlreadyExists,
                       "it has been given a syntax already");
    return std::move(refusal);
  });
}
