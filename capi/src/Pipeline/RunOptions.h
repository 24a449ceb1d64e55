// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_PIPELINE_RUNOPTIONS_H
#define GRAFT_PIPELINE_RUNOPTIONS_H

#include "Runtime/Interruption.h"
#include "Support/Model.h"
#include "mlir-graft/RunOptions.h"

#include <vector>

namespace graft {

/// What a `GraftRunOptions` points to.
struct RunOptions {
  struct Dump {
    GraftDumpTime time;
    /// Empty for each pass.
    std::string pass;
    Model<GraftStreamModel> stream;
  };

  Interruption::Flag cancelled;
  std::optional<std::chrono::nanoseconds> timeout;
  std::vector<Model<GraftPassObserverModel>> observers;
  std::vector<Dump> dumps;
  Model<GraftStreamModel> timingReport;
  std::string reproducer;
  FirstError mistake;
};

/// What a `GraftPassEvent` points to.
struct PassEvent {
  StringRef pass;
  std::chrono::nanoseconds duration = {};
  bool hasFailed = false;
};

} // namespace graft

GRAFT_DEFINE_WRAPPERS(GraftRunOptions, graft::RunOptions)
GRAFT_DEFINE_WRAPPERS(GraftPassEvent, graft::PassEvent)

#endif // GRAFT_PIPELINE_RUNOPTIONS_H
