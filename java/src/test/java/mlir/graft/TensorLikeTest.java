// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.Fixtures.*;
import static org.junit.jupiter.api.Assertions.*;

import java.util.Optional;
import org.junit.jupiter.api.Test;

class TensorLikeTest {
  private static final String SOURCE =
      """
      func.func @f() -> !t.text {
        %0 = "t.new"() : () -> !t.text
        return %0 : !t.text
      }
      """;

  private static Context with(TypeModel text) {
    return Context.with(
        Dialect.builder("t")
            .type("text", type -> type.implement(text))
            .type("rope", type -> type.implement(TensorLike.bufferLike()))
            .op(
                "alloc",
                op -> op.result("y", TypeConstraint.ofInterface(TensorLike.BUFFER_LIKE_INTERFACE)))
            .op(
                "new",
                op ->
                    op.result("y", TypeConstraint.ofInterface(TensorLike.INTERFACE))
                        .implement(
                            Bufferizable.model(
                                    (each, buffers, rewriter, verdict) ->
                                        rewriter
                                            .before(each)
                                            .op("t.alloc")
                                            .results(buffers.bufferLikeType(each.result()))
                                            .build()
                                            .results())
                                .allocatesIf(value -> true)))
            .build());
  }

  @Test
  void aTensorOfOnesOwnBufferizes() {
    try (Context context =
        with(TensorLike.model(text -> Optional.of(Type.of(text.context(), "t.rope"))))) {
      Module module = context.parseModule(SOURCE);
      module.runPipeline("one-shot-bufferize{bufferize-function-boundaries}");
      assertContains("func.func @f() -> !t.rope", module.print());
      assertEquals(
          Optional.of(only(module, "t.alloc").result().type()),
          TensorLike.bufferType(context.parseType("!t.text")));
      assertUnsupported(() -> TensorLike.bufferType(Type.index(context)));
    }
  }

  @Test
  void oneWithoutABufferFailsThePass() {
    try (Context context = with(TensorLike.model(text -> Optional.empty()))) {
      assertEquals(Optional.empty(), TensorLike.bufferType(context.parseType("!t.text")));
      assertThrows(
          MlirException.class, () -> context.parseModule(SOURCE).runPipeline("one-shot-bufferize"));
    }
  }

  private static String bufferizedToAMemRef(TensorLike.Model model) {
    Bufferizable.Bufferization allocate =
        (op, buffers, rewriter, verdict) ->
            rewriter
                .before(op)
                .op("memref.alloc")
                .results(op.context().parseType("memref<i8>"))
                .build()
                .results();
    Dialect dialect =
        Dialect.builder("t")
            .dependsOn("memref")
            .type("text", type -> type.implement(model))
            .op(
                "new",
                op ->
                    op.result("y", TypeConstraint.ofKind("t.text"))
                        .implement(Bufferizable.model(allocate)))
            .build();
    try (Context context = Context.with(dialect)) {
      Module module = context.parseModule("\"t.new\"() : () -> !t.text");
      module.runPipeline("one-shot-bufferize");
      return module.print();
    }
  }

  @Test
  void aCallbackSaysWhichOtherBuffersFit() {
    TensorLike.Model text =
        TensorLike.model(type -> Optional.of(type.context().parseType("memref<?xi8>")));
    assertWrongAnswer("is no buffer for", () -> bufferizedToAMemRef(text));
    assertContains(
        "memref.alloc",
        bufferizedToAMemRef(text.compatibleBufferIf((type, buffer) -> buffer.isMemRef())));
  }
}
