// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Checks what C cannot see of a callback's answer: a Java null, and the length of a list. */
final class Answers {
  private Answers() {}

  static <T> T given(@Nullable T answer) {
    if (answer == null) {
      throw new MlirException(MlirException.Code.CALLBACK_FAILED, "the callback answered null");
    }
    return answer;
  }

  /** An empty list declines. Any other must have {@code count} elements. */
  static <T> List<T> allOrNone(@Nullable List<T> answer, long count, String what) {
    List<T> list = given(answer);
    if (!list.isEmpty() && list.size() != count) {
      throw new MlirException(
          MlirException.Code.CALLBACK_FAILED,
          "the callback gave " + list.size() + " " + what + ", not " + count);
    }
    return list;
  }
}
