// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_TABLEGEN_PROGRAM_H
#define GRAFT_TABLEGEN_PROGRAM_H

#include "Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"

namespace graft::tablegen {

constexpr size_t maxJsonSize = size_t{256} << 20;

/// Runs `llvm-tblgen --dump-json`. It is never linked in, as it exits and
/// crashes on bad input.
Error dumpJson(StringRef path, ArrayRef<std::string> includes,
               std::unique_ptr<llvm::MemoryBuffer> &json);

/// Fails unless `path` is a regular file, or a folder.
Error checkPath(StringRef path, bool isFolder);

} // namespace graft::tablegen

#endif // GRAFT_TABLEGEN_PROGRAM_H
