//! Whether a ship can dodge it, and how hard that is.

use egui::Ui;

use super::{charts, row, show_work};
use crate::editor::preview::{Fairness, Findings, Preview};
use crate::editor::support::text::counted;
use crate::editor::support::theme::colours;
use crate::editor::support::widgets::hint;
use crate::fairness::{REACTION_FRAMES, SKILLS, Survey, Verdict};
use crate::math::FRAMES_PER_SECOND;

const FINDINGS_WIDTH: f32 = 400.0;

pub fn show(ui: &mut Ui, findings: &Findings, fairness: &mut Fairness, preview: &mut Preview) {
    ui.horizontal_top(|ui| {
        ui.vertical(|ui| {
            ui.set_width(FINDINGS_WIDTH);
            show_findings(ui, findings, fairness, preview);
        });
        ui.separator();
        ui.vertical(|ui| {
            ui.set_width(ui.available_width() * 0.62);
            charts::show_pressure(ui, findings, preview);
        });
        ui.vertical(|ui| charts::show_survival(ui, findings, preview.rank));
    });
}

fn show_findings(ui: &mut Ui, findings: &Findings, fairness: &mut Fairness, preview: &mut Preview) {
    let frames = preview.length;
    let help = "A flight that took no hit in the real simulation, shown as a white ship. \"Not found\" is no proof that there is none.";
    row(ui, &format!("Way through {} s", frames / FRAMES_PER_SECOND), help, |ui| {
        findings
            .verdict
            .get()
            .into_iter()
            .for_each(|verdict| show_verdict(ui, verdict, fairness, preview));
    });
    row(ui, "Safe spots", "Standing still survives on a green dot.", |ui| {
        match findings.safe_spots.get().map(Vec::len) {
            Some(0) => _ = ui.label("None found"),
            Some(count) => {
                _ = ui.label(format!("At least {}, as green dots", counted(count as u64, "places")))
            }
            None => {}
        }
    });
    let help =
        format!("Bullets born within {REACTION_FRAMES} frames' flight of a ship at its start.");
    row(ui, "Unfair moments", &help, |ui| {
        findings.survey.get().into_iter().for_each(|survey| show_ambushes(ui, survey, preview))
    });
    row(
        ui,
        "Pilots survive",
        "The share of runs without a hit, for bots that see only the screen, react late and steer imprecisely.",
        |ui| {
            let Some(difficulty) = findings.difficulty.get() else { return };
            for ((skill, outcome), colour) in
                SKILLS.iter().zip(difficulty.outcomes).zip(colours(ui).series)
            {
                ui.colored_label(
                    colour,
                    format!("{} {:.0}%", skill.name, outcome.survival * 100.0),
                )
                .on_hover_text(format!(
                    "{:.1} hits in the mean of {} runs. It reacts after {} frames.",
                    outcome.hits_per_run, difficulty.runs, skill.delay_frames
                ));
            }
        },
    );
    hint(ui, "The pilots are a model, not calibrated on people.");
    if !show_work(ui, fairness, Some(frames)) {
        hint(ui, "The white ship is a perfect bot. Red is where bullets are thickest.");
    }
}

fn show_verdict(ui: &mut Ui, verdict: &Verdict, fairness: &mut Fairness, preview: &mut Preview) {
    match verdict {
        Verdict::Found { inputs, clearance_px, .. } => {
            ui.label(
                clearance_px
                    .map_or("Yes".to_owned(), |gap| format!("Yes, {gap:.1} px clear at least")),
            );
            if ui
                .button("Fly it")
                .on_hover_text("Replaces the recorded input, so that bullets aim at that flight")
                .clicked()
            {
                preview.play_recording(preview.seed, preview.rank, inputs.clone());
            }
        }
        Verdict::NotFound { frame } => {
            ui.colored_label(colours(ui).error, "Not found");
            let is_news = fairness
                .analysis
                .as_mut()
                .is_some_and(|analysis| std::mem::take(&mut analysis.may_seek));
            let button = ui
                .button(format!("Go to frame {frame}"))
                .on_hover_text("No attempt got past it. A way may still exist.");
            if button.clicked() || (is_news && preview.control.is_none()) {
                preview.pause_at(*frame);
            }
        }
    }
}

fn show_ambushes(ui: &mut Ui, survey: &Survey, preview: &mut Preview) {
    let next = survey
        .ambushes
        .iter()
        .find(|(frame, _)| *frame > preview.frame)
        .or(survey.ambushes.first());
    let Some(&(frame, _)) = next else {
        ui.label("None found");
        return;
    };
    ui.label(counted(survey.ambushes.len() as u64, "volleys"));
    if ui.button("Go to the next").clicked() {
        preview.pause_at(frame);
    }
}
