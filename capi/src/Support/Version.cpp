// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Support/Handles.h"

#include "llvm/Config/llvm-config.h"

MlirStringRef graftGetVersion() { return GRAFT_STR(GRAFT_VERSION); }

int32_t graftGetMlirMajorVersion() { return LLVM_VERSION_MAJOR; }
