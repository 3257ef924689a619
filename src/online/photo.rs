//! A camera's picture made small enough to send, and a received one made ready to draw.

use image::codecs::jpeg::JpegEncoder;
use image::imageops::FilterType;
use image::{DynamicImage, ImageDecoder, ImageReader, Limits, RgbImage};
use shashka_protocol::Photo;
use shashka_protocol::limits::PHOTO_SIDE;
use std::io::{BufRead, Cursor, Seek};
use std::path::Path;

/// Of a file's pixels. It is enough for a camera of 64 megapixels.
const MOST_BYTES: u64 = 200 << 20;
const QUALITY: u8 = 88;

/// Upright, square and with no metadata, so that where it was taken never leaves the device.
pub fn from_file(path: &Path) -> Option<Photo> {
    // A pipe or a device might never end.
    let reader = ImageReader::open(Some(path).filter(|path| path.is_file())?).ok()?;
    let whole = decode(reader, MOST_BYTES)?;
    let (side, width, height) = (whole.width().min(whole.height()), whole.width(), whole.height());
    let square = whole.crop_imm((width - side) / 2, (height - side) / 2, side, side);
    let small = square.resize_exact(PHOTO_SIDE, PHOTO_SIDE, FilterType::Triangle).to_rgb8();
    let mut bytes = Vec::new();
    JpegEncoder::new_with_quality(&mut bytes, QUALITY).encode_image(&small).ok()?;
    Some(Photo(bytes))
}

pub fn pixels(Photo(bytes): &Photo) -> Option<RgbImage> {
    let most = 4 * u64::from(PHOTO_SIDE).pow(2);
    decode(ImageReader::new(Cursor::new(bytes)), most).map(|image| image.to_rgb8())
}

fn decode(reader: ImageReader<impl BufRead + Seek>, most_bytes: u64) -> Option<DynamicImage> {
    let mut reader = reader.with_guessed_format().ok()?;
    let mut limits = Limits::default();
    limits.max_alloc = Some(MOST_BYTES);
    reader.limits(limits);
    let mut decoder =
        reader.into_decoder().ok().filter(|it| (1..=most_bytes).contains(&it.total_bytes()))?;
    let orientation = decoder.orientation().ok()?;
    let mut image = DynamicImage::from_decoder(decoder).ok()?;
    image.apply_orientation(orientation);
    Some(image)
}
