// ICU4X's data crates include this file in place of their own data when `ICU4X_DATA_DIR` names this
// folder. It keeps all of their data but the 2 MB dictionary of Chinese and Japanese words, which Slint
// always asks for. Lines still break correctly without it. Only selecting by word uses it.

mod stock {
    include!(concat!(env!("CARGO_MANIFEST_DIR"), "/data/mod.rs"));
}

pub use stock::*;

#[macro_export]
macro_rules! impl_no_dictionary {
    ($provider:ty) => {
        const _: () = {
            use icu::segmenter::provider::SegmenterDictionaryAutoV2 as Dictionary;
            use icu_provider::{DataError, DataErrorKind, DataProvider, DataRequest, DataResponse};

            impl DataProvider<Dictionary> for $provider {
                fn load(&self, _: DataRequest) -> Result<DataResponse<Dictionary>, DataError> {
                    Err(DataErrorKind::IdentifierNotFound.into_error())
                }
            }
        };
    };
}

pub use impl_no_dictionary as impl_segmenter_dictionary_auto_v2;
