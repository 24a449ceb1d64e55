// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "TableGen/Cpp/Compiler.h"
#include "Registration/OpView.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CheckedArithmetic.h"

using namespace graft;
using namespace graft::tablegen;
using Kind = Node::Kind;

static Code constant(Datum value) {
  return [value = std::move(value)](Environment &) { return value; };
}

Code tablegen::callWith(Function function, std::vector<Code> arguments) {
  return [function = std::move(function),
          arguments = std::move(arguments)](Environment &in) {
    return function(llvm::map_to_vector<3>(
        arguments, [&](const Code &each) { return each(in); }));
  };
}

/// Without the namespaces that C++ files use.
static std::string shorten(StringRef name) {
  name.consume_front("::");
  for (StringRef each : {"mlir::", "llvm::", "std::"})
    name.consume_front(each);
  return name.str();
}

Code Compiler::unknown(const Twine &why) {
  if (gap.empty())
    gap = why.str();
  return constant({});
}

Code Compiler::compile(StringRef code) {
  std::optional<Node> node = parseCpp(code);
  return node ? compile(*node).code
              : unknown("it is more than a simple expression");
}

Datum Compiler::evaluate(const Node &constant) {
  Environment nothing;
  return compile(constant).code(nothing);
}

std::vector<Code> Compiler::compileAll(ArrayRef<Node> nodes) {
  std::vector<Code> all;
  for (const Node &each : nodes)
    all.push_back(compile(each).code);
  return all;
}

/// Reads a declared operand or result: a list if it is variadic, and else a
/// value that may be null. Empty if the op has none of that name.
static Code readValues(const OpDefinition &op,
                       function_ref<bool(StringRef)> isWanted) {
  for (GraftPartKind kind : {GraftPartOperand, GraftPartResult})
    for (auto [index, part] : llvm::enumerate(op.parts[kind]))
      if (isWanted(part.name))
        return [kind, index = index,
                isList = part.arity == Arity::Variadic](Environment &in) {
          std::optional<Span> span =
              in.op ? locatePart(*DefinedOp::lookup(in.op->getName()), in.op,
                                 kind, index)
                    : std::nullopt;
          if (!span)
            return Datum();
          ValueRange values = span->of(kind == GraftPartOperand
                                           ? ValueRange(in.op->getOperands())
                                           : in.op->getResults());
          if (isList)
            return Datum(values);
          return Datum(values.empty() ? Value() : values.front());
        };
  return nullptr;
}

static Code readAttribute(const OpDefinition &op,
                          function_ref<bool(StringRef)> isWanted) {
  for (const AttributeDefinition &each : op.attributes)
    if (isWanted(each.name))
      return [name = each.name](Environment &in) {
        return in.op ? Datum(in.op->getAttr(name)) : Datum();
      };
  return nullptr;
}

/// The value of `Enum::symbol`.
static std::optional<int64_t> findEnumCase(const Catalog &catalog,
                                           StringRef name, StringRef scope) {
  auto [owner, symbol] = name.rsplit("::");
  std::optional<Class> found = catalog.find(owner, scope);
  if (found && found->sort == ClassSort::Enum)
    for (Record each : found->record.getRecords("enumerants"))
      if (each.getText("symbol") == symbol)
        return each.getNumber("value");
  return std::nullopt;
}

Code Compiler::compileName(const Node &node) {
  StringRef name = node.text;
  std::string brief = shorten(name);
  if (name == "$_self")
    return [](Environment &in) { return in.self; };
  if (name == "$_inner" && inner)
    return inner;
  if (name == "$_builder" || name == "$_ctxt")
    return [](Environment &in) {
      return in.context ? Datum(in.context) : Datum();
    };
  if (name == "true" || name == "false")
    return constant(name == "true");
  if (brief == "nullopt" || brief == "ShapedType::kDynamic")
    return constant(brief == "nullopt" ? Datum(List())
                                       : Datum(ShapedType::kDynamic));
  if (op && name == "$_op")
    return [](Environment &in) { return in.op ? Datum(in.op) : Datum(); };
  if (op && name.starts_with("$")) {
    auto isWanted = [&](StringRef each) { return each == name.drop_front(); };
    for (auto *read : {readValues, readAttribute})
      if (Code code = read(*op, isWanted))
        return code;
  }
  if (llvm::is_contained(locals, name) || (isInLambda && !name.contains("::")))
    return [name = node.text](Environment &in) {
      for (const auto &[each, value] : llvm::reverse(in.locals))
        if (each == name)
          return value;
      return Datum();
    };
  if (std::optional<int64_t> value = findEnumCase(catalog, name, scope))
    return constant(*value);
  return unknown("it names '" + name + "'");
}

static Datum calculate(StringRef spelling, int64_t lhs, int64_t rhs) {
  auto checked = [](std::optional<int64_t> value) {
    return value ? Datum(*value) : Datum();
  };
  bool orEqual = spelling.size() == 2 && lhs == rhs;
  switch (spelling.front()) {
  case '<':
    return lhs < rhs || orEqual;
  case '>':
    return lhs > rhs || orEqual;
  case '|':
    return lhs | rhs;
  case '+':
    return checked(llvm::checkedAdd(lhs, rhs));
  case '-':
    return checked(llvm::checkedSub(lhs, rhs));
  case '*':
    return checked(llvm::checkedMul(lhs, rhs));
  default:
    if (rhs <= 0)
      return {};
    return spelling == "/" ? lhs / rhs : lhs % rhs;
  }
}

Code Compiler::compileInvocation(const Node &node) {
  const Node &lambda = node.children.front();
  if (lambda.kind != Kind::Lambda ||
      lambda.names.size() + 1 != node.children.size())
    return unknown("it calls what is no lambda");
  std::vector<Code> arguments =
      compileAll(ArrayRef(node.children).drop_front());
  llvm::append_range(locals, lambda.names);
  Code body = compile(lambda.children.front()).code;
  locals.resize(locals.size() - arguments.size());
  return [arguments, body, names = lambda.names](Environment &in) {
    auto values = llvm::map_to_vector<2>(
        arguments, [&](const Code &each) { return each(in); });
    for (auto [name, value] : llvm::zip(names, values))
      in.locals.emplace_back(name, value);
    Datum result = body(in);
    in.locals.pop_back_n(names.size());
    return result;
  };
}

Code Compiler::compileOperator(const Node &node) {
  if (node.text == "(")
    return compileInvocation(node);
  std::vector<Code> operands = compileAll(node.children);
  StringRef spelling = node.text;
  if (spelling == "&&" || spelling == "||")
    return [operands, isAnd = spelling == "&&"](Environment &in) {
      auto test = [&](const Code &each) { return each(in).getTruth(); };
      return fromTruth(isAnd ? holdsForAll(operands, test)
                             : holdsForAny(operands, test));
    };
  if (spelling == "?")
    return [operands](Environment &in) {
      std::optional<bool> truth = operands[0](in).getTruth();
      return truth ? operands[*truth ? 1 : 2](in) : Datum();
    };
  if (spelling == "!")
    return [operands](Environment &in) {
      return fromTruth(negate(operands[0](in).getTruth()));
    };
  if (spelling == "[")
    return operands.size() == 2 ? callWith(findMethod("[", 2), operands)
                                : unknown("it has a bad index");
  if (StringRef(node.children.back().text).contains_insensitive('u') &&
      spelling == "-" && node.children.back().kind == Kind::Number &&
      operands.size() == 1)
    return unknown("it negates an unsigned number");
  if (operands.size() == 1)
    operands.insert(operands.begin(), constant(0));
  return callWith(
      [spelling = node.text](ArrayRef<Datum> values) {
        if (spelling == "==" || spelling == "!=") {
          std::optional<bool> same = values[0].equals(values[1]);
          return fromTruth(spelling == "==" ? same : negate(same));
        }
        std::optional<int64_t> lhs = values[0].as<int64_t>();
        std::optional<int64_t> rhs = values[1].as<int64_t>();
        return lhs && rhs ? calculate(spelling, *lhs, *rhs) : Datum();
      },
      operands);
}

/// `all_of`, `any_of` or `none_of`, with a lambda.
Code Compiler::compileQuantifier(const Node &node, StringRef name) {
  const Node &lambda = node.children[1];
  Code range = compile(node.children[0]).code;
  locals.push_back(lambda.names.front());
  Code body = compile(lambda.children.front()).code;
  locals.pop_back();
  return [range, body, local = lambda.names.front(),
          name = name.str()](Environment &in) {
    std::optional<List> elements = range(in).as<List>();
    if (!elements)
      return Datum();
    auto test = [&](const Datum &each) {
      in.locals.emplace_back(local, each);
      std::optional<bool> truth = body(in).getTruth();
      in.locals.pop_back();
      return truth;
    };
    if (name == "all_of")
      return fromTruth(holdsForAll(*elements, test));
    std::optional<bool> any = holdsForAny(*elements, test);
    return fromTruth(name == "any_of" ? any : negate(any));
  };
}

/// It gives an unknown answer where the cast may change a number.
static Function castTo(StringRef type) {
  bool isWide =
      llvm::is_contained({"int64_t", "uint64_t", "size_t", "long"}, type);
  bool isSigned = type == "int" || type == "int32_t";
  int64_t most = isSigned || type == "unsigned" || type == "uint32_t"
                     ? INT32_MAX
                     : INT8_MAX;
  if (type == "bool")
    most = 1;
  return [=](ArrayRef<Datum> values) {
    int64_t number = values.front().as<int64_t>().value_or(0);
    return isWide || (number <= most && number >= (isSigned ? INT32_MIN : 0))
               ? values.front()
               : Datum();
  };
}

Compiler::Typed Compiler::compileCall(const Node &node) {
  std::string name = shorten(node.text);
  ArrayRef<Node> arguments = node.children;
  if (arguments.size() == 1 && !node.names.empty()) {
    if (llvm::is_contained({"isa", "isa_and_nonnull", "isa_and_present"}, name))
      return {compileIsa(node.names, compile(arguments.front()).code)};
    if (name == "cast")
      return compileCast(node.names.front(), compile(arguments.front()).code);
    if (name == "static_cast")
      return {
          callWith(castTo(shorten(node.names.front())), compileAll(arguments))};
  }
  if (llvm::is_contained({"all_of", "any_of", "none_of"}, name) &&
      arguments.size() == 2 && arguments[1].kind == Kind::Lambda &&
      arguments[1].names.size() == 1)
    return {compileQuantifier(node, name)};
  if (Function function = catalog.isImported(name)
                              ? nullptr
                              : findFunction(name, arguments.size()))
    return {callWith(function, compileAll(arguments))};
  if (StringRef owner = node.text; owner.consume_back("::get"))
    return {compileConstructor(owner, arguments)};
  if (op && arguments.empty()) {
    auto getter = [](StringRef part) {
      return "get" +
             llvm::convertToCamelFromSnakeCase(part, /*capitalizeFirst=*/true);
    };
    if (Code code = readValues(
            *op, [&](StringRef each) { return getter(each) == name; }))
      return {code};
    if (Code code = readAttribute(
            *op, [&](StringRef each) { return getter(each) + "Attr" == name; }))
      return {code};
  }
  return {unknown("it calls '" + node.text + "'")};
}

Compiler::Typed Compiler::compileMethod(const Node &node) {
  StringRef name = node.text;
  ArrayRef<Node> arguments = ArrayRef(node.children).drop_front();
  if (name == "getType" && node.names.size() == 1)
    return {compileConstructor(node.names.front(), arguments)};
  Typed object = compile(node.children.front());
  if (name == "isa" && arguments.empty())
    return {compileIsa(node.names, object.code)};
  if (name == "cast" && node.names.size() == 1)
    return compileCast(node.names.front(), object.code);
  if (name == "hasTrait" && node.names.size() == 1)
    return {compileHasTrait(node.names.front(), object.code)};
  if (object.cast && object.cast->isImported && name != "getContext")
    return {arguments.empty() ? compileGetter(*object.cast, name, object.code)
                              : unknown("it calls the method '" + name + "'")};
  bool isOfDialect = object.cast && name != "getContext";
  Function method = findMethod(
      isOfDialect ? object.cast->name + "." + name.str() : name.str(),
      node.children.size());
  if (!method)
    return {unknown("it calls the method '" + name + "'")};
  std::vector<Code> all = compileAll(arguments);
  all.insert(all.begin(), object.code);
  return {callWith(method, all)};
}

Compiler::Typed Compiler::compile(const Node &node) {
  switch (node.kind) {
  case Kind::Number:
    if (uint64_t value = 0;
        !StringRef(node.text).rtrim("uUlL").getAsInteger(0, value))
      return {constant(value)};
    return {unknown("it has the number " + node.text)};
  case Kind::String:
    return {constant(node.text)};
  case Kind::Name:
    return {compileName(node)};
  case Kind::Call:
    return compileCall(node);
  case Kind::Method:
    return compileMethod(node);
  case Kind::Operator:
    return {compileOperator(node)};
  case Kind::List:
    return {callWith([](ArrayRef<Datum> values) { return Datum(values); },
                     compileAll(node.children))};
  case Kind::Lambda:
    return {unknown("it has a lambda")};
  }
  llvm_unreachable("unknown kind of node");
}
