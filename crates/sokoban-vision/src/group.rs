//! Sorting cells into groups that look the same but for noise.

use crate::look::{Look, Material, Slopes};

/// In a photograph each cell is a group of its own, so only this many can still be joined.
const OPEN_GROUPS: usize = 120;

/// Cells that look the same.
pub struct Group {
    /// The mean of their looks.
    pub look: Look,
    pub material: Material,
    pub texture: f32,
    pub cells: Vec<usize>,
}

/// How far apart two cells of one tile may be.
#[derive(Clone, Copy)]
pub struct Noise {
    /// The distance, as a share of the tile's texture.
    pub level: f32,
    /// How far a tile may lie off the grid, in samples. With 0 no shift is tried, which is faster.
    pub reach: f32,
}

impl Noise {
    /// Even a flat tile has noise, as if it had this much texture.
    const FLAT: f32 = 12.0;

    pub fn on(&self, texture: f32) -> f32 {
        self.level * (texture + Noise::FLAT)
    }

    /// The noise that `cells` really have, going by how near each is to its nearest twin.
    pub fn measure(looks: &[Look], cells: &[usize], reach: f32) -> Noise {
        let mut levels = Vec::new();
        for group in groups(looks, cells, Noise { level: 0.4, reach: 0.0 }) {
            let slopes = group.look.slopes();
            let some = &group.cells[..group.cells.len().min(8)];
            for &cell in some {
                let to =
                    |&other: &usize| looks[cell].aligned_distance(&slopes, &looks[other], reach);
                let nearest = some.iter().filter(|&&other| other != cell).map(to).reduce(f32::min);
                levels.extend(nearest.map(|distance| distance / (group.texture + Noise::FLAT)));
            }
        }
        levels.sort_by(f32::total_cmp);
        let usual = levels.get(levels.len() * 2 / 3).copied().unwrap_or(0.1);
        Noise { level: (1.4 * usual).clamp(0.05, 0.4), reach }
    }
}

/// Each cell joins the nearest group if that is within the noise. The largest group is first.
pub fn groups(looks: &[Look], cells: &[usize], noise: Noise) -> Vec<Group> {
    struct Growing {
        look: Look,
        colour: [f32; 3],
        limit: f32,
        slopes: Option<Slopes>,
        cells: Vec<usize>,
    }
    let (mut groups, mut closed): (Vec<Growing>, _) = (Vec::new(), Vec::new());
    for &cell in cells {
        let (look, colour) = (&looks[cell], looks[cell].colour());
        let mut nearest: Option<(f32, &mut Growing)> = None;
        for group in &mut groups {
            // The mean colours are never farther apart than the looks.
            let gap: f32 =
                (0..3).map(|channel| (colour[channel] - group.colour[channel]).powi(2)).sum();
            if gap > group.limit * group.limit {
                continue;
            }
            let mut distance = group.look.distance(look);
            if let Some(slopes) =
                group.slopes.as_ref().filter(|_| distance < 4.0 * group.limit + 4.0)
            {
                distance = group.look.aligned_distance(slopes, look, noise.reach);
            }
            if distance < group.limit && nearest.as_ref().is_none_or(|near| distance < near.0) {
                nearest = Some((distance, group));
                if distance < noise.on(0.0) / 2.0 {
                    break;
                }
            }
        }
        if let Some((_, group)) = nearest {
            group.cells.push(cell);
            group.look.blend(look, 1.0 / group.cells.len() as f32);
        } else {
            let (limit, slopes) =
                (noise.on(look.texture()), (noise.reach > 0.0).then(|| look.slopes()));
            if groups.len() == OPEN_GROUPS {
                let smallest = (0..groups.len()).min_by_key(|&group| groups[group].cells.len());
                closed.extend(smallest.map(|group| groups.remove(group)));
            }
            groups.push(Growing { look: look.clone(), colour, limit, slopes, cells: vec![cell] });
        }
    }
    groups.append(&mut closed);
    groups.sort_by_key(|group| std::cmp::Reverse(group.cells.len()));
    let finish = |Growing { look, cells, .. }| Group {
        material: look.material(),
        texture: look.texture(),
        look,
        cells,
    };
    groups.into_iter().map(finish).collect()
}

/// For each of `count` cells, the index of its group. A cell of none has `usize::MAX`.
pub fn index(groups: &[Group], count: usize) -> Vec<usize> {
    let mut index = vec![usize::MAX; count];
    for (number, group) in groups.iter().enumerate() {
        group.cells.iter().for_each(|&cell| index[cell] = number);
    }
    index
}
