// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.Fixtures.assertContains;
import static mlir.graft.Fixtures.assertFails;
import static mlir.graft.Fixtures.assertInvalid;
import static mlir.graft.Fixtures.assertMisdefined;
import static mlir.graft.Fixtures.assertReadsBack;
import static mlir.graft.Fixtures.assertRefused;
import static mlir.graft.Fixtures.only;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import mlir.graft.reflect.DialectDescription;
import mlir.graft.reflect.HoleDescription;
import org.junit.jupiter.api.Test;

/** {@code Post.td} has a hole of each sort. */
class HolesTest {
  interface Priced {
    UserInterface<Operation, Priced> INTERFACE = UserInterface.forOps("post.Priced", Priced.class);

    long price(Operation op);
  }

  private static final TableGen FILES =
      TableGen.read(
          Path.of(System.getProperty("graft.root"), "java/src/test/resources/mlir/graft/Post.td"));
  private static final String PROGRAM =
      """
      func.func @f(%parcel: !post.parcel<250>, %x: i8) -> (i8, i16) attributes {post.via = #post.zone<no 3>} {
        post.send %parcel to "10115" : !post.parcel<250>
        %zero = arith.constant 0 : i8
        %sum = post.add %x, %zero : i8
        %wide = post.widen %x : i8
        %unsigned = "post.widen"(%x) : (i8) -> ui16
        return %sum, %wide : i8, i16
      }
      """;

  private static Dialect.Builder imported() {
    return Dialect.builder("post").importTableGen(FILES);
  }

  private static Dialect filled() {
    return filled(callback -> {});
  }

  /** Each callback first gives its name to {@code enter}. */
  private static Dialect filled(Consumer<String> enter) {
    return imported()
        .fillTypePredicate(
            "predicate: isCoin( $_self )",
            type -> {
              enter.accept("type predicate");
              return type.width() <= 16;
            })
        .fillAttributePredicate(
            "predicate:isCode($_self)",
            code -> {
              enter.accept("attribute predicate");
              return code.asString().matches("\\d{5}");
            })
        .fillDirective(
            "directive:Address",
            parser -> {
              enter.accept("directive's parser");
              parser.parseToken("to");
              parser
                  .argument(0)
                  .setAttribute(Attribute.ofString(parser.context(), parser.parseString()));
            },
            printer -> {
              enter.accept("directive's printer");
              printer.print("to ").print(printer.argument(0).attribute());
            })
        .fillTypeRule(
            "post.widen:rule:narrow:wide",
            sources -> {
              enter.accept("type rule");
              return List.of(Type.integer(sources.context(), 2 * sources.all().get(0).width()));
            },
            (inferred, actual) -> {
              enter.accept("type rule's comparator");
              return inferred.width() == actual.width();
            })
        .fillDefault("post.send:default:days", "3")
        .fillOp(
            "post.send:verifier",
            op ->
                op.verifier(
                    (send, verdict) -> {
                      enter.accept("op's verifier");
                      if (send.attribute("days").asLong() < 1) {
                        verdict.reject("cannot arrive today");
                      }
                    }))
        .fillOp(
            "post.send:Priced",
            op ->
                op.implement(
                    Priced.INTERFACE,
                    send -> send.operand("parcel").type().parameters().getLong("grams") / 2))
        .fillInterface(
            Priced.INTERFACE,
            iface ->
                iface.verifier(
                    (op, verdict) -> {
                      enter.accept("interface's verifier");
                      if (price(op) == 0) {
                        verdict.reject("is free");
                      }
                    }))
        .fillOp(
            "post.add:folder",
            op ->
                op.folder(
                    (add, fold) -> {
                      enter.accept("folder");
                      if (fold.constantInt("rhs").orElse(1) == 0) {
                        fold.result(add.operand("lhs"));
                      }
                    }))
        .fillType(
            "!post.parcel:verifier",
            type ->
                type.verifier(
                    (parcel, verdict) -> {
                      enter.accept("type's verifier");
                      if (parcel.getLong("grams") > 1000) {
                        verdict.reject("too heavy");
                      }
                    }))
        .fillAttribute(
            "#post.zone:syntax",
            zone ->
                zone.syntax(
                    parser -> {
                      enter.accept("attribute's parser");
                      parser.parseToken("<");
                      parser.parseToken("no");
                      parser
                          .part("number")
                          .setAttribute(parser.parseNumber(parser.context().parseType("si64")));
                      parser.parseToken(">");
                    },
                    printer ->
                        printer
                            .print("<no ")
                            .printNumber(printer.part("number").attribute())
                            .print(">")))
        .implement(Materializer.stock())
        .closeHole("post:attribute-verifier")
        .refuseOpenHoles()
        .build();
  }

  private static long price(Operation op) {
    return op.implementation(Priced.INTERFACE).orElseThrow().price(op);
  }

  private static List<String> names(List<HoleDescription> holes) {
    return holes.stream().map(HoleDescription::name).sorted().toList();
  }

  @Test
  void holesAreListedAsDataAndAsText() {
    DialectDescription post = imported().build().describe();
    Map<String, HoleDescription> holes =
        post.holes().stream().collect(Collectors.toMap(HoleDescription::name, hole -> hole));
    assertEquals(
        Set.of(
            "predicate", "directive", "typeRule", "default", "op", "kind", "interface", "dialect"),
        post.openHoles().stream().map(HoleDescription::sort).collect(Collectors.toSet()));
    HoleDescription coin = holes.get("predicate:isCoin($_self)");
    assertEquals(Optional.of("it calls 'isCoin'"), coin.reason());
    assertEquals(
        "['lhs' of post.add, 'rhs' of post.add, 'sum' of post.add]", coin.uses().toString());
    HoleDescription.Use parcel = holes.get("!post.parcel:verifier").uses().get(0);
    assertEquals("!post.parcel", parcel.owner());
    assertEquals(Optional.empty(), parcel.part());
    assertContains(
        "post.add\n  predicate:isCoin($_self)  (it calls 'isCoin')\n  post.add:folder\n",
        post.toHoleReport());
    assertEquals("verbatim", post.findAttribute("post.zone").orElseThrow().syntax());
    assertEquals(List.of("it has a result"), post.findOp("post.widen").orElseThrow().checks());

    DialectDescription whole = DialectDescription.fromJson(filled().describe().toJson());
    assertEquals(names(post.holes()), names(whole.holes()));
    assertEquals(List.of(), whole.openHoles());
    assertEquals(
        "dialect 'post': 0 of " + holes.size() + " holes are open\n", whole.toHoleReport());
    assertFalse(post.hasMaterializer());
    assertTrue(whole.hasMaterializer());
  }

  @Test
  void openHolesAreCautious() {
    String text =
        assertReadsBack(
            imported().build(),
            """
        func.func @f(%parcel: !post.parcel<9000>, %x: i64) attributes {post.via = #post.zone<far away>} {
          "post.send"(%parcel) <{code = "?"}> : (!post.parcel<9000>) -> ()
          %sum = post.add %x, %x : i64
          return
        }
        """);
    assertContains("#post.zone<far away>", text);
    assertContains("\"post.send\"(", text);
    try (Context context = Context.with(FILES)) {
      assertFalse(context.opHasInterface("post.send", Priced.INTERFACE));
      assertInvalid("must be coin", () -> context.parseModule(text.replace("i64", "f64")));
    }
  }

  @Test
  void filledHolesParsePrintInferAndFold() {
    Dialect post = filled();
    String text = assertReadsBack(post, PROGRAM);
    assertContains("post.send %arg0 to \"10115\" : !post.parcel<250>", text);
    assertContains("#post.zone<no 3>", text);
    try (Context context = Context.with(post)) {
      Module module = context.parseModule(PROGRAM);
      assertEquals(125, price(only(module, "post.send")));
      assertEquals(3, only(module, "post.send").attribute("days").asLong());
      module.runPipeline("canonicalize");
      assertContains("return %arg1, ", module.toString());
    }
  }

  @Test
  void filledHolesReject() {
    try (Context context = Context.with(filled())) {
      for (List<String> change :
          List.of(
              List.of("i8", "i64", "must be coin"),
              List.of("10115", "1", "of five digits"),
              List.of(" to ", " at ", "expected 'to'"),
              List.of("ui16", "ui32", "it doubles the width"),
              List.of("\"10115\"", "\"10115\" {days = 0}", "cannot arrive today"),
              List.of("250", "1", "is free"),
              List.of("250", "2500", "too heavy"),
              List.of("no 3", "far away", "expected 'no'"))) {
        String program = PROGRAM.replace(change.get(0), change.get(1));
        assertInvalid(
            change.get(2),
            () ->
                context.parseModule(
                    change.get(1).equals("i64") ? program.replace("i16", "i128") : program));
      }
    }
  }

  @Test
  void aRuleWithoutAComparatorAsksForEqualTypes() {
    try (Context context =
        Context.with(
            imported().fillTypeRule("post.widen:rule:narrow:wide", TypeSources::all).build())) {
      String program = "func.func @f(%x: i8) { %y = \"post.widen\"(%x) : (i8) -> i8 return }";
      assertContains("post.widen %arg0 : i8", context.parseModule(program).toString());
      assertInvalid(
          "it doubles the width", () -> context.parseModule(program.replace("-> i8", "-> ui8")));
    }
  }

  @Test
  void whatIsNoHoleCanBeAmended() {
    DialectDescription post =
        imported()
            .amendInterface(Priced.INTERFACE, iface -> iface.documentation("Has a price", ""))
            .amendOp("widen", OpDefinition::pure)
            .build()
            .describe();
    assertEquals("Has a price", post.findInterface("post.Priced").orElseThrow().summary());
    assertTrue(
        post.findOp("post.widen")
            .orElseThrow()
            .implemented()
            .contains("ConditionallySpeculatable"));
    assertRefused(
        MlirException.Code.NOT_FOUND,
        "Absent",
        () -> imported().amendInterface(Interface.forOps("post.Absent"), iface -> {}).build());
  }

  @Test
  void whatAFillingThrowsReachesTheCaller() {
    Set<String> callbacks = ConcurrentHashMap.newKeySet();
    use(filled(callbacks::add));
    assertEquals(11, callbacks.size(), callbacks::toString);
    for (String victim : new TreeSet<>(callbacks)) {
      RuntimeException boom = new ArithmeticException();
      Dialect post =
          filled(
              callback -> {
                if (callback.equals(victim)) {
                  throw boom;
                }
              });
      assertSame(boom, assertThrows(ArithmeticException.class, () -> use(post), victim));
    }
  }

  private static void use(Dialect post) {
    try (Context context = Context.with(post)) {
      Module module = context.parseModule(PROGRAM);
      module.runPipeline("canonicalize");
      assertContains("post.send", module.toString());
    }
  }

  @Test
  void aMissingHoleListsTheNearest() {
    assertRefused(
        MlirException.Code.NOT_FOUND,
        "no hole 'post.add:fold'; the nearest are 'post.add:folder', ",
        () -> imported().fillOp("post.add:fold", op -> op.folder((add, fold) -> {})).build());
    assertRefused(
        MlirException.Code.NOT_FOUND,
        "the nearest are '!post.parcel:verifier'",
        () -> imported().fillType("post.parcel:verifier", TypeDefinition::memRefElement).build());
    assertRefused(
        MlirException.Code.NOT_FOUND,
        "not from TableGen",
        () -> Dialect.builder("t").closeHole("t:types").build());
    assertRefused(
        MlirException.Code.NOT_FOUND,
        "not from TableGen",
        () -> Dialect.builder("t").refuseOpenHoles().build());
  }

  @Test
  void aHoleTakesOneFillingOfItsOwnSort() {
    assertMisdefined(
        "is filled with a directive, not with a predicate",
        () -> imported().fillTypePredicate("directive:Address", Type::isInteger).build());
    assertMisdefined(
        "is filled with its op, not with its kind",
        () -> imported().fillType("post.add:folder", type -> {}).build());
    assertMisdefined(
        "what the interface is for",
        () ->
            imported()
                .fillInterface(
                    Interface.forTypes("post.Priced"),
                    iface -> iface.verifier((type, verdict) -> {}))
                .build());
    assertFails(
        IllegalArgumentException.class,
        "fillAttribute",
        () -> imported().fillType("#post.zone:syntax", type -> {}));
    assertFails(
        IllegalArgumentException.class,
        "fillType",
        () -> imported().fillAttribute("!post.parcel:verifier", attribute -> {}));
    assertRefused(
        MlirException.Code.ALREADY_EXISTS,
        "filled already",
        () ->
            imported()
                .fillDefault("post.send:default:days", "1")
                .fillDefault("post.send:default:days", "2")
                .build());
  }

  @Test
  void aPredicateOfTheOtherSortFailsWhereItIsAsked() {
    Dialect post =
        imported().fillAttributePredicate("predicate:isCoin($_self)", any -> true).build();
    try (Context context = Context.with(post)) {
      assertFails(
          MlirException.class,
          "is about types, but was filled for attributes",
          () -> context.parseModule("func.func @f(%x: i8) { %y = post.add %x, %x : i8 return }"));
    }
  }

  @Test
  void aStrictImportNamesWhatIsOpen() {
    Dialect.Builder builder = imported().refuseOpenHoles();
    for (HoleDescription hole : imported().build().describe().holes()) {
      if (!hole.name().equals("post.add:folder")) {
        builder.closeHole(hole.name());
      }
    }
    // Naming the hole is not enough.
    builder.fillOp("post.add:folder", op -> {});
    assertMisdefined("1 of its holes are open: 'post.add:folder'", builder::build);
    assertEquals(List.of(), builder.closeHole("post.add:folder").build().describe().openHoles());
  }
}
