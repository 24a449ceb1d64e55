// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! From files to dialects.

use super::*;
use std::{fs, thread};

fn till() -> Result<TableGen> {
    TableGen::new()
        .include(file("include"))
        .file(file("Till.td"))
}

#[test]
fn all_dialects_are_registered_as_they_are() -> Result<()> {
    let files = till()?.file(file("Shop.td"))?;
    assert_eq!(files.dialect_names()?, ["shop", "till"]);
    let registry = stock_registry();
    files.register(&registry)?;
    let again = refusal(files.register(&registry), ErrorKind::AlreadyExists);
    assert_has(&again, "'shop'");
    drop(files);

    let host = Host::with_registry(&registry);
    host.assert_round_trip("till.open 3");
    assert_has(&host.reject(r#""till.open"() : () -> ()"#), "'drawer'");
    assert_lacks(&host.optimize(&using(WRAP), "cse"), "shop.wrap");
    Ok(())
}

#[test]
fn json_gives_what_its_source_does() -> Result<()> {
    let stored = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join("größe; shop.json");
    fs::write(&stored, shop_json()).unwrap();
    let expected = shop().describe()?;
    for source in [stored, file("Shop.td")] {
        let imported = Dialect::new("shop").import_tablegen(&TableGen::new().file(source)?)?;
        assert_eq!(imported.describe()?.dialect(), expected.dialect());
    }
    Ok(())
}

#[test]
fn a_dialect_is_renamed_with_its_types() -> Result<()> {
    let files = TableGen::new().json(shop_json())?.rename("shop", "store");
    assert_eq!(files.dialect_names()?, ["store"]);
    let store = thread::spawn(move || Dialect::new("store").import_tablegen(&files));
    let host = Host::with_dialect(&store.join().unwrap()?);
    host.assert_round_trip("func.func private @f(!store.crate<2>)");
    host.reject("func.func private @f(!shop.crate<2>)");
    Ok(())
}

#[test]
fn a_file_that_cannot_be_read_is_named_with_the_cause() {
    let read = |name| TableGen::new().file(file(name)).unwrap_err().to_string();
    assert_has(&read("Absent.td"), "Absent.td");
    assert_has(&read("Broken.td"), "Broken.td:3:12");
    assert_has(&read("Broken.td"), "NoSuchClass");
    assert_has(&read("Till.td"), "TillBase.td");

    let absent = TableGen::new()
        .include(file("absent"))
        .file(file("Shop.td"));
    assert_has(&absent.unwrap_err().to_string(), "absent");
}

#[test]
fn other_json_is_refused() {
    let truncated = &shop_json()[..shop_json().len() / 2];
    for json in [b"", b"{}".as_slice(), b"[1]", b"\xff", truncated] {
        refusal(TableGen::new().json(json), ErrorKind::InvalidArgument);
    }
}

#[test]
fn a_wrong_name_is_refused() -> Result<()> {
    let other = Dialect::new("other").import_tablegen(&till()?);
    assert_has(&refusal(other, ErrorKind::NotFound), "[till]");

    let unused = till()?.rename("absent", "present");
    assert_has(&unused.dialect_names().unwrap_err().to_string(), "absent");
    assert!(unused.register(&stock_registry()).is_err());

    let twice = till()?.rename("till", "a").rename("till", "b");
    assert_has(
        &refusal(twice.dialect_names(), ErrorKind::AlreadyExists),
        "twice",
    );
    Ok(())
}

#[test]
fn only_an_empty_dialect_takes_an_import() -> Result<()> {
    let early = Dialect::new("till").op(Op::new("close"));
    refusal(early.import_tablegen(&till()?), ErrorKind::AlreadyExists);

    let late = Dialect::new("till").import_tablegen(&till()?)?;
    let late = late
        .op(Op::new("close").format("attr-dict"))
        .refuse_open_holes();
    Host::with_dialect(&late).assert_round_trip("till.open 1\ntill.close");
    Ok(())
}
