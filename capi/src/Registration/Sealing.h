// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_REGISTRATION_SEALING_H
#define GRAFT_REGISTRATION_SEALING_H

#include "Definition/DialectDefinition.h"

/// Sealing completes and checks a copy of what has been declared. Contexts and
/// registries share that copy, and nothing changes it.
namespace graft {

/// `op` is the copy.
Error seal(OpDefinition &op);
Error seal(DialectDraft &draft,
           std::shared_ptr<const DialectDefinition> &result);

/// Finds the mistakes in the types and attributes that the dialect spells out,
/// apart from those for which `skip` holds.
Error tryBinding(const DialectDefinition &dialect, MLIRContext *context,
                 function_ref<bool(StringRef)> skip);

} // namespace graft

#endif // GRAFT_REGISTRATION_SEALING_H
