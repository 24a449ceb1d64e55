// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static java.util.Objects.requireNonNull;

import java.util.function.Consumer;
import mlir.graft.internal.*;

/** The model of hand-written syntax. */
final class Syntax {
  /** Unwinds a callback once the library knows that it has failed, and why. */
  static final class Stop extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final transient Scope scope;

    Stop(Scope scope) {
      super("a syntax callback has failed; let this exception pass", null, false, false);
      this.scope = scope;
    }
  }

  private Syntax() {}

  static GraftSyntaxModel callbacks(Consumer<Parser> parse, Consumer<Printer> print) {
    requireNonNull(parse);
    requireNonNull(print);
    return new GraftSyntaxModel()
        .parse((scope, parser) -> run(scope, parse, new Parser(scope, parser)))
        .print((scope, printer) -> run(scope, print, new Printer(scope, printer)));
  }

  private static <T> void run(Scope scope, Consumer<T> callback, T argument) {
    try {
      callback.accept(argument);
    } catch (Stop stop) {
      if (stop.scope != scope) {
        throw stop;
      }
    }
  }
}
