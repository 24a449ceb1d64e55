// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Making plugins, and loading them.

use crate::{Dialect, Extension, Pass, Result, error::check, ffi::*, version::require_same_mlir};
use melior::dialect::DialectRegistry;
use std::path::Path;

/// What a [`plugin!`](crate::plugin!) offers. Each method takes a copy, and fails
/// if the definition is invalid.
pub struct Plugin(GraftPlugin);

impl Plugin {
    /// Offers a dialect.
    ///
    /// # Errors
    ///
    /// If its definition has a mistake.
    pub fn add_dialect(&self, dialect: &Dialect) -> Result<()> {
        unsafe { check(graftPluginAddDialect(self.0, dialect.0.raw)) }
    }

    /// Offers models for ops that exist already.
    ///
    /// # Errors
    ///
    /// If its definition has a mistake.
    pub fn add_extension(&self, extension: &Extension) -> Result<()> {
        unsafe { check(graftPluginAddExtension(self.0, extension.0.raw)) }
    }

    /// Offers a pass.
    ///
    /// # Errors
    ///
    /// If its definition has a mistake.
    pub fn add_pass(&self, pass: &Pass) -> Result<()> {
        unsafe { check(graftPluginAddPass(self.0, pass.0.raw)) }
    }
}

/// Adds a plugin's dialects and models to `registry`, and registers its passes.
///
/// This runs the plugin's code, which stays loaded for good. Loading it again
/// does nothing. It needs the shared libraries, and it is not for callbacks.
///
/// # Errors
///
/// `NotFound` for a missing file, and `InvalidArgument` for one that is no plugin.
/// `IncompatibleLibrary` for one that was built for another MLIR, and in a program that is linked
/// statically. It also fails if the plugin's own code does.
pub fn load_plugin(file: impl AsRef<Path>, registry: &DialectRegistry) -> Result<()> {
    require_same_mlir()?;
    unsafe { check(graftPluginLoad(path(file.as_ref()), registry.to_raw())) }
}

/// Makes a `cdylib` a plugin, for `mlir-opt --load-dialect-plugin` and
/// `--load-pass-plugin`, and for [`load_plugin`].
///
/// It takes the plugin's name, and a `fn(&Plugin) -> Result<()>` that runs once.
/// Build it with `MLIR_SYS_LINK_SHARED=1`.
///
/// ```standalone_crate
/// use mlir_graft::{Dialect, Op};
///
/// mlir_graft::plugin!("calc", |plugin| {
///     plugin.add_dialect(&Dialect::new("calc").op(Op::new("nop").pure()))
/// });
/// ```
#[macro_export]
macro_rules! plugin {
    ($name:literal, $define:expr $(,)?) => {
        const _: () = {
            use $crate::__plugin::{Definition, Entry, Info};

            enum ThisPlugin {}

            impl Definition for ThisPlugin {
                const NAME: &'static str = concat!($name, "\0");
                const DEFINE: fn(&$crate::Plugin) -> $crate::Result<()> = $define;

                fn info() -> &'static Info {
                    static INFO: Info = Info::new::<ThisPlugin>();
                    &INFO
                }
            }

            #[unsafe(export_name = "graftGetPluginInfo")]
            extern "C" fn plugin_info() -> &'static Info {
                ThisPlugin::info()
            }

            #[unsafe(export_name = "mlirGetDialectPluginInfo")]
            extern "C" fn dialect_plugin_info() -> Entry {
                Entry::for_dialects::<ThisPlugin>()
            }

            #[unsafe(export_name = "mlirGetPassPluginInfo")]
            extern "C" fn pass_plugin_info() -> Entry {
                Entry::for_passes::<ThisPlugin>()
            }
        };
    };
}

/// What `plugin!` expands to. It mirrors the C macro `GRAFT_PLUGIN`.
#[doc(hidden)]
#[allow(missing_debug_implementations)]
pub mod __plugin {
    use super::*;
    use crate::callback::guard;
    use std::ffi::{CStr, c_char, c_void};

    pub trait Definition {
        /// With its NUL.
        const NAME: &'static str;
        const DEFINE: fn(&Plugin) -> Result<()>;

        /// The library knows a plugin by this address.
        fn info() -> &'static Info;
    }

    #[repr(transparent)]
    pub struct Info(GraftPluginInfo);

    // It is immutable, and points only to constants.
    unsafe impl Sync for Info {}

    impl Info {
        pub const fn new<D: Definition>() -> Self {
            extern "C" fn define<D: Definition>(plugin: GraftPlugin) -> GraftError {
                guard(|| D::DEFINE(&Plugin(plugin)))
            }

            let Ok(name) = CStr::from_bytes_with_nul(D::NAME.as_bytes()) else {
                panic!("a plugin's name cannot hold a NUL");
            };
            Self(GraftPluginInfo {
                structSize: size_of::<GraftPluginInfo>(),
                mlirMajorVersion: MLIR_MAJOR_VERSION,
                name: name.as_ptr(),
                define: Some(define::<D>),
            })
        }
    }

    /// That of the `mlir-sys` that this crate depends on.
    const MLIR_MAJOR_VERSION: isize = 22;

    /// MLIR's `DialectPluginLibraryInfo` and `PassPluginLibraryInfo`.
    #[repr(C)]
    pub struct Entry {
        api_version: u32,
        name: *const c_char,
        version: *const c_char,
        enter: *const c_void,
    }

    impl Entry {
        pub fn for_dialects<D: Definition>() -> Self {
            extern "C" fn enter<D: Definition>(registry: MlirDialectRegistry) {
                unsafe { graftPluginEnter(&D::info().0, registry) }
            }
            Self::new(D::info(), enter::<D> as *const c_void)
        }

        pub fn for_passes<D: Definition>() -> Self {
            extern "C" fn enter<D: Definition>() {
                unsafe {
                    graftPluginEnter(
                        &D::info().0,
                        MlirDialectRegistry {
                            ptr: std::ptr::null_mut(),
                        },
                    )
                }
            }
            Self::new(D::info(), enter::<D> as *const c_void)
        }

        fn new(info: &Info, enter: *const c_void) -> Self {
            Self {
                api_version: 1,
                name: info.0.name,
                version: c"".as_ptr(),
                enter,
            }
        }
    }
}
