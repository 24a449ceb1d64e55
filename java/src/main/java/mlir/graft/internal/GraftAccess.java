// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.internal;

import java.util.List;
import java.util.function.LongConsumer;
import mlir.graft.*;
import org.jspecify.annotations.Nullable;

/** What {@code mlir.graft} hides from users, and not from the rest of this module. */
public interface GraftAccess {
  // Views of handles, which must not be null.

  Operation operation(Scope scope, long raw);

  Value value(Scope scope, long raw);

  Block block(Scope scope, long raw);

  Region region(Scope scope, long raw);

  Type type(Scope scope, long raw);

  Attribute attribute(Scope scope, long raw);

  Location location(Scope scope, long raw);

  /** The scope's own context, or in a callback a borrowed one. */
  Context context(Scope scope, long raw);

  /** The builder that a callback of {@code op} is given. */
  Builder builder(Scope scope, long rewriter, long op);

  /** The verdict that a callback of {@code op} is given. */
  Verdict verdict(Scope scope, long raw, long op);

  // Handles of views. A view is an Object here, as their common class is not public.

  Scope scope(Object view);

  Scope scope(Context context);

  /** Throws if the view has ended. */
  long handle(Object view);

  /** Throws if the context is closed, or may not be used here and now. */
  long handle(Context context);

  /** For a piece of IR. Throws unless it lives, and belongs to {@code user}. */
  long handleIn(Object view, Scope user);

  /** For a type, attribute or location. Throws unless it lives, and belongs to {@code context}. */
  long handleFor(Object view, long context);

  // Models. Each takes a step that adds it to a native definition.

  OpInterface opInterface(long raw);

  OpModel opModel(LongConsumer add);

  TypeModel typeModel(LongConsumer add);

  AttributeModel attributeModel(LongConsumer add);

  DialectModel dialectModel(LongConsumer add);

  // For Errors, Erasures and Scope.

  MlirException.Code code(int raw);

  MlirException exception(
      MlirException.Code code,
      String message,
      List<Diagnostic> diagnostics,
      @Nullable Throwable cause);

  /** Those of all the IR in the op's regions. */
  long[] addressesIn(Operation op);

  long uncheckedHandle(Context context);

  List<Diagnostic> takeDiagnostics(Context context);

  void report(Context context, List<Diagnostic> diagnostics, boolean thrown);
}
