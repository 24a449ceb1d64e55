// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Passes of your own, for a pipeline string to name or for Pipeline.h.

#ifndef MLIR_GRAFT_PASS_H
#define MLIR_GRAFT_PASS_H

#include "mlir-graft/Diagnostics.h"
#include "mlir-graft/Rewriter.h"

GRAFT_BEGIN_DECLS

/// A pass under definition. It keeps its first mistake as a dialect does.
GRAFT_DEFINE_HANDLE(GraftPass);

/// The options of one instance of a pass.
GRAFT_DEFINE_HANDLE(GraftPassOptions);

/// The option's value. An undeclared name fails the callback.
GRAFT_API MlirStringRef graftPassOptionsGet(GraftPassOptions options,
                                            MlirStringRef name);

/// The value of a boolean option. Any other name fails the callback.
GRAFT_API bool graftPassOptionsGetBool(GraftPassOptions options,
                                       MlirStringRef name);
/// The value of an integer option, or the position of a choice. Any other name
/// fails the callback.
GRAFT_API int64_t graftPassOptionsGetInt(GraftPassOptions options,
                                         MlirStringRef name);
/// The value of a floating-point option. Any other name fails the callback.
GRAFT_API double graftPassOptionsGetFloat(GraftPassOptions options,
                                          MlirStringRef name);

typedef struct GraftPassModel {
  GRAFT_MODEL_HEADER;
  /// Required. It may change what is nested in `op`, and the attributes of
  /// `op`. It runs on several ops at once. Rejecting fails the pass.
  GraftError (*run)(void *userData, MlirOperation op, MlirRewriterBase rewriter,
                    GraftPassOptions options, GraftVerdict verdict);
} GraftPassModel;

/// `argument` names the pass in a pipeline, as in "calc-lower".
GRAFT_API GraftPass graftPassCreate(MlirStringRef argument,
                                    MlirStringRef description,
                                    const GraftPassModel *model);
GRAFT_API void graftPassDestroy(GraftPass pass);

/// Restricts the pass to ops of this full name.
GRAFT_API void graftPassSetAnchor(GraftPass pass, MlirStringRef opName);

/// Names a dialect whose ops, types or attributes the pass creates. It is
/// loaded from the context's registry before the pipeline starts.
GRAFT_API void graftPassAddDependency(GraftPass pass, MlirStringRef dialect);

/// Declares an option, which a pipeline sets as in `calc-lower{width=8}`.
GRAFT_API void graftPassAddOption(GraftPass pass, MlirStringRef name,
                                  MlirStringRef description,
                                  MlirStringRef defaultValue);

// Options with a type. A pipeline that gives one a wrong value does not parse.

/// `{name}` and `{name=true}` set it, and `{name=false}` clears it.
GRAFT_API void graftPassAddBoolOption(GraftPass pass, MlirStringRef name,
                                      MlirStringRef description,
                                      bool defaultValue);
/// A decimal integer within inclusive bounds.
GRAFT_API void graftPassAddIntOption(GraftPass pass, MlirStringRef name,
                                     MlirStringRef description,
                                     int64_t defaultValue, int64_t minimum,
                                     int64_t maximum);
/// A finite number.
GRAFT_API void graftPassAddFloatOption(GraftPass pass, MlirStringRef name,
                                       MlirStringRef description,
                                       double defaultValue);
/// One of `count` words, by default the one at `defaultIndex`.
GRAFT_API void graftPassAddChoiceOption(GraftPass pass, MlirStringRef name,
                                        MlirStringRef description,
                                        intptr_t count,
                                        const MlirStringRef *choices,
                                        intptr_t defaultIndex);

/// Gives the pass to one context, which keeps it until it is destroyed. A
/// pipeline that names it then runs the pass of the context that it runs in,
/// and fails in a context that has none. Only the name stays with the process.
///
/// Fails if the pass is invalid, or if a stock pass, a registered one, another
/// of this context or a flag of `mlir-opt` has its name. Loading the same pass
/// again, or a registered one, does nothing. No other thread may be using the
/// context. A name that is new to the process waits as `graftPassRegister`
/// does.
GRAFT_API GraftError graftPassLoad(GraftPass pass, MlirContext context);

/// Adds the pass to MLIR's global registry, where it stays until the process
/// ends. Fails if it is invalid, or if a stock pass, another one, even of one
/// context, or a flag of `mlir-opt` has its name. Registering the same pass
/// again does nothing.
///
/// It waits for the C++ passes that this library is running. No other thread
/// may be parsing or running a pipeline through MLIR's own API.
GRAFT_API GraftError graftPassRegister(GraftPass pass);

GRAFT_END_DECLS

#endif // MLIR_GRAFT_PASS_H
