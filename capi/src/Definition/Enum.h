// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_DEFINITION_ENUM_H
#define GRAFT_DEFINITION_ENUM_H

#include "Definition/Documentation.h"
#include "Support/Error.h"
#include "mlir-graft/Enum.h"

#include <unordered_map>

namespace graft {

struct EnumCase {
  std::string keyword;
  int64_t value;
};

/// What a `GraftEnum` points to. An attribute stores a value's lowest `width`
/// bits.
struct Enum {
  Enum(intptr_t width, std::optional<StringRef> separator);

  void addCase(StringRef keyword, int64_t value);
  /// Why it cannot be used, or nothing.
  std::string findMistake() const;

  bool hasBits() const { return !separator.empty(); }
  bool isCommaSeparated() const { return StringRef(separator).contains(','); }

  /// The case that has exactly these bits, or null.
  const EnumCase *findCase(uint64_t bits) const;
  /// The value as it was declared. Empty if the enum lacks it.
  std::optional<int64_t> getValue(uint64_t bits) const;
  std::optional<int64_t> getValue(Attribute attribute) const;
  /// Null if the enum lacks the value.
  IntegerAttr getAttribute(MLIRContext *context, int64_t value) const;

  /// The cases that stand for a value that the enum has, in ODS's order.
  SmallVector<StringRef, 2> getKeywords(int64_t value) const;
  std::string getText(int64_t value) const;
  /// The text of the attribute `kind` that holds `value`. Empty unless `format`
  /// has only literals and the one `parameter`.
  std::optional<std::string> spell(int64_t value, StringRef kind,
                                   StringRef format,
                                   StringRef parameter = "value") const;
  /// Reads a keyword, or several with the separator between them.
  std::optional<int64_t> readText(StringRef text) const;

  /// For errors: the keywords, with commas.
  std::string listKeywords() const;

  bool operator==(const Enum &other) const;

  unsigned width;
  std::vector<EnumCase> cases;
  /// Empty unless it is a bit enum.
  std::string separator;
  bool prefersGroups = false;
  std::string mistake;
  /// It may be empty.
  std::string name;
  Documentation documentation;

private:
  uint64_t toBits(int64_t value) const {
    return value & llvm::maskTrailingOnes<uint64_t>(width);
  }
  bool isOneBit(int64_t value) const {
    return llvm::has_single_bit(toBits(value));
  }

  /// Indices into `cases`.
  std::unordered_map<uint64_t, unsigned> byBits;
  llvm::StringMap<unsigned> byKeyword;
};

} // namespace graft

GRAFT_DEFINE_WRAPPERS(GraftEnum, graft::Enum)

#endif // GRAFT_DEFINITION_ENUM_H
