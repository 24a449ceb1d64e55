// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Rewriting/PassNames.h"
#include "Registration/DefinedDialect.h"
#include "Rewriting/DeferredPass.h"
#include "Runtime/Compatibility.h"
#include "Runtime/ContextState.h"
#include "Runtime/Failure.h"
#include "Runtime/PassRegistry.h"
#include "mlir/Pass/PassRegistry.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace graft;

namespace {
/// Who has one name. Different passes never have it both ways.
struct Claims {
  SealedPass registered;
  /// How many contexts have loaded each pass.
  DenseMap<const PassDefinition *, size_t> loaded;
};

struct Names {
  std::mutex mutex;
  llvm::StringMap<Claims> claims;
};

/// The part of a context's state.
struct LoadedPasses {
  LoadedPasses() = default;
  LoadedPasses(const LoadedPasses &) = delete;
  LoadedPasses &operator=(const LoadedPasses &) = delete;
  ~LoadedPasses();

  llvm::StringMap<SealedPass> passes;
};
} // namespace

/// Never freed: `destroy` would run at exit, when a host's runtime may be gone.
static Names &getNames() {
  static auto &names = *new Names();
  return names;
}

LoadedPasses::~LoadedPasses() {
  std::scoped_lock lock(getNames().mutex);
  for (const auto &[name, pass] : passes)
    if (auto &loaded = getNames().claims[name].loaded;
        --loaded[pass.get()] == 0)
      loaded.erase(pass.get());
}

static thread_local MLIRContext *parsedFor = nullptr;

void graft::parseFor(MLIRContext *context, function_ref<void()> parse) {
  llvm::SaveAndRestore scope(parsedFor, context);
  parse();
}

SealedPass graft::findPass(StringRef argument, MLIRContext *context) {
  if (ContextState *state = context ? ContextState::lookup(context) : nullptr)
    if (auto *own = state->findPart<LoadedPasses>())
      if (SealedPass pass = own->passes.lookup(argument))
        return pass;
  std::scoped_lock lock(getNames().mutex);
  auto found = getNames().claims.find(argument);
  return found == getNames().claims.end() ? nullptr : found->second.registered;
}

static Error nameIsTaken(const PassDefinition &pass) {
  return makeError(GraftErrorAlreadyExists,
                   "{0}: another pass, or an option of LLVM or of mlir-opt, "
                   "has that name",
                   pass.describe());
}

/// Gives the name of `pass` its entry in MLIR's registry, if it has none.
static Error enterName(const PassDefinition &pass) {
  auto isEntered = [&] {
    std::scoped_lock lock(getNames().mutex);
    return getNames().claims.contains(pass.argument);
  };
  // Only a new name has to wait for pipelines.
  if (isEntered())
    return nullptr;
  Error error;
  writePassRegistry([&] {
    if (isEntered())
      return;
    // The registry aborts on a clash.
    if (PassInfo::lookup(pass.argument) ||
        PassPipelineInfo::lookup(pass.argument) || isToolFlag(pass.argument)) {
      error = nameIsTaken(pass);
      return;
    }
    registerPass([argument = pass.argument, description = pass.description] {
      SealedPass found = findPass(argument, parsedFor);
      return found ? createPass(found)
                   : createDeferredPass(argument, description,
                                        /*isMissing=*/parsedFor != nullptr);
    });
    std::scoped_lock lock(getNames().mutex);
    getNames().claims.try_emplace(pass.argument);
  });
  return error;
}

Error graft::registerGlobally(const SealedPass &pass) {
  if (Error error = enterName(*pass))
    return error;
  std::scoped_lock lock(getNames().mutex);
  Claims &claims = getNames().claims[pass->argument];
  if ((claims.registered && claims.registered != pass) ||
      claims.loaded.size() > claims.loaded.count(pass.get()))
    return nameIsTaken(*pass);
  claims.registered = pass;
  return nullptr;
}

Error graft::loadPass(const SealedPass &pass, MLIRContext *context) {
  if (FailureScope::getPass(context))
    return invalidArgument("a pass cannot give its context another");
  Error error = checkCompatible(context);
  if (!error)
    error = enterName(*pass);
  if (error)
    return error;
  auto &own = ContextState::get(context).getPart<LoadedPasses>().passes;
  {
    std::scoped_lock lock(getNames().mutex);
    Claims &claims = getNames().claims[pass->argument];
    if (SealedPass holder =
            claims.registered ? claims.registered : own.lookup(pass->argument))
      return holder == pass ? nullptr : nameIsTaken(*pass);
    own[pass->argument] = pass;
    ++claims.loaded[pass.get()];
  }
  // A deferred pass is known too late to load any. One that is missing now is
  // reported if it still is when the pass is to run.
  for (const std::string &name : pass->dependencies)
    loadDependencies(context, name);
  return nullptr;
}
