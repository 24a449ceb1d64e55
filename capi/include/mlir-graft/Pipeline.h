// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// A sequence of passes as an object. It belongs to no context. Several threads
/// may run it at once, while none changes it. A refused step adds nothing.

#ifndef MLIR_GRAFT_PIPELINE_H
#define MLIR_GRAFT_PIPELINE_H

#include "mlir-graft/Pass.h"
#include "mlir-graft/RunOptions.h"

GRAFT_BEGIN_DECLS

GRAFT_DEFINE_HANDLE(GraftPipeline);

GRAFT_API GraftPipeline graftPipelineCreate(void);
GRAFT_API void graftPipelineDestroy(GraftPipeline pipeline);

/// Appends registered passes, given as to `graftPassManagerAddPipeline`.
GRAFT_API GraftError graftPipelineAddText(GraftPipeline pipeline,
                                          MlirStringRef text);

/// Appends a copy of a pass, which need not be registered, and whose name
/// others may have. `options` are as between the braces of a pipeline, as in
/// `width=8 fast`. A pass with an anchor runs on the op if that has the name,
/// and otherwise on those of its children that do.
GRAFT_API GraftError graftPipelineAddPass(GraftPipeline pipeline,
                                          GraftPass pass,
                                          MlirStringRef options);

/// Appends a copy of the steps of `other`.
GRAFT_API GraftError graftPipelineAddPipeline(GraftPipeline pipeline,
                                              GraftPipeline other);

/// Appends a copy of `nested`, to run on each child that is called `opName`,
/// several at once. The name "any" stands for each IsolatedFromAbove child.
GRAFT_API GraftError graftPipelineAddNested(GraftPipeline pipeline,
                                            MlirStringRef opName,
                                            GraftPipeline nested);

/// Appends the stock passes that lower a module on buffers to the `llvm`
/// dialect: `linalg`, `affine`, `scf`, `vector`, and all that `convert-to-llvm`
/// knows, your own dialects too.
GRAFT_API void graftPipelineAddLoweringToLlvm(GraftPipeline pipeline);

/// Prints it as text, with all the options of each pass.
GRAFT_API GraftError graftPipelinePrint(GraftPipeline pipeline,
                                        MlirStringCallback callback,
                                        void *userData);

/// Runs it as `graftPassManagerRun` would. An error in a pass names that pass
/// and its op; see `graftErrorGetPass`. `options` may be null.
GRAFT_API GraftError graftPipelineRun(GraftPipeline pipeline, MlirOperation op,
                                      GraftRunOptions options);

GRAFT_END_DECLS

#endif // MLIR_GRAFT_PIPELINE_H
