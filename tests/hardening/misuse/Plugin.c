// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// A plugin that hands its `GraftPlugin` to the host. It always fails, because
// a plugin that succeeds is defined only once.

#include "mlir-graft/Plugin.h"

bool (*visitPlugin)(void *plugin);

static GraftError define(GraftPlugin plugin) {
  visitPlugin(plugin.ptr);
  return graftErrorCreate(GRAFT_STR("visited"));
}

GRAFT_PLUGIN("misuse", define)
