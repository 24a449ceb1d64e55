// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static java.util.Objects.requireNonNull;
import static mlir.graft.internal.Native.*;

import java.util.Optional;
import java.util.function.Function;
import mlir.graft.internal.*;

/**
 * PtrLikeTypeInterface: a type that holds an address, as a memref does. The {@code ptr} dialect
 * converts it to and from a bare pointer, and a {@link MemorySpaceCast} takes it.
 */
public final class PtrLike {
  /** PtrLikeTypeInterface, for {@link Type#hasInterface} and {@link TypeConstraint#ofInterface}. */
  public static final Interface<Type> INTERFACE =
      new Interface<>(Subject.TYPE, graftInterfaceGetPtrLike());

  /**
   * What makes a type a pointer.
   *
   * @param memorySpace empty for the default space
   * @param element empty for an opaque pointer
   * @param hasMetadata whether a value holds more than its address
   */
  public record Pointer(
      Optional<Attribute> memorySpace, Optional<Type> element, boolean hasMetadata) {
    /** Refuses null. */
    public Pointer {
      requireNonNull(memorySpace);
      requireNonNull(element);
    }
  }

  /** Makes another type of a pointer's kind. */
  @FunctionalInterface
  public interface Cloning {
    /** The type like {@code type} with this memory space and element, if there is one. */
    Optional<? extends Type> cloneWith(
        Type type, Optional<Attribute> memorySpace, Optional<Type> element);
  }

  /** Makes a type a pointer. */
  public static final class Model extends TypeModel {
    private final GraftPtrLikeModel callbacks;

    private Model(GraftPtrLikeModel callbacks) {
      super(callbacks.addedBy(Native::graftKindDefinitionAddPtrLike));
      this.callbacks = callbacks;
    }

    /** Without this, no type is like this one in another memory space. */
    public Model cloneWith(Cloning callback) {
      requireNonNull(callback);
      return new Model(
          callbacks.clone(
              (scope, type, memorySpace, element, clone) ->
                  Uniqued.answer(
                      clone,
                      mlirTypeGetContext(type),
                      callback.cloneWith(
                          new Type(scope, type),
                          Attribute.optional(scope, memorySpace),
                          Type.optional(scope, element)))));
    }
  }

  private PtrLike() {}

  /** A model whose callback reads these facts off a type's parameters. */
  public static Model model(Function<Type, Pointer> describe) {
    requireNonNull(describe);
    return new Model(
        new GraftPtrLikeModel()
            .describe(
                (scope, type, memorySpace, element, hasMetadata) -> {
                  Pointer pointer = Answers.given(describe.apply(new Type(scope, type)));
                  long context = mlirTypeGetContext(type);
                  Uniqued.answer(memorySpace, context, pointer.memorySpace());
                  Uniqued.answer(element, context, pointer.element());
                  writeBool(hasMetadata, pointer.hasMetadata());
                }));
  }

  /**
   * Describes any pointer type.
   *
   * @throws MlirException {@code UNSUPPORTED} if the type lacks the interface
   */
  public static Pointer describe(Type type) {
    long raw = type.handle();
    long[] memorySpace = new long[1];
    long[] element = new long[1];
    long hasMetadata =
        type.scope.ask(out -> graftTypeDescribePointer(raw, memorySpace, element, out));
    return new Pointer(
        Attribute.optional(type.scope, memorySpace[0]),
        Type.optional(type.scope, element[0]),
        hasMetadata != 0);
  }

  /**
   * The type like {@code type} in {@code memorySpace}, if there is one.
   *
   * @throws MlirException {@code UNSUPPORTED} if the type lacks the interface
   */
  public static Optional<Type> withMemorySpace(Type type, Attribute memorySpace) {
    return in(type, memorySpace.handleFor(type.contextHandle()));
  }

  /**
   * The type like {@code type} in the default memory space, if there is one.
   *
   * @throws MlirException {@code UNSUPPORTED} if the type lacks the interface
   */
  public static Optional<Type> withDefaultMemorySpace(Type type) {
    return in(type, 0);
  }

  private static Optional<Type> in(Type type, long memorySpace) {
    long raw = type.handle();
    return Type.optional(
        type.scope, type.scope.ask(out -> graftTypeGetWithMemorySpace(raw, memorySpace, out)));
  }
}
