//! The overlays that show one frame's structures. Those of contacts are in `contacts`.

use super::contacts;
use super::palette::{self, Ink};
use super::{ContactHistory, FrameSnapshot, Pen, Sketch};
use crate::collision::tiles::Probes;
use crate::math::{Aabb, Vec2, vec2};
use crate::sim::{Inspection, MAX_DRAWN, World};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Overlay {
    Cells,
    Candidates,
    Normals,
    Penetration,
    Hitboxes,
    Sweeps,
    Probes,
    #[value(skip)]
    Paths,
}

/// The overlays that are switched on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Overlays(u16);

impl Overlays {
    pub fn has(self, overlay: Overlay) -> bool {
        self.0 & (1 << overlay as u16) != 0
    }

    pub fn toggle(&mut self, overlay: Overlay) {
        self.0 ^= 1 << overlay as u16;
    }
}

impl FromIterator<Overlay> for Overlays {
    fn from_iter<I: IntoIterator<Item = Overlay>>(overlays: I) -> Self {
        Self(overlays.into_iter().fold(0, |bits, overlay| bits | (1 << overlay as u16)))
    }
}

impl Overlay {
    pub const ALL: [Self; 8] = [
        Self::Cells,
        Self::Candidates,
        Self::Normals,
        Self::Penetration,
        Self::Hitboxes,
        Self::Sweeps,
        Self::Probes,
        Self::Paths,
    ];

    pub fn name_and_meaning(self) -> (&'static str, &'static str) {
        match self {
            Self::Cells => (
                "Cells",
                "The broad phase's cells, shaded and numbered by what they hold. Those that the player's query opened are lit.",
            ),
            Self::Candidates => {
                ("Candidates", "A dashed line joins each pair that passed the broad phase.")
            }
            Self::Normals => {
                ("Normals", "An arrow at each contact, pointing out of what was struck.")
            }
            Self::Penetration => (
                "Penetration",
                "A bar as long as each contact is deep, and a dashed ghost of the position before it was corrected.",
            ),
            Self::Hitboxes => (
                "Hitboxes",
                "The shapes that really collide. The dashed ring is where bullets graze.",
            ),
            Self::Sweeps => (
                "Sweeps",
                "The paths of fast things, and the time of impact within the frame. A cross marks what tunnelled.",
            ),
            Self::Probes => (
                "Tile probes",
                "The player's corner probes, the blocked cells around them, and the room in all four directions.",
            ),
            Self::Paths => (
                "Paths",
                "Where the selected emitter's bullets will fly, a hero's jump from the pointer, and cues as they are sent.",
            ),
        }
    }

    /// A sample of its marks for a legend, about 20 by 14 around `centre`.
    pub fn draw_sample(self, centre: Vec2, sketch: &mut Sketch) {
        let at = |x: f32, y: f32| centre + vec2(x, y);
        match self {
            Self::Cells => {
                sketch.rect(
                    Aabb::between(at(-7.0, -7.0), at(7.0, 7.0)),
                    palette::CLEAR,
                    Pen::new(1.0, palette::CELLS),
                );
                sketch.rect(
                    Aabb::between(at(-7.0, -7.0), centre),
                    palette::CELLS.faded(0.4),
                    Pen::new(1.0, palette::CELLS),
                );
                sketch.rect(
                    Aabb::between(centre, at(7.0, 7.0)),
                    palette::QUERY.faded(0.3),
                    Pen::new(1.0, palette::QUERY),
                );
            }
            Self::Candidates => draw_candidate([at(-7.0, 4.0), at(7.0, -4.0)], sketch),
            Self::Normals => {
                sketch.arrow(at(-8.0, 4.0), at(8.0, -4.0), Pen::new(2.0, palette::NORMAL))
            }
            Self::Penetration => contacts::draw_depth_bar(centre, Vec2::X, 13.0, 1.0, sketch),
            Self::Hitboxes => sketch.circle(centre, 6.0, palette::CLEAR, HITBOX),
            Self::Sweeps => {
                contacts::draw_sweep(at(-5.0, 0.0), at(5.0, 0.0), 4.0, palette::SWEEP, sketch)
            }
            Self::Probes => [at(-5.0, -5.0), at(5.0, -5.0), at(5.0, 5.0), at(-5.0, 5.0)]
                .into_iter()
                .for_each(|corner| draw_corner_probe(corner, corner.y > centre.y, sketch)),
            Self::Paths => draw_path(
                &[at(-8.0, 6.0), at(-4.0, -2.0), at(0.0, -5.0), at(4.0, -4.0), at(8.0, 1.0)],
                1.0,
                sketch,
            ),
        }
    }
}

const HITBOX: Pen = Pen::new(1.0, palette::HITBOX);

pub(super) fn draw_below(snapshot: &FrameSnapshot, overlays: Overlays, sketch: &mut Sketch) {
    if overlays.has(Overlay::Cells) {
        draw_cells(&snapshot.inspection, sketch);
    }
    if overlays.has(Overlay::Paths) {
        // Many paths are each drawn more faintly, so that they never outshine the bullets.
        let opacity = (1.8 / (snapshot.paths.len() as f32).sqrt()).min(0.5);
        snapshot.paths.iter().for_each(|path| draw_path(path, opacity, sketch));
    }
}

pub(super) fn draw_above(snapshot: &FrameSnapshot, overlays: Overlays, sketch: &mut Sketch) {
    let inspection = &snapshot.inspection;
    if overlays.has(Overlay::Hitboxes) {
        draw_hitboxes(&snapshot.world, sketch);
    }
    if overlays.has(Overlay::Sweeps) {
        for leg in inspection.fast_moves.iter().take(2000) {
            contacts::draw_sweep(
                leg.circle.centre,
                leg.at(leg.end).centre,
                leg.circle.radius,
                palette::SWEEP.faded(0.6),
                sketch,
            );
        }
    }
    for &(frame, cue, at) in
        snapshot.contact_history.cues.iter().rev().filter(|_| overlays.has(Overlay::Paths))
    {
        let ink = palette::PATH.faded(ContactHistory::opacity(frame, snapshot.world.frame()));
        sketch.label(
            at - Vec2::Y * 20.0,
            Vec2::NEG_Y,
            format!("cue: {}", snapshot.world.cue_name(cue)),
            ink,
        );
    }
    if overlays.has(Overlay::Candidates) {
        inspection.candidates.iter().take(2000).for_each(|&pair| draw_candidate(pair, sketch));
    }
    if let Some(probes) = inspection.probes.as_ref().filter(|_| overlays.has(Overlay::Probes)) {
        draw_probes(probes, sketch);
    }
}

fn draw_cells(inspection: &Inspection, sketch: &mut Sketch) {
    let fullest =
        inspection.cells.iter().map(|cell| cell.entries).max().unwrap_or(0).max(10) as f32;
    let lit = inspection.cells.iter().filter(|cell| cell.queried);
    for cell in inspection.cells.iter().filter(|cell| !cell.queried).chain(lit) {
        let side_points = cell.region.size().min_element() * sketch.view.zoom;
        let shade = palette::CELLS.faded(0.17 * cell.entries as f32 / fullest);
        match cell.queried {
            true => sketch.rect(
                cell.region,
                palette::QUERY.faded(0.06),
                Pen::new(1.5, palette::QUERY.faded(0.8)),
            ),
            false if side_points >= 3.0 => {
                sketch.rect(cell.region, shade, Pen::new(1.0, palette::CELLS.faded(0.22)))
            }
            false => {}
        }
        if cell.entries > 0 && side_points >= 34.0 {
            let text = cell.entries.to_string();
            let corner =
                cell.region.min + vec2(3.0 * text.len() as f32 + 5.0, 9.0) * sketch.points(1.0);
            sketch.text(corner, text, palette::CELLS.faded(0.85));
        }
    }
    if let Some(query) = inspection.player_query.filter(|_| !inspection.cells.is_empty()) {
        sketch.dashed_rect(query, Pen::new(1.0, palette::QUERY.faded(0.7)));
    }
}

fn draw_candidate(pair: [Vec2; 2], sketch: &mut Sketch) {
    sketch.dashed_line(pair[0], pair[1], Pen::new(1.5, palette::CANDIDATE));
    pair.into_iter().for_each(|end| sketch.dot(end, 2.0, palette::CANDIDATE));
}

pub fn draw_path(path: &[Vec2], opacity: f32, sketch: &mut Sketch) {
    path.windows(2).for_each(|step| {
        sketch.line(step[0], step[1], Pen::new(1.0, palette::PATH.faded(opacity)))
    });
}

fn draw_hitboxes(world: &World, sketch: &mut Sketch) {
    let visible = sketch.view.visible();
    let bullets = world
        .bullets()
        .filter(|bullet| bullet.is_round_threat())
        .map(|bullet| (bullet.position(), bullet.hit_radius()));
    let actors = world
        .enemies()
        .chain(world.bodies())
        .chain([world.player()])
        .map(|actor| (actor.position, actor.hit_radius));
    let circles = actors
        .chain(bullets)
        .filter(|&(centre, radius)| visible.grown(radius).contains(Vec2::from(centre)));
    for (centre, radius) in circles.take(MAX_DRAWN) {
        sketch.circle(Vec2::from(centre), radius, palette::FIELD.faded(0.45), HITBOX);
    }
    for capsule in world.lasers().flat_map(|laser| laser.ray.capsules()).take(MAX_DRAWN) {
        sketch.capsule(capsule, palette::FIELD.faded(0.45), HITBOX);
    }
    let tuning = &world.scene().map.player;
    let terrain = &world.scene().terrain;
    sketch.dashed_circle(world.player_state().centre(), tuning.graze_radius, HITBOX);
    if world.scene().has_walls {
        sketch.rect(world.player_state().body(tuning, terrain), palette::CLEAR, HITBOX);
        sketch.rect(
            world.player_state().hurt_box(tuning, terrain),
            palette::CLEAR,
            Pen::new(1.0, palette::HAZARD),
        );
    }
}

fn draw_corner_probe(corner: Vec2, is_in_wall: bool, sketch: &mut Sketch) {
    let fill: Ink = if is_in_wall { palette::PROBE } else { palette::FIELD };
    sketch.circle(corner, sketch.points(2.5), fill, Pen::new(1.0, palette::PROBE));
}

fn draw_probes(probes: &Probes, sketch: &mut Sketch) {
    for neighbour in &probes.neighbours {
        let fill = palette::PROBE.faded(if neighbour.is_blocked { 0.25 } else { 0.0 });
        sketch.rect(neighbour.cell, fill, Pen::new(1.0, palette::PROBE.faded(0.4)));
    }
    let blocked: Vec<&str> = probes
        .neighbours
        .iter()
        .filter(|near| near.is_blocked)
        .map(|near| near.direction)
        .collect();
    let above = probes.neighbours[1].cell;
    let text = format!(
        "blocked: {}",
        if blocked.is_empty() { "none".to_owned() } else { blocked.join(", ") }
    );
    sketch.label(vec2(above.centre().x, above.min.y), Vec2::NEG_Y, text, palette::PROBE);
    let body = probes.body;
    let limits = probes.limits;
    for (axis, sign, side, limit) in [
        (0, -1.0, body.min, limits.min),
        (0, 1.0, body.max, limits.max),
        (1, -1.0, body.min, limits.min),
        (1, 1.0, body.max, limits.max),
    ] {
        let on_axis =
            |coordinate: f32| body.centre() + Vec2::AXES[axis] * (coordinate - body.centre()[axis]);
        let from = on_axis(side[axis]);
        let to = on_axis(limit[axis]);
        let across = Vec2::AXES[1 - axis] * body.size() / 2.0;
        sketch.dashed_line(from, to, Pen::new(1.0, palette::PROBE.faded(0.6)));
        sketch.line(to - across, to + across, Pen::new(2.0, palette::PROBE));
        let room_px = from.distance(to);
        if room_px > sketch.points(70.0) {
            sketch.label(
                to,
                Vec2::AXES[axis] * -sign,
                format!("{room_px:.0} px free"),
                palette::PROBE,
            );
        }
    }
    probes
        .corners
        .iter()
        .for_each(|&(corner, is_in_wall)| draw_corner_probe(corner, is_in_wall, sketch));
}
