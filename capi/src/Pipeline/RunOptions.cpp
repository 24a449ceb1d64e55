// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Pipeline/RunOptions.h"

using namespace graft;

GRAFT_DEFINE_WRAPPERS(GraftCancellation, Interruption::Flag)

GraftCancellation graftCancellationCreate() {
  return wrap(new auto(std::make_shared<std::atomic<bool>>(false)));
}

void graftCancellationDestroy(GraftCancellation cancellation) {
  delete unwrap(cancellation);
}

void graftCancellationCancel(GraftCancellation cancellation) {
  if (cancellation.ptr)
    **unwrap(cancellation) = true;
}

bool graftCancellationIsCancelled(GraftCancellation cancellation) {
  return cancellation.ptr && **unwrap(cancellation);
}

GraftRunOptions graftRunOptionsCreate() { return wrap(new RunOptions()); }

void graftRunOptionsDestroy(GraftRunOptions options) { delete unwrap(options); }

/// Makes a setting, unless its arguments have been refused.
static void set(GraftRunOptions options, Error refusal,
                function_ref<void(RunOptions &)> setting) {
  if (options.ptr && refusal)
    unwrap(options)->mistake.record(std::move(refusal));
  else if (options.ptr)
    setting(*unwrap(options));
}

void graftRunOptionsSetCancellation(GraftRunOptions options,
                                    GraftCancellation cancellation) {
  set(options,
      cancellation.ptr ? nullptr : invalidArgument("the cancellation is null"),
      [&](RunOptions &self) { self.cancelled = *unwrap(cancellation); });
}

void graftRunOptionsSetTimeout(GraftRunOptions options, int64_t nanoseconds) {
  set(options, nullptr, [&](RunOptions &self) {
    self.timeout = std::chrono::nanoseconds(nanoseconds);
  });
}

void graftRunOptionsAddObserver(GraftRunOptions options,
                                const GraftPassObserverModel *model) {
  Model<GraftPassObserverModel> observer;
  Error refusal = adoptModel(model, observer);
  if (!refusal && !observer->beforePass && !observer->afterPass)
    refusal = invalidDefinition(
        "an observer needs the callback 'beforePass' or 'afterPass'");
  set(options, std::move(refusal),
      [&](RunOptions &self) { self.observers.push_back(observer); });
}

static Error adoptStream(const GraftStreamModel *model,
                         Model<GraftStreamModel> &stream) {
  Error error = adoptModel(model, stream);
  return error || stream->write
             ? std::move(error)
             : invalidDefinition("a stream needs the callback 'write'");
}

void graftRunOptionsAddDump(GraftRunOptions options, GraftDumpTime time,
                            MlirStringRef pass, const GraftStreamModel *model) {
  RunOptions::Dump dump = {time, toStringRef(pass).str()};
  Error refusal = adoptStream(model, dump.stream);
  if (!refusal && (time < GraftDumpBefore || time > GraftDumpAfterFailure))
    refusal = invalidArgument("unknown time of a dump {0}", time);
  set(options, std::move(refusal),
      [&](RunOptions &self) { self.dumps.push_back(dump); });
}

void graftRunOptionsSetTimingReport(GraftRunOptions options,
                                    const GraftStreamModel *model) {
  Model<GraftStreamModel> stream;
  set(options, adoptStream(model, stream),
      [&](RunOptions &self) { self.timingReport = stream; });
}

void graftRunOptionsSetReproducer(GraftRunOptions options, MlirStringRef path) {
  StringRef text = toStringRef(path);
  set(options,
      text.empty() || text.contains('\0')
          ? invalidArgument("the reproducer needs a path")
          : nullptr,
      [&](RunOptions &self) { self.reproducer = text; });
}

MlirStringRef graftPassEventGetPass(GraftPassEvent event) {
  return wrap(event.ptr ? unwrap(event)->pass : "");
}

int64_t graftPassEventGetNanoseconds(GraftPassEvent event) {
  return event.ptr ? unwrap(event)->duration.count() : 0;
}

bool graftPassEventHasFailed(GraftPassEvent event) {
  return event.ptr && unwrap(event)->hasFailed;
}
