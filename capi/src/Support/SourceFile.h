// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_SUPPORT_SOURCEFILE_H
#define GRAFT_SUPPORT_SOURCEFILE_H

#include "Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"

namespace graft {

/// Reads text or bytecode, without the byte order mark that some editors write.
/// "-" is standard input.
Error readSourceFile(StringRef path,
                     std::unique_ptr<llvm::MemoryBuffer> &buffer);

StringRef withoutByteOrderMark(StringRef text);

} // namespace graft

#endif // GRAFT_SUPPORT_SOURCEFILE_H
