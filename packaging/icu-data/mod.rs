// ICU4X's data crates include this file in place of their own data when `ICU4X_DATA_DIR` names this
// folder. It keeps all of their data but 3 MB of word lists for Chinese, Japanese, Thai, Lao, Khmer
// and Burmese, which Slint always asks for. Such text still wraps, but perhaps within a word.

mod stock {
    include!(concat!(env!("CARGO_MANIFEST_DIR"), "/data/mod.rs"));
}

pub use stock::*;

#[macro_export]
macro_rules! impl_no_data {
    ($provider:ty, $marker:ident) => {
        const _: () = {
            use icu::segmenter::provider::$marker;
            use icu_provider::{DataError, DataErrorKind, DataProvider, DataRequest, DataResponse};

            impl DataProvider<$marker> for $provider {
                fn load(&self, _: DataRequest) -> Result<DataResponse<$marker>, DataError> {
                    Err(DataErrorKind::IdentifierNotFound.into_error())
                }
            }
        };
    };
}

#[macro_export]
macro_rules! no_east_asian_words {
    ($provider:ty) => {
        impl_no_data!($provider, SegmenterDictionaryAutoV2);
    };
}

#[macro_export]
macro_rules! no_southeast_asian_words {
    ($provider:ty) => {
        impl_no_data!($provider, SegmenterDictionaryExtendedV2);
    };
}

pub use no_east_asian_words as impl_segmenter_dictionary_auto_v2;
pub use no_southeast_asian_words as impl_segmenter_dictionary_extended_v2;
