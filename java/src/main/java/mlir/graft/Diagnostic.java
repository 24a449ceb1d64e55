// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.internal.Native.*;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import mlir.graft.internal.*;
import org.jspecify.annotations.Nullable;

/** A copy of one of MLIR's diagnostics. It outlives its context. */
public final class Diagnostic implements Serializable {
  private static final long serialVersionUID = 1;

  private static final Pattern POSITION =
      Pattern.compile("(.*):([0-9]{1,9}):([0-9]{1,9})", Pattern.DOTALL);

  /** How grave a diagnostic is. */
  public enum Severity {
    /** The IR or the request is wrong. */
    ERROR,
    /** Something is suspect, and the work goes on. */
    WARNING,
    /** More about another diagnostic. */
    NOTE,
    /** Information, such as what a pass has done. */
    REMARK
  }

  /** How grave it is. */
  private final Severity severity;

  /** The text of the location. */
  private final String location;

  /** The whole message. */
  private final String message;

  /** What is attached to it. */
  private final Diagnostic[] notes;

  /** Null in what version 0.1 has serialized, as is {@link #position}. */
  private final @Nullable SourceLocation sourceLocation;

  /** Null if the location names no place in a file. */
  private final Location.@Nullable FileRange position;

  Diagnostic(long raw) {
    severity =
        switch (mlirDiagnosticGetSeverity(raw)) {
          case MlirDiagnosticWarning -> Severity.WARNING;
          case MlirDiagnosticNote -> Severity.NOTE;
          case MlirDiagnosticRemark -> Severity.REMARK;
          default -> Severity.ERROR;
        };
    long where = mlirDiagnosticGetLocation(raw);
    LocationCopier copier = new LocationCopier();
    SourceLocation copy = copier.copy(where);
    sourceLocation = copy;
    if (copy instanceof Location.FileRange range) {
      position = range;
      location = Location.describe(range);
    } else {
      position = Location.findPosition(where).orElse(null);
      // MLIR's printer recurses, and repeats what is shared.
      location =
          copier.isWhole()
              ? Printed.text(out -> mlirLocationPrint(where, out))
              : "loc(" + LocationCopier.describe(copy) + ")";
    }
    message = Printed.text(out -> mlirDiagnosticPrint(raw, out));
    notes = new Diagnostic[(int) mlirDiagnosticGetNumNotes(raw)];
    Arrays.setAll(notes, i -> new Diagnostic(mlirDiagnosticGetNote(raw, i)));
  }

  /** {@return how grave this is} */
  public Severity severity() {
    return severity;
  }

  /**
   * {@return the location as {@code file:line:column} where it has that form, and otherwise in
   * MLIR's syntax} There, "..." stands for what {@link #sourceLocation} has elided.
   */
  public String location() {
    return location;
  }

  /**
   * {@return the location with its parts} Of a diagnostic that version 0.1 has serialized, it is
   * the position that {@link #location} spells, or else {@link Location.Opaque}.
   */
  public SourceLocation sourceLocation() {
    if (sourceLocation != null) {
      return sourceLocation;
    }
    Matcher match = POSITION.matcher(location);
    if (!match.matches()) {
      return new Location.Opaque();
    }
    int line = Integer.parseInt(match.group(2));
    int column = Integer.parseInt(match.group(3));
    return new Location.FileRange(match.group(1), line, column, line, column);
  }

  /** {@return the first place in a file that the location names, even in a part that is elided} */
  public Optional<Location.FileRange> findPosition() {
    return sourceLocation() instanceof Location.FileRange range
        ? Optional.of(range)
        : Optional.ofNullable(position);
  }

  /** {@return the whole message, without the location or the notes} */
  public String message() {
    return message;
  }

  /** {@return the notes that are attached, in order} */
  public List<Diagnostic> notes() {
    return List.of(notes);
  }

  /**
   * {@return the location, the severity and the whole message, and then each note on a new line}
   */
  @Override
  public String toString() {
    StringBuilder text = new StringBuilder(line(location, message));
    for (Diagnostic note : notes) {
      text.append('\n').append(note);
    }
    return text.toString();
  }

  String line(String where, String what) {
    return where + ": " + severity.name().toLowerCase(Locale.ROOT) + ": " + what;
  }
}
