// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.internal;

import java.util.List;
import java.util.Optional;
import java.util.function.LongConsumer;
import mlir.graft.*;
import org.jspecify.annotations.Nullable;

/** What {@code mlir.graft} hides from users, and not from the rest of this module. */
public interface GraftAccess {
  // Views of handles, which must not be null.

  Operation operation(Scope scope, long raw);

  Value value(Scope scope, long raw);

  Type type(Scope scope, long raw);

  Attribute attribute(Scope scope, long raw);

  Region region(Scope scope, long raw);

  Block block(Scope scope, long raw);

  // Handles of views. A view is an Object here, as their common class is not public.

  Scope scope(Object view);

  /** Throws if the view has ended. */
  long handle(Object view);

  /** For a piece of IR. Throws unless it lives, and belongs to {@code user}. */
  long handleIn(Object view, Scope user);

  /** For a type, attribute or location. Throws unless it lives, and belongs to {@code context}. */
  long handleFor(Object view, long context);

  /** The text of a type, attribute or location for a message, which is never long. */
  String brief(Object view);

  // Contexts and builders.

  Scope contextScope(Context context);

  /** Throws if the context may not be used. */
  long contextHandle(Context context);

  /** Loads the dialect of an op or a kind if there is one, unless the context is borrowed. */
  void loadDialectOf(Context context, String fullName);

  /** Does that for a builder's context, which it spares a callback from looking up. */
  void loadDialectOf(Builder builder, String fullName);

  /** {@code step} is given the native op state, after those that were added before it. */
  void addStep(OpBuilder op, LongConsumer step);

  // Analyses.

  /** Empty for a null range. */
  Optional<IntRange> intRange(long raw);

  // Interfaces.

  OpInterface opInterface(long raw);

  /** {@code add} adds the model to a native definition. */
  OpModel opModel(LongConsumer add);

  // Pipelines.

  /** The caller closes it. */
  Owned nativePipeline(Pipeline pipeline);

  // For Errors, Erasures and Scope.

  void passedThrough(MlirException exception, String pass);

  MlirException.Code code(int raw);

  MlirException exception(
      MlirException.Code code,
      String message,
      List<Diagnostic> diagnostics,
      @Nullable Throwable cause,
      @Nullable String pass);

  /** Those of all the IR in the op's regions. */
  long[] addressesIn(Operation op);

  long uncheckedHandle(Context context);

  List<Diagnostic> takeDiagnostics(Context context);

  void report(Context context, List<Diagnostic> diagnostics, boolean thrown);
}
