//! Measurements over the whole timeline. Clicking one moves the playhead.

use egui::{Id, TextStyle, Ui};
use egui_plot::{Corner, HoverPosition, Legend, Line, PlotBounds};

use crate::editor::preview::{Preview, Sample};
use crate::editor::support::theme::colours;
use crate::editor::ui::common::plot::{
    format_amount, paint_unmeasured, playhead_line, seek_on_click, time_plot,
};

/// A longer timeline shows the peak of each run of frames.
const MAX_POINTS: usize = 900;

/// One measurement that is taken on every frame.
#[derive(Clone, Copy)]
struct Series {
    name: &'static str,
    /// An index into the theme's colours for charts.
    colour: usize,
    read: fn(&Sample) -> f64,
}

const BULLETS: Series =
    Series { name: "Live bullets", colour: 0, read: |sample| sample.bullets.into() };
const PAIR_TESTS: Series =
    Series { name: "Pair tests", colour: 1, read: |sample| sample.pair_tests as f64 };
const CONTACTS: Series =
    Series { name: "Contacts", colour: 2, read: |sample| sample.contacts.into() };
const TIME: Series =
    Series { name: "Time (ms)", colour: 0, read: |sample| sample.milliseconds.into() };

impl Series {
    /// The first frame and the peak of each run of frames that has been simulated.
    fn points(&self, samples: &[Sample], length_frames: usize) -> Vec<[f64; 2]> {
        let frames_per_point = length_frames.div_ceil(MAX_POINTS).max(1);
        let samples = &samples[..samples.len().min(length_frames)];
        let point = |(index, run): (usize, &[Sample])| {
            let frame = index * frames_per_point + 1;
            [frame as f64, run.iter().map(self.read).fold(0.0, f64::max)]
        };
        samples.chunks(frames_per_point).enumerate().map(point).collect()
    }
}

/// Shows the Chart page: one set of measurements, beside the buttons that choose which.
pub fn show_page(ui: &mut Ui, preview: &mut Preview) {
    let sets: [&[Series]; 4] = [&[BULLETS, PAIR_TESTS], &[PAIR_TESTS], &[CONTACTS], &[TIME]];
    let id = Id::unique("chart");
    let mut chosen: usize = ui.data(|data| data.get_temp(id)).unwrap_or(0);
    ui.horizontal_top(|ui| {
        ui.vertical(|ui| {
            for (index, set) in sets.iter().enumerate() {
                ui.selectable_value(&mut chosen, index, set[0].name);
            }
        });
        ui.vertical(|ui| show(ui, preview, sets[chosen]));
    });
    ui.data_mut(|data| data.insert_temp(id, chosen));
}

fn show(ui: &mut Ui, preview: &mut Preview, shown: &[Series]) {
    let lines: Vec<Vec<[f64; 2]>> = preview.with_samples(|samples| {
        shown.iter().map(|series| series.points(samples, preview.length as usize)).collect()
    });
    let peak = lines.iter().flatten().map(|point| point[1]).fold(0.0, f64::max);
    let top = if peak > 0.0 { peak * 1.15 } else { 10.0 };
    let plot = if shown.len() > 1 {
        let legend = Legend::default().position(Corner::RightTop).text_style(TextStyle::Small);
        time_plot(ui, "chart").legend(legend.background_alpha(0.8))
    } else {
        time_plot(ui, "small chart")
    };
    let plot = plot.label_formatter(|hover| match hover {
        HoverPosition::NearDataPoint { plot_name, position, .. } => {
            Some(format!("{plot_name}: {}\nframe {}", format_amount(position.y), position.x))
        }
        HoverPosition::Elsewhere { .. } => None,
    });
    let colours = colours(ui);
    let drawn = plot.show(ui, |plot| {
        plot.set_plot_bounds(PlotBounds::from_min_max([0.0, 0.0], [preview.length.into(), top]));
        for (series, points) in shown.iter().zip(lines) {
            let line = Line::new(series.name, points).color(colours.series[series.colour]);
            plot.line(line.width(1.25).fill(0.0).fill_alpha(0.05));
        }
        plot.vline(playhead_line(preview.frame, colours));
    });
    if let Some(frame) = preview.survey_stop() {
        let x = drawn.transform.position_from_point_x(frame.into());
        paint_unmeasured(ui, drawn.transform.frame().with_min_x(x));
    }
    seek_on_click(&drawn, preview);
}
