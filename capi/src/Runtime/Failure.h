// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_RUNTIME_FAILURE_H
#define GRAFT_RUNTIME_FAILURE_H

#include "Support/Error.h"

namespace mlir {
class Pass;
} // namespace mlir

namespace graft {

/// Where a callback was called: an op, or a name and a location if there is no
/// op yet.
struct CallbackSite {
  CallbackSite(Operation *op) : op(op) {}
  CallbackSite(Location location, StringRef name, StringRef noun = "op")
      : location(location), name(name), noun(noun) {}

  Location getLoc() const { return op ? op->getLoc() : Location(location); }
  /// As in "'calc.div' op".
  std::string describe() const;

  Operation *op = nullptr;
  LocationAttr location;
  StringRef name;
  StringRef noun;
};

/// Where a callback about a type or an attribute was called.
inline CallbackSite getSite(Type type) {
  return {UnknownLoc::get(type.getContext()), type.getAbstractType().getName(),
          "type"};
}

inline CallbackSite getSite(Attribute attribute) {
  return {UnknownLoc::get(attribute.getContext()),
          attribute.getAbstractAttribute().getName(), "attribute"};
}

/// Emits `error` and hands it to whoever is waiting: the innermost
/// `FailureScope` of this thread, or else the `Run` that holds `op`, or else
/// the context. Returns failure.
LogicalResult reportFailure(Location location, Error error,
                            Operation *op = nullptr);

/// Reports `error` as the failure of the callback named `callback`.
LogicalResult reportFailure(const CallbackSite &site, StringRef callback,
                            Error error);

/// Reports `error`, if there is one, as the failure of a callback.
inline LogicalResult check(const CallbackSite &site, StringRef callback,
                           Error error) {
  if (LLVM_LIKELY(!error))
    return success();
  return reportFailure(site, callback, std::move(error));
}

/// How many failures have been reported in this process, and on this thread.
uint64_t getNumReportedFailures();
uint64_t getNumFailuresOnThread();

/// Has `observer` called at each one from now on, on the failing thread.
void observeFailures(void (*observer)());

/// Catches the failures of this thread while it lives.
class FailureScope {
public:
  /// With a pass, a failure fails it and goes to its run. Without one, the
  /// first failure waits for `take`.
  explicit FailureScope(MLIRContext *context, Pass *pass = nullptr);
  FailureScope(const FailureScope &) = delete;
  FailureScope &operator=(const FailureScope &) = delete;
  ~FailureScope();

  /// Whether this thread is running a pass, in any context.
  static bool isInAnyPass();

  /// Whether a callback has failed in this thread's innermost scope. Without
  /// one, whether the context keeps a failure of this thread.
  static bool hasSeenFailure(MLIRContext *context);

  /// The context of this thread's innermost scope, or null.
  static MLIRContext *getInnermostContext();

  /// The innermost pass that this thread is running, or null.
  static Pass *getPass(MLIRContext *context);
  /// The op on which it runs, or null.
  static Operation *getPassRoot(MLIRContext *context);

  bool hasFailed() const { return static_cast<bool>(error); }
  GraftError take() { return release(std::move(error)); }

private:
  friend LogicalResult reportFailure(Location, Error, Operation *);
  static FailureScope *find(MLIRContext *context);

  FailureScope *outer;
  MLIRContext *context;
  Pass *pass;
  Error error;
  /// Passes ask the same question many times; one diagnostic is enough.
  llvm::hash_code lastReport = 0;
};

/// The error for an op whose verifier has emitted a diagnostic.
Error describeInvalid(Operation *op);

/// Runs a check on behalf of a C function. A failed callback comes back as it
/// is, and a rejection as a `GraftErrorInvalidIR` that names `op`.
GraftError runCheck(Operation *op, function_ref<LogicalResult()> check);

} // namespace graft

/// Calls `model->callback` and reports its failure at `site`.
#define GRAFT_CALL(site, model, callback, ...)                                 \
  ::graft::check(                                                              \
      site, #callback,                                                         \
      ::graft::adopt((model)->callback((model)->userData, __VA_ARGS__)))

#endif // GRAFT_RUNTIME_FAILURE_H
