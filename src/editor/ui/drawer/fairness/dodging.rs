//! Whether a ship can dodge the bullets, and how hard that is.

use egui::{Id, Ui};

use super::charts;
use super::hit_row::inversion_warning;
use super::hit_table;
use super::widgets::{
    Progress, colour_of, finding_row, go_to, help_on_going, is_unfinished, show_progress,
};
use crate::editor::commands::Action;
use crate::editor::model::Item;
use crate::editor::preview::{Fairness, Preview, Timetable, lookup};
use crate::editor::support::text::{counted, seconds};
use crate::editor::support::theme::colours;
use crate::editor::support::widgets::{hint, text_button};
use crate::editor::tools::state::ToolContext;
use crate::fairness::{Cause, Change, REACTION_FRAMES, SKILLS, Study, Trial, Verdict, Way};
use crate::level::Level;
use crate::math::FRAMES_PER_SECOND;

const FINDINGS_WIDTH: f32 = 325.0;

pub fn show(
    ui: &mut Ui,
    study: &Study,
    fairness: &mut Fairness,
    context: &mut ToolContext<'_>,
    actions: &mut Vec<Action>,
) {
    let timetable = context.preview.timetable();
    let is_compared = fairness.analysis.as_ref().is_some_and(|analysis| !analysis.is_saved);
    let saved = study.baseline.as_deref().filter(|_| is_compared);
    ui.horizontal_top(|ui| {
        ui.vertical(|ui| {
            ui.set_width(FINDINGS_WIDTH);
            show_findings(ui, study, fairness, context.preview, &timetable);
            show_hits(ui, &study.trial, saved, context.preview, &timetable);
            if is_unfinished(fairness) {
                show_progress(ui, fairness, Progress::Frames { total: study.trial.frames });
            }
            hint(ui, "The pilots are a model, not calibrated on people.");
        });
        ui.separator();
        ui.vertical(|ui| show_details(ui, &study.trial, saved, &timetable, context, actions));
    });
}

/// Shows the table of hits or the charts. A map starts with the first, and a pattern with the second.
fn show_details(
    ui: &mut Ui,
    trial: &Trial,
    saved: Option<&Trial>,
    timetable: &Timetable,
    context: &mut ToolContext<'_>,
    actions: &mut Vec<Action>,
) {
    let is_pattern = context.editing.document().pattern(None).is_some();
    let id = Id::unique(("fairness shows charts", is_pattern));
    let mut shows_charts = ui.data(|data| data.get_temp(id)).unwrap_or(is_pattern);
    let width = ui.available_width();
    let switches = ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        let table = text_button(ui, "Hits", "Hits to expect", !shows_charts, 40.0);
        if table.on_hover_text("The hits to expect in each wave and phase").clicked() {
            shows_charts = false;
        }
        if text_button(ui, "Charts", "Charts of fairness", shows_charts, 52.0).clicked() {
            shows_charts = true;
        }
    });
    ui.data_mut(|data| data.insert_temp(id, shows_charts));
    if shows_charts {
        ui.horizontal_top(|ui| {
            ui.vertical(|ui| {
                ui.set_width(ui.available_width() * 0.54);
                charts::show_pressure(ui, trial, timetable, context.preview);
            });
            ui.vertical(|ui| charts::show_survival(ui, trial));
        });
    } else {
        let row = switches.response.rect;
        hit_table::show_headings(ui, row.with_max_x(row.left() + width), trial, saved.is_some());
        if let Some(cause) = hit_table::show_rows(ui, trial, saved, timetable, context.preview) {
            reveal(cause, &trial.level, context, actions);
        }
    }
}

/// Selects the emitter or the enemy that a cause stands for, or opens the pattern file that has it.
fn reveal(cause: Cause, level: &Level, context: &mut ToolContext<'_>, actions: &mut Vec<Action>) {
    let document = context.editing.document();
    let item = match cause {
        Cause::Emitter(emitter) => {
            let (link, _) = &level.patterns()[level.program().emitters[emitter].pattern];
            if link.file().is_some() {
                return actions.push(Action::EditPattern(link.clone()));
            }
            lookup::item_of_emitter(document, level, emitter)
        }
        Cause::Enemy(entity) => document.map().map(|_| Item::Entity(entity)),
        Cause::Terrain => None,
    };
    if let Some(item) = item {
        context.editing.select(item);
    }
}

/// Shows a row for each finding, which stays empty until the analysis has made it.
fn show_findings(
    ui: &mut Ui,
    study: &Study,
    fairness: &mut Fairness,
    preview: &mut Preview,
    timetable: &Timetable,
) {
    let name = format!("Way through {} s", study.trial.frames / FRAMES_PER_SECOND);
    let help = "A flight that took no hit in the real simulation, shown as a white ship. \"Not found\" is no proof that there is none.";
    finding_row(ui, &name, help, |ui| match study.verdict.get() {
        Some(Verdict::Found(way)) => show_way(ui, way, preview),
        Some(&Verdict::NotFound { frame }) => show_dead_end(ui, frame, fairness, preview),
        None => {}
    });
    let help = "Standing still survives on a green dot. Red is where bullets are thickest.";
    finding_row(ui, "Safe spots", help, |ui| {
        let Some(spots) = study.safe_spots.get() else { return };
        if spots.is_empty() {
            ui.label("None found");
        } else {
            ui.label(format!("At least {}, as green dots", counted(spots.len() as u64, "places")));
        }
    });
    let help = format!(
        "Bullets born within {REACTION_FRAMES} frames' flight of where the pilots tend to be."
    );
    finding_row(ui, "Unfair moments", &help, |ui| {
        show_unfair_births(ui, &study.trial, preview, timetable);
    });
}

fn show_way(ui: &mut Ui, way: &Way, preview: &mut Preview) {
    if let Some(frame) = way.needs_stick_at {
        let help = format!("No attempt with eight directions and focus got past frame {frame}.");
        ui.colored_label(colours(ui).accent, "Only with a stick").on_hover_text(help);
    } else {
        let clearance = way.clearance_px.map(|gap| format!(", {gap:.1} px clear at least"));
        ui.label(format!("Yes{}", clearance.unwrap_or_default()))
            .on_hover_text("It takes only eight directions and focus.");
    }
    let help = "Replaces the recorded input, so that bullets aim at that flight";
    if ui.button("Fly it").on_hover_text(help).clicked() {
        preview.play_recording(preview.seed, preview.rank, way.inputs.clone());
    }
}

fn show_dead_end(ui: &mut Ui, frame: u32, fairness: &mut Fairness, preview: &mut Preview) {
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
        preview.pause_at(frame);
    }
}

fn show_unfair_births(ui: &mut Ui, trial: &Trial, preview: &mut Preview, timetable: &Timetable) {
    if trial.chosen().runs() < SKILLS.len() as u32 {
        return;
    }
    let births = trial.chosen().unfair_births();
    let moments = || births.iter().map(|sudden| sudden.birth.moment);
    let next = moments().find(|&moment| timetable.frame_of(moment) > Some(preview.frame));
    let Some(moment) = next.or(moments().next()) else {
        ui.label("None found");
        return;
    };
    ui.label(counted(births.len() as u64, "volleys"));
    if ui.button("Go to the next").on_hover_text(help_on_going(moment, timetable)).clicked() {
        go_to(moment, trial, timetable, preview);
    }
}

/// Shows how the pilots fare in a whole run.
fn show_hits(
    ui: &mut Ui,
    trial: &Trial,
    saved: Option<&Trial>,
    preview: &mut Preview,
    timetable: &Timetable,
) {
    show_pilots(ui, trial);
    let help = "The hits in a run at this rank, in the mean of the three pilots. After an edit, it is compared with the saved version.";
    finding_row(ui, "Hits to expect", help, |ui| show_total(ui, trial, saved));
    let help = "The second in which the pilots take most hits. Red bars on the timeline and rings on the field mark them all.";
    finding_row(ui, "Hardest moment", help, |ui| {
        let Some(peak) = trial.chosen().hardest() else { return };
        let moment = peak.middle.moment;
        let mut place = trial.sections.all[peak.middle.section].name.clone();
        if let Some(frame) = timetable.frame_of(moment) {
            let is_only_section = trial.sections.terrain() <= 1;
            place = if is_only_section {
                seconds(frame)
            } else {
                format!("{}, {place}", seconds(frame))
            };
        }
        let button =
            ui.add(egui::Button::new(place).truncate()).accessible_name("Go to the hardest moment");
        if button.on_hover_text(help_on_going(moment, timetable)).clicked() {
            go_to(moment, trial, timetable, preview);
        }
    });
}

fn show_pilots(ui: &mut Ui, trial: &Trial) {
    let has_lives = trial.level.map().player.rules.lives.is_some();
    let name = if has_lives { "Pilots clear it" } else { "Pilots survive" };
    let share = if has_lives { "in which their lives last" } else { "without a hit" };
    let help = format!(
        "The share of runs {share}, for bots that see only the screen, react late and steer imprecisely."
    );
    finding_row(ui, name, &help, |ui| {
        let tally = trial.chosen();
        ui.spacing_mut().item_spacing.x = 4.0;
        for (index, skill) in SKILLS.iter().enumerate() {
            let Some(hits) = tally.hits.of_skill(index) else { continue };
            let outcomes = tally.outcomes[index];
            let share =
                outcomes.share(if has_lives { outcomes.cleared } else { outcomes.flawless });
            let text = egui::RichText::new(format!("{} {:.0}%", skill.name, share * 100.0));
            let help = format!(
                "{hits:.1} hits in the mean of {}. It reacts after {} frames.",
                counted(outcomes.runs.into(), "runs"),
                skill.delay_frames
            );
            ui.label(text.size(12.0).color(colours(ui).series[index])).on_hover_text(help);
        }
    });
}

fn show_total(ui: &mut Ui, trial: &Trial, saved: Option<&Trial>) {
    let hits = trial.chosen().hits;
    let Some(now) = hits.mean() else { return };
    ui.label(format!("{now:.1}"));
    let saved_hits = saved.map(|saved| saved.chosen().hits).unwrap_or_default();
    if let Some(before) = saved_hits.mean() {
        let change = Change::between(&saved_hits, &hits);
        let words = match change {
            Change::Easier => "easier than saved",
            Change::Harder => "harder than saved",
            Change::Unclear => "much as saved",
        };
        ui.colored_label(colour_of(change, ui), format!("{words}, {before:.1}"));
        return;
    }
    let is_inverted = |&section: &usize| trial.by_difficulty(Some(section)).inversion().is_some();
    let inverted = trial.sections_of_interest().filter(is_inverted).count();
    if let Some(warning) = inversion_warning(&trial.by_difficulty(None)) {
        ui.colored_label(colours(ui).accent, warning);
    } else if inverted > 0 {
        let help = "They are harder on a lower difficulty, and have a ! in the table.";
        let text = format!("{} out of order", counted(inverted as u64, "rows"));
        ui.colored_label(colours(ui).accent, text).on_hover_text(help);
    }
}
