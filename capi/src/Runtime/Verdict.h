// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_RUNTIME_VERDICT_H
#define GRAFT_RUNTIME_VERDICT_H

#include "Runtime/Failure.h"
#include "mlir-graft/Diagnostics.h"

namespace graft {

/// Collects a callback's rejections, and emits them once it has returned.
class Verdict {
public:
  explicit Verdict(const CallbackSite &site) : site(site) {}

  /// Without a location, the message is the op's and gets its prefix.
  void reject(std::optional<Location> location, StringRef message);
  void addNote(MlirLocation location, StringRef message);
  Location getLoc() const { return site.getLoc(); }

  bool isRejected() const { return !rejections.empty(); }
  /// One for each rejection.
  SmallVector<Diagnostic> getDiagnostics() const;
  /// All the rejections and their notes, as one message.
  std::string summarize() const;

  /// Takes the outcome of the call to `callback`, and reports its failure.
  LogicalResult checkCallback(StringRef callback, GraftError outcome);

  /// Ends a callback, and succeeds only if that has accepted. With `silent`,
  /// rejections are not emitted.
  LogicalResult conclude(StringRef callback, GraftError outcome,
                         bool silent = false);

  bool isSilenceable = false;

private:
  struct Rejection {
    std::optional<Location> location;
    std::string message;
    std::vector<std::pair<Location, std::string>> notes;
  };

  CallbackSite site;
  std::vector<Rejection> rejections;
  FirstError mistake;
};

/// Runs the callback named `callback` through `call`. `reject` hears its
/// rejections as one message, and nothing is emitted for them.
LogicalResult judgeQuietly(const CallbackSite &site, StringRef callback,
                           function_ref<void(const Twine &)> reject,
                           function_ref<GraftError(GraftVerdict)> call);

} // namespace graft

GRAFT_DEFINE_WRAPPERS(GraftVerdict, graft::Verdict)

/// Calls `model->callback` with a verdict as its last argument.
#define GRAFT_JUDGE(site, model, callback, ...)                                \
  [&] {                                                                        \
    ::graft::Verdict verdict(site);                                            \
    return verdict.conclude(                                                   \
        #callback,                                                             \
        (model)->callback((model)->userData, __VA_ARGS__, wrap(&verdict)));    \
  }()

#endif // GRAFT_RUNTIME_VERDICT_H
