// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Passes that belong to one context.

use crate::support::*;
use melior::{ir::attribute::StringAttribute, pass::PassManager, utility::parse_pass_pipeline};
use std::{sync::Arc, thread};

const SOURCE: &str = "func.func @f() { return }  func.func @g() { return }";

/// Gives its op the attribute `t.owner`: `owner`, and then the option `suffix`.
fn stamp(name: &str, owner: &str) -> Pass {
    let owner = owner.to_owned();
    Pass::new(name, "", move |root, options| {
        let text = format!("{owner}{}", options.parse::<String>("suffix")?);
        Ok(root.rewrite(|op, rewriter| {
            rewriter.set_attribute(op, "t.owner", StringAttribute::new(op.context(), &text))
        })?)
    })
    .option("suffix", "", "")
}

fn host_with(pass: Pass) -> Host {
    let host = Host::new();
    host.expect(pass.load(&host.context));
    host
}

fn owners(module: &Module) -> Vec<String> {
    let owners = module
        .view()
        .walk()
        .flat_map(|op| op.string_attribute("t.owner"));
    owners.map(str::to_owned).collect()
}

fn manager<'c>(context: &'c Context, pipeline: &str) -> PassManager<'c> {
    let manager = PassManager::new(context);
    let pipeline = format!("builtin.module({pipeline})");
    parse_pass_pipeline(manager.as_operation_pass_manager(), &pipeline).unwrap();
    manager
}

#[test]
fn one_pipeline_runs_the_pass_of_each_context() -> Result<()> {
    let hosts = ["a", "b"].map(|owner| (owner, host_with(stamp("t-own", owner))));
    let pipeline: Pipeline = "func.func(t-own{suffix=1})".parse()?;
    for (owner, host) in &hosts {
        let mut module = host.parse(SOURCE);
        pipeline.run(&mut module)?;
        assert_eq!(owners(&module), vec![format!("{owner}1"); 2]);
    }

    let error = pipeline.run(&mut Host::new().parse(SOURCE));
    assert_has(
        &refusal(error, ErrorKind::InvalidArgument),
        "no pass 't-own'",
    );
    let error = hosts[0].1.parse(SOURCE).run_pipeline("t-own{prefix=1}");
    assert_has(&refusal(error, ErrorKind::InvalidArgument), "prefix");
    Ok(())
}

#[test]
fn a_manager_of_melior_runs_the_pass_of_its_context() -> Result<()> {
    // melior reads MLIR's registry without a lock, while other tests write to it.
    if !is_alone("rewrite::loaded_pass::a_manager_of_melior_runs_the_pass_of_its_context") {
        return Ok(());
    }
    let hosts = ["a", "b"].map(|owner| (owner, host_with(stamp("t-managed", owner))));
    for (owner, host) in &hosts {
        let mut module = host.parse(SOURCE);
        manager(&host.context, "func.func(t-managed{suffix=1})").run(&mut module)?;
        assert_eq!(owners(&module), vec![format!("{owner}1"); 2]);
        manager(&host.context, "func.func(t-managed)").run_checked(&mut module)?;
        assert_eq!(owners(&module), [*owner; 2]);
    }

    let host = Host::new();
    let mut module = host.parse(SOURCE);
    let manager = manager(&host.context, "t-managed");
    assert!(manager.run(&mut module).is_err());
    assert_has(&host.diagnostics(), "no pass 't-managed'");
    let error = manager.run_checked(&mut module).unwrap_err();
    assert_has(&error.to_string(), "no pass 't-managed'");
    Ok(())
}

#[test]
fn contexts_on_several_threads_load_and_run_passes_of_one_name() {
    thread::scope(|scope| {
        for thread in 0..4 {
            scope.spawn(move || {
                for round in 0..5 {
                    let owner = format!("{thread}-{round}");
                    let host = host_with(stamp("t-each", &owner));
                    let mut module = host.parse(SOURCE);
                    host.expect(module.run_pipeline("func.func(t-each)"));
                    assert_eq!(owners(&module), vec![owner; 2]);
                }
            });
        }
    });
}

#[test]
fn the_closure_is_dropped_with_its_last_context() -> Result<()> {
    let captured = Arc::new(());
    let watch = Arc::downgrade(&captured);
    let pass = Pass::new("t-held", "", move |_, _| {
        assert_eq!(Arc::strong_count(&captured), 1);
        Ok(())
    });
    let (first, second) = (Host::new(), Host::new());
    pass.load(&first.context)?;
    pass.load(&second.context)?;
    drop(pass);

    let pipeline: Pipeline = "func.func(t-held)".parse()?;
    pipeline.run(&mut first.parse(SOURCE))?;
    drop(first);
    pipeline.run(&mut second.parse(SOURCE))?;
    assert_eq!(watch.strong_count(), 1);
    drop(second);
    assert_eq!(watch.strong_count(), 0);
    assert_eq!(pipeline.to_string(), "func.func(t-held)");
    Ok(())
}

#[test]
fn a_name_has_one_pass_in_a_context() -> Result<()> {
    let context = Context::new();
    let (loaded, registered) = (stamp("t-loaded", "a"), stamp("t-registered", "a"));
    registered.register()?;
    for pass in [&loaded, &loaded, &registered] {
        pass.load(&context)?;
    }
    for name in ["t-loaded", "t-registered", "cse", "verify-each"] {
        let outcome = stamp(name, "b").load(&context);
        assert_has(&refusal(outcome, ErrorKind::AlreadyExists), name);
    }

    let rival = stamp("t-loaded", "b");
    refusal(rival.register(), ErrorKind::AlreadyExists);
    drop(context);
    rival.register()
}

#[test]
fn a_pass_cannot_load_one_into_its_running_context() -> Result<()> {
    let host = host_with(Pass::new("t-loader", "", |root, _| {
        Ok(stamp("t-late", "a").load(root.context())?)
    }));
    let outcome = host.parse(SOURCE).run_pipeline("func.func(t-loader)");
    assert_has(
        &refusal(outcome, ErrorKind::CallbackFailed),
        "a pass cannot",
    );
    Ok(())
}
