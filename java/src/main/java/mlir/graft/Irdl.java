// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.internal.Native.*;

import java.util.List;

/** Loads IRDL, after the checks without which MLIR would free op names that are in use. */
final class Irdl {
  private Irdl() {}

  static void load(Context context, Module description, List<Module> others) {
    description.walk(
        op -> {
          if (op.name().equals("irdl.dialect")) {
            requireNew(context, op.attribute("sym_name").asString(), others);
          }
        });
    context.scope.attempt(
        "cannot load the IRDL dialects", () -> mlirLoadIRDLDialects(description.raw));
  }

  private static void requireNew(Context context, String dialect, List<Module> others) {
    if (context.tryLoadDialect(dialect)) {
      throw new MlirException(
          MlirException.Code.ALREADY_EXISTS, "the dialect '" + dialect + "' exists already");
    }
    for (Module other : others) {
      other.walk(
          op -> {
            if (op.name().startsWith(dialect + ".")) {
              throw new MlirException(
                  MlirException.Code.ALREADY_EXISTS,
                  "an open module has the unregistered op '"
                      + op.name()
                      + "'; load its dialect first");
            }
          });
    }
  }
}
