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
  /** CallOpInterface, for {@link Operation#hasInterface}. */
  public static final OpInterface INTERFACE = new OpInterface(graftInterfaceGetCall());

  /** What a call calls. */
  public sealed interface Callee {
    /**
     * The callee of a direct call.
     *
     * @param symbol a symbol reference
     */
    record Direct(Attribute symbol) implements Callee {}

    /**
     * The callee of an indirect call.
     *
     * @param value the operand that is called
     */
    record Indirect(Value value) implements Callee {}
  }

  /** Where a call keeps its callee. Passes both read and replace it there. */
  public static final class Place {
    private final LongConsumer write;

    private Place(LongConsumer write) {
      this.write = write;
    }

    /**
     * {@return the place of a direct call's callee, which is the symbol in an attribute}
     *
     * @param name that of the attribute
     */
    public static Place attribute(String name) {
      requireNonNull(name);
      return new Place(callee -> graftCalleeSetAttribute(callee, name));
    }

    /**
     * {@return the place of an indirect call's callee, which is an operand}
     *
     * @param index its position among all the operands
     */
    public static Place operand(int index) {
      return new Place(callee -> graftCalleeSetOperand(callee, index));
    }
  }

  /** Does what an op did besides calling, once the callee has been inlined. */
  @FunctionalInterface
  public interface Expansion {
    /**
     * Builds what the op did besides calling.
     *
     * @param call a stand-in with the call's operands and attributes, whose results must not be
     *     used
     * @param builder points after the inlined body
     * @param returned what that body returned
     * @return a value for each produced result, in order
     */
    List<Value> expand(Operation call, Builder builder, List<Value> returned);
  }

  /** Keeps a call's attributes true after a pass has removed forwarded values. */
  @FunctionalInterface
  public interface Resizing {
    /**
     * Works out the attributes that count the forwarded values.
     *
     * @param call the op, whose segment sizes have been updated already
     * @param operands how many forwarded operands are left
     * @param results how many forwarded results are left
     * @return the attributes to set on the call, by name
     */
    Map<String, Attribute> resize(Operation call, int operands, int results);
  }

  /** Makes an op a call, which is checked against its callee's signature with its symbol uses. */
  public static final class Model extends OpModel {
    private final GraftCallModel callbacks;

    private Model(GraftCallModel callbacks) {
      super(callbacks.addedBy(Native::graftOpDefinitionAddCall));
      this.callbacks = callbacks;
    }

    /**
     * Says where the call keeps its callee. By default that is the attribute {@code callee}.
     *
     * @param callback is given the call
     * @return a new model with this callback
     */
    public Model callee(Function<Operation, Place> callback) {
      requireNonNull(callback);
      return new Model(
          callbacks.locateCallee(
              (scope, op, callee) ->
                  Answers.given(callback.apply(new Operation(scope, op))).write.accept(callee)));
    }

    /**
     * Says which operands go to the callee. By default all do, or for an indirect call all after
     * the callee (all before it, if it comes last). A range that does not fit the op makes the op
     * invalid.
     *
     * @param callback is given the call
     * @return a new model with this callback
     */
    public Model forwardedOperands(Function<Operation, Range> callback) {
      return new Model(callbacks.getForwardedOperands(ranging(callback)::call));
    }

    /**
     * Says which results receive what the callee returns. By default all do.
     *
     * @param callback is given the call
     * @return a new model with this callback
     */
    public Model forwardedResults(Function<Operation, Range> callback) {
      return new Model(callbacks.getForwardedResults(ranging(callback)::call));
    }

    /**
     * Lets a forwarded value have another type than the callee's. By default they must be equal.
     *
     * @param callback is given the call's type and then the callee's, if they are unequal
     * @return a new model with this callback
     */
    public Model compatibleIf(Compatibility callback) {
      return new Model(callbacks.areTypesCompatible(Predicates.ofTypes(callback)::call));
    }

    /**
     * Says what is left of the call once its callee is inlined. A call with {@link
     * #forwardedOperands}, {@link #forwardedResults} or {@link #compatibleIf} is inlined only if it
     * has this callback too. With {@link #compatibleIf} alone, its dialect's {@link
     * Inliner.Model#materializeCallConversion} is enough.
     *
     * @param callback builds that
     * @return a new model with this callback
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
     * Updates an op that counts its forwarded values in an attribute of its own. No other op needs
     * it: segment sizes follow by themselves.
     *
     * @param callback gives the new attributes
     * @return a new model with this callback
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
     * {@return this model for an {@link Extension} of a C++ call op, which keeps its own callee and
     * arguments} So it must have neither {@link #callee} nor {@link #forwardedOperands}.
     */
    public OpModel refineCall() {
      return OpModel.of(Native::graftOpDefinitionAddForwardedResults, callbacks);
    }

    /**
     * The former name of {@link #refineCall}.
     *
     * @return this model for an {@link Extension} of a C++ call op, which keeps its own callee and
     *     arguments
     * @deprecated Use {@link #refineCall}.
     */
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

  /** {@return a model with all the defaults} */
  public static Model model() {
    return new Model(new GraftCallModel());
  }

  /**
   * {@return the symbol or the value that a call calls}
   *
   * @param call any call, a C++ one too
   * @throws MlirException {@code UNSUPPORTED} if the op is no call, {@code INVALID_IR} if it is
   *     malformed, or {@code CALLBACK_FAILED} if its model gives a wrong answer
   * @throws IllegalStateException if the view of {@code call} has ended
   */
  public static Callee callee(Operation call) {
    long[] value = new long[1];
    long symbol = call.ask((raw, answer) -> graftOperationGetCallee(raw, answer, value));
    return symbol != 0
        ? new Callee.Direct(new Attribute(call.scope, symbol))
        : new Callee.Indirect(new Value(call.scope, value[0]));
  }

  /**
   * {@return the callable op that the callee resolves to, or empty if there is none}
   *
   * @param call any call, a C++ one too
   * @throws MlirException {@code UNSUPPORTED} if the op is no call, {@code INVALID_IR} if it is
   *     malformed, or {@code CALLBACK_FAILED} if its model gives a wrong answer
   * @throws IllegalStateException if the view of {@code call} has ended
   */
  public static Optional<Operation> resolveCallee(Operation call) {
    return Operation.optional(call.scope, call.ask(Native::graftOperationResolveCallee));
  }

  /**
   * {@return the operands that go to the callee}
   *
   * @param call any call, a C++ one too
   * @throws MlirException {@code UNSUPPORTED} if the op is no call, {@code INVALID_IR} if it is
   *     malformed, or {@code CALLBACK_FAILED} if its model gives a wrong answer
   * @throws IllegalStateException if the view of {@code call} has ended
   */
  public static Range forwardedOperands(Operation call) {
    return call.askRange(Native::graftOperationGetForwardedOperands);
  }

  /**
   * {@return the results that receive what the callee returns}
   *
   * @param call any call, a C++ one too
   * @throws MlirException {@code UNSUPPORTED} if the op is no call, {@code INVALID_IR} if it is
   *     malformed, or {@code CALLBACK_FAILED} if its model gives a wrong answer
   * @throws IllegalStateException if the view of {@code call} has ended
   */
  public static Range forwardedResults(Operation call) {
    return call.askRange(Native::graftOperationGetForwardedResults);
  }

  /**
   * Checks that the forwarded values fit the callee. One that resolves to no callable passes.
   *
   * @param call any call, a C++ one too
   * @throws MlirException {@code INVALID_IR} if they do not or if the op is malformed, {@code
   *     UNSUPPORTED} if it is no call, or {@code CALLBACK_FAILED} if its model gives a wrong answer
   * @throws IllegalStateException if the view of {@code call} has ended
   */
  public static void verify(Operation call) {
    call.call(Native::graftOperationVerifyCall);
  }

  /**
   * Checks that the forwarded values fit a signature.
   *
   * @param call any call, a C++ one too
   * @param signature stands for the callee's
   * @throws MlirException {@code INVALID_IR} if they do not or if the op is malformed, {@code
   *     UNSUPPORTED} if it is no call, or {@code CALLBACK_FAILED} if its model gives a wrong answer
   * @throws IllegalArgumentException if one of the types belongs to another context
   * @throws IllegalStateException if the view of {@code call} or of a type has ended
   */
  public static void verify(Operation call, Signature signature) {
    try (Owned inputs = Owned.typeList();
        Owned results = Owned.typeList()) {
      signature.write(call.contextHandle(), inputs.raw(), results.raw());
      call.call(raw -> graftOperationVerifyCallAgainst(raw, inputs.raw(), results.raw()));
    }
  }
}
