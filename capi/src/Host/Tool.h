// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_HOST_TOOL_H
#define GRAFT_HOST_TOOL_H

#include "Support/Error.h"

/// What the opt and language-server entry points share.
namespace graft {

/// Checks a command line, and fills `all` with the stock dialects and those of
/// `given`, which may be null. It succeeds once in a process.
Error prepareTool(int argc, const char *const *argv,
                  const DialectRegistry *given, DialectRegistry &all);

/// Prints an error, and returns the exit code for it.
inline int fail(const Twine &message) {
  llvm::errs() << "error: " << message << "\n";
  return EXIT_FAILURE;
}

} // namespace graft

#endif // GRAFT_HOST_TOOL_H
