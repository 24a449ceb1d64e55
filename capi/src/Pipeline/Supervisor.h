// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_PIPELINE_SUPERVISOR_H
#define GRAFT_PIPELINE_SUPERVISOR_H

#include "Pipeline/RunOptions.h"
#include "mlir/IR/OperationSupport.h"
#include "mlir/Pass/PassInstrumentation.h"

namespace graft {

/// Stands before and after each pass of one run, for its options. MLIR calls it
/// on the thread of the pass, and one call at a time.
class Supervisor final : public PassInstrumentation {
public:
  Supervisor(const RunOptions &options, Interruption &interruption)
      : options(options), interruption(interruption) {}

  void runBeforePass(Pass *pass, Operation *op) override;
  void runAfterPass(Pass *pass, Operation *op) override {
    conclude(pass, op, /*hasFailed=*/false);
  }
  void runAfterPassFailed(Pass *pass, Operation *op) override {
    conclude(pass, op, /*hasFailed=*/true);
  }

  void write(const Model<GraftStreamModel> &stream, StringRef text);

  /// The first failure of an observer or of a stream.
  FirstError failure;
  /// The first pass that has failed, and its op. Empty if none has.
  std::string failedPass;
  std::string failedOp;

private:
  struct Started {
    Interruption::Clock::time_point time;
    std::optional<OperationFingerPrint> fingerprint;
  };

  void conclude(Pass *pass, Operation *op, bool hasFailed);
  void observe(decltype(&GraftPassObserverModel::beforePass) callback,
               StringRef name, PassEvent event, Operation *op);
  void dump(StringRef heading, Pass *pass, Operation *op,
            function_ref<bool(GraftDumpTime)> isDue);
  void record(StringRef subject, GraftError outcome);

  const RunOptions &options;
  Interruption &interruption;
  /// It lacks the passes that are skipped.
  DenseMap<std::pair<Pass *, Operation *>, Started> running;
};

} // namespace graft

#endif // GRAFT_PIPELINE_SUPERVISOR_H
