// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

use crate::support::*;

fn touch<'a>(
    rewriter: Rewriter<'a>,
    buffer: ValueView<'a>,
) -> Result<Vec<ValueView<'a>>, Rejection<'a>> {
    rewriter.op("t.touch").operands([buffer]).build()?;
    Ok(vec![buffer])
}

fn in_place() -> Bufferizable {
    Bufferizable::new(|op, bufferizer, rewriter| touch(rewriter, bufferizer.buffer(op.operand(0))?))
}

fn writing(strict: bool) -> Bufferizable {
    in_place().describe_operand(move |op, _, buffer| {
        buffer.reads(true).writes(true).alias(
            op.result(0),
            Alias {
                equivalent: true,
                definite: true,
            },
        );
        if strict {
            buffer.must_be_in_place();
        }
    })
}

/// Bufferizes a function that returns what `returned` names, of its argument `%t`
/// and the result `%r` of `op`.
fn bufferize(op: Op, returned: &str) -> (Result<String>, String) {
    let host = Host::with([op, Op::new("touch").operand("buffer", ANY)]);
    let mut module = host.parse(&format!(
        r#"func.func @f(%t: tensor<4xf32>, %i: index) -> f32 {{
             %r = "t.op"(%t) : (tensor<4xf32>) -> tensor<4xf32>
             %x = tensor.extract {returned}[%i] : tensor<4xf32>
             return %x : f32
           }}"#
    ));
    let outcome = module.run_pipeline("one-shot-bufferize{bufferize-function-boundaries}");
    (outcome.map(|()| text(&module)), host.diagnostics())
}

#[test]
fn an_op_writes_in_place_unless_its_operand_is_read_later() {
    let by_destination = || {
        unary("op")
            .destinations_with(|_| Selection::From(0))
            .bufferizable(in_place().elementwise_if(|_| true))
    };
    let by_description = || unary("op").bufferizable(writing(false));
    for op in [&by_destination as &dyn Fn() -> Op, &by_description] {
        assert_has(&bufferize(op(), "%r").0.unwrap(), r#""t.touch"(%arg0)"#);
        assert_has(&bufferize(op(), "%t").0.unwrap(), "memref.copy %arg0");
    }
    let (outcome, diagnostics) = bufferize(unary("op").bufferizable(writing(true)), "%t");
    refusal(outcome, ErrorKind::InvalidIr);
    assert_has(&diagnostics, "conflict");
}

#[test]
fn an_operand_that_is_not_described_may_be_written() {
    let copies = |model| {
        let output = bufferize(unary("op").bufferizable(model), "%t").0.unwrap();
        output.contains("memref.copy %arg0")
    };
    assert!(copies(in_place()));
    assert!(!copies(in_place().describe_operand(|_, _, _| ())));
}

/// Whether the analysis finds no need for a copy, in a function that defines and
/// writes `%r` and then reads another tensor.
fn writes_in_place(ops: impl IntoIterator<Item = Op>, definition: &str, read_later: &str) -> bool {
    let host = Host::with(ops);
    let mut module = host.parse(&format!(
        r#"func.func @f(%i: index, %x: f32) -> (f32, f32) {{
             %t = tensor.from_elements %x, %x : tensor<2xf32>
             %other = tensor.from_elements %x, %x : tensor<2xf32>
             %r = {definition}
             %w = tensor.insert %x into %r[%i] : tensor<2xf32>
             %old = tensor.extract {read_later}[%i] : tensor<2xf32>
             %new = tensor.extract %w[%i] : tensor<2xf32>
             return %old, %new : f32, f32
           }}"#
    ));
    host.expect(module.run_pipeline("one-shot-bufferize{test-analysis-only}"));
    module.view().walk().all(|op| {
        op.attribute("__inplace_operands_attr__")
            .is_none_or(|decisions| !decisions.to_string().contains("false"))
    })
}

const WRITABLE: BufferFacts = BufferFacts {
    allocated: false,
    writable: true,
};

#[test]
fn a_result_that_is_not_described_may_be_read_only() {
    let in_place_with = |model| {
        let global = Op::new("global").result("value", ANY).bufferizable(model);
        writes_in_place([global], r#""t.global"() : () -> tensor<2xf32>"#, "%other")
    };
    assert!(!in_place_with(in_place()));
    assert!(in_place_with(in_place().describe_value(|_, _| WRITABLE)));
}

#[test]
fn a_terminator_says_which_result_of_its_parent_it_yields_to() {
    let in_place_with = |exit, read_later| {
        let ops = [
            Op::new("scope")
                .variadic_result("outputs", ANY)
                .region("body")
                .region_execution("body", RegionExecution::Once)
                .bufferizable(in_place().describe_value(|_, _| WRITABLE)),
            Op::new("yield")
                .variadic_operand("values", ANY)
                .traits([Trait::Terminator])
                .bufferizable(exit),
        ];
        let scope = r#"tensor.empty() : tensor<2xf32>
            %pair:2 = "t.scope"() ({ "t.yield"(%t, %other) : (tensor<2xf32>, tensor<2xf32>) -> () })
              : () -> (tensor<2xf32>, tensor<2xf32>)
            %first = tensor.insert %x into %pair#0[%i] : tensor<2xf32>"#;
        writes_in_place(ops, scope, read_later)
    };
    let one_to_one = || {
        in_place().describe_operand(|op, position, buffer| {
            let alias = Alias {
                equivalent: true,
                definite: true,
            };
            buffer.alias(op.parent().unwrap().result(position), alias);
        })
    };
    assert!(in_place_with(one_to_one(), "%other"));
    assert!(!in_place_with(one_to_one(), "%t"));
    assert!(!in_place_with(in_place(), "%other"));
}

#[test]
fn an_op_allocates_its_result() {
    let copying = Bufferizable::new(|op, bufferizer, rewriter| {
        touch(rewriter, bufferizer.allocate_copy(op.operand(0))?)
    })
    .describe_value(|_, _| BufferFacts {
        allocated: true,
        writable: true,
    })
    .buffer_type(|op, _, _| op.context().parse_type("memref<4xf32>").map(Some));
    assert_has(
        &bufferize(unary("op").bufferizable(copying), "%r")
            .0
            .unwrap(),
        r#""t.touch"(%alloc) : (memref<4xf32>)"#,
    );
}

#[test]
fn a_rejection_is_ordinary_and_a_wrong_answer_is_a_failure() {
    let with = |bufferizable| bufferize(unary("op").bufferizable(bufferizable), "%r");
    let (outcome, diagnostics) = with(Bufferizable::new(|_, _, _| {
        Err(Rejection::new("stays a tensor"))
    }));
    refusal(outcome, ErrorKind::InvalidIr);
    assert_has(&diagnostics, "'t.op' op stays a tensor");

    let no_buffer = Bufferizable::new(|_, _, rewriter| Ok(vec![rewriter.index(0)?]));
    let erased_buffer = Bufferizable::new(|op, bufferizer, rewriter| {
        let buffer = bufferizer.allocate(op.result(0))?;
        rewriter.erase(buffer.defining_op().unwrap())?;
        Ok(vec![buffer])
    });
    let erased_op = Bufferizable::new(|op, bufferizer, rewriter| {
        let buffer = bufferizer.buffer(op.operand(0))?;
        rewriter.replace(op, op.operands())?;
        Ok(vec![buffer])
    });
    for lie in [no_buffer, erased_buffer, erased_op] {
        refusal(with(lie).0, ErrorKind::CallbackFailed);
    }
}

#[test]
fn any_op_tells_its_destinations() -> Result<()> {
    let host = Host::new();
    let module = host.parse("func.func @f(%x: f32, %t: tensor<f32>) { %r = tensor.insert %x into %t[] : tensor<f32>  return }");
    assert_eq!(find(&module, "tensor.insert").destinations()?, 1..2);
    let strided = host.r#type("memref<2xf32, strided<[?], offset: ?>>");
    assert_eq!(
        ["memref<2xf32>", "f32"].map(|text| host.r#type(text).with_dynamic_layout()),
        [Some(strided), None]
    );
    Ok(())
}
