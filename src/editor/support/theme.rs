//! The look of the panels. The playfield's colours are in `scene::palette`.

use egui::{Color32, Context, CornerRadius, FontId, Stroke, Style, TextStyle, Theme, Ui, vec2};

pub const ROW_HEIGHT: f32 = 22.0;
/// The size of ordinary text.
pub const TEXT_POINTS: f32 = 13.0;

/// The colours of one theme, named by what they are for.
#[derive(Clone, Copy, Debug)]
pub struct Colours {
    /// The background of the menu and status bars.
    pub bar: Color32,
    pub panel: Color32,
    /// The background of section headers and cards.
    pub raised: Color32,
    /// The background of charts and text fields.
    pub sunken: Color32,
    pub control: Color32,
    pub hovered: Color32,
    pub border: Color32,
    pub text: Color32,
    pub strong_text: Color32,
    pub weak_text: Color32,
    pub accent: Color32,
    pub selected: Color32,
    pub error: Color32,
    /// The lines of a chart take these in turn.
    pub series: [Color32; 3],
}

const fn hex(rgb: u32) -> Color32 {
    let [_, red, green, blue] = rgb.to_be_bytes();
    Color32::from_rgb(red, green, blue)
}

const DARK: Colours = Colours {
    bar: hex(0x15161d),
    panel: hex(0x1c1e27),
    raised: hex(0x242733),
    sunken: hex(0x13141b),
    control: hex(0x2e3241),
    hovered: hex(0x3c4155),
    border: hex(0x2f3343),
    text: hex(0xd3d6e3),
    strong_text: hex(0xffffff),
    weak_text: hex(0x959bb2),
    accent: hex(0xffc14d),
    selected: hex(0x4b3e24),
    error: hex(0xff7a7a),
    series: [hex(0xff7aa8), hex(0x4cc8dc), hex(0x8ee88e)],
};

const LIGHT: Colours = Colours {
    bar: hex(0xe3e5ec),
    panel: hex(0xf5f6f9),
    raised: hex(0xeaecf2),
    sunken: hex(0xffffff),
    control: hex(0xdcdfe8),
    hovered: hex(0xcbd0de),
    border: hex(0xcdd1dd),
    text: hex(0x1c1f2b),
    strong_text: hex(0x000000),
    weak_text: hex(0x575d73),
    accent: hex(0x8f5200),
    selected: hex(0xffdf9e),
    error: hex(0xb82525),
    series: [hex(0xc9306e), hex(0x0f7f94), hex(0x2b8a3a)],
};

/// Returns the colours of the theme that is in use.
pub fn colours(ui: &Ui) -> &'static Colours {
    if ui.visuals().dark_mode { &DARK } else { &LIGHT }
}

/// Sets the fonts, and the style of both themes.
pub fn install(context: &Context) {
    context.set_fonts(fonts());
    context.style_mut_of(Theme::Dark, |style| apply(&DARK, style));
    context.style_mut_of(Theme::Light, |style| apply(&LIGHT, style));
}

fn fonts() -> egui::FontDefinitions {
    // The icons sit on the baseline, which is too high beside lower-case text.
    let tweak = egui::FontTweak { y_offset_factor: 0.13, ..Default::default() };
    let icons = egui::FontData::from_static(lucide_icons::LUCIDE_FONT_BYTES).tweak(tweak);
    let mut fonts = egui::FontDefinitions::default();
    fonts.font_data.insert("icons".to_owned(), icons.into());
    // Ahead of egui's own icons, which use some of the same private code points.
    for family in fonts.families.values_mut() {
        family.insert(1, "icons".to_owned());
    }
    fonts
}

fn apply(colours: &Colours, style: &mut Style) {
    for (text_style, points) in [
        (TextStyle::Body, TEXT_POINTS),
        (TextStyle::Button, TEXT_POINTS),
        (TextStyle::Small, 11.5),
        (TextStyle::Heading, 17.0),
    ] {
        style.text_styles.insert(text_style, FontId::proportional(points));
    }
    style.interaction.selectable_labels = false;
    set_spacing(&mut style.spacing);
    set_colours(colours, &mut style.visuals);
}

fn set_spacing(spacing: &mut egui::Spacing) {
    spacing.item_spacing = vec2(6.0, 4.0);
    spacing.button_padding = vec2(7.0, 3.0);
    spacing.interact_size = vec2(ROW_HEIGHT, ROW_HEIGHT);
    spacing.slider_rail_height = 4.0;
    spacing.tooltip_width = 300.0;
    // A scroll bar has room of its own, so that it never covers a button.
    spacing.scroll = egui::style::ScrollStyle {
        bar_width: 7.0,
        floating_width: 3.0,
        floating_allocated_width: 9.0,
        ..egui::style::ScrollStyle::thin()
    };
    spacing.combo_height = 440.0;
}

fn set_colours(colours: &Colours, visuals: &mut egui::Visuals) {
    visuals.panel_fill = colours.panel;
    visuals.window_fill = colours.panel;
    visuals.extreme_bg_color = colours.sunken;
    visuals.faint_bg_color = colours.raised;
    visuals.window_stroke = Stroke::new(1.0, colours.hovered);
    visuals.weak_text_color = Some(colours.weak_text);
    visuals.error_fg_color = colours.error;
    visuals.warn_fg_color = colours.accent;
    visuals.hyperlink_color = colours.accent;
    visuals.selection.bg_fill = colours.selected;
    visuals.selection.stroke = Stroke::new(1.0, colours.accent);
    visuals.slider_trailing_fill = true;
    visuals.handle_shape = egui::style::HandleShape::Rect { aspect_ratio: 0.5 };
    let widgets = &mut visuals.widgets;
    for (widget, fill, text) in [
        (&mut widgets.noninteractive, colours.panel, colours.text),
        (&mut widgets.inactive, colours.control, colours.text),
        (&mut widgets.hovered, colours.hovered, colours.strong_text),
        (&mut widgets.active, colours.hovered, colours.strong_text),
        (&mut widgets.open, colours.hovered, colours.strong_text),
    ] {
        widget.bg_fill = fill;
        widget.weak_bg_fill = fill;
        widget.bg_stroke = Stroke::NONE;
        widget.fg_stroke = Stroke::new(1.25, text);
        widget.corner_radius = CornerRadius::same(4);
        widget.expansion = 0.0;
    }
    widgets.noninteractive.bg_stroke = Stroke::new(1.0, colours.border);
}
