//! The two Android builds each have a manifest, and they must describe the same app.
#![cfg(test)]

#[test]
fn every_setting_for_cargo_apk_is_in_the_other_manifest() {
    let xml = include_str!("../packaging/android/AndroidManifest.xml").to_lowercase();
    let tables = include_str!("../Cargo.toml")
        .split("\n[")
        .filter(|table| table.trim_start_matches('[').starts_with("package.metadata.android"));
    let settings = tables.flat_map(str::lines).filter_map(|line| line.split_once(" = "));
    let for_the_build_only = ["apk_name", "resources", "build_targets"];
    let attributes: Vec<String> = settings
        .filter(|(key, _)| !for_the_build_only.contains(key))
        .map(|(key, value)| {
            format!("{}=\"{}\"", key.replace('_', ""), value.trim_matches('"').to_lowercase())
        })
        .collect();
    assert!(attributes.len() >= 12, "{attributes:?}");
    for attribute in attributes {
        assert!(xml.contains(&attribute), "{attribute}");
    }
}
