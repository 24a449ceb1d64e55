// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.internal.Native.*;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns a {@code GraftError} into what Java throws. */
final class Errors {
  private Errors() {}

  static void check(long error) {
    if (error != 0) {
      throwIfPresent(consume(error, List.of()));
    }
  }

  /**
   * What a callback threw comes back itself, with MLIR's account of it as a suppressed exception.
   */
  static Throwable consume(long error, List<Diagnostic> diagnostics) {
    MlirException.Code code = MlirException.Code.of(graftErrorGetCode(error));
    String message = graftErrorGetMessage(error);
    Throwable thrown = (Throwable) getThrowable(error);
    graftErrorDestroy(error);
    if (thrown instanceof RuntimeException || thrown instanceof Error) {
      thrown.addSuppressed(new MlirException(code, message, diagnostics, null));
      return thrown;
    }
    return new MlirException(code, message, diagnostics, thrown);
  }

  static void throwIfPresent(@Nullable Throwable unchecked) {
    if (unchecked instanceof Error error) {
      throw error;
    }
    if (unchecked != null) {
      throw (RuntimeException) unchecked;
    }
  }
}
