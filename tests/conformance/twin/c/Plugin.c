// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Twin.h"

static GraftError define(GraftPlugin plugin) {
  GraftExtension extension = graftExtensionCreate();
  GraftDialect twin = twinCreate(extension);
  GraftPass pass = twinCreateAnswersPass();
  GraftError error = graftPluginAddDialect(plugin, twin);
  if (graftErrorIsNull(error))
    error = graftPluginAddExtension(plugin, extension);
  if (graftErrorIsNull(error))
    error = graftPluginAddPass(plugin, pass);
  graftPassDestroy(pass);
  graftExtensionDestroy(extension);
  graftDialectDestroy(twin);
  return error;
}

GRAFT_PLUGIN("twin", define)
