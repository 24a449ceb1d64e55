// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.internal.Native.*;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.Set;
import mlir.graft.internal.*;
import org.jspecify.annotations.Nullable;

/**
 * What stands for each value, block and op in a copy: see {@link Builder#cloneOp(Operation,
 * Mapping)}. One mapping serves many copies, and copying something again maps it to the newer copy.
 *
 * <p>It holds only views, and needs no closing. A copy that needs a view that has ended throws
 * {@link IllegalStateException}, and changes nothing. So does a copy or a lookup of what was mapped
 * in another callback, or before passes or patterns ran on it.
 */
public final class Mapping {
  /** {@code isChosen} tells what the user has set from what a copy has recorded. */
  private record Entry(View from, View to, boolean isChosen) {
    boolean isFor(View view) {
      return from.scope == view.scope && !from.hasEnded();
    }
  }

  /**
   * The native mapping of one copy. That does not hear of erasures, so it is given only what this
   * copy reads, once those views have been checked.
   */
  final class Copy implements AutoCloseable {
    private final long raw = graftMappingCreate();
    private final List<View> originals;
    private final Scope destination;

    private Copy(List<View> originals, Scope destination) {
      this.originals = originals;
      this.destination = destination;
    }

    long raw() {
      return raw;
    }

    /** Takes over what the copy has made. */
    void record() {
      for (View original : originals) {
        View copy = copyOf(original);
        Entry known = entries.get(original);
        if (copy != null
            && !(known != null
                && known.isFor(original)
                && known.isChosen()
                && known.to().equals(copy))) {
          entries.put(original, new Entry(original, copy, false));
        }
      }
    }

    @Override
    public void close() {
      graftMappingDestroy(raw);
    }

    private void fill() {
      Set<View> inside = new HashSet<>(originals);
      for (View original : originals) {
        if (original instanceof Operation op) {
          op.operands().stream().filter(used -> !inside.contains(used)).forEach(this::pass);
          op.successors().stream().filter(used -> !inside.contains(used)).forEach(this::pass);
        } else if (original instanceof Value value && isChosenArgument(value)) {
          pass(value);
        }
      }
    }

    private boolean isChosenArgument(Value value) {
      Entry entry = entries.get(value);
      return entry != null && entry.isChosen() && value.definingOp().isEmpty();
    }

    private void pass(View from) {
      Entry entry = entry(from);
      if (entry != null) {
        long to = entry.to().handleIn(destination);
        Errors.check(
            from instanceof Value
                ? graftMappingSetValue(raw, from.raw, to)
                : graftMappingSetBlock(raw, from.raw, to));
      }
    }

    private @Nullable View copyOf(View original) {
      if (original instanceof Value) {
        return Value.optional(destination, graftMappingGetValue(raw, original.raw)).orElse(null);
      }
      if (original instanceof Operation) {
        return Operation.optional(destination, graftMappingGetOperation(raw, original.raw))
            .orElse(null);
      }
      long block = original instanceof Block ? graftMappingGetBlock(raw, original.raw) : 0;
      return block == 0 ? null : new Block(destination, block);
    }
  }

  private final Map<View, Entry> entries = new HashMap<>();

  /** An empty mapping. */
  public Mapping() {}

  /**
   * Has copies use {@code to} in place of {@code from}. The types may differ.
   *
   * @param from a value that the original uses or defines
   * @param to a value of the module that the copy goes to
   * @return this mapping
   * @throws IllegalStateException if either view has ended
   */
  public Mapping set(Value from, Value to) {
    return choose(from, to);
  }

  /**
   * Has copies branch to {@code to} in place of {@code from}.
   *
   * @param from a successor in the original
   * @param to a block of the region that the copy goes to
   * @return this mapping
   * @throws IllegalStateException if either view has ended
   */
  public Mapping set(Block from, Block to) {
    return choose(from, to);
  }

  /**
   * {@return what stands for a value, or empty if that has been neither set nor copied}
   *
   * @param from a part of the original
   * @throws IllegalStateException if {@code from} has ended, or was mapped in another callback or
   *     before passes or patterns ran
   */
  public Optional<Value> find(Value from) {
    return lookup(from).map(Value.class::cast);
  }

  /**
   * {@return what stands for a block, or empty if that has been neither set nor copied}
   *
   * @param from a part of the original
   * @throws IllegalStateException if {@code from} has ended, or was mapped in another callback or
   *     before passes or patterns ran
   */
  public Optional<Block> find(Block from) {
    return lookup(from).map(Block.class::cast);
  }

  /**
   * {@return the last copy of an op, or empty if there has been none}
   *
   * @param from a part of the original
   * @throws IllegalStateException if {@code from} has ended, or was mapped in another callback or
   *     before passes or patterns ran
   */
  public Optional<Operation> find(Operation from) {
    return lookup(from).map(Operation.class::cast);
  }

  /**
   * {@return what stands for a value}
   *
   * @param from a part of the original
   * @throws NoSuchElementException if that has been neither set nor copied
   * @throws IllegalStateException if {@code from} has ended, or was mapped in another callback or
   *     before passes or patterns ran
   */
  public Value get(Value from) {
    return find(from).orElseThrow(() -> new NoSuchElementException(from + " is not mapped"));
  }

  /**
   * {@return what stands for a block}
   *
   * @param from a part of the original
   * @throws NoSuchElementException if that has been neither set nor copied
   * @throws IllegalStateException if {@code from} has ended, or was mapped in another callback or
   *     before passes or patterns ran
   */
  public Block get(Block from) {
    return find(from).orElseThrow(() -> new NoSuchElementException("the block is not mapped"));
  }

  /**
   * {@return the last copy of an op}
   *
   * @param from a part of the original
   * @throws NoSuchElementException if there has been none
   * @throws IllegalStateException if {@code from} has ended, or was mapped in another callback or
   *     before passes or patterns ran
   */
  public Operation get(Operation from) {
    return find(from)
        .orElseThrow(() -> new NoSuchElementException("'" + from.name() + "' is not mapped"));
  }

  /** For a copy of all of {@code originals} into the IR of {@code destination}. */
  Copy begin(List<View> originals, Scope destination) {
    Copy copy = new Copy(originals, destination);
    try {
      copy.fill();
      return copy;
    } catch (RuntimeException | Error e) {
      copy.close();
      throw e;
    }
  }

  private Mapping choose(View from, View to) {
    from.handle();
    to.handle();
    entries.put(from, new Entry(from, to, true));
    return this;
  }

  private Optional<View> lookup(View from) {
    from.handle();
    return Optional.ofNullable(entry(from)).map(Entry::to);
  }

  /** An entry for something that is gone does not count for what now has its address. */
  private @Nullable Entry entry(View from) {
    Entry entry = entries.get(from);
    if (entry == null || entry.isFor(from)) {
      return entry;
    }
    if (entry.from().isKnownToBeGone()) {
      return null;
    }
    throw new IllegalStateException(
        "this was mapped in another callback, or before passes or patterns ran; use a new Mapping");
  }
}
