// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Plugins: shared libraries that stock `mlir-opt` loads with
/// `--load-dialect-plugin` or `--load-pass-plugin`, and that any host on the
/// shared MLIR loads with `graftPluginLoad`. A plugin links the shared
/// `libmlir-graft`.

#ifndef MLIR_GRAFT_PLUGIN_H
#define MLIR_GRAFT_PLUGIN_H

#include "mlir-graft/Dialect.h"
#include "mlir-graft/Extension.h"
#include "mlir-graft/Pass.h"
#include "llvm/Config/llvm-config.h"

GRAFT_BEGIN_DECLS

/// What a plugin offers.
GRAFT_DEFINE_HANDLE(GraftPlugin);

/// Each takes a copy, and fails if the definition is invalid.
GRAFT_API GraftError graftPluginAddDialect(GraftPlugin plugin,
                                           GraftDialect dialect);
GRAFT_API GraftError graftPluginAddExtension(GraftPlugin plugin,
                                             GraftExtension extension);
GRAFT_API GraftError graftPluginAddPass(GraftPlugin plugin, GraftPass pass);

/// Adds a plugin's dialects and models to `registry`, and registers its passes.
/// Loading it again does nothing. The library stays loaded until the process
/// ends. It fails with `GraftErrorNotFound` for a missing file, with
/// `GraftErrorInvalidArgument` for one that is no plugin, and with
/// `GraftErrorIncompatibleLibrary` for one built for another MLIR, and in a
/// host that links MLIR or this library statically. Dialect plugins written in
/// C++ load too.
GRAFT_API GraftError graftPluginLoad(MlirStringRef path,
                                     MlirDialectRegistry registry);

// The rest is what `GRAFT_PLUGIN` expands to.

/// What a plugin's function `graftGetPluginInfo` returns a pointer to. Fields
/// are only ever appended.
typedef struct GraftPluginInfo {
  size_t structSize;
  intptr_t mlirMajorVersion;
  const char *name;
  /// Runs once in a process.
  GraftError (*define)(GraftPlugin plugin);
} GraftPluginInfo;

/// For the callbacks of MLIR's own loaders, which cannot fail. `registry` is
/// null in a pass plugin. It prints an error and exits if the plugin is
/// invalid, and makes an opt tool exit with 1 if a callback fails later.
GRAFT_API void graftPluginEnter(const GraftPluginInfo *info,
                                MlirDialectRegistry registry);

#ifndef SWIG
/// Makes a shared library a plugin. `pluginName` is a string literal, and
/// `defineFunction` is a `GraftError (GraftPlugin)` that adds what it offers.
#define GRAFT_PLUGIN(pluginName, defineFunction)                               \
  GRAFT_BEGIN_DECLS                                                            \
  typedef struct GraftDialectPluginEntry {                                     \
    uint32_t apiVersion;                                                       \
    const char *name;                                                          \
    const char *version;                                                       \
    void (*enter)(void *registry);                                             \
  } GraftDialectPluginEntry;                                                   \
  typedef struct GraftPassPluginEntry {                                        \
    uint32_t apiVersion;                                                       \
    const char *name;                                                          \
    const char *version;                                                       \
    void (*enter)(void);                                                       \
  } GraftPassPluginEntry;                                                      \
  static const GraftPluginInfo graftThisPlugin = {sizeof(GraftPluginInfo),     \
                                                  LLVM_VERSION_MAJOR,          \
                                                  pluginName, defineFunction}; \
  static void graftEnterWithRegistry(void *pointer) {                          \
    MlirDialectRegistry registry = {pointer};                                  \
    graftPluginEnter(&graftThisPlugin, registry);                              \
  }                                                                            \
  static void graftEnterWithoutRegistry(void) {                                \
    graftEnterWithRegistry(NULL);                                              \
  }                                                                            \
  GRAFT_API const GraftPluginInfo *graftGetPluginInfo(void) {                  \
    return &graftThisPlugin;                                                   \
  }                                                                            \
  GRAFT_API GraftDialectPluginEntry mlirGetDialectPluginInfo(void) {           \
    GraftDialectPluginEntry entry = {1, pluginName, LLVM_VERSION_STRING,       \
                                     graftEnterWithRegistry};                  \
    return entry;                                                              \
  }                                                                            \
  GRAFT_API GraftPassPluginEntry mlirGetPassPluginInfo(void) {                 \
    GraftPassPluginEntry entry = {1, pluginName, LLVM_VERSION_STRING,          \
                                  graftEnterWithoutRegistry};                  \
    return entry;                                                              \
  }                                                                            \
  GRAFT_END_DECLS
#endif

GRAFT_END_DECLS

#endif // MLIR_GRAFT_PLUGIN_H
