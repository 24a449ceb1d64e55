// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.internal.Native.*;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;
import mlir.graft.internal.*;

/** A type, attribute or location. It lasts as long as its context, or the callback that got it. */
abstract class Uniqued extends View {
  Uniqued(Scope scope, long raw) {
    super(scope.owner, raw, false);
  }

  abstract long contextHandle();

  /** Its text for a message, which is never long. */
  String brief() {
    return Messages.brief(toString());
  }

  /** Prints it through a C function that any thread may call, and that returns an error. */
  final String text(ToLongFunction<byte[][]> print) {
    return Printed.text(out -> scope.visit(() -> print.applyAsLong(out)));
  }

  /** {@link #text} for a C function that cannot fail. */
  final String plainText(Consumer<byte[][]> print) {
    return text(
        out -> {
          print.accept(out);
          return 0;
        });
  }

  final long handleFor(long context) {
    if (contextHandle() != context) {
      throw new IllegalArgumentException(brief() + " belongs to another context");
    }
    return raw;
  }

  /** Throws unless this is {@code expected}, as in "a float". */
  final void require(boolean is, String expected) {
    if (!is) {
      throw new IllegalStateException(brief() + " is not " + expected);
    }
  }

  final Parameters parameters(long parameters) {
    require(parameters != 0, "of a kind that was defined through mlir-graft");
    return new Parameters(scope, parameters);
  }

  static long handleOrNull(long context, Optional<? extends Uniqued> item) {
    return item.isPresent() ? item.get().handleFor(context) : 0;
  }

  /** Answers through a pointer to a handle, which is left null for none. */
  static void answer(long out, long context, Optional<? extends Uniqued> item) {
    writeWord(out, handleOrNull(context, Answers.given(item)));
  }

  static long[] handlesFor(long context, List<? extends Uniqued> items) {
    // A copy, so that no code of the caller's runs between the checks and the use of the handles.
    List<? extends Uniqued> copy = List.copyOf(items);
    long[] handles = new long[copy.size()];
    Arrays.setAll(handles, i -> copy.get(i).handleFor(context));
    return handles;
  }
}
