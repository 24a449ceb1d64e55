// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.internal.Native.*;

import mlir.graft.internal.*;

/** The answer of a callback that checks IR. Left alone, it accepts. */
public final class Verdict {
  private final Scope scope;
  private final long raw;
  private final long context;

  Verdict(Scope scope, long raw, long context) {
    this.scope = scope;
    this.raw = raw;
    this.context = context;
  }

  static Verdict on(Scope scope, long raw, long op) {
    return new Verdict(scope, raw, mlirOperationGetContext(op));
  }

  /**
   * Rejects the op with {@code 'dialect.name' op <message>}.
   *
   * @param message what is wrong, as in "needs an even width"
   * @return this verdict
   * @throws IllegalStateException if its callback has returned
   */
  public Verdict reject(String message) {
    scope.check();
    graftVerdictReject(raw, message);
    return this;
  }

  /**
   * Rejects with exactly this message.
   *
   * @param location where the error is reported
   * @param message the whole text of the error
   * @return this verdict
   * @throws IllegalArgumentException if the location belongs to another context
   * @throws IllegalStateException if its callback has returned, or {@code location} has ended
   */
  public Verdict rejectAt(Location location, String message) {
    scope.check();
    graftVerdictRejectAt(raw, location.handleFor(context), message);
    return this;
  }

  /**
   * Lets a transform script go on after the rejection. Only normal forms and transforms heed it.
   *
   * @return this verdict
   * @throws IllegalStateException if its callback has returned
   */
  public Verdict silenceable() {
    scope.check();
    graftVerdictMakeSilenceable(raw);
    return this;
  }

  /**
   * Adds a note to the last rejection. Without one, it fails the callback.
   *
   * @param message the text of the note
   * @return this verdict
   * @throws IllegalStateException if its callback has returned
   */
  public Verdict note(String message) {
    scope.check();
    graftVerdictAddNote(raw, 0, message);
    return this;
  }

  /**
   * Adds a note with a location of its own to the last rejection. Without one, it fails the
   * callback.
   *
   * @param location what the note points to
   * @param message the text of the note
   * @return this verdict
   * @throws IllegalArgumentException if the location belongs to another context
   * @throws IllegalStateException if its callback has returned, or {@code location} has ended
   */
  public Verdict noteAt(Location location, String message) {
    scope.check();
    graftVerdictAddNote(raw, location.handleFor(context), message);
    return this;
  }
}
