// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Execution/JitOptions.h"

using namespace graft;

GraftJitOptions graftJitOptionsCreate() { return wrap(new JitOptions()); }

void graftJitOptionsDestroy(GraftJitOptions options) { delete unwrap(options); }

static void set(GraftJitOptions options,
                function_ref<Error(JitOptions &)> setting) {
  if (JitOptions *self = unwrap(options))
    self->mistake.record(setting(*self));
}

void graftJitOptionsSetLevel(GraftJitOptions options, intptr_t level) {
  if (options.ptr)
    unwrap(options)->level = level;
}

void graftJitOptionsSetLowering(GraftJitOptions options,
                                GraftPipeline lowering) {
  set(options, [&](JitOptions &self) -> Error {
    if (!lowering.ptr)
      return invalidArgument("the lowering is null");
    self.lowering = *unwrap(lowering);
    return nullptr;
  });
}

void graftJitOptionsAddLibrary(GraftJitOptions options, MlirStringRef path) {
  set(options, [&](JitOptions &self) {
    StringRef text = self.libraries.emplace_back(toStringRef(path));
    return text.empty() || text.contains('\0')
               ? invalidArgument("a library needs a path")
               : nullptr;
  });
}

void graftJitOptionsAddHostFunction(GraftJitOptions options, MlirStringRef name,
                                    const GraftHostFunctionModel *model) {
  Model<GraftHostFunctionModel> adopted;
  Error refusal = adoptModel(model, adopted);
  set(options, [&](JitOptions &self) -> Error {
    if (refusal)
      return std::move(refusal);
    if (!adopted->call || toStringRef(name).empty())
      return invalidDefinition(
          "a host function needs a name, and the callback 'call'");
    if (!self.hostFunctions.try_emplace(toStringRef(name), adopted).second)
      return makeError(GraftErrorAlreadyExists,
                       "there is a host function '{0}' already",
                       toStringRef(name));
    return nullptr;
  });
}
