// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Ops for transform scripts.

#ifndef MLIR_GRAFT_TRANSFORM_TRANSFORMOP_H
#define MLIR_GRAFT_TRANSFORM_TRANSFORMOP_H

#include "mlir-graft/Interface.h"
#include "mlir-graft/Patterns.h"

GRAFT_BEGIN_DECLS

typedef int32_t GraftHandleKind;
enum {
  GraftHandleOps = 0,    ///< TransformHandleTypeInterface
  GraftHandleValues = 1, ///< TransformValueHandleTypeInterface
  GraftHandleParams = 2, ///< TransformParamTypeInterface
};

/// Every type of handle of this kind.
GRAFT_API GraftTypeConstraint
graftTypeConstraintCreateHandle(GraftHandleKind kind);

/// What the handles of a running script stand for.
GRAFT_DEFINE_HANDLE(GraftTransformState);

/// These fill their list with the payload of `handle`, an operand of the
/// transform op. They fail for any other value, and for a handle of another
/// kind.
GRAFT_API GraftError graftTransformStateGetOps(GraftTransformState state,
                                               MlirValue handle,
                                               GraftOperationList ops);
GRAFT_API GraftError graftTransformStateGetValues(GraftTransformState state,
                                                  MlirValue handle,
                                                  GraftValueList values);
GRAFT_API GraftError graftTransformStateGetParams(GraftTransformState state,
                                                  MlirValue handle,
                                                  GraftAttributeList params);

/// These give the payload of `handle`, a result of the transform op, and fail
/// likewise. A result that is not set is empty. An op or a value that the
/// callback erases afterwards is dropped again.
GRAFT_API GraftError graftTransformStateSetOps(GraftTransformState state,
                                               MlirValue handle,
                                               GraftOperationList ops);
GRAFT_API GraftError graftTransformStateSetValues(GraftTransformState state,
                                                  MlirValue handle,
                                                  GraftValueList values);
GRAFT_API GraftError graftTransformStateSetParams(GraftTransformState state,
                                                  MlirValue handle,
                                                  GraftAttributeList params);

typedef struct GraftTransformModel {
  GRAFT_MODEL_HEADER;
  /// Required. Changes to the payload go through `rewriter`, which keeps the
  /// other handles up to date. A rejection is a definite failure, unless the
  /// verdict is made silenceable. It is not called with an op twice in a
  /// consumed handle.
  GraftError (*apply)(void *userData, MlirOperation op,
                      GraftTransformState state, MlirRewriterBase rewriter,
                      GraftVerdict verdict);
} GraftTransformModel;

GRAFT_API GraftInterface graftInterfaceGetTransform(void);

/// Makes the op a transform op, and gives it its memory effects: it only reads
/// its operands' handles, produces its results' handles, and only reads the
/// payload, unless the next two functions say otherwise.
GRAFT_API void graftOpDefinitionAddTransform(GraftOpDefinition op,
                                             const GraftTransformModel *model);

/// The op consumes the declared `operand`, or all its operands if that is
/// empty. It must if it erases or replaces their payload.
GRAFT_API void graftOpDefinitionConsumeHandle(GraftOpDefinition op,
                                              MlirStringRef operand);

GRAFT_API void graftOpDefinitionModifyPayload(GraftOpDefinition op);

typedef struct GraftPatternDescriptorModel {
  GRAFT_MODEL_HEADER;
  /// Required. Adds patterns to a set that it does not own.
  GraftError (*populatePatterns)(void *userData, MlirOperation op,
                                 GraftPatternSet patterns);
} GraftPatternDescriptorModel;

GRAFT_API GraftInterface graftInterfaceGetPatternDescriptor(void);

/// Lets the op stand in the region of `transform.apply_patterns`.
GRAFT_API void
graftOpDefinitionAddPatternDescriptor(GraftOpDefinition op,
                                      const GraftPatternDescriptorModel *model);

GRAFT_END_DECLS

#endif // MLIR_GRAFT_TRANSFORM_TRANSFORMOP_H
