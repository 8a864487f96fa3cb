//! Measurements over the whole timeline. Clicking one moves the playhead.

use std::ops::RangeInclusive;

use egui::Ui;
use egui_plot::{
    AxisHints, Corner, GridInput, GridMark, HoverPosition, Legend, Line, Plot, PlotBounds,
    PlotResponse, VLine,
};

use crate::editor::preview::{Preview, Sample};
use crate::editor::support::text::grouped;
use crate::editor::support::theme::colours;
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
    let colours = colours(ui);
    let mut plot = still_plot(
        ui,
        if shown.len() > 1 { "chart" } else { "small chart" },
        FRAMES_PER_SECOND.into(),
        " s",
    )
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
    seek_on_click(&drawn, preview);
}

/// For a plot whose x axis is in frames.
pub fn seek_on_click(drawn: &PlotResponse<()>, preview: &mut Preview) {
    if let Some(pointer) = drawn.response.interact_pointer_pos() {
        preview.pause_at(
            (drawn.transform.value_from_position(pointer).x.round() as u32).min(preview.length),
        );
    }
}

/// A plot that fills the space left and that the pointer does not move. Its x axis is marked in
/// `x_unit`s.
pub fn still_plot<'a>(ui: &Ui, id: &'static str, x_unit: f64, x_suffix: &'static str) -> Plot<'a> {
    let width = ui.available_width();
    let height = ui.available_height();
    // The lowest mark would collide with the first of the other axis.
    let y_label = |mark: GridMark, range: &RangeInclusive<f64>| {
        if mark.value > *range.start() { amount(mark.value) } else { String::new() }
    };
    Plot::new(id)
        // The last label reaches beyond the plot.
        .width(width - 10.0)
        .height(height)
        .min_size(egui::vec2(60.0, 40.0))
        .allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false)
        .allow_double_click_reset(false)
        .show_crosshair(false)
        .grid_color(colours(ui).border)
        .grid_spacing(2.0..=12.0)
        .x_grid_spacer(move |input| round_marks(&input, (width / 90.0).into(), x_unit))
        .y_grid_spacer(move |input| round_marks(&input, (height / 34.0).into(), 1.0))
        .custom_x_axes(vec![
            AxisHints::new_x()
                .label_spacing(10.0..=12.0)
                .formatter(move |mark, _| amount(mark.value / x_unit) + x_suffix),
        ])
        .custom_y_axes(vec![
            AxisHints::new_y().label_spacing(4.0..=6.0).min_thickness(38.0).formatter(y_label),
        ])
}

fn amount(number: f64) -> String {
    if number >= 1000.0 {
        grouped(number as u64)
    } else {
        ((number * 1000.0).round() / 1000.0 + 0.0).to_string()
    }
}

/// The first of 1, 2 or 5 times a power of ten that is at least `least`.
pub fn round_step(least: f64) -> f64 {
    let magnitude = libm::pow(10.0, least.max(1e-9).log10().floor());
    [1.0, 2.0, 5.0].into_iter().find(|&step| step * magnitude >= least).unwrap_or(10.0) * magnitude
}

/// At most `count` marks, a round number of `unit`s apart.
fn round_marks(input: &GridInput, count: f64, unit: f64) -> Vec<GridMark> {
    let (low, high) = input.bounds;
    let step = round_step((high - low) / unit / count.max(2.0)) * unit;
    ((low / step).ceil() as i64..=(high / step).floor() as i64)
        .map(|at| GridMark { value: at as f64 * step, step_size: step })
        .collect()
}
