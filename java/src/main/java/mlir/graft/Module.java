// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.internal.Native.*;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import mlir.graft.internal.*;
import mlir.graft.typed.TypedOp;

/** A {@code builtin.module}, and the owner of all the IR in it. */
@SuppressWarnings("JavaLangClash") // It is MLIR's word. An import of it wins over java.lang.
public final class Module implements AutoCloseable {
  final long raw;
  private final Context context;
  private final Scope scope;
  private final Rewriter rewriter;
  private final Runnable disposal;

  Module(Context context, long raw, long depth) {
    this.raw = raw;
    this.context = context;
    this.scope = context.scope.newModuleScope();
    Nesting nesting = scope.nesting();
    nesting.set(depth);
    long nativeRewriter = graftRewriterCreate(mlirModuleGetOperation(raw));
    this.rewriter = Rewriter.owning(scope, nativeRewriter, mlirModuleGetOperation(raw));
    this.disposal =
        scope.orWithContext(
            () -> {
              graftRewriterDestroy(nativeRewriter);
              destroy(raw, nesting.levels());
            });
  }

  /** {@return the context that the module is in} */
  public Context context() {
    return context;
  }

  /**
   * {@return the module as an op}
   *
   * @throws IllegalStateException if the module is closed or at work, or another thread's
   */
  public Operation operation() {
    scope.check();
    return new Operation(scope, mlirModuleGetOperation(raw));
  }

  /**
   * {@return the module's one block}
   *
   * @throws IllegalStateException if the module is closed or at work, or another thread's
   */
  public Block body() {
    return operation().region(0).entryBlock();
  }

  /**
   * {@return the means to change this module} It lasts as long as the module.
   *
   * @throws IllegalStateException if the module is closed or at work, or another thread's
   */
  public Rewriter rewriter() {
    scope.check();
    return rewriter;
  }

  /**
   * {@return a new module with the same IR}
   *
   * @throws MlirException {@code INVALID_IR} if the module is not valid
   * @throws IllegalStateException if the module is closed or at work, or another thread's
   */
  public Module copy() {
    verify();
    return context.adopt(scope.nesting().levels(), copy -> graftModuleClone(raw, copy));
  }

  /**
   * Visits the module and each op in it, as {@link Operation#walk(Consumer)} does.
   *
   * @param visitor is given each op
   * @throws IllegalStateException if the module is closed or at work, or another thread's
   */
  public void walk(Consumer<? super Operation> visitor) {
    operation().walk(visitor);
  }

  /**
   * {@return the module's ops of a generated class, at any depth}
   *
   * @param <T> that class
   * @param type such as {@code Scf.For.class}
   * @throws IllegalArgumentException if it is not a generated class
   * @throws IllegalStateException if the module is closed or at work, or another thread's
   */
  public <T extends TypedOp> List<T> findAll(Class<T> type) {
    return operation().findAll(type);
  }

  /**
   * Checks the whole module.
   *
   * @throws MlirException {@code INVALID_IR} if the module is not valid
   * @throws IllegalStateException if the module is closed or at work, or another thread's
   */
  public void verify() {
    operation().verify();
  }

  /**
   * Runs passes: stock ones, and those of the context. They do not say what they erase, so this
   * ends the views of all that is in the module. A {@link Pipeline} can also be watched and
   * limited.
   *
   * @param pipeline as for {@code mlir-opt} without the outer {@code builtin.module(...)}: {@code
   *     "cse,func.func(canonicalize)"}
   * @throws MlirException {@code INVALID_ARGUMENT} if the text does not parse, and otherwise as
   *     {@link Pipeline#run(Module)} does
   * @throws IllegalStateException if the module is closed or at work, or another thread's
   */
  public void runPipeline(String pipeline) {
    Pipeline.unchecked(pipeline).run(this);
  }

  /**
   * Runs passes. Where the context has none of a name, it first loads the one that another context
   * was given, if the program still holds that.
   *
   * @param pipeline as for {@code mlir-opt} without the outer {@code builtin.module(...)}: {@code
   *     "cse,func.func(canonicalize)"}
   * @throws MlirException as {@link #runPipeline} does
   * @throws IllegalStateException if the module is closed or at work, or another thread's
   * @deprecated Use {@link #runPipeline}, and give each context its passes.
   */
  @Deprecated(since = "0.2")
  public void run(String pipeline) {
    scope.check();
    context.loadFormerPasses(pipeline);
    runPipeline(pipeline);
  }

  /**
   * {@return the module as bytecode}
   *
   * @throws MlirException {@code INVALID_IR} if the module is not valid
   * @throws IllegalStateException if the module is closed or at work, or another thread's
   */
  public byte[] toBytecode() {
    long op = verifiedHandle();
    byte[][] out = new byte[1][];
    try (Owned config =
        new Owned(mlirBytecodeWriterConfigCreate(), Native::mlirBytecodeWriterConfigDestroy)) {
      scope.attempt(
          "cannot write bytecode",
          () -> mlirOperationWriteBytecodeWithConfig(op, config.raw(), out));
    }
    return out[0];
  }

  /**
   * Bytecode for an older version of one dialect, which needs a {@link Downgrade}. The module does
   * not change.
   *
   * @param dialect its name
   * @param version what its reader has
   * @return the bytecode
   * @throws MlirException if the module is not valid, if the dialect cannot write that version, or
   *     if its downgrade rejects
   * @throws IllegalStateException if the module is closed or at work, or another thread's
   */
  public byte[] toBytecodeFor(String dialect, long version) {
    return toBytecodeFor(Map.of(dialect, version));
  }

  /**
   * Bytecode for these versions of the dialects that are named, and the current versions of all
   * others. Their downgrades run in the order of their names.
   *
   * @param versions by the names of the dialects
   * @return the bytecode
   * @throws MlirException if the module is not valid, if a dialect cannot write its version, or if
   *     a downgrade rejects
   * @throws IllegalStateException if the module is closed or at work, or another thread's
   */
  public byte[] toBytecodeFor(Map<String, Long> versions) {
    Map<String, Long> copy = Map.copyOf(versions);
    String[] dialects = copy.keySet().stream().sorted().toArray(String[]::new);
    long[] numbers = Arrays.stream(dialects).mapToLong(copy::get).toArray();
    long op = verifiedHandle();
    byte[][] out = new byte[1][];
    scope.call(() -> graftOperationWriteBytecodeFor(op, dialects.length, dialects, numbers, out));
    return out[0];
  }

  /**
   * {@return the module's text} One that is not valid has the generic form.
   *
   * @param options how it differs from what {@code mlir-opt} prints
   * @throws IllegalStateException if the module is closed or at work, or another thread's
   */
  public String print(PrintOption... options) {
    return operation().print(options);
  }

  /**
   * {@return the module's text} It is the generic form if the IR is not valid.
   *
   * @param options what to show and to leave out
   * @throws IllegalStateException if the module is closed or at work, or another thread's
   */
  public String print(PrintOptions options) {
    return operation().print(options);
  }

  /**
   * Appends the module's text in chunks: see {@link Operation#print(Appendable, PrintOptions)}.
   *
   * @param out is neither flushed nor closed
   * @param options none for MLIR's defaults
   * @throws IOException if {@code out} throws it
   * @throws IllegalStateException if the module is closed or at work, or another thread's
   */
  public void print(Appendable out, PrintOption... options) throws IOException {
    operation().print(out, options);
  }

  /**
   * Appends the module's text in chunks: see {@link Operation#print(Appendable, PrintOptions)}.
   *
   * @param out is neither flushed nor closed
   * @param options what to show and to leave out
   * @throws IOException if {@code out} throws it
   * @throws IllegalStateException if the module is closed or at work, or another thread's
   */
  public void print(Appendable out, PrintOptions options) throws IOException {
    operation().print(out, options);
  }

  /**
   * Writes the module's text in UTF-8, a chunk at a time.
   *
   * @param out is neither flushed nor closed
   * @param options none for MLIR's defaults
   * @throws IOException if {@code out} throws it
   * @throws IllegalStateException if the module is closed or at work, or another thread's
   */
  public void writeText(OutputStream out, PrintOption... options) throws IOException {
    operation().writeText(out, options);
  }

  /**
   * Writes the module's text in UTF-8, a chunk at a time.
   *
   * @param out is neither flushed nor closed
   * @param options what to show and to leave out
   * @throws IOException if {@code out} throws it
   * @throws IllegalStateException if the module is closed or at work, or another thread's
   */
  public void writeText(OutputStream out, PrintOptions options) throws IOException {
    operation().writeText(out, options);
  }

  /**
   * Writes the module as bytecode, of any length.
   *
   * @param out is neither flushed nor closed, and gets nothing if MLIR fails
   * @throws MlirException {@code INVALID_IR} if the module is not valid
   * @throws IOException if {@code out} throws it
   * @throws IllegalStateException if the module is closed or at work, or another thread's
   */
  public void writeBytecode(OutputStream out) throws IOException {
    operation().writeBytecode(out);
  }

  /**
   * Writes what {@link #toBytecodeFor(Map)} gives, at any length.
   *
   * @param out is neither flushed nor closed, and gets nothing if MLIR fails
   * @param versions by the name of the dialect; all others have their current versions
   * @throws MlirException if the module is not valid, if a dialect cannot write its version, or if
   *     a downgrade rejects
   * @throws IOException if {@code out} throws it
   * @throws IllegalStateException if the module is closed or at work, or another thread's
   */
  public void writeBytecodeFor(OutputStream out, Map<String, Long> versions) throws IOException {
    operation().writeBytecodeFor(out, versions);
  }

  /**
   * {@return the name under which each value is printed} That is as in {@code %0} or {@code %r#1}.
   *
   * @throws IllegalStateException if the module is closed or at work, or another thread's
   */
  public Map<Value, String> valueNames() {
    List<Value> values =
        operation().allViews().stream()
            .filter(Value.class::isInstance)
            .map(Value.class::cast)
            .toList();
    Map<Value, String> names = new LinkedHashMap<>();
    try (Owned flags = operation().printingFlags()) {
      scope.run(
          () -> {
            try (Owned state =
                new Owned(
                    mlirAsmStateCreateForOperation(mlirModuleGetOperation(raw), flags.raw()),
                    Native::mlirAsmStateDestroy)) {
              values.forEach(
                  value ->
                      names.put(
                          value,
                          Printed.text(
                              out -> mlirValuePrintAsOperand(value.raw, state.raw(), out))));
            }
          });
    }
    return Collections.unmodifiableMap(names);
  }

  @Override
  public String toString() {
    return print();
  }

  /**
   * Frees the module, and ends its views. It does nothing the second time, or once the context is
   * closed.
   *
   * @throws IllegalStateException if the module is at work, or another thread's
   */
  @Override
  public void close() {
    if (scope.isClosed()) {
      return;
    }
    try {
      context.forget(this);
    } catch (IllegalStateException e) {
      // Another thread may have closed the context just now.
      if (scope.isClosed()) {
        return;
      }
      throw e;
    }
    scope.close("the module is closed");
    disposal.run();
  }

  private long verifiedHandle() {
    verify();
    return mlirModuleGetOperation(raw);
  }

  /** After passes, which may have flattened a deep module. */
  void measureAgain() {
    if (scope.nesting().levels() > Nesting.SHALLOW) {
      scope.nesting().set(graftOperationGetNesting(mlirModuleGetOperation(raw)) - 1);
    }
  }

  static void destroy(long module, long depth) {
    Nesting.withRoomFor(
        depth,
        () -> {
          mlirModuleDestroy(module);
          return 0;
        });
  }
}
