// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static java.util.Objects.requireNonNull;
import static mlir.graft.internal.Native.*;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.LongConsumer;
import mlir.graft.internal.*;

/**
 * CallOpInterface, with forwarded operands and results.
 *
 * <p>A call's forwarded operands go to the callee, and its forwarded results receive what the
 * callee returns. Each is one contiguous range. The op itself consumes its other operands, and
 * produces its other results. Stock passes stay correct on such calls: see {@link CallProtection}.
 *
 * <p>The queries take any call, a C++ one too, and throw for an op that is none.
 */
public final class Calls {
  public static final OpInterface INTERFACE = new OpInterface(graftInterfaceGetCall());

  /** What a call calls. */
  public sealed interface Callee {
    /** A symbol reference. */
    record Direct(Attribute symbol) implements Callee {}

    /** A value. */
    record Indirect(Value value) implements Callee {}
  }

  /** Where a call keeps its callee. Passes both read and replace it there. */
  public static final class Place {
    private final LongConsumer write;

    private Place(LongConsumer write) {
      this.write = write;
    }

    /** A direct call: the callee is the symbol in the attribute of this name. */
    public static Place attribute(String name) {
      requireNonNull(name);
      return new Place(callee -> graftCalleeSetAttribute(callee, name));
    }

    /** An indirect call: the callee is this operand. */
    public static Place operand(int index) {
      return new Place(callee -> graftCalleeSetOperand(callee, index));
    }
  }

  /**
   * Does what the op did besides calling, once the callee has been inlined, and gives a value for
   * each produced result. {@code builder} points after the inlined body. {@code call} is a stand-in
   * with the call's operands and attributes, whose results must not be used.
   */
  @FunctionalInterface
  public interface Expansion {
    List<Value> expand(Operation call, Builder builder, List<Value> returned);
  }

  /** A pass has left this many forwarded values. Gives the attributes to set on the call. */
  @FunctionalInterface
  public interface Resizing {
    Map<String, Attribute> resize(Operation call, int operands, int results);
  }

  /** Makes an op a call, which is checked against its callee's signature with its symbol uses. */
  public static final class Model extends OpModel {
    private final GraftCallModel callbacks;

    private Model(GraftCallModel callbacks) {
      super(callbacks.addedBy(Native::graftOpDefinitionAddCall));
      this.callbacks = callbacks;
    }

    /** By default, the attribute {@code callee}. */
    public Model callee(Function<Operation, Place> callback) {
      requireNonNull(callback);
      return new Model(
          callbacks.locateCallee(
              (scope, op, callee) ->
                  Answers.given(callback.apply(new Operation(scope, op))).write.accept(callee)));
    }

    /**
     * By default all operands, or for an indirect call all after the callee (all before it, if it
     * comes last). A range that does not fit the op makes the op invalid.
     */
    public Model forwardedOperands(Function<Operation, Range> callback) {
      return new Model(callbacks.getForwardedOperands(ranging(callback)::call));
    }

    /** By default all results. */
    public Model forwardedResults(Function<Operation, Range> callback) {
      return new Model(callbacks.getForwardedResults(ranging(callback)::call));
    }

    /** Given the call's type and then the callee's. By default they must be equal. */
    public Model compatibleIf(Compatibility callback) {
      return new Model(callbacks.areTypesCompatible(Predicates.ofTypes(callback)::call));
    }

    /**
     * A call with any of the three callbacks above is inlined only if it has this one too. With
     * {@link #compatibleIf} alone, its dialect's {@link Inliner.Model#materializeCallConversion} is
     * enough.
     */
    public Model expand(Expansion callback) {
      requireNonNull(callback);
      return new Model(
          callbacks.expand(
              (scope, op, builder, returned, produced) ->
                  Lists.writeValues(
                      scope,
                      produced,
                      callback.expand(
                          new Operation(scope, op),
                          Builder.lent(scope, builder, op),
                          Lists.readValues(scope, returned)))));
    }

    /**
     * Only for an op that counts its forwarded values in an attribute of its own. Segment sizes
     * follow by themselves.
     */
    public Model resize(Resizing callback) {
      requireNonNull(callback);
      return new Model(
          callbacks.resize(
              (scope, raw, operands, results) -> {
                Operation op = new Operation(scope, raw);
                op.setAttributes(callback.resize(op, (int) operands, (int) results));
              }));
    }

    /**
     * This model for an {@link Extension} of a C++ call op, which keeps its own callee and
     * arguments. So it must have neither {@link #callee} nor {@link #forwardedOperands}.
     */
    public OpModel refineCall() {
      return OpModel.of(Native::graftOpDefinitionAddForwardedResults, callbacks);
    }

    /** The former name of {@link #refineCall}. */
    @Deprecated(since = "0.2")
    public OpModel forExistingCall() {
      return refineCall();
    }

    private static Upcalls.Of3 ranging(Function<Operation, Range> callback) {
      requireNonNull(callback);
      return (scope, op, start, count) ->
          Answers.given(callback.apply(new Operation(scope, op))).write(start, count);
    }
  }

  private Calls() {}

  /** A model with all the defaults. */
  public static Model model() {
    return new Model(new GraftCallModel());
  }

  public static Callee callee(Operation call) {
    long[] value = new long[1];
    long symbol = call.ask((raw, answer) -> graftOperationGetCallee(raw, answer, value));
    return symbol != 0
        ? new Callee.Direct(new Attribute(call.scope, symbol))
        : new Callee.Indirect(new Value(call.scope, value[0]));
  }

  /** The callable op that the callee resolves to. */
  public static Optional<Operation> resolveCallee(Operation call) {
    return Operation.optional(call.scope, call.ask(Native::graftOperationResolveCallee));
  }

  public static Range forwardedOperands(Operation call) {
    return call.askRange(Native::graftOperationGetForwardedOperands);
  }

  public static Range forwardedResults(Operation call) {
    return call.askRange(Native::graftOperationGetForwardedResults);
  }

  /** Throws unless the forwarded values fit the callee. One that resolves to no callable passes. */
  public static void verify(Operation call) {
    call.call(Native::graftOperationVerifyCall);
  }

  /** Throws unless the forwarded values fit {@code signature}. */
  public static void verify(Operation call, Signature signature) {
    try (Owned inputs = Owned.typeList();
        Owned results = Owned.typeList()) {
      signature.write(call.contextHandle(), inputs.raw(), results.raw());
      call.call(raw -> graftOperationVerifyCallAgainst(raw, inputs.raw(), results.raw()));
    }
  }
}
