// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.Fixtures.assertContains;
import static mlir.graft.Fixtures.assertFails;
import static mlir.graft.Fixtures.assertInvalid;
import static mlir.graft.Fixtures.assertRefused;
import static mlir.graft.Fixtures.stockOpt;
import static mlir.graft.MlirException.Code.INVALID_ARGUMENT;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PipelineTest {
  private enum Mode {
    FAST,
    VERY_SAFE
  }

  private static final String PROGRAM =
      """
      func.func @f(%x: i32) -> i32 {
        %zero = arith.constant 0 : i32
        %a = arith.addi %x, %zero : i32
        %b = arith.muli %a, %a : i32
        %c = arith.muli %x, %x : i32
        %d = arith.xori %b, %c : i32
        return %d : i32
      }
      func.func private @g()
      """;

  private static final PassOption<Boolean> FLAG = PassOption.ofBoolean("flag", "", false);
  private static final PassOption<Integer> WIDTH = PassOption.ofInt("width", "", 32, 1, 64);
  private static final PassOption<Long> SEED =
      PassOption.ofLong("seed", "", -1, Long.MIN_VALUE, Long.MAX_VALUE);
  private static final PassOption<Double> RATIO = PassOption.ofDouble("ratio", "", 0.5);
  private static final PassOption<Mode> MODE = PassOption.ofEnum("mode", "", Mode.VERY_SAFE);
  private static final PassOption<String> LABEL = PassOption.ofString("label", "", "none");
  private static final List<PassOption<?>> OPTIONS = List.of(FLAG, WIDTH, SEED, RATIO, MODE, LABEL);

  private final Context context = Context.with();
  private final Module module = context.parseModule(PROGRAM);
  private final List<Object> seen = Collections.synchronizedList(new ArrayList<>());
  private final Pass reader = reader("pipeline-test-read");

  @TempDir Path folder;

  @AfterEach
  void close() {
    context.close();
  }

  private Pass reader(String name) {
    Pass.Builder builder = Pass.builder(name, "");
    OPTIONS.forEach(builder::option);
    return builder.build(
        (op, rewriter, options, verdict) -> OPTIONS.forEach(each -> seen.add(options.get(each))));
  }

  private List<Object> read(Pipeline.Builder pipeline) {
    seen.clear();
    pipeline.build().run(module);
    return seen;
  }

  private Pass logging(String entry) {
    return Pass.builder("log", "").build((op, rewriter, options, verdict) -> seen.add(entry));
  }

  @Test
  void stockPassesGiveWhatMlirOptGives() throws Exception {
    Pipeline pipeline =
        Pipeline.builder()
            .add("symbol-dce")
            .addNested("func.func", Pipeline.parse("canonicalize,cse"))
            .add(Pipeline.parse("canonicalize"))
            .build();
    Operation function = module.body().operations().get(0);
    pipeline.run(module);
    assertEquals(
        stockOpt(folder, PROGRAM, "--pass-pipeline=builtin.module(" + pipeline + ")"),
        module.print().strip());
    assertContains("return %c0_i32", module.print());
    assertFails(IllegalStateException.class, "passes have run", function::name);
  }

  @Test
  void passesNeedNoNameOfTheirOwn() {
    assertEquals(
        List.of("first", "each", "each", "last"),
        read(
            Pipeline.builder()
                .add(logging("first"))
                .addNested("any", Pipeline.builder().add(logging("each")).build())
                .add(logging("last"))));
    assertRefused(INVALID_ARGUMENT, "log", () -> Pipeline.parse("log"));
  }

  @Test
  void aPipelineDoesNotChangeWithItsBuilder() {
    Pipeline.Builder builder = Pipeline.builder().add(logging("first"));
    Pipeline pipeline = builder.build();
    builder.add(logging("later"));
    pipeline.run(module);
    assertEquals(List.of("first"), seen);
  }

  @Test
  void threadsShareOne() {
    Pipeline pipeline = Pipeline.builder().add("cse").add(logging("run")).build();
    IntStream.range(0, 8)
        .parallel()
        .forEach(
            i -> {
              try (Context own = Context.with()) {
                pipeline.run(own.parseModule(PROGRAM));
              }
            });
    assertEquals(8, seen.size());
  }

  @Test
  void optionsAreJavaValues() {
    assertEquals(
        List.of(false, 32, -1L, 0.5, Mode.VERY_SAFE, "none"), read(Pipeline.builder().add(reader)));
    assertEquals(
        List.of(true, 8, Long.MIN_VALUE, 1e-300, Mode.FAST, "a b"),
        read(
            Pipeline.builder()
                .add(
                    reader,
                    FLAG.is(true),
                    WIDTH.is(8),
                    SEED.is(Long.MIN_VALUE),
                    RATIO.is(1e-300),
                    MODE.is(Mode.FAST),
                    LABEL.is("a b"))));
    assertEquals(
        List.of(true, 64, -1L, 0.5, Mode.VERY_SAFE, "none"),
        read(Pipeline.builder().add(reader, "flag width=64 mode=very_safe")));
  }

  @Test
  void textSurvivesOrIsRefused() {
    for (String text : List.of("", "a=b width=1", "{x}", "}", "it's", "\"q\"", "(a,b", "é")) {
      assertEquals(text, read(Pipeline.builder().add(reader, LABEL.is(text))).get(5));
    }
    for (String text : List.of(" a", "'\"", "a\0")) {
      assertFails(IllegalArgumentException.class, "cannot spell", () -> LABEL.is(text));
    }
  }

  @Test
  void aWrongValueDoesNotParse() {
    for (String wrong :
        List.of("width=65", "width=x", "flag=maybe", "ratio=nan", "mode=slow", "other=1")) {
      assertRefused(INVALID_ARGUMENT, "", Pipeline.builder().add(reader, wrong)::build);
    }
    assertRefused(INVALID_ARGUMENT, "width", Pipeline.builder().add(reader, WIDTH.is(0))::build);
  }

  @Test
  void aRegisteredPassHasTypedOptionsToo() {
    try (Context other = Context.with(reader("pipeline-test-registered"))) {
      Module empty = other.newModule();
      empty.runPipeline("pipeline-test-registered{mode=fast}");
      assertEquals(Mode.FAST, seen.get(4));
      assertRefused(
          INVALID_ARGUMENT, "width", () -> empty.runPipeline("pipeline-test-registered{width=0}"));
    }
  }

  @Test
  void anOptionMustBeDeclared() {
    assertFails(
        IllegalArgumentException.class,
        "'width'",
        () -> Pipeline.builder().add(logging(""), WIDTH.is(1)));
    Pass pass = Pass.builder("p", "").build((op, rewriter, options, verdict) -> options.get(WIDTH));
    assertFails(
        IllegalArgumentException.class, "'width'", () -> read(Pipeline.builder().add(pass)));
  }

  @Test
  void aDefaultMustBeWithinItsBounds() {
    Pass pass =
        Pass.builder("p", "")
            .option(PassOption.ofInt("n", "", 0, 1, 2))
            .build((op, rewriter, options, verdict) -> {});
    assertThrows(MlirException.class, Pipeline.builder().add(pass)::build);
  }

  @Test
  void anErrorNamesItsPass() {
    Pass rejecting =
        Pass.builder("rejecting", "")
            .build((op, rewriter, options, verdict) -> verdict.reject("no"));
    assertEquals(
        Optional.of("rejecting"),
        assertInvalid("no", () -> read(Pipeline.builder().add("cse").add(rejecting))).pass());

    Pass parsing =
        Pass.builder("parsing", "")
            .build((op, rewriter, options, verdict) -> op.context().parseType("?"));
    assertEquals(
        Optional.of("parsing"),
        assertThrows(MlirException.class, () -> read(Pipeline.builder().add(parsing))).pass());

    assertEquals(
        Optional.of("transform-interpreter"),
        assertInvalid("", () -> module.runPipeline("cse,transform-interpreter")).pass());
    assertEquals(
        Optional.empty(), assertThrows(MlirException.class, () -> Pipeline.parse("(")).pass());
  }
}
