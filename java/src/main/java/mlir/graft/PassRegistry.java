// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static java.util.Objects.requireNonNull;
import static mlir.graft.internal.Native.*;

import mlir.graft.internal.*;

/** MLIR's global registry of passes, which has no lock of its own. */
final class PassRegistry {
  static final Object LOCK = new Object();

  static {
    mlirRegisterAllPasses();
  }

  private PassRegistry() {}

  /** A pass manager for modules. The caller owns it. */
  static Owned parse(long context, String pipeline) {
    requireNonNull(pipeline);
    Owned passes =
        new Owned(
            mlirPassManagerCreateOnOperation(context, "builtin.module"),
            Native::mlirPassManagerDestroy);
    byte[][] why = new byte[1][];
    synchronized (LOCK) {
      if (mlirOpPassManagerAddPipeline(
          mlirPassManagerGetAsOpPassManager(passes.raw()), pipeline, why)) {
        return passes;
      }
    }
    passes.close();
    throw new MlirException(
        MlirException.Code.INVALID_ARGUMENT,
        "cannot parse the pipeline '" + pipeline + "'\n" + Strings.decode(why[0]).strip());
  }
}
