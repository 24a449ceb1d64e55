// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// One run of a pipeline.

#include "Compat/Drivers.h"
#include "Pipeline/Pipeline.h"
#include "Pipeline/Reproducer.h"
#include "Pipeline/Supervisor.h"
#include "Rewriting/PassManager.h"
#include "Rewriting/PassNames.h"
#include "Runtime/Compatibility.h"
#include "Runtime/ContextState.h"
#include "Runtime/Failure.h"
#include "mlir/Support/Timing.h"
#include "llvm/Support/FileSystem.h"

using namespace graft;

/// Tells which pass met the error, in the error's own words.
static void blame(Error &error, const Supervisor &supervisor) {
  if (!error || supervisor.failedPass.empty())
    return;
  error->pass = supervisor.failedPass;
  std::string place =
      llvm::formatv("pass '{0}' on {1}", error->pass, supervisor.failedOp);
  if (error->code == GraftErrorInvalidIR && !error->reported)
    error->message = place + " failed; its diagnostic says why";
  else
    error->message += " (in " + place + ")";
  error->message = sanitizeMessage(std::move(error->message));
}

Error Pipeline::run(Operation *root, GraftRunOptions given) const {
  static const auto &defaults = *new RunOptions();
  const RunOptions &options = given.ptr ? *unwrap(given) : defaults;
  if (options.mistake.error)
    return copyError(options.mistake.error);
  MLIRContext *context = root->getContext();
  Interruption interruption(options.cancelled, options.timeout);

  // The manager holds timers, so it is destroyed before those that own them.
  std::string report;
  llvm::raw_string_ostream reportStream(report);
  DefaultTimingManager timers;
  TimingScope timing;
  PassManager manager(root->getName());
  Error error = checkCompatible(context);
  if (!error)
    parseFor(context, [&] { error = addTo(manager); });
  if (!error)
    error = prepareForPasses(root);
  if (error)
    return error;
  // Only the action handler can keep a pass from running.
  if ((options.cancelled || options.timeout) && !FailureScope::getPass(context))
    ContextState::get(context);
  if (!options.reproducer.empty())
    error = writeReproducer(options.reproducer, root, manager);
  if (error)
    return error;

  auto owned = std::make_unique<Supervisor>(options, interruption);
  Supervisor &supervisor = *owned;
  manager.addInstrumentation(std::move(owned));
  if (options.timingReport) {
    timers.setEnabled(true);
    timers.setOutput(createTimingText(reportStream));
    timing = timers.getRootScope();
    manager.enableTiming(timing);
  }
  error = runPasses(manager, root);
  if (options.timingReport) {
    timing.stop();
    timers.print();
    if (!supervisor.failure.error)
      supervisor.write(options.timingReport, report);
  }

  // What a run meets while it stops is no fault of a pass.
  Error stop = error ? interruption.getOutcome() : nullptr;
  bool isPassAtFault = error && !stop && !supervisor.failure.error;
  if (supervisor.failure.error)
    error = std::move(supervisor.failure.error);
  else if (stop)
    error = std::move(stop);
  blame(error, supervisor);
  if (!options.reproducer.empty() && !isPassAtFault)
    std::ignore = llvm::sys::fs::remove(options.reproducer);
  return error;
}
