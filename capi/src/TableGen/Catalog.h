// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_TABLEGEN_CATALOG_H
#define GRAFT_TABLEGEN_CATALOG_H

#include "Registration/Stock.h"
#include "TableGen/Records.h"
#include "llvm/ADT/StringSet.h"

#include <deque>
#include <map>

namespace graft::tablegen {

/// A class of C++ that TableGen generates.
struct Class {
  ClassSort sort;
  /// Its full name in IR, after renaming. It is empty for an interface and an
  /// enum, and for an imported kind without a mnemonic.
  std::string name;
  /// Null for a stock class that the files do not define.
  Record record = {};
  bool isImported = false;

  StringRef getDialect() const { return StringRef(name).split('.').first; }
};

/// The records of one dialect that is to be imported.
struct DialectRecords {
  Record record;
  /// By their full names, with a sigil for kinds. The first file's counts.
  std::map<std::string, Record> ops = {};
  std::map<std::string, Record> kinds = {};
  /// The interfaces and traits that it declares, by their names without its
  /// own.
  std::map<std::string, std::pair<Record, GraftSubject>> traits = {};
};

/// What some files define, by its names in C++ and in IR.
class Catalog {
public:
  /// With `takesStock`, stock dialects are imported like any other.
  Error build(ArrayRef<std::unique_ptr<File>> files,
              const llvm::StringMap<std::string> &renames, bool takesStock);

  /// Looks a name up as C++ would in the namespace `scope`.
  std::optional<Class> find(StringRef written, StringRef scope) const;

  /// Whether a name in C++ is in the namespace of a dialect that is imported,
  /// and so is not MLIR's own.
  bool isImported(StringRef cppName) const {
    return !findOwner(cppName).empty();
  }

  /// The imported kinds that declare an interface, by their full names.
  llvm::StringSet<> findDeclarers(StringRef cppInterface) const {
    return declarers.lookup(cppInterface);
  }

  /// The full name under which an interface or a trait is imported, where the
  /// dialect `user` has it. Empty for one of MLIR's, and for what is no class.
  std::string findOwnTrait(Record trait, StringRef user) const;

  /// By their new names.
  std::map<std::string, DialectRecords, std::less<>> dialects;
  /// By their names without `mlir::`.
  llvm::StringMap<Class> classes;

private:
  /// The imported dialect in whose namespace something of C++ is, or nothing.
  StringRef findOwner(StringRef cppNamespace) const;
  void assignTraits();

  llvm::StringMap<llvm::StringSet<>> declarers;
};

/// `scope::name`, without a leading `::` or `mlir::`.
std::string qualify(StringRef scope, StringRef name = "");

/// Whether it is an op, a type or an attribute.
GraftSubject getSubject(Record holder);

/// The namespace and the name of an interface's or a trait's class.
std::string getTraitClass(Record trait);

/// One of MLIR's traits that has a `GraftTrait`.
std::optional<GraftTrait> findStockTrait(StringRef cppName);

/// The traits of an op or a kind, with all in their lists and all their bases.
SmallVector<Record> flattenTraits(Record owner, StringRef field = "traits");

} // namespace graft::tablegen

#endif // GRAFT_TABLEGEN_CATALOG_H
