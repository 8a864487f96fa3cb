//! The attributes of Tiled's files that have no counterpart here.

use serde_json::Value as Json;

use super::properties::{colour_of, own_data, properties_of};
use crate::convert::common::json::{LooseJson, as_number};
use crate::convert::common::notes::Notes;
use crate::map::Tileset;

/// How to tell that an element has something which is lost, and what that is.
type Loss = (fn(&Json) -> bool, &'static str);

const LEFT_OUT: [Loss; 14] = [
    (|set| is_tileset(set) && !set.text("class").is_empty(), "the classes of tilesets"),
    (
        |property| !property.text("propertytype").is_empty(),
        "the names of the types of properties; an enum is its number or its text",
    ),
    (|layer| !["", "normal"].contains(&layer.text("mode")), "blend modes"),
    (
        |layer| layer.text("type") == "group" && !properties_of(layer).is_empty(),
        "the properties of groups",
    ),
    (
        |layer| layer.text("type") == "imagelayer" && !layer.text("transparentcolor").is_empty(),
        "the clear colour of image layers",
    ),
    (
        |layer| layer.text("type") == "objectgroup" && layer.get("color").is_some(),
        "the colours in which object layers are outlined",
    ),
    (
        |object| {
            object.get("x").is_some()
                && object.get("name").is_some()
                && !is_layer(object)
                && object.number("opacity").is_some_and(|opacity| opacity != 1.0)
        },
        "the opacity of single objects",
    ),
    (
        |object| object["text"].is_object(),
        "the fonts and colours of texts, which become markers with a property `text`",
    ),
    (|set| is_tileset(set) && !properties_of(set).is_empty(), "the properties of tilesets"),
    (
        |set| is_tileset(set) && set.get("image").is_some_and(Json::is_null),
        "images that are embedded in a tileset",
    ),
    (
        |set| {
            set.text("tilerendersize") == "grid"
                && set.get("image").is_none()
                && own_data::<Tileset>(set).is_none()
        },
        "the scaling of a collection's images to the grid",
    ),
    (|set| set["transformations"].is_object(), "which flips of its tiles a tileset allows"),
    (
        |set| set.get("wangtiles").is_some() && !properties_of(set).is_empty(),
        "the properties of terrain sets",
    ),
    (
        |tile| {
            tile.get("id").is_some()
                && tile.number("probability").is_some_and(|chance| chance != 1.0)
        },
        "the probabilities of tiles, except in terrains",
    ),
];

const APPROXIMATED: [Loss; 4] = [
    (
        |set| {
            set.text("tilerendersize") == "grid"
                && set.text("fillmode") != "preserve-aspect-fit"
                && set.number("tilewidth") != set.number("tileheight")
                && own_data::<Tileset>(set).is_none()
        },
        "tiles are fitted to the grid, and not stretched",
    ),
    (
        |property| {
            property.text("type") == "color"
                && colour_of(property.text("value")).is_some_and(|(_, alpha)| alpha < u8::MAX)
        },
        "the colours of properties lose their opacity",
    ),
    (
        |property| {
            property.text("type") == "float"
                && as_number(&property["value"])
                    .is_some_and(|number| (f64::from(number as f32) - number).abs() > 1e-3)
        },
        "the numbers of properties are rounded to 7 digits",
    ),
    (
        |property| {
            ["class", "list"].contains(&property.text("type"))
                && property.get("name").is_some()
                && property.get("x").is_none()
        },
        "a property that is a class or a list becomes one for each member, such as `stats.speed`",
    ),
];

fn is_layer(element: &Json) -> bool {
    ["tilelayer", "objectgroup", "imagelayer", "group"].contains(&element.text("type"))
}

fn is_tileset(element: &Json) -> bool {
    element.get("tilewidth").is_some() && element.get("width").is_none()
}

/// Reports what is lost of an element and of all that is in it.
pub fn note_losses(element: &Json, notes: &mut Notes) {
    match element {
        Json::Array(items) => {
            for item in items {
                note_losses(item, notes);
            }
        }
        Json::Object(members) => {
            for (_, what) in LEFT_OUT.iter().filter(|(is_lost, _)| is_lost(element)) {
                notes.left_out(*what);
            }
            for (_, what) in APPROXIMATED.iter().filter(|(is_changed, _)| is_changed(element)) {
                notes.approximated(*what);
            }
            for (_, member) in members.iter().filter(|(key, _)| *key != "data") {
                note_losses(member, notes);
            }
        }
        _ => {}
    }
}
