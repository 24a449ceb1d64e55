// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.internal;

import static mlir.graft.internal.Native.*;
import static mlir.graft.internal.SharedSecrets.ACCESS;

import java.util.List;
import mlir.graft.Diagnostic;
import mlir.graft.MlirException;
import org.jspecify.annotations.Nullable;

/** Turns a {@code GraftError} into what Java throws. */
public final class Errors {
  private Errors() {}

  public static MlirException of(MlirException.Code code, String message) {
    return ACCESS.exception(code, message, List.of(), null, null);
  }

  public static void check(long error) {
    if (error != 0) {
      throwIfPresent(consume(error, List.of()));
    }
  }

  /**
   * What a callback threw comes back itself, with MLIR's account of it as a suppressed exception.
   */
  public static Throwable consume(long error, List<Diagnostic> diagnostics) {
    MlirException.Code code = ACCESS.code(graftErrorGetCode(error));
    String message = graftErrorGetMessage(error);
    String named = graftErrorGetPass(error);
    String pass = named.isEmpty() ? null : named;
    Throwable thrown = (Throwable) getThrowable(error);
    graftErrorDestroy(error);
    if (pass != null && thrown instanceof MlirException refusal) {
      ACCESS.passedThrough(refusal, pass);
    }
    if (thrown instanceof RuntimeException || thrown instanceof Error) {
      thrown.addSuppressed(ACCESS.exception(code, message, diagnostics, null, pass));
      return thrown;
    }
    return ACCESS.exception(code, message, diagnostics, thrown, pass);
  }

  public static void throwIfPresent(@Nullable Throwable unchecked) {
    if (unchecked instanceof Error error) {
      throw error;
    }
    if (unchecked != null) {
      throw (RuntimeException) unchecked;
    }
  }
}
