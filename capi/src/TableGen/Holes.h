// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_TABLEGEN_HOLES_H
#define GRAFT_TABLEGEN_HOLES_H

#include "Definition/DialectDefinition.h"
#include "TableGen/Cpp/Compiler.h"

namespace graft::tablegen {

/// An op, a kind with its sigil, an interface or the dialect, and perhaps the
/// name of one of its parts.
struct Use {
  std::string owner;
  std::string part = {};
};

/// A piece of C++.
struct Hole {
  enum class Sort : uint8_t {
    Predicate,
    Directive,
    TypeRule,
    Default,
    Op,
    Kind,
    Interface,
    Dialect
  };

  Sort sort;
  std::string name;
  /// It may be empty.
  std::string reason;
  /// What its owner lacks: "verifier", an interface's name, and so on.
  std::string lack = {};
  /// Where its owner is among the dialect's ops, kinds or interfaces. For a
  /// predicate, its own number.
  size_t index = 0;
  std::vector<Use> uses = {};

  /// Set once the caller has named it to fill it.
  bool isTaken = false;
  bool isClosed = false;

  // What it has been filled with. A rule has its names from the start.
  Model<GraftSyntaxModel> directive = nullptr;
  TypeRule rule = {};
  std::string defaultText = {};
  /// Whether the attribute that has that default may stay absent.
  bool staysOptional = true;
};

/// What an op is given only once some hole has been filled.
struct PendingOp {
  size_t index;
  /// Empty if it has none that waits.
  std::string format = {};
  bool isConstant = false;
  bool hasRecursiveEffects = false;
};

/// A kind that is verbatim unless it gets a syntax.
struct PendingKind {
  size_t index;
  /// Empty if no directive can make it usable.
  std::string format;
  bool isTyped;
};

/// The holes of an imported dialect. It fits their fillings in when the dialect
/// is sealed, so that they can be given in any order.
struct Holes : Clonable<Holes, DialectAspect> {
  /// Gives the number of the hole of this name, which it adds if need be.
  unsigned add(Hole hole);
  void addUse(unsigned number, Use use) {
    all[number].uses.push_back(std::move(use));
  }

  /// Adds "owner:title", which only `owner` has.
  Hole &addOwn(Hole::Sort sort, StringRef owner, size_t index, StringRef title,
               StringRef reason = "");

  /// Null if there is none.
  Hole *find(StringRef name);
  /// The error for a name that there is not. It lists those of `sort` first.
  Error explainMissing(StringRef name, std::optional<Hole::Sort> sort) const;

  Error adjust(DialectDefinition &dialect) override;
  Error complete(DialectDefinition &dialect) override;
  void provide(MLIRContext *context) const override;
  void install(DefinedDialect &dialect) const override {}
  void describe(llvm::json::Object &dialect) const override;

  std::deque<Hole> all;
  Fills fills;
  std::vector<PendingOp> ops;
  std::vector<PendingKind> kinds;
  std::vector<std::string> stockDependencies;
  bool refusesOpen = false;
  /// Set to describe a stock dialect, whose own C++ fills every hole.
  bool isStock = false;

private:
  /// By their names without white space.
  llvm::StringMap<unsigned> numbers;
};

inline std::string getOwnerName(const KindDefinition &kind) {
  return (kind.isType ? "!" : "#") + kind.name;
}

/// Gives an op a format with the directives that have been filled, unless it
/// cannot have that. Then it is left as it was.
Error tryFormat(OpDefinition &op, StringRef format, Holes &holes);
Error tryFormat(KindDefinition &kind, StringRef format, Holes &holes);

} // namespace graft::tablegen

#endif // GRAFT_TABLEGEN_HOLES_H
