//! The policy's network in floating point, as candle trains it.

use std::sync::Arc;

use candle_core::{CpuStorage, CustomOp1, D, Device, Layout, Result, Shape, Tensor, Var};
use rand::RngExt;
use sokoban_search::training::{Choice, SCALE, SECOND_WIDTH, Stage, WIDTH, vectorized};

/// The weights of one network, in the order of the file that [`Network::new`] reads.
///
/// [`Network::new`]: sokoban_search::training::Network::new
pub struct Weights([Var; 4]);

impl Weights {
    pub fn random(stage: Stage, rng: &mut impl RngExt) -> Result<Self> {
        let spreads = [0.2, 0.01, 0.3, 0.05];
        Self::filled(stage, |layer| rng.random_range(-1.0..1.0) * spreads[layer])
    }

    pub fn from_bytes(stage: Stage, bytes: &[u8]) -> Result<Self> {
        let mut weights = bytes.as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair));
        Self::filled(stage, |_| f32::from(weights.next().unwrap_or(0)) / SCALE as f32)
    }

    fn filled(stage: Stage, mut weight: impl FnMut(usize) -> f32) -> Result<Self> {
        let shapes =
            [(SECOND_WIDTH, WIDTH), (1, SECOND_WIDTH), (1, SECOND_WIDTH), (stage.inputs(), WIDTH)];
        let mut layer = |layer: usize| {
            let (rows, columns) = shapes[layer];
            let weights = Vec::from_iter((0..rows * columns).map(|_| weight(layer)));
            Var::from_vec(weights, (rows, columns), &Device::Cpu)
        };
        Ok(Self([layer(0)?, layer(1)?, layer(2)?, layer(3)?]))
    }

    /// The weights in integers, as the search reads them.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        for layer in &self.0 {
            let whole = |weight: f32| (weight * SCALE as f32).round() as i16;
            let weights = layer.flatten_all()?.to_vec1()?;
            bytes.extend(weights.into_iter().flat_map(|weight| whole(weight).to_le_bytes()));
        }
        Ok(bytes)
    }

    pub fn variables(&self) -> Vec<Var> {
        self.0.to_vec()
    }

    /// The cross-entropy of the moves played, each choice with its weight. A rival counts for all those
    /// that it was drawn in place of.
    pub fn loss(&self, batch: &[(Choice, f32)]) -> Result<Tensor> {
        let most = batch.iter().map(|(choice, _)| choice.candidates.len()).max().unwrap_or(1);
        let (mut rows, mut places, mut offsets) = (Rows::default(), Vec::new(), Vec::new());
        for (choice, _) in batch {
            for candidate in &choice.candidates {
                places.push(rows.ends.len() as u32);
                offsets.push(-candidate.inclusion.ln());
                rows.inputs.extend_from_slice(&choice.inputs[candidate.inputs.clone()]);
                rows.ends.push(rows.inputs.len());
            }
            let padded = places.len() + most - choice.candidates.len();
            places.resize(padded, 0);
            offsets.resize(padded, -1e4);
        }
        let [second, biases, last, first] = &self.0;
        let hidden = first.apply_op1_arc(Arc::new(Box::new(rows)))?;
        let hidden = hidden.matmul(&second.t()?)?.broadcast_add(biases)?.relu()?;
        let logits = hidden.matmul(&last.t()?)?.flatten_all()?;
        let logits = logits.index_select(&Tensor::new(places, &Device::Cpu)?, 0)?;
        let logits =
            (logits + Tensor::new(offsets, &Device::Cpu)?)?.reshape((batch.len(), most))?;
        let played = candle_nn::ops::log_softmax(&logits, D::Minus1)?.narrow(1, 0, 1)?;
        let weights = Tensor::from_iter(batch.iter().map(|&(_, weight)| -weight), &Device::Cpu)?;
        (played.flatten_all()? * weights)?.mean_all()
    }
}

/// The first layer: for each move, the sum of its inputs' rows, rectified. One input in ten is on, so
/// this is much quicker than a product of matrices.
#[derive(Default)]
struct Rows {
    inputs: Vec<u16>,
    /// Where each move's inputs end.
    ends: Vec<usize>,
}

impl Rows {
    fn of_each_move(&self) -> impl Iterator<Item = &[u16]> {
        let starts = std::iter::once(&0).chain(&self.ends);
        starts.zip(&self.ends).map(|(&start, &end)| &self.inputs[start..end])
    }
}

impl CustomOp1 for Rows {
    fn name(&self) -> &'static str {
        "rows"
    }

    fn cpu_fwd(&self, weights: &CpuStorage, _: &Layout) -> Result<(CpuStorage, Shape)> {
        let rows = weights.as_slice::<f32>()?.as_chunks::<WIDTH>().0;
        let mut sums = vec![[0.0; WIDTH]; self.ends.len()];
        vectorized(
            #[inline(always)]
            || {
                for (inputs, out) in self.of_each_move().zip(&mut sums) {
                    let mut sum = [0.0; WIDTH];
                    inputs.iter().for_each(|&input| add(&mut sum, &rows[usize::from(input)]));
                    out.iter_mut().zip(sum).for_each(|(out, sum)| *out = sum.max(0.0));
                }
            },
        );
        Ok((CpuStorage::F32(sums.into_flattened()), (self.ends.len(), WIDTH).into()))
    }

    fn bwd(&self, weights: &Tensor, sums: &Tensor, gradient: &Tensor) -> Result<Option<Tensor>> {
        let sums: Vec<f32> = sums.flatten_all()?.to_vec1()?;
        let mut gradient: Vec<f32> = gradient.flatten_all()?.to_vec1()?;
        let mut rows = vec![[0.0; WIDTH]; weights.dim(0)?];
        vectorized(
            #[inline(always)]
            || {
                for (gradient, &sum) in gradient.iter_mut().zip(&sums) {
                    *gradient = if sum > 0.0 { *gradient } else { 0.0 };
                }
                for (inputs, &gradient) in self.of_each_move().zip(gradient.as_chunks().0) {
                    inputs.iter().for_each(|&input| add(&mut rows[usize::from(input)], &gradient));
                }
            },
        );
        Tensor::from_vec(rows.into_flattened(), weights.shape(), &Device::Cpu).map(Some)
    }
}

#[inline(always)]
fn add(sum: &mut [f32; WIDTH], row: &[f32; WIDTH]) {
    for unit in 0..WIDTH {
        sum[unit] += row[unit];
    }
}
