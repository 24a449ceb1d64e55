// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_REGISTRATION_KINDNAMES_H
#define GRAFT_REGISTRATION_KINDNAMES_H

#include "Definition/KindDefinition.h"

namespace graft {

/// Gives a kind OpAsmTypeInterface or OpAsmAttrInterface.
void addNamingModel(const KindDefinition &kind,
                    detail::InterfaceMap &interfaces);

} // namespace graft

#endif // GRAFT_REGISTRATION_KINDNAMES_H
