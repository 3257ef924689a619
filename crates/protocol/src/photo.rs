use crate::limits::PHOTO_SIDE;
use base64::prelude::{BASE64_STANDARD, Engine};
use image::codecs::jpeg::JpegEncoder;
use image::imageops::FilterType;
use image::{DynamicImage, ImageDecoder, ImageReader, Limits, RgbImage};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};
use std::io::{BufRead, Cursor, Seek};

const QUALITY: u8 = 88;
/// What a decoder may use besides the pixels.
const WORKING_BYTES: u64 = 8 << 20;

/// An image file, written as Base64.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Photo(pub Vec<u8>);

impl Photo {
    /// Upright, square and with no metadata. `None` if the file is no JPEG or PNG, or if its pixels
    /// take more than `most_bytes`.
    pub fn remake(file: impl BufRead + Seek, most_bytes: u64) -> Option<Self> {
        let whole = decode(file, most_bytes)?;
        let (width, height) = (whole.width(), whole.height());
        let side = width.min(height);
        let square = whole.crop_imm((width - side) / 2, (height - side) / 2, side, side);
        let small = square.resize_exact(PHOTO_SIDE, PHOTO_SIDE, FilterType::Triangle).to_rgb8();
        let mut bytes = Vec::new();
        JpegEncoder::new_with_quality(&mut bytes, QUALITY).encode_image(&small).ok()?;
        Some(Self(bytes))
    }

    pub fn pixels(&self) -> Option<RgbImage> {
        decode(Cursor::new(&self.0), 4 * u64::from(PHOTO_SIDE).pow(2)).map(|image| image.to_rgb8())
    }
}

fn decode(file: impl BufRead + Seek, most_bytes: u64) -> Option<DynamicImage> {
    let mut reader = ImageReader::new(file).with_guessed_format().ok()?;
    let mut limits = Limits::default();
    limits.max_alloc = Some(most_bytes + WORKING_BYTES);
    reader.limits(limits);
    let mut decoder =
        reader.into_decoder().ok().filter(|it| (1..=most_bytes).contains(&it.total_bytes()))?;
    let orientation = decoder.orientation().ok()?;
    let mut image = DynamicImage::from_decoder(decoder).ok()?;
    image.apply_orientation(orientation);
    Some(image)
}

impl Serialize for Photo {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(&BASE64_STANDARD.encode(&self.0))
    }
}

impl<'de> Deserialize<'de> for Photo {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        BASE64_STANDARD.decode(String::deserialize(from)?).map(Photo).map_err(Error::custom)
    }
}
