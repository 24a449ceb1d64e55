// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_COMPAT_ODS_H
#define GRAFT_COMPAT_ODS_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Config/llvm-config.h"

#include <utility>

namespace graft {

/// Pairs of ODS's classes. This MLIR's files have the second if they have the
/// first, and those of an older one do not.
constexpr std::pair<llvm::StringLiteral, llvm::StringLiteral> odsCompanions[] =
    {{"Op", "PropConstraint"},
#if LLVM_VERSION_MAJOR >= 22
     {"Op", "AllTypeIDsMatch"},
#endif
     {"EnumAttrInfo", "EnumInfo"}};

} // namespace graft

#endif // GRAFT_COMPAT_ODS_H
