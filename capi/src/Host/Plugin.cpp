// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// A plugin's side of being loaded. PluginLoader.cpp is the host's.

#include "Host/Plugin.h"
#include "Host/Tool.h"
#include "Rewriting/Pass.h"
#include "Runtime/Compatibility.h"
#include "Runtime/Failure.h"
#include "llvm/Support/CommandLine.h"

#include <atomic>
#include <cstdio>
#include <map>

using namespace graft;

namespace {
/// What a `GraftPlugin` points to.
struct Plugin {
  std::vector<Registration> definitions;
  std::vector<Registration> passes;
};
} // namespace

GRAFT_DEFINE_WRAPPERS(GraftPlugin, Plugin)

template <typename Handle>
static GraftError add(std::vector<Registration> &list, Handle handle) {
  Registration registration;
  Error error = seal(handle, registration);
  if (!error)
    list.push_back(std::move(registration));
  return release(std::move(error));
}

GraftError graftPluginAddDialect(GraftPlugin plugin, GraftDialect dialect) {
  GRAFT_REQUIRE(plugin.ptr);
  GRAFT_REQUIRE(dialect.ptr);
  return add(unwrap(plugin)->definitions, dialect);
}

GraftError graftPluginAddExtension(GraftPlugin plugin,
                                   GraftExtension extension) {
  GRAFT_REQUIRE(plugin.ptr);
  GRAFT_REQUIRE(extension.ptr);
  return add(unwrap(plugin)->definitions, extension);
}

GraftError graftPluginAddPass(GraftPlugin plugin, GraftPass pass) {
  GRAFT_REQUIRE(plugin.ptr);
  GRAFT_REQUIRE(pass.ptr);
  return add(unwrap(plugin)->passes, pass);
}

static Error registerAll(ArrayRef<Registration> registrations,
                         DialectRegistry &registry) {
  for (const Registration &registration : registrations)
    if (Error error = registration(registry))
      return error;
  return nullptr;
}

static Error enter(const GraftPluginInfo &info, DialectRegistry *registry) {
  if (info.mlirMajorVersion != graftGetMlirMajorVersion())
    return makeError(
        GraftErrorIncompatibleLibrary,
        "it was built for MLIR {0}, but this is MLIR {1}; rebuild it",
        info.mlirMajorVersion, graftGetMlirMajorVersion());
  // One plugin may load another while it defines itself.
  static std::recursive_mutex mutex;
  // Keeping the definitions is what makes a second load do nothing.
  static auto &plugins = *new std::map<decltype(info.define), Plugin>();
  std::scoped_lock lock(mutex);
  auto [entry, isNew] = plugins.try_emplace(info.define);
  if (Error error =
          isNew ? adopt(info.define(wrap(&entry->second))) : nullptr) {
    plugins.erase(entry);
    return error;
  }
  const Plugin &plugin = entry->second;

  // A trial on a copy, so that a refusal leaves the registry as it was.
  DialectRegistry trial;
  if (registry) {
    if (Error error = checkCompatible(*registry))
      return error;
    registry->appendTo(trial);
  }
  Error error = registerAll(plugin.definitions, trial);
  if (!error)
    error = registerAll(plugin.passes, trial);
  if (!error && registry)
    error = registerAll(plugin.definitions, *registry);
  return error;
}

Error graft::enterPlugin(const GraftPluginInfo *info,
                         DialectRegistry *registry) {
  if (!info || info->structSize < sizeof *info || !info->name || !info->define)
    return invalidArgument(
        "the plugin's description is incomplete; make it with GRAFT_PLUGIN");
  return Draft::inContext("plugin '" + StringRef(info->name) + "'",
                          enter(*info, registry));
}

static bool isOptionGiven(StringRef name) {
  llvm::cl::Option *option = llvm::cl::getRegisteredOptions().lookup(name);
  return option && option->getNumOccurrences() != 0;
}

/// Stock `mlir-opt` exits with 0 after a failure that no pass or verifier saw,
/// as in a printer. Its options are gone at exit, so they are read at the
/// failure.
static void failOptAtExit() {
  static std::atomic<bool> mustFail = false;
  observeFailures([] { mustFail = !isOptionGiven("verify-diagnostics"); });
  std::atexit([] {
    if (!mustFail)
      return;
    std::fflush(nullptr);
    std::_Exit(EXIT_FAILURE);
  });
}

void graftPluginEnter(const GraftPluginInfo *info,
                      MlirDialectRegistry registry) {
  if (Error error = enterPlugin(info, unwrap(registry)))
    std::exit(fail(error->message));
  static std::once_flag once;
  if (isOptionGiven("load-dialect-plugin") || isOptionGiven("load-pass-plugin"))
    std::call_once(once, failOptAtExit);
}
