//! How the model pilots fare over time, and over the ranks.

use egui::Ui;
use egui_plot::{HoverPosition, Line, PlotBounds, Points, VLine};

use crate::editor::preview::{Findings, Preview};
use crate::editor::support::theme::colours;
use crate::editor::support::widgets::caption;
use crate::editor::ui::drawer::chart::{seek_on_click, still_plot};
use crate::fairness::{PRESSURE_FRAMES, RANKS, SKILLS};
use crate::math::FRAMES_PER_SECOND;

pub fn show_pressure(ui: &mut Ui, findings: &Findings, preview: &mut Preview) {
    caption(ui, "Pressure: % of moves that look deadly");
    let spans = findings
        .difficulty
        .get()
        .into_iter()
        .flat_map(|difficulty| &difficulty.pressure)
        .zip(0u32..);
    let points: Vec<[f64; 2]> = spans
        .map(|(&share, span)| {
            [(f64::from(span) + 0.5) * f64::from(PRESSURE_FRAMES), f64::from(share) * 100.0]
        })
        .collect();
    let colours = colours(ui);
    let top = points.iter().map(|point| point[1] * 1.15).fold(22.0, f64::max);
    let plot =
        still_plot(ui, "pressure", FRAMES_PER_SECOND.into(), " s").label_formatter(|hover| {
            match hover {
                HoverPosition::NearDataPoint { position, .. } => Some(format!(
                    "{:.0}% around frame {:.0}\nClick to go there",
                    position.y, position.x
                )),
                HoverPosition::Elsewhere { .. } => None,
            }
        });
    let drawn = plot.show(ui, |plot| {
        plot.set_plot_bounds(PlotBounds::from_min_max([0.0, 0.0], [preview.length.into(), top]));
        plot.line(
            Line::new("Pressure", points)
                .color(colours.error)
                .width(1.25)
                .fill(0.0)
                .fill_alpha(0.12),
        );
        plot.vline(
            VLine::new("", preview.frame).color(colours.accent).width(1.5).allow_hover(false),
        );
    });
    drawn.response.clone().accessible_name("Pressure chart");
    seek_on_click(&drawn, preview);
}

pub fn show_survival(ui: &mut Ui, findings: &Findings, rank: f32) {
    caption(ui, "Survival % by rank");
    let colours = colours(ui);
    let plot = still_plot(ui, "survival", 1.0, "").label_formatter(|hover| match hover {
        HoverPosition::NearDataPoint { plot_name, position, .. } => {
            Some(format!("{plot_name}: {:.0}% at rank {:.2}", position.y, position.x))
        }
        HoverPosition::Elsewhere { .. } => None,
    });
    plot.show(ui, |plot| {
        plot.set_plot_bounds(PlotBounds::from_min_max([-0.03, -6.0], [1.03, 110.0]));
        plot.vline(VLine::new("", rank).color(colours.accent).width(1.5).allow_hover(false));
        let rows =
            findings.survival_by_rank.get().into_iter().flatten().zip(SKILLS).zip(colours.series);
        // Each is smaller than the last, so that equal ones all show.
        for (((row, skill), colour), radius) in rows.zip([4.5, 3.2, 1.8]) {
            let points: Vec<[f64; 2]> = RANKS
                .iter()
                .zip(row)
                .map(|(&rank, &share)| [rank.into(), f64::from(share) * 100.0])
                .collect();
            plot.line(Line::new(skill.name, points.clone()).color(colour).width(1.25));
            plot.points(Points::new(skill.name, points).color(colour).radius(radius));
        }
    });
}
