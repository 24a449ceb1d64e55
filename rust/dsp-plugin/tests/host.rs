// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! A plugin in C declares an interface, one in Rust implements it, and a Rust host asks.

use mlir_graft::{
    ContextExt, ErrorKind, Interface, ModuleExt, OperationView, Result, load_plugin,
    melior::{Context, dialect::DialectRegistry, utility::register_all_dialects},
    table::{self, Methods},
};
use std::{
    env,
    path::Path,
    sync::{Arc, Mutex},
};

const SOURCE: &str = "%x = arith.constant 2  %y = arith.muli %x, %x : i64  dsp.mac 5  dsp.nop";

/// With `dsp` from its plugin, or else from the copy that is linked in.
fn context(as_plugin: bool) -> Result<Context> {
    let registry = DialectRegistry::new();
    register_all_dialects(&registry);
    let libraries = env::var_os("MLIR_GRAFT_LIB_DIR").expect("the folder of the build is set");
    load_plugin(Path::new(&libraries).join("libcost-plugin.so"), &registry)?;
    match as_plugin {
        true => load_plugin(
            env::current_exe().unwrap().with_file_name("libdsp.so"),
            &registry,
        )?,
        false => dsp::dialect().register(&registry)?,
    }
    let context = Context::new_with_registry(&registry, true);
    context.get_or_load_dialect("cost");
    Ok(context)
}

fn cost(op: OperationView) -> Result<Option<(isize, bool)>> {
    let (mut cycles, mut is_pipelined) = (0, true);
    unsafe {
        let Some(methods) = Methods::<dsp::Costed>::of_op(op, Interface::named("cost.Costed"))?
        else {
            return Ok(None);
        };
        table::check((methods.get_cycles)(
            methods.user_data(),
            op.to_raw(),
            &mut cycles,
        ))?;
        table::check(methods.is_pipelined.unwrap()(
            methods.user_data(),
            op.to_raw(),
            &mut is_pipelined,
        ))?;
    }
    Ok(Some((cycles, is_pipelined)))
}

#[test]
fn a_table_is_called_whoever_made_it() -> Result<()> {
    let context = context(true)?;
    let module = context.parse_module(SOURCE)?;
    let ops = || module.view().walk().skip(1);
    let costs = ops().map(cost).collect::<Result<Vec<_>>>()?;
    assert_eq!(costs, [None, Some((3, false)), Some((5, false)), None]);
    let scheduled = ops().map(|op| op.has_interface(Interface::named("cost.Scheduled")));
    assert!(scheduled.eq(costs.iter().map(Option::is_some)));
    Ok(())
}

#[test]
fn the_verifier_in_c_calls_the_method_in_rust() -> Result<()> {
    let context = context(true)?;
    let log = Arc::<Mutex<String>>::default();
    let sink = log.clone();
    context.attach_diagnostic_handler(move |diagnostic| {
        *sink.lock().unwrap() += &diagnostic.to_string();
        true
    });
    assert!(context.parse_module("dsp.mac -2").is_err());
    assert_eq!(
        *log.lock().unwrap(),
        "'dsp.mac' op has a negative cost of -2 cycles"
    );
    Ok(())
}

#[test]
fn an_object_is_called_only_in_its_own_binary() -> Result<()> {
    let describe = |as_plugin| {
        let context = context(as_plugin)?;
        let module = context.parse_module("dsp.mac 1")?;
        let mac = module.view().walk().last().unwrap();
        assert!(mac.has_interface(Interface::of::<dyn dsp::Describe>()));
        Result::<_>::Ok(mac.interface::<dyn dsp::Describe>()?.unwrap().describe(mac))
    };
    assert_eq!(describe(false)?, "'dsp.mac' multiplies and accumulates");
    assert_eq!(describe(true).unwrap_err().kind(), ErrorKind::Unsupported);
    Ok(())
}

#[test]
fn the_host_reads_what_the_c_plugin_declares() -> Result<()> {
    let description = context(true)?.describe_dialect("cost")?;
    let methods = &description.dialect().interfaces[1].methods;
    let methods: Vec<_> = methods
        .iter()
        .map(|method| (&*method.name, method.has_default))
        .collect();
    assert_eq!(methods, [("getCycles", false), ("isPipelined", true)]);
    Ok(())
}
