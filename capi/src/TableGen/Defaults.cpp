// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "TableGen/Defaults.h"
#include "Definition/Binder.h"
#include "Definition/Builtins.h"
#include "Support/Names.h"
#include "TableGen/Cpp/Compiler.h"
#include "TableGen/Enums.h"
#include "llvm/Support/Regex.h"

using namespace graft;
using namespace graft::tablegen;
using Kind = Node::Kind;
using Text = std::optional<std::string>;

/// `{}` or `T()`, which only its name tells from the call of a function.
static bool isEmpty(const Node &node) {
  static const llvm::Regex typeName(
      "(^|::)(bool|int|unsigned|long|float|double|[a-z0-9]+_t|string|StringRef|"
      "ArrayRef|"
      "SmallVector|vector|optional|Type|Attribute|[A-Z][A-Za-z0-9]*(Attr|Type|"
      "Loc))$");
  return node.children.empty() &&
         (node.kind == Kind::List ||
          (node.kind == Kind::Call && typeName.match(node.text)));
}

/// Whether it is `SomeAttr::get(context, value)` or
/// `builder.getSomeAttr(value)`.
static bool wrapsValue(const Node &node) {
  StringRef name = node.text;
  return node.children.size() == 2 &&
         (node.kind == Kind::Call
              ? name.ends_with("Attr::get")
              : name.ends_with("Attr") &&
                    node.children.front().text == "$_builder");
}

static std::optional<int64_t> readEnumValue(const Node &node,
                                            Record enumeration) {
  StringRef symbol = StringRef(node.text).substr(node.text.rfind(':') + 1);
  if (node.children.empty() &&
      (node.kind == Kind::List ||
       (node.kind == Kind::Call && symbol == enumeration.getText("className"))))
    return 0;
  if (int64_t number = 0; node.kind == Kind::Number &&
                          !StringRef(node.text).getAsInteger(0, number))
    return number;
  if (node.kind == Kind::Call && node.text == "static_cast" &&
      node.children.size() == 1)
    return readEnumValue(node.children.front(), enumeration);
  if (node.kind == Kind::Operator && node.text == "|") {
    std::optional<int64_t> lhs = readEnumValue(node.children[0], enumeration);
    std::optional<int64_t> rhs = readEnumValue(node.children[1], enumeration);
    return lhs && rhs ? std::optional(*lhs | *rhs) : std::nullopt;
  }
  for (Record each : enumeration.getRecords("enumerants"))
    if (node.kind == Kind::Name && each.getText("symbol") == symbol)
      return each.getNumber("value");
  return std::nullopt;
}

static Text spellEnum(const Node &node, const Storage &storage) {
  std::optional<Enum> cases = readEnum(storage.enumeration);
  std::optional<int64_t> value = readEnumValue(
      wrapsValue(node) ? node.children.back() : node, storage.enumeration);
  if (!cases || !value ||
      !cases->getValue(*value & llvm::maskTrailingOnes<uint64_t>(cases->width)))
    return std::nullopt;
  if (!storage.holder)
    return llvm::formatv("{0} : i{1}", *value, cases->width).str();
  if (storage.holder.getNumber("hasCustomAssemblyFormat"))
    return std::nullopt;
  return cases->spell(*value, storage.constraint.getKindName(),
                      storage.holder.getText("assemblyFormat"));
}

namespace {
struct Maker {
  /// Null if the node is no such value.
  Attribute makeNumber(const Node &node, Type type);
  Attribute makeArray(const Node &node, const AttributeConstraint &constraint);
  Attribute make(const Node &node, const AttributeConstraint &constraint);

  Compiler compiler;
  MLIRContext *context;
};
} // namespace

static std::optional<double> readFloat(const Node &node) {
  if (node.kind == Kind::Operator && node.text == "-" &&
      node.children.size() == 1) {
    std::optional<double> magnitude = readFloat(node.children.front());
    return magnitude ? std::optional(-*magnitude) : std::nullopt;
  }
  if (node.kind == Kind::Call && node.children.size() == 1) {
    std::optional<double> value = readFloat(node.children.front());
    StringRef type = node.text == "static_cast" && node.names.size() == 1
                         ? node.names.front()
                         : node.text;
    if (value && type == "float")
      return static_cast<float>(*value);
    return type == "double" || type.ends_with("APFloat") ? value : std::nullopt;
  }
  StringRef text = node.text;
  bool isSingle = text.consume_back("f");
  double value = 0;
  if (!isEmpty(node) && (node.kind != Kind::Number || text.getAsDouble(value)))
    return std::nullopt;
  return isSingle ? static_cast<float>(value) : value;
}

Attribute Maker::makeNumber(const Node &node, Type type) {
  if (isa<FloatType>(type)) {
    std::optional<double> value = readFloat(node);
    return value ? FloatAttr::get(type, *value) : Attribute();
  }
  std::optional<int64_t> value =
      isEmpty(node) ? 0 : compiler.evaluate(node).as<int64_t>();
  if (!value)
    return nullptr;
  return IntegerAttr::get(
      type,
      APInt(64, type.isInteger(1) ? *value != 0 : *value)
          .sextOrTrunc(type.isIndex() ? 64 : type.getIntOrFloatBitWidth()));
}

Attribute Maker::makeArray(const Node &node,
                           const AttributeConstraint &constraint) {
  if (node.kind == Kind::Call && node.children.size() == 1 &&
      node.children[0].kind == Kind::List)
    return makeArray(node.children.front(), constraint);
  if (node.kind != Kind::List && !isEmpty(node))
    return nullptr;
  Type number = getDenseArrayElement(constraint.getKind(), context);
  const AttributeConstraint *element = constraint.getElement();
  SmallVector<Attribute> values;
  for (const Node &each : node.children) {
    values.push_back(number    ? makeNumber(each, number)
                     : element ? make(each, *element)
                               : nullptr);
    if (!values.back())
      return nullptr;
  }
  if (!number)
    return ArrayAttr::get(context, values);
  std::string text;
  llvm::raw_string_ostream stream(text);
  stream << "array<" << number << (values.empty() ? "" : ": ");
  llvm::interleaveComma(values, stream, [&](Attribute each) {
    each.print(stream, /*elideType=*/true);
  });
  return Binder(context).parseAttribute(text + ">");
}

Attribute Maker::make(const Node &given,
                      const AttributeConstraint &constraint) {
  const Node &node = wrapsValue(given) ? given.children.back() : given;
  GraftAttributeKind kind = constraint.getKind();
  if (Type type = constraint.getValueType(context);
      type && type.isIntOrIndexOrFloat())
    return makeNumber(node, type);
  if (kind == GraftAttributeArray || getDenseArrayElement(kind, context))
    return makeArray(node, constraint);
  if (kind == GraftAttributeElements && node.kind == Kind::List &&
      !node.children.empty()) {
    // The commonest of ODS's builders. A constraint that asks for another
    // refuses it.
    Type element = IntegerType::get(context, 64);
    auto values = llvm::map_to_vector(node.children, [&](const Node &each) {
      return makeNumber(each, element);
    });
    if (llvm::is_contained(values, nullptr))
      return nullptr;
    return DenseElementsAttr::get(
        RankedTensorType::get(static_cast<int64_t>(values.size()), element),
        values);
  }
  if (kind == GraftAttributeDictionary && isEmpty(node))
    return DictionaryAttr::get(context);
  if (node.kind != Kind::String && !isEmpty(node))
    return nullptr;
  auto text = StringAttr::get(context, isEmpty(node) ? "" : node.text);
  if (kind == GraftAttributeString || kind == GraftAttributeSymbolName)
    return text;
  return nullptr;
}

/// `nullptr`, `std::nullopt`, or a null attribute or type.
static bool isAbsent(const Node &node, const Storage &storage) {
  StringRef name = node.text;
  if (node.kind == Kind::Name)
    return name == "nullptr" || name.ends_with("nullopt");
  return isEmpty(node) && (storage.isOptional || name.ends_with("Attr") ||
                           name.ends_with("Attribute") ||
                           storage.constraint.getKind() == GraftAttributeType ||
                           (storage.constraint.getKind() == GraftAttributeAny &&
                            !storage.enumeration));
}

/// Whether `$0` is at most handed to MLIR's builders, and so stored as it is.
static bool passesValueOn(const Node &node, bool isHanded = true) {
  StringRef name = StringRef(node.text).substr(node.text.rfind(':') + 1);
  isHanded &=
      node.kind == Kind::Name || node.kind == Kind::List ||
      (node.kind == Kind::Method &&
       node.children.front().text == "$_builder") ||
      (node.kind == Kind::Call &&
       llvm::is_contained({"get", "static_cast", "cast", "ArrayRef"}, name));
  return node.text == "$0" ? isHanded
                           : llvm::all_of(node.children, [&](const Node &each) {
                               return passesValueOn(each, isHanded);
                             });
}

Text tablegen::spellDefault(const Catalog &catalog, StringRef code,
                            const Storage &storage, MLIRContext *scratch) {
  std::optional<Node> node = parseCpp(code);
  if (!node)
    return std::nullopt;
  if (isAbsent(*node, storage))
    return "";
  // ODS's builders of arrays have a lambda that calls the element's.
  if (!storage.builder.empty() && !storage.constraint.getElement())
    if (std::optional<Node> builder = parseCpp(storage.builder);
        !builder || !passesValueOn(*builder))
      return std::nullopt;
  if (storage.enumeration)
    return spellEnum(*node, storage);
  Attribute value =
      Maker{Compiler(catalog, ""), scratch}.make(*node, storage.constraint);
  // C++ does not ask that a default meet its constraint.
  Binder binder(scratch);
  FirstError failure;
  if (!value || !storage.constraint.bind(binder)(value, failure))
    return std::nullopt;
  std::string text;
  llvm::raw_string_ostream(text) << value;
  return text;
}
