// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Types that become none or several.

use crate::{jit::compile, support::*};
use melior::ir::r#type::{IntegerType, TupleType};
use mlir_graft::dialects::{arith, cf};

#[type_kind("t.maybe", format = "`<` $inner `>`")]
struct Maybe {
    inner: Type,
}

#[op("t.wrap")]
struct Wrap {
    #[operand]
    parts: Vec<Value>,
    #[result]
    whole: Value,
}

#[op("t.unwrap")]
struct Unwrap {
    #[operand]
    whole: Value,
    #[result]
    parts: Vec<Value>,
}

#[op("t.add")]
struct Add {
    #[operand]
    lhs: Value,
    #[operand]
    rhs: Value,
    #[result]
    sum: Value,
}

fn host() -> Host {
    let jump = Op::new("jump")
        .variadic_operand("values", ANY)
        .successor("next")
        .traits([Trait::Terminator]);
    let definition = dialect([jump])
        .depends_on("cf")
        .type_kind(Maybe::define())
        .op(Wrap::define())
        .op(Unwrap::define())
        .op(Add::define());
    Host::with_dialect(&definition)
}

/// `!t.maybe<T>` becomes what `T` does and a flag, and a tuple what its parts do.
fn lowering() -> Conversion {
    Conversion::new()
        .legal(ANY_OP)
        .illegal("t.add")
        .expand_type(|converter, r#type| {
            let Some(maybe) = Maybe::cast(r#type) else {
                return Ok(None);
            };
            let mut parts = converter.expand_type(maybe.inner())?;
            parts.push(IntegerType::new(converter.context(), 1).into());
            Ok(Some(parts))
        })
        .expand_type(|converter, r#type| {
            let Ok(tuple) = TupleType::try_from(r#type) else {
                return Ok(None);
            };
            let mut flat = Vec::new();
            for index in 0..tuple.type_count() {
                flat.extend(converter.expand_type(tuple.r#type(index)?)?);
            }
            Ok(Some(flat))
        })
        .lower::<Add>(|op, _, b| {
            let [lhs, has_lhs] = b.unpack(op.lhs())?;
            let [rhs, has_rhs] = b.unpack(op.rhs())?;
            let sum = arith::addi(b, lhs, rhs)?.result();
            let has_sum = arith::andi(b, has_lhs, has_rhs)?.result();
            b.replace_with_multiple(*op, [[sum, has_sum]])
        })
}

const SUM: &str = r#"
    func.func @f(%a: !t.maybe<i32>, %b: !t.maybe<i32>) -> !t.maybe<i32> {
      %sum = "t.add"(%a, %b) : (!t.maybe<i32>, !t.maybe<i32>) -> !t.maybe<i32>
      return %sum : !t.maybe<i32>
    }"#;

fn convert(source: &str, conversion: &Conversion) -> Result<String> {
    let host = host();
    let mut module = host.parse(source);
    module.view_mut().apply_partial(conversion)?;
    module.print()
}

#[test]
fn a_nullable_becomes_a_value_and_a_flag_through_loops_and_calls() -> Result<()> {
    let host = host();
    let mut module = host.parse(&format!(
        "{SUM}
         func.func @double(%a: !t.maybe<i32>, %nothing: tuple<>, %times: index) -> !t.maybe<i32> {{
           %c0 = arith.constant 0 : index
           %c1 = arith.constant 1 : index
           %r = scf.for %i = %c0 to %times step %c1 iter_args(%x = %a) -> !t.maybe<i32> {{
             %y = func.call @f(%x, %x) : (!t.maybe<i32>, !t.maybe<i32>) -> !t.maybe<i32>
             scf.yield %y : !t.maybe<i32>
           }}
           return %r : !t.maybe<i32>
         }}"
    ));
    let conversion = lowering().structural_patterns();
    host.expect(module.view_mut().apply_full(&conversion));
    let jit = compile(&module, &JitOptions::new())?;
    let double = jit.function("double")?;
    assert_eq!(double.call::<(i32, bool)>((3, true, 4_usize))?, (48, true));
    let (_, is_valid): (i32, bool) = jit.function("f")?.call((1, true, 2, false))?;
    assert!(!is_valid);
    Ok(())
}

#[test]
fn a_callback_converts_the_types_that_its_own_is_made_of() -> Result<()> {
    let conversion = lowering()
        .convert_type(|context, r#type| {
            Ok((r#type == Type::index(context)).then(|| IntegerType::new(context, 16).into()))
        })
        .structural_patterns();
    let source = "func.func private @f(!t.maybe<tuple<index, tuple<>, !t.maybe<f32>>>)";
    assert_has(&convert(source, &conversion)?, "@f(i16, f32, i1, i1)");
    Ok(())
}

#[test]
fn a_converter_refuses_one_type_for_several() {
    let boxing = lowering()
        .expand_type(|converter, r#type| match Maybe::cast(r#type) {
            Some(maybe) => Ok(Some(vec![converter.convert_type(maybe.inner())?])),
            None => Ok(None),
        })
        .structural_patterns();
    let declaring = |inner| convert(&format!("func.func private @f(!t.maybe<{inner}>)"), &boxing);
    assert_has(&declaring("tuple<f32>").unwrap(), "@f(f32)");
    let message = refusal(declaring("tuple<f32, f32>"), ErrorKind::CallbackFailed);
    assert_has(&message, "tuple<f32, f32>");
}

#[test]
fn materializations_join_one_value_and_several() -> Result<()> {
    assert_has(&convert(SUM, &lowering())?, "unrealized_conversion_cast");
    let joining = lowering().materialize_values(|b, inputs, types| {
        Ok(Some(match (inputs, types) {
            (&[whole], [_, _]) => unwrap(b, types.to_vec(), whole)?.parts().collect(),
            (_, &[whole]) => vec![wrap(b, whole, inputs.to_vec())?.whole()],
            _ => return Ok(None),
        }))
    });
    let text = convert(SUM, &joining)?;
    assert_lacks(&text, "unrealized_conversion_cast");
    assert_has(&text, r#""t.unwrap"(%arg1) : (!t.maybe<i32>) -> (i32, i1)"#);
    assert_has(&text, ": (i32, i1) -> !t.maybe<i32>");
    Ok(())
}

#[test]
fn a_materialization_of_the_wrong_values_fails() {
    let wrong = lowering().materialize_values(|b, _, _| Ok(Some(vec![b.index(0)?])));
    refusal(convert(SUM, &wrong), ErrorKind::CallbackFailed);
}

const JUMP: &str = r#"
    func.func @f(%a: !t.maybe<i32>) -> !t.maybe<i32> {
      "t.jump"(%a)[^next] : (!t.maybe<i32>) -> ()
    ^next(%b: !t.maybe<i32>):
      return %b : !t.maybe<i32>
    }"#;

#[test]
fn any_block_gets_a_signature_with_new_arguments() -> Result<()> {
    let conversion = lowering().structural_patterns().illegal("t.jump");
    let conversion = conversion.pattern("t.jump", |op, _, b| {
        let (passed, depth) = (op.operand(0), b.index(7)?);
        let types = b.expand_type(passed.r#type())?;
        let next = b.set_block_signature(op.successor(0), [types], [depth.r#type()])?;
        cf::br(b, b.values(passed)?.into_iter().chain([depth]), next)?;
        b.erase(op)
    });
    let text = convert(JUMP, &conversion)?;
    assert_has(&text, "^bb1(%0: i32, %1: i1, %2: index)");
    assert_has(&text, "return %0, %1 : i32, i1");
    Ok(())
}

#[test]
fn wrong_counts_and_values_are_refused() {
    type Mistake = for<'a> fn(OperationView<'a>, ConversionRewriter<'a>) -> Result<()>;
    let mistakes: [Mistake; 5] = [
        |op, b| b.unpack::<3>(op.operand(0)).map(drop),
        |_, b| b.values(b.index(0)?).map(drop),
        |op, b| b.replace_with_multiple(op, [[op.operand(0)]]),
        |op, b| {
            let groups = [[op.operand(0).r#type()]; 2];
            b.set_block_signature(op.successor(0), groups, []).map(drop)
        },
        |op, b| {
            let stale = op.successor(0).argument(0);
            let holder = wrap(b, stale.r#type(), [])?;
            b.convert_block(op.successor(0))?;
            b.replace_with_multiple(*holder, [[stale]])
        },
    ];
    for mistake in mistakes {
        let conversion = lowering()
            .illegal("t.jump")
            .pattern("t.jump", move |op, _, b| {
                refusal(mistake(op, b), ErrorKind::InvalidArgument);
                Err(Error::new("refused"))
            });
        let message = refusal(convert(JUMP, &conversion), ErrorKind::CallbackFailed);
        assert_has(&message, "refused");
    }
}

#[test]
#[should_panic = "broken on purpose"]
fn a_panic_in_an_expansion_reaches_the_caller() {
    let broken = lowering().expand_type(|_, _| panic!("broken on purpose"));
    let _ = convert(SUM, &broken);
}
