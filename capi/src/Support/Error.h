// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_SUPPORT_ERROR_H
#define GRAFT_SUPPORT_ERROR_H

#include "Support/Handles.h"
#include "mlir-graft/Error.h"

#include "llvm/Support/FormatVariadic.h"

#include <memory>
#include <string>

namespace graft {

/// What a `GraftError` points to.
struct ErrorStorage {
  ErrorStorage(GraftErrorCode code, std::string message)
      : code(code), message(std::move(message)) {}
  ErrorStorage(const ErrorStorage &) = delete;
  ErrorStorage &operator=(const ErrorStorage &) = delete;
  ~ErrorStorage() {
    if (destroyPayload)
      destroyPayload(payload);
  }

  GraftErrorCode code;
  std::string message;
  /// The pass in which it was met, if that is known.
  std::string pass;
  void *payload = nullptr;
  void (*destroyPayload)(void *) = nullptr;
  /// Set once it has been emitted, so that a callback which passes on the error
  /// of its own query does not have it emitted twice.
  bool reported = false;
};

/// An owned error. Null means success.
using Error = std::unique_ptr<ErrorStorage>;

/// Cuts out the middle of a text of over `limit` bytes, between characters.
void abbreviate(std::string &text, size_t limit);

/// Makes a message valid UTF-8 of a readable length, whatever it quotes.
std::string sanitizeMessage(std::string message);

/// `format` is as for `llvm::formatv`.
template <typename... Args>
Error makeError(GraftErrorCode code, const char *format, Args &&...args) {
  return std::make_unique<ErrorStorage>(
      code, sanitizeMessage(
                llvm::formatv(format, std::forward<Args>(args)...).str()));
}

template <typename... Args>
Error invalidArgument(const char *format, Args &&...args) {
  return makeError(GraftErrorInvalidArgument, format,
                   std::forward<Args>(args)...);
}

template <typename... Args>
Error invalidDefinition(const char *format, Args &&...args) {
  return makeError(GraftErrorInvalidDefinition, format,
                   std::forward<Args>(args)...);
}

/// For a callback's answer that cannot be right.
template <typename... Args>
Error wrongAnswer(const char *format, Args &&...args) {
  return makeError(GraftErrorCallbackFailed, format,
                   std::forward<Args>(args)...);
}

/// The code and message of `error`, without its payload.
Error copyError(const Error &error);

inline GraftError release(Error error) { return GraftError{error.release()}; }
inline Error adopt(GraftError error) {
  return Error(static_cast<ErrorStorage *>(error.ptr));
}

/// Keeps the first of the mistakes made through functions that return nothing.
struct FirstError {
  void record(Error next) {
    if (!error)
      error = std::move(next);
  }
  Error error;
};

} // namespace graft

/// Returns an error from a C function if the pointer `argument` is null.
#define GRAFT_REQUIRE(argument)                                                \
  do {                                                                         \
    if (!(argument))                                                           \
      return ::graft::release(::graft::invalidArgument(                        \
          "{0}: '{1}' is null", __func__,                                      \
          ::llvm::StringRef(#argument).split('.').first));                     \
  } while (false)

#endif // GRAFT_SUPPORT_ERROR_H
