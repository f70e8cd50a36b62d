//! How well a look suits a name, in any skin.
//!
//! These are habits that artists share, and each has exceptions. So they cost little, and decide
//! only what the rules leave open.

use std::cell::OnceCell;

use crate::look::{greater, lesser, mean};
use crate::scene::{SIDE, Scene};

/// The leading groups for floor, goal, box, box on a goal, and worker.
pub type Cast = [Option<usize>; 5];

/// The cost of a difference, where `noise` is no difference to speak of.
pub fn surprise(distance: f32, noise: f32) -> f32 {
    1.5 * (1.0 + (distance / (1.5 * noise + 1.0)).powi(2)).ln()
}

/// What has been measured of a scene's groups.
pub struct Roles<'a> {
    scene: &'a Scene,
    outlines: Vec<Vec<f32>>,
    asymmetries: Vec<f32>,
    reliefs: Vec<f32>,
    contrasts: Vec<OnceCell<(Vec<f32>, f32)>>,
}

impl<'a> Roles<'a> {
    pub fn new(scene: &'a Scene) -> Roles<'a> {
        let looks = || scene.groups.iter().map(|group| &group.look);
        Roles {
            scene,
            outlines: looks().map(|look| look.outline()).collect(),
            asymmetries: looks().map(|look| look.asymmetry()).collect(),
            reliefs: looks().map(|look| look.relief()).collect(),
            contrasts: vec![OnceCell::new(); scene.groups.len().pow(2)],
        }
    }

    /// What shows round the worker where a goal has its marks: from 1 for goal to -1 for floor.
    pub fn goal_underfoot(&self, [floor, goal, _, _, worker]: Cast) -> f32 {
        let (Some(floor), Some(goal), Some(worker)) = (floor, goal, worker) else { return 0.0 };
        let seen = self.contrast(worker, goal).0.iter().zip(&self.contrast(worker, floor).0);
        let (mut sum, mut total) = (0.0, 100.0);
        for ((&from_goal, &from_floor), &mark) in seen.zip(&self.contrast(goal, floor).0) {
            let near = |distance: f32| greater(1.0 - 2.0 * distance / (mark + 1.0), 0.0);
            let weight = greater(mark - 8.0, 0.0);
            sum += weight * (near(from_goal) - near(from_floor));
            total += weight;
        }
        sum / total
    }

    /// How two groups differ at each sample, and how much of the cell that covers, from 0 to 1.
    fn contrast(&self, a: usize, b: usize) -> &(Vec<f32>, f32) {
        self.contrasts[a.min(b) * self.scene.groups.len() + a.max(b)].get_or_init(|| {
            let gaps = self.scene.groups[a].look.differences(&self.scene.groups[b].look);
            let cover = 0.01 + mean(gaps.iter().map(|gap| gap * gap / (gap * gap + 400.0)));
            (gaps, cover)
        })
    }

    /// The cost of these groups' looks in these roles.
    pub fn cost(&self, [floor, goal, crate_, placed, worker]: Cast) -> f32 {
        let groups = &self.scene.groups;
        let Some(floor) = floor else { return 0.0 };
        let differences = |a: usize, b: usize| &self.contrast(a, b).0;
        let cover = |a: usize, b: usize| self.contrast(a, b).1;
        let short_of =
            |value: f32, wanted: f32| if value < wanted { (wanted / value).ln() } else { 0.0 };
        let mut cost = 0.0;
        let others = [goal, crate_, placed, worker].into_iter().flatten();
        let plainest = others.map(|group| groups[group].texture).fold(f32::MAX, f32::min);
        cost += 2.0 * short_of(plainest + 5.0, groups[floor].texture + 5.0);
        let bulk =
            |group: usize| cover(group, floor) * (self.scene.apart[group][floor] + 10.0).sqrt();
        // Light falls from the top left, so what stands up is brighter there, and a hollow darker.
        let relief = |group: usize| self.reliefs[group] - self.reliefs[floor];
        if let Some(goal) = goal {
            cost += (0.7 * relief(goal)).clamp(0.0, 1.2);
        }
        cost += crate_.map_or(0.0, |crate_| (-0.7 * relief(crate_)).clamp(0.0, 1.2));
        // What moves is made to catch the eye.
        let vivid = |group: usize| self.scene.apart[group][floor] + groups[group].texture + 5.0;
        for (thing, goal) in [crate_, worker].into_iter().filter_map(|thing| thing.zip(goal)) {
            cost += (2.0 * short_of(vivid(thing), vivid(goal))).min(1.0);
        }
        // Only a goal leaves the floor bare in the middle.
        for thing in [crate_, worker].into_iter().flatten() {
            let middle = mean(
                differences(thing, floor)
                    .chunks(SIDE)
                    .skip(SIDE / 3)
                    .take(SIDE / 3)
                    .flat_map(|row| &row[SIDE / 3..2 * SIDE / 3])
                    .copied(),
            );
            cost += (1.5 * short_of(middle + 3.0, 0.7 * self.scene.apart[thing][floor])).min(2.0);
        }
        if let Some(worker) = worker {
            cost += goal.map_or(0.0, |goal| short_of(1.5 * bulk(worker), bulk(goal)).min(1.5));
            cost += 3.0 * short_of(cover(worker, floor), 0.15);
            // A figure has a head and feet, or faces some way.
            let lopsided = |group: usize| {
                (self.asymmetries[group] + 3.0) / (self.scene.apart[group][floor] + 10.0)
            };
            for other in [goal, crate_, placed].into_iter().flatten() {
                cost += 0.7 * short_of(lopsided(worker), lopsided(other));
            }
        }
        if let Some(goal) = goal {
            cost += 2.0 * short_of(cover(goal, floor), 0.03);
        }
        for thing in [crate_, placed].into_iter().flatten() {
            cost += 3.0 * short_of(cover(thing, floor), 0.2);
        }
        if let (Some(goal), Some(crate_)) = (goal, crate_) {
            // A goal is a mark on the floor, and a box stands on it.
            cost += (3.0 * short_of(bulk(crate_), 1.2 * bulk(goal))).min(3.5);
        }
        if let (Some(placed), Some(crate_)) = (placed, crate_) {
            // It is the box drawn over the goal, or else the box in other colours.
            let under = goal.unwrap_or(floor);
            let either = differences(placed, crate_).iter().zip(differences(placed, under));
            let drawn = differences(crate_, floor).iter().zip(differences(under, floor));
            let errors = either.zip(drawn).map(|((from_box, from_goal), (solid, mark))| {
                // The goal shows beside the box, and in some skins through it.
                let hidden = lesser(greater(solid - mark, 0.4 * from_box), *solid);
                lesser(*from_box, from_goal + hidden).powi(2)
            });
            let drawn_over = mean(errors).sqrt();
            let recoloured =
                6.0 + 45.0 * (1.0 - correlation(&self.outlines[placed], &self.outlines[crate_]));
            let noise = self.scene.noise.on(groups[placed].texture);
            cost += 0.5 + surprise((0.6 * drawn_over).min(recoloured), noise);
            cost += (3.0 * short_of(bulk(placed), bulk(crate_))).min(0.7);
            cost += 3.0 * short_of(cover(placed, under), 0.5 * cover(crate_, floor));
        } else if let Some(placed) = placed {
            cost += 0.5 + surprise(25.0, self.scene.noise.on(groups[placed].texture));
        }
        cost
    }
}

/// From 1 where two rise and fall together, to 0 where they do not.
fn correlation(a: &[f32], b: &[f32]) -> f32 {
    let (mean_a, mean_b) = (mean(a.iter().copied()), mean(b.iter().copied()));
    let product = |a: &[f32], mean_a: f32, b: &[f32], mean_b: f32| {
        1.0 + mean(a.iter().zip(b).map(|(a, b)| (a - mean_a) * (b - mean_b)))
    };
    let both = product(a, mean_a, a, mean_a) * product(b, mean_b, b, mean_b);
    (product(a, mean_a, b, mean_b) / both.sqrt()).max(0.0)
}
