//! A sheet as a PNG, drawn one band at a time so that a large one takes little memory.

use std::io::{self, Write};

use png::{ColorType, Encoder};

use super::layout::{Band, CHARACTER, LINE, Layout, Line};
use crate::raster::{Pixel, Raster, channels};
use crate::scene::{BACKGROUND, Pose, Scene};
use crate::{Credit, Error, letters};

/// Writes the file.
pub fn png(out: &mut dyn Write, layout: &Layout, credit: &Credit) -> Result<(), Error> {
    let mut encoder = Encoder::new(out, layout.width as u32, layout.height as u32);
    encoder.set_color(ColorType::Rgb);
    for (key, text) in credit.fields() {
        encoder.add_itxt_chunk(key.to_owned(), text).map_err(io::Error::from)?;
    }
    let mut file = encoder.write_header().map_err(io::Error::from)?;
    let mut image = file.stream_writer().map_err(io::Error::from)?;
    for band in &layout.bands {
        image.write_all(draw(band, layout.width)?.as_flattened())?;
    }
    image.finish().map_err(io::Error::from)?;
    Ok(file.finish().map_err(io::Error::from)?)
}

fn draw(band: &Band, width: usize) -> Result<Vec<Pixel>, Error> {
    let mut pixels = vec![channels(BACKGROUND); width * band.height];
    let mut paste = |scene: Scene, across: usize, left: usize, top: usize| {
        let raster = Raster::new(&scene, across as f32 / scene.width as f32)?;
        let picture = raster.pixels(raster.area, &scene.pieces);
        for (row, line) in pixels.chunks_mut(width).skip(top).zip(picture.chunks(across)) {
            row[left..left + across].copy_from_slice(line);
        }
        Ok::<(), Error>(())
    };
    for board in &band.boards {
        paste(board.card.scene()?, board.width, board.left, board.top)?;
    }
    for line in band.lines.iter().filter(|line| line.width > 0) {
        paste(lettering(line), line.width, line.left, line.top)?;
    }
    Ok(pixels)
}

fn lettering(line: &Line) -> Scene {
    let size = (line.width as i32, LINE as i32);
    let text = line.fit(&letters::spell(&line.text));
    let middle = (line.width as f32 / 2.0, LINE as f32 / 2.0 - 1.0);
    let mut scene = Scene::new(size, "", 1);
    let shapes = letters::write(&text, middle, CHARACTER as f32, line.colour);
    let sprite = scene.add_sprite("label", size, shapes);
    scene.pieces.push(Pose { sprite, x: 0, y: 0 });
    scene
}
