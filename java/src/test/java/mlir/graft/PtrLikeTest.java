// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.AttributeConstraint.*;
import static mlir.graft.Fixtures.*;
import static mlir.graft.TypeConstraint.*;
import static org.junit.jupiter.api.Assertions.*;

import java.util.Optional;
import org.junit.jupiter.api.Test;

class PtrLikeTest {
  private static final PtrLike.Model REF =
      PtrLike.model(
          ref ->
              new PtrLike.Pointer(
                  ref.parameters().find("space"),
                  Optional.of(ref.parameters().getType("to")),
                  true));

  private static Context with(TypeModel model) {
    return Context.with(
        Dialect.builder("t")
            .type(
                "ref",
                type ->
                    type.typeParameter("to", ANY_TYPE)
                        .optionalParameter("space", ANY_ATTR)
                        .implement(model))
            .build());
  }

  @Test
  void oursAnswersAsAMemRefDoes() {
    try (Context context =
        with(
            REF.cloneWith(
                (ref, space, element) ->
                    Optional.of(Type.of(ref.context(), "t.ref", element.orElseThrow(), space))))) {
      Type ref = context.parseType("!t.ref<f32>");
      Type memref = context.parseType("memref<f32>");
      Attribute shared = context.parseAttribute("3");
      assertTrue(ref.hasInterface(PtrLike.INTERFACE));
      assertEquals(PtrLike.describe(memref), PtrLike.describe(ref));
      Type moved = PtrLike.withMemorySpace(ref, shared).orElseThrow();
      assertEquals(
          PtrLike.describe(PtrLike.withMemorySpace(memref, shared).orElseThrow()),
          PtrLike.describe(moved));
      assertEquals(Optional.of(ref), PtrLike.withDefaultMemorySpace(moved));
      assertUnsupported(() -> PtrLike.describe(Type.index(context)));
    }
  }

  @Test
  void aCloneMayBeMissingButNotWrong() {
    try (Context plain = with(REF);
        Context wrong = with(REF.cloneWith((ref, space, element) -> Optional.of(ref)))) {
      assertEquals(
          Optional.empty(), PtrLike.withDefaultMemorySpace(plain.parseType("!t.ref<f32, 3>")));
      assertWrongAnswer(
          "another memory space",
          () -> PtrLike.withDefaultMemorySpace(wrong.parseType("!t.ref<f32, 3>")));
    }
  }
}
