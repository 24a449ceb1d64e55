// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static java.util.Objects.requireNonNull;
import static mlir.graft.internal.Native.*;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.LongBinaryOperator;
import java.util.function.LongSupplier;
import java.util.function.ToLongFunction;
import mlir.graft.internal.*;
import mlir.graft.reflect.DialectDescription;
import org.jspecify.annotations.Nullable;

/**
 * An MLIR context, with all stock dialects and passes. It belongs to the thread that made it, and
 * closing it closes its modules.
 *
 * <p>The context of a view in a callback is borrowed. It gives types, attributes and locations and
 * answers questions, but cannot be changed, parse modules or be closed.
 */
public final class Context implements AutoCloseable {
  /** A C function that gives an instance of a kind. */
  interface Instantiation {
    long get(long context, String kind, long count, long[] parameters, long[] instance);
  }

  final Scope scope;
  final long raw;

  /** Null if borrowed. */
  private final @Nullable State state;

  private static final class State {
    final Set<Module> modules = new HashSet<>();

    /** What this context has been given, each with a share in its native definition. */
    final Map<Definition, Owned> definitions = new HashMap<>();

    /** Filled from any thread. */
    final List<Diagnostic> emitted = Collections.synchronizedList(new ArrayList<>());

    @Nullable Consumer<? super Diagnostic> listener;
  }

  private Context(long raw) {
    this.raw = raw;
    this.scope = Scope.ofContext(this);
    this.state = new State();
    List<Diagnostic> emitted = state.emitted;
    Callbacks.ofDiagnosticHandler((unused, diagnostic) -> emitted.add(new Diagnostic(diagnostic)))
        .passTo(model -> attachDiagnosticHandler(raw, model));
  }

  private Context(Scope callback, long raw) {
    this.raw = raw;
    this.scope = callback;
    this.state = null;
  }

  static Context of(Scope scope, long raw) {
    return scope.context != null ? scope.context : new Context(scope, raw);
  }

  /**
   * Makes a context. The dialects are loaded now; an extension's models, with the dialect of their
   * op.
   */
  public static Context with(Definition... definitions) {
    Context context;
    try (Owned registry = Definition.registry(definitions)) {
      context = new Context(mlirContextCreateWithRegistry(registry.raw(), true));
      List.of(definitions).forEach(context::keep);
    }
    try {
      context.scope.call(() -> graftContextCheckCompatible(context.raw));
      for (Definition definition : definitions) {
        definition.loaded().forEach(context::loadDialect);
      }
      return context;
    } catch (RuntimeException | Error e) {
      context.close();
      throw e;
    }
  }

  /** Loads one more dialect. Loading the same one again does nothing. */
  public void load(Dialect dialect) {
    if (!owned().definitions.containsKey(dialect)) {
      add(dialect, Native::graftDialectLoad);
    }
  }

  /** Runs a C function that adds a definition to a context. */
  private void add(Definition definition, LongBinaryOperator function) {
    try (Owned share = definition.share()) {
      scope.call(() -> function.applyAsLong(share.raw(), raw));
      keep(definition);
    }
  }

  private void keep(Definition definition) {
    owned().definitions.computeIfAbsent(definition, Definition::share);
  }

  /** Loads a stock dialect, so that its ops can be built. Parsing loads dialects by itself. */
  public void loadDialect(String name) {
    owned();
    if (!tryLoadDialect(name)) {
      throw new MlirException(MlirException.Code.NOT_FOUND, "there is no dialect '" + name + "'");
    }
  }

  boolean tryLoadDialect(String name) {
    return scope.get(() -> mlirContextGetOrLoadDialect(raw, name)) != 0;
  }

  /**
   * Loads the dialects that IRDL text describes. Their names must be new to this context. As with
   * {@code mlir-opt --irdl-file}, the ops can get models but no traits: {@link
   * Dialect.Builder#importIrdl} can give both.
   */
  public void loadIrdl(String source) {
    List<Module> others = List.copyOf(owned().modules);
    try (Module module = parse(source)) {
      Irdl.load(this, module, others);
    }
  }

  /**
   * Attaches the models now, or none of them if an op is unknown or has one of the interfaces. A
   * model may bring checks, which {@link Operation#verify} then runs.
   */
  public void apply(Extension extension) {
    owned();
    add(extension, Native::graftExtensionApply);
  }

  /** The former name of {@link #apply}. */
  @Deprecated(since = "0.2")
  public void attach(Extension extension) {
    apply(extension);
  }

  public void allowUnregisteredDialects(boolean allow) {
    owned();
    mlirContextSetAllowUnregisteredDialects(raw, allow);
  }

  /** Whether passes and the verifier use several threads, as they do at first. */
  public void enableMultithreading(boolean enable) {
    owned();
    mlirContextEnableMultithreading(raw, enable);
  }

  /**
   * Gives every diagnostic to {@code listener}, on this context's thread, before the call that
   * emitted it returns. Without a listener, those that no exception carries go to standard error.
   */
  public void onDiagnostic(Consumer<? super Diagnostic> listener) {
    owned().listener = requireNonNull(listener);
  }

  /** Parses and verifies text. */
  public Module parseModule(String source) {
    return parse(Strings.encode(source), "-");
  }

  /** The former name of {@link #parseModule(String)}. */
  @Deprecated(since = "0.2")
  public Module parse(String source) {
    return parseModule(source);
  }

  /** Parses and verifies bytecode, or text in UTF-8. */
  public Module parseModule(byte[] source) {
    return parse(source, "-");
  }

  /** The former name of {@link #parseModule(byte[])}. */
  @Deprecated(since = "0.2")
  public Module parse(byte[] source) {
    return parseModule(source);
  }

  /** Parses and verifies a file of bytecode or text. */
  public Module parseModule(Path file) {
    try {
      return parse(Files.readAllBytes(file), file.toString());
    } catch (IOException e) {
      throw new MlirException(MlirException.Code.NOT_FOUND, "cannot read " + file, List.of(), e);
    }
  }

  /** The former name of {@link #parseModule(Path)}. */
  @Deprecated(since = "0.2")
  public Module parse(Path file) {
    return parseModule(file);
  }

  private Module parse(byte[] source, String name) {
    owned();
    long nesting = graftTextGetNesting(source);
    if (nesting >= 0) {
      scope.reach(nesting);
      return adopt(module -> graftModuleParse(raw, source, name, module));
    }
    // Bytecode has to be read before its depth is known.
    return adopt(
        module ->
            Nesting.withLargeStack(
                () -> {
                  long error = graftModuleParse(raw, source, name, module);
                  if (error == 0) {
                    long depth = graftOperationGetNesting(mlirModuleGetOperation(module[0])) - 1;
                    // Even a module that is refused has to be destroyed on a large stack.
                    scope.reach(Math.min(depth, Nesting.LIMIT));
                    Nesting.check(depth);
                  }
                  return error;
                }));
  }

  /** Makes an empty module. */
  public Module newModule() {
    return adopt(
        module -> {
          module[0] = mlirModuleCreateEmpty(mlirLocationUnknownGet(raw));
          return 0;
        });
  }

  /** Runs a C function that gives a module through its out-parameter. */
  Module adopt(ToLongFunction<long[]> create) {
    State owned = owned();
    long[] created = new long[1];
    try {
      scope.call(() -> create.applyAsLong(created));
    } catch (RuntimeException | Error e) {
      if (created[0] != 0) {
        destroy(created[0]);
      }
      throw e;
    }
    Module module = new Module(this, created[0]);
    owned.modules.add(module);
    return module;
  }

  /** The type that {@code text} spells, as in {@code tensor<?xf32>}. */
  public Type parseType(String text) {
    reach(text);
    return new Type(scope, scope.ask(out -> graftTypeParse(raw, text, out)));
  }

  /** The former name of {@link #parseType}. */
  @Deprecated(since = "0.2")
  public Type type(String text) {
    return parseType(text);
  }

  /** The attribute that {@code text} spells, as in {@code 7 : i32}. */
  public Attribute parseAttribute(String text) {
    reach(text);
    return new Attribute(scope, scope.ask(out -> graftAttributeParse(raw, text, out)));
  }

  /** The former name of {@link #parseAttribute}. */
  @Deprecated(since = "0.2")
  public Attribute attribute(String text) {
    return parseAttribute(text);
  }

  void destroy(long module) {
    scope.onSafeStack(
        () -> {
          mlirModuleDestroy(module);
          return 0;
        });
  }

  private void reach(String text) {
    scope.check();
    scope.reach(graftTextGetNesting(Strings.encode(text)));
  }

  long instantiate(Instantiation function, String kind, Attribute... parameters) {
    long[] handles = Uniqued.handlesFor(handle(), List.of(parameters));
    return scope.ask(out -> function.get(raw, kind, handles.length, handles, out));
  }

  /** Runs a function that returns null when it refuses. */
  long make(String rejection, LongSupplier function) {
    scope.check();
    long[] made = new long[1];
    scope.attempt(
        rejection,
        () -> {
          made[0] = function.getAsLong();
          return made[0] != 0;
        });
    return made[0];
  }

  /** Whether the op of this full name has the trait. Throws if there is no such op. */
  public boolean opHasTrait(String opName, Trait trait) {
    return scope.ask(out -> graftOpNameHasTrait(raw, opName, trait.raw, out)) != 0;
  }

  /** The former name of {@link #opHasTrait}. */
  @Deprecated(since = "0.2")
  public boolean hasTrait(String opName, Trait trait) {
    return opHasTrait(opName, trait);
  }

  /** Whether the op of this full name has the interface. Throws if there is no such op. */
  public boolean opHasInterface(String opName, OpInterface iface) {
    return opHasInterface(opName, (Interface<Operation>) iface);
  }

  /**
   * Whether the op of this full name has an interface or a trait of anyone's.
   *
   * @throws MlirException if there is no such op
   */
  public boolean opHasInterface(String opName, Interface<Operation> iface) {
    return scope.ask(out -> graftOpNameHasInterface(raw, opName, iface.raw, out)) != 0;
  }

  /** The former name of {@link #opHasInterface}. */
  @Deprecated(since = "0.2")
  public boolean hasInterface(String opName, OpInterface iface) {
    return opHasInterface(opName, iface);
  }

  /** Whether the dialect of this name is loaded, and has the interface or trait. */
  public boolean dialectHasInterface(String dialect, Interface<Dialect> iface) {
    return graftContextGetDialectImplementation(handle(), dialect, iface.raw) != 0;
  }

  /**
   * The object that implements an interface of your own for the dialect of this name, if that is
   * loaded and has the interface.
   *
   * @throws MlirException {@code UNSUPPORTED} if the implementation is no instance of the Java
   *     interface, as when it is another language's
   */
  public <T> Optional<T> dialectImplementation(String dialect, UserInterface<Dialect, T> iface) {
    return iface.objectIn(graftContextGetDialectImplementation(handle(), dialect, iface.raw));
  }

  /**
   * All that the dialect of this name declares, which is loaded if need be. What extensions have
   * attached to it is no part of that.
   *
   * @throws MlirException {@code NOT_FOUND} if there is no such dialect, and {@code UNSUPPORTED} if
   *     it is neither stock nor defined through this library
   */
  public DialectDescription describeDialect(String name) {
    return Dialect.adopt(scope.ask(out -> graftContextDescribeDialect(raw, name, out)));
  }

  /** Does nothing the second time. Throws on another thread, and while MLIR is at work. */
  @Override
  public void close() {
    if (scope.isClosed()) {
      return;
    }
    for (Module module : List.copyOf(owned().modules)) {
      module.close("the context is closed");
    }
    owned().definitions.values().forEach(Owned::close);
    owned().definitions.clear();
    scope.close("the context is closed");
    mlirContextDestroy(raw);
  }

  long handle() {
    scope.check();
    return raw;
  }

  long ownedHandle() {
    owned();
    return raw;
  }

  private State owned() {
    scope.checkWritable();
    if (state == null) {
      throw new IllegalStateException("a callback only borrows its context");
    }
    return state;
  }

  void forget(Module module) {
    owned().modules.remove(module);
  }

  List<Diagnostic> takeDiagnostics() {
    List<Diagnostic> emitted = requireNonNull(state).emitted;
    List<Diagnostic> taken = List.copyOf(emitted);
    emitted.clear();
    return taken;
  }

  void report(List<Diagnostic> diagnostics, boolean thrown) {
    Consumer<? super Diagnostic> listener = requireNonNull(state).listener;
    for (Diagnostic diagnostic : diagnostics) {
      if (listener != null) {
        listener.accept(diagnostic);
      } else if (!thrown) {
        System.err.println(diagnostic);
      }
    }
  }
}
