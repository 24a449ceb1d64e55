// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "TableGen/Cpp/Parser.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace graft;
using namespace graft::tablegen;
using Kind = Node::Kind;

static bool isInName(char each) {
  return llvm::isAlnum(each) || each == '_' || each == '$';
}

static bool isName(StringRef token) {
  return !token.empty() && isInName(token.front()) &&
         !llvm::isDigit(token.front());
}

static size_t measureToken(StringRef code) {
  if (llvm::isDigit(code.front())) {
    size_t size =
        code.take_while([](char each) { return isInName(each) || each == '.'; })
            .size();
    bool hasExponent = !code.starts_with_insensitive("0x") &&
                       (code.substr(size - 1).starts_with_insensitive("e-") ||
                        code.substr(size - 1).starts_with_insensitive("e+"));
    return hasExponent
               ? size + 1 + code.substr(size + 1).take_while(isInName).size()
               : size;
  }
  if (isInName(code.front()))
    return code.take_while(isInName).size();
  if (code.front() == '"')
    return std::min(code.find('"', 1), code.size() - 1) + 1;
  return llvm::is_contained({"::", "->", "&&", "||", "==", "!=", "<=", ">="},
                            code.take_front(2))
             ? 2
             : 1;
}

static std::vector<StringRef> tokenize(StringRef code) {
  std::vector<StringRef> tokens;
  while (!(code = code.ltrim()).empty()) {
    if (code.starts_with("/*") || code.starts_with("//")) {
      code = code.split(code.starts_with("/*") ? "*/" : "\n").second;
    } else {
      tokens.push_back(code.take_front(measureToken(code)));
      code = code.drop_front(tokens.back().size());
    }
  }
  return tokens;
}

/// 0 for what is no binary operator.
static unsigned getPrecedence(StringRef token) {
  const std::initializer_list<StringRef> levels[] = {
      {"||"},     {"&&"},         {"|"}, {"==", "!="}, {"<", ">", "<=", ">="},
      {"+", "-"}, {"*", "/", "%"}};
  for (auto [index, level] : llvm::enumerate(levels))
    if (llvm::is_contained(level, token))
      return index + 1;
  return 0;
}

namespace {
/// After a mistake it has no tokens left, and so ends soon.
class Parser {
public:
  explicit Parser(ArrayRef<StringRef> tokens) : rest(tokens) {}

  Node parseExpression();
  bool isDone() const { return rest.empty() && !hasFailed; }

private:
  static constexpr unsigned maxDepth = 64;

  StringRef peek(size_t ahead = 0) const {
    return ahead < rest.size() ? rest[ahead] : "";
  }
  bool take(StringRef token) {
    bool isThere = peek() == token;
    rest = rest.drop_front(isThere);
    return isThere;
  }
  void expect(StringRef token) {
    if (!take(token))
      fail();
  }
  Node fail() {
    hasFailed = true;
    rest = {};
    return {Kind::List};
  }

  Node make(Kind kind, StringRef text, std::vector<Node> children,
            std::vector<std::string> names = {});
  std::vector<std::string> parseTemplateArguments();
  std::vector<Node> parseList(StringRef close, std::vector<Node> list = {});
  Node parseName();
  Node parseLambda();
  Node parsePrimary();
  Node parseUnary();
  Node parseBinary(unsigned least);

  ArrayRef<StringRef> rest;
  unsigned nesting = 0;
  bool hasFailed = false;
};
} // namespace

template <typename... Nodes>
static std::vector<Node> listOf(Nodes... nodes) {
  std::vector<Node> list;
  (list.push_back(std::move(nodes)), ...);
  return list;
}

Node Parser::make(Kind kind, StringRef text, std::vector<Node> children,
                  std::vector<std::string> names) {
  Node node = {kind, text.str(), std::move(children), std::move(names)};
  for (const Node &child : node.children)
    node.depth = std::max(node.depth, child.depth + 1);
  return node.depth > maxDepth ? fail() : std::move(node);
}

/// Takes nothing if the `<` is rather a comparison.
std::vector<std::string> Parser::parseTemplateArguments() {
  constexpr size_t maxTokens = 256;
  std::vector<std::string> arguments(1);
  size_t depth = 1;
  for (size_t ahead = 1; peek() == "<" && ahead < maxTokens; ++ahead) {
    StringRef token = peek(ahead);
    depth += token == "<";
    depth -= token == ">";
    if (depth == 0 && llvm::is_contained({"(", "{", "::"}, peek(ahead + 1))) {
      rest = rest.drop_front(ahead + 1);
      return arguments;
    }
    if (depth == 0 || token.empty() ||
        !(isInName(token.front()) ||
          llvm::is_contained({"::", ",", "<", ">"}, token)))
      break;
    if (token == "," && depth == 1)
      arguments.emplace_back();
    else
      arguments.back() += token;
  }
  return {};
}

std::vector<Node> Parser::parseList(StringRef close, std::vector<Node> list) {
  while (!hasFailed && !take(close)) {
    list.push_back(parseExpression());
    if (peek() != close)
      expect(",");
  }
  return list;
}

Node Parser::parseName() {
  std::string name = take("::") ? "::" : "";
  std::vector<std::string> arguments;
  while (true) {
    if (!isName(peek()))
      return fail();
    name += rest.consume_front();
    arguments = parseTemplateArguments();
    if (!take("::"))
      break;
    name += "::";
  }
  if (take("("))
    return make(Kind::Call, name, parseList(")"), std::move(arguments));
  if (peek() == "{")
    return make(Kind::Call, name, listOf(parsePrimary()), std::move(arguments));
  return {Kind::Name, name};
}

Node Parser::parseLambda() {
  auto skipPast = [&](StringRef last) {
    ArrayRef<StringRef> skipped =
        rest.take_until([&](StringRef each) { return each == last; });
    rest = rest.drop_front(skipped.size());
    expect(last);
    return skipped;
  };
  (void)skipPast("]");
  ArrayRef<StringRef> parameters =
      take("(") ? skipPast(")") : ArrayRef<StringRef>();
  std::vector<std::string> names;
  for (auto [index, token] : llvm::enumerate(parameters))
    if (index + 1 == parameters.size() || parameters[index + 1] == ",")
      names.push_back(token.str());
  (void)skipPast("{");
  expect("return");
  Node body = parseExpression();
  expect(";");
  expect("}");
  return make(Kind::Lambda, "", listOf(std::move(body)), std::move(names));
}

Node Parser::parsePrimary() {
  StringRef token = peek();
  if (take("(")) {
    Node inner = parseExpression();
    expect(")");
    return inner;
  }
  if (take("{"))
    return make(Kind::List, "", parseList("}"));
  if (take("["))
    return parseLambda();
  if (token.size() >= 2 && token.front() == '"' && token.back() == '"' &&
      !token.contains('\\'))
    return {Kind::String, rest.consume_front().drop_front().drop_back().str()};
  if (!token.empty() && llvm::isDigit(token.front()))
    return {Kind::Number, rest.consume_front().str()};
  return parseName();
}

Node Parser::parseUnary() {
  llvm::SaveAndRestore nested(nesting, nesting + 1);
  if (nesting > maxDepth)
    return fail();
  for (StringRef each : {"!", "-"})
    if (take(each))
      return make(Kind::Operator, each, listOf(parseUnary()));
  Node node = parsePrimary();
  while (!hasFailed) {
    if (take(".") || take("->")) {
      Node call = parseName();
      if (call.kind != Kind::Call)
        return fail();
      call.children.insert(call.children.begin(), std::move(node));
      node = make(Kind::Method, call.text, std::move(call.children),
                  std::move(call.names));
    } else if (take("[")) {
      node = make(Kind::Operator, "[", parseList("]", listOf(std::move(node))));
    } else if (take("(")) {
      // A lambda that is called at once, or a function object that has just
      // been made.
      bool isObject = node.kind == Kind::Call && node.children.empty();
      if (isObject)
        node = make(Kind::Call, node.text, parseList(")"));
      else
        node =
            make(Kind::Operator, "(", parseList(")", listOf(std::move(node))));
    } else {
      break;
    }
  }
  return node;
}

Node Parser::parseBinary(unsigned least) {
  Node node = parseUnary();
  for (unsigned level = 0; (level = getPrecedence(peek())) >= least;) {
    StringRef spelling = rest.consume_front();
    Node right = parseBinary(level + 1);
    node = make(Kind::Operator, spelling,
                listOf(std::move(node), std::move(right)));
  }
  return node;
}

Node Parser::parseExpression() {
  llvm::SaveAndRestore nested(nesting, nesting + 1);
  Node node = parseBinary(1);
  if (!take("?"))
    return node;
  Node ifTrue = parseExpression();
  expect(":");
  return make(Kind::Operator, "?",
              listOf(std::move(node), std::move(ifTrue), parseExpression()));
}

std::optional<Node> tablegen::parseCpp(StringRef code) {
  std::vector<StringRef> tokens = tokenize(code);
  Parser parser(tokens);
  Node node = parser.parseExpression();
  return parser.isDone() ? std::optional(std::move(node)) : std::nullopt;
}
