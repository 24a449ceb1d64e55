// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.internal.Native.*;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * MLIR or mlir-graft refused something. The message includes the diagnostics, as far as they are
 * short and few, and {@link #diagnostics} has them whole.
 */
public final class MlirException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** Why. More may be added. */
  public enum Code {
    /** A bad index, a pipeline that does not parse, or the like. */
    INVALID_ARGUMENT(GraftErrorInvalidArgument),
    /** A definition or a model that makes no sense. */
    INVALID_DEFINITION(GraftErrorInvalidDefinition),
    /** The name is taken, or the op has the interface already. */
    ALREADY_EXISTS(GraftErrorAlreadyExists),
    /** There is no dialect, op or part of that name. */
    NOT_FOUND(GraftErrorNotFound),
    /** The op lacks the interface that was asked about. */
    UNSUPPORTED(GraftErrorUnsupported),
    /** The IR does not parse, does not verify or cannot be built, or a pass failed on it. */
    INVALID_IR(GraftErrorInvalidIR),
    /** A callback failed, or gave an answer that cannot be right. */
    CALLBACK_FAILED(GraftErrorCallbackFailed),
    /** The process holds a second copy of MLIR, or another version of the library. */
    INCOMPATIBLE_LIBRARY(GraftErrorIncompatibleLibrary),
    /** The IR is not in a normal form, and is otherwise sound. */
    SILENCEABLE(GraftErrorSilenceable),
    /** What was asked has been computed for IR that has changed since. */
    STALE(GraftErrorStale),
    /** A pipeline was cancelled. */
    CANCELLED(GraftErrorCancelled),
    /** A pipeline ran out of time. */
    TIMED_OUT(GraftErrorTimedOut),
    /** A file could not be read or written. */
    INPUT_OUTPUT(GraftErrorInputOutput),
    /** Compiled code has failed an assertion. */
    TRAP(GraftErrorTrap);

    private final int raw;

    Code(int raw) {
      this.raw = raw;
    }

    static Code of(int raw) {
      return Arrays.stream(values())
          .filter(code -> code.raw == raw)
          .findAny()
          .orElse(INCOMPATIBLE_LIBRARY);
    }
  }

  /** Why it was refused. */
  private final Code code;

  /** All of them, and each whole. */
  private final Diagnostic[] diagnostics;

  /** Null outside a pass. */
  private volatile @Nullable String pass;

  MlirException(Code code, String message) {
    this(code, message, List.of(), null);
  }

  MlirException(
      Code code, String message, List<Diagnostic> diagnostics, @Nullable Throwable cause) {
    this(code, message, diagnostics, cause, null);
  }

  MlirException(
      Code code,
      String message,
      List<Diagnostic> diagnostics,
      @Nullable Throwable cause,
      @Nullable String pass) {
    super(Messages.of(message, diagnostics), cause);
    this.code = code;
    this.diagnostics = diagnostics.toArray(new Diagnostic[0]);
    this.pass = pass;
  }

  /** {@return why it was refused} */
  public Code code() {
    return code;
  }

  /** {@return the pass in which a pipeline met this, as in "cse"} */
  public Optional<String> pass() {
    return Optional.ofNullable(pass);
  }

  /** For one that a callback has thrown, before the pass was known. */
  void passedThrough(String name) {
    if (pass == null) {
      pass = name;
    }
  }

  /** {@return what MLIR emitted during the call that failed} */
  public List<Diagnostic> diagnostics() {
    return List.of(diagnostics);
  }
}
