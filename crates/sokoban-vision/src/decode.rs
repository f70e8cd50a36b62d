//! Image files.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader};

use crate::{Error, MAX_FILE_BYTES, Reading, check_size};

/// Whether a file that begins so is a picture, though perhaps not one that can be read. The first 32
/// bytes are enough.
pub fn is_picture(start: &[u8]) -> bool {
    // Some formats are marked by two or three letters, with which a collection's title can begin.
    let is_binary = start.iter().take(32).any(|byte| matches!(byte, 0..=8 | 0xF0..));
    match image::guess_format(start) {
        Ok(ImageFormat::Bmp) => start.get(15..18) == Some(&[0; 3]),
        Ok(ImageFormat::Gif) => is_binary,
        Ok(ImageFormat::Png | ImageFormat::Jpeg | ImageFormat::WebP | ImageFormat::Tiff) => true,
        // HEIC and AVIF, which phones save.
        _ => is_binary && start.get(4..8) == Some(b"ftyp"),
    }
}

/// Reads the level in a PNG, JPEG, WebP, GIF or BMP file. Of an animation it reads the first frame.
///
/// A picture that is too large is refused from its header, before anything is decoded.
pub fn read_file(bytes: &[u8]) -> Result<Reading, Error> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(Error::FileTooLarge);
    }
    let format = image::guess_format(bytes).map_err(|_| Error::Format)?;
    let mut decoder =
        ImageReader::with_format(Cursor::new(bytes), format).into_decoder().map_err(fault)?;
    let (width, height) = decoder.dimensions();
    check_size(width as usize, height as usize)?;
    let orientation = decoder.orientation().map_err(fault)?;
    let mut picture = DynamicImage::from_decoder(decoder).map_err(fault)?;
    picture.apply_orientation(orientation);
    let pixels = picture.into_rgba8();
    crate::read(&pixels, pixels.width() as usize, pixels.height() as usize)
}

fn fault(error: ImageError) -> Error {
    match error {
        ImageError::Unsupported(_) => Error::Format,
        ImageError::Limits(_) => Error::TooLarge,
        other => Error::Damaged(other.to_string()),
    }
}
