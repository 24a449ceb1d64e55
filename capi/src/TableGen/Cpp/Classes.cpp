// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The expressions that name a class: `isa`, `cast`, getters and `get`.

#include "Registration/DefinedKind.h"
#include "Runtime/OwnKinds.h"
#include "Syntax/Verbatim.h"
#include "TableGen/Cpp/Compiler.h"
#include "TableGen/Enums.h"
#include "TableGen/Parameters.h"
#include "llvm/ADT/StringExtras.h"

using namespace graft;
using namespace graft::tablegen;

/// Empty for what is neither a type nor an attribute, or is a null one.
static StringRef getKindName(const Datum &value) {
  if (std::optional<Type> type = value.as<Type>())
    return type->getAbstractType().getName();
  std::optional<Attribute> attribute = value.as<Attribute>();
  return attribute ? attribute->getAbstractAttribute().getName() : "";
}

static const Parameters *getParameters(const Datum &value) {
  if (std::optional<Type> type = value.as<Type>())
    return Parameters::of(*type);
  return Parameters::of(value.as<Attribute>().value_or(Attribute()));
}

/// Whether it is of a kind that only its dialect's C++ knows.
static bool isOfUnknownKind(const Datum &value) {
  return getKindName(value).ends_with(catchAllMnemonic);
}

/// C++ can attach an interface to anything, and the files do not say so. That
/// is taken never to be done to the plainest of MLIR's types and attributes.
static bool isPlain(const Datum &value) {
  std::optional<Type> type = value.as<Type>();
  return type ? type->isIntOrIndexOrFloat()
              : value.as<IntegerAttr>() || value.as<FloatAttr>() ||
                    value.as<UnitAttr>();
}

Compiler::Test Compiler::compileTest(StringRef written) {
  std::optional<Class> found = catalog.find(written, scope);
  bool isInterface = found && found->sort == ClassSort::Interface;
  std::string cppName = isInterface && found->record
                            ? getTraitClass(found->record)
                            : qualify(written);
  if (!found && !findClassTest(cppName))
    cppName = qualify(scope, written);
  // A stock class does not know the kinds of its dialect's import, though an
  // interface has been given to others too.
  ClassTest stock = (found && found->isImported) ||
                            (!isInterface && catalog.isImported(cppName))
                        ? nullptr
                        : findClassTest(cppName);
  if (isInterface && !stock)
    unknown("C++ may give '" + written + "' to more than the files do");
  if (stock || isInterface)
    return [stock, declarers = catalog.findDeclarers(cppName)](
               const Datum &value) -> std::optional<bool> {
      if ((stock && stock(value)) || declarers.contains(getKindName(value)))
        return true;
      if (stock ? isOfUnknownKind(value) && declarers.contains("")
                : !isPlain(value))
        return std::nullopt;
      return false;
    };
  if (found && found->sort == ClassSort::Enum)
    if (std::optional<Enum> cases = readEnum(found->record))
      return
          [cases = std::make_shared<const Enum>(*cases)](const Datum &value) {
            std::optional<Attribute> attribute = value.as<Attribute>();
            return attribute && cases->getValue(*attribute);
          };
  if (found && !found->name.empty() &&
      (found->sort == ClassSort::Type || found->sort == ClassSort::Attribute))
    return [name = found->name,
            isType = found->sort == ClassSort::Type](const Datum &value) {
      return getKindName(value) == name &&
             value.as<Type>().has_value() == isType;
    };

  unknown("it names the class '" + written + "'");
  // An instance of a kind without a mnemonic is among the dialect's others.
  bool isKind = found && found->isImported;
  return [isKind](const Datum &value) -> std::optional<bool> {
    return isKind && !isOfUnknownKind(value) ? std::optional(false)
                                             : std::nullopt;
  };
}

Code Compiler::compileIsa(ArrayRef<std::string> classes, Code subject) {
  std::vector<Test> tests;
  for (const std::string &each : classes)
    tests.push_back(compileTest(each));
  return [tests, subject = std::move(subject)](Environment &in) {
    Datum value = subject(in);
    if (value.getTruth() != true)
      return fromTruth(value.getTruth());
    return fromTruth(
        holdsForAny(tests, [&](const Test &test) { return test(value); }));
  };
}

static Datum hasValueSemantics(ArrayRef<Datum> values) {
  std::optional<Type> type = values.front().as<Type>();
  return type && !isOwnKind(*type) ? Datum(type->hasTrait<ValueSemantics>())
                                   : Datum();
}

/// Unlike an interface, a trait cannot be attached later.
Code Compiler::compileHasTrait(StringRef written, Code subject) {
  std::string cppName = qualify(written);
  if (cppName == "ValueSemantics")
    return callWith(hasValueSemantics, {std::move(subject)});
  llvm::StringSet<> declarers = catalog.findDeclarers(cppName);
  if (declarers.empty() || !catalog.isImported(cppName))
    return unknown("it names the trait '" + written + "'");
  return callWith(
      [declarers](ArrayRef<Datum> values) {
        StringRef kind = getKindName(values.front());
        return kind.empty() || isOfUnknownKind(values.front())
                   ? Datum()
                   : Datum(declarers.contains(kind));
      },
      {std::move(subject)});
}

Compiler::Typed Compiler::compileCast(StringRef written, Code subject) {
  Test test = compileTest(written);
  Typed cast = {[test, subject = std::move(subject)](Environment &in) {
    Datum value = subject(in);
    return value.isKnown() && test(value) == true ? value : Datum();
  }};
  std::optional<Class> found = catalog.find(written, scope);
  bool isBuiltin = findClassTest(qualify(written)) ||
                   (found && found->getDialect() == "builtin");
  if (!isBuiltin && (!found || found->sort != ClassSort::Enum))
    cast.cast = found.value_or(Class{ClassSort::Type, ""});
  return cast;
}

Code Compiler::compileGetter(const Class &owner, StringRef method,
                             Code subject) {
  for (const Argument &parameter : owner.record.getDag("parameters")) {
    if ("get" + llvm::convertToCamelFromSnakeCase(parameter.name,
                                                  /*capitalizeFirst=*/true) !=
        method)
      continue;
    if (!hasPlainSyntax(catalog, owner.record))
      return unknown("it reads a parameter of '" + owner.name +
                     "', whose text is kept verbatim");
    return [subject = std::move(subject),
            name = parameter.name.str()](Environment &in) {
      const Parameters *parameters = getParameters(subject(in));
      auto index = parameters ? parameters->kind->definition.findParameter(name)
                              : std::nullopt;
      if (!index)
        return Datum();
      Attribute value = parameters->values[*index];
      if (auto type = dyn_cast_if_present<TypeAttr>(value))
        return Datum(type.getValue());
      // A number's truth is not that of its attribute.
      std::optional<int64_t> number = Datum(value).as<int64_t>();
      return number ? Datum(*number) : Datum(value);
    };
  }
  return unknown("it calls the method '" + method + "'");
}

/// Null if the value cannot be that parameter.
static Attribute toParameter(const Datum &value,
                             const AttributeConstraint &constraint,
                             MLIRContext *context) {
  if (std::optional<Type> type = value.as<Type>())
    return TypeAttr::get(*type);
  if (std::optional<std::string> text = value.as<std::string>())
    return StringAttr::get(context, *text);
  auto integer =
      dyn_cast_if_present<IntegerType>(constraint.getValueType(context));
  std::optional<int64_t> number = value.as<int64_t>();
  if (!integer || !number)
    return value.as<Attribute>().value_or(Attribute());
  return IntegerAttr::get(integer,
                          APInt(64, *number).sextOrTrunc(integer.getWidth()));
}

static Datum makeOwnType(MLIRContext *context, StringRef name,
                         ArrayRef<Datum> arguments) {
  const DefinedKind *kind = DefinedKind::lookup(context, /*isType=*/true, name);
  if (!kind || kind->definition.isVerbatim)
    return {};
  SmallVector<Attribute> values;
  for (auto [argument, parameter] :
       llvm::zip(arguments, kind->definition.parameters))
    if (!values.emplace_back(
            toParameter(argument, parameter.constraint, context)))
      return {};
  Type type =
      kind->make<Type>(values, UnknownLoc::get(context), [](const Twine &) {});
  return type ? Datum(type) : Datum();
}

static Datum makeStockType(MLIRContext *context, StringRef name,
                           ArrayRef<Datum> arguments) {
  SmallVector<std::string> numbers;
  for (const Datum &each : arguments)
    numbers.push_back(llvm::itostr(each.as<int64_t>().value_or(0)));
  std::string text =
      name.consume_front("builtin.") ? name.str() : "!" + name.str();
  if (!numbers.empty())
    text += "<" + llvm::join(numbers, ", ") + ">";
  Type type = Binder(context).parseType(text);
  return type ? Datum(type) : Datum();
}

Code Compiler::compileConstructor(StringRef written, ArrayRef<Node> arguments) {
  if (!arguments.empty() && (arguments.front().text == "$_ctxt" ||
                             arguments.front().text == "getContext"))
    arguments = arguments.drop_front();
  std::optional<Class> found = catalog.find(written, scope);
  bool isKnown =
      found && found->sort == ClassSort::Type && !found->name.empty();
  if (isKnown && found->isImported)
    // With fewer, it is a builder of the dialect's own, which may mean
    // anything.
    isKnown = hasPlainSyntax(catalog, found->record) &&
              (arguments.empty() ||
               arguments.size() == found->record.getDag("parameters").size());
  else if (isKnown)
    isKnown = llvm::all_of(arguments, [](const Node &each) {
      return each.kind == Node::Kind::Number;
    });
  if (!isKnown)
    return unknown("it makes a '" + written + "'");
  dialects.push_back(found->getDialect().str());
  return [name = found->name,
          make = found->isImported ? makeOwnType : makeStockType,
          codes = compileAll(arguments)](Environment &in) {
    auto values =
        llvm::map_to_vector(codes, [&](const Code &each) { return each(in); });
    return in.context ? make(in.context, name, values) : Datum();
  };
}
