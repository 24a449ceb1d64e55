// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_DEFINITION_DRAFT_H
#define GRAFT_DEFINITION_DRAFT_H

#include "Support/Error.h"

#include <mutex>

namespace graft {

/// What a dialect or an extension shares with the ops that it owns, while the
/// caller is still declaring things.
class Draft {
public:
  /// Notes a declaration, and its mistake if it has one. `subject` starts the
  /// message, as in "op 'calc.div'".
  void change(const Twine &subject, Error error) {
    sealed.reset();
    if (error)
      mistake.record(inContext(subject, std::move(error)));
  }

  static Error inContext(const Twine &subject, Error error) {
    if (error)
      error->message = sanitizeMessage((subject + ": " + error->message).str());
    return error;
  }

  Error copyMistake() const {
    return mistake.error ? copyError(mistake.error) : nullptr;
  }

  /// Gives the immutable copy that registries and contexts share. `make` runs
  /// only after a change, so an unchanged draft keeps its identity.
  template <typename T, typename Make>
  Error seal(std::shared_ptr<const T> &result, Make make) {
    std::scoped_lock lock(mutex);
    if (mistake.error)
      return copyError(mistake.error);
    if (!sealed) {
      auto copy = std::make_shared<T>();
      if (Error error = make(*copy))
        return error;
      sealed = std::move(copy);
    }
    result = std::static_pointer_cast<const T>(sealed);
    return nullptr;
  }

private:
  std::mutex mutex;
  FirstError mistake;
  std::shared_ptr<const void> sealed;
};

/// A TypeID for an object that stays at its address while the ID is in use.
template <typename T>
TypeID getIdentity(const T &object) {
  static_assert(alignof(T) >= 8, "TypeID needs the low bits");
  return TypeID::getFromOpaquePointer(&object);
}

} // namespace graft

#endif // GRAFT_DEFINITION_DRAFT_H
