// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_DEFINITION_DOCUMENTATION_H
#define GRAFT_DEFINITION_DOCUMENTATION_H

#include "Support/Handles.h"

namespace graft {

struct Documentation {
  std::string summary;
  std::string description;
};

} // namespace graft

#endif // GRAFT_DEFINITION_DOCUMENTATION_H
