//! Measurements over the whole timeline. Clicking one moves the playhead.

use egui::Ui;
use egui_plot::{
    Corner, GridInput, GridMark, HoverPosition, Legend, Line, Plot, PlotBounds, VLine,
};

use crate::editor::preview::{Preview, Sample};
use crate::editor::theme::colours;
use crate::editor::widgets::grouped;
use crate::math::FRAMES_PER_SECOND;

/// A longer timeline shows the peak of each run of frames.
const MAX_POINTS: usize = 900;

#[derive(Clone, Copy)]
pub struct Series {
    pub name: &'static str,
    /// An index into the theme's colours for charts.
    colour: usize,
    read: fn(&Sample) -> f64,
}

pub const BULLETS: Series =
    Series { name: "Live bullets", colour: 0, read: |sample| sample.bullets.into() };
pub const PAIR_TESTS: Series =
    Series { name: "Pair tests", colour: 1, read: |sample| sample.pair_tests as f64 };
pub const CONTACTS: Series =
    Series { name: "Contacts", colour: 2, read: |sample| sample.contacts.into() };
pub const TIME: Series =
    Series { name: "Time (ms)", colour: 0, read: |sample| sample.milliseconds.into() };

pub fn show(ui: &mut Ui, preview: &mut Preview, shown: &[Series]) {
    let frames_per_point = (preview.length as usize).div_ceil(MAX_POINTS).max(1);
    let lines: Vec<Vec<[f64; 2]>> = preview.with_samples(|samples| {
        let runs = samples[..samples.len().min(preview.length as usize)]
            .chunks(frames_per_point)
            .enumerate();
        let line = |series: &Series| {
            runs.clone()
                .map(|(at, run)| {
                    [
                        (at * frames_per_point + 1) as f64,
                        run.iter().map(series.read).fold(0.0, f64::max),
                    ]
                })
                .collect()
        };
        shown.iter().map(line).collect()
    });
    let peak = lines.iter().flatten().map(|point| point[1]).fold(0.0, f64::max);
    let top = if peak > 0.0 { peak * 1.15 } else { 10.0 };
    let (colours, width, height) = (colours(ui), ui.available_width(), ui.available_height());
    let seconds = f64::from(FRAMES_PER_SECOND);
    let mut plot = Plot::new(("chart", shown.len()))
        // The last label reaches beyond the plot.
        .width(width - 10.0)
        .height(height)
        .min_size(egui::vec2(60.0, 40.0))
        .allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false)
        .show_crosshair(false)
        .grid_color(colours.border)
        .grid_spacing(2.0..=12.0)
        .x_grid_spacer(move |input| round_marks(&input, (width / 90.0).into(), seconds))
        .y_grid_spacer(move |input| round_marks(&input, (height / 34.0).into(), 1.0))
        .custom_x_axes(vec![
            egui_plot::AxisHints::new_x()
                .label_spacing(10.0..=12.0)
                .formatter(move |mark, _| format!("{} s", mark.value / seconds)),
        ])
        .custom_y_axes(vec![
            egui_plot::AxisHints::new_y().label_spacing(4.0..=6.0).min_thickness(38.0).formatter(
                |mark, _| if mark.value > 0.0 { amount(mark.value) } else { String::new() },
            ),
        ])
        .label_formatter(|hover| match hover {
            HoverPosition::NearDataPoint { plot_name, position, .. } => {
                Some(format!("{plot_name}: {}\nframe {}", amount(position.y), position.x))
            }
            HoverPosition::Elsewhere { .. } => None,
        });
    if shown.len() > 1 {
        plot = plot.legend(
            Legend::default()
                .position(Corner::RightTop)
                .text_style(egui::TextStyle::Small)
                .background_alpha(0.8),
        );
    }
    let drawn = plot.show(ui, |plot| {
        plot.set_plot_bounds(PlotBounds::from_min_max([0.0, 0.0], [preview.length.into(), top]));
        for (series, points) in shown.iter().zip(lines) {
            plot.line(
                Line::new(series.name, points)
                    .color(colours.series[series.colour])
                    .width(1.25)
                    .fill(0.0)
                    .fill_alpha(0.05),
            );
        }
        plot.vline(
            VLine::new("", preview.frame).color(colours.accent).width(1.5).allow_hover(false),
        );
    });
    if let Some(pointer) = drawn.response.interact_pointer_pos() {
        preview.pause_at(
            (drawn.transform.value_from_position(pointer).x.round() as u32).min(preview.length),
        );
    }
}

fn amount(number: f64) -> String {
    if number.fract() == 0.0 {
        grouped(number as u64)
    } else {
        ((number * 1000.0).round() / 1000.0).to_string()
    }
}

/// At most `count` marks, 1, 2 or 5 times a power of ten `unit`s apart.
fn round_marks(input: &GridInput, count: f64, unit: f64) -> Vec<GridMark> {
    let least = input.bounds.1.max(1e-6) / unit / count.max(2.0);
    let magnitude = 10f64.powf(least.log10().floor());
    let step = [1.0, 2.0, 5.0].into_iter().find(|&step| step * magnitude >= least).unwrap_or(10.0)
        * magnitude
        * unit;
    (0..=(input.bounds.1 / step) as u32)
        .map(|at| GridMark { value: f64::from(at) * step, step_size: step })
        .collect()
}
