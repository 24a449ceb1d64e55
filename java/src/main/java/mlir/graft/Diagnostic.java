// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.internal.Native.*;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import mlir.graft.internal.*;

/** A copy of one of MLIR's diagnostics. It outlives its context. */
public final class Diagnostic implements Serializable {
  private static final long serialVersionUID = 1;

  /** How grave a diagnostic is. */
  public enum Severity {
    ERROR,
    WARNING,
    NOTE,
    REMARK
  }

  private final Severity severity;
  private final String location;
  private final String message;
  private final Diagnostic[] notes;

  Diagnostic(long raw) {
    severity =
        switch (mlirDiagnosticGetSeverity(raw)) {
          case MlirDiagnosticWarning -> Severity.WARNING;
          case MlirDiagnosticNote -> Severity.NOTE;
          case MlirDiagnosticRemark -> Severity.REMARK;
          default -> Severity.ERROR;
        };
    location = Location.describe(mlirDiagnosticGetLocation(raw));
    message = Printed.text(out -> mlirDiagnosticPrint(raw, out));
    notes = new Diagnostic[(int) mlirDiagnosticGetNumNotes(raw)];
    Arrays.setAll(notes, i -> new Diagnostic(mlirDiagnosticGetNote(raw, i)));
  }

  public Severity severity() {
    return severity;
  }

  /** As {@code file:line:column} where it has that form, and otherwise in MLIR's syntax. */
  public String location() {
    return location;
  }

  public String message() {
    return message;
  }

  public List<Diagnostic> notes() {
    return List.of(notes);
  }

  @Override
  public String toString() {
    StringBuilder text =
        new StringBuilder(
            location + ": " + severity.name().toLowerCase(Locale.ROOT) + ": " + message);
    for (Diagnostic note : notes) {
      text.append('\n').append(note);
    }
    return text.toString();
  }
}
