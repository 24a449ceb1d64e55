// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_SUPPORT_OPMEMO_H
#define GRAFT_SUPPORT_OPMEMO_H

#include "Support/Handles.h"

namespace graft {

/// Some ops that have passed one check, which goes only by their types and
/// attributes. Each thread remembers for itself, and forgets at will.
class OpMemo {
public:
  OpMemo();

  /// The types and attributes of an op.
  class Key {
  public:
    /// An op with regions or successors, or with very many parts, has no key.
    Key(const OpMemo &memo, Operation *op);

    bool exists() const { return entry != nullptr; }
    bool isKnown() const { return entry && *entry == words; }
    void remember() const {
      if (entry)
        *entry = words;
    }

  private:
    using Words = std::array<uintptr_t, 12>;

    Words words = {};
    Words *entry = nullptr;
  };

private:
  /// No other has had it, unlike the address.
  uintptr_t id;
};

} // namespace graft

#endif // GRAFT_SUPPORT_OPMEMO_H
