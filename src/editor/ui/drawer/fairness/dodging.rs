//! Whether a ship can dodge the bullets, and how hard that is.

use egui::Ui;

use super::charts;
use super::widgets::{Progress, finding_row, is_unfinished, show_progress};
use crate::editor::preview::{Fairness, Findings, Preview};
use crate::editor::support::text::counted;
use crate::editor::support::theme::colours;
use crate::editor::support::widgets::hint;
use crate::fairness::{Difficulty, REACTION_FRAMES, SKILLS, Survey, Verdict};
use crate::math::FRAMES_PER_SECOND;

const FINDINGS_WIDTH: f32 = 370.0;

pub fn show(ui: &mut Ui, findings: &Findings, fairness: &mut Fairness, preview: &mut Preview) {
    ui.horizontal_top(|ui| {
        ui.vertical(|ui| {
            ui.set_width(FINDINGS_WIDTH);
            show_findings(ui, findings, fairness, preview);
        });
        ui.separator();
        ui.vertical(|ui| {
            ui.set_width(ui.available_width() * 0.54);
            charts::show_pressure(ui, findings, preview);
        });
        ui.vertical(|ui| charts::show_survival(ui, findings, preview.rank));
    });
}

/// Shows a row for each finding, which stays empty until the analysis has made it.
fn show_findings(ui: &mut Ui, findings: &Findings, fairness: &mut Fairness, preview: &mut Preview) {
    let frames = preview.length;
    let help = "A flight that took no hit in the real simulation, shown as a white ship. \"Not found\" is no proof that there is none.";
    finding_row(ui, &format!("Way through {} s", frames / FRAMES_PER_SECOND), help, |ui| {
        if let Some(verdict) = findings.verdict.get() {
            show_verdict(ui, verdict, fairness, preview);
        }
    });
    finding_row(ui, "Safe spots", "Standing still survives on a green dot.", |ui| {
        let Some(spots) = findings.safe_spots.get() else { return };
        if spots.is_empty() {
            ui.label("None found");
        } else {
            ui.label(format!("At least {}, as green dots", counted(spots.len() as u64, "places")));
        }
    });
    let help =
        format!("Bullets born within {REACTION_FRAMES} frames' flight of a ship at its start.");
    finding_row(ui, "Unfair moments", &help, |ui| {
        if let Some(survey) = findings.survey.get() {
            show_ambushes(ui, survey, preview);
        }
    });
    let help = "The share of runs without a hit, for bots that see only the screen, react late and steer imprecisely.";
    finding_row(ui, "Pilots survive", help, |ui| {
        if let Some(difficulty) = findings.difficulty.get() {
            show_pilots(ui, difficulty);
        }
    });
    hint(ui, "The pilots are a model, not calibrated on people.");
    if is_unfinished(fairness) {
        show_progress(ui, fairness, Progress::Frames { total: frames });
    } else {
        hint(ui, "The white ship is a perfect bot. Red is where bullets are thickest.");
    }
}

fn show_verdict(ui: &mut Ui, verdict: &Verdict, fairness: &mut Fairness, preview: &mut Preview) {
    match verdict {
        Verdict::Found { inputs, clearance_px, .. } => {
            match clearance_px {
                Some(gap) => ui.label(format!("Yes, {gap:.1} px clear at least")),
                None => ui.label("Yes"),
            };
            let help = "Replaces the recorded input, so that bullets aim at that flight";
            if ui.button("Fly it").on_hover_text(help).clicked() {
                preview.play_recording(preview.seed, preview.rank, inputs.clone());
            }
        }
        Verdict::NotFound { frame } => {
            ui.colored_label(colours(ui).error, "Not found");
            // The playhead goes there by itself once, unless the designer is playing.
            let mut seeks = false;
            if let Some(analysis) = &mut fairness.analysis {
                seeks = analysis.may_seek && preview.control.is_none();
                analysis.may_seek = false;
            }
            let button = ui
                .button(format!("Go to frame {frame}"))
                .on_hover_text("No attempt got past it. A way may still exist.");
            if button.clicked() || seeks {
                preview.pause_at(*frame);
            }
        }
    }
}

fn show_ambushes(ui: &mut Ui, survey: &Survey, preview: &mut Preview) {
    let unfair_moments = &survey.unfair_moments;
    let next = unfair_moments.iter().find(|(frame, _)| *frame > preview.frame);
    let Some(&(frame, _)) = next.or(unfair_moments.first()) else {
        ui.label("None found");
        return;
    };
    ui.label(counted(unfair_moments.len() as u64, "volleys"));
    if ui.button("Go to the next").clicked() {
        preview.pause_at(frame);
    }
}

fn show_pilots(ui: &mut Ui, difficulty: &Difficulty) {
    for (index, skill) in SKILLS.iter().enumerate() {
        let outcome = &difficulty.outcomes[index];
        let text = format!("{} {:.0}%", skill.name, outcome.survival * 100.0);
        let help = format!(
            "{:.1} hits in the mean of {} runs. It reacts after {} frames.",
            outcome.hits_per_run, difficulty.runs, skill.delay_frames
        );
        ui.colored_label(colours(ui).series[index], text).on_hover_text(help);
    }
}
