// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_TABLEGEN_PREDICATES_H
#define GRAFT_TABLEGEN_PREDICATES_H

#include "TableGen/Holes.h"

namespace graft::tablegen {

/// Compiles ODS's `Pred` records. Each leaf that is beyond the compiler becomes
/// a hole, about which the rest of its predicate can still decide.
class Predicates {
public:
  Predicates(const Catalog &catalog, StringRef scope, Holes &holes)
      : catalog(catalog), scope(scope), holes(holes) {}

  /// Narrows `base` by a predicate, and gives it the summary.
  TypeConstraint narrow(const TypeConstraint &base, Record predicate,
                        StringRef summary, const Use &use);
  /// With `isOnHeldType`, the predicate is about the type in a type attribute.
  AttributeConstraint narrow(const AttributeConstraint &base, Record predicate,
                             StringRef summary, const Use &use,
                             bool isOnHeldType = false);

  /// A predicate on an op has no holes of its own. `gap` says why it cannot
  /// always decide.
  Code compileForOp(Record predicate, const OpDefinition &op, std::string &gap);

  /// Whether all that meets it is of the kind of this full name.
  bool implies(Record predicate, StringRef kind) const;

private:
  struct Compiled {
    Code code;
    SmallVector<unsigned, 1> holes = {};
    /// The number of leaves, which bounds the time that it takes.
    size_t size = 1;
  };

  Compiled compile(Record predicate, unsigned depth);
  Compiled combine(Record predicate, unsigned depth);
  Compiled compileLeaf(Record predicate, StringRef code);
  /// Makes a hole of `partial`, which answers until that is filled.
  Compiled leaveOpen(Record predicate, StringRef gap, Code partial);
  Compiler makeCompiler() const;

  const Catalog &catalog;
  StringRef scope;
  Holes &holes;
  DenseMap<const void *, Compiled> cache;

  /// Set during `compileForOp`.
  const OpDefinition *op = nullptr;
  std::string opGap;
};

/// The C++ that a predicate stands for. A very long one is cut short.
std::string getCode(Record predicate);

/// Has a constraint that `narrow` has made ask these fillings. Leaves any other
/// alone.
void useFills(TypeConstraint &constraint,
              const std::shared_ptr<const Fills> &fills);
void useFills(AttributeConstraint &constraint,
              const std::shared_ptr<const Fills> &fills);

} // namespace graft::tablegen

#endif // GRAFT_TABLEGEN_PREDICATES_H
