// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_TABLEGEN_CPP_COMPILER_H
#define GRAFT_TABLEGEN_CPP_COMPILER_H

#include "Support/Model.h"
#include "TableGen/Catalog.h"
#include "TableGen/Cpp/Library.h"
#include "TableGen/Cpp/Parser.h"

namespace graft::tablegen {

/// The predicates with which holes have been filled, by the holes' numbers.
struct Fills {
  DenseMap<unsigned, Model<GraftTypePredicateModel>> types;
  DenseMap<unsigned, Model<GraftAttributePredicateModel>> attributes;
};

/// What an expression is evaluated in.
struct Environment {
  MLIRContext *context = nullptr;
  /// `$_self`.
  Datum self = {};
  /// Null outside a predicate on an op.
  Operation *op = nullptr;
  const Fills *fills = nullptr;
  /// The parameters of the lambdas around it.
  SmallVector<std::pair<StringRef, Datum>, 2> locals = {};
  FirstError failure = {};
};

/// It belongs to no context, and to no file.
using Code = std::function<Datum(Environment &)>;

/// Turns C++ into what can be evaluated. Whatever it does not know evaluates as
/// unknown, and so spoils no more than it must.
class Compiler {
public:
  /// Names are looked up in the C++ namespace `scope`.
  Compiler(const Catalog &catalog, StringRef scope)
      : catalog(catalog), scope(scope) {}

  Code compile(StringRef code);
  /// Unknown for one that needs a context.
  Datum evaluate(const Node &constant);

  /// Why the first thing that is unknown is, or nothing.
  std::string gap;

  /// The dialects of the types that it makes.
  std::vector<std::string> dialects;

  /// If it is set, the expression can name this op's parts.
  const OpDefinition *op = nullptr;
  /// What `$_inner` stands for. It may be empty.
  Code inner;
  /// Whether any bare name may be a parameter of a lambda around it.
  bool isInLambda = false;

private:
  struct Typed {
    Code code;
    /// Set if the expression is a cast to a class of a dialect.
    std::optional<Class> cast = std::nullopt;
  };

  Code unknown(const Twine &why);
  Typed compile(const Node &node);
  std::vector<Code> compileAll(ArrayRef<Node> nodes);
  Code compileName(const Node &node);
  Code compileInvocation(const Node &node);
  Code compileOperator(const Node &node);
  Code compileQuantifier(const Node &node, StringRef name);
  Typed compileCall(const Node &node);
  Typed compileMethod(const Node &node);

  // Classes.cpp
  using Test = std::function<std::optional<bool>(const Datum &)>;
  Test compileTest(StringRef written);
  Code compileIsa(ArrayRef<std::string> classes, Code subject);
  Code compileHasTrait(StringRef written, Code subject);
  Typed compileCast(StringRef written, Code subject);
  Code compileGetter(const Class &owner, StringRef method, Code subject);
  Code compileConstructor(StringRef written, ArrayRef<Node> arguments);

  const Catalog &catalog;
  StringRef scope;
  std::vector<std::string> locals;
};

/// Calls `function` on the values of `arguments`.
Code callWith(Function function, std::vector<Code> arguments);

} // namespace graft::tablegen

#endif // GRAFT_TABLEGEN_CPP_COMPILER_H
