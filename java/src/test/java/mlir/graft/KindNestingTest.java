// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.Fixtures.assertInvalid;
import static mlir.graft.TypeConstraint.ANY_TYPE;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/**
 * Kinds that are built, and not parsed, on a thread whose stack is too small to recurse on them.
 */
class KindNestingTest {
  private static final Dialect DIALECT =
      Dialect.builder("t")
          .type("box", type -> type.typeParameter("of", ANY_TYPE))
          .type("pair", type -> type.typeParameter("a", ANY_TYPE).typeParameter("b", ANY_TYPE))
          .type(
              "manual",
              type ->
                  type.typeParameter("of", ANY_TYPE)
                      .syntax(
                          parser -> {
                            parser.parseToken("<");
                            parser.part("of").addType(parser.parseType());
                            parser.parseToken(">");
                          },
                          printer ->
                              printer.print("<").print(printer.part("of").type()).print(">")))
          .recursiveType("node", type -> type.typeParameter("next", ANY_TYPE))
          .build();

  private static void onSmallStack(Consumer<Context> test) {
    CompletableFuture.runAsync(
            () -> {
              try (Context context = Context.with(DIALECT)) {
                test.accept(context);
              }
            },
            task -> new Thread(null, task, "small", 512 << 10).start())
        .join();
  }

  private static Type nested(Context context, String kind, int depth) {
    Type type = Type.index(context);
    for (int i = 0; i < depth; i++) {
      type = Type.of(context, kind, type);
    }
    return type;
  }

  private static void use(Type type) {
    assertFalse(type.toString().isEmpty());
    Module module = type.context().newModule();
    module.rewriter().setAttribute(module.operation(), "t.type", Attribute.ofType(type));
    module.runPipeline("cse,symbol-dce");
    String text = module.print();
    byte[] bytecode = module.toBytecode();
    onSmallStack(other -> assertEquals(text, other.parseModule(bytecode).print()));
  }

  @Test
  void aDeepTypeIsPrintedAndStored() {
    onSmallStack(context -> use(nested(context, "t.box", 4000)));
  }

  @Test
  void deepHandWrittenSyntaxIsPrinted() {
    onSmallStack(
        context -> {
          Type deep = nested(context, "t.manual", 1000);
          String text = "!t.manual<".repeat(1000) + "index" + ">".repeat(1000);
          assertEquals(text, deep.toString());
          // Deep text moves the context's work to a large stack.
          assertEquals(deep, context.parseType(text));
          assertEquals(text, deep.toString());
        });
  }

  @Test
  void aLongCycleIsPrintedAndStored() {
    onSmallStack(
        context -> {
          int length = 3000;
          for (int i = 0; i < length; i++) {
            Type.of(context, "t.node", "n" + i)
                .setBody(Type.of(context, "t.node", "n" + (i + 1) % length));
          }
          use(Type.of(context, "t.node", "n0"));
        });
  }

  @Test
  void whatIsTooDeepOrTooLargeIsRefused() {
    onSmallStack(
        context -> {
          assertInvalid("more than 4096", () -> nested(context, "t.box", 5000));
          assertInvalid(
              "more than 16777216",
              () -> {
                Type type = Type.index(context);
                for (int i = 0; i < 64; i++) {
                  type = Type.of(context, "t.pair", type, type);
                }
              });
        });
  }
}
