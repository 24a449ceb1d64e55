// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Runtime/Failure.h"
#include "Runtime/Run.h"

#include "Compat/PassControl.h"
#include "Runtime/ContextState.h"

#include <atomic>

using namespace graft;

static thread_local FailureScope *innermostScope = nullptr;
static std::atomic<uint64_t> numReportedFailures = 0;

static std::atomic<void (*)()> failureObserver = nullptr;

static thread_local uint64_t numFailuresOnThread = 0;

uint64_t graft::getNumFailuresOnThread() { return numFailuresOnThread; }

void graft::observeFailures(void (*observer)()) { failureObserver = observer; }

uint64_t graft::getNumReportedFailures() { return numReportedFailures; }

FailureScope::FailureScope(MLIRContext *context, Pass *pass)
    : outer(std::exchange(innermostScope, this)), context(context), pass(pass) {
}

FailureScope::~FailureScope() { innermostScope = outer; }

FailureScope *FailureScope::find(MLIRContext *context) {
  FailureScope *scope = innermostScope;
  while (scope && scope->context != context)
    scope = scope->outer;
  return scope;
}

bool FailureScope::hasSeenFailure(MLIRContext *context) {
  if (FailureScope *scope = find(context))
    return scope->lastReport != llvm::hash_code(0);
  ContextState *state = ContextState::lookup(context);
  return state && state->keepsOwnFailure();
}

MLIRContext *FailureScope::getInnermostContext() {
  return innermostScope ? innermostScope->context : nullptr;
}

bool FailureScope::isInAnyPass() {
  FailureScope *scope = innermostScope;
  while (scope && !scope->pass)
    scope = scope->outer;
  return scope;
}

Pass *FailureScope::getPass(MLIRContext *context) {
  for (FailureScope *scope = innermostScope; scope; scope = scope->outer)
    if (scope->context == context && scope->pass)
      return scope->pass;
  return nullptr;
}

Operation *FailureScope::getPassRoot(MLIRContext *context) {
  Pass *pass = getPass(context);
  return pass ? getRunningPassRoot(*pass) : nullptr;
}

std::string CallbackSite::describe() const {
  return op ? ("'" + op->getName().getStringRef() + "' op").str()
            : ("'" + name + "' " + noun).str();
}

LogicalResult graft::reportFailure(Location location, Error error,
                                   Operation *op) {
  ++numReportedFailures;
  ++numFailuresOnThread;
  if (auto *observer = failureObserver.load())
    observer();
  MLIRContext *context = location.getContext();
  FailureScope *scope = FailureScope::find(context);

  llvm::hash_code report = llvm::hash_combine(location, error->message);
  bool isRepeat = scope && std::exchange(scope->lastReport, report) == report;
  if (!std::exchange(error->reported, true) && !isRepeat)
    emitError(location) << error->message;

  if (scope && !scope->pass) {
    if (!scope->error)
      scope->error = std::move(error);
    return failure();
  }
  ContextState *state = ContextState::lookup(context);
  if (scope) {
    failRunningPass(*scope->pass);
    op = getRunningPassRoot(*scope->pass);
  } else if (state && op) {
    state->failPassAround(op);
  }
  if (op)
    Run::deliver(op, error);
  if (state && error)
    state->recordFailure(std::move(error));
  return failure();
}

LogicalResult graft::reportFailure(const CallbackSite &site, StringRef callback,
                                   Error error) {
  if (!error->reported)
    error->message = llvm::formatv("{0} callback '{1}' failed: {2}",
                                   site.describe(), callback, error->message);
  error->code = GraftErrorCallbackFailed;
  return reportFailure(site.getLoc(), std::move(error), site.op);
}

Error graft::describeInvalid(Operation *op) {
  return makeError(GraftErrorInvalidIR,
                   "'{0}' op at {1} does not verify; its diagnostic says why",
                   op->getName(), op->getLoc());
}

GraftError graft::runCheck(Operation *op, function_ref<LogicalResult()> check) {
  FailureScope scope(op->getContext());
  if (succeeded(check()) || scope.hasFailed())
    return scope.take();
  return release(describeInvalid(op));
}
