// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_HOST_PLUGIN_H
#define GRAFT_HOST_PLUGIN_H

#include "Registration/DefinedDialect.h"
#include "mlir-graft/Plugin.h"

namespace graft {

/// Registers what a plugin offers, after running its `define` if this is the
/// first time. With a null `registry`, it registers only the passes.
Error enterPlugin(const GraftPluginInfo *info, DialectRegistry *registry);

} // namespace graft

#endif // GRAFT_HOST_PLUGIN_H
