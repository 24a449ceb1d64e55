// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_TABLEGEN_CPP_PARSER_H
#define GRAFT_TABLEGEN_CPP_PARSER_H

#include "Support/Handles.h"

/// Reads the expressions of C++ that ODS's predicates and builders are made of.
namespace graft::tablegen {

struct Node {
  enum class Kind : uint8_t {
    Number,
    String,
    /// It may be qualified, or start with `$`.
    Name,
    /// `text(children...)`.
    Call,
    /// `children[0].text(children[1], ...)`.
    Method,
    /// `text` with one child, two, or for `?` three. Indexing is `[`, and the
    /// call of a lambda is `(`.
    Operator,
    /// `{children...}`.
    List,
    /// `[](names...) { return children[0]; }`.
    Lambda,
  };

  Kind kind;
  std::string text = {};
  std::vector<Node> children = {};
  /// The template arguments of a call, or the parameters of a lambda.
  std::vector<std::string> names = {};
  unsigned depth = 1;
};

/// Empty for anything but one such expression, and for a very deep one.
std::optional<Node> parseCpp(StringRef code);

} // namespace graft::tablegen

#endif // GRAFT_TABLEGEN_CPP_PARSER_H
