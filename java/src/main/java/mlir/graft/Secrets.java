// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import java.util.List;
import java.util.Optional;
import java.util.function.LongConsumer;
import mlir.graft.internal.*;
import org.jspecify.annotations.Nullable;

/**
 * This package's side of {@link SharedSecrets}. Nothing else may name it, or two threads could
 * initialise the pair in opposite orders.
 */
final class Secrets implements GraftAccess {
  static {
    SharedSecrets.offer(new Secrets());
  }

  private Secrets() {}

  @Override
  public Operation operation(Scope scope, long raw) {
    return new Operation(scope, raw);
  }

  @Override
  public Value value(Scope scope, long raw) {
    return new Value(scope, raw);
  }

  @Override
  public Type type(Scope scope, long raw) {
    return new Type(scope, raw);
  }

  @Override
  public Attribute attribute(Scope scope, long raw) {
    return new Attribute(scope, raw);
  }

  @Override
  public Region region(Scope scope, long raw) {
    return new Region(scope, raw);
  }

  @Override
  public Block block(Scope scope, long raw) {
    return new Block(scope, raw);
  }

  @Override
  public Scope scope(Object view) {
    return ((View) view).scope;
  }

  @Override
  public long handle(Object view) {
    return ((View) view).handle();
  }

  @Override
  public long handleIn(Object view, Scope user) {
    return ((View) view).handleIn(user);
  }

  @Override
  public long handleFor(Object view, long context) {
    return ((Uniqued) view).handleFor(context);
  }

  @Override
  public String brief(Object view) {
    return ((Uniqued) view).brief();
  }

  @Override
  public Scope contextScope(Context context) {
    return context.scope;
  }

  @Override
  public long contextHandle(Context context) {
    return context.handle();
  }

  @Override
  public void loadDialectOf(Context context, String fullName) {
    if (context.scope.context != null) {
      context.tryLoadDialect(fullName.substring(0, Math.max(fullName.indexOf('.'), 0)));
    }
  }

  @Override
  public void loadDialectOf(Builder builder, String fullName) {
    builder.scope.check();
    if (builder.scope.context != null) {
      loadDialectOf(builder.scope.context, fullName);
    }
  }

  @Override
  public void addStep(OpBuilder op, LongConsumer step) {
    op.add(step);
  }

  @Override
  public Optional<IntRange> intRange(long raw) {
    return IntRange.read(raw);
  }

  @Override
  public OpInterface opInterface(long raw) {
    return new OpInterface(raw);
  }

  @Override
  public OpModel opModel(LongConsumer add) {
    return OpModel.of(add);
  }

  @Override
  public Owned nativePipeline(Pipeline pipeline) {
    return pipeline.toNative();
  }

  @Override
  public void passedThrough(MlirException exception, String pass) {
    exception.passedThrough(pass);
  }

  @Override
  public MlirException.Code code(int raw) {
    return MlirException.Code.of(raw);
  }

  @Override
  public MlirException exception(
      MlirException.Code code,
      String message,
      List<Diagnostic> diagnostics,
      @Nullable Throwable cause,
      @Nullable String pass) {
    return new MlirException(code, message, diagnostics, cause, pass);
  }

  @Override
  public long[] addressesIn(Operation op) {
    List<View> views = op.allViews();
    views.removeAll(op.results());
    views.remove(op);
    return View.addresses(views);
  }

  @Override
  public long uncheckedHandle(Context context) {
    return context.raw;
  }

  @Override
  public List<Diagnostic> takeDiagnostics(Context context) {
    return context.takeDiagnostics();
  }

  @Override
  public void report(Context context, List<Diagnostic> diagnostics, boolean thrown) {
    context.report(diagnostics, thrown);
  }
}
