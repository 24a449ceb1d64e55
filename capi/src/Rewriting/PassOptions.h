// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_REWRITING_PASSOPTIONS_H
#define GRAFT_REWRITING_PASSOPTIONS_H

#include "Support/Error.h"

#include <variant>
#include <vector>

namespace graft {

/// An option of a pass, as the caller declares it. MLIR keeps its value as
/// text.
struct OptionDefinition {
  struct Text {};
  struct Bool {};
  struct Int {
    int64_t minimum;
    int64_t maximum;
  };
  struct Float {};
  using Choices = std::vector<std::string>;

  /// Text is its own value, and a choice is its position.
  using Value = std::variant<StringRef, bool, int64_t, double>;

  /// Says what the option takes, if that is not `text`.
  Error read(StringRef text, Value &value) const;

  std::string name;
  std::string description;
  std::string defaultValue;
  std::variant<Text, Bool, Int, Float, Choices> type;
};

} // namespace graft

#endif // GRAFT_REWRITING_PASSOPTIONS_H
