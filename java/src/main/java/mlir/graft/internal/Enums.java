// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.internal;

import java.util.function.ToIntFunction;
import mlir.graft.MlirException;

/** Reads C enumerators. */
public final class Enums {
  private Enums() {}

  public static <E extends Enum<E>> E decode(E[] constants, ToIntFunction<E> toRaw, long raw) {
    for (E constant : constants) {
      if (toRaw.applyAsInt(constant) == raw) {
        return constant;
      }
    }
    throw Errors.of(
        MlirException.Code.INCOMPATIBLE_LIBRARY,
        "the native library knows a "
            + constants[0].getDeclaringClass().getSimpleName()
            + " "
            + raw
            + ", and this jar does not");
  }
}
