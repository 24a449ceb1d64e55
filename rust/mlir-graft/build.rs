// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Generates the module `dialects`, from the descriptions that lie beside the C library.

use mlir_graft_codegen::Generator;
use std::{
    collections::{BTreeMap, BTreeSet},
    env,
    error::Error,
    fs,
    path::{Path, PathBuf},
    process::ExitCode,
};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> ExitCode {
    println!("cargo::rerun-if-changed=build.rs");
    let Err(error) = generate() else {
        return ExitCode::SUCCESS;
    };
    println!("cargo::error={error}");
    ExitCode::FAILURE
}

fn generate() -> Result<()> {
    let out_dir = PathBuf::from(env::var("OUT_DIR")?);
    let folder = Path::new(&env::var("DEP_MLIR_GRAFT_LIB_DIR")?).join("mlir-graft/dialects");
    let features = env::var("CARGO_CFG_FEATURE")?;
    let chosen: BTreeSet<_> = features
        .split(',')
        .filter(|name| !name.is_empty())
        .collect();

    let mut dialects = BTreeMap::new();
    for &name in &chosen {
        dialects.insert(name.to_owned(), read(&folder, name)?);
    }
    let mentioned: BTreeSet<_> = dialects
        .values()
        .flat_map(Generator::mentioned_dialects)
        .collect();
    for name in mentioned
        .into_iter()
        .filter(|name| !chosen.contains(&**name))
    {
        let dialect = read(&folder, &name)?.without_ops();
        dialects.insert(name, dialect);
    }

    let mut modules = String::new();
    for name in dialects.keys().cloned().collect::<Vec<_>>() {
        let mut dialect = dialects.remove(&name).expect("it is a key");
        for other in dialect.mentioned_dialects() {
            if let Some(imported) = dialects.get(&other) {
                dialect = dialect.import(&format!("crate::dialects::r#{other}"), imported)?;
            }
        }
        dialect.write(out_dir.join(format!("dialect-{name}.rs")))?;
        modules += &format!(
            "/// The dialect `{name}`.\n\
             pub mod r#{name} {{ include!(concat!(env!(\"OUT_DIR\"), \"/dialect-{name}.rs\")); }}\n"
        );
        dialects.insert(name, dialect);
    }
    Ok(fs::write(out_dir.join("dialects.rs"), modules)?)
}

fn read(folder: &Path, name: &str) -> Result<Generator> {
    let file = folder.join(format!("{name}.json"));
    println!("cargo::rerun-if-changed={}", file.display());
    let json = fs::read_to_string(&file).map_err(|cause| {
        let file = file.display();
        format!("cannot read {file}, which is installed with the C library: {cause}")
    })?;
    Ok(Generator::stock(&json)?)
}
