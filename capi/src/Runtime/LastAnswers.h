// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_RUNTIME_LASTANSWERS_H
#define GRAFT_RUNTIME_LASTANSWERS_H

#include "Runtime/ContextState.h"

namespace graft {

/// MLIR asks about a type or an attribute piece by piece, takes no refusal, and
/// indexes one answer by another. So a callback that fails must still give what
/// it gave before. Any thread may use this.
class LastAnswers {
public:
  /// Each interface uses the members that it needs.
  struct Answer {
    Type type;
    Attribute attribute;
  };

  /// Keeps and returns `given`. If that is empty, returns the last answer of
  /// `Iface` about `subject`, which may be empty too.
  template <typename Iface, typename Subject>
  static Answer settle(Subject subject, Answer given) {
    LastAnswers &self = *ContextState::lookup(subject.getContext())
                             ->template findPart<LastAnswers>();
    std::scoped_lock lock(self.mutex);
    Answer &last =
        self.answers[{subject.getAsOpaquePointer(), Iface::getInterfaceID()}];
    if (given.type || given.attribute)
      last = given;
    return last;
  }

private:
  std::mutex mutex;
  DenseMap<std::pair<const void *, TypeID>, Answer> answers;
};

} // namespace graft

#endif // GRAFT_RUNTIME_LASTANSWERS_H
