// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_TABLEGEN_RECORDS_H
#define GRAFT_TABLEGEN_RECORDS_H

#include "Support/Json.h"

/// The output of `llvm-tblgen --dump-json`, which may be anything. What is
/// missing, unset or of another sort reads as empty, and references may be
/// cycles.
namespace graft::tablegen {

struct Argument;

class Record {
public:
  Record() = default;
  Record(const llvm::json::Object *file, StringRef name)
      : file(file), fields(file->getObject(name)) {}

  explicit operator bool() const { return fields; }
  const void *getKey() const { return fields; }

  StringRef getName() const { return getText("!name"); }
  bool isAnonymous() const { return fields && getFlag(*fields, "!anonymous"); }
  /// As in "Ops.td:12".
  StringRef getLocation() const;
  bool isa(StringRef superclass) const;

  bool has(StringRef field) const {
    return get(field).kind() != llvm::json::Value::Null;
  }
  StringRef getText(StringRef field) const {
    return get(field).getAsString().value_or("");
  }
  int64_t getNumber(StringRef field) const {
    return get(field).getAsInteger().value_or(0);
  }
  Record getRecord(StringRef field) const { return follow(get(field)); }
  SmallVector<Record, 4> getRecords(StringRef field) const;
  SmallVector<StringRef> getTexts(StringRef field) const;
  SmallVector<Argument, 4> getDag(StringRef field) const;

  /// It, and the records to which `field` leads from one to the next.
  SmallVector<Record, 4> getChain(StringRef field) const;

private:
  const llvm::json::Value &get(StringRef field) const;
  Record follow(const llvm::json::Value &reference) const;

  const llvm::json::Object *file = nullptr;
  const llvm::json::Object *fields = nullptr;
};

/// An argument of a dag, which is a record or a string.
struct Argument {
  Record record;
  StringRef text;
  StringRef name;
};

class File {
public:
  /// Fails unless it is TableGen's JSON, on the ODS of this MLIR.
  Error read(StringRef json);

  /// In the order of their names.
  SmallVector<Record> getInstances(StringRef superclass) const;

  /// For errors.
  std::string origin;

private:
  llvm::json::Value root = nullptr;
};

} // namespace graft::tablegen

#endif // GRAFT_TABLEGEN_RECORDS_H
