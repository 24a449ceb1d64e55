// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import java.util.function.ToIntFunction;

/** Reads C enumerators. */
final class Enums {
  private Enums() {}

  static <E extends Enum<E>> E decode(E[] constants, ToIntFunction<E> toRaw, long raw) {
    for (E constant : constants) {
      if (toRaw.applyAsInt(constant) == raw) {
        return constant;
      }
    }
    throw new MlirException(
        MlirException.Code.INCOMPATIBLE_LIBRARY,
        "the native library knows a "
            + constants[0].getDeclaringClass().getSimpleName()
            + " "
            + raw
            + ", and this jar does not");
  }
}
