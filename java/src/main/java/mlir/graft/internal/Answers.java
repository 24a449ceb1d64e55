// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.internal;

import static mlir.graft.internal.Native.*;
import static mlir.graft.internal.SharedSecrets.ACCESS;

import java.util.List;
import java.util.Optional;
import mlir.graft.MlirException;
import mlir.graft.Value;
import org.jspecify.annotations.Nullable;

/** Checks what C cannot see of a callback's answer: a Java null, and the length of a list. */
public final class Answers {
  private Answers() {}

  public static <T> T given(@Nullable T answer) {
    if (answer == null) {
      throw Errors.of(MlirException.Code.CALLBACK_FAILED, "the callback answered null");
    }
    return answer;
  }

  /** An empty list declines. Any other must have {@code count} elements. */
  public static <T> List<T> allOrNone(@Nullable List<T> answer, long count, String what) {
    List<T> list = given(answer);
    if (!list.isEmpty() && list.size() != count) {
      throw Errors.of(
          MlirException.Code.CALLBACK_FAILED,
          "the callback gave " + list.size() + " " + what + ", not " + count);
    }
    return list;
  }

  /** Answers through an {@code MlirValue *}, which is left null to decline. */
  public static void write(Scope scope, long out, Optional<Value> answer) {
    given(answer).ifPresent(value -> writeWord(out, ACCESS.handleIn(value, scope)));
  }

  public static void write(Scope scope, long out, Value answer) {
    writeWord(out, ACCESS.handleIn(given(answer), scope));
  }
}
