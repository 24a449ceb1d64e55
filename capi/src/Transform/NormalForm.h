// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_TRANSFORM_NORMALFORM_H
#define GRAFT_TRANSFORM_NORMALFORM_H

#include "Support/Lists.h"
#include "mlir-graft/Transform/NormalForm.h"
#include "mlir/IR/Diagnostics.h"

namespace graft {

bool isNormalForm(Attribute attribute);

/// Refuses a list with two forms of one kind.
LogicalResult verifyDistinct(ArrayRef<Attribute> forms,
                             function_ref<InFlightDiagnostic()> emit);

/// How a check of normal forms came out.
struct FormCheck {
  /// With `trustsGuarantees`, it skips each op that guarantees all the forms.
  FormCheck(ArrayRef<Attribute> forms, ArrayRef<Operation *> ops,
            bool trustsGuarantees);

  /// Emits the diagnostics.
  LogicalResult report(MLIRContext *context);

  enum class Outcome : uint8_t {
    Holds,
    Silenceable,
    Definite
  } outcome = Outcome::Holds;
  /// Not emitted yet. After a failed callback there are none.
  SmallVector<Diagnostic> diagnostics;
};

/// Adds `transform.payload` and `!transform.normalized_op`.
void addTransformExtension(DialectRegistry &registry);

} // namespace graft

#endif // GRAFT_TRANSFORM_NORMALFORM_H
