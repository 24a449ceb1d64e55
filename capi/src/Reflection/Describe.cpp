// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Definition/Traits.h"
#include "Reflection/Constraints.h"
#include "Reflection/Description.h"
#include "Reflection/Names.h"

#include <set>

using namespace graft;
using llvm::json::Array;
using llvm::json::Object;

static Object describeNamed(const std::string &name,
                            const Documentation &text) {
  return Object{{"name", name},
                {"summary", text.summary},
                {"description", text.description}};
}

/// In the order of the alphabet, so that it does not follow that of declaring.
template <typename Stock>
static Array listInterfaces(const Stock &stock, ArrayRef<Implementation> own) {
  std::set<std::string> names;
  for (const Interface *iface : stock)
    names.insert(iface->name.str());
  for (const Implementation &each : own)
    names.insert(each.iface->name.str());
  return Array(names);
}

/// The operands and attributes, in the order of declaring.
static Array listArguments(const OpDefinition &op) {
  Array names;
  size_t listed = 0;
  auto listOperands = [&](size_t end) {
    for (; listed < std::min(end, op.operands().size()); ++listed)
      names.push_back(op.operands()[listed].name);
  };
  for (const AttributeDefinition &attribute : op.attributes) {
    listOperands(attribute.operandsBefore);
    names.push_back(attribute.name);
  }
  listOperands(op.operands().size());
  return names;
}

namespace {
struct Describer {
  Object describe(const Part &part, GraftPartKind kind);
  Array describe(ArrayRef<AttributeDefinition> attributes,
                 StringRef enumName = {});
  Object describe(const OpDefinition &op);
  Object describe(const KindDefinition &kind);

  ConstraintDescriber constraints;
};
} // namespace

Object Describer::describe(const Part &part, GraftPartKind kind) {
  static constexpr StringLiteral arities[] = {"single", "optional", "variadic"};
  Object entry{{"name", part.name},
               {"arity", arities[static_cast<size_t>(part.arity)]}};
  if (kind == GraftPartOperand || kind == GraftPartResult)
    entry["constraint"] = constraints.describe(part.type, part.name);
  if (part.hasGroups())
    entry["groupSizes"] = part.groupSizes;
  if (kind == GraftPartRegion) {
    entry["isGraph"] = part.isGraph;
    entry["minBlocks"] = part.minBlocks;
    if (part.maxBlocks != INTPTR_MAX)
      entry["maxBlocks"] = part.maxBlocks;
  }
  return entry;
}

Array Describer::describe(ArrayRef<AttributeDefinition> attributes,
                          StringRef enumName) {
  Array all;
  for (const AttributeDefinition &each : attributes) {
    Object entry{{"name", each.name},
                 {"isOptional", each.isOptional},
                 {"constraint",
                  constraints.describe(each.constraint,
                                       enumName.empty() ? StringRef(each.name)
                                                        : enumName)}};
    if (!each.defaultText.empty())
      entry["default"] = each.defaultText;
    all.push_back(std::move(entry));
  }
  return all;
}

Object Describer::describe(const OpDefinition &op) {
  Object entry = describeNamed(op.name, op.documentation);
  for (GraftPartKind kind : {GraftPartOperand, GraftPartResult, GraftPartRegion,
                             GraftPartSuccessor}) {
    Array parts;
    for (const Part &part : op.parts[kind])
      parts.push_back(describe(part, kind));
    entry[(getNoun(kind) + "s").str()] = std::move(parts);
  }
  entry["attributes"] = describe(op.attributes);
  entry["arguments"] = listArguments(op);

  Array traits;
  for (GraftTrait trait : llvm::seq<GraftTrait>(numTraits))
    if (op.hasTrait(trait))
      traits.push_back(getTraitName(trait));
  entry["traits"] = std::move(traits);
  entry["implements"] =
      listInterfaces(op.getStockInterfaces(), op.implementations);
  entry["parents"] = Array(op.parents);
  if (!op.implicitTerminator.empty())
    entry["implicitTerminator"] = op.implicitTerminator;

  Array rules;
  for (const TypeRule &rule : op.typeRules)
    rules.push_back(Object{{"summary", rule.summary},
                           {"names", Array(rule.names)},
                           {"isEquality", !rule.model}});
  entry["typeRules"] = std::move(rules);
  entry["hasVerifier"] = !op.verifiers.empty();
  entry["hasFolder"] = op.hasFolder;

  // Aspects fill these in.
  entry["syntax"] = "generic";
  entry["effects"] = Array();
  entry["checks"] = Array();
  entry["canonicalizations"] = Array();
  for (const OpAspect &aspect : op.aspects.all())
    aspect.describe(entry);
  return entry;
}

Object Describer::describe(const KindDefinition &kind) {
  Object entry = describeNamed(kind.name, kind.documentation);
  entry["parameters"] =
      describe(kind.parameters, kind.isEnum ? kind.getMnemonic() : "");
  Array implements = listInterfaces(llvm::make_first_range(kind.interfaces),
                                    kind.implementations);
  if (kind.roles[GraftTypeRoleMemRefElement])
    implements.push_back("MemRefElementTypeInterface");
  if (kind.roles[GraftTypeRoleVectorElement])
    implements.push_back("VectorElementTypeInterface");
  if (kind.selfType) {
    implements.push_back("TypedAttr");
    entry["selfType"] = kind.parameters[*kind.selfType].name;
  }
  entry["implements"] = std::move(implements);
  entry["isRecursive"] = kind.isRecursive;
  entry["isEnum"] = kind.isEnum;
  entry["hasVerifier"] = !kind.verifiers.empty();
  entry["syntax"] = kind.syntax ? "custom" : "default";
  if (kind.isVerbatim)
    entry["syntax"] = "verbatim";
  if (kind.formatText || (kind.isEnum && !kind.syntax)) {
    entry["syntax"] = "format";
    entry["format"] = kind.formatText.value_or("$value");
  }
  return entry;
}

static Object describeInterface(const InterfaceDefinition &declared) {
  Object entry = describeNamed(declared.name, declared.documentation);
  entry["subject"] = getSubjectNoun(declared.subject);
  entry["isTrait"] = declared.isTrait;
  entry["bases"] = listInterfaces(declared.bases, {});
  entry["hasVerifier"] = !declared.verifiers.empty();
  Array methods;
  for (auto [index, name] : llvm::enumerate(declared.methods))
    methods.push_back(
        Object{{"name", name},
               {"hasDefault",
                declared.defaults && declared.defaults->methods[index]}});
  entry["methods"] = std::move(methods);
  return entry;
}

Object graft::describeDialect(const DialectDefinition &dialect) {
  Object root = describeNamed(dialect.name, dialect.documentation);
  root["format"] = descriptionFormat;
  root["formatVersion"] = descriptionVersion;
  root["version"] = dialect.version;
  std::set<std::string> dependencies(dialect.dependencies.begin(),
                                     dialect.dependencies.end());
  dependencies.erase(dialect.name);
  root["dependencies"] = Array(dependencies);
  root["implements"] =
      listInterfaces(ArrayRef<const Interface *>(), dialect.implementations);

  Describer describer;
  Array types;
  Array attributes;
  // Kinds come first, since an enum attribute has the best name for its enum.
  for (const KindDefinition &kind : dialect.kinds)
    (kind.isType ? types : attributes).push_back(describer.describe(kind));
  root["types"] = std::move(types);
  root["attributes"] = std::move(attributes);
  Array ops;
  for (const OpDefinition &op : dialect.ops)
    ops.push_back(describer.describe(op));
  root["ops"] = std::move(ops);
  root["enums"] = describer.constraints.takeEnums();
  Array interfaces;
  for (const InterfaceDefinition &declared : dialect.interfaces)
    interfaces.push_back(describeInterface(declared));
  root["interfaces"] = std::move(interfaces);

  root["canonicalizations"] = Array();
  root["hasMaterializer"] = false;
  root["hasAttributeVerifier"] = !dialect.attributeVerifiers.empty();
  root["holes"] = Array();
  // An import's aspect comes first, and reads what the others have written.
  for (const DialectAspect &aspect : llvm::reverse(dialect.aspects.all()))
    aspect.describe(root);
  return root;
}
