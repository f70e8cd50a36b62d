//! Groups of obstacles that touch, and how a group falls apart when one is taken away.
//!
//! One depth-first search, as in Tarjan's method for cut vertices, tells that for every obstacle.

const NONE: u16 = u16::MAX;

/// An obstacle in the tree of the search.
#[derive(Clone, Copy)]
struct Vertex {
    /// The first of its contacts that the search has not followed.
    contact: u32,
    parent: u16,
    /// Its place in the order of the search, and the end of its subtree's places.
    place: u16,
    end: u16,
    /// The earliest place that its subtree touches.
    low: u16,
    /// The lowest number in its subtree.
    least: u16,
}

/// Obstacles are known by their numbers.
#[derive(Default)]
pub(super) struct Clusters {
    /// The lowest number in each obstacle's cluster.
    pub label: Vec<u16>,
    vertices: Vec<Vertex>,
    /// Linked lists: an obstacle that is touched, and the next contact of the one that touches it.
    contacts: Vec<(u16, u32)>,
    /// The obstacle at each place.
    order: Vec<u16>,
}

impl Clusters {
    /// Begins again with so many obstacles, each alone.
    pub fn reset(&mut self, count: u16) {
        self.label.clear();
        self.label.extend(0..count);
        self.contacts.clear();
        self.order.clear();
        self.vertices.clear();
        self.vertices.extend((0..count).map(|least| Vertex {
            contact: u32::MAX,
            parent: NONE,
            place: NONE,
            end: 0,
            low: 0,
            least,
        }));
    }

    /// Notes that two obstacles touch. The labels change at the next [`find`](Self::find).
    #[inline]
    pub fn touch(&mut self, a: u16, b: u16) {
        for (from, to) in [(a, b), (b, a)] {
            let first = &mut self.vertices[usize::from(from)].contact;
            self.contacts.push((to, *first));
            *first = self.contacts.len() as u32 - 1;
        }
    }

    /// Labels the clusters.
    pub fn find(&mut self) {
        for root in 0..self.vertices.len() as u16 {
            // The search uses contacts up, so it has been wherever none is left.
            if self.vertices[usize::from(root)].contact != u32::MAX {
                self.search(root);
            }
        }
    }

    fn search(&mut self, root: u16) {
        let mut at = self.enter(root, NONE, root);
        loop {
            let vertex = &mut self.vertices[usize::from(at)];
            let (low, least);
            if let Some(&(other, next)) = self.contacts.get(vertex.contact as usize) {
                vertex.contact = next;
                (low, least) = (self.vertices[usize::from(other)].place, NONE);
                if low == NONE {
                    at = self.enter(other, at, root);
                    continue;
                }
            } else {
                vertex.end = self.order.len() as u16;
                (low, least, at) = (vertex.low, vertex.least, vertex.parent);
            }
            let Some(vertex) = self.vertices.get_mut(usize::from(at)) else { return };
            (vertex.low, vertex.least) = (vertex.low.min(low), vertex.least.min(least));
        }
    }

    #[inline]
    fn enter(&mut self, number: u16, parent: u16, root: u16) -> u16 {
        let (vertex, place) = (&mut self.vertices[usize::from(number)], self.order.len() as u16);
        (vertex.parent, vertex.place, vertex.low) = (parent, place, place);
        self.label[usize::from(number)] = root;
        self.order.push(number);
        number
    }

    /// Relabels the parts that only obstacle `number` joins to its cluster: as clusters of their own
    /// if it `is_lifted`, and otherwise as they were.
    pub fn set_lifted(&mut self, number: u16, is_lifted: bool) {
        let Vertex { place, end, .. } = self.vertices[usize::from(number)];
        let (whole, mut next) = (self.label[usize::from(number)], place.saturating_add(1));
        while next < end {
            let child = self.vertices[usize::from(self.order[usize::from(next)])];
            if child.low >= place {
                for &member in &self.order[usize::from(next)..usize::from(child.end)] {
                    self.label[usize::from(member)] = if is_lifted { child.least } else { whole };
                }
            }
            next = child.end;
        }
    }
}
