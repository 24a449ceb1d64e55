// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Normal forms: attributes that name a property of IR, and check it.
///
/// To check forms on ops, the library goes op by op, and for each through the
/// forms in order. A definite failure ends the check at once. Otherwise the
/// first silenceable one counts. A list may not hold two forms of one kind.

#ifndef MLIR_GRAFT_TRANSFORM_NORMALFORM_H
#define MLIR_GRAFT_TRANSFORM_NORMALFORM_H

#include "mlir-graft/Interface.h"
#include "mlir-graft/Kind.h"
#include "mlir-graft/Lists.h"

GRAFT_BEGIN_DECLS

typedef struct GraftNormalFormModel {
  GRAFT_MODEL_HEADER;
  /// Required. A rejection is definite, unless the verdict is made silenceable.
  /// It may set discardable attributes of `op`, and change nothing else.
  GraftError (*check)(void *userData, MlirAttribute form, MlirOperation op,
                      GraftVerdict verdict);
} GraftNormalFormModel;

/// Makes a kind of attribute a normal form. Registering or loading its dialect
/// also does what `graftRegisterNormalForms` does.
GRAFT_API void
graftKindDefinitionAddNormalForm(GraftKindDefinition kind,
                                 const GraftNormalFormModel *model);

GRAFT_API bool graftAttributeIsNormalForm(MlirAttribute attribute);

typedef struct GraftFormGuaranteeModel {
  GRAFT_MODEL_HEADER;
  /// Required. Appends the forms that the op guarantees. Its verifier checks
  /// them, after the ops in its regions have been verified.
  GraftError (*getNormalForms)(void *userData, MlirOperation op,
                               GraftAttributeList forms);
} GraftFormGuaranteeModel;

/// NormalFormCheckedOpInterface.
GRAFT_API GraftInterface graftInterfaceGetFormGuarantee(void);

GRAFT_API void
graftOpDefinitionAddFormGuarantee(GraftOpDefinition op,
                                  const GraftFormGuaranteeModel *model);

/// Fails with `GraftErrorUnsupported` if the op does not have the interface.
GRAFT_API GraftError graftOperationGetGuaranteedForms(MlirOperation op,
                                                      GraftAttributeList forms);

/// Checks `forms` on `ops`, with no script and no diagnostic. A definite
/// failure is a `GraftErrorInvalidIR`, and a silenceable one a
/// `GraftErrorSilenceable`. The message has the location and the reason.
GRAFT_API GraftError graftCheckNormalForms(GraftAttributeList forms,
                                           GraftOperationList ops);

/// Adds `transform.payload` and `!transform.normalized_op` to the `transform`
/// dialect of the registry's contexts.
GRAFT_API GraftError graftRegisterNormalForms(MlirDialectRegistry registry);

GRAFT_END_DECLS

#endif // MLIR_GRAFT_TRANSFORM_NORMALFORM_H
