// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

use crate::support::*;

const BUFFER: &str = "%m = memref.alloca() : memref<i32>\n";

#[test]
fn a_callback_gives_every_detail_of_an_effect() -> Result<()> {
    let port = Resource::named("Port");
    let host = Host::with([Op::new("op")
        .operand("buffer", ANY)
        .attribute("global", attributes::SYMBOL_REF)
        .effects_with(move |op, effects| {
            effects.push(Effect::new(EffectKind::Read).on(op.operand("buffer")));
            effects.push(
                Effect::new(EffectKind::Write)
                    .on_operand(0)
                    .at_stage(1)
                    .on_full_region(),
            );
            effects.push(
                Effect::new(EffectKind::Free)
                    .on_symbol(op.attribute("global").unwrap())
                    .in_resource(port),
            );
        })]);
    let module = host.parse(&format!(
        r#"func.func @f() {{ {BUFFER} "t.op"(%m) <{{global = @g}}> : (memref<i32>) -> () return }}"#
    ));
    let op = find(&module, "t.op");
    let [read, write, free] = op.effects()?[..] else {
        panic!("expected three effects")
    };

    assert_eq!(
        [read, write, free].map(Effect::kind),
        [EffectKind::Read, EffectKind::Write, EffectKind::Free]
    );
    assert_eq!(
        [read, write, free].map(Effect::value),
        [Some(op.operand(0)), Some(op.operand(0)), None]
    );
    assert_eq!(
        (read.stage(), read.is_on_full_region(), read.resource()),
        (0, false, Resource::default())
    );
    assert_eq!((write.stage(), write.is_on_full_region()), (1, true));
    assert_eq!(
        (free.symbol(), free.resource()),
        (op.attribute("global"), Resource::named("Port"))
    );
    assert_eq!(port.name(), "Port");

    let allocation = find(&module, "memref.alloca").effects()?[0];
    assert_eq!(
        allocation.resource(),
        Resource::automatic_allocation_scope()
    );
    Ok(())
}

#[test]
fn passes_respect_declared_effects() {
    let host = Host::with([
        unary("load").effect(EffectKind::Read, "input"),
        Op::new("print").resource_effect(EffectKind::Write, None, Resource::named("Console")),
    ]);
    let output = host.optimize(
        &format!(
            r#"func.func @f() -> (i32, i32) {{ {BUFFER}
                 %a = "t.load"(%m) : (memref<i32>) -> i32
                 %b = "t.load"(%m) : (memref<i32>) -> i32
                 "t.print"() : () -> ()
                 return %a, %b : i32, i32
               }}"#
        ),
        "cse",
    );
    assert_eq!(output.matches("t.load").count(), 1, "{output}");
    assert_has(&output, "t.print");
}

#[test]
fn recursive_effects_are_those_of_nested_ops() -> Result<()> {
    let host = Host::with([
        Op::new("scope")
            .region("body")
            .traits([Trait::SingleBlock, Trait::NoTerminator])
            .recursive_memory_effects(),
        Op::new("read").resource_effect(EffectKind::Read, None, Resource::default()),
        Op::new("idle").pure(),
        Op::new("unknown"),
    ]);
    let scope = |name| format!(r#""t.scope"() ({{ "t.{name}"() : () -> () }}) : () -> () "#);
    let module = host.parse(&["idle", "read", "unknown"].map(scope).concat());
    let [idle, read, unknown] = find_all(&module, "t.scope")[..] else {
        panic!("expected three scopes")
    };

    assert!(idle.is_memory_effect_free()? && !read.is_memory_effect_free()?);
    assert!(read.would_be_trivially_dead()? && !unknown.would_be_trivially_dead()?);
    assert_eq!(
        read.effects_recursively()?.unwrap()[0].kind(),
        EffectKind::Read
    );
    assert!(unknown.effects_recursively()?.is_none());
    refusal(find(&module, "t.unknown").effects(), ErrorKind::Unsupported);
    Ok(())
}

#[test]
fn an_effect_on_a_missing_operand_fails_the_callback() {
    let host = Host::with([Op::new("op")
        .effects_with(|_, effects| effects.push(Effect::new(EffectKind::Read).on_operand(3)))]);
    let module = host.parse(r#""t.op"() : () -> ()"#);
    refusal(find(&module, "t.op").effects(), ErrorKind::CallbackFailed);
}
