// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Attaching models by name.

use crate::support::*;

fn pure(name: &str) -> Extension {
    Extension::new().op(Op::new(name).pure())
}

#[test]
fn attaching_twice_is_refused() {
    let host = Host::with([unary("op")]);
    let speculatable = || Extension::new().op(Op::new("t.op").speculatable_if(|_| true));
    speculatable().apply(&host.context).unwrap();
    let message = refusal(
        speculatable().apply(&host.context),
        ErrorKind::AlreadyExists,
    );
    assert_has(&message, "t.op");
    assert_has(&message, "ConditionallySpeculatable");
}

#[test]
fn an_unknown_op_is_refused() {
    let host = Host::new();
    for name in ["arith.absent", "absent.op"] {
        assert_has(
            &refusal(pure(name).apply(&host.context), ErrorKind::NotFound),
            name,
        );
    }
}

#[test]
fn a_cpp_op_that_has_the_interface_is_refused() {
    let host = Host::new();
    let extension = Extension::new().op(Op::new("memref.load").no_memory_effect());
    let message = refusal(extension.apply(&host.context), ErrorKind::AlreadyExists);
    assert_has(&message, "memref.load");
    assert_has(&message, "MemoryEffectOpInterface");
}

#[test]
fn a_refusal_attaches_nothing() {
    let host = Host::with([unary("op")]);
    let extension = Extension::new().ops(["t.op", "arith.addi"].map(|name| Op::new(name).pure()));
    refusal(extension.apply(&host.context), ErrorKind::AlreadyExists);
    assert!(
        !host
            .context
            .op_has_interface("t.op", Interface::SPECULATION)
            .unwrap()
    );
}

#[test]
fn a_trait_cannot_be_attached() {
    let extension = Extension::new().op(Op::new("arith.subi").traits([Trait::Commutative]));
    assert_has(
        &refusal(extension.verify(), ErrorKind::InvalidDefinition),
        "arith.subi",
    );
}

#[test]
fn a_registered_model_waits_for_its_dialect() {
    let registry = stock_registry();
    pure("t.op").register(&registry).unwrap();
    dialect([unary("op")]).register(&registry).unwrap();
    let source = r#"func.func @f(%x: i32) { %dead = "t.op"(%x) : (i32) -> i32  return }"#;
    assert_lacks(
        &Host::with_registry(&registry).optimize(source, "cse"),
        "t.op",
    );
}

#[test]
fn a_late_refusal_becomes_the_contexts_failure() {
    let registry = stock_registry();
    pure("arith.addi").register(&registry).unwrap();
    let host = Host::with_registry(&registry);
    let outcome = host.context.parse_module("%x = arith.constant 1 : i32");
    assert_has(&refusal(outcome, ErrorKind::AlreadyExists), "arith.addi");
    assert_has(&host.diagnostics(), "arith.addi");
}

#[test]
fn an_irdl_op_becomes_removable_and_hoistable() {
    let host = Host::new();
    let definition = host.parse(
        "irdl.dialect @ir {
           irdl.operation @negate {
             %int = irdl.is i32
             irdl.operands(input: %int)
             irdl.results(output: %int)
           }
         }",
    );
    assert!(melior::utility::load_irdl_dialects(&definition));
    let source = in_loop(
        "f",
        r#""ir.negate"(%x) : (i32) -> i32
           %dead = "ir.negate"(%acc) : (i32) -> i32"#,
    );
    let holders = || {
        let mut module = host.parse(&source);
        host.expect(module.run_pipeline("cse,loop-invariant-code-motion"));
        let ops = find_all(&module, "ir.negate");
        ops.iter()
            .map(|op| op.parent().unwrap().name().into_owned())
            .collect::<Vec<_>>()
    };

    assert_eq!(holders(), ["scf.for", "scf.for"]);
    let models = Op::new("ir.negate")
        .effects_with(|_, _| ())
        .speculatable_if(|_| true);
    Extension::new().op(models).apply(&host.context).unwrap();
    assert_eq!(holders(), ["func.func"]);
}

#[test]
fn verifying_a_module_runs_the_verifiers_of_attached_models() {
    let host = Host::with([Op::new("go").attribute("callee", attributes::FLAT_SYMBOL_REF)]);
    let module = host.parse(
        r#"func.func private @g(i32)
           "t.go"() <{callee = @g}> : () -> ()"#,
    );
    module.verify().unwrap();
    Extension::new()
        .op(Op::new("t.go").call(Call::new()))
        .apply(&host.context)
        .unwrap();
    refusal(module.verify(), ErrorKind::InvalidIr);
    assert_has(
        &host.diagnostics(),
        "incorrect number of operands for callee",
    );
}
