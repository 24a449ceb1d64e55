// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Owned errors. A null error means success.

#ifndef MLIR_GRAFT_ERROR_H
#define MLIR_GRAFT_ERROR_H

#include "mlir-graft/Support.h"

GRAFT_BEGIN_DECLS

GRAFT_DEFINE_HANDLE(GraftError);

typedef int32_t GraftErrorCode;
enum {
  /// The code of a null error.
  GraftErrorNone = 0,
  /// A null handle, a bad index or the like.
  GraftErrorInvalidArgument = 1,
  /// A definition or a model that makes no sense.
  GraftErrorInvalidDefinition = 2,
  /// The name is taken, or the op has the interface already.
  GraftErrorAlreadyExists = 3,
  /// There is no dialect, op or part of that name.
  GraftErrorNotFound = 4,
  /// The op lacks the interface that was asked about.
  GraftErrorUnsupported = 5,
  /// The IR does not verify, or cannot be built.
  GraftErrorInvalidIR = 6,
  /// A callback returned an error, or an answer that cannot be right.
  GraftErrorCallbackFailed = 7,
  /// The process holds a second copy of MLIR or of this library.
  GraftErrorIncompatibleLibrary = 8,
  /// The IR is not in a normal form, and is otherwise sound.
  GraftErrorSilenceable = 9,
  /// What was asked has been computed for IR that has changed since.
  GraftErrorStale = 10,
  /// A pipeline was cancelled.
  GraftErrorCancelled = 11,
  /// A pipeline ran out of time.
  GraftErrorTimedOut = 12,
  /// A file could not be read or written.
  GraftErrorInputOutput = 13,
  /// Compiled code has failed an assertion.
  GraftErrorTrap = 14,
};

/// What a function or callback returns when it succeeds.
static inline GraftError graftSuccess(void) {
  GraftError none = {NULL}; // NOLINT(modernize-use-nullptr): this is also C.
  return none;
}

static inline bool graftErrorIsNull(GraftError error) { return !error.ptr; }

/// Creates the error with which a callback says that it failed. Its code is
/// `GraftErrorCallbackFailed`.
GRAFT_API GraftError graftErrorCreate(MlirStringRef message);

/// Creates a callback's error that carries an object of the host language, such
/// as an exception, back to its receiver. `destroy` runs once, with the error.
GRAFT_API GraftError graftErrorCreateWithPayload(MlirStringRef message,
                                                 void *payload,
                                                 void (*destroy)(void *));

/// Destroys an error. Does nothing for a null one.
GRAFT_API void graftErrorDestroy(GraftError error);

GRAFT_API GraftErrorCode graftErrorGetCode(GraftError error);

/// The message, which lives as long as the error and is followed by a NUL.
GRAFT_API MlirStringRef graftErrorGetMessage(GraftError error);

/// The payload, if the error was created with this very `destroy` function,
/// and otherwise null. So two languages in one process tell theirs apart.
GRAFT_API void *graftErrorGetPayload(GraftError error, void (*destroy)(void *));

/// The argument of the pass in which `graftPipelineRun` met the error, as in
/// "cse". Otherwise it is empty. It lives as long as the error.
GRAFT_API MlirStringRef graftErrorGetPass(GraftError error);

GRAFT_END_DECLS

#endif // MLIR_GRAFT_ERROR_H
