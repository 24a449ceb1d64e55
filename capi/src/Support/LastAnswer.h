// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_SUPPORT_LASTANSWER_H
#define GRAFT_SUPPORT_LASTANSWER_H

#include <optional>
#include <utility>

namespace graft {

/// What MLIR was last told about one subject. Declare it `thread_local`.
///
/// MLIR takes no refusal to some questions, and crashes unless the answer
/// agrees with one that it has just had. A model remembers that one here, to
/// have something to say if its callback fails in between.
///
/// Nothing tells this when the subject is destroyed, so it only ever compares a
/// `Key`, and an `Answer` must own no IR.
template <typename Key, typename Answer>
class LastAnswer {
public:
  const Answer &remember(const Key &key, Answer answer) {
    return last.emplace(key, std::move(answer)).second;
  }

  /// Null if the last answer was about something else.
  const Answer *recall(const Key &key) const {
    return last && last->first == key ? &last->second : nullptr;
  }

  void forget() { last.reset(); }

private:
  std::optional<std::pair<Key, Answer>> last;
};

} // namespace graft

#endif // GRAFT_SUPPORT_LASTANSWER_H
