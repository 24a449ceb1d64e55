// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElseGet;
import static mlir.graft.internal.Native.*;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.LongBinaryOperator;
import java.util.function.LongSupplier;
import java.util.function.ToLongFunction;
import mlir.graft.internal.*;
import mlir.graft.reflect.DialectDescription;
import org.jspecify.annotations.Nullable;

/**
 * An MLIR context, with all stock dialects and passes. Closing it closes its modules, and one that
 * becomes unreachable is closed.
 *
 * <p>One thread at a time <em>holds</em> it, and may use it, its modules and their views. That is
 * its maker until {@link #release}, and then whoever has a {@link #lease}.
 *
 * <p>The context of a view in a callback is borrowed. It gives types, attributes and locations and
 * answers questions, but cannot be changed, parse modules, be leased or be closed.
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

    /** What this context has been given. They hold the callbacks. */
    final Set<Definition> definitions = new HashSet<>();

    /** Filled from any thread. */
    final List<Diagnostic> emitted = Collections.synchronizedList(new ArrayList<>());

    @Nullable Consumer<? super Diagnostic> listener;

    @Nullable ThreadPool workers;
    boolean isMultithreaded = true;

    void clear() {
      modules.clear();
      definitions.clear();
      listener = null;
    }
  }

  private Context(long raw) {
    this.raw = raw;
    this.scope = Scope.ofContext(this);
    this.state = new State();
    scope.custody().estate.add(() -> mlirContextDestroy(raw));
    List<Diagnostic> emitted = state.emitted;
    Callbacks.ofDiagnosticHandler(
            (unused, diagnostic) -> {
              if (!Visit.isOn(raw)) {
                emitted.add(new Diagnostic(diagnostic));
              }
            })
        .passTo(model -> attachDiagnosticHandler(raw, model));
  }

  private Context(Scope callback, long raw) {
    this.raw = raw;
    this.scope = callback;
    this.state = null;
  }

  static Context of(Scope scope, long raw) {
    if (scope.context != null) {
      return scope.context;
    }
    Visit.prepareToCreate(raw);
    return new Context(scope, raw);
  }

  /**
   * Makes a context with threads of its own.
   *
   * @param definitions dialects, which are loaded now; passes; plugins; and extensions, whose
   *     models come with the dialect of their op
   * @return a context that this thread holds
   * @throws MlirException {@code ALREADY_EXISTS} if a name is taken, {@code NOT_FOUND} for a
   *     missing dependency or plugin, and {@code INVALID_DEFINITION} for a mistake in a pass
   */
  public static Context with(Definition... definitions) {
    return create(List.of(definitions), context -> {});
  }

  /**
   * Makes a context that shares its threads with others.
   *
   * @param workers run its passes and its verifier
   * @param definitions dialects, which are loaded now; passes; plugins; and extensions, whose
   *     models come with the dialect of their op
   * @return a context that this thread holds
   * @throws MlirException {@code ALREADY_EXISTS} if a name is taken, {@code NOT_FOUND} for a
   *     missing dependency or plugin, and {@code INVALID_DEFINITION} for a mistake in a pass
   */
  public static Context with(ThreadPool workers, Definition... definitions) {
    requireNonNull(workers);
    return create(List.of(definitions), context -> context.use(workers));
  }

  private static Context create(List<Definition> definitions, Consumer<Context> prepare) {
    Cleanup.catchUp();
    Context context;
    try (Owned registry = Definition.registry(definitions)) {
      context = new Context(mlirContextCreateWithRegistry(registry.raw(), true));
      definitions.forEach(context::keep);
    }
    try {
      context.scope.call(() -> graftContextCheckCompatible(context.raw));
      prepare.accept(context);
      definitions.forEach(definition -> definition.addTo(context));
      return context;
    } catch (RuntimeException | Error e) {
      context.close();
      throw e;
    }
  }

  private void use(ThreadPool workers) {
    owned().workers = workers;
    Owned share = workers.share();
    scope.custody().estate.add(share::close);
    scope.call(() -> graftContextSetThreadPool(raw, share.raw()));
  }

  /**
   * Lets go of the context, so that any thread can {@link #lease} it. This thread then needs a
   * lease too.
   *
   * @return this context
   * @throws IllegalStateException if the context is closed, borrowed or at work, or this thread
   *     does not hold it
   */
  public Context release() {
    owned();
    scope.release();
    return this;
  }

  /**
   * Waits until no other thread holds the context, and then holds it. A thread that has ended holds
   * nothing. The holder may take further leases, which change nothing.
   *
   * @return what gives the context back when it is closed
   * @throws MlirException {@code CANCELLED} if this thread is interrupted while it waits, which it
   *     stays
   * @throws IllegalStateException if the context is borrowed or closed, also meanwhile, or if its
   *     maker lives and has not released it
   */
  public Lease lease() {
    return tryLease(Duration.ofNanos(Long.MAX_VALUE)).orElseThrow();
  }

  /**
   * Takes a {@link #lease}, unless that needs too long.
   *
   * @param patience how long to wait at most
   * @return empty if another thread still holds the context
   * @throws MlirException {@code CANCELLED} if this thread is interrupted while it waits, which it
   *     stays
   * @throws IllegalStateException if the context is borrowed or closed, also meanwhile, or if its
   *     maker lives and has not released it
   */
  public Optional<Lease> tryLease(Duration patience) {
    // This saturates, where toNanos would throw.
    long nanoseconds = TimeUnit.NANOSECONDS.convert(patience);
    Custody custody = custody();
    if (custody.isHeldHere()) {
      return Optional.of(new Lease(this, 0));
    }
    long tenure = custody.take(nanoseconds);
    return tenure == 0 ? Optional.empty() : Optional.of(new Lease(this, tenure));
  }

  /**
   * Loads one more dialect.
   *
   * @param dialect may have been loaded already
   * @throws MlirException {@code ALREADY_EXISTS} if its name is taken, and {@code NOT_FOUND} for a
   *     missing dependency
   * @throws IllegalStateException if the context is closed, borrowed or at work, or this thread
   *     does not hold it
   */
  public void load(Dialect dialect) {
    if (!owned().definitions.contains(dialect)) {
      add(dialect, Native::graftDialectLoad);
    }
  }

  /**
   * Lets this context's pipelines name one more pass, until the context is closed.
   *
   * @param pass may have been loaded already
   * @throws MlirException {@code ALREADY_EXISTS} if its name is that of another of this context, of
   *     a stock pass, of a plugin's or of a flag of {@code mlir-opt}, and {@code
   *     INVALID_DEFINITION} for a mistake in it
   * @throws IllegalStateException if the context is closed, borrowed or at work, or this thread
   *     does not hold it
   */
  public void load(Pass pass) {
    owned();
    add(pass, Native::graftPassLoad);
    FormerPasses.add(pass);
  }

  /** Loads those of the {@link FormerPasses} that the pipeline may name, where the name is free. */
  void loadFormerPasses(String pipeline) {
    List<String> words = List.of(pipeline.split("[^\\w.-]+", -1));
    // A script names passes too.
    boolean mayNameAny = words.contains("transform-interpreter");
    Set<String> taken = new HashSet<>();
    for (Definition own : owned().definitions) {
      if (own instanceof Pass pass) {
        taken.add(pass.argument);
      }
    }
    for (Pass pass : FormerPasses.oldestFirst()) {
      if ((mayNameAny || words.contains(pass.argument)) && taken.add(pass.argument)) {
        load(pass);
      }
    }
  }

  /** Runs a C function that adds a definition to a context. */
  private void add(Definition definition, LongBinaryOperator function) {
    try (Owned share = definition.share()) {
      scope.call(
          () -> {
            long error = function.applyAsLong(share.raw(), raw);
            // Now, as a listener may yet throw.
            if (error == 0) {
              keep(definition);
            }
            return error;
          });
    }
  }

  private void keep(Definition definition) {
    if (requireNonNull(state).definitions.add(definition)) {
      scope.custody().estate.add(definition.share()::close);
    }
  }

  /**
   * Loads a stock dialect, so that its ops can be built. Parsing loads dialects by itself.
   *
   * @param name as in {@code arith}
   * @throws MlirException {@code NOT_FOUND} if there is none
   * @throws IllegalStateException if the context is closed, borrowed or at work, or this thread
   *     does not hold it
   */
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
   *
   * @param source a module of {@code irdl.dialect} ops
   * @throws MlirException {@code INVALID_IR} if it is malformed, and {@code ALREADY_EXISTS} if a
   *     name is taken, also by an unregistered op in an open module
   * @throws IllegalStateException if the context is closed, borrowed or at work, or this thread
   *     does not hold it
   */
  public void loadIrdl(String source) {
    List<Module> others = List.copyOf(owned().modules);
    try (Module module = parseModule(source)) {
      Irdl.load(this, module, others);
    }
  }

  /**
   * Attaches an extension's models now, or none of them. A model may bring checks, which {@link
   * Operation#verify} then runs.
   *
   * @param extension names ops whose dialects this context has or can load
   * @throws MlirException {@code NOT_FOUND} if an op is unknown, and {@code ALREADY_EXISTS} if it
   *     has one of the interfaces
   * @throws IllegalStateException if the context is closed, borrowed or at work, or this thread
   *     does not hold it
   */
  public void apply(Extension extension) {
    owned();
    add(extension, Native::graftExtensionApply);
  }

  /**
   * The former name of {@link #apply}.
   *
   * @param extension the models
   * @throws MlirException if one cannot be attached
   * @deprecated Use {@link #apply}.
   */
  @Deprecated(since = "0.2")
  public void attach(Extension extension) {
    apply(extension);
  }

  /**
   * Says whether IR may have ops, types and attributes of dialects that the context does not know.
   *
   * @param allow is false at first
   * @throws IllegalStateException if the context is closed, borrowed or at work, or this thread
   *     does not hold it
   */
  public void allowUnregisteredDialects(boolean allow) {
    owned();
    mlirContextSetAllowUnregisteredDialects(raw, allow);
  }

  /**
   * Says whether passes and the verifier use several threads.
   *
   * @param enable is true at first
   * @throws IllegalStateException if the context is closed, borrowed or at work, or this thread
   *     does not hold it
   */
  public void enableMultithreading(boolean enable) {
    State owned = owned();
    if (enable != owned.isMultithreaded) {
      // MLIR's own switch would also take away the locks that visitors need.
      try (Owned pool =
          enable
              ? requireNonNullElseGet(owned.workers, () -> ThreadPool.of(0)).share()
              : new Owned(graftThreadPoolCreateSerial(), Native::graftThreadPoolDestroy)) {
        scope
            .custody()
            .estate
            .withoutVisitors(() -> scope.call(() -> graftContextSetThreadPool(raw, pool.raw())));
      }
      owned.isMultithreaded = enable;
    }
  }

  /**
   * Gives every diagnostic to a listener, on the thread that holds the context, before the call
   * that emitted it returns. Without one, those that no exception carries go to standard error.
   *
   * @param listener replaces any that was given before
   * @throws IllegalStateException if the context is closed, borrowed or at work, or this thread
   *     does not hold it
   */
  public void onDiagnostic(Consumer<? super Diagnostic> listener) {
    owned().listener = requireNonNull(listener);
  }

  /**
   * Parses and verifies text.
   *
   * @param source a module, or the ops of one
   * @return a module that lasts until it or the context is closed
   * @throws MlirException {@code INVALID_IR} if it does not parse or verify, and {@code
   *     INVALID_ARGUMENT} if it is nested too deeply
   * @throws IllegalStateException if the context is closed, borrowed or at work, or this thread
   *     does not hold it
   */
  public Module parseModule(String source) {
    return parse(Strings.encode(source), "-");
  }

  /**
   * The former name of {@link #parseModule(String)}.
   *
   * @param source text
   * @return the module
   * @throws MlirException if it does not parse or verify
   * @deprecated Use {@link #parseModule(String)}.
   */
  @Deprecated(since = "0.2")
  public Module parse(String source) {
    return parseModule(source);
  }

  /**
   * Parses and verifies bytecode, or text in UTF-8.
   *
   * @param source a module, or the ops of one
   * @return a module that lasts until it or the context is closed
   * @throws MlirException {@code INVALID_IR} if it does not parse or verify, and {@code
   *     INVALID_ARGUMENT} if it is nested too deeply
   * @throws IllegalStateException if the context is closed, borrowed or at work, or this thread
   *     does not hold it
   */
  public Module parseModule(byte[] source) {
    return parse(source, "-");
  }

  /**
   * The former name of {@link #parseModule(byte[])}.
   *
   * @param source bytecode or text
   * @return the module
   * @throws MlirException if it does not parse or verify
   * @deprecated Use {@link #parseModule(byte[])}.
   */
  @Deprecated(since = "0.2")
  public Module parse(byte[] source) {
    return parseModule(source);
  }

  /**
   * Parses and verifies a file of bytecode or text.
   *
   * @param file is named in the locations
   * @return a module that lasts until it or the context is closed
   * @throws MlirException {@code INVALID_IR} if it does not parse or verify, and {@code
   *     INVALID_ARGUMENT} if it is nested too deeply; {@code NOT_FOUND} if it cannot be read
   * @throws IllegalStateException if the context is closed, borrowed or at work, or this thread
   *     does not hold it
   */
  public Module parseModule(Path file) {
    try {
      return parse(Files.readAllBytes(file), file.toString());
    } catch (IOException e) {
      throw new MlirException(MlirException.Code.NOT_FOUND, "cannot read " + file, List.of(), e);
    }
  }

  /**
   * The former name of {@link #parseModule(Path)}.
   *
   * @param file bytecode or text
   * @return the module
   * @throws MlirException if it does not parse or verify
   * @deprecated Use {@link #parseModule(Path)}.
   */
  @Deprecated(since = "0.2")
  public Module parse(Path file) {
    return parseModule(file);
  }

  private Module parse(byte[] source, String name) {
    owned();
    long nesting = graftTextGetNesting(source);
    Nesting.check(nesting);
    // Bytecode has to be read before its depth is known.
    return adopt(
        nesting < 0 ? Nesting.UNKNOWN : nesting,
        module -> graftModuleParse(raw, source, name, module));
  }

  /**
   * Makes an empty module.
   *
   * @return a module that lasts until it or the context is closed
   * @throws IllegalStateException if the context is closed, borrowed or at work, or this thread
   *     does not hold it
   */
  public Module newModule() {
    return adopt(
        0,
        module -> {
          module[0] = mlirModuleCreateEmpty(mlirLocationUnknownGet(raw));
          return 0;
        });
  }

  /** Runs a C function that gives a module, of at most that depth, through its out-parameter. */
  Module adopt(long depth, ToLongFunction<long[]> create) {
    State owned = owned();
    long[] created = new long[1];
    try {
      scope.callWithRoomFor(depth, () -> create.applyAsLong(created));
      Module module =
          new Module(
              this, created[0], depth <= Nesting.SHALLOW ? depth : measure(created[0], depth));
      owned.modules.add(module);
      return module;
    } catch (RuntimeException | Error e) {
      if (created[0] != 0) {
        Module.destroy(created[0], depth);
      }
      throw e;
    }
  }

  /** The depth of a module's regions. That of its types and attributes becomes the context's. */
  private long measure(long module, long bound) {
    long op = mlirModuleGetOperation(module);
    long depth = graftOperationGetNesting(op) - 1;
    Nesting.check(depth);
    if (bound != Nesting.UNKNOWN || depth > Nesting.SHALLOW) {
      scope.nesting().raise(graftOperationGetAttributeNesting(op));
    }
    return depth;
  }

  /**
   * {@return the type that a text spells}
   *
   * @param text as in {@code tensor<?xf32>}
   * @throws MlirException if it does not parse, or is nested too deeply
   * @throws IllegalStateException if the context is closed or at work, or this thread does not hold
   *     it
   */
  public Type parseType(String text) {
    reach(text);
    return new Type(scope, scope.ask(out -> graftTypeParse(raw, text, out)));
  }

  /**
   * The former name of {@link #parseType}.
   *
   * @param text its spelling
   * @return the type
   * @throws MlirException if it does not parse, or is nested too deeply
   * @deprecated Use {@link #parseType}.
   */
  @Deprecated(since = "0.2")
  public Type type(String text) {
    return parseType(text);
  }

  /**
   * {@return the attribute that a text spells}
   *
   * @param text as in {@code 7 : i32}
   * @throws MlirException if it does not parse, or is nested too deeply
   * @throws IllegalStateException if the context is closed or at work, or this thread does not hold
   *     it
   */
  public Attribute parseAttribute(String text) {
    reach(text);
    return new Attribute(scope, scope.ask(out -> graftAttributeParse(raw, text, out)));
  }

  /**
   * The former name of {@link #parseAttribute}.
   *
   * @param text its spelling
   * @return the attribute
   * @throws MlirException if it does not parse, or is nested too deeply
   * @deprecated Use {@link #parseAttribute}.
   */
  @Deprecated(since = "0.2")
  public Attribute attribute(String text) {
    return parseAttribute(text);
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

  /**
   * {@return whether a dialect that is loaded has an op}
   *
   * @param opName its full name
   * @throws IllegalStateException if the context is closed or at work, or this thread does not hold
   *     it
   */
  public boolean isRegisteredOperation(String opName) {
    return mlirContextIsRegisteredOperation(handle(), opName);
  }

  /**
   * {@return whether an op has a trait}
   *
   * @param opName its full name
   * @param trait a stock one
   * @throws MlirException {@code NOT_FOUND} if there is no such op
   * @throws IllegalStateException if the context is closed or at work, or this thread does not hold
   *     it
   */
  public boolean opHasTrait(String opName, Trait trait) {
    return scope.ask(out -> graftOpNameHasTrait(raw, opName, trait.raw, out)) != 0;
  }

  /**
   * The former name of {@link #opHasTrait}.
   *
   * @param opName its full name
   * @param trait a stock one
   * @return whether the op has it
   * @throws MlirException {@code NOT_FOUND} if there is no such op
   * @deprecated Use {@link #opHasTrait}.
   */
  @Deprecated(since = "0.2")
  public boolean hasTrait(String opName, Trait trait) {
    return opHasTrait(opName, trait);
  }

  /**
   * {@return whether an op has a stock interface}
   *
   * @param opName its full name
   * @param iface such as {@link Speculation#INTERFACE}
   * @throws MlirException {@code NOT_FOUND} if there is no such op
   * @throws IllegalStateException if the context is closed or at work, or this thread does not hold
   *     it
   */
  public boolean opHasInterface(String opName, OpInterface iface) {
    return opHasInterface(opName, (Interface<Operation>) iface);
  }

  /**
   * {@return whether an op has an interface or a trait of anyone's}
   *
   * @param opName its full name
   * @param iface a stock one, or one that a dialect declares
   * @throws MlirException {@code NOT_FOUND} if there is no such op
   * @throws IllegalStateException if the context is closed or at work, or this thread does not hold
   *     it
   */
  public boolean opHasInterface(String opName, Interface<Operation> iface) {
    return scope.ask(out -> graftOpNameHasInterface(raw, opName, iface.raw, out)) != 0;
  }

  /**
   * The former name of {@link #opHasInterface(String, OpInterface)}.
   *
   * @param opName its full name
   * @param iface a stock one
   * @return whether the op has it
   * @throws MlirException {@code NOT_FOUND} if there is no such op
   * @deprecated Use {@link #opHasInterface(String, OpInterface)}.
   */
  @Deprecated(since = "0.2")
  public boolean hasInterface(String opName, OpInterface iface) {
    return opHasInterface(opName, iface);
  }

  /**
   * {@return whether a dialect is loaded, and has an interface or a trait}
   *
   * @param dialect its name
   * @param iface one that a dialect declares
   * @throws IllegalStateException if the context is closed or at work, or this thread does not hold
   *     it
   */
  public boolean dialectHasInterface(String dialect, Interface<Dialect> iface) {
    return graftContextGetDialectImplementation(handle(), dialect, iface.raw) != 0;
  }

  /**
   * Finds the object that implements an interface of your own for a dialect.
   *
   * @param <T> the Java interface
   * @param dialect its name
   * @param iface one that a dialect declares
   * @return empty unless the dialect is loaded and has the interface
   * @throws MlirException {@code UNSUPPORTED} if the implementation is no instance of the Java
   *     interface, as when it is another language's
   * @throws IllegalStateException if the context is closed or at work, or this thread does not hold
   *     it
   */
  public <T> Optional<T> dialectImplementation(String dialect, UserInterface<Dialect, T> iface) {
    return iface.objectIn(graftContextGetDialectImplementation(handle(), dialect, iface.raw));
  }

  /**
   * All that the dialect of this name declares, which is loaded if need be. What extensions have
   * attached to it is no part of that.
   *
   * @param name as in {@code arith}
   * @return a copy, which outlives the context
   * @throws MlirException {@code NOT_FOUND} if there is no such dialect, and {@code UNSUPPORTED} if
   *     it is neither stock nor defined through this library
   * @throws IllegalStateException if the context is closed or at work, or this thread does not hold
   *     it
   */
  public DialectDescription describeDialect(String name) {
    return Dialect.adopt(scope.ask(out -> graftContextDescribeDialect(raw, name, out)));
  }

  /**
   * Closes the context and its modules. It is for any thread, does not wait, and does nothing the
   * second time.
   *
   * <p>If another thread is using the context, its pipeline is cancelled and its next use throws.
   * The memory is freed once it has left this library.
   *
   * @throws IllegalStateException if the context is borrowed, and in a callback while MLIR is at
   *     work on the context
   */
  @Override
  public void close() {
    if (!scope.isClosed()) {
      scope.checkNotReadingHere();
      custody().close(requireNonNull(state)::clear);
    }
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
      throw borrowed();
    }
    return state;
  }

  private Custody custody() {
    if (state == null) {
      throw borrowed();
    }
    return scope.custody();
  }

  private static IllegalStateException borrowed() {
    return new IllegalStateException("a callback only borrows its context");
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
