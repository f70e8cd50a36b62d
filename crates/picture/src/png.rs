//! The start of a scene as a PNG.

use std::io::{self, Write};

use png::{ColorType, Encoder, EncodingError};

use crate::raster::Raster;
use crate::{Credit, Scene};

/// Writes the file.
pub fn write(
    out: &mut dyn Write,
    scene: &Scene,
    raster: &Raster,
    credit: &Credit,
) -> io::Result<()> {
    let mut encode = || {
        let area = raster.area;
        let mut encoder = Encoder::new(&mut *out, area.width() as u32, area.height() as u32);
        encoder.set_color(ColorType::Rgba);
        for (key, text) in credit.fields() {
            encoder.add_itxt_chunk(key.to_owned(), text)?;
        }
        let pixels = raster.pixels(area, &scene.pieces).into_iter();
        let pixels: Vec<_> = pixels.map(|[red, green, blue]| [red, green, blue, u8::MAX]).collect();
        let mut writer = encoder.write_header()?;
        writer.write_image_data(pixels.as_flattened())?;
        writer.finish()
    };
    encode().map_err(|error| match error {
        EncodingError::IoError(error) => error,
        other => io::Error::other(other),
    })
}
