// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.internal.Native.*;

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
  private final long nativeRewriter;
  private final Rewriter rewriter;

  Module(Context context, long raw) {
    this.raw = raw;
    this.context = context;
    this.scope = context.scope.newModuleScope();
    this.nativeRewriter = graftRewriterCreate(mlirModuleGetOperation(raw));
    this.rewriter = Rewriter.owning(scope, nativeRewriter, mlirModuleGetOperation(raw));
  }

  public Context context() {
    return context;
  }

  /** The module as an op. */
  public Operation operation() {
    scope.check();
    return new Operation(scope, mlirModuleGetOperation(raw));
  }

  /** The module's one block. */
  public Block body() {
    return operation().region(0).entryBlock();
  }

  /** The means to change this module. It lasts as long as the module. */
  public Rewriter rewriter() {
    scope.check();
    return rewriter;
  }

  /** A new module with the same IR. Throws if this one is not valid. */
  public Module copy() {
    verify();
    return context.adopt(copy -> graftModuleClone(raw, copy));
  }

  /** As {@link Operation#walk}. */
  public void walk(Consumer<? super Operation> visitor) {
    operation().walk(visitor);
  }

  /** The module's ops of a generated class, such as {@code Scf.For}, at any depth. */
  public <T extends TypedOp> List<T> findAll(Class<T> type) {
    return operation().findAll(type);
  }

  /** Throws if the module is not valid. */
  public void verify() {
    operation().verify();
  }

  /**
   * Runs passes, given as for {@code mlir-opt} without the outer {@code builtin.module(...)}:
   * {@code "cse,func.func(canonicalize)"}.
   *
   * <p>Passes do not say what they erase, so this ends the views of all that is in the module. A
   * {@link Pipeline} can also be watched and stopped.
   */
  public void runPipeline(String pipeline) {
    Pipeline.unchecked(pipeline).run(this);
  }

  /** The former name of {@link #runPipeline}. */
  @Deprecated(since = "0.2")
  public void run(String pipeline) {
    runPipeline(pipeline);
  }

  /** Throws if the module is not valid. */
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
   * @throws MlirException if the module is not valid, if the dialect cannot write that version, or
   *     if its downgrade rejects
   */
  public byte[] toBytecodeFor(String dialect, long version) {
    return toBytecodeFor(Map.of(dialect, version));
  }

  /**
   * Bytecode for these versions of the dialects that are named, and the current versions of all
   * others. Their downgrades run in the order of their names.
   *
   * @throws MlirException if the module is not valid, if a dialect cannot write its version, or if
   *     a downgrade rejects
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

  /** As {@link Operation#print}. */
  public String print(PrintOption... options) {
    return operation().print(options);
  }

  /** The name under which each value is printed, as in {@code %0} or {@code %r#1}. */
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

  /** Does nothing the second time. Throws on another thread, and while MLIR is at work. */
  @Override
  public void close() {
    close("the module is closed");
  }

  private long verifiedHandle() {
    verify();
    return mlirModuleGetOperation(raw);
  }

  void close(String reason) {
    if (scope.isClosed()) {
      return;
    }
    context.forget(this);
    scope.close(reason);
    graftRewriterDestroy(nativeRewriter);
    context.destroy(raw);
  }
}
