// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// CallOpInterface, with forwarded operands and results.
///
/// A call's forwarded operands go to the callee, and its forwarded results
/// receive what the callee returns. Each is one contiguous range. The op itself
/// consumes its other operands, and produces its other results. Stock passes
/// stay correct on such calls, and on one that is a terminator or has regions:
/// see CallProtection.h.

#ifndef MLIR_GRAFT_INTERFACES_CALL_H
#define MLIR_GRAFT_INTERFACES_CALL_H

#include "mlir-graft/Builder.h"
#include "mlir-graft/Interface.h"
#include "mlir-graft/OpDefinition.h"

GRAFT_BEGIN_DECLS

/// Where a call keeps its callee. Passes both read and replace it there.
GRAFT_DEFINE_HANDLE(GraftCallee);

/// A direct call: the callee is the symbol in the attribute of this name.
GRAFT_API void graftCalleeSetAttribute(GraftCallee callee, MlirStringRef name);

/// An indirect call: the callee is this operand.
GRAFT_API void graftCalleeSetOperand(GraftCallee callee, intptr_t index);

/// Every callback is optional.
typedef struct GraftCallModel {
  GRAFT_MODEL_HEADER;
  /// By default, the attribute "callee".
  GraftError (*locateCallee)(void *userData, MlirOperation op,
                             GraftCallee callee);
  /// The range starts as all operands, or for an indirect call as all after
  /// the callee (all before it, if it comes last). A range that does not fit
  /// the op makes the op invalid.
  GraftError (*getForwardedOperands)(void *userData, MlirOperation op,
                                     intptr_t *start, intptr_t *count);
  /// The range starts as all results.
  GraftError (*getForwardedResults)(void *userData, MlirOperation op,
                                    intptr_t *start, intptr_t *count);
  /// Asked only about unequal types. `*compatible` starts as false.
  GraftError (*areTypesCompatible)(void *userData, MlirOperation op,
                                   MlirType callType, MlirType calleeType,
                                   bool *compatible);
  /// Does what the op did besides calling, once the callee has been inlined.
  /// `builder` points after the inlined body, which returned `returned`. It
  /// appends one value to `produced` for each produced result, in order.
  /// `op` is a stand-in with the call's operands and attributes; its results
  /// must not be used. A call with any of the three callbacks above is inlined
  /// only if it has this one too. With `areTypesCompatible` alone, its
  /// dialect's `materializeCallConversion` is enough.
  GraftError (*expand)(void *userData, MlirOperation op,
                       MlirRewriterBase builder, GraftValueList returned,
                       GraftValueList produced);
  /// A pass has removed forwarded values, leaving this many. Only an op that
  /// counts them in an attribute of its own needs this, to update it. Segment
  /// sizes have been updated already.
  GraftError (*resize)(void *userData, MlirOperation op, intptr_t numOperands,
                       intptr_t numResults);
} GraftCallModel;

/// This is true of every call, also of one that shows MLIR no CallOpInterface
/// between passes.
GRAFT_API GraftInterface graftInterfaceGetCall(void);

/// Makes the op a call, which is checked against its callee's signature with
/// its symbol uses. A null `model` takes all the defaults.
GRAFT_API void graftOpDefinitionAddCall(GraftOpDefinition op,
                                        const GraftCallModel *model);

/// For an extension: says which results of a C++ call op are forwarded. The op
/// keeps its own callee and arguments, so the model has neither `locateCallee`
/// nor `getForwardedOperands`.
GRAFT_API void
graftOpDefinitionAddForwardedResults(GraftOpDefinition op,
                                     const GraftCallModel *model);

// The rest take any call, a C++ one too, and fail with `GraftErrorUnsupported`
// for an op that is none.

/// Sets one of `*symbolRef` and `*value`, and the other to null.
GRAFT_API GraftError graftOperationGetCallee(MlirOperation op,
                                             MlirAttribute *symbolRef,
                                             MlirValue *value);

/// The callable op that the callee resolves to, or null.
GRAFT_API GraftError graftOperationResolveCallee(MlirOperation op,
                                                 MlirOperation *callable);

GRAFT_API GraftError graftOperationGetForwardedOperands(MlirOperation op,
                                                        intptr_t *start,
                                                        intptr_t *count);
GRAFT_API GraftError graftOperationGetForwardedResults(MlirOperation op,
                                                       intptr_t *start,
                                                       intptr_t *count);

/// Pairs the forwarded values with the callee's signature, or with the given
/// one. A callee that resolves to no callable passes. A mismatch is a
/// diagnostic and a `GraftErrorInvalidIR`.
GRAFT_API GraftError graftOperationVerifyCall(MlirOperation op);
GRAFT_API GraftError graftOperationVerifyCallAgainst(MlirOperation op,
                                                     GraftTypeList inputs,
                                                     GraftTypeList results);

GRAFT_END_DECLS

#endif // MLIR_GRAFT_INTERFACES_CALL_H
