// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.internal.Native.*;

import mlir.graft.internal.*;

/** Where a piece of IR came from. */
public final class Location extends Uniqued {
  Location(Scope scope, long raw) {
    super(scope, raw);
  }

  public static Location unknown(Context context) {
    return new Location(context.scope, mlirLocationUnknownGet(context.handle()));
  }

  public static Location of(Context context, String file, int line, int column) {
    return new Location(
        context.scope, mlirLocationFileLineColGet(context.handle(), file, line, column));
  }

  /** Emits a warning here. To reject IR, a verifier uses its {@link Verdict}. */
  public void emitWarning(String message) {
    long location = handle();
    scope.call(() -> graftEmitWarning(location, message));
  }

  public void emitRemark(String message) {
    long location = handle();
    scope.call(() -> graftEmitRemark(location, message));
  }

  /** As {@code file:line:column} where it has that form, and otherwise in MLIR's syntax. */
  @Override
  public String toString() {
    handle();
    // Its metadata may have a syntax callback.
    String[] text = new String[1];
    scope.run(() -> text[0] = describe(raw));
    return text[0];
  }

  static String describe(long location) {
    if (!mlirLocationIsAFileLineColRange(location)) {
      return Printed.text(out -> mlirLocationPrint(location, out));
    }
    return mlirIdentifierStr(mlirLocationFileLineColRangeGetFilename(location))
        + ":"
        + mlirLocationFileLineColRangeGetStartLine(location)
        + ":"
        + mlirLocationFileLineColRangeGetStartColumn(location);
  }

  @Override
  long contextHandle() {
    return mlirLocationGetContext(handle());
  }
}
