//! How the model pilots fare over time, and over the ranks.

use egui::Ui;
use egui_plot::{HoverPosition, Line, PlotBounds, Points};

use crate::editor::preview::{Preview, Timetable};
use crate::editor::support::theme::colours;
use crate::editor::support::widgets::caption;
use crate::editor::ui::common::plot::{playhead_line, seek_on_click, still_plot, time_plot};
use crate::fairness::{PRESSURE_FRAMES, RANKS, SKILLS, Trial};

/// Each skill's dots are smaller than the last one's, so that equal ones all show.
const DOT_RADII: [f32; SKILLS.len()] = [4.5, 3.2, 1.8];
/// The pressure chart reaches at least this high, so that low pressure looks low.
const MIN_TOP_PERCENT: f64 = 22.0;

/// The middle frame of each span of time, and the pressure in it as a percentage.
fn pressure_points(trial: &Trial, timetable: &Timetable) -> Vec<[f64; 2]> {
    let mut points = Vec::new();
    for (span, share) in trial.chosen().pressure_by_moment() {
        if let Some(frame) = timetable.frame_of(span) {
            points.push([f64::from(frame + PRESSURE_FRAMES / 2), f64::from(share) * 100.0]);
        }
    }
    points.sort_by(|a, b| a[0].total_cmp(&b[0]));
    points
}

pub fn show_pressure(ui: &mut Ui, trial: &Trial, timetable: &Timetable, preview: &mut Preview) {
    caption(ui, "Pressure: % deadly moves");
    let points = pressure_points(trial, timetable);
    let colours = colours(ui);
    let top = points.iter().map(|point| point[1] * 1.15).fold(MIN_TOP_PERCENT, f64::max);
    let plot = time_plot(ui, "pressure").label_formatter(|hover| match hover {
        HoverPosition::NearDataPoint { position, .. } => {
            Some(format!("{:.0}% around frame {:.0}\nClick to go there", position.y, position.x))
        }
        HoverPosition::Elsewhere { .. } => None,
    });
    let drawn = plot.show(ui, |plot| {
        plot.set_plot_bounds(PlotBounds::from_min_max([0.0, 0.0], [preview.length.into(), top]));
        let line = Line::new("Pressure", points).color(colours.error);
        plot.line(line.width(1.25).fill(0.0).fill_alpha(0.12));
        plot.vline(playhead_line(preview.frame, colours));
    });
    drawn.response.clone().accessible_name("Pressure chart");
    seek_on_click(&drawn, preview);
}

pub fn show_survival(ui: &mut Ui, trial: &Trial) {
    caption(ui, "Survival % by rank");
    let colours = colours(ui);
    let plot = still_plot(ui, "survival").label_formatter(|hover| match hover {
        HoverPosition::NearDataPoint { plot_name, position, .. } => {
            Some(format!("{plot_name}: {:.0}% at rank {:.2}", position.y, position.x))
        }
        HoverPosition::Elsewhere { .. } => None,
    });
    plot.show(ui, |plot| {
        plot.set_plot_bounds(PlotBounds::from_min_max([-0.03, -6.0], [1.03, 110.0]));
        plot.vline(playhead_line(trial.options.rank, colours));
        for (index, skill) in SKILLS.iter().enumerate() {
            let mut points = Vec::new();
            for rank in RANKS {
                let outcomes = trial.tally(rank).outcomes[index];
                if outcomes.runs > 0 {
                    points
                        .push([rank.into(), f64::from(outcomes.share(outcomes.flawless)) * 100.0]);
                }
            }
            let colour = colours.series[index];
            plot.line(Line::new(skill.name, points.clone()).color(colour).width(1.25));
            plot.points(Points::new(skill.name, points).color(colour).radius(DOT_RADII[index]));
        }
    });
}
