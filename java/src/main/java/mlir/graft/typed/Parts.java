// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.typed;

import static mlir.graft.internal.Native.*;

import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import mlir.graft.MlirException;
import mlir.graft.internal.Errors;

/** The operands, results, regions or successors that an op declares, and where each lies. */
final class Parts {
  /** {@code count} in a row. */
  record Span(int start, int count) {
    /** Reads what the {@code peek} functions of Shortcuts.h give. */
    static Span unpack(long packed) {
      return new Span((int) (packed >> Integer.SIZE), (int) packed);
    }
  }

  private static final List<String> NOUNS = List.of("operand", "result", "region", "successor");

  private final String opName;
  private final int kind;

  /** Each is a name, and then {@code ?} if it is optional or {@code *} if it is variadic. */
  private final List<String> entries;

  /** The index of the first part that is not single, or else the number of parts. */
  private final int variable;

  /** Whether the total tells where each part lies, as it does with at most one variable part. */
  private final boolean isPositional;

  /** The bounds of the total, if that is so. */
  private final int least;

  private final int most;

  /** {@code line} is one of a signature. */
  Parts(String opName, int kind, String line) {
    this.opName = opName;
    this.kind = kind;
    entries = entries(line);
    int[] variables = IntStream.range(0, size()).filter(i -> !isSingle(i)).toArray();
    variable = variables.length == 0 ? size() : variables[0];
    isPositional = variables.length <= 1;
    least = size() - variables.length;
    most = variable < size() && isVariadic(variable) ? Integer.MAX_VALUE : size();
  }

  static List<String> entries(String line) {
    return line.isEmpty() ? List.of() : List.of(line.split("\t", 0));
  }

  int size() {
    return entries.size();
  }

  String name(int index) {
    String entry = entries.get(index);
    return isSingle(index) ? entry : entry.substring(0, entry.length() - 1);
  }

  boolean isSingle(int index) {
    return !isVariadic(index) && !entries.get(index).endsWith("?");
  }

  private boolean isVariadic(int index) {
    return entries.get(index).endsWith("*");
  }

  /** The handle of a single operand or result, in one trip. */
  long value(long op, int index) {
    Objects.checkIndex(index, size());
    long found;
    if (isPositional && index != variable) {
      int position = index < variable ? index : index - size();
      found =
          kind == GraftPartOperand
              ? findFixedOperand(op, position, least, most)
              : findFixedResult(op, position, least, most);
    } else {
      found = findDeclaredValue(op, kind, index);
    }
    if (found == 0) {
      throw misfit();
    }
    return found;
  }

  Span locate(long op, int index) {
    Objects.checkIndex(index, size());
    if (!isPositional) {
      return fitting(peekDeclaredRange(op, kind, index), index);
    }
    int total = (int) total(op);
    if (total < least || total > most) {
      throw misfit();
    }
    return index == variable
        ? new Span(index, total - least)
        : new Span(index < variable ? index : total + index - size(), 1);
  }

  /** Throws unless the range is one that the part can have. */
  Span fitting(long packed, int index) {
    Span span = Span.unpack(packed);
    if (packed < 0
        || (span.count() != 1 && (span.count() == 0 ? isSingle(index) : !isVariadic(index)))) {
      throw misfit();
    }
    return span;
  }

  MlirException misfit() {
    return Errors.of(
        MlirException.Code.INVALID_IR,
        "the " + NOUNS.get(kind) + "s of this '" + opName + "' do not fit its definition");
  }

  private long total(long op) {
    if (kind == GraftPartOperand) {
      return mlirOperationGetNumOperands(op);
    }
    if (kind == GraftPartResult) {
      return mlirOperationGetNumResults(op);
    }
    return kind == GraftPartRegion
        ? mlirOperationGetNumRegions(op)
        : mlirOperationGetNumSuccessors(op);
  }
}
