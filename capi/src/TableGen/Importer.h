// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_TABLEGEN_IMPORTER_H
#define GRAFT_TABLEGEN_IMPORTER_H

#include "TableGen/Parameters.h"
#include "TableGen/Predicates.h"

namespace graft::tablegen {

/// Fills an empty dialect with what the catalog has under its name. With
/// `isStock`, the result is only fit to be described.
Error importDialect(const Catalog &catalog, GraftDialect dialect,
                    bool isStock = false);

/// The state of that. Its methods are in a file for each sort of record.
struct Importer {
  Importer(const Catalog &catalog, const DialectRecords &records,
           GraftDialect handle);

  // Importer.cpp
  Error run();
  void importDialectHooks();
  void dependOn(StringRef dialect);
  void dependOnKinds(const AttributeConstraint &constraint);
  /// The class of a type or an op that the dialect's C++ names.
  std::optional<Class> find(StringRef written) const {
    return catalog.find(written, scope);
  }
  void addDirectives(StringRef format, const std::string &owner);

  // Constraints.cpp
  TypeConstraint readType(Record constraint, const Use &use);
  Storage readAttribute(Record constraint, const Use &use);
  /// `code` may be empty. An attribute whose default is a hole is optional.
  void setDefault(AttributeDefinition &attribute, StringRef code,
                  const Storage &storage, const std::string &owner,
                  size_t index);

  // Interfaces.cpp
  void declareTraits();
  /// Gives an op or a kind one of the dialects' own traits, or else a hole.
  void implement(Record trait, Record holder,
                 std::vector<Implementation> &implementations,
                 const std::string &owner, size_t index);

  // Kinds.cpp
  void importKind(Record record);

  // Ops.cpp
  Error importOp(Record record);

  const Catalog &catalog;
  const DialectRecords &records;
  GraftDialect handle;
  DialectDefinition &dialect;
  /// The dialect's namespace in C++.
  StringRef scope;
  Holes &holes;
  Predicates predicates;
  /// For builtin types and attributes.
  MLIRContext scratch;
};

/// The state of importing one op.
struct OpImporter {
  // Ops.cpp
  void addValue(GraftPartKind kind, const Argument &argument);
  void addAttribute(Record constraint, StringRef name);
  void addProperty(Record property, StringRef name);
  void addRegion(const Argument &argument);
  void addParts();
  void addSyntax();
  Hole &addHole(const Twine &title, StringRef reason = "") {
    return importer.holes.addOwn(Hole::Sort::Op, op.name, pending.index,
                                 title.str(), reason);
  }

  // Traits.cpp
  void addTraits();
  void addStockTraits();
  void addRelatives(Record trait);
  void addEffects();
  void addGraphRegions();
  void addSymbol();
  void addNames();
  bool has(StringRef cppTrait) const;
  bool overrides(StringRef methods) const;
  bool declaresMethods(StringRef cppInterface) const;

  // TypeRules.cpp
  /// For a `PredOpTrait`.
  void addPredicate(Record trait);
  bool addTypeRule(Record trait);
  void addCheck(Record trait);

  Importer &importer;
  Record record;
  OpDefinition &op;
  PendingOp pending;
  SmallVector<Record> traits;
  std::string format;
  /// Why the format would not be read as ODS reads it, or nothing.
  std::string formatGap = {};
  /// The effects on parts, with the parts' names.
  SmallVector<std::pair<Record, std::string>> effects = {};
};

} // namespace graft::tablegen

#endif // GRAFT_TABLEGEN_IMPORTER_H
