// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Test.h"

static GraftError loadInto(MlirDialectRegistry registry, const char *path) {
  return graftPluginLoad(mlirStringRefCreateFromCString(path), registry);
}

TEST(aPluginLoadsTwice) {
  MlirDialectRegistry registry = mlirDialectRegistryCreate();
  CHECK_OK(loadInto(registry, LIBRARIES "/libsample-plugin.so"));
  CHECK_OK(loadInto(registry, LIBRARIES "/libsample-plugin.so"));
  mlirContextAppendDialectRegistry(context, registry);
  mlirDialectRegistryDestroy(registry);
  CHECK_HAS(optimise("sample.op", "sample-mark"), "sample.marked");
}

TEST(whatCannotBeLoadedSaysWhy) {
  MlirDialectRegistry registry = mlirDialectRegistryCreate();
  CHECK_ERROR(loadInto(registry, "absent.so"), NotFound,
              "cannot load 'absent.so': No such file");
  CHECK_ERROR(loadInto(registry, FROZEN "/version-0.mlirbc"), InvalidArgument,
              "no shared library, and so no plugin");
  CHECK_ERROR(loadInto(registry, LIBRARIES "/libMLIR-C.so"), InvalidArgument,
              "it is no plugin");
  CHECK_ERROR(loadInto(registry, LIBRARIES "/libforeign-plugin.so"),
              IncompatibleLibrary, "it was built for MLIR 21");
  graftDialectDestroy(dialect);
  dialect = graftDialectCreate(STR("sample"));
  CHECK_OK(graftDialectRegister(dialect, registry));
  CHECK_ERROR(loadInto(registry, LIBRARIES "/libsample-plugin.so"),
              AlreadyExists, "plugin 'sample': dialect 'sample'");
  mlirDialectRegistryDestroy(registry);
}
