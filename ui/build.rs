//! Compiles the markup, with its fonts, icons and translations built in.

use slint_build::{CompilerConfiguration, DefaultTranslationContext};

fn main() -> Result<(), slint_build::CompileError> {
    const TRANSLATIONS: &str = "../assets/translations";
    let configuration = CompilerConfiguration::new()
        .with_style("fluent".into())
        .with_bundled_translations(TRANSLATIONS)
        .with_default_translation_context(DefaultTranslationContext::None)
        // Tests cannot find elements without this.
        .with_debug_info(std::env::var("PROFILE").as_deref() == Ok("debug"));
    println!("cargo:rerun-if-changed={TRANSLATIONS}");
    slint_build::compile_with_config("app.slint", configuration)
}
