// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "TableGen/Predicates.h"
#include "Definition/Combinators.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace graft;
using namespace graft::tablegen;

constexpr unsigned maxDepth = 48;
constexpr size_t maxLeaves = 1 << 14;

/// "True", "False", "And", "Or", "Not", "SubstLeaves" or "Concat". Empty for a
/// leaf.
static StringRef getCombiner(Record predicate) {
  StringRef name = predicate.getRecord("kind").getName();
  name.consume_front("PredCombiner");
  return name;
}

static std::string substitute(StringRef code, StringRef pattern,
                              StringRef replacement, size_t maxSize) {
  std::string result;
  while (!pattern.empty() && code.contains(pattern) &&
         result.size() < maxSize) {
    result += (code.split(pattern).first + replacement).str();
    code = code.split(pattern).second;
  }
  return result + code.str();
}

static std::string spell(Record predicate, unsigned depth, size_t &budget) {
  constexpr size_t maxSize = 1 << 14;
  if (depth > maxDepth || budget == 0)
    return "...";
  --budget;
  StringRef combiner = getCombiner(predicate);
  if (combiner.empty()) {
    // `CPred` has put these around it.
    StringRef code = predicate.getText("predExpr").trim();
    return (code.starts_with("(") && code.ends_with(")")
                ? code.drop_front().drop_back().trim()
                : code)
        .str();
  }
  if (combiner == "True" || combiner == "False")
    return combiner.lower();
  SmallVector<std::string> parts;
  for (Record child : predicate.getRecords("children"))
    parts.push_back("(" + spell(child, depth + 1, budget) + ")");
  // `TruePred` is an `And` of nothing.
  if (parts.empty() && (combiner == "And" || combiner == "Or"))
    return combiner == "And" ? "true" : "false";
  std::string code = llvm::join(parts, combiner == "Or" ? " || " : " && ");
  if (combiner == "SubstLeaves")
    code = substitute(code, predicate.getText("pattern"),
                      predicate.getText("replacement"), maxSize);
  code = ((combiner == "Not" ? "!" : predicate.getText("prefix")) + code +
          predicate.getText("suffix"))
             .str();
  return code.size() > maxSize ? "..." : code;
}

std::string tablegen::getCode(Record predicate) {
  size_t budget = 1 << 10;
  return spell(predicate, 0, budget);
}

Compiler Predicates::makeCompiler() const {
  Compiler compiler(catalog, scope);
  compiler.op = op;
  return compiler;
}

template <typename CModel, typename Subject>
static Datum ask(const CModel &model, Subject subject, Environment &in) {
  bool matches = false;
  Error error = adopt(model.matches(model.userData, wrap(subject), &matches));
  matches &= !error;
  in.failure.record(std::move(error));
  return matches;
}

static Datum askFilling(unsigned number, StringRef name, const Code &partial,
                        Environment &in) {
  auto onTypes = in.fills ? in.fills->types.lookup(number) : nullptr;
  auto onAttributes = in.fills ? in.fills->attributes.lookup(number) : nullptr;
  std::optional<Type> type = in.self.as<Type>();
  std::optional<Attribute> attribute = in.self.as<Attribute>();
  if (onTypes && type)
    return ask(*onTypes, *type, in);
  if (onAttributes && attribute)
    return ask(*onAttributes, *attribute, in);
  if ((onTypes && attribute) || (onAttributes && type))
    in.failure.record(invalidDefinition(
        "the hole '{0}' is about {1}, but was filled for {2}", name,
        type ? "types" : "attributes", type ? "attributes" : "types"));
  return partial(in);
}

Predicates::Compiled Predicates::leaveOpen(Record predicate, StringRef gap,
                                           Code partial) {
  if (op) {
    opGap = gap;
    return {std::move(partial)};
  }
  SmallVector<StringRef> words;
  std::string code =
      predicate.isAnonymous() ? getCode(predicate) : predicate.getName().str();
  llvm::SplitString(code, words);
  std::string name = "predicate:" + llvm::join(words, " ");
  unsigned number =
      holes.add({Hole::Sort::Predicate, name, gap.str(), "", holes.all.size()});
  return {[number, name, partial = std::move(partial)](Environment &in) {
            return askFilling(number, name, partial, in);
          },
          {number}};
}

Predicates::Compiled Predicates::compileLeaf(Record predicate, StringRef code) {
  Compiler compiler = makeCompiler();
  Code compiled = compiler.compile(code);
  return compiler.gap.empty() ? Compiled{compiled}
                              : leaveOpen(predicate, compiler.gap, compiled);
}

static Code withSelf(Code self, Code body) {
  return [self = std::move(self), body = std::move(body)](Environment &in) {
    llvm::SaveAndRestore bound(in.self, self(in));
    return body(in);
  };
}

Predicates::Compiled Predicates::combine(Record predicate, unsigned depth) {
  StringRef combiner = getCombiner(predicate);
  if (combiner.empty() || combiner == "False" ||
      (combiner == "SubstLeaves" && predicate.getText("pattern") != "$_self"))
    return compileLeaf(predicate, getCode(predicate));

  Compiled all = {nullptr, {}, 1};
  std::vector<Code> children;
  for (Record child : predicate.getRecords("children")) {
    Compiled compiled = compile(child, depth + 1);
    children.push_back(compiled.code);
    for (unsigned number : compiled.holes)
      if (!llvm::is_contained(all.holes, number))
        all.holes.push_back(number);
    all.size += compiled.size;
    if (all.size > maxLeaves)
      return leaveOpen(predicate, "it is too large",
                       [](Environment &) { return Datum(); });
  }
  // Shared, so that a record that many use is not copied with each.
  all.code =
      [children =
           std::make_shared<const std::vector<Code>>(std::move(children)),
       isOr = combiner == "Or", isNot = combiner == "Not"](Environment &in) {
        auto test = [&](const Code &each) { return each(in).getTruth(); };
        std::optional<bool> truth =
            isOr ? holdsForAny(*children, test) : holdsForAll(*children, test);
        return fromTruth(isNot ? negate(truth) : truth);
      };

  Compiler compiler = makeCompiler();
  if (combiner == "SubstLeaves") {
    StringRef replacement = predicate.getText("replacement");
    compiler.isInLambda = isKeyword(replacement) && !replacement.contains('.');
    all.code = withSelf(compiler.compile(replacement), all.code);
  } else if (combiner == "Concat") {
    compiler.inner = all.code;
    all.code = compiler.compile((predicate.getText("prefix") + " $_inner " +
                                 predicate.getText("suffix"))
                                    .str());
  }
  return compiler.gap.empty() ? all
                              : leaveOpen(predicate, compiler.gap, all.code);
}

Predicates::Compiled Predicates::compile(Record predicate, unsigned depth) {
  if (!predicate)
    return {[](Environment &) { return Datum(true); }};
  if (auto found = cache.find(predicate.getKey()); found != cache.end())
    return found->second;
  // It stands in for itself where it is its own child.
  Compiled unknown = {[](Environment &) { return Datum(); }};
  cache[predicate.getKey()] = unknown;
  Compiled compiled = depth > maxDepth
                          ? leaveOpen(predicate, "it is too deep", unknown.code)
                          : combine(predicate, depth);
  return cache[predicate.getKey()] = compiled;
}

Code Predicates::compileForOp(Record predicate, const OpDefinition &definition,
                              std::string &gap) {
  llvm::SaveAndRestore inOp(op, &definition);
  decltype(cache) others = std::exchange(cache, decltype(cache)());
  Code code = compile(predicate, 0).code;
  cache = std::move(others);
  gap = std::exchange(opGap, "");
  return code;
}

static bool implies(Record predicate, function_ref<bool(StringRef)> isKind,
                    size_t &budget) {
  if (budget == 0)
    return false;
  --budget;
  auto test = [&](Record child) { return implies(child, isKind, budget); };
  SmallVector<Record> children = predicate.getRecords("children");
  StringRef combiner = getCombiner(predicate);
  if (!combiner.empty())
    return combiner == "And" ? llvm::any_of(children, test)
                             : combiner == "Or" && llvm::all_of(children, test);
  std::optional<Node> node = parseCpp(getCode(predicate));
  const Node *first = node ? &*node : nullptr;
  while (first && first->kind == Node::Kind::Operator && first->text == "&&")
    first = &first->children.front();
  return first &&
         llvm::is_contained({"isa", "llvm::isa", "mlir::isa"},
                            StringRef(first->text).ltrim(':')) &&
         first->names.size() == 1 && first->children.size() == 1 &&
         first->children.front().text == "$_self" &&
         isKind(first->names.front());
}

bool Predicates::implies(Record predicate, StringRef kind) const {
  size_t budget = 128;
  return ::implies(
      predicate,
      [&](StringRef written) {
        std::optional<Class> found = catalog.find(written, scope);
        return found && found->name == kind;
      },
      budget);
}

namespace {
/// The data of a predicate's model.
struct Check {
  Code code;
  /// No callback of a caller can come to be part of it.
  bool isClosed;
  std::shared_ptr<const Fills> fills = nullptr;
};
} // namespace

/// What is unknown passes.
template <typename Handle>
static GraftError match(void *data, Handle subject, bool *matches) {
  const auto &check = *static_cast<const Check *>(data);
  Environment in = {unwrap(subject).getContext(), unwrap(subject), nullptr,
                    check.fills.get()};
  *matches = check.code(in).getTruth() != false;
  return release(std::move(in.failure.error));
}

template <typename C>
using ModelOf =
    std::conditional_t<std::is_same_v<C, TypeConstraint>,
                       GraftTypePredicateModel, GraftAttributePredicateModel>;

template <typename C>
static C narrowBy(const C &base, Check check, StringRef summary) {
  bool isPure = check.isClosed;
  ModelOf<C> model = {sizeof(model), new Check(std::move(check)),
                      [](void *data) { delete static_cast<Check *>(data); },
                      match};
  C narrow = combinators::allOf(
      base, combinators::byCallback<C>(summary, &model, isPure));
  return combinators::withSummary(std::move(narrow), summary);
}

TypeConstraint Predicates::narrow(const TypeConstraint &base, Record predicate,
                                  StringRef summary, const Use &use) {
  Compiled compiled = compile(predicate, 0);
  for (unsigned number : compiled.holes)
    holes.addUse(number, use);
  return narrowBy(base, {compiled.code, compiled.holes.empty()}, summary);
}

AttributeConstraint Predicates::narrow(const AttributeConstraint &base,
                                       Record predicate, StringRef summary,
                                       const Use &use, bool isOnHeldType) {
  Compiled compiled = compile(predicate, 0);
  for (unsigned number : compiled.holes)
    holes.addUse(number, use);
  if (isOnHeldType)
    compiled.code =
        withSelf(makeCompiler().compile("$_self.getValue()"), compiled.code);
  return narrowBy(base, {compiled.code, compiled.holes.empty()}, summary);
}

template <typename C>
static void refill(C &constraint, const std::shared_ptr<const Fills> &fills) {
  auto *both = std::get_if<form::AllOf<C>>(&constraint.form);
  auto *callback =
      both ? std::get_if<form::Callback<ModelOf<C>>>(&both->second->form)
           : nullptr;
  if (!callback || callback->model->matches !=
                       static_cast<decltype(ModelOf<C>::matches)>(match))
    return;
  const auto &check = *static_cast<const Check *>(callback->model->userData);
  constraint.form = narrowBy(*both->first, {check.code, check.isClosed, fills},
                             constraint.summary)
                        .form;
}

void tablegen::useFills(TypeConstraint &constraint,
                        const std::shared_ptr<const Fills> &fills) {
  refill(constraint, fills);
}

void tablegen::useFills(AttributeConstraint &constraint,
                        const std::shared_ptr<const Fills> &fills) {
  refill(constraint, fills);
}
