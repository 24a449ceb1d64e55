// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.analysis;

import static mlir.graft.internal.Native.*;
import static mlir.graft.internal.SharedSecrets.ACCESS;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import mlir.graft.Attribute;
import mlir.graft.Block;
import mlir.graft.IntRange;
import mlir.graft.MlirException;
import mlir.graft.Operation;
import mlir.graft.Value;
import mlir.graft.internal.*;

/**
 * What MLIR can work out about the IR in one op, its root. Each analysis is computed when it is
 * first asked, and again after a change, so a pass may go on rewriting between its questions.
 *
 * <p>These last as long as the view of the root, and are freed with its module or callback; {@link
 * #close} frees them earlier. Every query throws:
 *
 * <ul>
 *   <li>{@link IllegalStateException} once the analyses, or a view that it is given, have ended;
 *   <li>{@link IllegalArgumentException} for IR of another module or callback;
 *   <li>{@link MlirException}: {@code INVALID_ARGUMENT} for IR outside the root, {@code INVALID_IR}
 *       while the root does not verify, and {@code STALE} once the root has been moved.
 * </ul>
 */
public final class Analyses implements AutoCloseable {
  /** A C function of the analyses, one piece of IR and an out-parameter. */
  private interface Query {
    long ask(long analyses, long subject, long[] answer);
  }

  /** A C function of the analyses, two pieces of IR and an out-parameter. */
  private interface PairQuery {
    long ask(long analyses, long first, long second, long[] answer);
  }

  /** A C function of the analyses, one piece of IR and a list to fill. */
  private interface ListQuery {
    long ask(long analyses, long subject, long list);
  }

  final Held held;
  private final Scope scope;

  private Analyses(Operation root) {
    long op = ACCESS.handle(root);
    this.held =
        new Held(
            "set of analyses",
            root,
            out -> graftAnalysesCreate(op, out),
            Native::graftAnalysesDestroy);
    this.scope = held.scope;
  }

  /**
   * {@return the analyses of the IR in {@code root}} In a pass, on the op that it runs on, they are
   * those of MLIR's cache. Nothing is computed yet.
   *
   * @param root the op that holds all that will be asked about
   * @throws IllegalStateException if {@code root} has ended, or in a callback of a {@link DataFlow}
   */
  public static Analyses of(Operation root) {
    return new Analyses(root);
  }

  /** {@return the op whose IR these are about} */
  public Operation root() {
    return held.root;
  }

  /**
   * Leaves the analyses of a pass in MLIR's cache for later passes, unless they are stale when it
   * ends. Outside a pass it does nothing.
   *
   * @throws IllegalStateException if the analyses have ended
   */
  public void preserve() {
    graftAnalysesPreserve(held.handle());
  }

  /**
   * {@return whether every path to {@code other} goes through {@code op}, or that is or holds it}
   *
   * @param op the op that may dominate
   * @param other the op that may be dominated
   * @throws MlirException {@code INVALID_ARGUMENT} for IR outside the root, {@code INVALID_IR} if
   *     the root does not verify, or {@code STALE} if it has been moved or is being rewritten
   * @throws IllegalArgumentException for IR of another module or callback
   * @throws IllegalStateException if the analyses or an argument have ended
   */
  public boolean dominates(Operation op, Operation other) {
    return ask(Native::graftAnalysesDominates, op, other) != 0;
  }

  /**
   * {@return whether every path on from {@code other} goes through {@code op}, or that is or holds
   * it}
   *
   * @param op the op that may post-dominate
   * @param other the op that may be post-dominated
   * @throws MlirException {@code INVALID_ARGUMENT} for IR outside the root, {@code INVALID_IR} if
   *     the root does not verify, or {@code STALE} if it has been moved or is being rewritten
   * @throws IllegalArgumentException for IR of another module or callback
   * @throws IllegalStateException if the analyses or an argument have ended
   */
  public boolean postDominates(Operation op, Operation other) {
    return ask(Native::graftAnalysesPostDominates, op, other) != 0;
  }

  /**
   * {@return whether every path to {@code other} goes through {@code block}} A block dominates
   * itself.
   *
   * @param block the block that may dominate
   * @param other the block that may be dominated
   * @throws MlirException {@code INVALID_ARGUMENT} for IR outside the root, {@code INVALID_IR} if
   *     the root does not verify, or {@code STALE} if it has been moved or is being rewritten
   * @throws IllegalArgumentException for IR of another module or callback
   * @throws IllegalStateException if the analyses or an argument have ended
   */
  public boolean blockDominates(Block block, Block other) {
    return ask(Native::graftAnalysesBlockDominates, block, other) != 0;
  }

  /**
   * {@return whether every path on from {@code other} goes through {@code block}, or the two are
   * one}
   *
   * @param block the block that may post-dominate
   * @param other the block that may be post-dominated
   * @throws MlirException {@code INVALID_ARGUMENT} for IR outside the root, {@code INVALID_IR} if
   *     the root does not verify, or {@code STALE} if it has been moved or is being rewritten
   * @throws IllegalArgumentException for IR of another module or callback
   * @throws IllegalStateException if the analyses or an argument have ended
   */
  public boolean blockPostDominates(Block block, Block other) {
    return ask(Native::graftAnalysesBlockPostDominates, block, other) != 0;
  }

  /**
   * {@return whether {@code op} may use {@code value}: it is defined earlier on every path, and no
   * IsolatedFromAbove op lies between them}
   *
   * @param value a value in the root
   * @param op the op that would use it
   * @throws MlirException {@code INVALID_ARGUMENT} for IR outside the root, {@code INVALID_IR} if
   *     the root does not verify, or {@code STALE} if it has been moved or is being rewritten
   * @throws IllegalArgumentException for IR of another module or callback
   * @throws IllegalStateException if the analyses or an argument have ended
   */
  public boolean valueDominates(Value value, Operation op) {
    return ask(Native::graftAnalysesValueDominates, value, op) != 0;
  }

  /**
   * {@return the nearest other block of the region that dominates {@code block}} It is empty for
   * the region's first block, and for one that no branch reaches.
   *
   * @param block a block in the root
   * @throws MlirException {@code INVALID_ARGUMENT} for IR outside the root, {@code INVALID_IR} if
   *     the root does not verify, or {@code STALE} if it has been moved or is being rewritten
   * @throws IllegalArgumentException for IR of another module or callback
   * @throws IllegalStateException if the analyses or an argument have ended
   */
  public Optional<Block> immediateDominator(Block block) {
    return block(ask(Native::graftAnalysesGetImmediateDominator, block));
  }

  /**
   * {@return the nearest other block of the region that follows {@code block} on every path} It is
   * empty if none does.
   *
   * @param block a block in the root
   * @throws MlirException {@code INVALID_ARGUMENT} for IR outside the root, {@code INVALID_IR} if
   *     the root does not verify, or {@code STALE} if it has been moved or is being rewritten
   * @throws IllegalArgumentException for IR of another module or callback
   * @throws IllegalStateException if the analyses or an argument have ended
   */
  public Optional<Block> immediatePostDominator(Block block) {
    return block(ask(Native::graftAnalysesGetImmediatePostDominator, block));
  }

  /**
   * {@return the values from outside a block that it, or what follows it, uses, in order of
   * definition} Those from outside the root are left out: see {@link Operation#capturedValues}.
   *
   * @param block a block in the root
   * @throws MlirException {@code INVALID_ARGUMENT} for IR outside the root, {@code INVALID_IR} if
   *     the root does not verify, or {@code STALE} if it has been moved or is being rewritten
   * @throws IllegalArgumentException for IR of another module or callback
   * @throws IllegalStateException if the analyses or an argument have ended
   */
  public List<Value> liveIn(Block block) {
    return values(Native::graftAnalysesGetLiveIn, block);
  }

  /**
   * {@return the values that are still needed when a block ends, in order of definition} Those from
   * outside the root are left out.
   *
   * @param block a block in the root
   * @throws MlirException {@code INVALID_ARGUMENT} for IR outside the root, {@code INVALID_IR} if
   *     the root does not verify, or {@code STALE} if it has been moved or is being rewritten
   * @throws IllegalArgumentException for IR of another module or callback
   * @throws IllegalStateException if the analyses or an argument have ended
   */
  public List<Value> liveOut(Block block) {
    return values(Native::graftAnalysesGetLiveOut, block);
  }

  /**
   * {@return whether no op that may run after {@code op} uses {@code value}, until that is defined
   * again} A region may run again, so a value from outside that is used in one is live all through
   * it.
   *
   * @param value a value in the root
   * @param op the op after which to look for uses
   * @throws MlirException {@code INVALID_ARGUMENT} for IR outside the root, {@code INVALID_IR} if
   *     the root does not verify, or {@code STALE} if it has been moved or is being rewritten
   * @throws IllegalArgumentException for IR of another module or callback
   * @throws IllegalStateException if the analyses or an argument have ended
   */
  public boolean isDeadAfter(Value value, Operation op) {
    return ask(Native::graftAnalysesIsDeadAfter, value, op) != 0;
  }

  /**
   * {@return whether two values of one function refer to the same memory}
   *
   * @param value a buffer in the root
   * @param other a buffer of the same function
   * @throws MlirException {@code INVALID_ARGUMENT} for IR outside the root, {@code INVALID_IR} if
   *     the root does not verify, or {@code STALE} if it has been moved or is being rewritten
   * @throws IllegalArgumentException for IR of another module or callback
   * @throws IllegalStateException if the analyses or an argument have ended
   */
  public Aliasing alias(Value value, Value other) {
    return Enums.decode(
        Aliasing.values(), each -> each.raw, ask(Native::graftAnalysesAlias, value, other));
  }

  /**
   * {@return whether {@code op}, or an op in it, may read or write what {@code buffer} refers to}
   *
   * @param op an op in the root
   * @param buffer a value that refers to memory
   * @throws MlirException {@code INVALID_ARGUMENT} for IR outside the root, {@code INVALID_IR} if
   *     the root does not verify, or {@code STALE} if it has been moved or is being rewritten
   * @throws IllegalArgumentException for IR of another module or callback
   * @throws IllegalStateException if the analyses or an argument have ended
   */
  public Access access(Operation op, Value buffer) {
    long[] writes = new long[1];
    long reads =
        ask(
            (analyses, user, value, out) ->
                graftAnalysesGetAccess(analyses, user, value, out, writes),
            op,
            buffer);
    return new Access(reads != 0, writes[0] != 0);
  }

  /**
   * {@return the ops whose results {@code op} or an op in it needs, directly or not, each after
   * those that it needs} The slice does not go through the arguments of blocks.
   *
   * @param op the op at which the slice ends
   * @throws MlirException {@code INVALID_ARGUMENT} for IR outside the root, {@code INVALID_IR} if
   *     the root does not verify, or {@code STALE} if it has been moved or is being rewritten
   * @throws IllegalArgumentException for IR of another module or callback
   * @throws IllegalStateException if the analyses or an argument have ended
   */
  public List<Operation> backwardSlice(Operation op) {
    return operations(Native::graftAnalysesGetBackwardSlice, op);
  }

  /**
   * {@return the ops that need the results of {@code op}, directly or not, each after those that it
   * needs} The slice does not go through the arguments of blocks.
   *
   * @param op the op at which the slice starts
   * @throws MlirException {@code INVALID_ARGUMENT} for IR outside the root, {@code INVALID_IR} if
   *     the root does not verify, or {@code STALE} if it has been moved or is being rewritten
   * @throws IllegalArgumentException for IR of another module or callback
   * @throws IllegalStateException if the analyses or an argument have ended
   */
  public List<Operation> forwardSlice(Operation op) {
    return operations(Native::graftAnalysesGetForwardSlice, op);
  }

  /**
   * {@return all callables in groups of those that call each other, callees before their callers}
   *
   * @throws MlirException {@code INVALID_IR} if the root does not verify, or {@code STALE} if it
   *     has been moved or is being rewritten
   * @throws IllegalStateException if the analyses have ended
   */
  public List<List<Operation>> callables() {
    long analyses = held.handle();
    try (Owned callables = Owned.operationList();
        Owned sizes = Owned.indexList()) {
      scope.call(() -> graftAnalysesGetCallables(analyses, callables.raw(), sizes.raw()));
      List<Operation> all = Lists.readOperations(scope, callables.raw());
      List<List<Operation>> groups = new ArrayList<>();
      int start = 0;
      for (long size : Lists.readConstants(sizes.raw())) {
        groups.add(all.subList(start, start + (int) size));
        start += (int) size;
      }
      return List.copyOf(groups);
    }
  }

  /**
   * {@return what {@code call} calls} It is empty unless that is known, and in the root.
   *
   * @param call a call in the root
   * @throws MlirException {@code UNSUPPORTED} if the op is no call, {@code INVALID_ARGUMENT} for IR
   *     outside the root, {@code INVALID_IR} if the root does not verify, or {@code STALE} if it
   *     has been moved or is being rewritten
   * @throws IllegalArgumentException for IR of another module or callback
   * @throws IllegalStateException if the analyses or an argument have ended
   */
  public Optional<Operation> callee(Operation call) {
    long callee = ask(Native::graftAnalysesGetCallee, call);
    return callee == 0 ? Optional.empty() : Optional.of(ACCESS.operation(scope, callee));
  }

  /**
   * {@return the calls that {@code callable} makes}
   *
   * @param callable a function or another callable in the root
   * @throws MlirException {@code UNSUPPORTED} if the op is no callable, {@code INVALID_ARGUMENT}
   *     for IR outside the root, {@code INVALID_IR} if the root does not verify, or {@code STALE}
   *     if it has been moved or is being rewritten
   * @throws IllegalArgumentException for IR of another module or callback
   * @throws IllegalStateException if the analyses or an argument have ended
   */
  public List<Operation> callsIn(Operation callable) {
    return operations(Native::graftAnalysesGetCallsIn, callable);
  }

  /**
   * {@return the calls that are known to go to {@code callable}}
   *
   * @param callable a function or another callable in the root
   * @throws MlirException {@code UNSUPPORTED} if the op is no callable, {@code INVALID_ARGUMENT}
   *     for IR outside the root, {@code INVALID_IR} if the root does not verify, or {@code STALE}
   *     if it has been moved or is being rewritten
   * @throws IllegalArgumentException for IR of another module or callback
   * @throws IllegalStateException if the analyses or an argument have ended
   */
  public List<Operation> callsTo(Operation callable) {
    return operations(Native::graftAnalysesGetCallsTo, callable);
  }

  /**
   * {@return whether {@code callable} may have other calls than {@link #callsTo}: it is public or
   * no symbol, or its address is taken, or its symbol table is not in the root}
   *
   * @param callable a function or another callable in the root
   * @throws MlirException {@code UNSUPPORTED} if the op is no callable, {@code INVALID_ARGUMENT}
   *     for IR outside the root, {@code INVALID_IR} if the root does not verify, or {@code STALE}
   *     if it has been moved or is being rewritten
   * @throws IllegalArgumentException for IR of another module or callback
   * @throws IllegalStateException if the analyses or an argument have ended
   */
  public boolean hasUnknownCallers(Operation callable) {
    return ask(Native::graftAnalysesHasUnknownCallers, callable) != 0;
  }

  /**
   * {@return whether known calls lead from {@code callable} back to it}
   *
   * @param callable a function or another callable in the root
   * @throws MlirException {@code UNSUPPORTED} if the op is no callable, {@code INVALID_ARGUMENT}
   *     for IR outside the root, {@code INVALID_IR} if the root does not verify, or {@code STALE}
   *     if it has been moved or is being rewritten
   * @throws IllegalArgumentException for IR of another module or callback
   * @throws IllegalStateException if the analyses or an argument have ended
   */
  public boolean isRecursive(Operation callable) {
    return ask(Native::graftAnalysesIsRecursive, callable) != 0;
  }

  /**
   * {@return whether the block may run, given the constants that decide branches}
   *
   * @param block a block in the root
   * @throws MlirException {@code UNSUPPORTED} unless the root is IsolatedFromAbove, {@code
   *     INVALID_ARGUMENT} for IR outside the root, {@code INVALID_IR} if the root does not verify,
   *     or {@code STALE} if it has been moved or is being rewritten
   * @throws IllegalArgumentException for IR of another module or callback
   * @throws IllegalStateException if the analyses or an argument have ended
   */
  public boolean isReachable(Block block) {
    return ask(Native::graftAnalysesIsReachable, block) != 0;
  }

  /**
   * {@return the constant that {@code sccp} would find for {@code value}, across branches and
   * calls} It is empty if there is none.
   *
   * @param value a value in the root
   * @throws MlirException {@code UNSUPPORTED} unless the root is IsolatedFromAbove, {@code
   *     INVALID_ARGUMENT} for IR outside the root, {@code INVALID_IR} if the root does not verify,
   *     or {@code STALE} if it has been moved or is being rewritten
   * @throws IllegalArgumentException for IR of another module or callback
   * @throws IllegalStateException if the analyses or an argument have ended
   */
  public Optional<Attribute> constant(Value value) {
    long constant = ask(Native::graftAnalysesGetConstant, value);
    return constant == 0 ? Optional.empty() : Optional.of(ACCESS.attribute(scope, constant));
  }

  /**
   * {@return the range of an integer, across branches and calls} It is empty for a value of another
   * type, and for one that is never computed.
   *
   * @param value a value in the root
   * @throws MlirException {@code UNSUPPORTED} unless the root is IsolatedFromAbove, {@code
   *     INVALID_ARGUMENT} for IR outside the root, {@code INVALID_IR} if the root does not verify,
   *     or {@code STALE} if it has been moved or is being rewritten
   * @throws IllegalArgumentException for IR of another module or callback
   * @throws IllegalStateException if the analyses or an argument have ended
   */
  public Optional<IntRange> range(Value value) {
    try (Owned ranges = new Owned(graftRangesCreate(), Native::graftRangesDestroy)) {
      return ACCESS.intRange(
          ask(
              (analyses, subject, out) ->
                  graftAnalysesGetRange(analyses, subject, ranges.raw(), out),
              value));
    }
  }

  /**
   * Frees the analyses now. A {@link DataFlow} that was solved with them stays. It does nothing the
   * second time.
   *
   * @throws IllegalStateException on a thread that may not use the root, or while MLIR is at work
   */
  @Override
  public void close() {
    held.close();
  }

  private long ask(Query query, Object subject) {
    long analyses = held.handle();
    long handle = ACCESS.handleIn(subject, scope);
    return scope.ask(out -> query.ask(analyses, handle, out));
  }

  private long ask(PairQuery query, Object first, Object second) {
    long other = ACCESS.handleIn(second, scope);
    return ask((analyses, subject, out) -> query.ask(analyses, subject, other, out), first);
  }

  private Optional<Block> block(long raw) {
    return raw == 0 ? Optional.empty() : Optional.of(ACCESS.block(scope, raw));
  }

  private List<Value> values(ListQuery query, Object subject) {
    try (Owned list = Owned.valueList()) {
      ask((analyses, handle, unused) -> query.ask(analyses, handle, list.raw()), subject);
      return Lists.readValues(scope, list.raw());
    }
  }

  private List<Operation> operations(ListQuery query, Object subject) {
    try (Owned list = Owned.operationList()) {
      ask((analyses, handle, unused) -> query.ask(analyses, handle, list.raw()), subject);
      return Lists.readOperations(scope, list.raw());
    }
  }
}
