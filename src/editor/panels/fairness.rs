//! Whether the level can be dodged. Nothing is worked out while this page is hidden.

use std::sync::atomic::Ordering::Relaxed;

use egui::{Align, Layout, ProgressBar, Ui, UiBuilder};

use crate::editor::analysis::{Analysis, Findings};
use crate::editor::preview::Preview;
use crate::editor::tab::Tab;
use crate::editor::theme::colours;
use crate::editor::widgets::{caption, counted, hint};
use crate::fairness::{REACTION_FRAMES, Verdict};
use crate::map::PlayerMover;
use crate::math::FRAMES_PER_SECOND;

pub fn show(ui: &mut Ui, tab: &mut Tab) {
    let PlayerMover::Ship(ship) = &tab.level.0.map.player.mover else {
        tab.analysis = None;
        return hint(ui, "The search flies a ship, and this map has a platformer hero.");
    };
    let (options, frames) = (tab.preview.options(), tab.preview.length);
    tab.analysis.take_if(|analysis| !analysis.is_of(&tab.level, options, frames));
    let findings = tab
        .analysis
        .get_or_insert_with(|| Analysis::start(&tab.level, options, ship.speed, frames))
        .findings
        .clone();

    ui.columns_const(|columns| {
        // Columns justify their text, and leave no gap between them.
        let [way, spots, moments] = &mut columns.each_mut().map(|column| {
            let area = column.available_rect_before_wrap();
            column.new_child(
                UiBuilder::new()
                    .max_rect(area.with_max_x(area.right() - 24.0))
                    .layout(Layout::top_down(Align::Min)),
            )
        });
        caption(way, &format!("A way through {} s", frames / FRAMES_PER_SECOND));
        caption(spots, "Safe spots");
        caption(moments, "Unfair moments");
        if let Some(verdict) = findings.verdict.get() {
            show_verdict(way, verdict, &mut tab.preview);
        }
        if let Some(safe) = findings.safe_spots.get() {
            spots.horizontal(|ui| {
                ui.label(if safe.is_empty() {
                    "None found".to_owned()
                } else {
                    format!("At least {}", counted(safe.len() as u64, "places"))
                })
            });
            hint(
                spots,
                "Standing still survives on a green dot. Red shows where bullets are thickest.",
            );
        }
        if let Some(survey) = findings.survey.get() {
            moments.horizontal(|ui| {
                ui.label(if survey.ambushes.is_empty() {
                    "None found".to_owned()
                } else {
                    counted(survey.ambushes.len() as u64, "volleys")
                });
                let next = survey
                    .ambushes
                    .iter()
                    .find(|(frame, _)| *frame > tab.preview.frame)
                    .or(survey.ambushes.first());
                if let Some(&(frame, _)) = next
                    && ui.button("Go to the next").clicked()
                {
                    tab.preview.pause_at(frame);
                }
            });
            hint(
                moments,
                &format!(
                    "Bullets born within {REACTION_FRAMES} frames' flight of a ship at its start."
                ),
            );
        }
        let unfinished = [
            (findings.verdict.get().is_none(), way),
            (findings.survey.get().is_none(), moments),
            (findings.safe_spots.get().is_none(), spots),
        ];
        if let Some((_, ui)) = unfinished.into_iter().find(|(is_unfinished, _)| *is_unfinished)
            && show_work(ui, &findings, frames)
        {
            tab.analysis = None;
        }
    });
}

fn show_verdict(ui: &mut Ui, verdict: &Verdict, preview: &mut Preview) {
    match verdict {
        Verdict::Found { inputs, clearance_px, .. } => {
            ui.horizontal(|ui| {
                ui.label(
                    clearance_px
                        .map_or("Yes".to_owned(), |gap| format!("Yes, {gap:.1} px clear at least")),
                );
                if ui
                    .button("Fly it")
                    .on_hover_text(
                        "Replaces the recorded input, so that bullets aim at that flight",
                    )
                    .clicked()
                {
                    preview.play_recording(preview.seed, preview.rank, inputs.clone());
                }
            });
            hint(
                ui,
                "The white ship shows it. It is a perfect bot's, and says little of how hard it is.",
            );
        }
        Verdict::NotFound { frame } => {
            ui.horizontal(|ui| {
                ui.colored_label(colours(ui).error, "Not found");
                if ui.button(format!("Go to frame {frame}")).clicked() {
                    preview.pause_at(*frame);
                }
            });
            hint(ui, "No attempt got past that frame. A way may still exist.");
        }
    }
}

/// Returns whether to start again.
fn show_work(ui: &mut Ui, findings: &Findings, frames: u32) -> bool {
    if findings.is_cancelled.load(Relaxed) {
        return ui.button("Start again").clicked();
    }
    ui.request_repaint_after_secs(0.1);
    ui.add(
        ProgressBar::new(findings.frame_reached.load(Relaxed) as f32 / frames as f32)
            .desired_height(8.0),
    );
    findings.is_cancelled.fetch_or(ui.button("Cancel").clicked(), Relaxed);
    false
}
