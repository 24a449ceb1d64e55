// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_SUPPORT_THUNK_H
#define GRAFT_SUPPORT_THUNK_H

#include "Support/Error.h"

#include <functional>
#include <utility>

namespace graft {

/// Code, made by libffi, that hands its arguments to a closure.
class Trampoline {
public:
  /// Is given where to put the result, and where each argument is.
  using Handler = std::function<void(void *result, void **arguments)>;

  /// Each value is given by its size. It is an integer, a pointer, or a
  /// trivial struct of those. Null if the system gives no executable memory.
  static std::shared_ptr<const Trampoline>
  create(size_t result, ArrayRef<size_t> arguments, Handler handler);

  virtual ~Trampoline() = default;

  void *code = nullptr;
};

/// A plain function pointer that leads to a closure.
///
/// A static interface method is given neither its model nor its op, so each op
/// needs a function address of its own. Copies share it.
template <typename Signature>
class Thunk;

template <typename Result, typename... Args>
class Thunk<Result(Args...)> {
public:
  using Function = Result (*)(Args...);
  using Closure = std::function<Result(Args...)>;

  /// `method` is for the error.
  Error bind(StringRef method, Closure given) {
    closure = std::make_shared<Closure>(std::move(given));
    trampoline = Trampoline::create(
        getSize<Result>(), {getSize<Args>()...},
        [target = closure](void *result, void **arguments) {
          new (result) Result(
              call(*target, arguments, std::index_sequence_for<Args...>()));
        });
    return trampoline
               ? nullptr
               : invalidDefinition(
                     "the system gives no executable memory for '{0}'", method);
  }

  explicit operator bool() const { return static_cast<bool>(trampoline); }

  Function get() const { return reinterpret_cast<Function>(trampoline->code); }

  /// Quicker than a call through `get`.
  Result operator()(Args... args) const { return (*closure)(args...); }

private:
  template <typename T>
  static constexpr size_t getSize() {
    if constexpr (std::is_reference_v<T> || std::is_pointer_v<T>) {
      return sizeof(void *);
    } else {
      // C++ passes any other class in another way than C does.
      static_assert(std::is_trivially_copy_constructible_v<T> &&
                    std::is_trivially_destructible_v<T>);
      static_assert(sizeof(T) == 1 || sizeof(T) == 4 ||
                    alignof(T) == sizeof(uint64_t));
      return sizeof(T);
    }
  }

  template <typename T>
  static T read(void *argument) {
    if constexpr (std::is_reference_v<T>)
      return **static_cast<std::remove_reference_t<T> **>(argument);
    else
      return *static_cast<T *>(argument);
  }

  template <size_t... Indices>
  static Result call(const Closure &target, void **arguments,
                     std::index_sequence<Indices...>) {
    return target(read<Args>(arguments[Indices])...);
  }

  std::shared_ptr<const Closure> closure;
  std::shared_ptr<const Trampoline> trampoline;
};

} // namespace graft

#endif // GRAFT_SUPPORT_THUNK_H
